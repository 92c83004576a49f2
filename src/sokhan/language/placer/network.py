"""The placer's network. It is written for NumPy or JAX, so that training runs the same code as a call."""

from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from sokhan.language.pack import load_language
from sokhan.language.placer.features import BEFORE, Inputs

FILE = "placer.safetensors"
UNFIT = -1e4
Weights = Mapping[str, Any]


def logits(weights: Weights, inputs: Inputs, xp: ModuleType = np) -> Any:
    """For each candidate and slot, the log-odds against its being for no slot."""

    def layer(name: str, x: Any) -> Any:
        return xp.maximum(x @ weights[name] + weights[f"{name}_bias"], 0)

    def with_neighbours(x: Any) -> Any:
        edge = xp.zeros_like(x[:, :1])
        return xp.concatenate([xp.concatenate([edge, x[:, :-1]], 1), x, xp.concatenate([x[:, 1:], edge], 1)], -1)

    tokens = layer("token", inputs.tokens)  # its bias has a row for each place in the window
    for name in ("near", "far"):
        tokens = tokens + layer(name, with_neighbours(tokens))
    slots = layer("slot", inputs.slots)
    fits = inputs.fits[..., None, None]
    lead = inputs.likeness - (inputs.likeness * fits).sum(1, keepdims=True) / fits.sum(1, keepdims=True)
    likeness = xp.concatenate([inputs.likeness, xp.maximum(inputs.likeness - 0.5, 0), lead], -1)
    # Each token is read once for each slot, so that a cue counts for the slot whose words it is like.
    read = (tokens @ weights["key"])[:, None] * (1 + slots @ weights["query"])[:, :, None]
    cues = xp.maximum(read + likeness @ weights["likeness"] + weights["likeness_bias"], 0).max(2)
    own = (tokens[:, BEFORE] @ weights["own"])[:, None]
    hidden = layer("hidden", xp.maximum(own + xp.concatenate([cues, inputs.facts], -1) @ weights["pair"], 0))
    return xp.where(inputs.fits, hidden @ weights["out"] + inputs.facts @ weights["direct"], UNFIT)


@cache
def load_networks(language: str) -> list[Weights]:
    """A language may have none, and then only the rules and a task's examples place its values."""
    file = load_language(language).folder / FILE
    stacked = load_file(file) if file.exists() else {}
    rows = zip(*(array.astype(np.float32) for array in stacked.values()), strict=True)
    return [dict(zip(stacked, arrays, strict=True)) for arrays in rows]
