"""The chance that a reply is a yes, from a few small convolutional networks. training/assent.py makes them."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from safetensors import safe_open

from sokhan.language.pack import load_language

FILE = "assent.safetensors"
NO_WORD, START, END, FIRST_WORD = range(4)
MOST_LOG_ODDS = 9.0  # only the grammar is certain


class AssentModel:
    def __init__(self, vocabulary: Sequence[str], networks: Sequence[Mapping[str, np.ndarray]]) -> None:
        self.rows = {word: row for row, word in enumerate(vocabulary, FIRST_WORD)}
        self._networks = networks

    def chance(self, words: Sequence[str]) -> float:
        """It does not guess at a word that it has never met."""
        if not all(word in self.rows for word in words):
            return 0.0
        rows = np.array([[START, *(self.rows[word] for word in words), END]])
        middle = float(np.median([log_odds(each, rows, np) for each in self._networks]))
        return (1 + math.tanh(min(middle, MOST_LOG_ODDS) / 2)) / 2


def log_odds(weights: Mapping[str, Any], rows: Any, xp: Any) -> Any:
    """For replies by words, with NumPy or JAX as `xp`. Pooling by the maximum lets one bad clause spoil all."""
    said = (rows != NO_WORD)[..., None]
    layer = weights["words"][rows] * said
    for name in ("near", "far"):
        edge = layer[:, :1] * 0
        before, after = xp.concatenate([edge, layer[:, :-1]], 1), xp.concatenate([layer[:, 1:], edge], 1)
        layer = (
            xp.maximum(xp.concatenate([before, layer, after], 2) @ weights[name] + weights[f"{name}_bias"], 0) * said
        )
    hidden = xp.maximum(layer.max(1) @ weights["hidden"] + weights["hidden_bias"], 0)
    return (hidden @ weights["out"] + weights["out_bias"])[:, 0]


@cache
def load_assent_model(code: str) -> AssentModel | None:
    """In a language without one, only the grammar knows a yes."""
    if not (path := load_language(code).folder / FILE).exists():
        return None
    with safe_open(path, "numpy") as file:
        stacks = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
        vocabulary = file.metadata()["vocabulary"].split()
    return AssentModel(
        vocabulary, [dict(zip(stacks, each, strict=True)) for each in zip(*stacks.values(), strict=True)]
    )
