"""Whether a speaker has stopped in mid-thought. Only the words can tell: Whisper always adds a full stop."""

import re

from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Context, Meaning
from voice_agent.understanding.en.utterance import (
    CLAUSE_START,
    NEARBY_CHARACTERS,
    Mark,
    Utterance,
    ending,
    plain_words,
)

SHORTEST_PHONE_NUMBER = 7

_OPENING = (
    f"{CLAUSE_START}(?:(?:and|but|so|also|hi|hello|yes|yeah|yep|no|okay|well|great|thanks|please|actually"
    "|um|uh|i think) ){0,3}"
)
_ASIDES = "(?: (?:please|just|also|really|actually|still|possibly|maybe|kindly|even|now))*"
_HELPER = "(?:can|could|may|would|will|should|shall|do|does|did)"
_WH = "(?:what|where|when|which|who|why|how)"
_MONTH = "(?:january|february|march|april|june|july|august|september|october|november|december)"

_DANGLING = ending(
    # Words that only lead up to others.
    "the|an?|my|your|our|their|his|its|every|and|or|but|because|if|unless|although|except|than|whether|while",
    "at|on|in|into|to|for|with|without|from|of|as|by|about|around|under|until|between|before|after|near",
    "during|regarding|towards?|(?:half|quarter) past|dr|mr|mrs|ms|double|triple|next|u+[hm]+|e+r+m*|i mean",
    "i|we|they|he|she|im|id|ive|ill|(?:we|you|they)(?:re|ve)|(?:you|they|it|that)(?:d|ll)|lets",
    "(?:that|there|what|where|who|how|when|he|she)s|very|quite|pretty|just|such|gonna|wanna|be|been|thank",
    "(?:an?|the|my|your|their|any|some) (?:new|different|exact|good|quick|real|actual|live|full|whole|coming"
    "|following|upcoming|nearest|specific|particular|average|regular|routine|street|contact|dental|hair)",
    "(?<!and a )half|quarter|(?:under|in) the name|thank you so|please go",
    "(?:on|for|about|maybe|of|until|by|at|D+) this|this coming|(?:have|got|there|need|want|get|for"
    "|in) (?:any|some)",
    # Left hanging, "the" and "their" are often written down as "there".
    "(?:on|about|for|at|with|of|me|whats) there",
    # Verbs that want something after them.
    "make|makes|get|gets|give|tell|take|put|bring|find|provide|arrange|set|sounds?|seems?|looks",
    "(?:was|am|im|just) (?:wondering|hoping|calling|ringing|looking|thinking|trying|going|having)",
    "(?:to|please|and|you|lets) (?:see|speak|talk|change|move|try|have|set up|look|ask|use)",
    "(?:tell|give|get|book|find|put|let|send|show|make) (?:me|us)|you (?:confirm|check|offer)",
    "(?:want|like|need|wanted|wish|love) to know|(?:would|id|wed|ill)(?: \\w+ly| also)? (?:like"
    "|love|prefer|rather)",
    f"{_OPENING}(?:i|we|id)(?: would| do| will)?{_ASIDES} (?:need|want|like|wanted|needed|prefer|had|think)",
    "(?:i|really) appreciate",
    "(?:i|we) (?:dont|do not) (?:want|need|have)|(?:need|want|like) you|you can",
    f"{_OPENING}(?:make (?:it|that)|(?:ive|i have) got|also|however|id rather|i would rather)",
    "(?:you|please|to) make (?:it|that)",
    # A subject that nothing has been said of yet.
    "(?:name|number|surname|this|thing|question|problem|that|there|which|[DTSWN]+) (?:is|was|would|will)",
    f"{_OPENING}(?:my (?:\\w+ )?(?:names?|number)|(?:is|are) (?:there|it|this|that|you))",
    f"{_HELPER} (?:i|you|we|they|he|she){_ASIDES}(?: do| have| know| offer)?",
    f"{_OPENING}(?:(?:can|could|would|will|should|does|did)(?: it| that| this)?|is|are|that|this|it|how)",
    f"{CLAUSE_START}so|(?:i|we) (?:really|still|also)|(?:and|lets) do",
    "(?:thats|its|that is|it is) not|(?:there|you (?:have|got)) (?:anything|something)",
    f"{_WH}(?: \\w+)? (?:is|are|was|{_HELPER})|(?<=\\S ){_WH}|how (?:much|long|many) (?:is|are|{_HELPER})",
    f"{_OPENING}(?:what|which) (?:kind|sort|type)",
    "^(?:(?:yes|yeah|no|okay|well|um|uh|[,.]) )*actually",
)
# Whole as the answer to a yes-or-no question, and only a beginning anywhere else.
_DANGLING_UNLESS_ASKED = ending(
    "(?:i|we|it|you) (?:am|is|was|are|have|do|would|will|can|could)",
    "(?:to|please|you|i) (?:book|schedule|reserve|confirm)|^(?:do|book|schedule|reserve)",
    "(?:id|would|i) (?:like|want|need|prefer) it|^aye",
)
# These are read as a day or a time, and so are looked for in the words as they were said.
_HALF_A_DATE_OR_TIME = ending(
    f"(?:on|be|for) {_MONTH}", "at (?:morning|afternoon|evening)", "with (?:an?|the)"
)
# A recogniser sometimes shows that the voice trailed off, and a possessive shows only in its spelling.
_TRAILS_OFF = re.compile(r"(?:\.\.\.|[…,—-]|\b(?:the|a|my|your) \w+'s\.?)$", re.IGNORECASE)
_AGREES_TO_DO = ending("(?:like|want|wish) to|you can")
# Endings that look like those above and are whole.
_COMPLETE = ending(
    "(?:is|put) (?:W+|H+|the (?:doctor|dentist|owner|manager|nurse)) (?:in|on|about|around)",
    r"(?:what|whats|who|whos|where|which|when|how long)(?! about| (?:is|are) (?:the|their|your|my) )"
    r"(?: [^\s,.?]+){1,8} (?:for|with|at|on|in|about|to|from|of|under|is|next)",
    "(?:hold|hang|go|come|spot|later|carry|going|earlier|still|^right) on",
    "(?:come|coming|me|it|us|him|her|walk|pop|check|drop|be|get|im) in",
    "(?:love|not|have|happy|able|dont (?:want|need)) to|(?:over|done|help) with",
    "(?:or|as|day|week|here|there|been|you) (?:before|after|around)",
    "(?:is|im|am|feel|feeling|been|very|hes|shes) ill|uh uh|(?:so|neither) (?:do|am) i|after next",
    "(?:not|thats|is) my (?:name|number)",
    r"(?:what|which|how (?:long|much|many))(?: \w+){1,3} (?:i|you|we|it|that|they|the \w+"
    r"|an? \w+)(?: \w+){0,2} "
    "(?:have|do|offer|take|be|bring|need)",
    "(?:as|if|when|whenever) (?:you|i|we) (?:can|could)|(?:drop|stop|come|swing|pop|close) by",
    "just (?:checking|asking)",
    r"(?:all|what|whatever|anything|as|if) (?:i|you|we)(?: \w+)? (?:need|needed|want|wanted|like"
    r"|prefer|have|had)",
    r"(?:what|where|when|who|how \w+|what \w+) (?:(?:the|your|their|my)(?: \w+){1,2}|it|that|you"
    r"|they) (?:is|are|was)",
    "(?:all|im|were) set|(?:see|bye) for now|i see|no i dont think|(?:how|who|where) are you"
    "|so (?:can|do|would) i",
    "(?:yes|yeah|yep|sure|certainly|okay)(?: ,)? (?:i|it|we) (?:am|is|was|have|do|would|will|can)",
    "(?:it|let it) (?:is in|be)|(?:a|little) while|(?:where|how \\w+(?: \\w+)?|who) (?:is"
    "|are) (?:he|she|they)",
    "(?:sorry|pardon|wait|say|like|then)(?: ,)? what|(?:dont|not) (?:know|sure|mind|care) (?:when"
    "|why|who|which|how)",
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
    asked = context.expects in (Expects.READ_BACK, Expects.YES_NO)
    if _HALF_A_DATE_OR_TIME.search(utterance.plain[-NEARBY_CHARACTERS:]):
        return True
    if re.search(f"{CLAUSE_START}{_WH}$", last_words) and "?" in utterance.typed[-2:]:
        return False  # "Tuesday is fine. Where?"
    if _COMPLETE.search(last_words) or (asked and _AGREES_TO_DO.search(last_words)):
        return False
    if _DANGLING.search(last_words):
        return True
    as_written = utterance.typed[-NEARBY_CHARACTERS:]
    return not asked and bool(_DANGLING_UNLESS_ASKED.search(last_words) or _TRAILS_OFF.search(as_written))
