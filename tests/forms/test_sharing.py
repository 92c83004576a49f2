"""A line's tasks share what they learn about the callers and the recogniser."""

from dataclasses import replace

import equinox as eqx
import numpy as np
import pytest
from lines import CITIES, coach

from sokhan.callers.model import form_caller
from sokhan.dialogue.form import Form
from sokhan.learn.borrowing import fit_with
from sokhan.learn.learners import new_learner
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy, policy_bytes, policy_from_bytes
from sokhan.reuse.forms import carry_over
from sokhan.reuse.sharing import WORTH, informed, outdated
from sokhan.task.loading import load_any_task

CALLERS = {"errors": {"origin": "clean", "destination": "noisy"}, "hangs_up": 0.08, "backend_refuses": 0.2}
BOOK = coach(name="book", callers=CALLERS)
TRACK = coach(name="track", slots={"destination": {"values": CITIES}, "depot": {"values": CITIES}})


def after(calls, task, learner):
    return SavedPolicy(task, practise(Form.of(task), learner, form_caller(task), calls).learner)


@pytest.fixture(scope="module")
def book():
    return after(400, BOOK, new_learner("default", BOOK))


def model_of(learner):
    return fit_with(learner.evidence, learner.borrowed)


def test_a_new_task_starts_out_knowing_the_callers_and_says_so(book):
    cold = new_learner("default", TRACK)
    learner, said = informed(cold, TRACK, [book])
    model = model_of(learner)
    assert model.habits.hangs_up == pytest.approx(0.08, abs=0.02) and model_of(cold).habits.hangs_up < 0.03
    assert model.habits.backend_refuses == 0
    destination, depot = (row[0].wrong_share for row in model.rows[:2])
    assert destination > 0.3 > depot
    assert learner.calls == 0 and not eqx.tree_equal(learner.policy.tracker, cold.policy.tracker)
    assert "400 calls to book" in said[0] and said[1:] == [
        "The slot destination starts from what was heard for book's destination."
    ]


def test_with_nothing_learned_nothing_is_carried(book):
    fresh, rules = new_learner("default", TRACK), new_learner("rules", TRACK)
    unused = [SavedPolicy(BOOK, new_learner("default", BOOK))]
    assert informed(fresh, TRACK, unused) == (fresh, []) and not outdated(fresh, unused)
    assert informed(rules, TRACK, [book]) == (rules, []) and not outdated(rules, [book])


def test_no_call_counts_twice_however_often_tasks_share(book):
    track = SavedPolicy(TRACK, informed(new_learner("default", TRACK), TRACK, [book])[0])
    track = after(10, TRACK, track.learner)
    back = informed(book.learner, BOOK, [track])[0]
    assert back.borrowed.rest.turns == pytest.approx(float(track.learner.evidence.turns))
    again = informed(track.learner, TRACK, [SavedPolicy(BOOK, back)])[0]
    assert eqx.tree_equal(again.borrowed, track.learner.borrowed)
    assert again.borrowed.rest.turns == pytest.approx(float(book.learner.evidence.turns) * WORTH / 400, rel=0.05)


def test_sharing_is_due_again_once_the_others_have_learned_much_more(book):
    fresh = new_learner("default", TRACK)
    learner = informed(fresh, TRACK, [book])[0]
    busier = SavedPolicy(BOOK, replace(book.learner, calls=np.array(700, np.int32)))
    assert outdated(fresh, [book]) and not outdated(learner, [book]) and outdated(learner, [busier])


def test_what_was_borrowed_survives_saving_and_an_edit(book):
    saved = SavedPolicy(TRACK, informed(new_learner("default", TRACK), TRACK, [book])[0])
    loaded = policy_from_bytes(policy_bytes(saved), "track")
    assert eqx.tree_equal(loaded.learner.borrowed, saved.learner.borrowed)
    swapped = coach(name="track", slots=dict(reversed(TRACK.slots.items())))
    depot, destination = (row[0].wrong_share for row in model_of(carry_over(loaded, swapped)[0].learner).rows[:2])
    assert destination > 0.3 > depot


def test_forms_and_searches_share_habits_and_answers_but_not_values(book):
    timetable = load_any_task("timetable")
    cold = new_learner("default", timetable)
    search, said = informed(cold, timetable, [book])
    evidence = cold.evidence.beside(search.borrowed)
    assert "a yes or a no" in said[0] and search.policy is cold.policy
    assert evidence.hearing.heard[1].any() and not evidence.hearing.heard[0].any()
    taught = replace(cold, evidence=evidence, calls=np.array(300, np.int32))
    form, said = informed(new_learner("default", TRACK), TRACK, [SavedPolicy(timetable, taught)])
    assert "300 calls to timetable" in said[0]
    assert model_of(form).habits.hangs_up == pytest.approx(0.08, abs=0.02)


def test_only_a_new_search_takes_another_s_tuned_rules():
    timetable = load_any_task("timetable")
    cold, calls = new_learner("default", timetable), np.array(300, np.int32)
    rules = replace(cold.policy, confirm_below=cold.policy.confirm_below / 2)
    others = [SavedPolicy(timetable, replace(cold, policy=rules, calls=calls))]
    learner, said = informed(cold, timetable, others)
    assert eqx.tree_equal(learner.policy, rules) and said[-1] == "It starts with timetable's rules."
    assert informed(replace(cold, calls=calls), timetable, others)[0].policy is cold.policy


def test_a_new_network_starts_as_the_most_practised_one():
    others = [
        SavedPolicy(BOOK, replace(new_learner("ppo", BOOK, seed), calls=np.array(calls, np.int32)))
        for seed, calls in ((1, 500), (2, 900))
    ]
    learner, said = informed(new_learner("ppo", TRACK), TRACK, others)
    assert eqx.tree_equal(learner.policy.network, others[1].learner.policy.network) and "900 calls" in said[0]
