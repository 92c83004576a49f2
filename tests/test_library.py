"""The library as a program uses it: with text for paths, with things in memory, and with no option parser before it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

import sokhan


def dialogues(**actions):
    turns = tuple(sokhan.Turn((act,), action) for act, action in actions.items())
    return [sokhan.Dialogue(f"d{number}", turns) for number in range(4)]


def test_a_task_is_started_checked_and_understood(tmp_path):
    written = sokhan.init(str(tmp_path / "line"))
    task = sokhan.check(written.task).task
    assert task == sokhan.load(tmp_path / "line") and sokhan.load(task) is task
    assert sokhan.understand(task, "Shiraz", asking="destination").slots == {"destination": "Shiraz"}
    for started in ("2027-03-05", datetime(2027, 3, 5, 23, 30)):
        assert sokhan.understand(task, "tomorrow", started=started).slots == {"date": "2027-03-06"}


def test_many_sentences_are_understood_as_they_come():
    each = sokhan.understand_each("ticket", ["yes", "no " * 500])
    assert next(each).answer == "yes"
    with pytest.raises(sokhan.InputError, match="the sentences, line 2: a sentence of 1,500 characters"):
        next(each)


def test_a_policy_is_learned_reused_and_evaluated_in_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old, new = dialogues(hello="greet", bye="part"), dialogues(hello="welcome", bye="wave")
    policy = sokhan.learn_corpus(old).policy
    assert sokhan.evaluate(policy, old).accuracy == 1 and sokhan.evaluate(policy, new).accuracy == 0

    def own_method(known):
        return sokhan.Reused(sokhan.learn_corpus(known.examples).policy.learner.policy)

    reused = sokhan.reuse(policy, source=old, target=new, method=own_method)
    assert reused.method == "own_method" and sokhan.evaluate(reused.policy, new).accuracy == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: sokhan.understand("ticket-paper", "Yazd", asking="orign"), "no slot 'orign'"),
        (lambda: sokhan.simulate_speech("health"), "is a conversation"),
        (lambda: sokhan.understand_each("ticket-paper", "yes"), "For one, use understand"),
        (lambda: sokhan.transcribe_each("ticket-paper", "one.wav"), "For one, use transcribe"),
        (lambda: sokhan.score(sokhan.load("ticket-paper")), "name the sentences"),
        (lambda: sokhan.learn_corpus([]), "the corpus has no turns"),
        (lambda: sokhan.serve("ticket", 70_000), "port must be from 0 to 65,535, not 70,000"),
        (lambda: sokhan.serve("ticket", 0, rules_share=float("nan")), "rules_share must be from 0 to 1"),
        (lambda: ThreadPoolExecutor().submit(sokhan.serve, "ticket", 0).result(), "runs in the main thread"),
        (lambda: sokhan.compare("a", "b", "c", "report", draws=1), "draws must be at least 2, not 1"),
        (lambda: sokhan.reproduce("policy_reuse", "report"), "no study 'policy_reuse'.*policy-reuse"),
        (lambda: sokhan.reproduce("logs", "report"), "needs 'data'"),
        (lambda: sokhan.reproduce("policy-reuse", "report", workers=2), "'workers' is not an option"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(attempt, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(sokhan.InputError, match=message):
        attempt()
    assert list(tmp_path.iterdir()) == []


SERVING = """
import json, os, signal, threading
import httpx, sokhan

os.environ.pop(sokhan.OWN_PROCESS, None)
found, before = {}, signal.getsignal(signal.SIGINT)

def ring(listening):
    try:
        with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as client:
            found["ask"] = client.post(f"http://127.0.0.1:{listening.port}/v1/calls", json={}).json()["ask"]
        found["token shown"] = listening.sign_in.partition("#token=")[2] in repr(listening)
    finally:
        signal.raise_signal(signal.SIGTERM)

sokhan.serve("ticket-paper", 0, data="calls", ready=lambda at: threading.Thread(target=ring, args=[at]).start())
print(json.dumps(found | {"ctrl-c": signal.getsignal(signal.SIGINT) is before}))
"""


def test_a_program_serves_until_a_signal_and_then_goes_on(tmp_path, monkeypatch):
    monkeypatch.delenv("SOKHAN_OPERATOR_TOKEN", raising=False)
    done = subprocess.run([sys.executable, "-c", SERVING], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert found.pop("ask") and found == {"token shown": False, "ctrl-c": True}
