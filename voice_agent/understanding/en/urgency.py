"""Finds the owner's listed phrases, such as urgent troubles, in a turn, allowing for form and order."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from voice_agent.understanding.context import Context
from voice_agent.understanding.en.stemming import stem
from voice_agent.understanding.en.utterance import (
    CLAUSE_START,
    Utterance,
    ending,
    phrases,
    plain_words,
    word_set,
)

# How many other words may stand among those of an owner's phrase: "tooth at the back has broken".
MAX_WORDS_BETWEEN = 6
MAX_READINGS_OF_A_WORD = 4

_NEGATIONS = word_set(
    "no not never without isnt arent wasnt hasnt havent dont doesnt didnt wont cant nothing nothings non"
)
_DENIAL = ending(
    rf"(?:{'|'.join(sorted(_NEGATIONS))}|hardly|nor)"
    rf"(?: (?:an?|any|the|my|in|that|so|too|very|really|super|exactly"
    r"|terribly|particularly|much|more|been|be|have|had|got|seen?|noticed?|think|say|call|it|its|is|this|i|im"
    r"|theres"
    r"|signs? of|longer|\w+ or))*"
)
_NOT_NOW = phrases(
    r"last (?:year|summer|winter|spring|fall|autumn|time)"
    r"|(?:years?|months|springs|summers|winters) (?:ago|back)"
    r"|used to|as a (?:child|kid)|back in (?:college|school|high school|the \w+ties|\d{4})",
    r"(?:(?<!not )(?<!hasnt )(?<!never )stopped(?! \w+ing)|has gone(?: down| away)?|went (?:away|down)"
    r"|healed)(?: now)?$",
    r"stopped (?:bleeding|leaking|hurting)(?<!not stopped bleeding)(?<!nt stopped bleeding)(?: now)?$",
    r"you (?:fixed|repaired|treated)|(?:was|been|got) (?:fixed|repaired)",
    r"(?:will|would) (?:there be|it be|it|i)|(?:does|can) \S+ cause|in case|if (?:i|there) ever"
    r"|^suppose|what if|(?:family|work) emergency",
)
_CAN_WAIT = phrases(
    f"{CLAUSE_START}(?:(?:no|oh|well|i think) )*"
    "(?:(?:it|that|this|he|she) can wait|(?:its |it is )?(?:no|not an?) emergency|(?:its )?not urgent"
    "|(?:its )?(?:just |only )?routine)"
)
_CANNOT_WAIT = phrases(
    r"(?:cant|can not|wont|shouldnt|dont think (?:it|he|she|this|that|i|we) (?:can|should|will))"
    " (?:really )?wait"
)
_STILL = phrases("since|still|again|now (?:its|it is|i have|im)")
_CLAUSE_BREAK = re.compile(r" (?:[,.?]|but|and) ")
_NOUN_SUFFIX = re.compile(r"(?<=\w{3})(?:ion|age|e)$")
_SMALL_WORDS = word_set("a an the my your of in is are has have")
# Next to its verb, or it means something else: "broke a glass down the road".
_PARTICLES = word_set("down up out off")
_SAME_TROUBLE = {
    word: words.split()[0]
    for words in (
        "broke broken cracked chipped snapped fractured shattered",
        "tooth teeth molar molars",
        "swell swollen puffed puffy",
        "bleed bled bloody",
        "leak leaky drip drips dripping",
        "pain painful hurt hurts hurting",
        "lost lose",
        "fell fallen",
        "froze frozen",
        "foot feet",
        " ".join(["not", *_NEGATIONS]),
    )
    for word in words.split()
}


def can_wait(utterance: Utterance) -> bool:
    """Our own question's words, said back."""
    return bool(_CAN_WAIT.search(utterance.plain))


def cannot_wait(utterance: Utterance) -> bool:
    """It may well begin with a no."""
    return bool(_CANNOT_WAIT.search(utterance.plain))


def speaks_of_the_past(utterance: Utterance) -> bool:
    return bool(_NOT_NOW.search(utterance.plain) and not _STILL.search(utterance.plain))


def without_can_wait(plain: str) -> str:
    return _CAN_WAIT.sub("", plain)


def phrase_said(listed: Sequence[str], utterance: Utterance, context: Context) -> str | None:
    """The longest of the phrases that is said of the present, and not denied."""
    plain = utterance.plain
    # Where "no hot water" names a service, it is not the "no water" that cannot wait.
    for name in (each.lower() for names in context.services.values() for each in names if " " in each):
        plain = plain if any(each.lower() in name for each in listed) else plain.replace(name, "S")
    clauses = [
        each.split()
        for each in _CLAUSE_BREAK.split(plain)
        if not _NOT_NOW.search(each) or _STILL.search(each)
    ]
    for phrase in sorted(filter(_stems, listed), key=len, reverse=True):
        if any(not _DENIAL.search(lead) for each in clauses for lead in _leads_to(_stems(phrase), each)):
            return phrase
    return None


def _leads_to(trouble: Sequence[str], words: list[str]) -> Iterator[str]:
    """For each place where the trouble's words stand together, in any order, the words that come before."""
    stems = [_key(word) for word in words]
    places = [[at for at, each in enumerate(stems) if each == wanted] for wanted in trouble]
    for found in product(*(each[:MAX_READINGS_OF_A_WORD] for each in places)):
        first, last = min(found), max(found)
        between = [stems[at] for at in range(first, last) if at not in found]
        strays = any(stems[at] in _PARTICLES and at - 1 not in found for at in found)
        if len(between) <= MAX_WORDS_BETWEEN and "not" not in between and not strays:
            yield " ".join(words[:first])


@lru_cache(maxsize=256)
def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(_key(word) for word in plain_words(phrase) if word not in _SMALL_WORDS)


def _key(word: str) -> str:
    return stem(_SAME_TROUBLE.get(word, word), _NOUN_SUFFIX)
