"""The read-back, and the judging of its answer. Nothing else can agree to a change."""

from datetime import timedelta
from enum import Enum, auto

from voice_agent.business.wording import Line
from voice_agent.call.booking import Proposal
from voice_agent.call.clock import Ids
from voice_agent.call.events import CallerSaid, CallerTurn
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import Agreed, Proposed, Record
from voice_agent.call.state import CallState, Question, Topic
from voice_agent.conversation.speaker import Speaker, Statement
from voice_agent.language.meaning import Answer, Intent, Meaning

# A yes that comes with one of these is not a settled yes.
SECOND_THOUGHTS = {
    Intent.RESCHEDULE,
    Intent.CANCEL,
    Intent.NEVER_MIND,
    Intent.WAIT,
    Intent.REPEAT,
    Intent.HUMAN,
    Intent.URGENT,
    Intent.EMERGENCY,
}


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

    def propose(self, slot_id: str) -> Question:
        state, dialogue = self._state, self._state.dialogue
        slot, name = state.slots[slot_id], dialogue.contact.name
        assert name, "a planner asks for the name before it proposes"
        proposal = dialogue.proposal = Proposal(self._ids.new("prop"), slot, name, state.phone)
        line = Line.READ_BACK_WITH_STAFF if slot.staff else Line.READ_BACK
        self._details[proposal.id] = Statement(self._phrases.about(line, slot, name=name))
        self._record.add(Proposed(proposal.id, slot.service, slot.staff, slot.start.isoformat(), name))
        service = self._phrases.business.service(slot.service)
        ask = Line.ASK_REQUEST_APPROVAL if service and service.needs_approval else Line.ASK_BOOK
        return Question(Topic.READ_BACK, self._phrases.say(ask), slots=(slot,))

    def details(self, *, even_if_heard: bool = False) -> list[Statement]:
        """What must be said before the question can be asked."""
        proposal = self._state.dialogue.proposal
        if proposal is None or (self._details[proposal.id].heard and not even_if_heard):
            return []
        return [self._details[proposal.id]]

    def judge(self, turn: CallerTurn, meaning: Meaning) -> Verdict:
        dialogue = self._state.dialogue
        proposal = dialogue.proposal
        if (
            proposal is None
            or dialogue.question.topic is not Topic.READ_BACK
            or not is_plain_yes(meaning, proposal)
        ):
            return Verdict.NOT_A_YES
        if meaning.days and self._weekday_is_ambiguous(proposal) and proposal.id not in self._read_twice:
            self._read_twice.add(proposal.id)
            self._details[proposal.id].heard = False
        doubted = isinstance(turn, CallerSaid) and not turn.sure
        if (
            doubted
            or dialogue.paused
            or not self._details[proposal.id].heard
            or not self._speaker.had_asked(turn.began)
        ):
            return Verdict.ASK_AGAIN
        self._state.agreed, dialogue.proposal = proposal, None
        self._state.consequences += 1
        self._record.add(Agreed(proposal.id))
        return Verdict.AGREED

    def _weekday_is_ambiguous(self, proposal: Proposal) -> bool:
        """A week or more ahead, "yes, Wednesday" may be a misheard "yes, but this Wednesday"."""
        return proposal.slot.start - self._state.began >= timedelta(days=7)


def is_plain_yes(meaning: Meaning, proposal: Proposal) -> bool:
    """A yes with nothing in it that differs from the proposal."""
    hedged = meaning.unfinished or meaning.declines or meaning.intent in SECOND_THOUGHTS
    name_words = set(proposal.name.casefold().split())
    same_name = meaning.name is None or set(meaning.name.casefold().split()) <= name_words
    return meaning.answer is Answer.YES and not hedged and same_name and proposal.slot.fits(meaning)
