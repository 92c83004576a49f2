"""Correcting a policy's scores by a few examples, no further than those bear out."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float
from scipy.special import log_softmax

from sokhan.regression import logistic, minimum

FOLDS, FEWEST_TO_FOLD = 4, 40
_REPEAT_PENALTY = 0.5


def folds_of(turns: int) -> list[np.ndarray]:
    """Stretches to hold out in turn, if there are turns enough."""
    folds = np.arange(turns) * FOLDS // max(turns, 1)
    return [folds == fold for fold in range(FOLDS)] if turns >= FEWEST_TO_FOLD else []


def corrections(
    inputs: Float[np.ndarray, "turns inputs"],
    taken: Float[np.ndarray, "turns actions"],
    scores: Float[np.ndarray, "turns actions"],
    penalties: Sequence[float],
) -> Float[np.ndarray, "inputs actions"]:
    """Under the penalty that best predicts what is held out, or with too few turns the first."""

    def loss(penalty: float) -> float:
        total = 0.0
        for held in folds_of(len(taken)):
            weights = logistic(inputs[~held], taken[~held], penalty, scores[~held], tolerance=1e-4)
            total -= (taken[held] * log_softmax(inputs[held] @ weights + scores[held], axis=1)).sum()
        return total

    return logistic(inputs, taken, min(penalties, key=loss) if len(penalties) > 1 else penalties[0], scores)


def repetition(
    history: Float[np.ndarray, "turns blocks*(actions+1)"],
    taken: Float[np.ndarray, "turns actions"],
    scores: Float[np.ndarray, "turns actions"],
) -> Float[np.ndarray, "blocks*(actions+1) actions"]:
    """How much likelier an action is for having just been taken. All actions share that, so one dialogue shows it."""
    actions = taken.shape[1]
    blocks = history.reshape(len(taken), history.shape[1] // (actions + 1), actions + 1)[:, :, :actions]

    def loss_and_slope(pulls: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(scores + np.einsum("tba,b->ta", blocks, pulls), axis=1)
        slope = np.einsum("tba,ta->b", blocks, np.exp(logs) * taken.sum(axis=1, keepdims=True) - taken)
        return _REPEAT_PENALTY / 2 * pulls @ pulls - (taken * logs).sum(), slope + _REPEAT_PENALTY * pulls

    return np.kron(minimum(loss_and_slope, blocks.shape[1], 30)[:, None], np.eye(actions + 1, actions))
