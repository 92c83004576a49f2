"""Policies that are linear in the recent turns and the user's features, alone or on top of a frozen source policy."""

from dataclasses import replace

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.conversation.domain import (
    Conversation,
    ConversationState,
    ConversationTracker,
    LatestActs,
    UserTurn,
    UserTurns,
)
from sokhan.dialogue.turn import Greedy, Policy, Stored

FADING = 0.85
"""What is left of an action in the state, a turn later."""
Parents = tuple[tuple[str, str], ...]
"""New actions, each with the old one that the source's tracker is to take it for."""


class Projection(Stored):
    """A linear map from wide features to a few scores. An absent modality adds nothing."""

    centres: dict[str, Float[np.ndarray, " width"]]
    weights: dict[str, Float[np.ndarray, "width scores"]]
    scores: int = eqx.field(static=True)

    def __call__(self, table: UserTurns) -> Float[Array, "rows scores"]:
        total = jnp.zeros((len(table.acts), self.scores))
        for name in sorted(self.weights.keys() & table.features.keys()):
            scores = jnp.matmul(table.features[name] - self.centres[name], self.weights[name])
            total += jnp.where(table.present[name][:, None], scores, 0)
        return total


class RecentActs(ConversationTracker):
    """The state is the latest acts, those of the turn before, those of any earlier turn, and the features' scores."""

    latest: LatestActs
    projection: Projection

    @property
    def block(self) -> int:
        return len(self.latest.acts) + 1

    def encode(self, table: UserTurns) -> Float[Array, "rows width"]:
        return jnp.concatenate([self.latest.encode(table), self.projection(table)], axis=1)

    def blank(self, calls: int) -> tuple[Array, None]:
        return jnp.zeros((3 * self.block + self.projection.scores, calls)), None

    def absorb(self, state: ConversationState | None, encoded: Array) -> tuple[Array, None]:
        block, before = self.block, self.blank(encoded.shape[1])[0] if state is None else state.vector
        earlier = jnp.maximum(before[:block], before[2 * block : 3 * block])
        return jnp.concatenate([encoded[:block], before[:block], earlier, encoded[block:]]), None


class RecentTurns(ConversationTracker):
    """After the user's part of the state come three blocks: the system's last action, that again if the user has done
    nothing since, and a fading mean of all its actions. Each ends with a place for any that the tracker does not know.
    """

    user: RecentActs
    actions: tuple[str, ...] = eqx.field(static=True)

    def encode(self, table: UserTurns) -> Float[Array, "rows width"]:
        return self.user.encode(table)

    def blank(self, calls: int) -> tuple[Array, None]:
        return jnp.pad(self.user.blank(calls)[0], ((0, 3 * (len(self.actions) + 1)), (0, 0))), None

    def absorb(self, state: ConversationState | None, encoded: Array) -> tuple[Array, None]:
        size, user = len(self.actions) + 1, self.user.absorb(state, encoded)[0]
        if state is None:
            return jnp.pad(user, ((0, 3 * size), (0, 0))), None
        last = jax.nn.one_hot(state.memory % size, size, axis=0)
        recent = FADING * state.vector[-size:] + (1 - FADING) * last
        return jnp.concatenate([user, last, last * encoded[self.user.block - 1], recent]), None

    def track(
        self, domain: Conversation, state: ConversationState, action: Array, observation: UserTurn
    ) -> ConversationState:
        return super().track(domain, replace(state, memory=domain.among(self.actions, action)), action, observation)


class LinearPolicy(Policy):
    tracker: RecentActs | RecentTurns
    weights: Float[np.ndarray, "actions units"]
    bias: Float[np.ndarray, " actions"]

    def probabilities(
        self, state: ConversationState, allowed: Bool[Array, "actions calls"]
    ) -> Float[Array, "actions calls"]:
        return jax.nn.softmax(jnp.matmul(self.weights, state.vector) + self.bias[:, None], axis=0, where=allowed)


class BesideSource(ConversationTracker):
    """Runs a source policy's tracker too, and keeps that one's whole state as its memory."""

    own: RecentActs | RecentTurns
    source: ConversationTracker
    parents: Parents = eqx.field(static=True, default=())

    def encode(self, table: UserTurns) -> Float[Array, "rows width"]:
        return jnp.concatenate([self.own.encode(table), self.source.encode(table)], axis=1)

    def start(self, domain: Conversation, calls: int) -> ConversationState:
        return replace(self.own.start(domain, calls), memory=self.source.start(domain, calls))

    def open(self, domain: Conversation, calls: int, opening: UserTurn | None) -> ConversationState:
        own, source = self._domains(domain)
        return replace(self.own.open(own, calls, opening), memory=self.source.open(source, calls, opening))

    def track(
        self, domain: Conversation, state: ConversationState, action: Array, observation: UserTurn
    ) -> ConversationState:
        own, source = self._domains(domain)
        memory = self.source.track(source, state.memory, action, observation)
        return replace(self.own.track(own, state, action, observation), memory=memory)

    def _domains(self, domain: Conversation) -> tuple[Conversation, Conversation]:
        encoded = self.encode(domain.table) if domain.encoded is None else domain.encoded
        width = jax.eval_shape(self.own.encode, domain.table).shape[1]
        old = tuple(map(dict(self.parents).get, domain.actions, domain.actions))
        return replace(domain, encoded=encoded[:, :width]), replace(domain, actions=old, encoded=encoded[:, width:])


class RefinedPolicy(Greedy):
    """The source policy's choice, shared among the new actions that descend from it and then corrected."""

    source: Policy
    own: RecentActs | RecentTurns
    descent: Float[np.ndarray, "actions source"]  # positive, so that examples can overrule the source
    weights: Float[np.ndarray, "source actions units"]
    bias: Float[np.ndarray, "source actions"]
    parents: Parents = eqx.field(static=True, default=())

    @property  # type: ignore[misc]
    def tracker(self) -> BesideSource:  # type: ignore[override]
        return BesideSource(self.own, self.source.tracker, self.parents)  # type: ignore[arg-type]

    def source_chances(self, state: ConversationState) -> Float[Array, "source calls"]:
        return self.source.probabilities(state.memory, jnp.ones((len(self.bias), len(state.turns)), bool))

    def preferences(self, state: ConversationState) -> Float[Array, "actions calls"]:
        source = self.source_chances(state)
        corrections = jnp.matmul(self.weights, state.vector) + self.bias[:, :, None]
        return jnp.log(jnp.matmul(self.descent, source)) + (source[:, None] * corrections).sum(axis=0)
