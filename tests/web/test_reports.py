"""The operator's queries, over rows whose answers are worked out here, on both kinds of database."""

from contextlib import closing

import numpy as np
import pytest
from scipy.stats import ttest_ind
from sqlalchemy import insert

from sokhan.call.kinds import compile_task
from sokhan.corpus.dialogues import read_corpus
from sokhan.language.checking import load_checked
from sokhan.line.clock import Clock
from sokhan.line.insight import export, misses
from sokhan.line.insight.finding import ending_as
from sokhan.line.insight.gain import FEWEST_CALLS, gain
from sokhan.line.insight.masks import Masks
from sokhan.line.insight.performance import performance
from sokhan.line.insight.transcripts import latest_calls
from sokhan.line.policy_registry import PolicyRegistry, store_task
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, policies, turns

CALL = {"task": 1, "policy": 1, "seed": 0, "ended": 1e9, "outcome": "completed", "turns": 3, "score": 17.0}
TURN = {"created": 0, "reply": {}, "provisional": False, "said": "", "probability": 1, "action": "ask origin"}
ORIGIN = {"kind": "inform", "slot": "origin", "value": "Yazd", "confidence": 0.5}


@pytest.fixture(scope="module")
def task():
    return load_checked("ticket")


@pytest.fixture
def db(database, task):
    with closing(Database(database, serving=True)) as db:
        with db.write() as connection:
            store_task(connection, 1, task)
            about = {"version": 1, "created": 0, "task": 1, "learner": "rules", "calls": 0, "position": 0}
            connection.execute(insert(policies), about | {"root": True, "stale": False, "content": b""})
        yield db


def masks_of(db):
    return Masks(PolicyRegistry(db, Clock()), 1)


def store(db, *given):
    """Calls in the order that they started, each with what differs from the usual, and any turns after its greeting."""
    call_rows, turn_rows = [], []
    for index, call in enumerate(given):
        usual = {"id": f"c{index:04}", "started": 1000.0 + index, "verdict": None, "kept": "masked"}
        call_rows.append(CALL | usual | {name: value for name, value in call.items() if name != "said"})
        for number, turn in enumerate([{"confidence": None}, *call["said"]] if "said" in call else [], 1):
            blank = {"call": usual["id"], "number": number, "heard": None, "confidence": 0.5, "acts": [], "asked": []}
            turn_rows.append(TURN | blank | turn)
    with db.write() as connection:
        connection.execute(insert(calls), call_rows)
        if turn_rows:
            connection.execute(insert(turns), turn_rows)


def test_an_empty_line_has_no_figures(db, task):
    with db.read() as connection:
        assert performance(connection).overall is None
        assert gain(connection).points is None
        assert latest_calls(connection, masks_of(db)) == {"calls": [], "more": False}
        assert misses.commonest_misses(connection, compile_task(task), 1) == []


def test_success_leaves_out_open_calls_and_counts_a_wrong_result_as_a_failure(db):
    store(
        db,
        {},
        {"verdict": True},
        {"verdict": False, "score": -23.0},
        {"outcome": "hung_up", "turns": 1, "score": None},
        {"ended": None, "outcome": None, "turns": None, "score": None},
    )
    with db.read() as connection:
        overall, recent = performance(connection).overall, performance(connection, since=1002).overall
    assert (overall.calls, overall.scored, overall.success, overall.turns) == (4, 3, 0.5, 2.5)
    assert overall.score == pytest.approx(11 / 3)
    assert (recent.calls, recent.success) == (2, 0)


def test_stretches_hold_each_call_once_and_in_order(db):
    store(db, *({"score": float(index)} for index in range(103)))
    with db.read() as connection:
        stretches = performance(connection).stretches
    assert [stretch.calls for stretch in stretches] == [10] * 9 + [13]
    assert [stretch.score for stretch in stretches] == [4.5 + 10 * index for index in range(9)] + [96]


def test_the_gain_has_welchs_interval(db):
    generator = np.random.default_rng(0)
    learned, rules = generator.normal(15, 3, 200), generator.normal(13, 7, FEWEST_CALLS)
    unscored = {"policy": None, "score": None}
    store(
        db, *({"policy": None, "score": x} for x in rules.tolist()), *({"score": x} for x in learned.tolist()), unscored
    )
    with db.read() as connection:
        found, one_short = gain(connection), gain(connection, since=1001)
    expected = ttest_ind(learned, rules, equal_var=False).confidence_interval()
    assert (found.points, found.low, found.high) == pytest.approx((learned.mean() - rules.mean(), *expected))
    assert (one_short.rules.calls, one_short.points, one_short.low) == (FEWEST_CALLS - 1, None, None)


def test_paging_meets_each_call_once_even_when_several_started_together(db):
    store(db, *({"started": 1000.0 + index // 4, "outcome": "failed" if index else "hung_up"} for index in range(11)))
    with db.read() as connection:
        pages = [latest_calls(connection, masks_of(db), ending_as("failed"), limit=3)]
        while pages[-1]["more"]:
            last = pages[-1]["calls"][-1]
            before = last["started"], last["id"]
            pages.append(latest_calls(connection, masks_of(db), ending_as("failed"), before=before, limit=3))
    assert [call["id"] for page in pages for call in page["calls"]] == [f"c{n:04}" for n in range(10, 0, -1)]


def test_misses_are_recent_merged_ranked_and_never_private(db, task, monkeypatch):
    monkeypatch.setattr(misses, "LATEST_CALLS", 2)
    store(
        db,
        {"said": [{"heard": "long ago"}]},
        {"said": [{"heard": "Yazd", "acts": [ORIGIN]}, {"heard": "•••"}, {"heard": " "}, {"heard": "to Qom"}]},
        {
            "said": [
                *[{"heard": "the capital", "asked": ["origin"]}] * 2,
                {"heard": "The  Capital!", "asked": ["destination"]},
                {"heard": "a secret", "asked": ["seats"]},
            ]
        },
    )
    private = task.slots | {"seats": task.slots["seats"].model_copy(update={"private": True})}
    with db.read() as connection:
        found = misses.commonest_misses(
            connection, compile_task(task.model_copy(update={"slots": private})), task_version=2
        )
    assert found == [misses.Miss("the capital", 3, ["origin"], False), misses.Miss("to Qom", 1, [], True)]


def test_export_writes_scored_calls_whose_rewards_add_up(db, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_BATCH", 2)
    hangs_up = [{"heard": "از یزد", "acts": [ORIGIN]}, {"heard": "eh"}, {"confidence": None, "action": "hung_up"}]
    booked = {"started": 2000.0, "said": [{"action": "completed"}], "score": 19.0}
    store(db, {"said": hangs_up, "score": -3.0}, {"said": [], "score": None}, {"kept": "nothing"}, *[booked] * 3)

    assert export.export_corpus(db, tmp_path / "calls.jsonl.gz") == export.Exported(dialogues=4, turns=10, left_out=2)
    first, *others = read_corpus(tmp_path / "calls.jsonl.gz")
    assert [turn.acts for turn in first.turns] == [(), ("inform(origin)",), ("not_understood",), ("hang_up",)]
    assert [turn.reward for turn in first.turns] == [-1, -1, -1, 0]
    assert (first.turns[1].text, first.turns[1].features["confidence"].tolist()) == ("از یزد", [0.5])
    assert [(other.id, other.turns[-1].reward) for other in others] == [("c0003", 20), ("c0004", 20), ("c0005", 20)]
