"""A Whisper as OpenAI publishes it on Hugging Face, read one tensor at a time."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]

WEIGHTS_FILE = "model.safetensors"
FILES = ("config.json", "generation_config.json", "tokenizer.json", WEIGHTS_FILE)


class Weights:
    def __init__(self, folder: Path) -> None:
        self.shape: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        self.generation: dict[str, Any] = json.loads((folder / "generation_config.json").read_bytes())
        self._file: Any = safe_open(folder / WEIGHTS_FILE, "numpy")

    def layers(self, stack: str) -> list[str]:
        return [f"{stack}.layers.{index}" for index in range(self.shape[f"{stack}_layers"])]

    def floats(self, name: str) -> Floats:
        values: Floats = self._file.get_tensor(f"model.{name}").astype(np.float32)
        return values

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The matrix and bias of these layers, fused into one. The keys' projection has no bias."""
        matrices = [self.floats(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else self.floats(f"{name}.bias")
            for name, matrix in zip(names, matrices, strict=True)
        ]
        return np.concatenate(matrices), np.concatenate(biases)
