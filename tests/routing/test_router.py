from datetime import UTC, datetime
from functools import cache

import pytest

from benchmarks.accuracy import routing
from benchmarks.accuracy.massive import Half
from benchmarks.speed.routing import EXAMPLES
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.encoder.model import Encoder
from sokhan.language.hurry import hurried
from sokhan.language.routing.prompts import RoutingPrompter
from sokhan.language.routing.spelling import Spelling
from sokhan.language.routing.wishes import SURE_WISH, wish_in
from sokhan.language.understanding import Understander
from sokhan.language.wording.segments import text_of
from sokhan.task.line import LineTask
from sokhan.task.loading import load_task

WHICH = Prompt("ask", ("task",))


@cache
def coach():
    return Understander(load_task(EXAMPLES / "coach/task.yaml"))


def acts_in(*texts, prompt=WHICH):
    return coach().understand([Hypothesis(text, 1 / len(texts)) for text in texts], prompt, datetime.now(UTC))


@pytest.mark.parametrize(("name", "least"), [("CLINC", 0.93), ("MASSIVE en", 0.88), ("MASSIVE fa", 0.86)])
def test_other_peoples_sentences_go_to_their_task_and_seldom_to_another_unconfirmed(shared, name, least):
    intents = dict(routing.read_intents(shared / "data", Half.EVEN))[name]
    found = routing.shares(intents, routing.sokhan_route, lines=2)
    assert found["right"] > least and found["wrong at once"] < 0.04 and found.get("out of scope at once", 0) < 0.05


@pytest.mark.parametrize(
    ("words", "task"),
    [
        ("what's a ticket from Tehran to Shiraz cost", "fares"),  # a booking's example has those cities
        ("I need to check my booking", "status"),  # which is no "hold on"
    ],
)
def test_a_wish_is_taken_at_once(words, task):
    wish = wish_in(acts_in(words))
    assert wish.value == task and wish.confidence >= SURE_WISH


def test_a_wish_is_known_in_words_that_no_example_has():
    assert wish_in(acts_in("I'd like to be reimbursed")).value == "cancel"


@pytest.mark.parametrize("words", ["will it rain at the weekend", "my printer is jammed", "hold on, let me think"])
def test_other_words_are_none(words):
    assert wish_in(acts_in(words)) is None


def thin_line(**descriptions):
    slots = {"n": {"kind": "number"}}
    tasks = {name: {"description": text, "examples": [text], "slots": slots} for name, text in descriptions.items()}
    return LineTask.model_validate({"name": "thin", "timezone": "UTC", "tasks": tasks})


@pytest.mark.parametrize("words", ["yes", "yes please", "um yes", "yes there is"])
def test_a_bare_yes_is_no_wish_on_a_line_with_few_examples(words):
    line = Understander(thin_line(book="Book a trip", cancel="Cancel my ticket"))
    acts = line.understand([Hypothesis(words)], Prompt("more", ("task",)), datetime.now(UTC))
    assert [act.kind for act in acts] == ["yes"]


@pytest.mark.parametrize(
    ("description", "said"),
    [
        ("Book a car service", "You would like to book a car service, is that right?"),
        ("A popular way to rent cars", "Is this about a popular way to rent cars?"),
        ("Car rental service", "Is this about car rental service?"),
        ("Renting a car", "Is this about renting a car?"),
        ("Bring a car back", "You would like to bring a car back, is that right?"),
    ],
)
def test_a_description_is_said_as_the_verb_or_the_noun_that_it_is(description, said):
    prompter = RoutingPrompter(thin_line(car=description, cancel="Cancel my ticket"))
    assert text_of(prompter.utter(Prompt("confirm", check={"task": "car"})).segments) == said


def test_the_encoder_sees_one_name_for_all_of_a_list():
    book = coach().grammar.task.tasks["book"]
    first = book.slots["origin"].values[0].value
    masked = Spelling("en", [book]).without_names("From Bandar Abbas to Yazd, please")
    assert masked == f"From {first} to {first} please"


@pytest.mark.parametrize(
    ("words", "prompt"),
    [
        ("to Yazd please", Prompt("ask", ("destination",), task="book")),
        ("yes that is correct", Prompt("read_back", check={"adults": 2}, held={"adults": 2}, task="book")),
        ("no thanks, that's all for today", Prompt("more", ("task",))),
    ],
)
def test_a_plain_answer_needs_no_encoder(words, prompt):
    coach()
    assert hurried(lambda: acts_in(words, prompt=prompt))


def test_the_encoder_reads_one_of_many_hypotheses(monkeypatch):
    coach()
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    assert wish_in(acts_in(*(f"please cancel the trip, {word}" for word in ("sir", "sure", "so")))).value == "cancel"
    assert encoded == ["please cancel the trip, sir"]
