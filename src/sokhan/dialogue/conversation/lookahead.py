"""A conversation policy that keeps a belief about what the user hides, and follows a plan made for such beliefs."""

from dataclasses import replace

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from sokhan.dialogue.conversation.domain import (
    Conversation,
    ConversationState,
    ConversationTracker,
    LatestActs,
    UserTurn,
    UserTurns,
)
from sokhan.dialogue.conversation.linear import Projection
from sokhan.dialogue.turn import Greedy


class HiddenBeliefs(ConversationTracker):
    """A Bayes filter. The state marks the nearest known set of acts, and then gives each hidden state's chance.

    Labels trained `evidence`, and none is read here.
    """

    latest: LatestActs
    actions: tuple[str, ...] = eqx.field(static=True)
    act_sets: Float[np.ndarray, "sets acts+1"]
    evidence: Projection  # each hidden state's log likelihood
    opening: Float[np.ndarray, "sets hidden"]
    moves: Float[
        np.ndarray, "actions+1 sets sets hidden hidden"
    ]  # the last is for an action that is not on the actions

    def encode(self, table: UserTurns) -> Float[Array, "rows sets+hidden"]:
        distances = self.act_sets.sum(axis=1) - 2 * jnp.matmul(self.latest.encode(table), self.act_sets.T)
        nearest = jax.nn.one_hot(distances.argmin(axis=1), len(self.act_sets))
        return jnp.concatenate([nearest, jax.nn.softmax(self.evidence(table), axis=1)], axis=1)

    def blank(self, calls: int) -> tuple[Array, None]:
        return jnp.zeros((sum(self.opening.shape), calls)), None

    def absorb(self, state: ConversationState | None, encoded: Array) -> tuple[Array, None]:
        act_set, likelihood = self.parts(encoded)
        if state is None:
            expected = jnp.asarray(self.opening)[act_set].T
        else:
            last_set, belief = self.parts(state.vector)
            expected = jnp.einsum("hc,chn->nc", belief, jnp.asarray(self.moves)[state.memory, last_set, act_set])
        joint = expected * (likelihood + 1e-9)
        return jnp.concatenate([encoded[: len(self.act_sets)], joint / joint.sum(axis=0)]), None

    def track(
        self, domain: Conversation, state: ConversationState, action: Array, observation: UserTurn
    ) -> ConversationState:
        return super().track(domain, replace(state, memory=domain.among(self.actions, action)), action, observation)

    def parts(self, vector: Float[Array, "sets+hidden calls"]) -> tuple[Array, Float[Array, "hidden calls"]]:
        return vector[: len(self.act_sets)].argmax(axis=0), vector[len(self.act_sets) :]


class LookaheadPolicy(Greedy):
    """An action is worth the best of a few plans that start with it, each linear in the belief."""

    tracker: HiddenBeliefs
    plans: Float[np.ndarray, "turns_left sets plans actions hidden"]
    max_turns: int = eqx.field(static=True)

    def preferences(self, state: ConversationState) -> Float[Array, "actions calls"]:
        act_set, belief = self.tracker.parts(state.vector)
        left = jnp.clip(self.max_turns - state.turns, 1, len(self.plans))
        return jnp.einsum("cpmh,hc->pmc", jnp.asarray(self.plans)[left - 1, act_set], belief).max(axis=0)
