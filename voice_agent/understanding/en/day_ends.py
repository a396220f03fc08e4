"""Asking for the first or the last time that a day has free, whenever that may be."""

from voice_agent.understanding.context import Context
from voice_agent.understanding.en.rejection import is_rejected
from voice_agent.understanding.en.utterance import Mark, Utterance, phrases
from voice_agent.understanding.en.vocabulary import WEEKDAY_WORDS

_SLOT = r"(?:appointment|slot|opening|booking|spot)"
_FREE = r"(?: (?:available|possible|free))?"
_OF_A_DAY = rf"(?:on|for|today|tomorrow|(?:that|this|next) \w+|{'|'.join(sorted(WEEKDAY_WORDS))})"
_THAT_WE_HAVE = r"(?:you (?:have|can do|do|got)|youve|available|possible)"

# A plain "the last one" or "the latest" is left to choose among the options just offered.
_LATEST = phrases(
    r"as late (?:in the day )?as (?:possible|(?:you|i) can|youve got|you have)",
    rf"(?:(?:the|your) )?(?:very )?(?:last|latest|final){_FREE}(?: {_SLOT}| one| time)? (?:of|in) the day",
    rf"your (?:very )?(?:latest|last(?= (?:{_SLOT}|available|one)\b)){_FREE}(?: {_SLOT}| one| time)?",
    rf"(?<!at )(?:the |^)(?:very )?(?:latest(?: {_SLOT}| time)?|last {_SLOT})"
    rf"(?= (?:{_OF_A_DAY}|{_THAT_WE_HAVE})\b)",
    rf"(?:the )?(?:last|latest) (?:available|possible)(?: {_SLOT}| time)?",
)
_EARLIEST = phrases(
    r"(?<!at the )(?:earliest|soonest)|asap|as (?:early|soon) as (?:possible|you can)",
    rf"first (?:available|free|{_SLOT} (?:{_OF_A_DAY}|{_THAT_WE_HAVE}|of the day)|slot)",
)


def wants_latest(utterance: Utterance, context: Context) -> bool:
    mentions = utterance.read([(_LATEST, lambda *_: True)], context, Mark.ANY)
    return any(not is_rejected(utterance, mention) for mention in mentions)


def wants_earliest(utterance: Utterance) -> bool:
    """Claims nothing, since the same words may ask for the earliest day or the earliest option."""
    return bool(_EARLIEST.search(utterance.plain))
