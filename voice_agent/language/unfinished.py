"""Whether a speaker has stopped in mid-thought. Only the words can tell: Whisper always adds a full stop."""

import re

from voice_agent.language.meaning import Context, Expects, Meaning
from voice_agent.language.utterance import CLAUSE_START, Mark, Utterance, ending, plain_words

SHORTEST_PHONE_NUMBER = 7

_OPENING = f"{CLAUSE_START}(?:(?:and|but|so|hi|hello|yes|yeah|no|okay|well|um|uh|i think) ){{0,3}}"

_DANGLING = ending(
    "the|an?|my|your|our|their|and|or|but|because|if|unless|although|except|than|whether|i mean",
    "at|on|in|to|for|with|from|of|as|about|around|under|until|between|before|after|(?:half|quarter) past",
    "i|im|id|ive|ill|its|dr|mr|mrs|ms|double|triple|next|u+[hm]+|e+r+m*",
    "(?:name|number|surname|this|thing|question|problem) (?:is|was)|(?:on|for|about|maybe) this",
    "(?:was|am|im|just) (?:wondering|hoping|calling|looking|thinking)",
    "(?:can|could|may) (?:i|you|we)(?: please| just| get| have| do| make| make it| book)?",
    f"{_OPENING}(?:i|we|id)(?: would| just| also| really)* (?:need|want|like|wanted|prefer|have|was|am)",
    f"{_OPENING}(?:my (?:\\w+ )?(?:names?|number)|make (?:it|that)|is there|do you(?: have)?|ive got)",
    f"{_OPENING}(?:also|however|that (?:would|will) be)",
    "^(?:(?:yes|yeah|no|okay|well|um|uh|[,.]) )*actually",
)
# Endings that look like those above and are whole.
_COMPLETE = ending(
    "(?:is|put) (?:W+|H+|the (?:doctor|dentist|owner|manager|nurse)) (?:in|on|about|around)",
    r"(?:what|whats|who|whos|where|which|when|how long)(?! about)(?: [^\s,.?]+){1,8} "
    "(?:for|with|at|on|in|about|to|from|of|under|is|next)",
    "(?:hold|hang|go|come|spot|later|carry|going|earlier|still|^right) on",
    "(?:come|coming|me|it|us|him|her|walk|pop|check|drop|be|get|im) in",
    "(?:love|not|have|happy|able|dont (?:want|need)) to|(?:over|done|help) with",
    "(?:or|as|day|week|here|there|been|you) (?:before|after|around)",
    "(?:is|im|am|feel|feeling|been|very|hes|shes) ill|uh uh|(?:so|neither) (?:do|am) i|after next",
    "(?:not|thats|is) my (?:name|number)",
)

_OPENS_A_TURN = re.compile(
    r"(?:(?:oh|u+[hm]+|well) )*(?:yes|yeah|yep|no|nope|okay|sorry|excuse|pardon|wait|stop|hang|hold|actually"
    r"|hello|great|perfect|lovely|thanks|thank|bye|goodbye|thats|m+|what|whats|where|wheres|when|who|why|how"
    r"|(?:can|could|do|did|is|are) (?:i|you|we|it|that|there))\b"
)


def opens_a_turn(text: str) -> bool:
    """Whether these words begin as an answer, an objection or a question does, and so go on from nothing."""
    return bool(_OPENS_A_TURN.match(" ".join(plain_words(text))))


def is_unfinished(utterance: Utterance, context: Context, meaning: Meaning) -> bool:
    if meaning.hesitation:
        return True
    if context.expects is Expects.PHONE and meaning.digits and len(meaning.digits) < SHORTEST_PHONE_NUMBER:
        return True
    if (
        context.expects is Expects.BIRTH_DATE
        and not meaning.birth_date
        and utterance.unclaimed.endswith(Mark.ANSWER)
    ):
        return True
    last_words = utterance.before(len(utterance.plain))
    return bool(_DANGLING.search(last_words)) and not _COMPLETE.search(last_words)
