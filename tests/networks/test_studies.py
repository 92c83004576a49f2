import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import jax
import numpy as np
import pytest
from lines import CITIES
from networks.clusters import local_ray
from typer.testing import CliRunner

from sokhan.cli.main import app
from sokhan.errors import InputError

STUDIES = (Path(__file__).parents[2] / "docs/studies.md").read_text()
DOCUMENTED = re.search(r"(?s)```python\n(# mine.py.*?)```", STUDIES)[1]
OTHERS = """
import os, time
from sokhan.dialogue.turn import Greedy
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.learn.learner import Fixed

class Cheat:
    '''Always takes the last allowed action short of handing off, and tries to get more calls than it may.'''
    def __init__(self, task, seed, slow_from=99):
        assert "runtime_resources" in __file__ or "RAY_AUTH_TOKEN" not in os.environ  # a node runs the copy sent to it
        while seed >= slow_from and os.environ.get("STALL"):
            time.sleep(1)
    def learn(self, env):
        print("noise")
        while True:
            try:
                env.reset(seed=0)
                assert set(env.step(0)[-1]) == {"action", "action_mask"}
            except ValueError:
                pass
    def act(self, seen, mask):
        return np.flatnonzero(mask[:-1])[-1] if mask[:-1].any() else len(mask) - 1

class Hasty(Greedy):
    tracker: SlotTracker
    def preferences(self, state):
        entries = 2 * Kind.READ_BACK + len(Kind) - Kind.READ_BACK
        return np.append(np.arange(entries - 1.0), -1)[:, None] + 0 * state.joint

def hasty(task, seed):
    return Fixed(Hasty(SlotTracker.usual(2)))

class Mumbler(Patient):
    def step(self, goal, action, rng):
        return {"valeus": goal}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    slots = {name: {"values": CITIES, "phrases": [f"{name} {{}}"]} for name in ("origin", "destination")}
    (tmp_path / "coach.yaml").write_text(json.dumps({"name": "coach", "slots": slots}))
    (tmp_path / "mine.py").write_text(DOCUMENTED + OTHERS)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("mine", None)


def write(folder, **keys):
    given = {"tasks": ["coach.yaml"], "methods": ["rules"], "seeds": 2, "calls": [0, 40], "test_calls": 50} | keys
    (folder / "study.yaml").write_text("\n".join(f"{key}: {json.dumps(value)}" for key, value in given.items()))
    return ["study", str(folder / "study.yaml"), "--json"]


def study(folder, **keys):
    arguments = [*write(folder, **keys), "-o", str(folder / "out"), "--workers", "1"]
    return json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)


def row(found, method, callers="own", calls=40):
    (match,) = (
        one for one in found["rows"] if (one["method"], one["callers"], one["calls"]) == (method, callers, calls)
    )
    return match


def raw(folder):
    return [json.loads(file.read_text()) for file in (folder / "out/runs").glob("*.json")]


def test_the_report_pairs_methods_and_tests_them_on_other_callers(folder):
    methods = ["rules", {"learner": "ppo", "name": "<b>ppo $"}, {"learner": "rules", "name": "twin"}]
    found = study(folder, methods=methods, seeds=6, test_calls=500)
    rules, ppo, twin = (row(found, name) for name in ("rules", "<b>ppo $", "twin"))
    scores = [run["result"]["curve"][1]["score"] for run in raw(folder) if run["about"]["method"]["learner"] == "ppo"]
    assert ppo["reward"] == pytest.approx(np.mean(scores)) and len(scores) == 6
    assert ppo["difference_low"] < ppo["difference"] == pytest.approx(ppo["reward"] - rules["reward"])
    assert (twin["difference_low"], twin["difference_high"]) == (0, 0) and rules["reward_low"] < rules["reward_high"]
    assert row(found, "rules", "unlike")["reward"] < rules["reward"] - 1

    page = (folder / "out/report.html").read_text()
    assert "&lt;b&gt;ppo $" in page and "<b>" not in page and f"{ppo['difference']:+.2f}" in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="(.*?)"', page))
    assert raw(folder)[0]["versions"]["jax"] == jax.__version__


def test_only_runs_whose_inputs_changed_are_made_again(folder):
    methods = ["rules", "mine:Cheat"]
    first = study(folder, methods=methods)
    assert (first["made"], study(folder, methods=methods)) == (4, first | {"made": 0})
    assert study(folder, methods=methods, seeds=3, name="Renamed")["made"] == 2
    (folder / "mine.py").write_text(DOCUMENTED + OTHERS + "# edited")
    assert study(folder, methods=methods)["made"] == 2
    task = json.loads((folder / "coach.yaml").read_text())
    (folder / "coach.yaml").write_text(json.dumps(task | {"callers": {"hangs_up": 0.3}}))
    changed = study(folder)
    assert changed["made"] == 2 and row(changed, "rules")["reward"] < row(first, "rules")["reward"] - 3
    for file in (folder / "out/runs").iterdir():
        file.write_text("{")
    assert study(folder) == changed


def test_a_plain_learner_gets_its_budget_and_the_same_test_callers_as_a_compiled_one(folder):
    found = study(folder, methods=["mine:hasty", "mine:Cheat"], test_calls=300)
    for callers in ("own", "unlike"):
        plain = row(found, "mine:Cheat", callers)
        assert plain["reward"] > 5 and plain["difference_low"] == plain["difference_high"] == 0
    assert sorted(run["result"]["calls_taken"] for run in raw(folder)) == [0, 0, 40, 40]


def test_the_documented_learner_learns_from_the_documented_caller(folder):
    tasks = [{"task": "coach.yaml", "caller": "mine:Patient"}]
    found = study(folder, tasks=tasks, methods=["rules", "mine:Linear"], seeds=1, calls=[0, 150], test_calls=20)
    assert row(found, "rules", calls=0)["reward"] == 18  # one question and the read-back
    assert row(found, "mine:Linear", calls=0)["reward"] < 0 < 16 < row(found, "mine:Linear", calls=150)["reward"]
    with pytest.raises(InputError, match=r"mine:Mumbler: a reply has no 'valeus'.*values"):
        study(folder, tasks=[{"task": "coach.yaml", "caller": "mine:Mumbler"}])


def test_a_killed_study_resumes_on_ray_to_the_results_of_one_process(folder):
    keys = {"methods": ["rules", {"learner": "mine:Cheat", "settings": {"slow_from": 1}}]}
    expected, runs = study(folder, **keys), folder / "spread/runs"
    command = [sys.executable, "-c", "from sokhan.cli.main import main; main()", *write(folder, **keys)]
    command += ["-o", str(runs.parent)]
    with subprocess.Popen([*command, "--workers", "2"], env=os.environ | {"STALL": "1"}, process_group=0) as killed:
        try:
            while len(list(runs.glob("*.json"))) < 3:
                assert killed.poll() is None
                time.sleep(0.1)
        finally:
            os.killpg(killed.pid, signal.SIGKILL)
    with local_ray() as (address, environment):
        done = subprocess.run([*command, "--ray", address], env=environment, stdout=subprocess.PIPE, check=True)
    resumed = json.loads(done.stdout)
    assert (resumed["made"], resumed["rows"]) == (1, expected["rows"])


def test_a_cluster_that_is_not_there_is_refused_at_once(folder):
    with socket.socket() as deaf, pytest.raises(InputError, match="cannot join a Ray cluster"):
        deaf.bind(("127.0.0.1", 0))
        arguments = [*write(folder), "-o", str(folder / "out"), "--ray", f"127.0.0.1:{deaf.getsockname()[1]}"]
        CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"seeds": "ten"}, ":3: seeds: expected a whole number"),
        ({"format": 2, "novel": 1}, r"^\S+:6: format: '2' is not allowed"),
        ({"methods": [{"lerner": "ppo"}]}, "lerner: this key is not known here.*learner"),
        ({"methods": ["rules", "rules"]}, ":2: methods: 'rules' is listed twice"),
        ({"methods": ["pop"]}, ":2: methods: there is no learner 'pop'"),
        ({"methods": [{"learner": "ppo", "settings": {"rate": "fast"}}]}, "'rate' must be a number"),
        ({"methods": [{"learner": "ppo", "against": "rules"}]}, "there is no method 'rules'"),
        ({"methods": ["absent:Thing"]}, ":2: methods: .*needs the module absent"),
        ({"methods": ["mine:Nothing"]}, "defines no class or function 'Nothing'"),
        ({"methods": [{"learner": "ppo", "reuse": "timetable"}]}, "another kind of task"),
        ({"tasks": ["nowhere.yaml"]}, ":1: tasks: .*no such task file"),
        ({"methods": [{"learner": "mine:Linear", "settings": {"rat": 1}}]}, "unexpected keyword argument 'rat'"),
        ({"tasks": [{"task": "coach.yaml", "caller": "mine:hasty"}]}, r"called with \(task, domain, usual\)"),
        ({"tasks": []}, "tasks: this is empty"),
        ({"calls": [40, 10]}, ":4: calls: these must rise"),
    ],
)
def test_a_mistake_is_told_with_its_line_before_anything_runs(folder, keys, message):
    with pytest.raises(InputError, match=message):
        study(folder, **keys)
    assert not (folder / "out").exists()


TALKER = re.search(r"(?s)```python\n(# talker.py.*?)```", STUDIES)[1]
TALKERS = """
import sokhan

class Misheard(Talker):
    # It says and agrees to other values than its goal's.
    def answer(self, goal, reply, rng):
        other = {name: next(each for each in values if each != goal[name]) for name, values in self.values.items()}
        return [sokhan.Hypothesis(super().answer(other, reply, rng), 0.99)]

class Leaver(Talker):
    def answer(self, goal, reply, rng):
        return None

class Muddled(Talker):
    def answer(self, goal, reply, rng):
        return {"text": "yes"}

class Seeker:
    def __init__(self, task, domain, usual):
        pass
    def start(self, rng):
        return iter(["from Tehran to Shiraz at 2:15 pm"])
    def answer(self, opening, reply, rng):
        return next(opening, "one" if reply["ask"] else "yes")
    def judge(self, opening, result):
        return result["destination"] == "Shiraz"

class Client(Seeker):
    def answer(self, opening, reply, rng):
        return "yes, I will do that"
    def judge(self, opening, result):
        return "action" in result
"""


@pytest.fixture
def talking(folder):
    (folder / "mine.py").write_text(DOCUMENTED + TALKER + TALKERS)
    return folder


def test_callers_who_speak_in_text_train_a_learner_and_are_scored_on_the_truth(talking):
    others = {"misheard": "mine:Misheard", "leaver": "mine:Leaver"}
    tasks = [{"task": "coach.yaml", "caller": "mine:Talker", "test_callers": others}]
    found = study(talking, tasks=tasks, methods=["rules", "monte-carlo"], seeds=1, test_calls=20)
    honest = row(found, "rules")
    assert honest["success"] == 1 and honest["reward"] == 17 == row(found, "rules", "misheard")["reward"] + 40
    assert row(found, "rules", "leaver")["reward"] == -1
    assert sorted(run["result"]["calls_taken"] for run in raw(talking)) == [0, 40]
    assert row(found, "monte-carlo")["reward"] != row(found, "monte-carlo", calls=0)["reward"]


def test_searches_and_conversations_meet_callers_in_text(talking):
    tasks = [
        {"task": "timetable", "caller": "mine:Seeker"},
        {"task": "health", "test_callers": {"text": "mine:Client"}},
    ]
    for task, callers in zip(tasks, ("own", "text"), strict=True):
        found = study(talking, tasks=[task], methods=["default"], seeds=1, calls=[4], test_calls=3)
        assert row(found, "default", callers, calls=4)["success"] == 1


@pytest.mark.parametrize(
    ("task", "caller", "method", "message"),
    [
        ("coach.yaml", "Muddled", "rules", "answer gives text, a list of sokhan.Hypothesis or None, not {'text'"),
        ("coach.yaml", "Talker", "mine:Linear", "cannot meet callers in text"),
        ("health", "Client", "reinforce", "does not train on text"),
    ],
)
def test_what_cannot_be_done_in_text_is_refused(talking, task, caller, method, message):
    with pytest.raises(InputError, match=re.escape(message)):
        study(talking, tasks=[{"task": task, "caller": f"mine:{caller}"}], methods=[method], seeds=1, test_calls=2)
