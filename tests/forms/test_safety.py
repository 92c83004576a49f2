"""No policy, and no run of hearings, completes a form without a yes to its read-back."""

import random
from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lines import coach, ring, says
from trips import SLOTS, TRIP

from sokhan.call.call import Call
from sokhan.call.manager import DialogueManager
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.compiling import compiled, once
from sokhan.dialogue.form import NOTHING, YES, Event, Form, FormObservation, Kind, Outcome, action_index
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.turn import Greedy, Policy, decide
from sokhan.language.acts import Act

CALLS, MENU = 512, action_index(Kind.HAND_OFF, 2) + 1


class Reckless(Policy):
    tracker: SlotTracker
    weights: np.ndarray

    def probabilities(self, state, allowed):
        return self.weights


class Stubborn(Greedy):
    tracker: SlotTracker
    weights: np.ndarray

    def preferences(self, state):
        return self.weights


@compiled
def play(form, policy, observations, draws):
    def step(state, given):
        heard, draw = given
        action = decide(form, policy, state, draw).action
        backend = jnp.where(heard.event == Event.PERSON, Event.REFUSED, Event.ACCEPTED)
        heard = FormObservation(**vars(heard) | {"event": jnp.where(action.kind == Kind.SUBMIT, backend, heard.event)})
        return once(policy.tracker.track(form, state, action, heard)), (action, state.outcome)

    return jax.lax.scan(step, policy.tracker.start(form, CALLS), (observations, draws))[1]


def hearings(generator, steps):
    def ids(shape, share):
        return np.where(generator.random(shape) < share, generator.integers(3, size=shape), NOTHING).astype(np.int32)

    events = generator.choice([*range(len(Event))], (steps, CALLS), p=[0.92] + [0.01] * 8)
    return FormObservation(
        values=ids((steps, 1, 2, CALLS), 0.35),
        confidences=generator.random((steps, 1, 2, CALLS), np.float32),
        denies=ids((steps, 2, CALLS), 0.03),
        answer=generator.choice([1, 1, 0, -1], (steps, CALLS)).astype(np.int32),
        answer_confidence=generator.random((steps, CALLS), np.float32),
        event=events.astype(np.int32),
    )


@pytest.mark.parametrize("kind", [Reckless, Stubborn])
def test_a_form_is_submitted_only_on_a_yes_to_exactly_its_values(kind):
    submitted = []

    @settings(max_examples=40)
    @given(st.integers(0, 2**32 - 1), st.sets(st.sampled_from(["ask_again", "confirm", "echo", "choose", "hand_off"])))
    def check(seed, actions):
        generator, form = np.random.default_rng(seed), Form.of(coach(actions=["ask", *actions]))
        weights = generator.choice([0, 1, 0.3, -5, 1e30, np.inf, -np.inf, np.nan], (MENU, CALLS)).astype(np.float32)
        weights[-2, ::2] = np.inf  # half of them want nothing but to submit
        heard, draws = hearings(generator, form.max_steps), generator.random((form.max_steps, CALLS), np.float32)
        action, outcome = jax.device_get(play(form, kind(SlotTracker.usual(2), weights), heard, draws))

        going = np.cumsum(outcome != Outcome.OPEN, axis=0) == 0
        assert not going[-1].any()
        assert ((action.kind <= Kind.READ_BACK) & going).sum(axis=0).max() <= 25
        step, call = np.nonzero(going & (action.kind == Kind.SUBMIT))
        values, also_said = action.values[step, :, call], heard.values[step - 1, 0, :, call]
        assert (step > 0).all() and (values != NOTHING).all()
        assert (action.kind[step - 1, call] == Kind.READ_BACK).all()
        assert action.check[step - 1, :, call].all() and (action.values[step - 1, :, call] == values).all()
        assert (heard.answer[step - 1, call] == YES).all()
        assert ((also_said == NOTHING) | (also_said == values)).all()
        assert (heard.denies[step - 1, :, call] != values).all()
        ending = outcome[going.sum(axis=0), np.arange(CALLS)]
        assert set(np.flatnonzero(ending == Outcome.COMPLETED)) <= set(call)
        submitted.append(len(step))

    check()
    assert sum(submitted) > 500


def test_no_policy_can_go_on_reading_back_after_two_sure_yeses():
    rules = Rules.usual(Form.of(coach()))
    call = ring(coach(), replace(rules, submit_above=np.array([2.0], np.float32))).take(
        says(origin="Qom", destination="Yazd")
    )
    assert call.prompt.kind == "read_back"
    once_agreed = call.take(says(0.99, "yes"))
    assert not once_agreed.submitting and once_agreed.take(says(0.99, "yes")).submitting


SAYABLE = {
    "destination": ["Yazd", "Qom"],
    "leaving": ["2031-05-05", "2031-05-08"],
    "round_trip": [True, False],
    "returning": ["2031-05-06", "2031-05-09"],
    "children": [0, 2],
    "extras": [("meal",), ("blanket",), ("meal", "blanket"), ()],
    "diet": ["vegan", "halal"],
    "passenger": ["Sara", "Ali"],
}


def anything_said(generator, prompt):
    """Mostly what was asked for, and often something else too."""
    confidence = generator.choice([1.0, 1.0, 0.9, 0.7, 0.3])
    slots = {*prompt.ask[:2], *(name for name in SLOTS if generator.random() < 0.05)}
    kinds = ["inform"] * 8 + ["dontcare"] * 2 + ["deny"]
    acts = []
    for name in sorted(slots):
        kind = generator.choice(kinds)
        acts.append(Act(kind, name, None if kind == "dontcare" else generator.choice(SAYABLE[name]), confidence))
    if not prompt.ask or generator.random() < 0.15:
        acts.append(Act(generator.choice(["yes"] * 12 + ["no"] * 4 + ["repeat", "restart"]), confidence=confidence))
    return acts


def test_whatever_a_policy_does_only_slots_that_apply_are_submitted_and_as_they_were_read_back():
    generator, actions = random.Random(0), action_index(Kind.HAND_OFF, len(SLOTS)) + 1
    script, results = ring(TRIP).operator.script, []
    for seed in range(250):
        weights = [[generator.choice([0, 0, 1, 0.3, -5, 1e30, np.inf, np.nan])] for _ in range(actions - 3)]
        weights = np.array([*weights, [generator.choice([1, np.inf])], [np.inf], [0]], np.float32)
        weights[: len(SLOTS)] = 1  # or few calls would get anywhere
        policy = Reckless(SlotTracker.usual(len(SLOTS)), weights) if seed % 5 else None
        call = Call.start(DialogueManager(script, policy), seed=seed)
        while not call.done and not call.submitting:
            prompt, held = call.prompt, call.held
            applies = {"returning": held.get("round_trip") is True, "diet": "meal" in held.get("extras", ())}
            assert all(applies.get(name, True) for name in (*prompt.ask, *held))
            assert prompt.check.items() <= held.items() and (prompt.ask or prompt.check)
            assert (
                len(prompt.ask) < 2
                or prompt.kind == "change"
                or not {"round_trip", "extras", "passenger"} & set(prompt.ask)
            )
            assert not (prompt.check and {"round_trip", "extras"} & set(prompt.ask))
            call = call.take(acts := anything_said(generator, prompt))
        if call.submitting:
            results.append(result := call.accepted().result)
            assert prompt.kind == "read_back" and prompt.check == result and acts[-1].kind == "yes"
            assert all(result.get(act.slot, ()) == act.value for act in acts if act.kind == "inform" and act.value)
            assert all(result.get(act.slot) != act.value for act in acts if act.kind == "deny")
            assert not any(act.kind == "dontcare" and act.slot == "extras" in result for act in acts)
            assert result.keys() | {"extras"} == {name for name in SLOTS if applies.get(name, True)}
            assert all(value in SAYABLE[name] and value != () for name, value in result.items())
            assert result["leaving"] <= result.get("returning", "9")
    assert len(results) > 50
    assert all(0 < sum(name in result for result in results) < len(results) for name in ("returning", "extras", "diet"))
