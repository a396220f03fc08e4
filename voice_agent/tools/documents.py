"""The tools that answer from the business's documents."""

import asyncio
from collections.abc import Callable, Sequence

from pydantic import Field

from voice_agent.business.model import Business
from voice_agent.call.plans import CarryOn
from voice_agent.call.record import Answered, Withheld
from voice_agent.call.state import Quotation
from voice_agent.call.tooling import Outcome, Retrieved, ToolResult
from voice_agent.knowledge.claims import speaks_for_the_diary
from voice_agent.knowledge.passages import Documents
from voice_agent.knowledge.scope import is_for_documents
from voice_agent.tools.tool import A, Arguments, Caller, CallerTool, refused, then

# Given an answer and the passages that it cites, why it may not be spoken, if there is a reason.
AnswerCheck = Callable[[str, Sequence[str]], str | None]


class Query(Arguments):
    question: str | None = Field(
        default=None, max_length=300, description="Only if the caller's last words do not stand alone."
    )


class _DocumentTool(CallerTool[A]):
    def __init__(self, documents: Documents, business: Business) -> None:
        self._documents, self._business = documents, business

    def offered_as(self) -> str | None:
        return None if self._documents.is_empty else self.description

    def out_of_scope(self, arguments: A, caller: Caller) -> str | None:
        asked = is_for_documents(caller.call.latest, self._business)
        return None if asked else "The caller has asked nothing that the documents could answer."


class SearchDocuments(_DocumentTool[Query]):
    name = "search_documents"
    description = "Find passages of the business's documents for a question that no listed fact answers."
    arguments = Query
    timeout_s = 2

    async def run_for(self, arguments: Query, caller: Caller) -> ToolResult:
        retrieved = caller.call.retrieved
        matches = await asyncio.to_thread(
            self._documents.search, arguments.question or caller.call.latest.text
        )
        found: dict[str, Quotation] = {}
        for passage in (match.passage for match in matches if not speaks_for_the_diary(match.passage.text)):
            quotation = Quotation(passage.source, passage.text)
            known = (number for number, each in retrieved.items() if each == quotation)
            number = next(known, f"p{len(retrieved) + 1}")
            found[number] = retrieved[number] = quotation
        listing = "\n".join(f"{number}: {each.text}" for number, each in found.items())
        return ToolResult(Outcome.OK, listing or "Nothing was found.", Retrieved(tuple(found.values())))


class CitedAnswer(Arguments):
    passages: tuple[str, ...] = Field(min_length=1, max_length=3, description="Their ids, such as p1.")
    answer: str | None = Field(
        default=None,
        max_length=600,
        description="One or two sentences that add nothing to them. Leave it out to have the first read.",
    )


class AnswerFromDocuments(_DocumentTool[CitedAnswer]):
    name = "answer_from_documents"
    description = "Answer the caller from passages that search_documents gave."
    arguments = CitedAnswer

    def __init__(self, documents: Documents, business: Business, check: AnswerCheck) -> None:
        super().__init__(documents, business)
        self._check = check

    async def run_for(self, arguments: CitedAnswer, caller: Caller) -> ToolResult:
        call, answer = caller.call, arguments.answer
        if not set(arguments.passages) <= call.retrieved.keys():
            caller.record.add(Withheld(answer or "", "uncited"))
            return refused("Cite only passages that search_documents gave in this call.")
        cited = [call.retrieved[number] for number in dict.fromkeys(arguments.passages)]
        may_speak = self._business.model.speaks != "never" and not call.dialogue.has_task
        if answer and (
            why := self._check(answer, [each.text for each in cited]) if may_speak else "not_its_turn"
        ):
            caller.record.add(Withheld(answer, why))
            answer = None
        # The passage itself is always safe to say, and saves the caller a wait for another attempt.
        for each in cited if answer else cited[:1]:
            caller.record.add(Answered(call.latest.text, each.source, each.text))
        return then(CarryOn(), answer or cited[0].text)
