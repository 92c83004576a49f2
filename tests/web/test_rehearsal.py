"""Simulated callers on a scratch learner."""

import threading

import pytest

from sokhan.language.checking import load_checked
from sokhan.learn.learners import new_learner
from sokhan.line.insight import rehearsal
from sokhan.line.insight.rehearsal import Stage, rehearse


@pytest.mark.parametrize("callers", ["low", "high"])
def test_the_default_learner_leaves_the_rules_behind_where_confidences_mislead(callers):
    task = load_checked("ticket")
    *_, report = rehearse(task, new_learner("default", task), callers, calls=100)
    assert report.curve[0].test == report.rules
    assert report.curve[-1].test.score > report.rules.score + 0.5
    assert report.status == "done" and report.before != report.after and report.q is None


def test_one_runs_at_a_time_and_a_failure_frees_the_stage(monkeypatch):
    go_on = threading.Event()

    def held_up(*_):
        go_on.wait()
        raise MemoryError
        yield

    monkeypatch.setattr(rehearsal, "rehearse", held_up)
    stage, request = Stage(), (None, None, "low", 10, 0)
    try:
        assert stage.start(*request)
        assert not stage.start(*request)
    finally:
        go_on.set()
        stage.close()
    assert stage.latest.status == "failed"
    assert stage.start(*request)
    stage.close()
