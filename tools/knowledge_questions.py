"""The model-labelled questions in tools/questions, and the libraries that they are asked of."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from voice_agent.app.library import new_library
from voice_agent.knowledge.library import Library
from voice_agent.knowledge.passages import StaffAnswer
from voice_agent.simulation.scenario_files import BUNDLED

QUESTIONS = Path(__file__).with_name("questions")
BUSINESSES = BUNDLED / "businesses"
HELD_OUT = ("held_out",)
TUNING = ("tuning", "more_tuning")
LEAST_RIGHT = 0.90
MOST_WRONGLY_ANSWERED = 0.02


@dataclass(frozen=True)
class Labelled:
    question: str
    # Words that the right passage holds. None if no passage answers it.
    snippet: str | None

    def is_answered_by(self, text: str) -> bool:
        return self.snippet is not None and self.snippet in text


@dataclass(frozen=True)
class QuestionSet:
    business: str
    answers: list[StaffAnswer]
    questions: list[Labelled]

    @property
    def folder(self) -> Path | None:
        places = (each / f"{self.business}-documents" for each in (BUSINESSES, QUESTIONS))
        return next(filter(Path.is_dir, places), None)

    def library(self) -> Library:
        library = new_library()
        library.update(self.folder, self.answers)
        if library.problem:
            raise SystemExit(library.problem)
        return library


def question_sets(names: tuple[str, ...]) -> list[QuestionSet]:
    return [
        QuestionSet(
            business,
            [
                StaffAnswer(question, question, answer)
                for question, answer in given.get("answers", {}).items()
            ],
            [
                *(Labelled(*each) for each in given["answerable"].items()),
                *(Labelled(each, None) for each in given["unanswerable"]),
            ],
        )
        for name in names
        for business, given in yaml.safe_load(
            (QUESTIONS / f"{name}.yaml").read_text(encoding="utf-8")
        ).items()
    ]
