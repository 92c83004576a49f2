"""Simulated searches: how callers are misheard, who judges a call, and that replay repeats it."""

from dataclasses import replace

import jax
import numpy as np
import pytest
from searching.buses import write_rows, write_task

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.rollout import record_calls
from sokhan.callers.search.benchmark import benchmark_world
from sokhan.callers.search.confusions import Sentence
from sokhan.callers.search.world import MAX_ROWS, search_world
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.episodes import replay
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.domain import Intent, SearchKind
from sokhan.dialogue.search.matches import ANY, Query
from sokhan.dialogue.search.rules import SearchRules
from sokhan.dialogue.turn import decide
from sokhan.language.checking import load_checked
from sokhan.task.search import SearchTask

RULES, CALLS = SearchRules.usual(3), 256


@pytest.fixture(scope="module")
def world(shared):
    return benchmark_world("CamRestaurants-3", shared / "data" / "pydial")


@pytest.fixture(scope="module")
def simulated(world):
    return jax.device_get(
        record_calls(world.domain, RULES, world.caller, np.uint32(0), np.arange(CALLS, dtype=np.int32))
    )


def test_errors_hit_act_slot_and_value_in_their_shares(world):
    zero = np.zeros(40_000, np.int32)
    said = Sentence(np.stack([zero, zero + NOTHING]), np.stack([zero + 7, zero]), zero, zero, zero)

    @compiled
    def hear(confusions):
        return confusions.hear(said, world.domain.index.sizes, RandomNumbers.of(0, jax.numpy.arange(len(zero))))

    heard = jax.device_get(hear(world.caller.confusions))
    confidences, values = heard.form.confidences[0], heard.form.values[0]
    other_act = (heard.form.answer != 0) | (heard.intent != 0) | (heard.questions != 0) | (confidences.max(0) < 0.3)
    other_slot = ~other_act & (confidences.argmax(0) != 0)
    other_value = ~other_act & ~other_slot & (values[0] != 7)
    # Two of the other eight columns are slots, and a value that is heard for any other is lost.
    assert other_slot.mean() == pytest.approx(0.15 * 0.3 * 2 / 8, abs=0.005)
    assert other_value.mean() == pytest.approx(0.15 * 0.5, abs=0.01)
    # A doubtful sentence's rivals can add an act, so this share is only bounded.
    assert 0.15 * (0.2 + 0.3 * 6 / 8) - 0.005 <= other_act.mean() < 0.12 and not (heard.intent == Intent.BYE).any()
    assert (heard.form.values[1, 0] == 7).any() and (confidences.sum(0) <= 1.0001).all()


def test_reward_and_success_have_one_judge(simulated):
    episodes, truth = simulated
    assert 0 < truth.successes.sum() < CALLS
    assert (episodes.rewards.sum(axis=0) == 20 * truth.successes - truth.turns).all()


def test_the_calls_use_every_move_of_the_rules(simulated):
    episodes, _ = simulated
    assert set(episodes.decisions.action.kind[np.asarray(episodes.taken)]) >= set(SearchKind) - {SearchKind.HAND_OFF}


def test_replay_with_the_table_or_with_a_hosts_answers_makes_the_same_decisions(world, simulated):
    episodes, _ = simulated

    @compiled
    def decisions(domain, episodes):
        states, final = replay(domain, RULES.tracker, episodes)
        after = jax.tree.map(
            lambda steps, last: jax.numpy.concatenate([steps[1:], last[None]]), states.found, final.found
        )
        return jax.lax.map(lambda state: decide(domain, RULES, state, state.form.joint * 0).choice, states), after

    with_table, found = decisions(world.domain, episodes)
    hosted = replace(episodes, observations=replace(episodes.observations, found=found))
    without_table, _ = decisions(replace(world.domain, index=None), hosted)
    taken = np.asarray(episodes.taken)
    for choices in (with_table, without_table):
        assert (np.asarray(choices)[taken] == episodes.decisions.choice[taken]).all()


def test_a_large_table_is_sampled_and_every_goal_has_a_row(tmp_path):
    rows = [f"town{row % 900},{row % 24:02}:{row % 7:02},{'' if row % 3 else 'vip'}" for row in range(5000)]
    (tmp_path / "buses.csv").write_text("\n".join(["town,departs,class", *rows]))
    slots = {
        "town": {"values": [f"town{number}" for number in range(900)], "required": True},
        "departs": {"kind": "time"},
        "class": {"values": ["vip"]},
    }
    world = search_world(SearchTask.model_validate({"name": "b", "table": str(tmp_path / "buses.csv"), "slots": slots}))
    index, goals = world.domain.index, world.caller.goals[..., None]
    assert index.cells.shape == (3, MAX_ROWS) and (index.cells < index.sizes).all()
    assert ((goals == ANY) | (goals == index.cells[:, None])).all(axis=0).any(axis=1).all()
    assert (goals[0] != ANY).all() and (goals != NOTHING).all()


def test_another_row_or_value_seldom_compiles(tmp_path):
    traces, values = [], set()

    @compiled
    def simulate(domain, caller):
        traces.append(domain.index.cells.shape)
        return domain.index.find(Query(caller.goals[:, :8], np.zeros(8, np.int32))).count

    for rows in range(40, 60):
        task = write_task(tmp_path)
        write_rows(tmp_path, [f"Tehran,Town {row // 2},{row % 6}:00,{row},Star,5" for row in range(rows)])
        world = search_world(load_checked(task))
        assert world.domain.index.rows == rows and (simulate(world.domain, world.caller) > 0).all()
        values.add(int(world.domain.index.sizes.sum()))
    assert len(traces) == 1 and len(values) > 5
