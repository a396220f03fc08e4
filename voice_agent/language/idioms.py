"""Set phrases whose words of time name no time: "that's all for today", "have a good weekend"."""

from voice_agent.language.meaning import Context, Expects
from voice_agent.language.utterance import Mark, Utterance, phrases

_PART_OF_DAY = r"(?:morning|afternoon|evening)"

# Only the group is set aside. The rest of the phrase may still show an intent.
_IDIOMS = phrases(
    r"(?:thats|that is|be|do) (?:all|it|everything)(?: i need(?:ed)?)?(?: for me)?(?: for)? (today)",
    rf"(?:how are you(?: doing)?|your help|helping me) (today|this {_PART_OF_DAY})",
    rf"(?:have a \w+|enjoy your) ({_PART_OF_DAY}|weekend)",
    rf"good ({_PART_OF_DAY})",
    r"(?:call|ring|try)(?: you| me)? (?:back|again) (later(?: today)?|tomorrow)",
    r"(?:to|see|catch) (?:you|ya) (later)",
    r"(?:the|one) (last|first) thing",
    rf"(?:said|called|rang|phoned|broke|started|since)(?: me| you| it)? "
    rf"(earlier|yesterday|this {_PART_OF_DAY})",
)
_GREETING = phrases(rf"^({_PART_OF_DAY})(?= [,.]|$)")


def set_idioms_aside(utterance: Utterance, context: Context) -> None:
    patterns = (_IDIOMS, _GREETING) if context.expects is Expects.REQUEST else (_IDIOMS,)
    for pattern in patterns:
        for match in utterance.find(pattern):
            utterance.claim(*match.span(match.lastindex or 0), Mark.IDIOM)
