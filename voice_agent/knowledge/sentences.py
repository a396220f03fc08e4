"""Splits prose into sentences, and gathers those into turns of speech."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

MOST_WORDS = 60
MOST_SENTENCES = 3
USUAL_WORDS = 40
MOST_CHARACTERS = 450

_BREAK = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][\"”’)])) (?=[\"“(]?[A-Z0-9$£€])")
_ABBREVIATION = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Ave|Rd|approx|incl|vs|e\.g|i\.e|U\.S|[A-Z])\.$")
_LEANS_BACK = re.compile(
    r"(?i)(?:it|its|they|their|this|these|that|those|he|she|both|but|however|otherwise|after that|then|if so"
    r"|if not|the exception|except)\b"
)


def size(text: str) -> int:
    return len(text.split())


def sentences(text: str) -> list[str]:
    found: list[str] = []
    for piece in _BREAK.split(text):
        if found and len(found[-1]) < MOST_CHARACTERS and _ABBREVIATION.search(found[-1][-8:]):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return found


def thoughts(said: Iterable[str]) -> list[list[str]]:
    """A sentence that leans on the one before stays with it, where they fit in one turn."""
    found: list[list[str]] = []
    for sentence in said:
        if found and _LEANS_BACK.match(sentence) and _fits([*found[-1], sentence], MOST_WORDS):
            found[-1].append(sentence)
        else:
            found.append([sentence])
    return found


def in_turns(said: Sequence[str]) -> Iterator[str]:
    turns: list[list[str]] = []
    for thought in thoughts(part for each in said for part in _short_enough(each)):
        if turns and len(turns[-1] + thought) <= MOST_SENTENCES and _fits(turns[-1] + thought, USUAL_WORDS):
            turns[-1] += thought
        else:
            turns.append(thought)
    for turn in turns:
        text = " ".join(turn).rstrip(",;:")
        yield text if text.rstrip('"”’)').endswith((*".?!",)) else f"{text}."


def _fits(said: Sequence[str], most_words: int) -> bool:
    return sum(map(size, said)) <= most_words and sum(map(len, said)) <= MOST_CHARACTERS


def _short_enough(sentence: str) -> list[str]:
    if _fits([sentence], MOST_WORDS):
        return [sentence]
    parts = [""]
    for clause in re.split(r"(?<=[,;:]) ", sentence):
        for piece in textwrap.wrap(clause, MOST_WORDS * 4, break_on_hyphens=False):
            if parts[-1] and not _fits([parts[-1], piece], MOST_WORDS):
                parts.append("")
            parts[-1] = f"{parts[-1]} {piece}".strip()
    return parts
