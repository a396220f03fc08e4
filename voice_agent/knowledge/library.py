"""The business's documents and its staff's answers, kept ready to search."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from voice_agent.errors import UserError
from voice_agent.knowledge.blocks import Unreadable
from voice_agent.knowledge.cutting import cut, staff_entry
from voice_agent.knowledge.folder import MOST_FILES, Version, read_blocks, versions
from voice_agent.knowledge.index import Index, Models, Shelf
from voice_agent.knowledge.passages import Match, StaffAnswer

MOST_PASSAGES = 20_000
RETRY_MODELS_AFTER_S = 60


@dataclass(frozen=True)
class DocumentFile:
    # Its path within the folder.
    name: str
    passages: int
    # Completes a sentence that begins with the name, as in "is password-protected".
    problem: str | None = None


class Library:
    def __init__(self, load_models: Callable[[], Models]) -> None:
        """The models are asked for only once there is something to index."""
        self.files: Sequence[DocumentFile] = ()
        # A whole sentence, when the folder or the models cannot be had.
        self.problem: str | None = None
        self._load_models = load_models
        self._index: Index | None = None
        self._indexed: object = None
        self._shelves: dict[Version | StaffAnswer, Shelf] = {}
        self._retry_at = 0.0
        self._updating = threading.Lock()

    @property
    def is_empty(self) -> bool:
        return self._index is None

    def search(self, question: str) -> tuple[Match, ...]:
        index = self._index
        return index.search(question) if index else ()

    def update(self, folder: Path | None, answers: Sequence[StaffAnswer]) -> None:
        """Reads what has changed. Until it returns, searches see everything as it was."""
        with self._updating:
            found, problem = _listing(folder)
            wanted = (found, problem, tuple(answers))
            if wanted == self._indexed or time.monotonic() < self._retry_at:
                return
            try:
                self._rebuild(found, answers)
            except UserError as error:
                # What was indexed may since have been withdrawn.
                self._index, self._indexed, self.problem = None, None, str(error)
                self._retry_at = time.monotonic() + RETRY_MODELS_AFTER_S
            else:
                self._indexed, self.problem = wanted, problem

    def _rebuild(self, found: Sequence[Version], answers: Sequence[StaffAnswer]) -> None:
        shelves: dict[Version | StaffAnswer, Shelf] = {}
        files, room = [], MOST_PASSAGES
        for version in found:
            try:
                shelves[version] = shelf = self._shelf(version, room)
            except Unreadable as problem:
                files.append(DocumentFile(version.name, 0, str(problem)))
            else:
                files.append(DocumentFile(version.name, len(shelf.entries)))
                room -= len(shelf.entries)
        for answer in answers:
            if answer.answer.strip():
                known = self._shelves.get(answer)
                shelves[answer] = known or Shelf.of([staff_entry(answer)], self._load_models().encoder)
        index = Index(list(shelves.values()), self._load_models()) if shelves else None
        self._index, self._shelves, self.files = index, shelves, tuple(files)

    def _shelf(self, version: Version, room: int) -> Shelf:
        known = self._shelves.get(version)
        entries = known.entries if known else cut(version.name, read_blocks(version))
        if not entries:
            raise Unreadable("has no text")
        if len(entries) > room:
            raise Unreadable(f"would take the folder over the limit of {MOST_PASSAGES:,} passages")
        return known or Shelf.of(entries, self._load_models().encoder)


def _listing(folder: Path | None) -> tuple[list[Version], str | None]:
    try:
        found = list(islice(versions(folder), MOST_FILES + 1)) if folder else []
    except FileNotFoundError:
        return [], f"The folder {folder} does not exist."
    except NotADirectoryError:
        return [], f"{folder} is a file. Name the folder that holds it."
    except OSError as error:
        return [], f"The folder {folder} cannot be opened: {error.strerror}."
    if len(found) > MOST_FILES:
        return [], f"The folder {folder} is over the limit of {MOST_FILES:,} files. Is it the right folder?"
    return found, None
