"""What the speech model and the sentence encoder share: fetching, converting and running a published model."""

import os

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # ONNX Runtime reads it as it is imported
