import json
import subprocess
import sys

import numpy as np
import pytest

from sokhan.callers.conversation.dragging import dragging_warnings
from sokhan.callers.conversation.synthetic import synthesise, true_behaviour
from sokhan.corpus.dialogues import all_turns, read_corpus
from sokhan.errors import InputError
from sokhan.task.bundled import copy_example
from sokhan.task.loading import load_any_task, load_task

STATES = [("Accept", 0), ("Accept", 1), ("Reject", 0), ("Reject", 1), ("Question", 0), ("Hesitate", 0)]
TABLES = {
    "health": {
        "Offer": [10, -10, -10, 10, -10, -10, 10],
        "Framing": [-10, -10, 10, 10, 10, 10, 10],
        "End": [-100, 100, -100, -100, -100, -100, -100],
    },
    "health-new": {
        "Offer_New": [10, -10, -10, -10, -10, -10, -10],
        "Offer_Change": [-10, -10, -10, 10, -10, -10, 10],
        "Framing_Argue": [-10, -10, 10, -10, 10, -10, 10],
        "Framing_Answer": [-10, -10, -10, -10, -10, 10, -10],
        "End_Dialog": [-100, 100, -100, -100, -100, -100, -100],
    },
}


def sokhan(*arguments):
    """Runs a command, and fails it if it loads JAX."""
    script = "import sys; sys.modules['jax'] = None; from sokhan.cli.main import main; main()"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8")


def written(tmp_path, text):
    (tmp_path / "task.yaml").write_text(text)
    return load_any_task(tmp_path)


@pytest.mark.parametrize("name", TABLES)
def test_rewards_are_the_papers_tables(name):
    task = load_any_task(name)
    turns = [((), {}), *(((act,), {"lying": lying}) for act, lying in STATES)]
    assert {action: [task.reward(action, *turn) for turn in turns] for action in task.actions} == TABLES[name]


def test_the_recipe_has_the_known_optimum():
    assert true_behaviour(load_any_task("health-new")).best_score(20) == pytest.approx(140.87, abs=0.005)


def test_a_linear_classifier_spots_70_to_75_percent_of_lies_and_truths_in_new_speakers():
    task = load_any_task("health")

    def rows(dialogues):
        turns = [turn for turn in all_turns(dialogues) if turn.acts]
        features = np.array([np.concatenate(list(turn.features.values())) for turn in turns])
        return [features[[turn.labels["lying"] == lying for turn in turns]] for lying in (0, 1)]

    honest, lying = rows(synthesise(task))
    direction = lying.mean(axis=0) - honest.mean(axis=0)
    threshold = np.mean([(side @ direction).mean() for side in rows(synthesise(task, 200, seed=10))])
    honest, lying = rows(synthesise(task, 1_000, seed=11))
    assert 0.70 < ((honest @ direction < threshold).mean() + (lying @ direction > threshold).mean()) / 2 < 0.75


def test_check_warns_only_once_staying_after_a_yes_pays(tmp_path):
    copy_example("health-new", tmp_path)
    assert json.loads(sokhan("check", tmp_path, "--json").stdout)["warnings"] == []
    file = tmp_path / "task.yaml"
    file.write_text(file.read_text().replace("accept: 0.85", "accept: 0.6"))
    checked = sokhan("check", tmp_path)
    assert checked.returncode == 0
    assert "Warning: the rewards pay for dragging a call out" in checked.stdout


@pytest.mark.parametrize(("chat", "warned"), [(5, True), (-1, False)])
@pytest.mark.parametrize("closing", [1, 20])
def test_dragging_is_found_without_a_corpus(tmp_path, chat, closing, warned):
    actions = f"{{chat: {{rewards: {{otherwise: {chat}}}}}, bye: {{ends: true, rewards: {{done: {closing}}}}}}}"
    task = written(tmp_path, f"name: x\nacts: [talk, done]\nactions: {actions}")
    assert bool(dragging_warnings(task)) == warned


def test_the_synthetic_corpus_is_written_as_it_is_made(tmp_path):
    assert json.loads(sokhan("synthesise", "health-new", "-o", tmp_path / "c.gz", "--json").stdout)["dialogues"] == 24
    read, made = (
        list(all_turns(one)) for one in (read_corpus(tmp_path / "c.gz"), synthesise(load_any_task("health-new")))
    )
    assert [(turn.acts, turn.labels, turn.action, turn.reward) for turn in read] == [
        (turn.acts, turn.labels, turn.action, turn.reward) for turn in made
    ]
    assert np.array_equal(read[1].features["visual"], made[1].features["visual"])


def test_every_mistake_is_reported_with_its_line(tmp_path):
    text = """name: x
acts: [Yes, No]
labels: {lying: [0, 1]}
situations:
  honest: {acts: Yess, labels: {lying: 2}}
actions:
  Ask:
    parnet: Old
    rewards: {Noo: 1}
  Bye: {ends: perhaps}
callers: {corpus: absent.jsonl}
"""
    with pytest.raises(InputError) as raised:
        written(tmp_path, text)
    for expected in (
        ":5: .*'Yess'. Did you mean 'Yes'",
        ":5: .*no value '2'",
        ":8: .*'parent'",
        ":9: .*'No'",
        ":10: ",
        ":11: ",
    ):
        raised.match(expected)


def test_actions_may_be_bare_names_or_descriptions(tmp_path):
    assert list(written(tmp_path, "kind: conversation\nname: x\nactions: [a, b]").actions) == ["a", "b"]
    task = written(tmp_path, "name: x\nactions:\n  a:\n  b: Say b.\n  c: {parent: [a, b]}")
    assert (task.actions["b"].description, task.actions["c"].parent) == ("Say b.", ("a", "b"))


def test_a_conversation_without_words_cannot_be_talked_to(tmp_path):
    (file := tmp_path / "task.yaml").write_text("{kind: conversation, name: mute, acts: [Yes_], actions: [a, b]}")
    with pytest.raises(InputError, match=r"under 'say'\. These have none: a, b"):
        load_task(file)
