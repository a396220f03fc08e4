"""How a turn was said, apart from what it asks for: trailing off, hesitating, declining, objecting."""

import re

from voice_agent.language.meaning import Context, Detail, Expects
from voice_agent.language.utterance import CLAUSE_END, CLAUSE_START, Utterance, ending, phrases
from voice_agent.language.vocabulary import HESITATION

_THINKING = rf"(?:{HESITATION}|well|so|oh|let me (?:see|think)|lets see|i mean|like)"
_HESITATION = re.compile(rf"{_THINKING}(?: {_THINKING})*")
_LISTENING = r"(?:m+ ?h+m+|mm+|uh huh|aha|okay|yeah|yep|yup|yes|right|alright|all right|sure|i see|got it|oh)"
_BACKCHANNEL = re.compile(rf"{_LISTENING}(?: {_LISTENING}){{0,3}}")
_NOT_HESITATION = ("uh uh", "mm hmm", "mm hm", "mm mm")

_DANGLING = ending(
    r"the|an|my|your|our|their|and|or|but|because|if|unless|although|except|than|whether|its|im|id|ive|ill",
    r"at|from|until|between|of|dr|mr|mrs|ms|double|triple|(?<!or )(?<!day )(?<!week )(?:before|after)|around",
    r"(?<!hold )(?<!hang )(?<!go )(?<!come )(?<!spot )(?<!later )(?<!carry )(?<!going )on",
    r"(?<!come )(?<!me )(?<!it )(?<!walk )(?<!fit )(?<!us )(?<!pop )(?<!check )(?<!coming )in",
    r"(?<!love )(?<!not )(?<!have )to|for|with|about|under|as|a|next|actually|also|i mean|maybe(?<!^maybe)",
    r"(?:name|number|surname|this|thing|question|problem) (?:is|was)|my (?:\w+ )?names?|my number",
    r"(?:i|we|id|would|just|also) (?:need|want|like|wanted|prefer)|(?:was|am|im|just) (?:wondering|hoping|calling|looking)",
    r"(?:can|could|may|do|would) (?:i|you|we)(?: please| just| get| have| do| make)?|i|is there|make (?:it|that)(?<!cant make it)",
    r"(?:half|quarter) past|(?:how|what) about|i was|that would|that will|i have(?<!all i have)|ive got",
)
# A question or a relative clause may end in a word that would otherwise dangle: "who is it with?"
_STRANDED = re.compile(
    r"(?:\b(?:what|whats|who|whos|where|which|all|how long)\b(?! about)[^,.?]* "
    r"(?:for|with|at|on|in|about|to|from|of|under|need|want|like|wanted|prefer|have)"
    r"|\b(?:who|what|where) [^,.?]*is|\b(?:dont|do not) (?:want|need|have) to"
    r"|\b(?:whatever|whenever|whichever|if|as) [^,.?]*(?:like|want|prefer)|\bcan(?:t| not) make it|\b(?:no|yes) ,? ?actually)$"
)
_TRAILING_HESITATION = ending(r"u+[hm]+|e+r+m*")

_DECLINES = phrases(
    r"(?:rather|prefer) not|prefer to not|(?:dont|do not) (?:want|wish|like) to (?:give|say|share|leave|tell)",
    r"(?:wont|not|cant) (?:give|giving|share|sharing|tell|telling|say|saying)|not comfortable|none of your business",
    r"(?:none|neither)(?: of (?:those|them|these|that))?|(?:cant|dont|wont) \w+ (?:either|any of (?:those|them|these))",
    r"(?:those|they|these)(?: times)? (?:dont|wont|do not) (?:work|suit)|skip (?:it|that)|^skip|^pass$|(?:its|thats) private",
)
_DECLINES_A_NUMBER = phrases(
    r"(?:dont|do not|havent) (?:have|got|know|remember)|no (?:phone|number|need)|without (?:one|it|a number)",
    r"^(?:no|nope|nah)(?: ,)?(?: thanks| thank you)?$",
)

_DETAIL_WORDS = {
    Detail.NAME: "name|names|surname|spelling",
    Detail.PHONE: "(?:phone )?numbers?|phone",
    Detail.DAY: "days?|dates?",
    Detail.TIME: "times?|hour",
    Detail.SERVICE: "service|treatment|(?:kind|type) of appointment",
    Detail.STAFF: "doctor|dentist|stylist|person|therapist|provider",
}
_DISPUTES = [
    (
        detail,
        phrases(
            rf"(?:wrong|different|another|other|incorrect|(?:change|fix|correct) (?:the|my)|not (?:the right|that|my)) (?:{words})",
            rf"(?:{words}) (?:(?:is|was|are) )?(?:spel\w+ )?(?:wrong|incorrect|off|not right|isnt right|doesnt work|no good)",
            rf"^(?:no (?:, )?)?(?:its |just )?(?:the|my) (?:{words})(?: please)?$",
        ),
    )
    for detail, words in _DETAIL_WORDS.items()
]
_DISPUTES += [
    (
        Detail.NAME,
        phrases(
            r"misspel\w+|spel\w+ (?:(?:it|that) )?(?:wrong|differently)|not how (?:you|its|it is) spel\w+"
        ),
    ),
    (Detail.STAFF, phrases(r"(?:see|with) (?:someone|somebody) else")),
]

_QUESTION = phrases(
    rf"{CLAUSE_START}(?:(?:and|but|so|also|oh|okay|well|yes|no|{HESITATION}) )*(?:what|whats|where|wheres|when|why|who|whos|how|which"
    r"|(?:is|are|do|does|did|can|could|will|would|should|may|have|am) (?:i|you|we|it|they|there|that|this|the|my|your))",
    r"(?:wondering|wondered|know|ask) (?:if|whether|about|what|where|how|when)|tell me|(?:a|quick) question",
)
_NOT_A_QUESTION = phrases(rf"do (?:it|that){CLAUSE_END}|do (?:it|that) please")


def is_hesitation(utterance: Utterance) -> bool:
    said = " ".join(utterance.words)
    return said not in _NOT_HESITATION and bool(_HESITATION.fullmatch(said))


def is_backchannel(utterance: Utterance) -> bool:
    return bool(_BACKCHANNEL.fullmatch(" ".join(utterance.words)))


def is_unfinished(utterance: Utterance) -> bool:
    ending_words = utterance.unclaimed[-120:]
    if is_hesitation(utterance) or (
        _TRAILING_HESITATION.search(ending_words) and not ending_words.endswith("uh uh")
    ):
        return True
    return bool(_DANGLING.search(ending_words)) and not _STRANDED.search(ending_words)


def declines(utterance: Utterance, context: Context) -> bool:
    about_a_number = context.expects is Expects.PHONE and _DECLINES_A_NUMBER.search(utterance.unclaimed)
    return bool(about_a_number or _DECLINES.search(utterance.plain))


def disputed_detail(utterance: Utterance) -> Detail | None:
    return next((detail for detail, pattern in _DISPUTES if pattern.search(utterance.unclaimed)), None)


def asks(utterance: Utterance) -> bool:
    return "?" in utterance.typed or bool(_QUESTION.search(_NOT_A_QUESTION.sub("", utterance.plain)))
