"""Finding the business's own services and staff in a turn, allowing for small mishearings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from voice_agent.core.events import Expects
from voice_agent.understanding.context import Context
from voice_agent.understanding.en.inflection import is_inflected, shares_a_stem
from voice_agent.understanding.en.rejection import is_moved_from, is_rejected
from voice_agent.understanding.en.stemming import singular
from voice_agent.understanding.en.utterance import (
    PAUSES,
    Mark,
    Mention,
    Token,
    Utterance,
    ending,
    phrases,
    plain_words,
)
from voice_agent.understanding.en.vocabulary import FILLER, MONTH_WORDS, NOT_NAMES, TITLES

Candidates = Mention[tuple[str, ...]]

MAX_TOKENS_IN_A_NAME = 6

_ANY_STAFF = phrases(
    r"any ?one(?! (?:there|know|here))|any ?body(?! (?:there|know|here))|whoever|either of them",
    r"(?:any|either|whichever) (?:doctor|dentist|stylist|therapist|mechanic|vet|barber|provider)",
    r"(?:dont|doesnt|do not|does not) (?:mind|care|matter) (?:who|which \w+ i see)|no preference",
)
_ADDRESSING_US = ending(r"(?:is|can|could|does)(?: there)?|(?:speak|talk) (?:to|with)")
_NOUN_LEAD = ending(r"an?|the|my|for|book|need|want|like|schedule|get")
_STAFF_LEAD = ending("with|see|to|is|prefer")
_KEEPING = ending("(?:keep|keeping|still (?:want|need|like|have))(?: the| my| an?)?")
_DROPPING = phrases("(?:cancel|drop|lose|remove|just|only)(?: just| only)? (?:the|my) S+")
_CORRECTION = phrases("no|sorry|actually|wait|i mean|make (?:it|that)|instead")
_ALTERNATIVE = phrases("or|versus|vs|otherwise|failing that|than|if not")
_SOUNDS = (
    ("ph", "f"),
    ("ck|c|q", "k"),
    ("z", "s"),
    ("d", "t"),
    ("b", "p"),
    ("[aeiouy]+", "a"),
    (r"(.)\1", r"\1"),
)


@dataclass(frozen=True)
class Chosen:
    """The services or staff that a turn asks for, once its refusals and corrections are applied."""

    names: tuple[str, ...] = ()
    rejected: bool = False
    # Several were named, each without doubt, and not as alternatives.
    together: bool = False


def find_services(utterance: Utterance, context: Context) -> list[Candidates]:
    services_by_key: dict[str, list[str]] = {}
    for service, other_names in context.services.items():
        for key in {_key(name) for name in (service, *other_names)}:
            services_by_key.setdefault(key, []).append(service)
    if not services_by_key:
        return []
    mentions = []
    for run in _runs(utterance):
        if services := services_by_key.get(singular("".join(token.word for token in run))):
            mentions.append(_claimed(utterance, run, services, Mark.SERVICE))
    names = " ".join(services_by_key)
    for run in _runs(utterance):
        if shares_a_stem(run[0].word, names) and (services := _inflected(utterance, run, context)):
            mentions.append(_claimed(utterance, run, services, Mark.SERVICE))
    for run in _runs(utterance):
        if _stands_as_a_noun(utterance, run, context):
            services = _misheard(run, services_by_key) or _partly_named(run, context)
            if services:
                mentions.append(_claimed(utterance, run, services, Mark.SERVICE))
    return sorted(mentions, key=lambda mention: mention.start)


def find_staff(utterance: Utterance, context: Context) -> list[Candidates]:
    if not context.staff:
        return []
    mentions = []
    for run in _runs(utterance, longest=4):
        titled = run[0].word in TITLES
        said = [token.word for token in run[titled:]]
        led = titled or bool(_STAFF_LEAD.search(utterance.before(run[0].start)))
        by_their_job = bool(_STAFF_LEAD.search(utterance.before(run[0].start).removesuffix(" the")))
        staff = _called(said, led or by_their_job, context) if said else []
        if not staff and led and len(said) == 1 and said[0] not in NOT_NAMES:
            staff = [member for member in context.staff if _sounds_like(member, said[0], titled)]
        if staff:
            mentions.append(_claimed(utterance, run, staff, Mark.STAFF))
    return sorted(mentions, key=lambda mention: mention.start)


def choose(utterance: Utterance, mentions: list[Candidates]) -> Chosen:
    wanted: list[Candidates] = []
    rejected, previous_end = False, 0
    for mention in mentions:
        if is_rejected(utterance, mention):
            rejected = True
        elif not (_is_replaced(utterance, mention, mentions) or _is_kept(utterance, mention)):
            if _CORRECTION.search(utterance.between(previous_end, mention.start)):
                wanted.clear()
            wanted.append(mention)
        previous_end = mention.end
    names = tuple(dict.fromkeys(name for mention in wanted for name in mention.value))
    certain = len(names) > 1 and all(len(mention.value) == 1 for mention in wanted)
    together = certain and not _ALTERNATIVE.search(utterance.between(wanted[0].end, wanted[-1].start))
    return Chosen(names, rejected, together)


def _is_replaced(utterance: Utterance, mention: Candidates, mentions: list[Candidates]) -> bool:
    """True in "change my cleaning to a filling", but not in "change my cleaning to Friday"."""
    return mention is not mentions[-1] and is_moved_from(utterance, mention)


def _is_kept(utterance: Utterance, mention: Candidates) -> bool:
    """True of the cut in "cancel the colour, but keep the cut"."""
    return bool(_KEEPING.search(utterance.before(mention.start)) and _DROPPING.search(utterance.unclaimed))


def wants_any_staff(utterance: Utterance) -> bool:
    for match in utterance.find(_ANY_STAFF):
        if not _ADDRESSING_US.search(utterance.before(match.start())):
            utterance.claim(*match.span(), Mark.ANY)
            return True
    return False


def staff_called(words: Sequence[str], context: Context) -> tuple[str, ...]:
    """For words that are known to be a person's name."""
    called = _called(words, True, context)
    alike = (member for member in context.staff if len(words) == 1 and _sounds_like(member, words[0], False))
    return tuple(called or alike)


def is_listed(words: Sequence[str], context: Context) -> bool:
    """Whether these words are one of the services, or wholly the name of a member of staff."""
    return names_a_service(words, context) or bool(_called(words, True, context))


def names_a_service(words: Sequence[str], context: Context) -> bool:
    said = singular("".join(words))
    return any(
        said == _key(name) for service, others in context.services.items() for name in (service, *others)
    )


def _runs(utterance: Utterance, longest: int = MAX_TOKENS_IN_A_NAME) -> Iterator[list[Token]]:
    """Every stretch of unclaimed words, longest first, so that "deep cleaning" wins over "cleaning"."""
    tokens = utterance.tokens
    for length in range(longest, 0, -1):
        for start in range(len(tokens) - length + 1):
            run = tokens[start : start + length]
            span = utterance.unclaimed[run[0].start : run[-1].end]
            if (
                span.islower()
                and span == utterance.plain[run[0].start : run[-1].end]
                and PAUSES.isdisjoint(span)
            ):
                yield run


def _claimed(utterance: Utterance, run: list[Token], names: list[str], mark: Mark) -> Candidates:
    utterance.claim(run[0].start, run[-1].end, mark)
    return Mention(run[0].start, run[-1].end, tuple(names))


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple(plain_words(name))


def _key(name: str) -> str:
    # Without its spaces, so that "check up", "checkup" and "check-up" are one.
    return singular("".join(_words(name)))


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


def _stands_as_a_noun(utterance: Utterance, run: list[Token], context: Context) -> bool:
    """Only there may a look-alike be a service: "a feeling on Tuesday", but not "I'm feeling unwell"."""
    if len(run) > 3 or run[0].word in FILLER or run[-1].word in FILLER:
        return False
    before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
    following = after.split(" ", 1)[0]
    if following in ("that", "i", "its", "it", "you", "about") or (
        following.islower() and following not in FILLER | {"appointment"}
    ):
        return False
    opens_clause = not before or before[-1] in PAUSES
    return bool(_NOUN_LEAD.search(before)) or (opens_clause and context.expects is Expects.SERVICE)


def _inflected(utterance: Utterance, run: list[Token], context: Context) -> list[str]:
    said = tuple(token.word for token in run)
    before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
    return [
        service
        for service, others in context.services.items()
        if any(is_inflected(_words(name), said, before, after) for name in (service, *others))
    ]


def _misheard(run: list[Token], services_by_key: dict[str, list[str]]) -> list[str]:
    said = singular("".join(token.word for token in run))
    if len(said) < 4:
        return []
    for key, services in services_by_key.items():
        distance = Levenshtein.distance(said, key)
        if (
            distance <= len(key) // 7
            or (distance <= 2 and _sound(said) == _sound(key))
            or key == f"{said}ing"
        ):
            return services
    return []


def _partly_named(run: list[Token], context: Context) -> list[str]:
    """Someone who asks for "a massage" may mean a "deep tissue massage" or a "hot stone massage"."""
    said = {singular(token.word) for token in run}
    if any(token.word in NOT_NAMES for token in run):
        return []
    return [service for service in context.services if said <= {singular(word) for word in _words(service)}]


def _called(said: Sequence[str], led: bool, context: Context) -> list[str]:
    """A nickname comes first, since it is how the owner tells one Mike from another."""
    staff = context.staff
    nicknamed = [member for member in staff if any(_is_nickname(each, said, led) for each in staff[member])]
    return nicknamed or [member for member in staff if _is_called(member, said, led)]


def _is_nickname(nickname: str, said: Sequence[str], led: bool) -> bool:
    """Only the whole of it counts: "big" is not Big Mike."""
    own = [word for word in _words(nickname) if word not in TITLES and word != "the"] or _words(nickname)
    if len(own) == 1 and not led and (len(own[0]) == 1 or own[0] in FILLER | MONTH_WORDS | NOT_NAMES):
        return False
    # It may be a possessive, though "is" is not that of Dr. I.
    return "".join(said) == "".join(own) or (len(own[-1]) > 2 and "".join(said) == "".join(own) + "s")


def _is_called(member: str, said: Sequence[str], led: bool) -> bool:
    own = [word for word in _words(member) if word not in TITLES]
    if len(said) > 1:
        return "".join(said) == "".join(own) or list(said) == own[-len(said) :]
    # A member of staff called Will or April needs a "with" to be told from the plain word.
    if not led and any(said[0] in words for words in (FILLER, MONTH_WORDS, NOT_NAMES)):
        return False
    return said[0] in own or said[0].removesuffix("s") in own


def _sounds_like(member: str, said: str, titled: bool) -> bool:
    own = [word for word in _words(member) if word not in TITLES and len(word) > 3]
    return any(
        _sound(word) == _sound(said)
        or Levenshtein.distance(word, said) <= (len(word) // 3 if titled else len(word) // 6)
        for word in own
    )
