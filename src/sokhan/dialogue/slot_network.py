"""A policy and value network with one set of weights for all slots, so that it runs on any number of them."""

from typing import Self

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import first, largest, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.conversation.networks import Dense
from sokhan.dialogue.features import Features, features
from sokhan.dialogue.turn import Policy, State, Stored, Tracker

SLOT_UNITS, CALL_UNITS = 32, 64


class SlotNetwork(Stored):
    """Encodes each slot, pools them into a view of the call, and scores each slot's actions in the light of that."""

    slot: Dense
    call: Dense
    heads: Dense  # what the call tells each slot, the logits of the whole call's actions, and last the value
    slot_heads: Dense

    @classmethod
    def fresh(cls, rng: np.random.Generator, each: int, whole: int, kinds: int, whole_actions: int) -> Self:
        """Random weights that give every allowed action nearly the same chance."""
        heads = Dense.fresh(rng, CALL_UNITS, SLOT_UNITS + whole_actions + 1, 1.0)
        heads.weight[SLOT_UNITS:] *= 0.01
        return cls(
            Dense.fresh(rng, each, SLOT_UNITS, 2.0),
            Dense.fresh(rng, SLOT_UNITS + whole, CALL_UNITS, 1.4),
            heads,
            Dense.fresh(rng, SLOT_UNITS, kinds, 0.01),
        )

    def __call__(
        self, per_slot: Float[Array, "each slots calls"], whole: Float[Array, "whole calls"]
    ) -> tuple[Float[Array, "actions calls"], Float[Array, " calls"]]:
        """The logits, kind by kind for each slot and then the whole call's, and the value."""
        each, slots, calls = per_slot.shape
        own = _affine(self.slot, per_slot.reshape(each, slots * calls)).reshape(SLOT_UNITS, slots, calls)
        # A maximum, unlike a mean or a sum, keeps its scale on a table with more slots.
        heads = _affine(self.heads, jax.nn.relu(_affine(self.call, jnp.concatenate([own.max(axis=1), whole]))))
        informed = jax.nn.relu(once(own + heads[:SLOT_UNITS, None])).reshape(SLOT_UNITS, slots * calls)
        by_slot = _affine(self.slot_heads, informed).reshape(-1, calls)
        return jnp.concatenate([by_slot, heads[SLOT_UNITS:-1]]), heads[-1]


@jax.custom_vjp
def _affine(layer: Dense, inputs: Float[Array, "inputs calls"]) -> Float[Array, "outputs calls"]:
    """The layer, with a gradient in the layouts for which XLA's CPU backend has its quick small products."""
    return layer(inputs)


def _backward(given: tuple[Dense, Array], by_outputs: Array) -> tuple[Dense, Array]:
    (layer, inputs), by_outputs = given, once(by_outputs)
    by_layer = Dense(by_outputs @ inputs.T, once(by_outputs.sum(axis=1)))  # type: ignore[arg-type]
    return by_layer, once(layer.weight.T.ravel()).reshape(len(inputs), len(by_outputs)) @ by_outputs


_affine.defvjp(lambda layer, inputs: (layer(inputs), (layer, inputs)), _backward)


class SlotPolicy(Policy):
    tracker: Tracker
    network: SlotNetwork

    def probabilities(self, state: State, allowed: Bool[Array, "actions calls"]) -> Float[Array, "actions calls"]:
        return jax.nn.softmax(self.network(*features(state))[0], axis=0, where=allowed)


def q_values(network: SlotNetwork, seen: Features) -> Float[Array, "actions calls"]:
    """The state's value, and each action's advantage over the mean."""
    advantages, value = network(*seen)
    return value + advantages - advantages.mean(axis=0)


class EpsilonGreedy(SlotPolicy):
    """Its network gives Q values."""

    epsilon: Float[np.ndarray, ""]

    def probabilities(self, state: State, allowed: Bool[Array, "actions calls"]) -> Float[Array, "actions calls"]:
        q = once(jnp.where(allowed, self.network(*features(state))[0], -jnp.inf))
        return (1 - self.epsilon) * first(q == largest(q)) + self.epsilon * allowed / total(allowed)
