"""Parting what a turn states from what it asks, and telling which questions leave a yes standing.

"Is that right?" holds the words of a yes, and "what's wrong?" those of a no, so neither is an answer.
"""

import re
from dataclasses import dataclass

from voice_agent.understanding.en import answer_phrases as said
from voice_agent.understanding.en.utterance import phrases

_CONTACT = (
    "(?:address?e?s?|location|located|situated|directions|(?<!my )(?:tele)?phone|(?<!my )(?<!my phone )number"
    "|contact|(?:reach|call) (?:them|him|her|you)|get (?:there|to you|in touch)|post ?code|zip|street|city"
    "|where"
    "|wheres|whereabouts)"
)
_FACT = (
    rf"(?:{_CONTACT}|website|email|ratings?|rated|reviews?|prices?|cost"
    r"|hours|information|info|confirmation|me the details|parking|services|bring|special\w+)"
)
_OPENING = phrases(
    r"(?<!thats )(?<!is )(?<!not )(?<!exactly )(?<!just )(?<!like )(?<!as )(?:what|whats|where|wheres|when"
    r"|which|who|how|hows|why)",
    r"(?<!that )(?<!it )(?<!this )(?<!everything )(?:is|was) (?:that|it|this|there|the|their)",
    r"(?<!you )(?<!to )(?:are|do|does|did|will|would|can|could|may|might|should|is) (?:i|ive|you|we|they|he"
    r"|she)",
    r"^(?:(?:and|also|oh|but) )*(?:(?:does|will|would) (?:that|it|this|the)|(?:does|is|are|do|can) "
    r"(?!(?:it|that|so|fine|good|okay|an?)\b)\S+(?= \S+))",
    r"have (?:they|you) (?!got (?:it|that))|^(?:please )?(?:give|tell|send)(?= (?:their|your|the))",
    r"tell me|(?:give|get|send|text|find|show) me|let me know|find out|wonder(?:ing)?|(?:im |i am )?curious"
    r"|whether|(?<!that )(?<!it )does the"
    r"|(?:see|check|ask|look) if (?:they|you|he|she|it|its|the|there)|(?:one|a|quick) question|i forgot to"
    r" ask|interested to know|let me have|before i "
    r"(?:forget|go)",
    r"(?:need|want|like|love) (?:to (?:know|ask(?= (?:you|if|whether|about|what|for))|find out)|their|your)"
    r"|i have (?:a|one|some|a few|a couple of)"
    r"(?: \w+)? questions?",
    r"(?:i )?(?:dont|do not|didnt|never) (?:think i )?(?:have|know|get|got|catch) (?:the|their|your)"
    rf"(?: \w+)? {_CONTACT}",
    r"(?:need|want|like|get|give|provide|send|share|find|have|know|need is)"
    rf"(?: (?:the|an?|their|his|her|its))(?: \w+)? {_FACT}",
    rf"^(?:(?:and|also|the|their|his|her|your) )*{_FACT}(?= (?:number|please|and|too)\b|$)",
)
# Whatever leads up to a question goes with it: "and I also still need their number".
_LEAD_IN = re.compile(
    r"(?:(?:^| )(?:and|also|but|however|though|so|now|oh|then|just|please|i|id|ill|would|will|still|really"
    r"|only"
    r"|all|be|sorry|actually|by the way|btw|after that|first|before i go|one more thing))+$"
)
_CONTRAST = phrases("^(?:(?:and|oh) )?(?:but|however|though|only|sorry|actually)")
_CARRIES_ON = re.compile(r"(?:and|or|also|as well|too|plus|in case|just in case|by the way|so (?:that )?i)\b")
_WANTING = phrases(r"(?:need\w*|want\w*|like|got|have|tell|give|send|provide|share|note|text)")
_OUR_FACT = phrases(
    rf"(?:(?:their|your|his|her)(?: \w+)? {_CONTACT}|(?:the|their)(?: \w+)? (?:address|ratings?|directions))"
    r"(?!.* (?:is|are|was|has)\b)"
)
# A question by its tone alone: "they see children?"
_STATEMENT_ASKED = re.compile(r"(?:they|he|she|(?:it is|its|this is) an?) \w+ \w+")
# Why they ask: "What's your number? I need it for my records."
_REASON = re.compile(
    r"(?:(?:so|because|as) )?i (?:just )?(?:need|want|can use|would like|like) (?:it|this|that|to)\b"
)
_CLAUSE = re.compile(r"(?P<words>[^,.?]+)(?P<end>[,.?]?)")

# "Can you…" asks for something done, unless what it asks for is a fact.
_ASKS_US_TO_ACT = phrases(
    r"^(?:please )?(?:can|could|will|would|may|should) (?:you|we|i|it|that)"
    r"(?! (?:(?:please|also|just|kindly|possibly|maybe|now|then|be able to|happen to) )*"
    r"(?:tell|let me know|know|ask|inform|find out|park|pay|bring|need|take|hurt|cost|get(?: \w+){1,3} done"
    r"|(?:check|see|verify|confirm|find) (?:if|whether|what|that they)))",
    "^(?:please )?(?:give|get|find|show) me",
    "^(?:(?:how|what) about(?! (?:the )?[a-z]+ (?:type )?(?:services?|work))|why|when)",
)
# Words that show a question to be about the booking itself, so that the caller is not yet sure of it.
_ABOUT_THE_BOOKING = phrases(
    "[B-HJ-MO-Z]+|book|cancel|move|what if|slots?|openings?|under|but|unless|switch|change"
    "|(?:for|is it|is that|be) N+",
    r"spel\w+|what name|decide|think|were the details|you sure|cheaper|(?:other|more|the|my) options|do it"
    r"|(?:have|got) for me"
    r"|use|(?:at|to) "
    r"(?:the|your|a) (?:\w+ ){1,2}location",
    r"(?:can|could|will|would) \w+ (?:do|add|fit) (?:\w+ ){1,3}(?:too|as well)",
    "my (?:name|number|phone|wife|husband|partner|diary|calendar|schedule)|(?:someone|somebody|somewhere"
    "|anywhere|anyone|anybody) else",
)
# These do so too, unless the question names the fact that it is after: "what's the address again?"
_PERHAPS_ABOUT_THE_BOOKING = phrases(
    "A+|right|correct|said|say|again|come|anything|something|free|open(?! to\\b)|availability|else|day|date"
    "|time",
    "(?<!services )(?<!service )(?<!parking )(?<!procedures )available|okay|fine|possible|make|(?<!me )"
    "(?<!deal )(?<!help )with",
    "only(?! (?:for|men|women))(?<!men only)|^(?:what|who|how|which)$",
)
_NAMES_A_FACT = phrases(_FACT)
_DOUBTS_IT = phrases("not|no|wrong|isnt|closer|nearer|too far|^if|depends|first|before")
_NO_DOUBT = phrases("or not|not (?:have|know|get)|before i (?:forget|go)|in case .*")
_HOW_TO_FIND_US = phrases(_CONTACT)
_WEIGHING_IT_UP = phrases("how much|prices?|costs?|charge|fees?|insurance|covered|expensive|how long|how far")


@dataclass(frozen=True)
class Turn:
    whole: str
    statements: str
    questions: list[str]


def divided(text: str, ends_asking: bool = False) -> Turn:
    """`text` is in the plain form, which has lost its last question mark."""
    whole = said.NOT_A_NO.sub("okay", text)
    statements: list[str] = []
    questions: list[str] = []
    asking = False
    for clause in _CLAUSE.finditer(whole + ("?" if ends_asking else "")):
        words = clause["words"].strip()
        if opening := _OPENING.search(words):
            statement = _LEAD_IN.sub("", words[: opening.start()].rstrip())
            # "Oh, but, what's the address?"
            lead = statements.pop() if statements and not _LEAD_IN.sub("", statements[-1]) else ""
            statements.append(statement)
            questions.append(f"{lead} {words[len(statement) :].strip()}".strip())
        elif _is_a_fragment_of_one(words, clause["end"], asking):
            questions.append(words)
        else:
            statements.append(words)
            asking = asking and words == "please"
            continue
        asking = True
    return Turn(whole, " . ".join(filter(None, statements)), questions)


def _is_a_fragment_of_one(words: str, end: str, after_a_question: bool) -> bool:
    """As in "and the address?", or "I never got your number"."""
    if said.NO.search(words) or said.YES.match(words) or said.UNSURE.search(words):
        return False
    if re.match("(?:they|you) (?:do|offer|have|take) ", words):
        return True
    if after_a_question and (end == "?" or _CARRIES_ON.match(words) or _REASON.match(words)):
        return True
    if _OUR_FACT.search(words) or (end == "?" and _STATEMENT_ASKED.match(words)):
        return True
    wanted = _WANTING.search(words) and not words.endswith(("services", "bring"))
    return bool(_NAMES_A_FACT.search(words) and (end == "?" or wanted))


def only_asks_a_fact(question: str) -> bool:
    lead = re.match(r"(?:(?:and|but|however|though|oh|so|okay|also|now|then) )*", question)
    rest = question[lead.end() :] if lead else question
    # "Yes, but how much is it?" waits for the answer. "Yes, but where are you?" does not.
    if _CONTRAST.search(question) and not asks_the_way(question):
        return False
    rest = _NO_DOUBT.sub("", rest).strip()
    if _ABOUT_THE_BOOKING.search(rest) or _DOUBTS_IT.search(rest):
        return False
    unclear = _ASKS_US_TO_ACT.search(rest) or _PERHAPS_ABOUT_THE_BOOKING.search(rest)
    return not unclear or bool(_NAMES_A_FACT.search(rest))


def asks_the_way(question: str) -> bool:
    """Only someone who means to come needs to find or ring us."""
    return (
        bool(_HOW_TO_FIND_US.search(question))
        and not _WEIGHING_IT_UP.search(question)
        and "park" not in question
    )
