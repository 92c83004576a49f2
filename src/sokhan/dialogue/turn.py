"""One turn, for any kind of task: `track` what was heard, then `decide` what to do."""

import math
from abc import abstractmethod
from typing import Any, ClassVar

import equinox as eqx
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.axes import first_index, largest, record, total
from sokhan.dialogue.compiling import once

# Each kind of task has its own trees of arrays for these.
State = Any
Action = Any
Observation = Any


class Stored(eqx.Module):
    """A part of a saved policy: a dataclass of arrays, plain values and other parts. `learn/parts.py` names it."""

    defined: ClassVar[list[type["Stored"]]] = []

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        Stored.defined.append(cls)


class Domain(eqx.Module):
    """A task as the turn sees it. It says which actions of its menu are allowed, so no policy can be unsafe."""

    @property
    @abstractmethod
    def max_steps(self) -> int:
        """The most actions that one call can hold."""

    @abstractmethod
    def allowed(self, state: State) -> Bool[Array, "menu calls"]:
        """At least one for every call."""

    @abstractmethod
    def action(self, state: State, choice: Int[Array, " calls"]) -> Action:
        """What an entry of the menu means in this state."""

    @abstractmethod
    def over(self, state: State) -> Bool[Array, " calls"]: ...

    @abstractmethod
    def cut_off(self, state: State) -> Bool[Array, " calls"]:
        """Over because the turns ran out."""


class Tracker(Stored):
    """Folds observations into a state."""

    @abstractmethod
    def start(self, domain: Any, calls: int) -> State: ...

    @abstractmethod
    def track(self, domain: Any, state: State, action: Action, observation: Observation) -> State: ...

    def prepare(self, domain: Any, turns: float = math.inf) -> Any:
        """The domain, with any work done ahead that so many turns would otherwise repeat."""
        return domain

    def open(self, domain: Any, calls: int, opening: Observation | None) -> State:
        """The state before the first action, given what the user did first. On a form's line that is nothing."""
        return self.start(domain, calls)


class Policy(Stored):
    """Chooses actions. It holds its tracker, since what a tracker has learned gives the state its meaning."""

    tracker: eqx.AbstractVar[Tracker]

    @abstractmethod
    def probabilities(self, state: State, allowed: Bool[Array, "menu calls"]) -> Float[Array, "menu calls"]: ...


class Greedy(Policy):
    """A policy that always takes the allowed action that it likes best, which saves drawing one."""

    @abstractmethod
    def preferences(self, state: State) -> Float[Array, "menu calls"]: ...

    def probabilities(self, state: State, allowed: Bool[Array, "menu calls"]) -> Float[Array, "menu calls"]:
        choice = _favourite(self.preferences(state), allowed)
        return (jnp.arange(len(allowed))[:, None] == choice).astype(jnp.float32)


@record
class Decision:
    choice: Int[Array, " calls"]
    action: Action
    probability: Float[Array, " calls"]


def decide(domain: Domain, policy: Policy, state: State, draw: Float[Array, " calls"]) -> Decision:
    """Take an allowed action, whatever the policy answers. `draw` is uniform in [0, 1)."""
    allowed = once(domain.allowed(state))
    if isinstance(policy, Greedy):
        choice, probability = _favourite(policy.preferences(state), allowed), jnp.ones_like(draw)
    else:
        choice, probability = _sample(policy.probabilities(state, allowed), allowed, draw)
    return once(Decision(choice, domain.action(state, choice), probability))


def _favourite(preferences: Array, allowed: Array) -> Array:
    lowest = jnp.finfo(jnp.float32).min
    preferences = once(preferences)
    liked = once(jnp.where(allowed, jnp.where(preferences > lowest, preferences, lowest), -jnp.inf))
    return first_index(liked == largest(liked))


def chances_of(policy: Policy, state: State, allowed: Bool[Array, "menu calls"]) -> Float[Array, "menu calls"]:
    """With which `decide` takes each action."""
    weights = _weights(policy.probabilities(state, allowed), allowed)
    return weights / total(weights)


def _weights(probabilities: Array, allowed: Array) -> Array:
    weights = jnp.where(allowed & (probabilities > 0), jnp.minimum(probabilities, 1), 0)
    return jnp.where(total(weights) > 0, weights, allowed)


def _sample(probabilities: Array, allowed: Array, draw: Array) -> tuple[Array, Array]:
    weights = _weights(probabilities, allowed)
    reached = jnp.cumsum(weights, axis=0)
    # The last action with any weight takes whatever rounding leaves over.
    choice = first_index(
        (weights > 0) & ((reached > draw * reached[-1]) | (reached >= largest(reached * (weights > 0))))
    )
    return choice, jnp.take_along_axis(weights, choice[None], axis=0)[0] / reached[-1]
