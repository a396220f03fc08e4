"""The tools with which a model steers a call. None changes the diary, and code does all their talking."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from voice_agent.business.wording import Line
from voice_agent.call.events import Reason
from voice_agent.call.hearing import Hearing
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Finish, GetPerson, NotUnderstood
from voice_agent.call.questions import Topic
from voice_agent.call.record import Answered
from voice_agent.call.state import WORDS_IN_A_REQUEST
from voice_agent.call.tooling import ToolResult
from voice_agent.call.wants import Message, Wish
from voice_agent.call.when import Days, Times
from voice_agent.knowledge.facts import BUSINESS_FILE, Facts
from voice_agent.knowledge.passages import Documents
from voice_agent.knowledge.scope import is_only_for_documents
from voice_agent.tools.scope import (
    NOT_WHAT_THEY_SAID,
    objection_to_booking,
    objection_to_name,
    objection_unless,
)
from voice_agent.tools.tool import Arguments, Caller, CallerTool, refused, then
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

QUESTIONS = {
    "service": (Topic.SERVICE, Line.ASK_SERVICE),
    "day_and_time": (Topic.WHEN, Line.ASK_WHEN),
    "day": (Topic.DAY, Line.ASK_DAY),
    "time": (Topic.TIME, Line.ASK_TIME),
    "name": (Topic.NAME, Line.ASK_NAME),
    "spelling": (Topic.SPELLING, Line.ASK_SPELLING),
}
GENERAL_FACTS = {
    "hours": Intent.HOURS,
    "address": Intent.LOCATION,
    "prices": Intent.PRICE,
    "services": Intent.SERVICES,
}


class Missing(Arguments):
    detail: Literal["service", "day_and_time", "day", "time", "name", "spelling"]


class Ask(CallerTool[Missing]):
    name = "ask"
    description = "Ask the caller for one detail of a booking that the state does not have yet."
    arguments = Missing

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    def out_of_scope(self, arguments: Missing, caller: Caller) -> str | None:
        dialogue = caller.call.dialogue
        wish = dialogue.wish or Wish()
        known = {
            "service": wish.services,
            "day_and_time": wish.days or wish.times,
            "day": wish.days,
            "time": wish.times,
            "name": dialogue.name_in_hand,
            "spelling": caller.call.latest.is_understood,
        }
        if arguments.detail == "spelling" and not (
            dialogue.name_in_hand or dialogue.question.topic is Topic.NAME
        ):
            return "Ask for the name before its spelling."
        if known[arguments.detail]:
            return "The caller has already given that. Ask only for what the state lacks."
        if (
            dialogue.wish
            and dialogue.question.topic is QUESTIONS[arguments.detail][0]
            and not caller.call.latest.has_details
        ):
            return "That has just been asked. If the caller's answer was unclear, use did_not_understand."
        return objection_to_booking(caller.call)

    async def run_for(self, arguments: Missing, caller: Caller) -> ToolResult:
        call = caller.call
        wish = call.take_up(call.dialogue.wish or Wish())
        # A drop-off has no time to ask for, and someone else's name is asked for in other words.
        # With memory, code first finds out whether the question can be spared.
        business = self._phrases.business
        if business.is_drop_off(wish.services) or wish.guest is not None or business.memory.enabled:
            return then(CarryOn())
        return then(self._phrases.ask(*QUESTIONS[arguments.detail]))


class Choice(Arguments):
    slot_id: str = Field(description="An id that find_times gave, or one that the state lists as offered.")
    name: str | None = Field(
        default=None, max_length=80, description="Who it is for, if the state lacks that."
    )


class ProposeBooking(CallerTool[Choice]):
    name = "propose_booking"
    description = "Have a free slot read back to the caller. It is booked only if they then agree."
    arguments = Choice

    def out_of_scope(self, arguments: Choice, caller: Caller) -> str | None:
        call = caller.call
        slot, wish = call.slots.get(arguments.slot_id), call.dialogue.wish
        if slot is None or wish is None:
            return "That slot was not found for this booking. Use find_times first."
        wished = Meaning(days=wish.days, times=wish.times, services=wish.services, staff=wish.staff)
        picked = slot in call.dialogue.question.slots and not call.latest.is_understood
        if not (slot.fits(wished) or picked):
            return NOT_WHAT_THEY_SAID
        return objection_to_booking(call) or objection_to_name(call, arguments.name)

    async def run_for(self, arguments: Choice, caller: Caller) -> ToolResult:
        dialogue, slot = caller.call.dialogue, caller.call.slots[arguments.slot_id]
        days, times = Days.only(slot.start.date()), Times.only(slot.start.time())
        dialogue.wish = replace(
            dialogue.wish or Wish(), services=slot.services, staff=slot.staff, days=days, times=times
        )
        if arguments.name and not (dialogue.name_in_hand and caller.call.latest.is_understood):
            dialogue.name_in_hand = arguments.name
        return then(CarryOn())


class Subject(Arguments):
    topic: str = Field(
        description="hours, address, prices, services, or the id of a listed question, such as q1."
    )
    service: str | None = Field(default=None, description="For the price of one service.")
    day: str | None = Field(default=None, max_length=100, description="For one day's hours, in plain words.")


class GiveFacts(CallerTool[Subject]):
    name = "give_facts"
    description = "Tell the caller one of the business's facts, in the business's own words."
    arguments = Subject

    def __init__(self, hearing: Hearing, phrases: Phrases, documents: Documents) -> None:
        self._documents = documents
        self._hearing, self._facts, self._business = hearing, Facts(phrases), phrases.business
        self._topics = {name: Meaning(intent=intent) for name, intent in GENERAL_FACTS.items()}
        self._topics |= {
            f"q{index + 1}": Meaning(question=index) for index in range(len(self._business.facts))
        }

    def out_of_scope(self, arguments: Subject, caller: Caller) -> str | None:
        latest = caller.call.latest
        if not self._documents.is_empty and is_only_for_documents(latest, self._business):
            return "No listed fact answers that. Use search_documents."
        return (
            None
            if latest.asks or latest.question is not None
            else objection_unless(caller.call, *GENERAL_FACTS.values())
        )

    async def run_for(self, arguments: Subject, caller: Caller) -> ToolResult:
        call, asked = caller.call, self._topics.get(arguments.topic.lower())
        if asked is None:
            return refused(f"The topics are: {', '.join(self._topics)}.")
        service = self._business.service(arguments.service or "")
        days = (await self._hearing.when(arguments.day, call.dialogue)).days if arguments.day else None
        services = (service.name,) if service else call.latest.services
        asked = replace(
            asked, days=call.latest.days or days, services=services if asked.intent is Intent.PRICE else ()
        )
        answer = self._facts.answer(asked, call.services_in_mind)
        if not answer:
            return refused("The business has not given that. Offer a message.")
        caller.record.add(Answered(call.latest.text, BUSINESS_FILE, answer))
        return then(CarryOn(), answer)


class TakeMessage(CallerTool[Arguments]):
    name = "take_message"
    description = "Ask the caller for a message, which goes to staff in the caller's own words."
    arguments = Arguments

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        return objection_unless(caller.call, Intent.MESSAGE)

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        latest, dialogue = caller.call.latest, caller.call.dialogue
        dialogue.message = dialogue.message or Message(
            [latest.text], optional=latest.intent is not Intent.MESSAGE
        )
        return then(CarryOn())


class Urgency(Arguments):
    need: Literal["ordinary", "urgent", "danger_to_life"] = "ordinary"


class GetAPerson(CallerTool[Urgency]):
    """Takes no number: only the business file says who can be rung."""

    name = "get_person"
    description = "Put the caller through to staff. For danger to life, they first hear the emergency line."
    arguments = Urgency

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    def out_of_scope(self, arguments: Urgency, caller: Caller) -> str | None:
        return objection_unless(caller.call)

    async def run_for(self, arguments: Urgency, caller: Caller) -> ToolResult:
        if arguments.need == "ordinary":
            return then(GetPerson(Reason.ASKED_FOR_PERSON))
        # A model's word is enough for the emergency line to be read, but not for the call to be ended.
        warning = [self._phrases.say(Line.EMERGENCY)] if arguments.need == "danger_to_life" else []
        return then(GetPerson(Reason.URGENT), *warning)


class DidNotUnderstand(CallerTool[Arguments]):
    name = "did_not_understand"
    description = "Use when the caller's words make no sense. They are asked again."
    arguments = Arguments

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        return NOT_WHAT_THEY_SAID if caller.call.latest.is_understood else None

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        return then(NotUnderstood())


class EndCall(CallerTool[Arguments]):
    name = "end_call"
    description = "Say goodbye, once the caller has said that they are finished."
    arguments = Arguments

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        dialogue, latest = caller.call.dialogue, caller.call.latest
        if dialogue.has_task or latest.asks or dialogue.question.topic is Topic.REQUEST:
            return "The caller's request is still open."
        if len(latest.text.split()) >= WORDS_IN_A_REQUEST or dialogue.misses:
            return "The caller may have asked for something more."
        return None if latest.answer is Answer.NO else objection_unless(caller.call, Intent.GOODBYE)

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        return then(Finish(Reason.CALLER_FINISHED))
