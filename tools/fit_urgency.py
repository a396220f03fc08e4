"""Fits the weights that read an answer to the question of urgency. Run it after training the classifier."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from tools.regression import fit
from voice_agent.app.language import load_classifier, load_encoder
from voice_agent.understanding.en.learned import CORPUS, URGENCY_WEIGHTS
from voice_agent.understanding.urgency import features

SHRINKAGE = 100.0
HEADINGS = {"can_wait": "= can wait", "cannot_wait": "= cannot wait"}


def answers_in(folder: Path) -> Iterator[tuple[str, str]]:
    """Each with its heading. docs/corpus.md gives the format."""
    for file in sorted(folder.glob("*.txt")):
        for heading, *lines in map(str.splitlines, file.read_text("utf-8-sig").strip().split("\n\n")):
            yield from ((line, heading.strip()) for line in lines)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    classifier, encoder = load_classifier(), load_encoder()
    answers, headings = zip(*answers_in(CORPUS / "urgency"), strict=True)
    rows = np.array([features(each, classifier, encoder) for each in answers], float)
    weights = {
        name: fit(rows, (np.array(headings) == heading).astype(float), SHRINKAGE).astype(np.float32)
        for name, heading in HEADINGS.items()
    }
    save_file(weights, URGENCY_WEIGHTS)
    print(f"Fitted {URGENCY_WEIGHTS} to {len(answers)} answers")


if __name__ == "__main__":
    main()
