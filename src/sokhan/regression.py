"""Regressions for small data. They are in NumPy, since compiling would take longer than fitting."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy  # which loads `optimize` only if it is used
from jaxtyping import Float
from scipy.special import expit, log_softmax
from threadpoolctl import ThreadpoolController

MAX_STEPS = 300
_NEWTON_STEPS, _SETTLED = 30, 1e-3  # a step that moves no log-odds by this much is the last
BARRED = -1e4
"""An offset that rules a class out. Unlike minus infinity, it can be multiplied by a count of 0."""
FINE_TOLERANCE = 1e7 * float(np.finfo(float).eps)
"""SciPy's own: a step that lowers the loss by a smaller share is the last."""

on_one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")
"""On matrices this small, BLAS's threads spend ten times as long waiting for one another as working."""


def minimum(
    loss_and_slope: Callable[[np.ndarray], tuple[float, np.ndarray]],
    size: int,
    steps: int,
    tolerance: float = FINE_TOLERANCE,
    memory: int = 10,
) -> Float[np.ndarray, " size"]:
    """By L-BFGS, from zero."""
    options = {"maxiter": steps, "ftol": tolerance, "maxcor": memory}
    return scipy.optimize.minimize(loss_and_slope, np.zeros(size), jac=True, method="L-BFGS-B", options=options).x


def logistic(
    inputs: Any,
    counts: Float[np.ndarray, "rows classes"],
    penalty: float,
    offsets: Float[np.ndarray, "rows classes"] | float = 0.0,
    steps: int = MAX_STEPS,
    tolerance: float = 1e-7,
) -> Float[np.ndarray, "inputs classes"]:
    """The weights of a softmax over `inputs @ weights + offsets`, under a Gaussian prior of precision `penalty`.

    `inputs` is a dense or a sparse array, of rows by inputs.
    """
    shape, totals = (inputs.shape[1], counts.shape[1]), counts.sum(axis=1, keepdims=True)

    def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(inputs @ flat.reshape(shape) + offsets, axis=1)
        slope = inputs.T @ (np.exp(logs) * totals - counts)
        return penalty / 2 * flat @ flat - (counts * logs).sum(), slope.ravel() + penalty * flat

    return minimum(loss_and_slope, shape[0] * shape[1], steps, tolerance).reshape(shape)


def binary_logistic(
    inputs: Float[np.ndarray, "rows inputs"],
    successes: Float[np.ndarray, " rows"],
    trials: Float[np.ndarray, " rows"],
    offsets: Float[np.ndarray, " rows"],
) -> Float[np.ndarray, " inputs"]:
    """The weights for two classes, under a unit normal prior.

    Newton's method is many times quicker than `logistic` on a few dozen inputs, and a learner needs it for each plan.
    """
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = expit(offsets + inputs @ weights)
        curvature = (inputs.T * (trials * chance * (1 - chance))) @ inputs + np.eye(len(weights))
        step = np.linalg.solve(curvature, inputs.T @ (successes - trials * chance) - weights)
        size = np.abs(inputs @ step).max()
        weights += step / max(size, 1)  # a full step can overshoot far from the optimum
        if size < _SETTLED:
            break
    return weights


def ridge(
    inputs: Float[np.ndarray, "rows inputs"], outputs: Float[np.ndarray, "rows outputs"], penalty: float
) -> Float[np.ndarray, "inputs+1 outputs"]:
    """Least-squares weights, and in the last row an intercept that is not penalised."""
    centre, mean = inputs.mean(axis=0), outputs.mean(axis=0)
    centred = inputs - centre
    weights = np.linalg.solve(centred.T @ centred + penalty * np.eye(len(centre)), centred.T @ (outputs - mean))
    return np.vstack([weights, mean - centre @ weights])


@on_one_thread
def kernel_ridge(
    kernel: Float[np.ndarray, "rows rows"], outputs: Float[np.ndarray, "rows outputs"], penalty: float
) -> Float[np.ndarray, "rows outputs"]:
    """The same in the dual, with no intercept: weights for a new row's similarities to these rows."""
    return np.linalg.solve(kernel + penalty * np.eye(len(kernel)), outputs)


def pooled(
    inputs: Float[np.ndarray, "rows inputs"], amounts: Float[np.ndarray, "rows columns"]
) -> tuple[Float[np.ndarray, "distinct inputs"], Float[np.ndarray, "distinct columns"]]:
    """Each distinct row of inputs, with the sum of its amounts."""
    places: dict[bytes, int] = {}
    rows = np.array([places.setdefault(row.tobytes(), len(places)) for row in inputs], int)
    sums = np.zeros((len(places), amounts.shape[1]))
    np.add.at(sums, rows, amounts)
    return inputs[np.unique(rows, return_index=True)[1]], sums
