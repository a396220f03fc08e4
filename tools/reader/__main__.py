"""Trains the reader's adapter on the corpus, calibrates it, and measures it on the validation writers."""

import argparse
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from tools.reader.evaluation import report, temperature
from tools.reader.templates import Templates
from voice_agent.errors import UserError
from voice_agent.speech import model_files
from voice_agent.understanding.adapter import Weights
from voice_agent.understanding.classifier import Classifier, load_tokenizer
from voice_agent.understanding.corpus import read_turns
from voice_agent.understanding.en.learned import ADAPTER, CORPUS, PROMPTS


def save(weights: Weights, path: Path, cooled_by: float = 1) -> None:
    heads = ("token.", "turn.")
    cooled = {name: each / (cooled_by if name.startswith(heads) else 1) for name, each in weights.items()}
    save_file({name: each.astype(np.float16) for name, each in cooled.items()}, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.reader", description=__doc__)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--adapter", type=Path, default=ADAPTER, help="By default, the one that is shipped.")
    parser.add_argument("--evaluate-only", action="store_true", help="Needs no PyTorch.")
    arguments = parser.parse_args()
    base = model_files.fetch(model_files.SENTENCE_ENCODER)
    validation = read_turns(CORPUS / "validation")
    if not arguments.evaluate_only:
        try:
            from tools.reader.training import train
        except ImportError as error:
            raise UserError(f"Training needs {error.name}. Run: pip install -e '.[train]'") from None
        turns = read_turns(CORPUS / "training")
        print(f"Training on {len(turns)} turns", flush=True)
        weights = train(
            turns, Templates(CORPUS / "templates"), load_tokenizer(base), arguments.epochs, arguments.seed
        )
        save(weights, arguments.adapter)
        save(
            weights, arguments.adapter, temperature(Classifier(base, arguments.adapter, PROMPTS), validation)
        )
    report(Classifier(base, arguments.adapter, PROMPTS), validation)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
