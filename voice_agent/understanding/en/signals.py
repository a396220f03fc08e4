"""The little about how a turn was said that is exact: its sounds, its marks, and which detail it names."""

import re

from voice_agent.conversation.commands import (
    Agree,
    Choose,
    Detail,
    Greet,
    Identify,
    Refuse,
    SetName,
    SetPhone,
    Thank,
)
from voice_agent.understanding.en.utterance import Pattern, Utterance, phrases
from voice_agent.understanding.en.vocabulary import HESITATION

# These can stand beside something that we have not understood.
INCIDENTAL = (Greet, Thank, Agree, Refuse, SetName)
MISTAKEN_FOR_A_CODE = (SetPhone, Choose, Identify)

_THINKING = f"(?:{HESITATION}|well|so|oh|let me (?:see|think)|lets see|i mean|like)"
_HESITATION = re.compile(f"{_THINKING}(?: {_THINKING})*")
_ANSWERING_SOUNDS = re.compile("uh uh|m+ h?m+")
_LISTENING = "(?:m+ ?h+m+|mm+|uh huh|aha|okay|yeah|yep|yup|yes|right|alright|all right|sure|i see|got it|oh)"
_BACKCHANNEL = re.compile(f"{_LISTENING}(?: {_LISTENING}){{0,3}}")


def _called_wrong(detail: str, *other_ways: str) -> Pattern:
    return phrases(
        f"(?:wrong|different|another|other|incorrect|not (?:the right|that|my)) (?:{detail})",
        f"(?:change|fix|correct) (?:the|my) (?:{detail})",
        rf"(?:{detail}) (?:is |was |are )?(?:spel\w+ )?(?:wrong|incorrect|off|not right|isnt right)",
        f"(?:{detail}) (?:doesnt work|(?:is )?no good)",
        f"^(?:no (?:, )?)?(?:its |just )?(?:the|my) (?:{detail})(?: please)?$",
        *other_ways,
    )


_DISPUTES = {
    Detail.NAME: _called_wrong(
        "names?|surname|spelling",
        r"misspel\w+|spel\w+ (?:it |that )?(?:wrong|differently)|not how (?:you|its|it is) spel\w+",
    ),
    Detail.PHONE: _called_wrong("(?:phone )?numbers?|phone"),
    Detail.DAY: _called_wrong("days?|dates?"),
    Detail.TIME: _called_wrong("times?|hour"),
    Detail.SERVICE: _called_wrong("service|treatment|(?:kind|type) of appointment"),
    Detail.STAFF: _called_wrong(
        "doctor|dentist|stylist|person|therapist|provider", "(?:see|with) (?:someone|somebody) else"
    ),
}

_QUESTION = phrases(
    "^(?:\\w+ , )*(?:whats?|wheres?|when|why|whos?|hows?|which|do|does|did|is|are|can|could|will|should)"
)
_OPENS_A_TURN = re.compile(
    r"(?:(?:oh|u+[hm]+|well) )*(?:yes|yeah|yep|no|nope|okay|sorry|excuse|pardon|wait|stop|hang|hold|actually"
    r"|hello|great|perfect|lovely|thanks|thank|bye|goodbye|thats|m+|what|whats|where|wheres|when|who|why|how"
    r"|(?:can|could|do|did|is|are) (?:i|you|we|it|that|there))\b"
)
_TRAILS_OFF = re.compile(r"(?:\.\.\.|[…,—-])$")


def opens_a_turn(text: str) -> bool:
    """Whether these words begin as an answer, an objection or a question does, and so go on from nothing."""
    return bool(_OPENS_A_TURN.match(" ".join(Utterance(text).words)))


def is_hesitation(utterance: Utterance) -> bool:
    said = " ".join(utterance.words)
    return bool(_HESITATION.fullmatch(said)) and not _ANSWERING_SOUNDS.fullmatch(said)


def is_backchannel(utterance: Utterance) -> bool:
    return bool(_BACKCHANNEL.fullmatch(" ".join(utterance.words)))


def trails_off(text: str) -> bool:
    return bool(_TRAILS_OFF.search(text))


def signs_off(utterance: Utterance) -> bool:
    return utterance.plain.endswith(("bye", "thanks", "thank you"))


def disputed_detail(utterance: Utterance) -> Detail | None:
    return next(
        (detail for detail, pattern in _DISPUTES.items() if pattern.search(utterance.unclaimed)), None
    )


def asks(utterance: Utterance) -> bool:
    return "?" in utterance.typed or bool(_QUESTION.search(utterance.plain))
