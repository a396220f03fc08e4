"""How much of a question the business file's own answer covers."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from voice_agent.business.model import Business
from voice_agent.conversation.commands import ABOUT_US, Ask, Subject
from voice_agent.core.asking import Cover
from voice_agent.understanding.en.named_days import NAMED_DAY
from voice_agent.understanding.en.search.asking import asking_of
from voice_agent.understanding.en.search.words import search_key
from voice_agent.understanding.en.topics import NO_TOPIC
from voice_agent.understanding.en.utterance import Utterance, phrases, plain_words
from voice_agent.understanding.en.vocabulary import (
    ENDEARMENTS,
    MONTH_WORDS,
    OPENERS,
    RELATIONS,
    WEEKDAY_WORDS,
)

OF_A_VISIT = "appointment booking visit session"
_OF_US = "business office place shop store clinic practice salon garage"
# All that the business file's own answer covers. A question with any other word in it may want more.
COVERED = {
    Subject.HOURS: f"""open reopen close shut shutting lock hours times until till til start finish weekend
        weekday week today tomorrow tonight morning afternoon evening night now still yet latest earliest
        lunch lunchtime daily every operating operation moment minute present already longer soon stay back
        anyone anybody someone noon midday past oclock am pm two three four five six seven eight nine ten
        eleven twelve thirty half normal regular {_OF_US}""",
    Subject.LOCATION: f"""located location address find based street directions exactly whereabouts situated
        give contact come town part {_OF_US}""",
    Subject.PRICE: f"""price cost charge fee rate pay expensive run list roughly set back come total ballpark
        looking getting done {OF_A_VISIT}""",
    Subject.SERVICES: "services kind sort type things stuff provide treatments available",
    Subject.LENGTH: f"minutes hours allow roughly whole thing expect plan done taking {OF_A_VISIT}",
    Subject.WITH_WHOM: f"seeing doing doctor dentist stylist vet mechanic person {OF_A_VISIT}",
    Subject.STAFF_DAYS: f"days working week today tomorrow dr doctor available weekend hours {_OF_US}",
    Subject.WHEN_TO_COME: f"come arrive show turn supposed due {OF_A_VISIT}",
    Subject.WHO_IS_THIS: f"speaking talking reached phone line company {_OF_US}",
}
# Small words, which topics leave out, that turn it into another question: "how late can I be?".
_TURNS_IT = {
    Subject.HOURS: phrases(r"(?:can|should|may|do|must) (?:i|we) (?!come|get in|call)\w+"),
    Subject.LOCATION: phrases("get (?:it|him|her|them)"),
    Subject.LENGTH: phrases("lasts?|after|before|until|wait|good for"),
    Subject.STAFF_DAYS: phrases("how (?:long|many years)"),
}
# With one of these it is the file's question, whatever else it holds.
_PLAINLY = {
    Subject.LOCATION: phrases("(?:your|the|what) address|where (?:are|r) (?:you|they)"),
    Subject.WHO_IS_THIS: phrases(
        "(?:is|isnt|whos|whats) (?:this|that|it)|(?:this|that) is|reached|got|called"
    ),
}
_SMALL_TALK = """wondering wonder curious quick question ask check call folks whether need all usually they
    their them his her he she him whatre been being has going gonna chance now again out up way anyway remind
    double happen idea mind wanted youre"""
_PAUSE = re.compile(r"[,.;?!]| (?:because|cause|since|so|as|but) ")


def cover_of(ask: Ask, business: Business) -> Cover:
    if ask.subject is Subject.OTHER:
        return Cover.NONE
    said, plainly, turns_it = (
        Utterance(ask.words).plain,
        _PLAINLY.get(ask.subject),
        _TURNS_IT.get(ask.subject),
    )
    if ask.subject in ABOUT_US or (plainly and plainly.search(said)):
        return Cover.WHOLE
    if ask.subject is Subject.HOURS and ask.days:
        ask = replace(ask, words=re.sub(NAMED_DAY, "", said))
    asking = asking_of(ask.words)
    question = _PAUSE.split(asking.text[asking.story_end :])[0]
    if turns_it and turns_it.search(Utterance(question).plain):
        return Cover.PART
    if not (beyond := words_beyond(ask.words, COVERED.get(ask.subject, ""), ask.services, business)):
        return Cover.WHOLE
    # Our prices are no answer to "how much is parking?".
    if ask.subject in (Subject.PRICE, Subject.SERVICES) and (not ask.services or _qualified(ask, beyond)):
        return Cover.NONE
    if ask.subject is Subject.WHO_IS_THIS:
        return Cover.PART
    return Cover.PART if weighty_in(question) & beyond - _stems(" ".join(RELATIONS)) else Cover.MOST


def words_beyond(words: str, covered: str, services: tuple[str, ...], business: Business) -> set[str]:
    """The stems of those that are neither covered, nor the business's own names, nor small talk."""
    known = (
        covered,
        _SMALL_TALK,
        business.name,
        *(member.name for member in business.staff),
        *(name for each in business.services_named(services) for name in (each.name, *each.also_called)),
        *WEEKDAY_WORDS | MONTH_WORDS | OPENERS | ENDEARMENTS,
    )
    return {each for each in _stems(words) - _known_stems(known) if each.isalpha()}


@lru_cache(maxsize=256)
def _known_stems(known: tuple[str, ...]) -> set[str]:
    run_together = {search_key(re.sub(r"\W", "", each.casefold())) for each in known}
    return _stems(" ".join(known)) | run_together


def services_in(text: str, business: Business) -> set[str]:
    said = _stems(text)
    return {
        service.name
        for service in business.services
        if any(name and name <= said for name in map(_stems, (service.name, *service.also_called)))
    }


def weighty_in(question: str) -> set[str]:
    asking = asking_of(question)
    return _stems(" ".join(asking.text[each.start : each.end] for each in asking.words if not each.is_light))


def _qualified(ask: Ask, beyond: set[str]) -> bool:
    """A child's haircut or a colour correction may be priced quite unlike the service that it names."""
    beyond = beyond - _stems("regular normal standard basic simple ordinary routine")
    named = _stems(" ".join(ask.services))
    words = [_stems(word) for word in Utterance(ask.words).plain.split()]
    return any((one | other) & named and (one | other) & beyond for one, other in pairwise(words))


def _stems(words: str) -> set[str]:
    return {search_key(word) for word in plain_words(words) if word not in NO_TOPIC}
