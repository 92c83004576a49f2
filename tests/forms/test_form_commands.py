import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from sokhan.cli.main import app
from sokhan.errors import InputError
from sokhan.studies.persian_online.convergence import convergence


def run(*arguments, typed=None):
    return (
        CliRunner().invoke(app, [str(argument) for argument in arguments], input=typed, catch_exceptions=False).stdout
    )


def answer(*arguments, typed=None):
    return json.loads(run(*arguments, "--json", typed=typed))


@pytest.mark.parametrize(
    ("task", "typed", "cities", "weekday"),
    [
        (
            "ticket",
            "from Tehran to Shiraz\ntomorrow, two seats\nno, from Karaj\nyes\n",
            ("Karaj", "Shiraz"),
            "Saturday",
        ),
        ("ticket-fa", "از تهران به شيراز\nفردا دو تا بلیط\nنه از کرج\nآره\n", ("کرج", "شیراز"), "شنبه ۱۵ اسفند"),
    ],
)
def test_a_whole_call_in_chat(task, typed, cities, weekday):
    call = answer("chat", task, "--started", "2027-03-05T23:30", typed=typed)
    assert call["result"] == {"origin": cities[0], "destination": cities[1], "date": "2027-03-06", "seats": 2}
    assert weekday in call["turns"][-2]["say"]


def test_the_end_of_input_hangs_up():
    assert answer("chat", "ticket", typed="from Tehran\n")["outcome"] == "hung_up"


def test_learn_saves_a_policy_that_simulate_and_chat_take(tmp_path):
    learning = answer("learn", "ticket-paper", "--calls", 50, "--runs", 2, "-o", tmp_path / "p")
    assert learning["score"] == pytest.approx(np.mean([score for _, score in learning["curve"]]), abs=1e-4)
    assert abs(learning["score"] - learning["best_score"]) < 3
    simulate = ("simulate", "ticket-paper", "--calls", 1000, "--policy", tmp_path / "p")
    summary = answer(*simulate)
    assert summary == answer(*simulate) != answer(*simulate, "--seed", 1)
    assert summary["score"] == pytest.approx(20 * summary["success"] - summary["turns"] / summary["calls"])
    assert (
        answer("chat", "ticket-paper", "--policy", tmp_path / "p", typed="از قم به یزد\nبله\n")["outcome"]
        == "completed"
    )
    assert "Confirm the origin below" in run("learn", "ticket-paper", "--calls", 10, "--resume", tmp_path / "p")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--learner", "papr"], "Did you mean 'paper'"),
        (["--learner", "paper", "--set", "gama=1"], "no setting 'gama'"),
        (["--learner", "paper", "--set", "gamma=2"], "from 0 to 1"),
        (["--set", "gamma"], "NAME=NUMBER"),
        (["-o", "no/such/folder/p"], "does not exist"),
        (["--calls", 10**9], "at most"),
    ],
)
def test_learn_refuses_bad_input_before_it_starts(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run("learn", "ticket-paper", *arguments)


def test_bad_input_exits_2_with_nothing_on_standard_output(tmp_path):
    (tmp_path / "h.csv").write_text("confidence,correct\n0.5,1\n7,1\n")
    command = "from sokhan.cli.main import main; main()"
    arguments = ["simulate", "ticket", "--errors", tmp_path / "h.csv", "--json"]
    ran = subprocess.run([sys.executable, "-c", command, *arguments], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "") and "h.csv:3" in ran.stderr


def test_convergence_is_the_first_call_of_a_lasting_lead():
    q = np.full((100, 3), 20.0)
    q[5:25, 0], q[10, 2], q[40:, 2] = 40, 12, 60
    found = convergence(q, initial_q=20, floor=1)
    assert (found.calls, found.converged, found.winner, found.dip, found.misled) == (41, True, 2, 8, True)
    assert not convergence(q[:50], initial_q=20, floor=1).converged


def test_the_quick_study_writes_its_report(tmp_path, monkeypatch):
    monkeypatch.setattr("sokhan.studies.persian_online.study.QUICK_RUNS", 3)
    rows = answer("reproduce", "persian-online", "--quick", "-o", tmp_path)["rows"]
    assert {row["gamma"] for row in rows if "gamma" in row} == {0.5, 0.8, 0.85, 1}
    lost = {name: np.mean([row["lost"] for row in rows if row["method"] == name]) for name in ("default", "paper")}
    assert lost["default"] < lost["paper"]
    assert "A higher γ converges sooner" in (tmp_path / "report.md").read_text()
    assert (tmp_path / "q-curves.png").read_bytes().startswith(b"\x89PNG")
    assert np.load(tmp_path / "runs.npz")["3%, 3%/paper/q"].shape == (3, 200, 3)
