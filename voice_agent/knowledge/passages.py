"""What a search of the business's documents deals in."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Passage:
    # The same for the same words in the same place.
    id: str
    # For staff, as in "policies.md › Cancelling" or "leaflet.pdf, page 2".
    source: str
    # Plain sentences, few enough to say in one turn.
    text: str


@dataclass(frozen=True)
class StaffAnswer:
    id: str
    question: str
    answer: str


@dataclass(frozen=True)
class Match:
    passage: Passage
    confidence: float


class Documents(Protocol):
    @property
    def is_empty(self) -> bool: ...

    def search(self, question: str) -> tuple[Match, ...]:
        """Only passages that can be trusted to answer it, the best first. Safe across threads."""
