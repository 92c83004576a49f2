"""Side requests that are known only by a description and examples. The sentences are model-written."""

from datetime import UTC, datetime
from functools import cache

import pytest

from sokhan.language.acts import ASKING, Hypothesis, Prompt
from sokhan.language.hurry import hurried
from sokhan.language.understanding import Understander
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask

NOW = datetime(2027, 3, 1, tzinfo=UTC)
SIDES = {
    "luggage": {
        "description": "How much luggage a passenger may bring",
        "examples": ["can I take two suitcases", "is there a weight limit"],
        "answer": "20 kilograms.",
    },
    "pets": {"description": "Whether animals may travel", "examples": ["can I bring my dog", "are pets allowed"]}
    | {"answer": "No."},
    "wifi": {"description": "Internet on board", "answer": "It is free."},
    "lost": {
        "description": "Report lost property",
        "examples": ["I left my phone on the bus", "I lost my wallet"],
        "hand_off": True,
    },
}
SLOTS = {"destination": {"values": ["Shiraz", "Yazd"]}, "passenger": {"kind": "name"}}
WHERE = Prompt("ask", ("destination",))


@cache
def coach():
    return Understander(FormTask.model_validate({"name": "coach", "slots": SLOTS, "side_requests": SIDES}))


def sides(understander, heard, prompt=WHERE):
    acts = understander.understand([Hypothesis(heard) if isinstance(heard, str) else heard], prompt, NOW)
    return [act.value for act in acts if act.kind == "side"]


@pytest.mark.parametrize(
    ("words", "side"),
    [
        ("how heavy can my bags be", "luggage"),
        ("what's the baggage allowance", "luggage"),
        ("is my cat welcome", "pets"),
        ("can I get online during the trip", "wifi"),
        ("I've lost my umbrella", "lost"),
    ],
)
def test_one_is_known_in_words_that_the_file_does_not_have(words, side):
    assert sides(coach(), words) == [side]


@pytest.mark.parametrize(
    "words",
    ["I want to go to Paris", "is there a toilet", "I want to take the bus", "to Shiraz with my suitcase", "blah"],
)
def test_other_words_make_none(words):
    assert sides(coach(), words) == []


def test_a_faint_hearing_is_answered_but_hands_nobody_off():
    assert sides(coach(), Hypothesis("how heavy can my bags be", 0.4)) == ["luggage"]
    assert sides(coach(), Hypothesis("I've lost my umbrella", 0.4)) == []


def test_a_name_is_no_request():
    assert sides(coach(), "Wifi Baggage", Prompt("ask", ("passenger",))) == []


def test_an_answer_that_the_grammar_understands_needs_no_encoder():
    understander = coach()
    assert hurried(lambda: sides(understander, "to Yazd please")) == []


def test_in_persian():
    pay = {"description": "روش‌های پرداخت", "examples": ["با کارت میشه پرداخت کرد", "پول نقد قبول می‌کنید"]}
    task = {"name": "coach", "language": "fa", "slots": {"destination": {"values": ["شیراز", "یزد"]}}}
    understander = Understander(FormTask.model_validate(task | {"side_requests": {"pay": pay | {"answer": "بله."}}}))
    assert sides(understander, "نقدی هم میشه حساب کرد") == ["pay"]
    assert sides(understander, "می‌خوام برم پاریس") == []


def test_on_a_line_the_tasks_compete_with_the_lines_requests_and_a_tasks_own():
    book = {"examples": ["I need a ticket"], "slots": SLOTS, "side_requests": {"pets": SIDES["pets"]}}
    vet = {"description": "See a vet", "examples": ["can I bring my dog in for a check-up"], "slots": SLOTS}
    line = {"name": "desk", "side_requests": {"luggage": SIDES["luggage"]}, "tasks": {"book": book, "vet": vet}}
    understander, booking = Understander(LineTask.model_validate(line)), Prompt("ask", ("destination",), task="book")
    assert sides(understander, "how heavy can my bags be", Prompt("ask", ("task",))) == ["luggage"]
    assert sides(understander, "how heavy can my bags be", booking) == ["luggage"]
    assert sides(understander, "are animals allowed", booking) == ["pets"]
    assert sides(understander, "my dog needs a check-up", booking) == []


def test_beside_a_yes_it_is_answered_and_the_yes_does_not_book():
    values = {"destination": "Yazd", "passenger": "Sara Karimi"}
    heard, read_back = [Hypothesis("yes, and is my cat welcome?")], Prompt("read_back", check=values, held=values)
    assert {(act.kind, act.value) for act in coach().understand(heard, read_back, NOW)} == {
        ("side", "pets"),
        ("yes", ASKING),
    }


def test_two_in_one_sentence():
    assert sides(coach(), "is my cat welcome? and how heavy can my bags be?") == ["pets", "luggage"]


def test_too_many_examples_are_refused():
    many = {f"s{at}": {"examples": [f"word {n}" for n in range(200)], "answer": "No."} for at in range(6)}
    with pytest.raises(ValueError, match="1,200 examples in all, and the limit is 1,000"):
        FormTask.model_validate({"name": "coach", "slots": SLOTS, "side_requests": many})
