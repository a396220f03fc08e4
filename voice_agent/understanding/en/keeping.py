"""Asking for an appointment to be left alone. The classifier takes that for the change that it names."""

import re
from dataclasses import replace

from voice_agent.understanding.classifier import Classified, Clause
from voice_agent.understanding.labels import OPEN, Act, Asked

CHANGES = (Act.BOOK, Act.ANOTHER, Act.MOVE, Act.CANCEL, Act.CANT_COME, Act.UNDO, Act.CORRECT, Act.NEVER_MIND)
_KEEPS = re.compile(
    r"(?i)\bleave\b.*\b(?:alone|(?:as|how|where) (?:it|they) (?:is|was|are))"
    r"|\b(?:one|\d+\w*|\w+th|\w+day) stays\b"
    r"|\b(?:don'?t|do not) (?:cancel|touch|want to change it|want \w+ \w+ touched)\b"
)
_ASKS_FOR_MORE = re.compile(r"(?i)\b(?:but|just|only|and)\b.*\b(?:move|cancel|change|book|make|scrap|drop)\b")


def with_keeping_read(text: str, classified: Classified, asked: Asked) -> Classified:
    spans = ((each, text[each.start : each.end]) for each in classified.clauses)
    keeping = [each for each, words in spans if _KEEPS.search(words) and not _ASKS_FOR_MORE.search(words)]
    if not keeping:
        return classified
    others = [each for each in classified.clauses if each not in keeping]
    scores = dict.fromkeys(Act, 0.0) | _what_it_does(others, asked)
    clauses = tuple(replace(each, scores=scores) if each in keeping else each for each in classified.clauses)
    changed = {act: max(each.scores[act] for each in clauses) for act in (*CHANGES, *filter(scores.get, Act))}
    return replace(classified, clauses=clauses, scores={**classified.scores, **changed})


def _what_it_does(others: list[Clause], asked: Asked) -> dict[Act, float]:
    if any(each.does(Act.YES, Act.BOOK, Act.MOVE, Act.CANCEL, Act.CORRECT, Act.DETAIL) for each in others):
        # It is about some other appointment, or else it is a catch, so a yes beside it is checked.
        return {Act.REASON: 1, Act.UNSURE: 0.1}
    return {Act.LOOKUP if asked is Asked.REQUEST else Act.THANKS if asked in OPEN else Act.NEVER_MIND: 1}
