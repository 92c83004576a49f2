"""What a task's own function is shown, and what becomes of its acts."""

import json
import re
import threading
from datetime import date, timedelta
from pathlib import Path

import pytest
from line.ringing import Webhook
from own.functions import NOW, OWN, Reader, inform, write

import sokhan
from sokhan.files import functions
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.own.function import Runner
from sokhan.language.understanding import best_values

CITIES = {"values": ["Leeds", "York", "Bath"]}
SLOTS = {
    "origin": CITIES | {"phrases": "from {}", "description": "Where the trip starts"},
    "destination": CITIES | {"phrases": "to {}"},
    "day": {"kind": "date", "max": 30},
    "seats": {"kind": "number", "min": 1, "max": 8},
    "note": {"kind": "text", "optional": True},
    "pin": {"kind": "digits", "length": 4, "private": True},
}
SIDES = {"bags": {"phrases": "luggage", "answer": "One bag."}}
READ_BACK = Prompt("read_back", check={"origin": "Leeds", "destination": "York"})


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("own"), slots=SLOTS, side_requests=SIDES)


def test_the_documented_example_asks_a_language_model_only_when_it_must(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/own-understanding.md").read_text("utf-8")
    for name, fence in (("task.yaml", "yaml"), ("model.py", "python")):
        (tmp_path / name).write_text(re.search(rf"(?s)```{fence}\n(.*?)```", page)[1])
    with Webhook() as model:
        content = json.dumps({"acts": [inform("seats", 3)]})
        model.respond = lambda body: (200, {"choices": [{"message": {"content": content}}]})
        monkeypatch.setenv("MODEL_URL", f"http://127.0.0.1:{model.server_port}")
        said = sokhan.understand_each(tmp_path, ["me, Ann and her dad", "two"], asking="seats")
        assert [each.slots for each in said] == [{"seats": 3}, {"seats": 2}]
        half_settled = sokhan.understand(tmp_path, "theatre for me, Ann and her dad", asking=["category", "seats"])
        assert half_settled.slots == {"category": "Theatre", "seats": 3}
    asked, _ = (json.loads(body["messages"][1]["content"]) for body in model.orders)
    assert (asked["sentence"], asked["context"]["ask"]) == ("me, Ann and her dad", ["seats"])
    assert set(re.findall(r"`(\w+)`", page)) >= asked["context"].keys()


def test_it_is_told_the_question_the_slots_and_what_was_understood(reader):
    prompt = Prompt("ask", ("day",), {"origin": "Leeds"}, held={"origin": "Leeds", "pin": "4711", "note": "pin 4711"})
    reader.read("to York", None, prompt)
    sentence, context = reader.puppet.seen[-1]
    assert (sentence, context["today"], context["ask"]) == ("to York", "2027-03-01", ["day"])
    assert context["check"] == context["held"] == {"origin": "Leeds"}
    assert context["slots"]["origin"].items() >= (CITIES | {"description": "Where the trip starts"}).items()
    assert (context["slots"]["day"]["min"], context["slots"]["day"]["max"]) == ("2027-03-01", "2027-03-31")
    assert "4711" not in json.dumps(context)
    assert best_values(reader.read("mumble", context["understood"])) == {"destination": "York"}


def test_a_private_answer_is_shown_only_where_that_is_chosen(reader, tmp_path):
    trusting = Reader(tmp_path, slots=SLOTS, understanding=OWN | {"sees_private": True})
    for each in (reader, trusting):
        each.puppet.seen.clear()
        each.read("4712", None, Prompt("ask", ("pin",), held={"pin": "4711"}))
        each.read("my pin is 4712", None, Prompt("ask", ("origin",)))
    assert reader.puppet.seen == []
    assert [context["held"] for _, context in trusting.puppet.seen] == [{"pin": "4711"}, {}]


@pytest.mark.parametrize(
    ("text", "returned", "values"),
    [
        ("to York", [inform("day", "2027-03-05")], {"destination": "York", "day": "2027-03-05"}),
        ("to York", [inform("destination", "bath")], {"destination": "Bath"}),
        ("to York", [inform("origin", "York")], {"origin": "York"}),
        ("to York", [{"act": "deny", "slot": "destination", "value": "York"}], {}),
        ("to York", [], {"destination": "York"}),
    ],
)
def test_its_acts_are_laid_over_sokhans(reader, text, returned, values):
    assert best_values(reader.read(text, returned)) == values


def test_it_is_no_surer_than_the_recogniser(reader):
    acts = reader.read("mumble", [inform("seats", 2, confidence=0.5), {"act": "side", "value": "bags"}], confidence=0.8)
    assert acts == [Act("side", None, "bags", 0.8), Act("inform", "seats", 2, 0.4)]


@pytest.mark.parametrize(
    "wrong",
    [
        inform("colour", "red"),
        inform("origin", "Paris"),
        inform("origin", "Leedz"),
        inform("origin", ["Leeds"]),
        inform("day", (NOW.date() + timedelta(31)).isoformat()),
        inform("day", "2027-02-28"),
        inform("day", date(2027, 3, 5)),
        inform("seats", 9),
        inform("seats", 2.5),
        inform("seats", 10**5000),
        inform("note", float("nan")),
        inform("note", "x" * 100_000),
        inform("seats", 2, confidence=float("nan")),
        inform("seats", 2, task="other"),
        inform("seats", 2, why="because"),
        {"act": "side", "value": "pets"},
        {"act": "submit"},
        "yes",
    ],
    ids=lambda _: "",
)
def test_one_wrong_act_refuses_them_all(reader, wrong, caplog):
    assert best_values(reader.read("to York", [inform("origin", "Bath"), wrong])) == {"destination": "York"}
    assert "its acts are not valid" in caplog.text and "Paris" not in caplog.text and len(caplog.text) < 700


@pytest.mark.parametrize(
    "returned",
    [inform("seats", 2), iter(int, 1), [inform("seats", 2)] * 10**6, [inform("note", "a " * 200)] * 50],
    ids=["dict", "endless", "many", "long"],
)
def test_what_is_no_short_list_is_refused(reader, returned, caplog):
    assert reader.read("mumble", returned) == []
    assert "understood a turn without" in caplog.text


def test_a_refusal_names_the_act_and_its_key(reader, caplog):
    reader.read("mumble", [inform("seats", 2), {"slot": "seats"}])
    assert "act 2: key 'act': Field required" in caplog.text


def test_it_can_stop_a_booking_and_cannot_make_one(reader):
    def kinds(text, *returned, prompt=READ_BACK):
        return {(act.kind, act.value) for act in reader.read(text, returned, prompt)}

    assert kinds("mumble", {"act": "yes"}) == {("unsure", None)}
    assert kinds("mumble", {"act": "yes"}, prompt=Prompt("confirm", check={"origin": "Leeds"})) == {("yes", None)}
    assert kinds("yes", {"act": "yes"}, inform("origin", "Leeds")) == {("yes", None)}
    assert kinds("yes", inform("origin", "Bath")) == {("inform", "Bath")}
    assert kinds("no", {"act": "yes"}, {"act": "repeat"}, inform("seats", 2)) == {("no", None), ("inform", 2)}
    assert ("inform", "York") not in kinds("no, to Bath", inform("destination", "York"))


FAULTY = """
import asyncio, threading
release = threading.Event()
def understand(sentence, context):
    if sentence == "release":
        return release.set()
    return {"hang": release.wait, "sleep": lambda: asyncio.sleep(600)}[sentence.split()[0]]()
"""


def test_a_function_that_fails_or_hangs_is_counted_and_piles_up_no_threads(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(functions, "PATIENCE", 1_000_000)
    task = sokhan.load(write(tmp_path, FAULTY, slots=SLOTS, understanding=OWN | {"timeout": 0.01}))
    understander, outcomes, before = sokhan.Understander(task), [], set(threading.enumerate())
    understander.own.runner = runner = Runner(count=outcomes.append)

    def threads_after(text, times):
        for _ in range(times):
            assert best_values(understander.understand([Hypothesis(text)], None, NOW)) == {"destination": "York"}
        return set(threading.enumerate()) - before

    for thread in threads_after("sleep to York", 2):
        thread.join(60)
        assert not thread.is_alive()
    hung = threads_after("hang to York", 3 * functions.MAX_HUNG)
    assert len(hung) == functions.MAX_HUNG and set(outcomes) == {"too_slow"}
    runner.functions.load(task.understanding.function)("release", {})
    for thread in hung:
        thread.join()
    patient = task.model_copy(update={"understanding": task.understanding.model_copy(update={"timeout": 60})})
    understander = sokhan.Understander(patient)
    understander.own.runner = runner
    threads_after("secret to York", 1)
    assert outcomes[-1] == "failed" and "KeyError on line 7" in caplog.text and "secret" not in caplog.text


@pytest.mark.parametrize(
    ("source", "named", "message"),
    [
        ("def understand(): ...", "gone.py:understand", "no such Python file"),
        ("def understand(): ...", "own.py:understnad", "no function 'understnad'. Did you mean 'understand'"),
        ("def understand(:", "own.py:understand", "not Python.*line 1"),
    ],
)
def test_check_finds_a_missing_file_or_name(tmp_path, source, named, message):
    with pytest.raises(sokhan.TaskError, match=f"understanding.function: .*{message}"):
        sokhan.check(write(tmp_path, source, slots=SLOTS, understanding={"function": named}))


def test_check_reports_it_without_running_it(tmp_path):
    checked = sokhan.check(write(tmp_path, slots=SLOTS))
    assert f"Understanding: {tmp_path}/own.py:understand, given 60 s." in checked.words()
    assert checked.outline()["understanding"]["timeout"] == 60
    assert not (tmp_path / "loaded").exists()
