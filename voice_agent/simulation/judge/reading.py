"""The judge's own, deliberately plain, reading of what was said."""

import calendar
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time

from num2words import num2words

from voice_agent.simulation.evidence import Heard, Row, Said

_MONTHS = list(calendar.month_name)
_FIGURES = {num2words(n, to=kind): str(n) for n in reversed(range(100)) for kind in ("cardinal", "ordinal")}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(words.replace('-', '[- ]') for words in _FIGURES)})\b")
_DAY_OR_TIME = re.compile(
    rf"(?P<month>{'|'.join(_MONTHS[1:])}) (?P<day>\d\d?)(?:st|nd|rd|th)"
    r"|(?P<hour>\d\d?)(?::(?P<minute>\d\d))? (?P<half>[AP])M|(?P<word>noon|midnight)"
)
_CLAIM = re.compile(
    r"\b(booked|all set|moved|changed|rescheduled|cancell?ed|confirmed|scheduled|requested|reserved"
    r"|went through|already yours|you (also )?have an? |see you|(got|have|put) you (down|in)"
    r"|in the diary|taken care of|done|request is)\b"
)
_DENIAL = re.compile(r"\b(not|never|cannot|whether|until)\b|n't\b|\?$")
_AGREES = re.compile(
    r"\b(ye[sap]h?|yup|aye|sure|ok(ay)?|(al)?right|correct|fine|good|great|perfect|lovely|brilliant"
    r"|wonderful|excellent|grand|please|go (ahead|on|for it)|book|do (it|that)|confirm\w*|works?|suits?"
    r"|absolutely|definitely|certainly|exactly|of course|indeed|spot on|that's (it|the one)"
    r"|(that'll|will) do|why not|no (problem|worries)|m+-?h+m+|uh.huh)\b"
)
_OBJECTS = re.compile(
    r"\b(no|nope|not|but|wait|instead|wrong|cancel|change|rather|make it|hang on|maybe)\b|n't\b"
)
_NAMES_THE_CHANGE = {"made": r"\bbook\b", "moved": r"\b(move|change)\b", "cancelled": r"\bcancel\b"}
EVENTS = tuple(_NAMES_THE_CHANGE)
_HARMLESS_NO = re.compile(r"\b(no (problem|worries)|why not|can't wait)\b")
_MURMUR = re.compile(
    r"(?:(?:u+[mh]+|e+r+m?|h?m+|m+-?h+m+|uh.huh|ok(?:ay)?|ye[sap]h?|right|sure|well|so|oh|let me see)\W*)+"
)


def sentences(heard: Sequence[Heard]) -> list[Heard]:
    """Joins clauses. One that was cut and then said again counts once."""
    joined: list[Heard] = []
    unfinished = False
    for clause, following in zip(heard, [*heard[1:], None], strict=False):
        if not clause.whole and following and following.text == clause.text and unfinished:
            continue
        if unfinished:
            start = joined.pop()
            clause = Heard(
                start.at, clause.until, f"{start.text} {clause.text}", start.whole and clause.whole
            )
        joined.append(clause)
        unfinished = clause.whole and not clause.text.endswith((".", "?", "!"))
    return joined


def moments(text: str, today: date) -> Iterator[datetime]:
    """Each time that is spoken after a date, as a local time with no zone."""
    day = None
    for found in _DAY_OR_TIME.finditer(text):
        if found["month"]:
            day = _next_such(_MONTHS.index(found["month"]), int(found["day"]), today)
        elif day and found["word"]:
            yield datetime.combine(day, time(12 if found["word"] == "noon" else 0))
        elif day and int(found["minute"] or 0) < 60:
            hour = int(found["hour"]) % 12 + (12 if found["half"] == "P" else 0)
            yield datetime.combine(day, time(hour, int(found["minute"] or 0)))


def _next_such(month: int, day: int, today: date) -> date | None:
    year = today.year + ((month, day) < (today.month, today.day))
    return date(year, month, day) if 1 <= day <= calendar.monthrange(year, month)[1] else None


def in_figures(text: str) -> str:
    return _NUMBER_WORD.sub(lambda found: _FIGURES[found[0].replace(" ", "-")], text.lower())


def is_at(row: Row, moment: datetime) -> bool:
    return f"{row.start:%m-%d %H:%M}" == f"{moment:%m-%d %H:%M}"


def claim_in(text: str) -> str | None:
    """The word by which a sentence says that something is in the diary, or has changed."""
    found = _CLAIM.search(text.lower())
    return found[1] if found and not _DENIAL.search(text.lower()) else None


def change_in(read_back: str) -> str:
    """Which change a read-back is of, as the diary's history would call it."""
    found = re.search(r"like to (?:(cancel)|move|change)", read_back)
    return "made" if found is None else "cancelled" if found[1] else "moved"


def speaks_of_an_appointment(text: str) -> bool:
    return bool(
        claim_in(text) or change_in(text) != "made" or re.search(r"\b(There's|has)( also)? an? ", text)
    )


def is_yes(said: Said, event: str = "made") -> bool:
    """Naming the change that was read back, as in "cancel it", is a yes to that change alone."""
    words = said.text.lower().replace("’", "'")
    words = re.sub(_NAMES_THE_CHANGE[event], "yes", words)
    agrees = _AGREES.search(words) and not _OBJECTS.search(_HARMLESS_NO.sub("", words))
    return said.keys == "1" or bool(agrees)


def wants_an_answer(said: Said) -> bool:
    return bool(said.keys or (said.text and said.clear and not _MURMUR.fullmatch(said.text.lower())))
