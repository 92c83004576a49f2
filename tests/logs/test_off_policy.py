"""Judging a policy, and learning one, from a line's own export."""

import json
from dataclasses import replace

import numpy as np
import pytest
from line.ringing import Caller, ok, write_task
from line.test_teaching import ring
from searching import buses
from serving import client_of

import sokhan
from benchmarks.accuracy.off_policy import calls_of
from sokhan.callers.model import form_caller
from sokhan.dialogue.form import Form
from sokhan.dialogue.likeliest import likeliest
from sokhan.errors import InputError
from sokhan.language.checking import load_checked
from sokhan.learn.learner import Fixed
from sokhan.learn.learners import new_learner
from sokhan.learn.logs.off_policy import estimate, weigh
from sokhan.learn.saving import SavedPolicy
from sokhan.line.line import Line, Settings


def exported(folder, task, call, calls=60, now=None):
    line = Line(task, folder / "data", Settings(learner="rules", now=now))
    with client_of(line) as client:
        for number in range(calls):
            call(client, number)
    line.db.close()
    sokhan.export_calls(folder / "data", folder / "calls.jsonl")
    return folder / "calls.jsonl", SavedPolicy(task := load_checked(task), new_learner("rules", task))


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    def call(client, number):
        caller = ring(client, 0.3 + number / 100)
        if number == 0:
            ok(client.post(f"{caller.path}/verdict", json={"right": False}))

    folder = tmp_path_factory.mktemp("form")
    return exported(folder, write_task(folder), call)


def test_the_serving_policy_is_judged_at_what_it_scored(form):
    corpus, rules = form
    dialogues = [json.loads(line) for line in corpus.read_text().splitlines()]
    assert {turn["probability"] for dialogue in dialogues for turn in dialogue["turns"]} == {1.0}
    found, scores = sokhan.evaluate(rules, corpus), [sum(t["reward"] for t in each["turns"]) for each in dialogues]
    assert min(scores) < -20 and found.accuracy == 1
    assert found.score == found.logged_score == pytest.approx(np.mean(scores))
    assert found.interval[0] < found.score < found.interval[1]


def test_the_log_cannot_tell_of_a_policy_that_would_have_acted_otherwise(form):
    corpus, rules = form
    bold = replace(
        rules.learner.policy,
        **dict.fromkeys(("ask_again_below", "confirm_below", "read_back_above"), np.zeros(1, np.float32)),
    )
    found = sokhan.evaluate(SavedPolicy(rules.task, Fixed(bold)), corpus)
    assert (
        (found.score, found.interval) == (None, None)
        and found.accuracy < 1
        and "cannot tell its score: it would have left the paths" in found.notes[0]
    )


def test_an_export_teaches_what_its_line_would_have_learned(form):
    corpus, rules = form
    fit = sokhan.learn_corpus(corpus, rules.task)
    assert fit.policy.learner.calls == 60 and fit.slots["origin"]["wrong"] < 0.1


@pytest.mark.parametrize("part", ["action", "observation", "version"])
def test_a_damaged_episode_is_named(form, tmp_path, part):
    dialogue = json.loads(form[0].read_text().splitlines()[0])
    dialogue["served"]["episode"][part] = {"values": [[1]]}
    (tmp_path / "bad.jsonl").write_text(json.dumps(dialogue))
    with pytest.raises(InputError, match=f"episode of '{dialogue['id']}' is damaged"):
        sokhan.evaluate(form[1], tmp_path / "bad.jsonl")


def test_another_tasks_export_is_refused(form):
    with pytest.raises(InputError, match="its calls have the slots origin, destination"):
        sokhan.learn_corpus(form[0], "ticket")


def test_a_search_is_judged_and_taught_unless_it_would_have_asked_the_table_for_something_else(tmp_path):
    def call(client, number):
        caller = Caller(client)
        caller.say("from Tehran to Shiraz")
        caller.send(heard=[{"text": "after eight", "confidence": 0.8 + number / 500}])
        caller.say("goodbye")

    corpus, rules = exported(tmp_path, buses.write_task(tmp_path, books=False), call, now=buses.DAWN)
    found, policy = sokhan.evaluate(rules, corpus), rules.learner.policy
    assert found.score == found.logged_score > 10
    wary = replace(policy, tracker=replace(policy.tracker, accepts=np.array([0.97], np.float32)))
    assert sokhan.evaluate(SavedPolicy(rules.task, Fixed(wary)), corpus).score is None
    assert sokhan.learn_corpus(corpus, rules.task).policy.learner.calls == 60


def test_intervals_hold_the_true_score_of_a_policy_that_never_served():
    task = load_checked("ticket-paper")
    form, caller = Form.of(task), form_caller(task)
    logger = replace(sokhan.learn(task, 300, "monte-carlo").policy.learner.policy, epsilon=np.array(0.6, np.float32))
    judged = likeliest(logger)
    truth, logged = (
        np.mean([calls_of(form, p, caller, seed, 1024).returns[0] for seed in range(100, 130)])
        for p in (judged, logger)
    )
    found = [
        estimate(form, weigh(form, judged, calls_of(form, logger, caller, seed, 1024)), [0] * 1024)
        for seed in range(40)
    ]
    assert sum(low <= truth <= high for low, high in (each.interval for each in found)) >= 35
    assert sum(each.interval[0] > logged for each in found) >= 20
