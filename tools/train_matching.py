"""Trains the adapter that puts a caller's words close to an owner's, and its heads. Needs PyTorch."""

import argparse
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy, normalize

from tools.reader.__main__ import save
from tools.reader.augmentation import QUESTIONS
from tools.reader.lora import AdaptedEncoder
from tools.regression import Floats, fit
from voice_agent.speech import model_files
from voice_agent.understanding.adapter import Weights
from voice_agent.understanding.complaints import Gravity, kinds_in
from voice_agent.understanding.corpus import read_turns
from voice_agent.understanding.en.learned import COMPLAINTS, CORPUS, MATCHING_ADAPTER
from voice_agent.understanding.en.search.asking import asking_of
from voice_agent.understanding.encoder import MAX_TOKENS, SentenceEncoder
from voice_agent.understanding.labels import OPEN, Act, Asked, Tag

RANK, TOPICS_IN_A_BATCH, LEARNING_RATE = 16, 50, 2e-3
TEMPERATURE = 0.05
# How often each topic comes up in an epoch.
DRAWS = 8
# How hard a passage is held to its plain vector, which keeps what MiniLM knows of other trades.
ANCHOR = 1.0
UNPUNCTUATED, SHRINKAGE = 0.3, 100.0
NEEDS = {Act.BOOK, Act.TROUBLE}
LEAD_UP = {Act.REASON, Act.CHAT, Act.HELLO, Act.TROUBLE}


@dataclass(frozen=True)
class Topic:
    """One thing, as callers say it and as owners write it."""

    said: Sequence[str]
    written: Sequence[str]


def topics_in(file: Path) -> Iterator[Topic]:
    """docs/corpus.md gives the format. An answer is written in each form that the index gives a vector to."""
    for headings, *lines in map(str.splitlines, file.read_text("utf-8-sig").strip().split("\n\n")):
        questions = [asking_of(each).text for each in lines if not each.startswith(">")]
        answers = [each[1:].strip() for each in lines if each.startswith(">")]
        openings = ["", "", f"{questions[0]} ", *(f"{each.strip()}: " for each in headings[1:].split(","))]
        yield Topic(questions, [*map("".join, product(openings, answers)), *[questions[0]] * len(answers)])


def read_trades() -> list[list[Topic]]:
    questions = [list(topics_in(file)) for file in sorted((CORPUS / "topics").glob("*.txt"))]
    return questions + [
        [Topic(kind.examples, (*kind.names, *kind.services[:2])) for kind in kinds_in(file)]
        for file in sorted(COMPLAINTS.glob("*.txt"))
    ]


class Network(AdaptedEncoder):
    def __init__(self) -> None:
        super().__init__(RANK)
        self._tokenizer = Tokenizer.from_file(
            str(model_files.fetch(model_files.SENTENCE_ENCODER) / "tokenizer.json")
        )
        self._tokenizer.enable_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._plain = AdaptedEncoder(1)

    def loss(self, batch: tuple[list[str], list[str]]) -> torch.Tensor:
        """Each question must pick its own passage out of the batch, and each passage its question."""
        questions, passages = (self._vectors(self, each) for each in batch)
        with torch.no_grad():
            plain = self._vectors(self._plain, batch[1])
        scores, own = questions @ passages.T / TEMPERATURE, torch.arange(len(questions))
        drift = (1 - (passages * plain).sum(1)).mean()
        return (cross_entropy(scores, own) + cross_entropy(scores.T, own)) / 2 + ANCHOR * drift

    def _vectors(self, encoder: AdaptedEncoder, texts: list[str]) -> torch.Tensor:
        ids = torch.tensor([each.ids for each in self._tokenizer.encode_batch(texts)])
        return normalize((encoder.states(ids) * (ids > 0)[..., None]).sum(1))


def batches(trades: Sequence[Sequence[Topic]], chance: Random) -> Iterator[tuple[list[str], list[str]]]:
    """A batch keeps to one trade, since two trades may share a topic."""
    for topics in trades:
        size = min(TOPICS_IN_A_BATCH, len(topics))
        for _ in range(len(topics) * DRAWS // size):
            drawn = chance.sample(topics, size)
            yield (
                [chance.choice(each.said) for each in drawn],
                [chance.choice(each.written) for each in drawn],
            )


def heads(encoder: SentenceEncoder, chance: Random) -> Weights:
    """Each tells one kind of turn from whatever else is said where it might be."""
    turns = [
        each for each in read_turns(CORPUS / "training") if each.asked in (*OPEN, Asked.SERVICE, Asked.WHEN)
    ]
    questions = [
        each.text for each in turns if Act.QUESTION in each.acts and each.acts <= QUESTIONS | LEAD_UP
    ]
    for file in sorted((CORPUS / "topics").glob("*.txt")):
        questions += [each for each in file.read_text("utf-8-sig").splitlines() if each[:1] not in "=>"]
    rest = [each for each in turns if not each.acts & QUESTIONS]
    needs = [each.text for each in rest if each.acts & NEEDS and each.acts <= NEEDS | LEAD_UP]
    for file in sorted(COMPLAINTS.glob("*.txt")):
        needs += [each for kind in kinds_in(file) for each in kind.examples]
    others = [each.text for each in rest if not (each.acts & NEEDS and each.acts <= NEEDS | LEAD_UP)]
    # A recogniser's punctuation cannot be relied on.
    said = [
        re.sub("[,.?!]", "", each) if chance.random() < UNPUNCTUATED else each
        for each in questions + needs + others
    ]
    rows = _rows(encoder, said)
    kinds = np.repeat(["question", "need", "other"], [len(questions), len(needs), len(others)])
    return {
        f"{kind}.head": fit(rows, (kinds == kind).astype(float), SHRINKAGE).astype(np.float32)
        for kind in ("question", "need")
    }


def emergency_head(encoder: SentenceEncoder) -> Weights:
    """Tells the troubles that cannot wait from those that can."""
    turns = [each for each in read_turns(CORPUS / "training") if Act.TROUBLE in each.acts]
    troubles = {
        each.text: bool(each.tags - {Tag.UNFINISHED}) for each in turns if Tag.PERHAPS not in each.tags
    }
    for kind in (kind for file in sorted(COMPLAINTS.glob("*.txt")) for kind in kinds_in(file)):
        troubles |= dict.fromkeys(kind.examples, kind.gravity is Gravity.EMERGENCY)
    weights = fit(_rows(encoder, list(troubles)), np.array(list(troubles.values()), float), SHRINKAGE)
    return {"emergency.head": weights.astype(np.float32)}


def _rows(encoder: SentenceEncoder, said: Sequence[str]) -> Floats:
    return np.column_stack((encoder.encode_all(said), np.ones(len(said)))).astype(float)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--adapter", type=Path, default=MATCHING_ADAPTER, help="By default, the one that is shipped."
    )
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    trades, network, chance = read_trades(), Network(), Random(arguments.seed)

    def draw() -> list[tuple[list[str], list[str]]]:
        return sorted(batches(trades, chance), key=lambda _: chance.random())

    save(weights := network.tune(draw, network.loss, arguments.epochs, LEARNING_RATE), arguments.adapter)
    encoder = SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER), arguments.adapter)
    save({**weights, **heads(encoder, chance), **emergency_head(encoder)}, arguments.adapter)


if __name__ == "__main__":
    main()
