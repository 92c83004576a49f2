"""A sentence's meaning as a vector, from a BERT model of Sentence Transformers, on ONNX Runtime."""

from sokhan.language.encoder.model import Encoder, load_encoder

__all__ = ["Encoder", "load_encoder"]
