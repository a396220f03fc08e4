"""Writes an ONNX file. The few fields needed are numbered as in onnx.proto, which never renumbers them."""

from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}
_OPERATOR_SETS = {"": 20, "com.microsoft": 1}
_FORMAT_VERSION = 10
_PAGE = 4096

# The name of a value in the graph, or a constant.
Value = str | NDArray[Any]


class Graph:
    """Large constants go straight to a file beside it, from which ONNX Runtime maps them."""

    def __init__(self, path: Path) -> None:
        self._path, self._weights = path, path.with_suffix(".weights")
        self._weights.write_bytes(b"")
        self._parts: list[bytes] = []
        self._names = (f"_{number}" for number in count())

    def input(self, name: str, kind: DTypeLike = np.float32) -> str:
        self._parts.append(_fields((11, _declared(name, kind))))
        return name

    def output(self, name: str, value: str) -> None:
        self._parts.append(_fields((1, _fields((1, value), (2, name), (4, "Identity")))))
        self._parts.append(_fields((12, _declared(name, np.float32))))

    def apply(self, operator: str, *operands: Value, **attributes: int | list[int]) -> str:
        domain, _, operator = operator.rpartition(".")
        inputs = [(1, each if isinstance(each, str) else self._constant(each)) for each in operands]
        name, settings = next(self._names), [(5, _attribute(*each)) for each in attributes.items()]
        self._parts.append(_fields((1, _fields(*inputs, (2, name), (4, operator), *settings, (7, domain)))))
        return name

    def save(self) -> None:
        sets = [(8, _fields((1, domain), (2, version))) for domain, version in _OPERATOR_SETS.items()]
        graph = _fields((2, self._path.stem)) + b"".join(self._parts)
        self._path.write_bytes(_fields((1, _FORMAT_VERSION), (7, graph), *sets))

    def _constant(self, array: NDArray[Any]) -> str:
        name, data = next(self._names), array.tobytes()
        tensor = _fields(*((1, size) for size in array.shape), (2, _TYPES[array.dtype.name]), (8, name))
        if len(data) < _PAGE:
            tensor += _fields((9, data))
        else:
            with self._weights.open("ab") as file:
                place = {"location": self._weights.name, "offset": file.tell(), "length": len(data)}
                file.write(data + bytes(-len(data) % _PAGE))
            tensor += _fields(*((13, _fields((1, key), (2, str(at)))) for key, at in place.items()), (14, 1))
        self._parts.append(_fields((5, tensor)))
        return name


def _declared(name: str, kind: DTypeLike) -> bytes:
    return _fields((1, name), (2, _fields((1, _fields((1, _TYPES[np.dtype(kind).name]))))))


def _attribute(name: str, value: int | list[int]) -> bytes:
    if isinstance(value, int):
        return _fields((1, name), (3, value), (20, 2))
    return _fields((1, name), *((8, each) for each in value), (20, 7))


def _fields(*fields: tuple[int, int | str | bytes]) -> bytes:
    """Protocol Buffers' wire format."""
    written = []
    for number, value in fields:
        if isinstance(value, int):
            written += [_varint(number << 3), _varint(value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            written += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(written)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
