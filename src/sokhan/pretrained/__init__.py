"""What the speech model and the sentence encoder share: fetching, converting and running a published model."""

import os

# ONNX Runtime otherwise keeps an id for this machine, and sends usage events to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
