"""The general model places values, given only labels and descriptions. None of these is a training sentence."""

import json
import random

import pytest
from language.speaking import CITIES, STARTED, asking, coach, form, heard
from typer.testing import CliRunner

import sokhan
from sokhan.cli.main import app
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.placer import placer
from sokhan.language.understanding import Understander

HALL = {
    "town": {"values": ["Leeds", "York", "Hull"], "description": "Town where the hall is"},
    "first": {"kind": "date", "label": "start date", "description": "First day of the hire"},
    "last": {"kind": "date", "label": "end date", "description": "Last day of the hire"},
    "t": {"kind": "number", "label": "trestles", "description": "How many trestle tables to set out"},
    "c": {"kind": "number", "label": "stools", "description": "How many stools are needed"},
}
SAFAR = {
    "a": {"values": ["رشت", "یزد", "قم"], "label": "مبدأ", "description": "شهری که وانت از آن حرکت می‌کند"},
    "b": {"values": ["رشت", "یزد", "قم"], "label": "مقصد", "description": "شهری که وانت به آن می‌رود"},
    "n": {"kind": "number", "label": "تعداد جعبه", "description": "چند جعبه بار زده می‌شود"},
}


@pytest.fixture(scope="module")
def hall():
    return Understander(form(HALL))


@pytest.mark.parametrize(
    ("prompt", "text", "meant"),
    [
        (asking("town"), "York, and we could do with 12 stools", "c=12 town=York"),
        (asking("town"), "somewhere in Hull that can fit 6 trestle tables", "t=6 town=Hull"),
        (None, "we want it from March 3rd through March 9th", "first=2027-03-03 last=2027-03-09"),
        (asking("town"), "Leeds, as my 2 sisters live near it", "town=Leeds"),
        (None, "thanks a lot, that is everything I needed today", ""),
        (asking("first"), "we would turn up on March 3rd with the van", "first=2027-03-03"),
    ],
)
def test_values_are_placed_by_their_context_and_the_slots_words(hall, prompt, text, meant):
    assert heard(hall, text, prompt).removeprefix("bye").removesuffix("thanks").strip() == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("وانتی می‌خواهم که رشت را به قصد یزد ترک کند", "a=رشت b=یزد"),
        ("بارم باید زود برسه قم", "b=قم"),
        ("از یزد، حدوداً هشت جعبه چینی دارم", "a=یزد n=8"),
    ],
)
def test_persian_has_a_model_of_its_own(text, meant):
    assert heard(Understander(form(SAFAR, language="fa")), text) == meant


def test_a_tasks_own_phrase_comes_before_the_model():
    slots = {
        "origin": {"values": CITIES, "phrases": ["to {}"]},
        "destination": {"values": CITIES, "phrases": ["at {}"]},
    }
    assert heard(Understander(form(slots)), "we are hoping to travel to Yazd shortly") == "origin=Yazd"


def test_a_phrase_that_a_name_only_suggests_gives_way_to_the_question():
    flight = Understander(form({"departure_time": {"kind": "time"}, "return_time": {"kind": "time"}}))
    prompt = Prompt("ask", ("return_time",), held={"departure_time": "07:00"})
    assert heard(flight, "I would like to leave at 8 pm", prompt) == "return_time=20:00"


def test_a_doubted_value_is_said_back_and_a_sure_one_is_not_doubted(hall):
    def confidence(text, prompt):
        return hall.understand([Hypothesis(text)], prompt, STARTED)[0].confidence

    assert confidence("we were thinking of York really", asking("town")) == 1
    assert confidence("we could manage with 12 of those folding stools", None) < 0.95


@pytest.mark.parametrize("text", ["that sounds marvellous for Hull", "awesome, 8 works for me", "lovely for today"])
def test_a_value_that_was_set_aside_still_spoils_a_yes(hall, text):
    read_back = Prompt("read_back", check={"town": "York", "t": 6, "first": "2027-03-03"})
    assert "yes" not in heard(hall, text, read_back).split()


def test_a_language_with_no_weights_keeps_the_rules(monkeypatch):
    monkeypatch.setattr(placer, "load_networks", lambda language: [])
    assert heard(Understander(coach()), "um we fancy Yazd", asking("destination")) == "destination=Yazd"


def test_no_sentence_gives_a_slot_a_value_that_it_cannot_take(hall):
    draw = random.Random(0)
    words = ["York", "Hull", "3", "twelve", "Friday", "March", "9th", "stools", "to", "from", "not", "or", "sorry", ","]
    for _ in range(300):
        text = " ".join(draw.choices(words, k=draw.randrange(1, 30)))
        for act in hall.understand([Hypothesis(text)], asking(*draw.sample([*HALL], draw.randrange(3))), STARTED):
            assert 0 < act.confidence <= 1, text
            if act.kind == "inform":
                kind = HALL[act.slot].get("kind")
                assert (
                    act.value in HALL["town"]["values"]
                    if not kind
                    else isinstance(act.value, int) == (kind == "number")
                )


def test_understand_says_why():
    text = "from Tehran, my two aunts told me to ring"
    reasons = {each.words: each for each in sokhan.understand("ticket", text, started=STARTED).why}
    assert reasons["from tehran"] == sokhan.Reason("from tehran", "origin", "Tehran", "a phrase marks it")
    assert reasons["two"].slot is None
    asked = CliRunner().invoke(app, ["understand", "ticket", "--asking", "destination"], input="Yazd\n").stdout
    assert json.loads(asked)["why"] == [
        {"words": "yazd", "slot": "destination", "value": "Yazd", "why": "it was asked for"}
    ]
