"""Counting what calls show, in the ways that forms and searches share. The last axes are steps, or steps and calls."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import AnyArray, positions
from sokhan.dialogue.beliefs import CONFIDENCES, confidence_bin
from sokhan.dialogue.compiling import Tree
from sokhan.dialogue.form import YES, FormObservation

MEMORY = 5000
"""Evidence fades over about this many calls, so that the model follows callers who change."""


def faded(old: Tree, new: Tree, calls: int = 1, weight: Array | float = 1.0) -> Tree:
    """The counts after so many more calls, which showed `new`."""
    return jax.tree.map(lambda before, more: (1 - 1 / MEMORY) ** calls * before + weight * more, old, new)


def summed(counts: Sequence[Tree], weight: float = 1.0) -> Tree:
    """On the host."""
    return jax.tree.map(lambda *each: (weight * np.sum(each, axis=0)).astype(np.float32), *counts)


def tally(amount: Array, occasions: Array, axis: int | None = None) -> Float[Array, "... 2"]:
    """How often a thing happened, and how often it could have."""
    return jnp.stack([(amount * occasions).sum(axis), occasions.sum(axis)], axis=-1).astype(jnp.float32)


def rate(tallied: AnyArray, usual: float, worth: float) -> float:
    """A tally's posterior mean, where the `usual` rate is `worth` so many occasions."""
    return float((tallied[0] + usual * worth) / (tallied[1] + worth))


def under_last_goal(new_goal: Bool[Array, "steps ..."]) -> Bool[Array, "steps ..."]:
    """The steps after the last change of goal. The end of a call says nothing about those before."""
    return jax.lax.cummax(new_goal.astype(jnp.int32), reverse=True) == 0


def count_hearings(
    heard: FormObservation,
    crowded: Bool[AnyArray, "..."],
    counted: tuple[Bool[Array, "slots ..."], Bool[Array, "..."]],
    heard_right: Float[Array, "slots ..."],
    checks_out: Float[Array, "..."],
    pooled: bool = False,
) -> tuple[Float[Array, "rows 2 confidences"], Float[Array, "rows 2 confidences"]]:
    """How many of the `counted` values and answers came at each confidence, and how many of those were right.

    `heard_right` is the chance of each top value, and `checks_out` that of all that the line said back. There is a row
    for each slot, or one for all of them if `pooled`, and last a row for the yes or no.
    """
    values, answers = counted
    items = jnp.concatenate([values, answers[None]])
    right = jnp.concatenate([heard_right, jnp.where(heard.answer == YES, checks_out, 1 - checks_out)[None]])
    confidence = jnp.concatenate([heard.confidences[0], heard.answer_confidence[None]])
    rows = positions(items) // (len(values) if pooled else 1)
    cell = (rows, crowded.astype(jnp.int32), confidence_bin(confidence))
    empty = jnp.zeros((rows.max() + 1, 2, len(CONFIDENCES)))
    return empty.at[cell].add(items), empty.at[cell].add(items * right)
