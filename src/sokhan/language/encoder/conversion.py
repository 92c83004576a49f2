"""From a BERT model as Transformers saves it to the files that the encoder runs on."""

import json
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from sokhan.files.writing import write_atomically
from sokhan.pretrained.graph import Graph, Weights

MOST_TOKENS = 64


def convert(source: Path, folder: Path) -> None:
    settings = json.loads((source / "config.json").read_text("utf-8"))
    weights = {name.removeprefix("bert."): array for name, array in load_file(source / "model.safetensors").items()}
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    with write_atomically(folder / "encoder.onnx") as file:
        file.write(_graph(weights, settings))
    with write_atomically(folder / "embeddings.npy") as file:
        np.save(file, weights["embeddings.word_embeddings.weight"].astype(np.float16))
    with write_atomically(folder / "tokenizer.json") as file:
        file.write(tokenizer.to_str().encode())


def _graph(weights: Weights, settings: dict) -> bytes:
    """From embedded tokens, their positions and a mask of what each may see to their last states."""
    graph = Graph(weights, settings["hidden_size"] // settings["num_attention_heads"])

    def add_and_norm(x: str, change: str, name: str) -> str:
        return graph.layer_norm(graph.op("Add", x, change), f"{name}.LayerNorm", epsilon=settings["layer_norm_eps"])

    places = weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    placed = graph.op("Gather", graph.constant(places[:MOST_TOKENS]), graph.input("positions", 1, TensorProto.INT64))
    x, mask = add_and_norm(graph.input("embedded", 2), placed, "embeddings"), graph.input("mask", 2)
    for layer in (f"encoder.layer.{index}" for index in range(settings["num_hidden_layers"])):
        rows = graph.quantise(x)
        keys, values = (graph.heads(rows, f"{layer}.attention.self.{part}") for part in ("key", "value"))
        mixed = graph.attention(rows, f"{layer}.attention.self.query", keys, values, mask)
        x = add_and_norm(x, graph.linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = graph.op("Gelu", graph.linear(graph.quantise(x), f"{layer}.intermediate.dense"))
        x = add_and_norm(x, graph.linear(graph.quantise(wide), f"{layer}.output.dense"), f"{layer}.output")
    return graph.finish([x])
