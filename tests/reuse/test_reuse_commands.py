import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sokhan.cli.main import app
from sokhan.corpus.dialogues import Dialogue, Turn, read_corpus, write_corpus
from sokhan.errors import InputError
from sokhan.studies.real_corpora import experiment, study
from sokhan.studies.real_corpora.pairs import Pairs

GUIDE = (Path(__file__).parents[2] / "docs/tutorial-reuse.md").read_text()
REUSE = "reuse old --source source --target target -o new"


def run(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def talk(**steps):
    return Dialogue("d", tuple(Turn((act,), action) for act, action in steps.items()))


@pytest.fixture(autouse=True)
def learned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus("source", [talk(hello="ask", value="show", thanks="close")] * 4)
    write_corpus("target", [talk(hello="request", value="offer", thanks="bye")] * 2)
    assert json.loads(run("learn --corpus source -o old --json"))["learner"] == "imitation"


def test_reuse_shows_its_relation_and_how_far_to_trust_it():
    result = json.loads(run(f"{REUSE} --json"))
    assert result["relation"]["ask"]["request"] > 0.9
    assert result["trust"]["held_out"] == 1 and 0.5 < result["trust"]["interval"][0] < 0.8
    assert Path(result["heat_map"]).read_bytes().startswith(b"\x89PNG")
    assert re.search(r"show +offer +\d+% +2\n.*Fewer than 3 turns", run(REUSE), re.DOTALL)


def test_evaluate_passes_over_new_acts_and_misses_new_actions():
    run(f"{REUSE} --no-check")
    turns = (Turn(("hello", "cough"), "request"), Turn(("value",), "sing"), Turn(("thanks",), "bye"))
    write_corpus("test", [Dialogue("d", turns)])
    result = json.loads(run("evaluate new --corpus test --json"))
    assert (result["accuracy"], result["known_accuracy"]) == (pytest.approx(2 / 3), 1)
    assert (result["unknown_acts"], result["unknown_actions"]) == (["cough"], ["sing"])


def test_a_task_file_can_stand_in_for_examples():
    actions = "  bye: {parent: close}\n  offer: {parent: show}\n  request: {parent: ask}\n"
    Path("task.yaml").write_text(f"kind: conversation\nname: new\nactions:\n{actions}")
    assert "No example shows bye, offer, request" in run("reuse old --source source --task task.yaml -o new")
    assert json.loads(run("evaluate new --corpus target --json"))["accuracy"] == 1


def test_the_guide_s_own_method_runs_as_written():
    Path("counting.py").write_text(re.search(r"mine.py <<.END.\n(.*?)END", GUIDE, re.DOTALL)[1])
    run(f"{REUSE} --method counting.py:counting")
    assert json.loads(run("evaluate new --corpus target --json"))["accuracy"] == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("reuse old --source target --target source -o new", "target: 'bye' is not an action of 'source'"),
        ("reuse old --source source -o new", "--target"),
        ("reuse old --target target -o new", "--source"),
        (f"{REUSE} --method clones", "Did you mean 'clone'"),
        (f"{REUSE} --method mine.py:other", "defines no function or class 'other'"),
        (f"{REUSE} --method mine.py:method", "returns Reused"),
        (f"{REUSE} --task ticket", "for a form"),
        ("learn --corpus source --learner planning", "needs rewards"),
        ("learn", "--corpus"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(command, message):
    Path("mine.py").write_text("def method(known):\n    return known.policy\n")
    with pytest.raises(InputError, match=message):
        run(command)
    assert not Path("new").exists()


def test_the_study_counts_only_dialogues_outside_the_examples(monkeypatch):
    # Each dialogue has an action of its own, so its second turn can only be right if it was among the examples.
    target = [talk(hello="request", **{f"act{number}": f"own{number}"}) for number in range(4)]
    monkeypatch.setattr(experiment, "KS", (1,))
    monkeypatch.setattr(experiment, "RECURRENT_KS", (1,))
    monkeypatch.setattr(experiment, "DPRA", ("dpra-regression",))
    pairs = Pairs("toy", {"old": read_corpus("source")}, {"new": target}, ["new"], [("old", "new")], 2)
    report = study.reproduce([pairs], Path("out"), 0, lambda done: None)
    assert [(row["method"], row["shown_error"], row["error"]) for row in report.rows[:2]] == [
        ("clone", 0, 0.5),
        ("default", 0, 0.5),
    ]
    assert report.rows[-1]["method"] == "dpra-regression-recurrent" and report.rows[-1]["error"] >= 0.5
    assert "50.0 ± 0.0" in Path("out/report.md").read_text()
