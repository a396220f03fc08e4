"""Reads lengths of time, counts and yes or no as people type them."""

import re
from fractions import Fraction

from voice_agent.business.typed_text import as_text

_MINUTES_IN = {"minutes": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60, "months": 30 * 24 * 60}
_MINUTES_IN["years"] = 365 * _MINUTES_IN["days"]
_SHORT_UNITS = {"hr": "hours", "wk": "weeks", "yr": "years"}
_IN_FIGURES = {
    r"\bhalf(?: an|-| a)? ?hour\b": "30 minutes",
    r"\b(?:an?|one) ": "1 ",
    r"^(?:none|no)$": "0",
    r"^(\d{1,2}):([0-5]\d)$": r"\1 hours \2 minutes",
    r"^(\d+) ?h ?([0-5]\d)$": r"\1 hours \2 minutes",
    r"(?<=\d),(?=\d\d?(?!\d))": ".",
    r" ?½": ".5",
    r",? and |, ": " ",
}
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}"
_AMOUNT = re.compile(rf"({_NUMBER})[ -]?([a-z]+)\.? ?")
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


def read_minutes(typed: object) -> int:
    return _whole(typed, "minutes")


def read_hours(typed: object) -> float:
    return float(_length(typed, "hours"))


def read_days(typed: object) -> int:
    return _whole(typed, "days")


def read_count(typed: object) -> int:
    text = as_text(typed, "2")
    if not (whole := re.fullmatch(r"(\d{1,6})(?:\.0{1,2})?", text)):
        raise ValueError(f"Cannot read '{text}' as a whole number. Write it in figures, like 2.")
    return int(whole[1])


def read_yes_or_no(typed: object) -> bool:
    text = as_text(typed, "yes")
    if text.casefold() not in _YES | _NO:
        raise ValueError(f"Cannot read '{text}' as yes or no. Write one of those.")
    return text.casefold() in _YES


def _whole(typed: object, unit: str) -> int:
    length = _length(typed, unit)
    if length.denominator != 1:
        raise ValueError(f"'{typed}' is not a whole number of {unit}.")
    return int(length)


def _length(typed: object, unit: str) -> Fraction:
    """In `unit`, which is also what a bare number counts."""
    text = as_text(typed, "30").casefold()
    for words, figures in _IN_FIGURES.items():
        text = re.sub(words, figures, text)
    if re.fullmatch(_NUMBER, text):
        return Fraction(text)
    amounts = [(Fraction(number), _minutes_in(word)) for number, word in _AMOUNT.findall(text)]
    if _AMOUNT.sub("", text) or not all(minutes for _, minutes in amounts):
        raise ValueError(
            f"Cannot read '{typed}' as a length of time. Write a number of {unit}, or add a unit."
        )
    return Fraction(sum(number * minutes for number, minutes in amounts), _MINUTES_IN[unit])


def _minutes_in(word: str) -> int:
    """Zero for a word that is no unit."""
    stem = word.removesuffix("s") or word
    stem = _SHORT_UNITS.get(stem, stem)
    return next((minutes for unit, minutes in _MINUTES_IN.items() if unit.startswith(stem)), 0)
