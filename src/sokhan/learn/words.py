"""A form's policy in words."""

from dataclasses import replace
from itertools import groupby

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array

from sokhan.dialogue.axes import AnyArray, positions
from sokhan.dialogue.beliefs import CONFIDENCES
from sokhan.dialogue.compiling import compiled, once
from sokhan.dialogue.form import NOTHING, Form, FormAction, FormObservation, Kind, listening
from sokhan.dialogue.likeliest import likeliest
from sokhan.dialogue.plan import Plan
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.tables import TablePolicy
from sokhan.dialogue.turn import Policy, decide
from sokhan.learn.borrowing import fit_with
from sokhan.learn.default import DefaultLearner
from sokhan.learn.habits import Habit
from sokhan.learn.learner import Learner
from sokhan.task.form import FormTask

_MOST_STATES = 27
_CHECKS = {
    "ask_again": "Ask for the {} again",
    "confirm": "Confirm the {}",
    "echo": "Echo the {} inside the next question",
}


def describe_form(task: FormTask, learner: Learner) -> list[Habit]:
    """What the policy does and, if the learner keeps a model of its callers, what it has found."""
    slots, policy = list(task.slots), learner.policy
    if isinstance(policy, TablePolicy):
        return _table_in_words(slots, policy, "confirm" in task.actions)
    found = _callers_in_words(slots, learner) if isinstance(learner, DefaultLearner) and learner.calls else []
    form = Form.of(task)
    offers = form.keyable & policy.offers_keys if isinstance(policy, Rules | Plan) else ()
    keypad = [
        Habit(f"Offer the keypad for the {_name(slots[slot])} when speech keeps failing.", "keypad", slots[slot])
        for slot in np.flatnonzero(offers)
    ]
    return _thresholds_in_words(slots, form, policy) + keypad + found


def _name(slot: str) -> str:
    return slot.replace("_", " ")


def _thresholds_in_words(slots: list[str], form: Form, policy: Policy) -> list[Habit]:
    opening, last, midway = jax.device_get(_probe(form, likeliest(policy)))
    asked = [slot for slot, asks in zip(slots, opening.ask[:, 0], strict=True) if asks]
    first = f"asking for the {' and the '.join(map(_name, asked))}" if asked else "reading the defaults back"
    habits = [Habit(f"Begin by {first}.", "opening", figures={"slots": asked})]
    for place, slot in enumerate(slots):
        own = slice(place * len(CONFIDENCES), (place + 1) * len(CONFIDENCES))
        checks = {
            "ask_again": _stretches(last.ask[place, own]),
            "confirm": _stretches(last.check[place, own] & (last.kind[own] == Kind.CONFIRM)),
            "echo": _stretches(midway.check[place, own] & midway.ask[:, own].any(axis=0)),
        }
        habits += [
            Habit(f"{_CHECKS[kind].format(_name(slot))} {_when(stretches)}.", kind, slot, {"stretches": stretches})
            for kind, stretches in checks.items()
            if stretches
        ]
        if not (checks["ask_again"] or checks["confirm"]):
            habits.append(Habit(f"Take the {_name(slot)} to the read-back at any confidence.", "unchecked", slot))
    return habits


@compiled
def _probe(form: Form, policy: Policy) -> tuple[FormAction, ...]:
    """The first action, and the action once each slot is heard at each confidence: last of all, and in its turn."""
    probes = form.slots * len(CONFIDENCES)
    probed, confidence = np.arange(probes) // len(CONFIDENCES), np.tile(CONFIDENCES, form.slots)
    start = policy.tracker.start(form, probes)
    slot, zeros = positions(start.best), jnp.zeros(probes, jnp.int32)
    # One id for every slot would break any `differ`, so these stand apart from the task's constraints.
    free = replace(form, constraints=())
    opens = jnp.full((1, form.slots, probes), -1)  # every slot applies once the ones before it are heard
    listen = form.action(start, zeros + listening(form.slots))

    def heard(state: Array, which: Array, confidence: AnyArray) -> Array:
        values, confidences = jnp.where(which, slot, NOTHING)[None], jnp.where(which, confidence, 0)[None]
        observation = FormObservation(values, confidences, start.best, zeros, zeros * 0.0, zeros, opens)
        return once(policy.tracker.track(free, state, listen, observation))

    def action(sure: Array, last: Array) -> FormAction:
        return decide(form, policy, heard(heard(start, sure, jnp.ones(probes)), last, confidence), zeros * 0.0).action

    nothing = np.zeros((form.slots, probes), bool)
    cases = np.array([(nothing, nothing), (slot != probed, slot == probed), (slot < probed, slot == probed)])
    actions = jax.lax.map(lambda case: action(*case), jnp.asarray(cases))
    return tuple(jax.tree.map(lambda leaf, case=case: leaf[case], actions) for case in range(len(cases)))


def _stretches(when: np.ndarray) -> list[tuple[float, float]]:
    """Of the confidences at which it holds. One that reaches an end of the scale has 0 or 1 there."""
    stretches, start = [], 0
    for holds, run in groupby(when):
        end = start + len(list(run))
        low, high = (round(float(edge), 2) for edge in (CONFIDENCES[start] - 0.01, CONFIDENCES[end - 1] + 0.01))
        if holds:
            stretches.append((low if start else 0.0, high if end < len(when) else 1.0))
        start = end
    return stretches


def _when(stretches: list[tuple[float, float]]) -> str:
    if stretches == [(0, 1)]:
        return "at any confidence"
    return " and ".join(
        f"below {high:.2f}" if low == 0 else f"above {low:.2f}" if high == 1 else f"from {low:.2f} to {high:.2f}"
        for low, high in stretches
    )


def _table_in_words(slots: list[str], policy: TablePolicy, confirms: bool) -> list[Habit]:
    """The likeliest action in each state that offers a choice and has been met."""
    q, names = np.asarray(policy.q), [*map(_name, slots)]
    met = np.flatnonzero(np.ptp(q, axis=1) > 0)
    marks = np.array(np.unravel_index(met, (3,) * len(names))).T
    choosing = [(row, state) for row, state in zip(met, marks, strict=True) if confirms and 1 in state]
    habits = []
    for row, state in choosing[:_MOST_STATES]:
        is_open = np.append(state == 1, True)
        shares = np.where(is_open, policy.shares(q[row, :, None], is_open[:, None])[:, 0], 0)
        go_on = f"ask for the {names[state.argmin()]}" if 0 in state else "go to the goal"
        action = [*(f"confirm the {name}" for name in names), go_on][shares.argmax()]
        figures = {"confirms": [*slots, None][shares.argmax()], "share": float(shares.max())}
        words = f"In state ({', '.join(map(str, state))}), {action} ({shares.max():.0%} of the time)."
        habits.append(Habit(words, "state", "".join(map(str, state)), figures))
    key = Habit(f"A state marks the {', '.join(names)} as 0 unknown, 1 known or 2 confirmed.", "states")
    return [key, *habits] if habits else [Habit("It has no preference between any actions yet.", "no_preference")]


def _callers_in_words(slots: list[str], learner: DefaultLearner) -> list[Habit]:
    model, habits = fit_with(learner.evidence, learner.borrowed), []
    for place, (slot, (alone, _)) in enumerate(zip(slots, model.rows, strict=False)):
        missed, wrong = float(alone.missed), _wrong_share(learner, place)
        words = f"Answers for the {_name(slot)}: {missed:.0%} missed, and {wrong:.0%} of the rest wrong."
        habits.append(Habit(words, "heard", slot, {"missed": missed, "wrong": wrong}))
    share = float(model.habits.hangs_up)
    return [*habits, Habit(f"{share:.1%} of callers hang up at each turn.", "hang_ups", figures={"share": share})]


def _wrong_share(learner: DefaultLearner, slot: int) -> float:
    heard, right = (np.asarray(counts)[slot].sum() for counts in (learner.evidence.heard, learner.evidence.right))
    return float(1 - right / heard) if heard else 0.0
