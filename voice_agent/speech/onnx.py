from pathlib import Path

import onnxruntime


def single_threaded_session(model: Path) -> onnxruntime.InferenceSession:
    """By default each session spins a thread on every core and keeps its largest buffers for ever."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
