"""Simulating and learning forms with slots that may not apply, may be declined, or have a default."""

import json
from datetime import date, timedelta

import equinox as eqx
import jax
import numpy as np
import pytest
from lines import CITIES, PAPER, coach, ring, says
from trips import SLOTS, TRIP, trip

from sokhan.call.call import Call
from sokhan.callers.conditional import DECLINES
from sokhan.callers.model import CallerModel, form_caller
from sokhan.callers.rollout import record_calls
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.episodes import replay
from sokhan.dialogue.form import NOTHING, Event, Form, Kind
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT
from sokhan.dialogue.padding import padded, trimmed
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.turn import decide
from sokhan.language.acts import Act
from sokhan.learn.learners import new_learner
from sokhan.learn.planner import best_score
from sokhan.learn.saving import SavedPolicy, misfits, policy_bytes, policy_from_bytes
from sokhan.line.episode_log import logged_episode, read_episode
from sokhan.reuse.forms import carry_over

FORM, CALLS = Form.of(TRIP), 256
RULES = Rules.usual(FORM)
NUMBERS = np.arange(CALLS, dtype=np.int32)
NOISY = trip(callers={"errors": "typical", "backend_refuses": 0.1, "volunteers": 0.4})


def recorded(task):
    return jax.device_get(record_calls(Form.of(task), RULES, form_caller(task), np.uint32(3), NUMBERS))


def value_of(name, number):
    """What a simulated id stands for."""
    place = number - LOWEST[name]
    match name:
        case "leaving" | "returning":
            return (date(2031, 1, 1) + timedelta(place)).isoformat()
        case "extras":
            return [("meal",), ("blanket",), ("meal", "blanket")][place]
        case "destination" | "diet":
            return SLOTS[name]["values"][place]
    return {"round_trip": bool(place), "children": place, "passenger": f"Passenger {place}"}[name]


LOWEST = dict(zip(SLOTS, form_caller(TRIP).ranges.lowest[:, 0].tolist(), strict=True))


def acts_of(heard):
    acts = [
        Act("dontcare", name, None, sure)
        if number == DECLINED
        else Act("inform", name, 0 if number == DEFAULT else value_of(name, number), sure)
        for name, number, sure in zip(SLOTS, heard.values[0].tolist(), heard.confidences[0].tolist(), strict=True)
        if number != NOTHING
    ]
    return (
        [*acts, Act("yes" if heard.answer > 0 else "no", confidence=heard.answer_confidence.item())]
        if heard.answer
        else acts
    )


def test_callers_who_are_heard_right_all_get_what_they_want():
    episodes, truth = recorded(trip(callers={"errors": "clean", "hangs_up": 0, "answer_flips": 0}))
    assert truth.successes.all()
    submitted = dict(zip(SLOTS, episodes.decisions.action.values[episodes.length - 1, :, NUMBERS].T, strict=True))
    assert ((submitted["returning"] != ABSENT) == (submitted["round_trip"] == 1)).all()
    assert (submitted["leaving"] <= submitted["returning"]).all()
    meal = np.isin(submitted["extras"] - LOWEST["extras"], [0, 2])
    assert ((submitted["diet"] != ABSENT) == meal).all() and meal.any()
    assert (submitted["extras"] == DECLINED).mean() == pytest.approx(DECLINES, abs=0.1)
    assert 0.6 < (submitted["children"] == DEFAULT).mean() < 0.85


def test_a_live_call_and_its_logged_episode_make_the_decisions_of_simulation():
    (episodes, _), operator, compared, calls = recorded(NOISY), ring(NOISY).operator, 0, []
    for number in range(100):
        call = Call.start(operator)
        for step in range(episodes.length[number]):
            action, heard = jax.tree.map(
                lambda leaf, at=(step, ..., number): leaf[at], (episodes.decisions.action, episodes.observations)
            )
            acts = acts_of(heard) if action.waits else []
            if action.kind == Kind.HAND_OFF or any(
                one.confidence < other.confidence / 2 for one in acts for other in acts
            ):
                break  # a live line reads acts so far apart as rival hypotheses
            assert call.decision.choice == action.choice
            compared += 1
            if call.submitting:
                call = call.accepted() if heard.event == Event.ACCEPTED else call.refused(["passenger"])
            else:
                call = call.hang_up() if heard.event == Event.HANG_UP else call.take(acts)
                call = call.take([]) if call.prompt.kind == "change" else call  # simulated callers have no answer to it
        calls += [call] * call.done
    assert compared > 0.7 * episodes.length[:100].sum()

    logged = [read_episode(FORM, json.loads(json.dumps(logged_episode(call)))) for call in calls]
    logged = jax.tree.map(lambda *leaves: np.concatenate(leaves, axis=-1), *logged)
    ids = logged.observations.values
    assert ids[ids < DEFAULT].max() < 40  # no date or number is given away

    @compiled
    def decisions(form, episodes):
        states, _ = replay(form, RULES.tracker, episodes)
        return jax.lax.map(lambda state: decide(form, RULES, state, state.joint * 0).choice, states)

    taken = np.asarray(logged.taken)
    assert (np.asarray(decisions(FORM, logged))[taken] == logged.decisions.choice[taken]).all()


def test_padding_changes_nothing():
    task = coach(slots={name: SLOTS[name] for name in ("round_trip", "returning", "children")})
    line = Form.of(task), Rules.usual(Form.of(task)), form_caller(task)
    wide = padded(*line, records=True)
    exact, (episodes, truth) = (jax.device_get(record_calls(*each, np.uint32(1), NUMBERS)) for each in (line, wide))
    assert wide[0].slots == 4 and eqx.tree_equal(exact, (trimmed(episodes, wide[0]), truth))


def test_a_plain_task_goes_the_same_way_inside_a_line_and_shares_its_shape():
    alone, inside = coach(), coach(part_of="line")
    conditional = coach(part_of="line", slots={name: SLOTS[name] for name in ("round_trip", "returning")})
    assert Form.of(alone).needs is None
    assert jax.tree.structure(Form.of(inside)) == jax.tree.structure(Form.of(conditional))
    one, other = ring(alone), ring(inside)
    for acts in (
        says(0.6, origin="Qom"),
        says(0.7, "no", origin="Arak"),
        says(0.9, destination="Yazd"),
        says(0.9, "no"),
    ):
        one, other = one.take(acts), other.take(acts)
        assert one.prompt == other.prompt and one.beliefs() == other.beliefs()
    assert read_episode(Form.of(alone), logged_episode(other.hang_up())).observations.opens is None


def test_no_exact_optimum_is_claimed_for_such_a_form():
    task = coach(**PAPER, slots={"origin": {"values": CITIES}, "extras": SLOTS["extras"]})
    assert best_score(Form.of(task), CallerModel.of(task)) is None


@pytest.mark.parametrize("name", ["default", "rules", "paper", "monte-carlo", "reinforce", "ppo"])
def test_every_learner_carries_over_to_such_a_form_and_completes_a_call(name):
    before = coach(slots={name: {"kind": "date"} for name in ("leaving", "returning")})
    carried, _ = carry_over(SavedPolicy(before, new_learner(name, before)), TRIP)
    loaded = policy_from_bytes(policy_bytes(carried), name)
    assert loaded.task == TRIP and eqx.tree_equal(*jax.device_get((loaded.learner, carried.learner)))
    wanted = {"destination": "Yazd", "leaving": "2031-05-05", "round_trip": False, "children": 0, "passenger": "Sara"}
    call = ring(trip(max_turns=200, actions=["ask", "confirm"]), loaded.learner.policy)
    while not call.submitting:
        asked = [Act("inform" if name in wanted else "dontcare", name, wanted.get(name)) for name in call.prompt.ask]
        call = call.take(asked or says(answer="yes"))
    assert call.checked == wanted


def test_a_policy_does_not_fit_once_a_slot_is_asked_differently():
    always = trip(slots=SLOTS | {"returning": {"kind": "date"}})
    assert "returning (date, when round_trip)" in misfits(always, TRIP)[0]
    assert not misfits(TRIP, trip(slots=SLOTS | {"children": SLOTS["children"] | {"default": 1}}))
