"""Running a graph."""

from pathlib import Path

import onnxruntime


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    """It runs on the thread that calls it, and several may at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two passes have the same shapes
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
