"""Whisper's layers as ONNX graphs with 8-bit weights.

The usual exports fix the window at 30 s and decode one sentence a row. Here the encoder takes any length, and the
decoder takes any tokens with a mask of what each may see, so one pass reads a whole tree of sentences.
"""

import numpy as np
from onnx import TensorProto

from sokhan.pretrained.graph import Graph, Rows, Weights

HEAD_WIDTH = 64  # in every size of Whisper


def encoder_graph(weights: Weights) -> bytes:
    """From a log-mel spectrogram and its frames' positions to each decoder layer's keys and values."""
    graph = _Graph(weights)
    x = graph.input("mel", 3)
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        parts = graph.constant(weights[f"{name}.weight"]), graph.constant(weights[f"{name}.bias"])
        x = graph.op("Gelu", graph.op("Conv", x, *parts, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.constant([0])))
    x = graph.op("Add", x, graph.position("encoder"))
    counts = graph.input("counts", 1)
    for layer in _layers(weights, "encoder"):
        rows = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(rows, f"{layer}.self_attn")
        x = graph.feed_forward(graph.attend(x, rows, keys, values, f"{layer}.self_attn", counts), layer)
    rows = graph.norm(x, "encoder.layer_norm")
    layers = _layers(weights, "decoder")
    return graph.finish([part for layer in layers for part in graph.keys_and_values(rows, f"{layer}.encoder_attn")])


def decoder_graph(weights: Weights) -> bytes:
    """From embedded tokens, the encoder's outputs and the past to the tokens' last states and the longer past."""
    graph = _Graph(weights)
    x = graph.op("Add", graph.input("embedded", 2), graph.position("decoder"))
    mask, counts = graph.input("mask", 2), graph.input("counts", 1)
    layers = _layers(weights, "decoder")
    audio = [(graph.input(f"audio_keys_{layer}", 3), graph.input(f"audio_values_{layer}", 3)) for layer in layers]
    past = []
    for layer, heard in zip(layers, audio, strict=True):
        rows = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(rows, f"{layer}.self_attn")
        keys = graph.op("Concat", graph.input(f"past_keys_{layer}", 3), keys, axis=1)
        values = graph.op("Concat", graph.input(f"past_values_{layer}", 3), values, axis=1)
        past += [keys, values]
        x = graph.attend(x, rows, keys, values, f"{layer}.self_attn", mask)
        rows = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = graph.feed_forward(graph.attend(x, rows, *heard, f"{layer}.encoder_attn", counts), layer)
    return graph.finish([graph.layer_norm(x, "decoder.layer_norm"), *past])


def vocabulary_graph(embeddings: np.ndarray) -> bytes:
    """From last states to the log-probabilities of the tokens that have these embeddings."""
    graph = _Graph({"tokens.weight": embeddings})
    return graph.finish([graph.op("LogSoftmax", graph.linear(graph.quantise(graph.input("states", 2)), "tokens"))])


def _layers(weights: Weights, part: str) -> list[str]:
    total = sum(name.startswith(f"{part}.layers.") and name.endswith(".fc1.weight") for name in weights)
    return [f"{part}.layers.{index}" for index in range(total)]


class _Graph(Graph):
    def __init__(self, weights: Weights) -> None:
        super().__init__(weights, HEAD_WIDTH)

    def position(self, part: str) -> str:
        table = self.constant(self._weights[f"{part}.embed_positions.weight"])
        return self.op("Gather", table, self.input("positions", 1, TensorProto.INT64))

    def norm(self, x: str, name: str) -> Rows:
        return self.quantise(self.layer_norm(x, name))

    def keys_and_values(self, rows: Rows, name: str) -> tuple[str, str]:
        return self.heads(rows, f"{name}.k_proj"), self.heads(rows, f"{name}.v_proj")

    def attend(self, x: str, rows: Rows, keys: str, values: str, name: str, bias: str) -> str:
        mixed = self.attention(rows, f"{name}.q_proj", keys, values, bias)
        return self.op("Add", x, self.linear(mixed, f"{name}.out_proj"))

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(self.quantise(wide), f"{layer}.fc2"))
