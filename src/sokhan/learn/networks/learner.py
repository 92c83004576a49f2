"""What `ppo`, `reinforce` and `dqn` share: a slot network, the steps of a batch of calls, and Adam."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax.flatten_util import ravel_pytree
from jaxtyping import Array, Bool, Float, Int

from sokhan.callers.conversation.caller import Simulator
from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.compiling import compiled, once
from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.features import Features, LatestTurn, features, flattened
from sokhan.dialogue.form import Form, Kind
from sokhan.dialogue.search.beliefs import SearchTracker
from sokhan.dialogue.search.domain import Search, SearchKind
from sokhan.dialogue.slot_network import SlotNetwork, SlotPolicy
from sokhan.dialogue.turn import Domain, Tracker
from sokhan.errors import InputError
from sokhan.learn.learner import Learner
from sokhan.learn.networks.gradients import Adam, adam, advantages, entropy, log_chances, within_norm
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask

VALUE_WEIGHT, MAX_NORM = 0.5, 0.5
MAX_BATCH = 512
_MAX_KEPT = 2**16  # steps; a row's number times a stride must fit in 32 bits

_BOUNDS = {
    "rate": (1e-9, 1),
    "entropy": (0, 10),
    "discount": (0, 1),
    "trace": (0, 1),
    "clip": (1e-3, 10),
    "batch": (1, MAX_BATCH),
    "epochs": (1, 100),
    "minibatch": (2, 4096),
    "replays": (1, 1000),
    "capacity": (100, 1_000_000),
    "epsilon": (0, 1),
    "exploring": (1, 10**9),
}
_COUNTS = ("batch", "epochs", "minibatch", "replays", "capacity", "exploring")

Improved = tuple[SlotNetwork, Adam]
Learnable = FormTask | Simulator
"""A form or a search task, or the users fitted to a conversation."""


@dataclass(frozen=True)
class Layout:
    """What a slot network must know of a task."""

    domain: Domain
    tracker: Tracker
    kinds: int  # of action, for each slot
    reward_scale: float

    @classmethod
    def of(cls, task: Learnable) -> "Layout":
        if isinstance(task, Simulator):
            return cls(task.domain, LatestTurn.of(task.domain.table), 0, np.abs(task.behaviour.rewards).max() or 1)
        scale = max(abs(task.rewards.success), abs(task.rewards.turn)) or 1
        if isinstance(task, SearchTask):
            return cls(Search.of(task), SearchTracker.usual(), SearchKind.OPEN, scale)
        return cls(Form.of(task), SlotTracker.usual(len(task.slots)), Kind.READ_BACK, scale)

    def sizes(self) -> tuple[int, int, int, int]:
        """The features of a slot, the slots, the features of the whole call, and the actions."""
        state = jax.eval_shape(lambda: self.tracker.start(self.domain, 1))
        per_slot, whole = jax.eval_shape(features, state)
        allowed = jax.eval_shape(lambda at: self.domain.allowed(at), state)
        return len(per_slot), per_slot.shape[1], len(whole), len(allowed)


class Judged(NamedTuple):
    """Steps that were taken, as the network now sees them."""

    log_chance: Float[Array, " samples"]  # of the action that was taken
    old_chance: Float[Array, " samples"]
    advantage: Float[Array, " samples"]
    chosen: Bool[Array, " samples"]  # false where the line acted for the policy, as when an operator hands off
    penalty: Float[Array, " samples"]  # the value's error, less the bonus for entropy


class SlotLearner(Learner):
    """Keeps the steps of each `batch` of calls, and then leaves a subclass to `improve` on them."""

    name: ClassVar[str]

    policy: SlotPolicy
    adam: tuple[AnyArray, AnyArray, AnyArray]
    steps: Float[AnyArray, "room columns"]  # features, the mask, and then choice, chance and the two `targets`
    kept: Int[AnyArray, ""]
    settings: dict[str, AnyArray]
    reward_scale: Float[np.ndarray, ""]
    slots: int = eqx.field(static=True)
    calls_a_step: int = eqx.field(static=True)

    @classmethod
    def fresh(cls, task: Learnable, seed: int, settings: dict[str, float], **fields: Any) -> Self:
        for name, value in (settings | fields).items():
            least, most = _BOUNDS[name]
            if not least <= value <= most or (name in _COUNTS and value % 1):
                number = "a whole number" if name in _COUNTS else "a number"
                raise InputError(f"{cls.name}'s {name} must be {number} from {least:g} to {most:g}, not {value:g}")
        layout = Layout.of(task)
        each, slots, whole, action_count = layout.sizes()
        network = SlotNetwork.fresh(
            np.random.default_rng(seed), each, whole, layout.kinds, action_count - layout.kinds * slots
        )
        zeros, batch = np.zeros(sum(leaf.size for leaf in jax.tree.leaves(network)), np.float32), int(settings["batch"])
        shapes: dict[str, Any] = _no_steps(layout, batch) | {name: int(value) for name, value in fields.items()}
        return cls(
            SlotPolicy(layout.tracker, network),
            adam=(np.array(0, np.int32), zeros, zeros),
            settings={name: np.array(value, np.float32) for name, value in settings.items() if name != "batch"},
            reward_scale=np.array(layout.reward_scale, np.float32),
            calls_a_step=batch,
            **shapes,
        )

    def carried(self, task: FormTask) -> Self:
        """The same network on a task with other slots. The steps of a batch that is not yet full are dropped."""
        layout = Layout.of(task)
        policy, scale = replace(self.policy, tracker=layout.tracker), np.array(layout.reward_scale, np.float32)
        return replace(self, policy=policy, reward_scale=scale, **_no_steps(layout, self.batch))

    @property
    def batch(self) -> int:
        return self.calls_a_step

    @abstractmethod
    def improve(self) -> Improved:
        """Learn from the first `kept` of `steps`."""

    def next_plan(self) -> int:
        """The end of the batch that has begun, or else of the next."""
        return -(-(int(self.calls) + (int(self.kept) == 0)) // self.batch) * self.batch

    def plan(self, domain: Domain) -> Self:
        network, moments = _improve(self)
        policy, blank = replace(self.policy, network=network), np.zeros(self.steps.shape, np.float32)
        return replace(self, policy=policy, adam=moments, steps=blank, kept=np.array(0, np.int32))

    def observe(self, domain: Domain, episodes: Episodes) -> Self:
        """Add the calls' steps to those kept, without their padding."""
        states = replay(domain, self.policy.tracker, episodes)[0]
        states = jax.tree.map(lambda leaf: once(jnp.moveaxis(leaf, 0, -2).reshape(*leaf.shape[1:-1], -1)), states)
        seen = once(features(states))
        facts = [episodes.decisions.choice, episodes.decisions.probability, *self.targets(episodes, seen)]
        parts = [flattened(seen), domain.allowed(states), jnp.stack(facts).reshape(len(facts), -1)]
        columns = once(jnp.concatenate(once([part.astype(jnp.float32) for part in parts])))

        ends, row = jnp.cumsum(episodes.length), jnp.arange(len(self.steps)) - self.kept
        earlier = row >= ends[:, None]
        source = (row - (earlier * episodes.length[:, None]).sum(axis=0)) * len(ends) + earlier.sum(axis=0)
        source = once(jnp.clip(source, 0, columns.shape[1] - 1))
        steps = jnp.where((row >= 0)[:, None], columns.T.at[source].get(mode="promise_in_bounds"), self.steps)
        return replace(self, steps=steps, kept=jnp.minimum(self.kept + ends[-1], len(steps)))

    def targets(self, episodes: Episodes, seen: Features) -> tuple[Array, Array]:
        """What is kept of each step to learn from: here its advantage, and its return."""
        values = self.policy.network(*seen)[1].reshape(episodes.rewards.shape)
        discount, trace = self.settings["discount"], self.settings.get("trace", 1.0)
        advantage = advantages(episodes.rewards / self.reward_scale, values, episodes.taken, discount, trace)
        return advantage, advantage + values

    def read(self, steps: Float[Array, "samples columns"]) -> tuple[Features, Array, Array]:
        """Their features, their masks, and their last four columns."""
        network = self.policy.network
        columns, each = once(steps.T), network.slot.weight.shape[1]
        whole = each * self.slots + network.call.weight.shape[1] - len(network.slot.weight)
        per_slot = columns[: each * self.slots].reshape(each, self.slots, len(steps))
        return (per_slot, columns[each * self.slots : whole]), columns[whole:-4] > 0, columns[-4:]

    def judge(self, network: SlotNetwork, steps: Float[Array, "samples columns"]) -> Judged:
        seen, allowed, (choice, old_chance, advantage, returned) = self.read(steps)
        logits, value = network(*seen)
        logs, taken = log_chances(logits, allowed), allowed & (jnp.arange(len(allowed))[:, None] == choice)
        penalty = VALUE_WEIGHT * (value - returned) ** 2 - self.settings["entropy"] * entropy(logs)
        return Judged(jnp.where(taken, logs, 0).sum(axis=0), old_chance, advantage, taken.any(axis=0), penalty)

    def descend(self, loss: Callable[[SlotNetwork, Array], Array], times: Array | int) -> Improved:
        """Take so many of Adam's steps. The loss is told which of them it is."""
        weights, network_of = ravel_pytree(self.policy.network)  # Adam is then one loop, and not one an array

        def step(number: Array, carried: tuple[Array, Adam]) -> tuple[Array, Adam]:
            weights, moments = carried
            gradient = once(ravel_pytree(jax.grad(loss)(once(network_of(weights)), number))[0])
            direction, moments = adam(within_norm(gradient, MAX_NORM), moments)
            return weights - self.settings["rate"] * direction, moments

        weights, moments = jax.lax.fori_loop(0, times, step, (weights, self.adam))
        return network_of(weights), moments


_improve = compiled(lambda learner: learner.improve())


def _no_steps(layout: Layout, batch: int) -> dict[str, Any]:
    each, slots, whole, action_count = layout.sizes()
    room = min(batch * layout.domain.max_steps, _MAX_KEPT)
    steps = np.zeros((room, each * slots + whole + action_count + 4), np.float32)
    return {"steps": steps, "kept": np.array(0, np.int32), "slots": slots}
