"""Reads the weights in a CTranslate2 model.bin, without loading them all."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

_FORMAT_VERSION = 6
_TYPES = dict(enumerate(("float32", "int8", "int16", "int32", "float16")))


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, tuple[int, list[int], str]] = {}
        with path.open("rb") as file:
            if _number(file, "I") != _FORMAT_VERSION or _text(file) != "WhisperSpec":
                raise ValueError(f"{path.name} is not a Whisper in CTranslate2's format {_FORMAT_VERSION}")
            _number(file, "I")
            for _ in range(_number(file, "I")):
                name, shape = _text(file), [_number(file, "I") for _ in range(_number(file, "B"))]
                kind, size = _TYPES.get(_number(file, "B")), _number(file, "I")
                if kind is None:
                    raise ValueError("its weights must be int8, int16, float16 or float32")
                self._places[name] = (file.tell(), shape, kind)
                file.seek(size, 1)
            for _ in range(_number(file, "I")):
                alias, name = _text(file), _text(file)
                self._places |= {
                    alias + part: self._places[name + part]
                    for part in ("", "_scale")
                    if name + part in self._places
                }

    def layers(self, stack: str) -> list[str]:
        found = sum(name.startswith(stack) and name.endswith("ffn/linear_0/weight") for name in self._places)
        return [f"{stack}/layer_{index}" for index in range(found)]

    def floats(self, name: str) -> NDArray[np.float32]:
        offset, shape, kind = self._places[name]
        values = np.fromfile(self._path, kind, int(np.prod(shape)), offset=offset).astype(np.float32)
        if f"{name}_scale" in self._places:
            values = values.reshape(shape[0], -1)
            values /= self.floats(f"{name}_scale").reshape(-1, 1)
        return values.reshape(shape)

    def quantised(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """A matrix in eight bits, and what one step is worth in each of its rows."""
        values = self.floats(name)
        steps = np.maximum(np.maximum(values.max(axis=1), -values.min(axis=1)), 1e-12) / np.float32(127)
        values /= steps[:, None]
        return np.rint(values, out=values).astype(np.int8), steps


def _number(file: BinaryIO, kind: str) -> Any:
    return struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0]


def _text(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
