"""Shorthand for the language tests."""

from datetime import UTC, datetime
from functools import cache

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.checking import load_checked
from sokhan.language.questions.reader import ASIDES
from sokhan.language.understanding import Understander
from sokhan.task.form import FormTask

STARTED = datetime(2027, 1, 2, 9, tzinfo=UTC)  # a Saturday, and 12 Dey 1405
CITIES = ["Tehran", "Shiraz", "Karaj", "Yazd"]


def form(slots, **rest):
    return FormTask.model_validate({"name": "test", "slots": slots, **rest})


def coach(**rest):
    origin = {"values": CITIES, "ask": "Where are you leaving from?", "phrases": ["from {}"]}
    destination = {"values": CITIES, "ask": "Where are you going?", "phrases": ["to {}"]}
    return form({"origin": origin, "destination": destination}, **rest)


@cache
def example(name):
    return Understander(load_checked(name))


def asking(*slots, **echoed):
    return Prompt("ask", slots, echoed)


def heard(understander, text, prompt=None, started=STARTED):
    """The acts as one sorted string: "no origin=Karaj destination!=Yazd". Asides and misses are left out."""
    acts = understander.understand([Hypothesis(text)], prompt, started)
    signs = {"inform": "=", "deny": "!="}
    said = (
        f"{act.slot}{signs[act.kind]}{'held' if act.value is None else act.value}" if act.slot else act.kind
        for act in acts
        if act.kind not in ("unfit", "unplaced", "unsure", "spelt", *ASIDES)
    )
    return " ".join(sorted(said))
