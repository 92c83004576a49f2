"""From a BERT model as Transformers saves it to the files that the encoder runs on."""

import json
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.pretrained.graph import Graph, Weights

MOST_TOKENS = 64
_FIRST_PIECES = 4  # mark a sentence's ends, padding and what is unknown, and are referred to by their numbers


def read_settings(source: Path) -> dict:
    try:
        return dict(json.loads((source / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot read its settings ({error})") from None


def convert(source: Path, settings: dict, folder: Path, script: str) -> None:
    try:
        tokenizer, kept = _tokenizer(json.loads((source / "tokenizer.json").read_bytes()), script)
        weights = {name.removeprefix("bert."): array for name, array in load_file(source / "model.safetensors").items()}
        graph, embeddings = _graph(weights, settings), weights["embeddings.word_embeddings.weight"][kept]
    except KeyError as missing:
        raise InputError(f"this is not a BERT model, as it has no {missing}") from None
    except Exception as error:  # the tokenizer's library raises nothing narrower
        raise InputError(f"cannot read the model ({error})") from None
    if tokenizer.get_vocab_size() > len(embeddings):
        raise InputError("the tokenizer is another model's")
    with write_atomically(folder / "encoder.onnx") as file:
        file.write(graph)
    with write_atomically(folder / "embeddings.npy") as file:
        np.save(file, embeddings.astype(np.float16))
    with write_atomically(folder / "tokenizer.json") as file:
        file.write(tokenizer.to_str().encode())


def _tokenizer(stored: dict, script: str) -> tuple[Tokenizer, list[int] | slice]:
    """And which pieces it keeps. Those of fifty languages take 250 MB, and no sentence in one script uses the rest."""

    @cache
    def is_needed(sign: str) -> bool:
        return sign.isascii() or not sign.isalpha() or unicodedata.name(sign, "").startswith(script)

    kept: list[int] | slice = slice(None)
    if script and stored["model"].get("type") == "Unigram" and stored["model"]["unk_id"] < _FIRST_PIECES:
        pieces = stored["model"]["vocab"]
        kept = [at for at, (piece, _) in enumerate(pieces) if at < _FIRST_PIECES or all(map(is_needed, piece))]
        stored["model"]["vocab"] = [pieces[at] for at in kept]
        stored["added_tokens"] = [token for token in stored["added_tokens"] if token["id"] < _FIRST_PIECES]
    tokenizer = Tokenizer.from_str(json.dumps(stored))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer, kept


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
