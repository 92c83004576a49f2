"""Audio to text, and text to audio."""

import sokhan.pretrained  # noqa: F401  (which turns off ONNX Runtime's telemetry, before Piper can import it)
