"""A conversation as the turn sees it: a fixed action space, and a table of what users did."""

import math
from collections.abc import Sequence
from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.turn import Domain, Greedy, Tracker


class UserTurns(eqx.Module):
    """All that can be seen of users' turns, a row each. Labels have no place here, so no policy can read them."""

    act_names: tuple[str, ...] = eqx.field(static=True)
    acts: Bool[np.ndarray, "rows acts"]
    features: dict[str, Float[np.ndarray, "rows width"]]
    present: dict[str, Bool[np.ndarray, " rows"]]  # whether each row has that modality

    def acts_among(self, names: Sequence[str]) -> Float[Array, "rows names"]:
        """Columns for the acts that a tracker knows. Other acts are passed over."""
        column = {name: index for index, name in enumerate(self.act_names)}
        columns = np.array([column.get(name, len(column)) for name in names], np.int32)
        return jnp.pad(jnp.asarray(self.acts, jnp.float32), ((0, 0), (0, 1)))[:, columns]


class UserTurn(eqx.Module):
    """The observation: a row of the domain's table, or the end of the call."""

    row: Int[Array, " calls"]
    ended: Bool[Array, " calls"]


class ConversationState(eqx.Module):
    vector: Float[Array, "units calls"]  # the paper's s, which is all that a policy reads
    memory: Any  # whatever else the tracker carries
    turns: Int[Array, " calls"]
    ended: Bool[Array, " calls"]  # by an action, as opposed to being cut off


class Conversation(Domain):
    """An action is its place in the action space, and every action is always allowed."""

    actions: tuple[str, ...] = eqx.field(static=True)
    max_turns: int = eqx.field(static=True)
    table: UserTurns
    encoded: Float[Array, "rows width"] | None = None  # by the tracker's `prepare`

    @property
    def max_steps(self) -> int:
        return self.max_turns

    def allowed(self, state: ConversationState) -> Bool[Array, "actions calls"]:
        return jnp.ones((len(self.actions), len(state.turns)), bool)

    def action(self, state: ConversationState, choice: Int[Array, " calls"]) -> Int[Array, " calls"]:
        return choice

    def among(self, actions: tuple[str, ...], action: Int[Array, " calls"]) -> Int[Array, " calls"]:
        """Its place among a tracker's own, by name, since a policy that reuses that one has others. Or else -1."""
        return jnp.array([*(actions.index(name) if name in actions else -1 for name in self.actions), -1])[action]

    def over(self, state: ConversationState) -> Bool[Array, " calls"]:
        return state.ended | (state.turns >= self.max_turns)

    def cut_off(self, state: ConversationState) -> Bool[Array, " calls"]:
        return self.over(state) & ~state.ended


class ConversationTracker(Tracker):
    """Counts the turns, and leaves a subclass to `encode` each row of the table and `absorb` one into the state."""

    def encode(self, table: UserTurns) -> Float[Array, "rows width"]:
        raise NotImplementedError

    def blank(self, calls: int) -> tuple[Array, Any]:
        """The vector and the memory before anything is heard."""
        raise NotImplementedError

    def absorb(self, state: ConversationState | None, encoded: Float[Array, "width calls"]) -> tuple[Array, Any]:
        """The next vector and memory. There is no state yet at the opening."""
        raise NotImplementedError

    def prepare(self, domain: Conversation, turns: float = math.inf) -> Conversation:
        """Encodes the whole table, unless that is more work than encoding each turn as it comes."""
        if len(domain.table.acts) > turns:
            return domain
        return Conversation(domain.actions, domain.max_turns, domain.table, self.encode(domain.table))

    def open(self, domain: Conversation, calls: int, opening: UserTurn | None) -> ConversationState:
        assert opening is not None
        return ConversationState(*self._hear(domain, None, opening), jnp.zeros(calls, jnp.int32), opening.ended)

    def start(self, domain: Conversation, calls: int) -> ConversationState:
        return ConversationState(*self.blank(calls), jnp.zeros(calls, jnp.int32), jnp.zeros(calls, bool))

    def track(
        self, domain: Conversation, state: ConversationState, action: Array, observation: UserTurn
    ) -> ConversationState:
        # The action is not read, which is what lets two action sets share a state (the paper's Assumption 2).
        return ConversationState(*self._hear(domain, state, observation), state.turns + 1, observation.ended)

    def _hear(self, domain: Conversation, state: ConversationState | None, heard: UserTurn) -> tuple[Array, Any]:
        return self.absorb(state, self.encoded(domain, heard.row).T)

    def encoded(self, domain: Conversation, rows: Int[Array, " turns"]) -> Float[Array, "turns width"]:
        if domain.encoded is None:
            return self.encode(jax.tree.map(lambda column: jnp.asarray(column)[rows], domain.table))
        return domain.encoded.at[rows].get(mode="promise_in_bounds")


class LatestActs(ConversationTracker):
    """The state is the user's latest acts, and last a flag for having none."""

    acts: tuple[str, ...] = eqx.field(static=True)

    def encode(self, table: UserTurns) -> Float[Array, "rows width"]:
        acts = table.acts_among(self.acts)
        return jnp.concatenate([acts, ~acts.any(axis=1, keepdims=True)], axis=1)

    def blank(self, calls: int) -> tuple[Array, None]:
        return jnp.zeros((len(self.acts) + 1, calls)), None

    def absorb(self, state: ConversationState | None, encoded: Array) -> tuple[Array, None]:
        return encoded, None


class ActRules(Greedy):
    """Takes the action that is worth most after the user's latest acts."""

    tracker: LatestActs
    worth: Float[np.ndarray, "actions acts+1"]

    def preferences(self, state: ConversationState) -> Float[Array, "actions calls"]:
        return self.worth @ state.vector
