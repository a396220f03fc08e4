"""Whether a turn tells of danger."""

from voice_agent.call.events import Expects
from voice_agent.conversation.commands import ReportDanger, SuspectDanger
from voice_agent.understanding.classifier import LIKELY
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import danger
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.urgency import can_wait, is_urgent
from voice_agent.understanding.labels import Act, Tag

# Between these the classifier is in doubt, and the caller is asked.
POSSIBLE, PLAIN = 0.35, 0.85


def read_danger(turn: Turn, context: Context) -> ReportDanger | SuspectDanger | None:
    """Either the classifier or the plain words are enough, since a missed emergency is our worst error."""
    plain, denials = danger.NO_DANGER.subn("", turn.utterance.plain)
    to_life, either = turn.tags[Tag.DANGER], turn.tags[Tag.DANGER] + turn.tags[Tag.URGENT]
    # Whoever rings to cancel after a death must not get the emergency line on a guess.
    bereaved = turn.does(Act.CANCEL, Act.CANT_COME) and danger.A_DEATH.search(plain)
    if danger.EMERGENCY.search(plain):
        return ReportDanger(to_life=True)
    if context.expects is Expects.URGENCY and can_wait(turn.utterance):
        return None
    # The emergency line ends the call, so on the classifier's word alone it is followed by a question.
    if to_life > PLAIN and not (denials or bereaved):
        is_confirmed = context.expects is Expects.URGENCY
        return ReportDanger(to_life=True) if is_confirmed else SuspectDanger(to_life=True, likely=True)
    if is_urgent(turn.utterance, context) or (either > PLAIN and to_life < POSSIBLE):
        return ReportDanger(to_life=False)
    if context.expects is Expects.URGENCY or either < POSSIBLE:
        return ReportDanger(to_life=False) if either > LIKELY else None
    return SuspectDanger(to_life > POSSIBLE)
