"""The on-line learner of Habibi, Sameti and Setareh, section 3: Q is the sum of Table 1's rewards."""

from dataclasses import replace
from typing import Self

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import NO, YES, Form, Kind
from sokhan.dialogue.tables import ProportionalTable, new_table
from sokhan.errors import InputError
from sokhan.learn.learner import Learner
from sokhan.learn.visits import Visits
from sokhan.task.form import FormTask

# Table 1, as (after a yes, after a no).
SELECTED = (5.0, -2.0)
NOT_SELECTED = (-3.0, 2.0)
CONFIRMATION = (-4.0, 4.0)
# The paper gives neither, and Q / ΣQ needs every Q above zero.
INITIAL_Q, FLOOR = 20.0, 1.0


class PaperLearner(Learner):
    policy: ProportionalTable
    gamma: Float[np.ndarray, ""]

    @classmethod
    def start(
        cls, task: FormTask, gamma: float = 0.85, initial_q: float = INITIAL_Q, floor: float = FLOOR
    ) -> "PaperLearner":
        if not (0 <= gamma <= 1 and floor > 0):
            raise InputError("the paper's learner needs gamma from 0 to 1, and a floor above 0")
        slots = len(task.slots)
        tracker = SlotTracker.usual(slots, remembers=False)
        return cls(
            ProportionalTable(tracker, new_table(slots, initial_q), np.array(floor, np.float32)),
            np.array(gamma, np.float32),
        )

    def observe(self, domain: Form, episode: Episodes) -> Self:
        visits = Visits.of(domain, self.policy.tracker, episode)
        kind, answer = episode.decisions.action.kind[:, 0], (episode.observations.answer * episode.taken)[:, 0]
        rewards = _implicit(visits, kind, answer) + _explicit(visits, kind, answer, self.gamma)
        q = jnp.asarray(self.policy.q).at[visits.row].add(jnp.where(visits.is_open, rewards, 0))
        return replace(self, policy=replace(self.policy, q=q))


def _implicit(visits: Visits, kind: Array, answer: Array) -> Float[Array, "steps columns"]:
    """A needless confirmation is punished and a needed one rewarded. The state's other actions get the opposite."""
    answered = _next(answer != 0)
    decision = visits.decided.cumsum()
    to_this_question = (kind == Kind.CONFIRM) & (decision[answered] == decision)
    reward = _by_answer(CONFIRMATION, answer[answered] * to_this_question)
    return jnp.where(visits.chosen, reward, -reward)


def _explicit(visits: Visits, kind: Array, answer: Array, gamma: np.ndarray) -> Float[Array, "steps columns"]:
    """The judgement at the goal, discounted by the decisions left before it. A hang-up brings none.

    Where a no to the read-back leads to repair, each answer to it judges the decisions since the last.
    """
    is_judgement = (kind == Kind.READ_BACK) & (answer != 0)
    judged_at = _next(is_judgement)
    judgement = (answer * is_judgement)[judged_at]
    overruled = ((kind == Kind.SUBMIT) & (answer == NO)).any()  # by the backend's verdict
    judgement = jnp.where(overruled & (judgement == YES), NO, judgement)
    decision = visits.decided.cumsum()
    discount = gamma ** (decision[judged_at] - decision)[:, None]

    together = visits.same_state & (judged_at[:, None] == judged_at[None])
    ever_selected = (together[:, :, None] & visits.chosen[None]).any(axis=1)
    selected, passed_over = _by_answer(SELECTED, judgement), _by_answer(NOT_SELECTED, judgement)
    return discount * (visits.chosen * selected + ~ever_selected * passed_over)


def _next(marked: Bool[Array, " steps"]) -> Int[Array, " steps"]:
    """For each step, the first marked one from there on, or the last step if there is none."""
    return jax.lax.cummin(jnp.where(marked, jnp.arange(len(marked)), len(marked) - 1), reverse=True)


def _by_answer(rewards: tuple[float, float], answer: Int[Array, " steps"]) -> Float[Array, "steps 1"]:
    return jnp.where(answer == 0, 0, jnp.where(answer == YES, *rewards))[:, None]
