"""Running a graph."""

from pathlib import Path

import onnxruntime


def open_session(graph: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    """It runs on the thread that calls it, with any others that are free. Several may call it at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other calls need the cores
    options.enable_mem_pattern = False  # no two passes have the same shapes
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
