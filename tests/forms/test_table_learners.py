"""Q updates against values worked out by hand. Columns: confirm the origin, confirm the destination, go on."""

from dataclasses import replace

import jax
import numpy as np
import pytest
from lines import PAPER, coach, doing, ring, says
from pytest import approx

from sokhan.callers.model import form_caller
from sokhan.callers.rollout import record_calls
from sokhan.dialogue.form import Form, Kind
from sokhan.learn.learner import learn_from
from sokhan.learn.learners import new_learner
from sokhan.line.episode_log import logged_episode, read_episode, with_verdict

TASK = coach(**PAPER)
FORM = Form.of(TASK)
ASK_ORIGIN, ASK_DESTINATION = ("ASK", 0, says(origin="Qom")), ("ASK", 1, says(destination="Yazd"))
YES, NO = says(answer="yes"), says(answer="no")


def taught(learner, *steps, verdict=None):
    call = ring(TASK, learner.policy)
    for kind, slot, acts in steps:
        call = doing(call, kind, slot)
        call = call.hang_up() if acts is None else call.take(acts)
    lesson = logged_episode(call.accepted() if call.submitting else call)
    return learn_from(
        learner,
        FORM,
        read_episode(FORM, with_verdict(lesson, verdict, [False] * 2, True) if verdict is not None else lesson),
    )


def changes(learner, start=20):
    q = np.asarray(learner.policy.q).reshape(3, 3, 3) - start
    return {state: q[state].tolist() for state in np.ndindex(3, 3) if q[state].any()}


@pytest.fixture
def paper():
    return new_learner("paper", TASK, gamma=0.5)


def test_a_yes_judgement_is_discounted_by_the_decisions_left(paper):
    learner = taught(paper, ASK_ORIGIN, ASK_DESTINATION, ("READ_BACK", 0, YES))
    assert changes(learner) == {(0, 0): [0, 0, 1.25], (1, 0): [-1.5, 0, 2.5], (1, 1): [-3, -3, 5]}


def test_a_needless_confirmation_and_a_no_judgement(paper):
    learner = taught(paper, ASK_ORIGIN, ASK_DESTINATION, ("CONFIRM", 0, YES), ("READ_BACK", 0, NO))
    assert changes(learner) == {
        (0, 0): [0, 0, -0.25],
        (1, 0): [0.5, 0, -0.5],
        (1, 1): [-4 - 1, 4 + 1, 4 + 1],
        (2, 1): [0, 2, -2],
    }


def test_a_hang_up_leaves_only_the_implicit_reward(paper):
    learner = taught(paper, ASK_ORIGIN, ("CONFIRM", 0, NO), ("ASK", 0, None))
    assert changes(learner) == {(1, 0): [4, 0, -4]}


def test_repeats_after_nothing_understood_are_not_decisions(paper):
    steps = [ASK_ORIGIN, ("CONFIRM", 0, YES), ASK_DESTINATION, ("READ_BACK", 0, YES)]
    repeated = [each for kind, slot, acts in steps for each in ((kind, slot, []), (kind, slot, acts))]
    assert changes(taught(paper, *repeated)) == changes(taught(paper, *steps))


def test_an_action_selected_anywhere_in_the_call_is_not_a_non_selected_one(paper):
    learner = taught(paper, ASK_ORIGIN, ("CONFIRM", 0, NO), ASK_ORIGIN, ASK_DESTINATION, ("READ_BACK", 0, YES))
    assert changes(learner)[1, 0] == [4 + 5 / 8, 0, -4 + 5 / 2]


def test_the_backends_verdict_overrules_the_judgement(paper):
    steps = ASK_ORIGIN, ASK_DESTINATION
    overruled = taught(paper, *steps, ("READ_BACK", 0, YES), verdict=False)
    assert changes(overruled) == changes(taught(paper, *steps, ("READ_BACK", 0, NO)))


def test_monte_carlo_takes_the_mean_of_first_visit_returns():
    learner = new_learner("monte-carlo", TASK)
    learner = taught(learner, ASK_ORIGIN, ("CONFIRM", 0, NO), ASK_ORIGIN, ASK_DESTINATION, ("READ_BACK", 0, YES))
    assert changes(learner, 0) == {(0, 0): [0, 0, 15], (1, 0): [16, 0, 18], (1, 1): [0, 0, 19]}
    learner = taught(learner, ASK_ORIGIN, ASK_DESTINATION, ("READ_BACK", 0, NO))
    assert changes(learner, 0) == {(0, 0): [0, 0, 6], (1, 0): [16, 0, 8], (1, 1): [0, 0, 9]}


@pytest.mark.parametrize(
    ("name", "q", "expected"),
    [("paper", [30, -7, 9], [0.75, 0.025, 0.225]), ("monte-carlo", [3, 8, 1], [0.1 / 3, 0.9 + 0.1 / 3, 0.1 / 3])],
)
def test_actions_are_drawn_with_the_stated_probabilities(name, q, expected):
    policy = new_learner(name, TASK).policy
    table = policy.q.copy()
    table[4] = q
    numbers = np.arange(8000, dtype=np.int32)
    episodes, _ = jax.device_get(
        record_calls(FORM, replace(policy, q=table), form_caller(TASK, "clean"), np.uint32(0), numbers)
    )
    action = episodes.decisions.action
    in_both_known = (action.kind[1] == Kind.ASK) & (episodes.length > 2)
    column = np.where(action.kind[2] == Kind.CONFIRM, action.check[2, 1], 2)[in_both_known]
    assert np.bincount(column) / len(column) == approx(expected, abs=0.02)
    assert episodes.decisions.probability[2, in_both_known] == approx(np.array(expected)[column])
    assert set(action.kind[np.asarray(episodes.taken)]) <= {
        Kind.ASK,
        Kind.CONFIRM,
        Kind.READ_BACK,
        Kind.SUBMIT,
        Kind.HAND_OFF,
    }


def test_nothing_understood_repeats_the_action_and_a_no_forgets_the_value(paper):
    call = doing(ring(TASK, paper.policy).take(says(origin="Qom")), "CONFIRM")
    for _ in range(6):
        call = call.take([])
        assert (call.prompt.kind, call.decision.probability) == ("confirm", 1)
    assert call.take(NO).held == {} and call.take(NO).prompt.ask == ("origin",)
    assert call.take(NO).take(says(0.1, origin="Qom")).held == {"origin": "Qom"}
