"""Whether a turn tells of danger."""

from voice_agent.conversation.commands import Reading, ReportDanger
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import danger
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.urgency import is_urgent
from voice_agent.understanding.labels import Tag


def read_danger(turn: Turn, context: Context, reading: Reading) -> ReportDanger | None:
    """Either the classifier or the plain words are enough, since a missed emergency is our worst error."""
    plain = danger.NO_DANGER.sub("", turn.utterance.plain)
    if turn.tags[Tag.DANGER] > 0.5 or danger.EMERGENCY.search(plain):
        return ReportDanger(to_life=True)
    if turn.tags[Tag.DANGER] + turn.tags[Tag.URGENT] > 0.5 or is_urgent(turn.utterance, context.urgent):
        return ReportDanger(to_life=False)
    return None
