"""The default learner: spend real calls on learning how callers behave, and computation on the policy."""

from dataclasses import replace
from typing import Self

import equinox as eqx
import jax.numpy as jnp
import numpy as np
from jaxtyping import Float, Int

from sokhan.callers.ranges import Ranges
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import Form
from sokhan.dialogue.padding import resized
from sokhan.dialogue.plan import Plan
from sokhan.dialogue.rules import Rules
from sokhan.learn.borrowing import Borrowed, fit_with
from sokhan.learn.counting import MEMORY, faded
from sokhan.learn.evidence import Evidence, evidence_of
from sokhan.learn.fitting import keypad_helps, tracker_for
from sokhan.learn.learner import UNPLANNED, Learner
from sokhan.learn.planner import MAX_EXACT_SLOTS, exact_plan
from sokhan.learn.thresholds import tune_thresholds
from sokhan.task.form import FormTask

_MOST_CALLS_BETWEEN_PLANS = 1000


class DefaultLearner(Learner):
    policy: Rules | Plan
    evidence: Evidence
    ranges: Ranges
    planned_at: Int[np.ndarray, ""]
    borrowed: Borrowed | None = None  # from the line's other tasks
    expected: Float[np.ndarray, ""] = eqx.field(default_factory=UNPLANNED.copy)  # the policy's score on the model

    @classmethod
    def start(cls, task: FormTask) -> "DefaultLearner":
        return cls(Rules.usual(Form.of(task)), Evidence.none(len(task.slots)), Ranges.of(task), np.array(0, np.int32))

    def resized(self, slots: int) -> Self:
        policy, evidence = resized(self.policy, slots), resized(self.evidence, slots)
        borrowed = self.borrowed and resized(self.borrowed, slots)
        return replace(self, policy=policy, evidence=evidence, ranges=resized(self.ranges, slots), borrowed=borrowed)

    @property
    def _solvable(self) -> bool:
        """Whether the form is small and plain enough for an exact plan."""
        return len(self.ranges.sizes) <= MAX_EXACT_SLOTS and self.ranges.plain

    def observe(self, domain: Form, episode: Episodes) -> Self:
        more = evidence_of(domain, self.policy.tracker, episode)
        # A call far longer than most counts for less, so that a few callers who play with the line cannot steer it.
        guess = 2 * domain.own_slots + 2
        usual_turns = (self.evidence.turns + 5 * guess) / (jnp.minimum(self.calls, MEMORY) + 5)
        weight = jnp.minimum(2.5 * usual_turns / jnp.maximum(more.turns, 1), 1) ** 3
        return replace(self, evidence=faded(self.evidence, more, weight=weight))

    def next_plan(self) -> int:
        """Planning again is worth it once the evidence has grown by a share, which is larger where planning is dear."""
        growth, fewest = (0.2, 1) if self._solvable else (0.7, 8)
        planned_at = int(self.planned_at)
        return planned_at + min(max(int(planned_at * growth), fewest), _MOST_CALLS_BETWEEN_PLANS)

    def plan(self, domain: Form) -> Self:
        model = fit_with(self.evidence, self.borrowed)
        old = self.policy.tracker
        tracker = replace(tracker_for(model), changes=old.changes, rescorer=old.rescorer)
        policy: Rules | Plan
        if self._solvable:
            policy = replace(exact_plan(domain, model), tracker=tracker)
            expected = float(policy.q[:, 0].max())
        else:
            start = self.policy if isinstance(self.policy, Rules) else Rules.usual(domain)
            start = replace(start, tracker=tracker, offers_keys=keypad_helps(model))
            policy, expected = tune_thresholds(domain, model.caller(self.ranges), start, seed=int(self.calls))
        return replace(self, policy=policy, planned_at=self.calls, expected=np.array(expected, np.float32))
