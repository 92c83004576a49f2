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
from sokhan.learn.learner import Learner
from sokhan.task.form import FormTask

_MOST_STATES = 27


def describe_form(task: FormTask, learner: Learner) -> list[str]:
    """What the policy does and, if the learner keeps a model of its callers, what it has found."""
    names, policy = [name.replace("_", " ") for name in task.slots], learner.policy
    if isinstance(policy, TablePolicy):
        return _table_in_words(names, policy, "confirm" in task.actions)
    found = _callers_in_words(names, learner) if isinstance(learner, DefaultLearner) and learner.calls else []
    form = Form.of(task)
    offers = form.keyable & policy.offers_keys if isinstance(policy, Rules | Plan) else ()
    keypad = [f"Offer the keypad for the {names[slot]} when speech keeps failing." for slot in np.flatnonzero(offers)]
    return _thresholds_in_words(names, form, policy) + keypad + found


def _thresholds_in_words(names: list[str], form: Form, policy: Policy) -> list[str]:
    opening, last, midway = jax.device_get(_probe(form, likeliest(policy)))
    asked = [name for name, asks in zip(names, opening.ask[:, 0], strict=True) if asks]
    lines = [f"Begin by asking for the {' and the '.join(asked)}." if asked else "Begin by reading the defaults back."]
    for slot, name in enumerate(names):
        own = slice(slot * len(CONFIDENCES), (slot + 1) * len(CONFIDENCES))
        doubts = {
            f"Ask for the {name} again": last.ask[slot, own],
            f"Confirm the {name}": last.check[slot, own] & (last.kind[own] == Kind.CONFIRM),
        }
        echoes = {f"Echo the {name} inside the next question": midway.check[slot, own] & midway.ask[:, own].any(axis=0)}
        lines += [f"{what} {_stretches(when)}." for what, when in (doubts | echoes).items() if when.any()]
        if not any(when.any() for when in doubts.values()):
            lines.append(f"Take the {name} to the read-back at any confidence.")
    return lines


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


def _stretches(when: np.ndarray) -> str:
    if when.all():
        return "at any confidence"
    parts, start = [], 0
    for holds, run in groupby(when):
        end = start + len(list(run))
        low, high = CONFIDENCES[start] - 0.01, CONFIDENCES[end - 1] + 0.01
        if holds:
            between = f"from {low:.2f} to {high:.2f}"
            parts.append(f"below {high:.2f}" if start == 0 else f"above {low:.2f}" if end == len(when) else between)
        start = end
    return " and ".join(parts)


def _table_in_words(names: list[str], policy: TablePolicy, confirms: bool) -> list[str]:
    """The likeliest action in each state that offers a choice and has been met."""
    q = np.asarray(policy.q)
    met = np.flatnonzero(np.ptp(q, axis=1) > 0)
    marks = np.array(np.unravel_index(met, (3,) * len(names))).T
    lines = []
    for row, state in [(row, state) for row, state in zip(met, marks, strict=True) if confirms and 1 in state][
        :_MOST_STATES
    ]:
        is_open = np.append(state == 1, True)
        shares = np.where(is_open, policy.shares(q[row, :, None], is_open[:, None])[:, 0], 0)
        go_on = f"ask for the {names[state.argmin()]}" if 0 in state else "go to the goal"
        action = [*(f"confirm the {name}" for name in names), go_on][shares.argmax()]
        lines.append(f"In state ({', '.join(map(str, state))}), {action} ({shares.max():.0%} of the time).")
    key = f"A state marks the {', '.join(names)} as 0 unknown, 1 known or 2 confirmed."
    return [key, *lines] if lines else ["It has no preference between any actions yet."]


def _callers_in_words(names: list[str], learner: DefaultLearner) -> list[str]:
    model = fit_with(learner.evidence, learner.borrowed)
    lines = [
        f"Answers for the {name}: {alone.missed:.0%} missed, and {_wrong_share(learner, slot):.0%} of the rest wrong."
        for slot, (name, (alone, _)) in enumerate(zip(names, model.rows, strict=False))
    ]
    return [*lines, f"{model.habits.hangs_up:.1%} of callers hang up at each turn."]


def _wrong_share(learner: DefaultLearner, slot: int) -> float:
    heard, right = (np.asarray(counts)[slot].sum() for counts in (learner.evidence.heard, learner.evidence.right))
    return float(1 - right / heard) if heard else 0.0
