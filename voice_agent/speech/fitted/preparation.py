"""Makes, once, what a fitted network runs from."""

import hashlib
import json
import shutil
from importlib.resources import files
from pathlib import Path

import numpy as np
import soundfile
from filelock import FileLock
from rich.console import Console
from tokenizers import Tokenizer

from voice_agent.onnx_session import open_session
from voice_agent.speech.audio import RATE, Samples
from voice_agent.speech.fitted.layers import HEAD_SIZE, write_decoder, write_encoder
from voice_agent.speech.fitted.network import MOST_PLACES, PLACES_A_SECOND
from voice_agent.speech.fitted.padding import Padding
from voice_agent.speech.fitted.products import signed_is_exact
from voice_agent.speech.fitted.weights import Weights
from voice_agent.speech.model_files import models_folder
from voice_agent.speech.network import LEAD_IN_S, Floats, spectrogram

# Raise it whenever what is written here changes.
VERSION = 1


def fitted(source: Path) -> Path:
    """The folder made from this CTranslate2 Whisper, named after its weights and the form they take here."""
    with (source / "model.bin").open("rb") as file:
        size = file.seek(0, 2)
        file.seek(size // 2)
        made_as = f"{VERSION} {size} {signed_is_exact()}".encode()
        identity = hashlib.sha256(made_as + file.read(1 << 16)).hexdigest()[:8]
    folder = models_folder() / f"{source.name}.fitted-{identity}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                unfinished = folder.with_name(f"{folder.name}.unfinished")
                shutil.rmtree(unfinished, ignore_errors=True)
                Console(stderr=True).print(f"Fitting {source.name} for the CPU (once) in {folder.parent}")
                _make(source, unfinished)
                unfinished.rename(folder)
    return folder


def _make(source: Path, folder: Path) -> None:
    weights, config = Weights(source / "model.bin"), json.loads((source / "config.json").read_text())
    tokens = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    folder.mkdir()
    write_encoder(weights, folder / "encoder.onnx")
    write_decoder(weights, folder / "decoder.onnx")
    facts = {
        "bands": weights.floats("encoder/conv1/weight").shape[1],
        "encoder_layers": len(weights.layers("encoder")),
        "never": config["suppress_ids"],
        "never_first": config["suppress_ids_begin"],
        "begin": tokens["<|startoftranscript|>"],
        "end": tokens["<|endoftext|>"],
        "no_speech": tokens["<|notimestamps|>"] - 1,  # Its own name differs between models.
    }
    (folder / "facts.json").write_text(json.dumps(facts))
    # "Good morning", in the agent's voice. It is a file so that every machine makes the same padding.
    with (files(__package__) / "sample.flac").open("rb") as file:
        sample, _ = soundfile.read(file, dtype="float32")
    begins = round((LEAD_IN_S + len(sample) / RATE) * PLACES_A_SECOND)
    Padding.merged(*_whole_window(weights, folder, sample), begins).write(folder / "padding.npz")


def _whole_window(weights: Weights, folder: Path, sample: Samples) -> tuple[Floats, Floats]:
    """The keys and values of every attention, with no stand-in for the silence."""
    width, bands, _ = weights.floats("encoder/conv1/weight").shape
    layers = len(weights.layers("encoder"))
    attentions = range(layers + len(weights.layers("decoder")))
    nothing = np.zeros((1, width // HEAD_SIZE, 0, HEAD_SIZE), np.float32)
    inputs = {"mel": spectrogram(sample, bands, 2 * MOST_PLACES + 2), "places": np.arange(MOST_PLACES)}
    inputs |= {f"bias{number}": np.zeros(1, np.float32) for number in range(layers)}
    for number in attentions:
        inputs |= {f"padding_keys{number}": nothing.swapaxes(2, 3), f"padding_values{number}": nothing}
    wanted = [f"all_{kind}{number}" for kind in ("keys", "values") for number in attentions]
    found = open_session(folder / "encoder.onnx").run(wanted, inputs)
    return np.concatenate(found[: len(attentions)]).swapaxes(2, 3), np.concatenate(found[len(attentions) :])
