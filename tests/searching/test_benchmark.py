"""The rebuilt PyDial benchmark: that it is calibrated and frozen, and what the default learner does on it."""

import json
import zlib

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.search.benchmark import NAMES, benchmark_world, pydial_reward
from sokhan.callers.search.confusions import below
from sokhan.callers.simulation import run_calls
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.domain import Search, SearchAction, SearchKind
from sokhan.dialogue.search.matches import ANY, Query
from sokhan.dialogue.search.rules import SearchRules
from sokhan.errors import InputError
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy, policy_bytes, policy_from_bytes
from sokhan.learn.search.default import SearchLearner
from sokhan.studies.benchmark import study

CALLS = 10_000
FROZEN_TABLES = {"CamRestaurants-1": 2164672400, "SFRestaurants-1": 3243767067, "Laptops11-1": 4108096321}
FROZEN_REPLIES = {
    "CamRestaurants-1": [12446346, 1827, 5040, 57309, 1189, 1659600],
    "CamRestaurants-3": [11591826, 1369, 5011, 60855, 1189, 1303134],
    "CamRestaurants-5": [11668715, 1280, 4823, 46464, 1040, 1232380],
    "CamRestaurants-6": [11634340, 897, 4993, 64254, 1189, 1288735],
}
"""A change in these changes the benchmark, and outdates every figure from it."""
ON_A_LINE = {"CamRestaurants-1": (1.0, 5.74), "CamRestaurants-3": (0.977, 8.07), "CamRestaurants-6": (0.94, 8.41)}
"""Successes and turns of the rules, when PyDial's own users ring a line."""


@pytest.fixture(scope="module")
def data(shared):
    return shared / "data" / "pydial"


@pytest.fixture(scope="module")
def by_rules(data):
    worlds = {name: benchmark_world(name, data) for name in NAMES}
    return {
        name: run_calls(world.domain, SearchRules.usual(world.domain.slots), world.caller, CALLS)
        for name, world in worlds.items()
    }


@pytest.fixture(scope="module")
def trained(data):
    world = benchmark_world("CamRestaurants-5", data)
    return world, practise(world.domain, SearchLearner.start(world.domain), world.caller, 450).learner


def same(one, other):
    return jax.tree.all(jax.tree.map(np.array_equal, one, other))


@pytest.mark.parametrize("name", ON_A_LINE)
def test_a_simulated_line_succeeds_as_often_and_as_soon_as_one_that_pydial_rings(data, name):
    world = benchmark_world(name, data)
    line = Search.of(world.task, world.domain.index)
    summary, (success, turns) = run_calls(line, SearchRules.usual(line.slots), world.caller, CALLS), ON_A_LINE[name]
    assert summary.success == pytest.approx(success, abs=0.03) and summary.turns / CALLS == pytest.approx(
        turns, abs=0.35
    )


def test_the_rules_score_as_pydials_do(by_rules):
    off = np.abs([summary.score - pydial_reward(name) for name, summary in by_rules.items()])
    assert off.max() < 1.5 and off.mean() < 0.7


@compiled
def replies_to_a_random_line(domain, caller):
    """Sums over what callers say to moves that are drawn by lot, so that no tracker or policy has a part in it."""
    calls = RandomNumbers.of(0, jnp.arange(2000))

    def step(user_state, number):
        random, slots = calls.split(100 + number), np.arange(domain.slots)[:, None]
        kind, slot = below(random.uniform(0), int(SearchKind.GOODBYE)), slots == below(random.uniform(1), domain.slots)
        kind = jnp.where(number == 0, SearchKind.OPEN, kind)
        values = jnp.where(random.uniform(10 + slots) < 0.9, user_state.goal, 0)
        found = domain.index.find(Query(values, user_state.row))
        row = jnp.where(
            kind == SearchKind.ALTERNATIVE, found.following, jnp.where(kind < SearchKind.OFFER, NOTHING, found.first)
        )
        check = jnp.where(
            kind == SearchKind.CONFIRM, slot, (kind >= SearchKind.OFFER) & (kind != SearchKind.ANSWER) & (values != ANY)
        )
        ask = slot & ((kind == SearchKind.ASK) | (kind == SearchKind.CHOOSE))
        action = SearchAction(
            kind, kind, ask, check, values, kind * 0, row, jnp.where(kind == SearchKind.ANSWER, -1, 0)
        )
        reply = caller.step(domain, user_state, action, calls.split(number))
        heard = reply.observation
        said = (heard.form.values % 97, heard.form.answer, heard.intent, heard.questions, reply.truth.successes)
        return reply.user_state, jnp.stack([*(part.sum() for part in said), (100 * heard.form.confidences).sum()])

    return jax.lax.scan(step, caller.start(domain, calls), jnp.arange(12))[1].sum(axis=0)


def fingerprints(data):
    worlds = {name: benchmark_world(name, data) for name in NAMES}
    tables = {name: (worlds[name].domain.index.cells, worlds[name].caller.goals) for name in NAMES[::6]}
    replies = {
        name: replies_to_a_random_line(worlds[name].domain, worlds[name].caller) for name in NAMES[:6:2] + NAMES[5:6]
    }
    return (
        {name: zlib.crc32(np.concatenate(arrays, axis=1).tobytes()) for name, arrays in tables.items()},
        {name: [round(part) for part in sums.tolist()] for name, sums in replies.items()},
    )


def test_the_simulator_is_frozen(data):
    tables, replies = fingerprints(data)
    assert tables == FROZEN_TABLES
    for name, sums in replies.items():
        assert sums == pytest.approx(FROZEN_REPLIES[name], rel=2e-4), name  # another processor may round otherwise


@pytest.mark.parametrize("name", NAMES[::6])
def test_a_goal_has_up_to_three_values_and_two_or_three_rows(data, name):
    world = benchmark_world(name, data)
    goals = world.caller.goals[..., None]
    matches = ((goals == ANY) | (goals == world.domain.index.cells[:, None])).all(axis=0).sum(axis=1)
    assert set(matches) == {2, 3} and (goals != ANY).sum(axis=0).max() == 3


def test_missing_files_say_where_to_get_them(tmp_path):
    with pytest.raises(InputError, match=r"CamRestaurants-rules\.json.*github\.com.*--data"):
        benchmark_world("CamRestaurants-1", tmp_path)
    with pytest.raises(InputError, match="Laptops11-3"):
        benchmark_world("Laptop11-3", tmp_path)


def test_the_study_reports_rows_and_resumes(data, tmp_path):
    plan = study.Plan(2, 1000, ("CamRestaurants-4",))
    report = study.reproduce(plan, data, tmp_path, workers=1)
    rows = {row["method"]: row for row in json.loads((tmp_path / "rows.json").read_text())}
    assert rows["default"]["reward"] > rows["rules"]["reward"] + 1 and rows["default"]["calls"] == 4000
    assert rows["default"]["reward"] == pytest.approx(20 * rows["default"]["success"] - rows["default"]["turns"])
    assert "not PyDial scores" in report.markdown and (tmp_path / "curves.png").exists()
    written = [file.stat().st_mtime_ns for file in sorted((tmp_path / "runs").iterdir())]
    assert study.reproduce(plan, data, tmp_path, workers=1).rows == report.rows
    assert [file.stat().st_mtime_ns for file in sorted((tmp_path / "runs").iterdir())] == written


def test_the_learner_finds_out_what_its_callers_are_like(trained):
    world, learner = trained
    _, model = learner.evidence.fit(learner.index, world.domain.required, np.random.default_rng(0))
    assert model.manners.volunteers.mean() == pytest.approx(0.2, abs=0.1)
    for habit, chance in {"corrects": 1, "opens": 0.165, "relaxes": 0.35, "thanks": 0.21, "declines": 0.85}.items():
        assert getattr(model.manners, habit).mean() == pytest.approx(chance, abs=0.15), habit
    assert np.ptp(model.manners.widens) > 3 * np.ptp(model.manners.opens)  # which calls seldom show
    assert model.confusions.recogniser.wrong.mean() == pytest.approx(0.15, abs=0.06)
    assert learner.evidence.wanted == pytest.approx((world.caller.goals != ANY).mean(axis=1, keepdims=True), abs=0.1)


def test_it_learns_the_same_again_and_goes_on_from_its_file(trained):
    world, learner = trained
    half = practise(world.domain, SearchLearner.start(world.domain), world.caller, 200).learner
    loaded = policy_from_bytes(policy_bytes(SavedPolicy(world.task, half)), "saved").learner
    assert learner.tuned and same(practise(world.domain, loaded, world.caller, 250).learner, learner)


def test_it_keeps_the_plain_rules_where_its_model_finds_little_to_gain(data):
    world = benchmark_world("CamRestaurants-1", data)
    learner = practise(world.domain, SearchLearner.start(world.domain), world.caller, 200).learner
    assert not learner.tuned and learner.expected == pytest.approx(pydial_reward("CamRestaurants-1"), abs=1)


def test_its_rules_carry_to_a_table_with_other_slots(trained, data, by_rules):
    world = benchmark_world("Laptops11-5", data)
    policy = trained[1].carried(world.domain).policy
    assert run_calls(world.domain, policy, world.caller, CALLS).score > by_rules["Laptops11-5"].score + 1
