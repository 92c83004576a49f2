"""Policies as they are tested: without the exploring that they do while they learn."""

import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import first, largest
from sokhan.dialogue.compiling import once
from sokhan.dialogue.gaussian_policy import GaussianPolicy
from sokhan.dialogue.turn import Greedy, Policy, State, Tracker


class Likeliest(Policy):
    """Always takes the allowed action that another policy finds likeliest."""

    policy: Policy

    @property  # type: ignore[misc]
    def tracker(self) -> Tracker:  # type: ignore[override]
        return self.policy.tracker

    def probabilities(self, state: State, allowed: Bool[Array, "actions calls"]) -> Float[Array, "actions calls"]:
        chances = once(jnp.where(allowed, self.policy.probabilities(state, allowed), -1))
        return first(chances == largest(chances)).astype(jnp.float32)


def likeliest(policy: Policy) -> Policy:
    if isinstance(policy, GaussianPolicy):  # whose likeliest action may be only the least known
        return policy.exploiting()
    return policy if isinstance(policy, Greedy) else Likeliest(policy=policy)  # type: ignore[call-arg]
