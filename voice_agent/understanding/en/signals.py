"""How a turn was said, apart from what it asks for: hesitating, listening, declining, objecting."""

import re

from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Context, Detail
from voice_agent.understanding.en.utterance import CLAUSE_START, Mark, Pattern, Utterance, phrases
from voice_agent.understanding.en.vocabulary import HESITATION

_THINKING = f"(?:{HESITATION}|well|so|oh|let me (?:see|think)|lets see|i mean|like)"
_HESITATION = re.compile(f"{_THINKING}(?: {_THINKING})*")
_ANSWERING_SOUNDS = re.compile("uh uh|m+ h?m+")
_LISTENING = "(?:m+ ?h+m+|mm+|uh huh|aha|okay|yeah|yep|yup|yes|right|alright|all right|sure|i see|got it|oh)"
_BACKCHANNEL = re.compile(f"{_LISTENING}(?: {_LISTENING}){{0,3}}")

_DECLINES = phrases(
    "(?:rather|prefer) not|prefer to not|not comfortable|(?:its|thats) private|skip (?:it|that)|^skip|^pass$",
    "(?:dont|do not) (?:want|wish|like) to (?:give|say|share|leave|tell)",
    "(?:wont|not|cant) (?:give|giving|share|sharing|tell|telling|say|saying)",
    r"none|neither|(?:cant|dont|wont) \w+ (?:either|any of (?:those|them|these))",
    "(?:those|they|these)(?: times)? (?:dont|wont|do not) (?:work|suit)",
)
_DECLINES_A_NUMBER = phrases(
    "(?:dont|do not|havent) (?:have|got|know|remember)|no (?:phone|number|need)|without (?:one|it|a number)",
    "^(?:no|nope|nah)(?: ,)?(?: thanks| thank you)?$",
)
_DOES_NOT_KNOW = phrases(
    "(?:cant|couldnt|can never) (?:remember|recall|find|tell)|no (?:idea|clue)|not sure|dunno|forgot(?:ten)?"
    "|forget",
    "(?:not|havent) got it|not (?:on me|to hand)|(?:none of|not) your business|havent (?:a|the) "
    "(?:clue|faintest)",
)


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

_OPENING = f"{CLAUSE_START}(?:(?:and|but|so|also|oh|okay|well|yes|no|{HESITATION}) ){{0,3}}"
_QUESTION = phrases(
    f"{_OPENING}(?:what|whats|where|wheres|when|why|who|whos|how|which|do (?:i|you|we|they))",
    f"{_OPENING}(?:is|are|does|did|can|could|will|would|should|may|have|am) "
    "(?:i|you|we|it|they|there|that|this|the|my|your)",
    "(?:wondering|know|ask|check|question|calling|find out) (?:if|whether|about|what|where|how|when)",
    r"tell me|(?:a|quick) question|^(?:is|are|does) \w+ \w+",
)


_CORRECTS = phrases(
    "(?<!cant )(?<!wont )(?<!gonna )(?<!able to )(?<!going to )make (?:it|that)(?! happen)|instead|i meant?"
    "|(?:should|meant to) have said|my mistake|on second thoughts?",
    "change (?:it|that)|would be better",
    r"(?:it|that) should (?:be(?! (?:fine|okay|good|alright|all|great|perfect)\b)|have been)",
    r"(?:its|it is) (?:actually|spel\w+)",
    "^(?:(?:oh|wait|no|hang on|,) )*(?:sorry|actually)(?! .*(?:also|another|too|as well|book|need|want))",
)


def asks_if_done(utterance: Utterance) -> bool:
    return bool(re.search(r"\b(through|booked|confirmed|cancell?ed|moved|changed|done)\b", utterance.plain))


def corrects(utterance: Utterance) -> bool:
    return bool(_CORRECTS.search(utterance.plain))


def is_hesitation(utterance: Utterance) -> bool:
    said = " ".join(utterance.words)
    return bool(_HESITATION.fullmatch(said)) and not _ANSWERING_SOUNDS.fullmatch(said)


def is_backchannel(utterance: Utterance) -> bool:
    return bool(_BACKCHANNEL.fullmatch(" ".join(utterance.words)))


def declines(utterance: Utterance, context: Context) -> bool:
    about_a_number = context.expects is Expects.PHONE and _DECLINES_A_NUMBER.search(utterance.unclaimed)
    typed_answer = (
        context.expects in (Expects.BIRTH_DATE, Expects.CODE) and Mark.ANSWER not in utterance.unclaimed
    )
    cannot_say = typed_answer and (
        _DECLINES_A_NUMBER.search(utterance.plain) or _DOES_NOT_KNOW.search(utterance.plain)
    )
    return bool(about_a_number or cannot_say or _DECLINES.search(utterance.plain))


def disputed_detail(utterance: Utterance) -> Detail | None:
    return next(
        (detail for detail, pattern in _DISPUTES.items() if pattern.search(utterance.unclaimed)), None
    )


def asks(utterance: Utterance) -> bool:
    return "?" in utterance.typed or bool(_QUESTION.search(utterance.plain))
