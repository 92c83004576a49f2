"""A policy whose Q function is a Gaussian process: linear in the features, and separate for each action."""

from dataclasses import replace
from typing import Self

import jax.numpy as jnp
import numpy as np
from jax.scipy.special import log_ndtr
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import AnyArray, first
from sokhan.dialogue.features import features, flattened
from sokhan.dialogue.turn import Policy, State, Tracker

_NODES, _WEIGHTS = (part.astype(np.float32) for part in np.polynomial.hermite_e.hermegauss(9))


def inputs(state: State) -> Float[Array, "inputs calls"]:
    seen = flattened(features(state))
    return jnp.concatenate([seen, jnp.ones_like(seen[:1])])


class GaussianPolicy(Policy):
    """Draws each action's Q from its posterior, `scale` times as wide, and takes the best (Gašić and Young, 2014)."""

    tracker: Tracker
    mean: Float[AnyArray, "actions inputs"]
    covariance: Float[AnyArray, "actions inputs inputs"] | None  # without it, the best mean is taken
    scale: Float[np.ndarray, ""]

    def exploiting(self) -> Self:
        return replace(self, covariance=None)

    def probabilities(self, state: State, allowed: Bool[Array, "actions calls"]) -> Float[Array, "actions calls"]:
        """The chance that each draw is the largest, by quadrature, so that a logged action has its probability."""
        seen = inputs(state)
        q = jnp.where(allowed, self.mean @ seen, -1e6)
        if self.covariance is None:
            return first(q == q.max(axis=0)).astype(jnp.float32)
        spread = self.scale * jnp.sqrt(jnp.maximum(((self.covariance @ seen) * seen).sum(axis=1), 0)) + 1e-4
        draws = q[:, None] + spread[:, None] * _NODES[:, None]
        below = log_ndtr(jnp.clip((draws[:, :, None] - q) / spread, -12, 12))
        rivals = ~jnp.eye(len(q), dtype=bool)[:, None, :, None]
        chances = allowed * (_WEIGHTS[:, None] * jnp.exp((below * rivals).sum(axis=2))).sum(axis=1)
        return chances / chances.sum(axis=0)
