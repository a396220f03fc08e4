"""The read-back, and the judging of its answer. Nothing else can agree to a change."""

import re
from datetime import timedelta
from enum import Enum, auto

from voice_agent.business.wording import Line
from voice_agent.call.actions import ActionProposal, as_spoken, describe
from voice_agent.call.booking import Change, Proposal
from voice_agent.call.clock import Ids
from voice_agent.call.events import CallerSaid, CallerTurn, Expects
from voice_agent.call.phrases import Phrases
from voice_agent.call.questions import Question, Topic
from voice_agent.call.record import ActionProposed, Agreed, Proposed, Record
from voice_agent.call.state import CallState
from voice_agent.conversation.speaker import Speaker, Statement
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

# A yes that comes with one of these is not a settled yes.
SECOND_THOUGHTS = {
    Intent.RESCHEDULE,
    Intent.CANCEL,
    Intent.NEVER_MIND,
    Intent.START_AGAIN,
    Intent.SLOW_DOWN,
    Intent.RECORDING,
    Intent.WRONG_NUMBER,
    Intent.WAIT,
    Intent.REPEAT,
    Intent.HUMAN,
    Intent.URGENT,
    Intent.EMERGENCY,
}
# Unless it only names the change that was read back: "yes, cancel it".
NAMES_THE_CHANGE = {Change.MOVE: Intent.RESCHEDULE, Change.CANCEL: Intent.CANCEL}
ASKS = {Change.BOOK: Line.ASK_BOOK, Change.MOVE: Line.ASK_MOVE, Change.CANCEL: Line.ASK_CANCEL}


class Verdict(Enum):
    AGREED = auto()
    # A yes that came too early, or that we may have misheard.
    ASK_AGAIN = auto()
    NOT_A_YES = auto()


class ReadBack:
    def __init__(
        self, state: CallState, phrases: Phrases, speaker: Speaker, record: Record, ids: Ids
    ) -> None:
        self._state, self._phrases, self._speaker, self._record, self._ids = (
            state,
            phrases,
            speaker,
            record,
            ids,
        )
        self._details: dict[str, Statement] = {}
        self._read_twice: set[str] = set()

    def propose(self, slot_id: str | None) -> Question:
        state, dialogue = self._state, self._state.dialogue
        wish, name = dialogue.wish, dialogue.name_in_hand
        assert wish, "only a wish is proposed"
        assert name, "a planner asks for the name before it proposes"
        change, old = Change(wish.errand), wish.visit
        slot = old.slot if old and slot_id is None else state.slots[slot_id or ""]
        proposal = dialogue.proposal = Proposal(
            self._ids.new("prop"),
            slot,
            name,
            dialogue.contact.phone.value or (old.first.phone if old else None) or state.phone,
            wish.given_answers,
            change,
            old,
            for_a_guest=wish.guest is not None,
        )
        self._details[proposal.id] = Statement(self._phrases.read_back(proposal))
        replaces = tuple(part.id for part in old.parts) if old else ()
        self._record.add(
            Proposed(proposal.id, change, slot.services, slot.staff, slot.start.isoformat(), name, replaces)
        )
        waits = change is not Change.CANCEL and self._phrases.business.needs_approval(slot.services)
        ask = Line.ASK_REQUEST_APPROVAL if waits else ASKS[change]
        ask = Line.ASK_REQUEST_UNCHECKED if slot.unchecked else ask
        return Question(Topic.READ_BACK, self._phrases.say(ask), slots=(slot,))

    def propose_action(self) -> Question:
        action, say = self._state.dialogue.action, self._phrases.say
        assert action, "only an action is proposed"
        tool = self._phrases.business.tool(action.tool)
        proposal = action.proposal = ActionProposal(
            self._ids.new("prop"), tool.name, action.given, describe(tool, action.given)
        )
        spoken = describe(tool, as_spoken(tool, action.given))
        self._details[proposal.id] = Statement(say(Line.READ_BACK_ACTION, action=spoken))
        self._record.add(ActionProposed(proposal.id, tool.name, proposal.text))
        return Question(
            Topic.ACTION, say(Line.ASK_ACTION_APPROVAL if tool.approval == "staff" else Line.ASK_ACTION)
        )

    def details(self, *, even_if_heard: bool = False) -> list[Statement]:
        """What must be said before the question can be asked."""
        proposal = self._state.dialogue.pending
        if proposal is None or (self._details[proposal.id].heard and not even_if_heard):
            return []
        return [self._details[proposal.id]]

    def read_again(self) -> None:
        if proposal := self._state.dialogue.pending:
            self._details[proposal.id].heard = False

    def judge(self, turn: CallerTurn, meaning: Meaning) -> Verdict:
        dialogue = self._state.dialogue
        proposal = dialogue.pending
        if (
            proposal is None
            or dialogue.question.expects is not Expects.READ_BACK
            or not is_plain_yes(meaning, proposal)
        ):
            return Verdict.NOT_A_YES
        if meaning.days and self._weekday_is_ambiguous(proposal) and proposal.id not in self._read_twice:
            self._read_twice.add(proposal.id)
            self.read_again()
        doubted = isinstance(turn, CallerSaid) and not turn.sure
        if (
            doubted
            or dialogue.paused
            or not self._details[proposal.id].heard
            or not self._speaker.had_asked(turn.began)
        ):
            return Verdict.ASK_AGAIN
        if isinstance(proposal, ActionProposal):
            self._state.agreed_action, dialogue.last_action, dialogue.action = proposal, dialogue.action, None
        else:
            self._state.agreed, dialogue.proposal = proposal, None
        self._state.consequences += 1
        self._record.add(Agreed(proposal.id))
        return Verdict.AGREED

    def _weekday_is_ambiguous(self, proposal: Proposal | ActionProposal) -> bool:
        """A week or more ahead, "yes, Wednesday" may be a misheard "yes, but this Wednesday"."""
        return isinstance(proposal, Proposal) and proposal.slot.start - self._state.began >= timedelta(days=7)


def is_plain_yes(meaning: Meaning, proposal: Proposal | ActionProposal) -> bool:
    """A yes with nothing in it that differs from the proposal."""
    second_thoughts = SECOND_THOUGHTS - {NAMES_THE_CHANGE.get(proposal.change)}
    if (
        meaning.answer is not Answer.YES
        or meaning.unfinished
        or meaning.declines
        or meaning.intent in second_thoughts
    ):
        return False
    if isinstance(proposal, ActionProposal):
        figures = set(re.findall(r"\d+", meaning.text)) - set(re.findall(r"\d+", proposal.text))
        return not (meaning.has_details or meaning.disputed or meaning.corrects or meaning.other or figures)
    if meaning.another:
        return True  # Its details belong to the further appointment.
    name_words = set(proposal.name.casefold().split())
    same_name = meaning.name is None or set(meaning.name.casefold().split()) <= name_words
    amends = meaning.other or meaning.birth_date or meaning.code
    return same_name and not amends and proposal.slot.fits(meaning)
