"""The bundled coach lines: their written conversations, and their desk behind a real line."""

import re
import runpy
from datetime import datetime
from pathlib import Path

import pytest

import sokhan
from sokhan.line.line import Settings

EXAMPLES = Path(sokhan.__file__).parent / "examples"
TRIP = {"origin": "Tehran", "destination": "Yazd", "leaving": "2027-03-05", "children": 0, "passenger": "Sara Rahimi"}
WORDS = {
    "coach": {
        "book": ["one way from Tehran to Yazd on Friday for two adults", "Sara Rahimi", "yes"],
        "status": "check my booking",
        "cancel": "cancel my booking",
        "name": "Sara Rahimi",
        "stranger": "Ali Karimi",
        "yes": "yes",
        "city": "Yazd",
        "standings": ["is confirmed", "is cancelled"],
        "fare": ["how much is it from Tehran to Yazd", "yes"],
        "price": "540,000",
    },
    "coach-fa": {
        "book": ["دو تا بلیت یک‌طرفه از تهران به یزد برای جمعه", "سارا رحیمی", "بله"],
        "status": "پیگیری بلیت",
        "cancel": "لغو بلیت",
        "name": "سارا رحیمی",
        "stranger": "علی کریمی",
        "yes": "بله",
        "city": "یزد",
        "standings": ["قطعی است", "لغو شده است"],
        "fare": ["کرایه تهران تا یزد چقدره", "بله"],
        "price": "۵۴۰٬۰۰۰",
    },
}


@pytest.fixture(autouse=True)
def bookings(tmp_path, monkeypatch):
    monkeypatch.setenv("COACH_BOOKINGS", str(tmp_path / "bookings.db"))


@pytest.fixture
def desk():
    return runpy.run_path(str(EXAMPLES / "coach/desk.py"))


def order(key, adults, **changes):
    return {"key": key, "result": TRIP | {"adults": adults} | changes}


@pytest.mark.parametrize("example", WORDS)
def test_its_conversations_pass(example):
    tested = sokhan.run_tests(example)
    assert tested.failed == [] and len(tested.conversations) >= 30


@pytest.mark.parametrize("example", WORDS)
def test_a_booking_is_told_and_cancelled_only_under_its_name(example, tmp_path):
    words, files = WORDS[example], set(EXAMPLES.rglob("*"))
    line = sokhan.Line(example, tmp_path / "data", Settings(learner="rules", now=datetime(2027, 3, 1, 9)))

    def call(*sentences):
        reply, said = line.start(), ""
        for text in sentences:
            reply = line.turn(reply["call"], reply["turn"], sokhan.Said(text=text))
            said += reply["say"]
        return reply["finished"], said

    with sokhan.Upkeep(line):
        reference = call(*words["book"])[0]["reference"]
        for wish in ("status", "cancel"):
            finished, said = call(words[wish], reference, words["stranger"], words["yes"])
            assert finished is None and words["city"] not in said
        owner = reference, words["name"], words["yes"]
        assert words["standings"][0] in call(words["status"], *owner)[1]
        finished, said = call(words["cancel"], *owner)
        assert finished["outcome"] == "completed" and words["city"] in said
        assert words["standings"][1] in call(words["status"], *owner)[1]
        assert words["price"] in call(*words["fare"])[1]
    assert set(EXAMPLES.rglob("*")) == files


def test_the_same_order_twice_books_once(desk):
    first = desk["book"](order("a", 30))
    assert desk["book"](order("a", 30)) == first
    assert desk["book"](order("b", 10))["status"] == "accepted"


def test_the_last_seats_go_to_one_caller_and_a_cancellation_frees_them(desk):
    reference = desk["book"](order("a", 38, children=1))["reference"]
    assert desk["book"](order("b", 2))["slots"] == ["leaving"]
    back = {"origin": "Yazd", "destination": "Tehran", "leaving": "2027-03-02", "returning": TRIP["leaving"]}
    assert desk["book"](order("c", 2, **back))["slots"] == ["returning"]
    assert desk["book"](order("d", 1))["status"] == "accepted"
    desk["cancel"]({"key": "e", "result": {"reference": reference, "passenger": "Rahimi"}})
    assert desk["book"](order("f", 39))["status"] == "accepted"


def test_a_wrong_name_gets_the_same_answer_as_a_wrong_reference(desk):
    def find(reference, passenger):
        return desk["find"]({"values": {"reference": reference, "passenger": passenger}})

    reference = desk["book"](order("a", 1))["reference"]
    assert find(reference, "Sarah Rahimi")["status"] == "accepted"
    assert find(reference, "Ali Karimi") == find(reference, "Sara Karimi") == find("ZZ0000", "Sara Rahimi")


def test_references_are_random(desk):
    references = [desk["book"](order(str(key), 1))["reference"] for key in range(20)]
    assert all(re.fullmatch("[A-Z]{2}[0-9]{4}", each) for each in references)
    assert references != sorted(references) and len({each[:2] for each in references}) > 5
