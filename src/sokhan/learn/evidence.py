"""What a finished call shows about the caller and the recogniser, as counts.

A line never learns the caller's goal, but by the end of a call the tracker's beliefs are the posterior over it. They
stand in for the truth: this is the expectation step of on-line EM.
"""

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import AnyArray, product, some, total
from sokhan.dialogue.beliefs import CONFIDENCES, SlotTracker, chance_of
from sokhan.dialogue.episodes import Episodes, replay, steps_as_calls
from sokhan.dialogue.form import NO, Event, Form, FormAction, FormObservation, Kind
from sokhan.dialogue.padding import resized_rows
from sokhan.dialogue.turn import Stored
from sokhan.learn.counting import count_hearings, tally, under_last_goal

OCCASIONS = (
    "hangs_up",
    "volunteers",
    "hears_both",
    "hears_neither",
    "corrects",
    "notices",
    "uses_keys",
    "keys_miss",
    "backend_refuses",
)


class Evidence(Stored):
    """Rows are the slots, and last the yes or no. A pair is how often a thing happened, and how often it could."""

    heard: Float[AnyArray, "rows 2 confidences"]  # alone and crowded
    right: Float[AnyArray, "rows 2 confidences"]
    missed: Float[AnyArray, "rows 2"]
    habits: dict[str, Float[AnyArray, "2"]]

    @classmethod
    def none(cls, slots: int) -> "Evidence":
        cells = np.zeros((slots + 1, 2, len(CONFIDENCES)), np.float32)
        return cls(
            cells, cells, np.zeros((slots + 1, 2), np.float32), {name: np.zeros(2, np.float32) for name in OCCASIONS}
        )

    def resized(self, slots: int) -> "Evidence":
        heard, right, missed = (resized_rows(rows, slots) for rows in (self.heard, self.right, self.missed))
        return Evidence(heard, right, missed, self.habits)

    @property
    def turns(self) -> Float[AnyArray, ""]:
        return self.habits["hangs_up"][1]


def evidence_of(form: Form, tracker: SlotTracker, episode: Episodes) -> Evidence:
    final = replay(form, tracker, episode)[1]
    action, heard, taken = steps_as_calls((episode.decisions.action, episode.observations, episode.taken))
    known = under_last_goal(taken & ((heard.event == Event.RESTART) | (heard.event == Event.REFUSED)))
    heard_right, held_right = chance_of(final, heard.values[0]), chance_of(final, action.values)
    return evidence_in(form, action, heard, heard_right, held_right, known, taken)


def evidence_in(
    form: Form,
    action: FormAction,
    heard: FormObservation,
    heard_right: Float[Array, "slots steps"],
    held_right: Float[Array, "slots steps"],
    known: Bool[Array, " steps"],
    taken: Bool[Array, " steps"],
) -> Evidence:
    """Where the goal is `known`, `heard_right` and `held_right` are the chances of the top and the action's values."""
    said, answer = heard.said, heard.answer
    replied = taken & action.waits & (heard.event == Event.NONE)
    judged = replied & known

    checks_out = product(jnp.where(action.check, held_right, 1))
    answered = action.yes_or_no & (answer != 0)
    offered = replied & (action.kind == Kind.KEYPAD)
    keyed = offered & some(said & action.ask & (heard.confidences[0] >= 1))
    counted = said & judged & ~keyed, answered & judged & ~keyed
    hearings, right = count_hearings(heard, heard.crowded, counted, heard_right, checks_out)

    asked = jnp.where(replied & ~offered & (answer == 0), total(action.ask), 0)
    if form.needs is not None:  # "but it is one way" is no missed answer to the question for the return date
        asked = jnp.where(some(said & (form.needs.dependents != 0)) & ~some(said & action.ask), 0, asked)
    expected = jnp.concatenate([action.ask & (asked == 1), (replied & action.yes_or_no)[None]])
    came = jnp.concatenate([said, (answered | some(said))[None]])
    got = total(said & action.ask)
    echoed = judged & some(action.check) & ~action.yes_or_no
    repairable = action.yes_or_no & ~(form.judged & (action.kind == Kind.READ_BACK))
    return Evidence(
        heard=hearings,
        right=right,
        missed=tally(~came, expected, axis=-1),
        habits={
            "hangs_up": tally(heard.event == Event.HANG_UP, taken & action.waits & some(action.ask | action.check)),
            "volunteers": tally(some(said & ~action.ask), asked == 1),
            "hears_both": tally(got > 1, asked > 1),
            "hears_neither": tally(got == 0, asked > 1),
            "corrects": tally(some(said), (judged & repairable & (answer == NO)) * (1 - checks_out)),
            "notices": tally(answer == NO, echoed * (1 - checks_out)),
            "uses_keys": tally(keyed, offered),
            "keys_miss": tally(~some(said), offered & ~keyed),
            "backend_refuses": tally(heard.event == Event.REFUSED, taken & (action.kind == Kind.SUBMIT)),
        },
    )
