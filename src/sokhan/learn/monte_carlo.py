"""On-policy first-visit Monte Carlo control: Figure 2 of Habibi, Sameti and Setareh, on the task's own score."""

from dataclasses import replace
from typing import Self

import jax.numpy as jnp
import numpy as np

from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import Form
from sokhan.dialogue.tables import EpsilonSoftTable, Table, new_table
from sokhan.errors import InputError
from sokhan.learn.learner import Learner
from sokhan.learn.visits import Visits
from sokhan.task.form import FormTask


class MonteCarloLearner(Learner):
    policy: EpsilonSoftTable
    counts: Table  # of the returns that each Q is the mean of

    @classmethod
    def start(cls, task: FormTask, epsilon: float = 0.1, initial_q: float = 0.0) -> "MonteCarloLearner":
        if not 0 < epsilon <= 1:
            raise InputError("the Monte Carlo learner needs epsilon above 0 and at most 1")
        slots = len(task.slots)
        tracker = SlotTracker.usual(slots, remembers=False)
        return cls(
            EpsilonSoftTable(tracker, new_table(slots, initial_q), np.array(epsilon, np.float32)), new_table(slots, 0)
        )

    def observe(self, domain: Form, episode: Episodes) -> Self:
        visits = Visits.of(domain, self.policy.tracker, episode)
        earlier = jnp.tril(visits.same_state, -1)
        first_visit = visits.chosen & ~(earlier[:, :, None] & visits.chosen[None]).any(axis=1)

        q, counts = jnp.asarray(self.policy.q), jnp.asarray(self.counts).at[visits.row].add(first_visit)
        step = jnp.where(first_visit, (episode.returns - q[visits.row]) / counts[visits.row], 0)
        return replace(self, policy=replace(self.policy, q=q.at[visits.row].add(step)), counts=counts)
