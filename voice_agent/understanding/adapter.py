"""Merges a low-rank adapter (LoRA) into the base encoder, so that running it costs nothing extra."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import numpy_helper
from safetensors.numpy import load_file

from voice_agent.onnx_session import open_session

Weights = Mapping[str, NDArray[np.float32]]

# Seven bits, as in the base model. With eight, sums overflow on processors that lack VNNI.
LARGEST_WEIGHT = 64


def read_adapter(file: Path) -> Weights:
    return {name: each.astype(np.float32) for name, each in load_file(file).items()}


def open_adapted(base: Path, adapter: Weights) -> onnxruntime.InferenceSession:
    """`adapter` holds NAME.down and NAME.up for each linear layer, and tensors to replace the base's."""
    model = onnx.load(base)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}

    def get(name: str) -> NDArray[np.float32]:
        return numpy_helper.to_array(tensors[name]).astype(np.float32)

    def put(name: str, values: NDArray[np.generic]) -> None:
        tensors[name].CopyFrom(numpy_helper.from_array(values, name))

    for name in adapter.keys() & tensors.keys():
        put(name, adapter[name])
    for node in (node for node in model.graph.node if node.op_type == "MatMulInteger"):
        layer = ".".join(node.name.split("/")[1:-1])
        stem = node.input[1].removesuffix("_quantized")
        weights = (get(f"{stem}_quantized") - get(f"{stem}_zero_point")) * get(f"{stem}_scale")
        weights += adapter[f"{layer}.down"] @ adapter[f"{layer}.up"]
        scale = np.abs(weights).max(axis=0) / LARGEST_WEIGHT
        put(f"{stem}_quantized", np.rint(weights / scale).astype(np.int8))
        put(f"{stem}_zero_point", np.zeros(len(scale), np.int8))
        put(f"{stem}_scale", scale)
    # A session that is made from bytes keeps them for as long as it lives.
    with TemporaryDirectory() as folder:
        onnx.save(model, merged := Path(folder) / "merged.onnx")
        return open_session(merged)
