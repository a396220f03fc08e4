"""Matrix products in eight bits, in the quickest form that this processor gets right."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from voice_agent.onnx_session import open_session
from voice_agent.speech.fitted.graph import Graph
from voice_agent.speech.network import Floats

_OPERATOR = "com.microsoft.DynamicQuantizeMatMul"


def quantised(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """In eight bits, with what one step is worth in each row."""
    steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / np.float32(127)
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps


def product(graph: Graph, states: str, matrix: NDArray[np.int8], steps: Floats, *, signed: bool) -> str:
    """`steps` is what one step is worth in each row of the matrix."""
    if signed:
        return graph.apply(_OPERATOR, states, matrix.T, steps)
    unsigned, zero = matrix.view(np.uint8) ^ np.uint8(128), np.array(128, np.uint8)
    return graph.apply(_OPERATOR, states, unsigned.T, steps, zero)


@cache
def signed_is_exact() -> bool:
    """Signed weights are far quicker where the processor has VNNI, and overflow where it has not."""
    return is_exact(signed=True)


def is_exact(*, signed: bool) -> bool:
    """Tries the largest values, in one row and in several, which take different paths."""
    matrix, steps = np.full((64, 512), 127, np.int8), np.ones(64, np.float32)
    with TemporaryDirectory() as folder:
        graph = Graph(path := Path(folder) / "trial.onnx")
        graph.output("sums", product(graph, graph.input("states"), matrix, steps, signed=signed))
        graph.save()
        session = open_session(path)
        sums = [session.run(None, {"states": np.ones((rows, 512), np.float32)})[0] for rows in (1, 7, 64)]
    return all(np.allclose(each, 127 * 512) for each in sums)
