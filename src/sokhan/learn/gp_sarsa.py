"""GP-SARSA (Engel, Mannor and Meir 2005), with a kernel that is linear in the state and a delta in the action.

Its noise model makes each return an independent noisy sight of Q. With a linear kernel the posterior is then that of a
Bayesian linear regression for each action, which is exact and needs no dictionary of points.
"""

from dataclasses import replace
from typing import ClassVar, Self

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.gaussian_policy import GaussianPolicy, inputs
from sokhan.dialogue.turn import Domain
from sokhan.errors import InputError
from sokhan.learn.learner import Learner
from sokhan.learn.networks.gradients import advantages
from sokhan.learn.networks.learner import Layout, Learnable

USUAL_SUCCESS = 20.0
"""Rewards are scaled so that a success earns this, as it does where the settings come from."""


class GpSarsa(Learner):
    name: ClassVar[str] = "gp-sarsa"

    policy: GaussianPolicy
    sigma: Float[np.ndarray, ""]
    discount: Float[np.ndarray, ""]
    reward_scale: Float[np.ndarray, ""]

    @classmethod
    def start(cls, task: Learnable, *, sigma: float = 5, scale: float = 3, discount: float = 1) -> Self:
        if not (0 < sigma < 1e6 and 0 <= scale < 1e6 and 0 <= discount <= 1):
            raise InputError("gp-sarsa's sigma must be above 0, its scale 0 or more, and its discount from 0 to 1")
        layout = Layout.of(task)
        each, slots, whole, actions = layout.sizes()
        width = each * slots + whole + 1
        prior = np.zeros((actions, width), np.float32), np.tile(np.eye(width, dtype=np.float32), (actions, 1, 1))
        settings = (np.array(value, np.float32) for value in (sigma, discount, layout.reward_scale / USUAL_SUCCESS))
        return cls(GaussianPolicy(layout.tracker, *prior, np.array(scale, np.float32)), *settings)

    def afresh(self, task: Learnable) -> Self:
        return self.start(task, sigma=float(self.sigma), scale=float(self.policy.scale), discount=float(self.discount))

    def observe(self, domain: Domain, episode: Episodes) -> Self:
        """One step of a Kalman filter for each action that the policy chose."""
        states = jax.tree.map(
            lambda leaf: jnp.moveaxis(leaf[..., 0], 0, -1), replay(domain, self.policy.tracker, episode)[0]
        )
        seen, allowed, choices = inputs(states), domain.allowed(states), episode.decisions.choice[:, 0]
        rewards = episode.rewards / self.reward_scale
        returns = advantages(rewards, jnp.zeros_like(rewards), episode.taken, jnp.asarray(self.discount), 1.0)[:, 0]
        chosen = (allowed & (jnp.arange(len(allowed))[:, None] == choices)).any(axis=0)

        def update(step: Array, posterior: tuple[Array, Array]) -> tuple[Array, Array]:
            (mean, covariance), action, point = posterior, choices[step], seen[:, step]
            along = covariance[action] @ point
            gain = chosen[step] * along / (point @ along + self.sigma**2)
            mean = mean.at[action].add(gain * (returns[step] - mean[action] @ point))
            return mean, covariance.at[action].add(-jnp.outer(gain, along))

        before = jnp.asarray(self.policy.mean), jnp.asarray(self.policy.covariance)
        mean, covariance = jax.lax.fori_loop(0, episode.length[0], update, before)
        return replace(self, policy=replace(self.policy, mean=mean, covariance=covariance))
