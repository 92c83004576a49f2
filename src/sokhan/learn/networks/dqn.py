"""Deep Q-learning (Mnih et al. 2015) of a slot network, with masked actions and a dueling head (Wang et al. 2016)."""

from dataclasses import replace
from typing import ClassVar, Self

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.dialogue.axes import AnyArray, positions
from sokhan.dialogue.compiling import compiled, once
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.features import Features
from sokhan.dialogue.slot_network import EpsilonGreedy, SlotNetwork, q_values
from sokhan.dialogue.turn import Domain
from sokhan.learn.networks.learner import Improved, Learnable, SlotLearner
from sokhan.task.form import FormTask


class Dqn(SlotLearner):
    """The target network is the one that played the latest batch of calls."""

    name: ClassVar[str] = "dqn"

    policy: EpsilonGreedy
    minibatch: int = eqx.field(static=True)
    capacity: int = eqx.field(static=True)
    memory: Float[AnyArray, "capacity columns"] = None  # a ring of steps, so a step's next state is the next row's
    stored: Int[AnyArray, ""] = None  # steps, ever

    @classmethod
    def start(
        cls,
        task: Learnable,
        seed: int = 0,
        *,
        rate: float = 1e-3,
        batch: float = 10,
        replays: float = 32,
        minibatch: float = 64,
        capacity: float = 6000,
        discount: float = 0.99,
        epsilon: float = 0.3,
        exploring: float = 4000,
    ) -> Self:
        settings = {"rate": rate, "batch": batch, "replays": replays, "discount": discount}
        settings |= {"epsilon": epsilon, "exploring": exploring}
        fresh = cls.fresh(task, seed, settings, minibatch=minibatch, capacity=capacity)
        policy = EpsilonGreedy(fresh.policy.tracker, fresh.policy.network, fresh.settings["epsilon"])
        return replace(fresh, policy=policy)._forgetting()

    def carried(self, task: FormTask) -> Self:
        return super().carried(task)._forgetting()

    def _forgetting(self) -> Self:
        room = max(self.capacity, len(self.steps))
        return replace(self, memory=np.zeros((room, self.steps.shape[1]), np.float32), stored=np.array(0, np.int32))

    def targets(self, episodes: Episodes, seen: Features) -> tuple[Array, Array]:
        """Each step's reward, and whether its call goes on."""
        return episodes.rewards / self.reward_scale, positions(episodes.rewards) + 1 < episodes.length

    def plan(self, domain: Domain) -> Self:
        """Exploring falls in a straight line, to nothing after `exploring` calls."""
        memory, stored = _remembered(self)
        learner = SlotLearner.plan(replace(self, memory=memory, stored=stored), domain)
        left = max(1 - int(self.calls) / float(self.settings["exploring"]), 0)
        return replace(
            learner, policy=replace(learner.policy, epsilon=np.array(left * self.settings["epsilon"], np.float32))
        )

    def improve(self) -> Improved:
        memory, filled = jnp.asarray(self.memory), jnp.minimum(self.stored, len(self.memory))

        def loss(network: SlotNetwork, number: Array) -> Float[Array, ""]:
            random = RandomNumbers.of(self.adam[0] + number, jnp.arange(self.minibatch))
            rows = once(jnp.minimum((random.uniform(0) * filled).astype(jnp.int32), filled - 1))
            now, then = (memory.at[at].get(mode="promise_in_bounds") for at in (rows, (rows + 1) % len(memory)))
            return self.loss(network, now, then)

        return self.descend(loss, -(-self.settings["replays"].astype(jnp.int32) * self.kept // self.minibatch))

    def loss(self, network: SlotNetwork, now: Array, then: Array) -> Float[Array, ""]:
        """Each row of `then` is the step after that of `now`."""
        (seen, allowed, (choice, _, reward, goes_on)), (next_seen, next_allowed, _) = map(self.read, (now, then))
        ahead = _best(q_values(self.policy.network, next_seen), next_allowed)
        target = jax.lax.stop_gradient(reward + jnp.where(goes_on > 0, self.settings["discount"] * ahead, 0))
        taken = allowed & (positions(allowed) == choice)  # none, where the line acted for the policy
        return (jnp.where(taken, q_values(network, seen) - target, 0) ** 2).sum() / len(now)


def _best(q: Float[Array, "actions samples"], allowed: Bool[Array, "actions samples"]) -> Float[Array, " samples"]:
    return q.max(axis=0, where=allowed, initial=-1e3)


@compiled
def _remembered(learner: Dqn) -> tuple[Array, Array]:
    new, room = jnp.arange(len(learner.steps)), len(learner.memory)
    rows = jnp.where(new < learner.kept, (learner.stored + new) % room, room)
    return jnp.asarray(learner.memory).at[rows].set(learner.steps, mode="drop"), learner.stored + learner.kept
