"""One real Whisper for a line with several tasks. The voice is synthetic."""

import pytest
from hearing.test_transcriber import said

import sokhan
from benchmarks.accuracy.recognition import STARTED
from benchmarks.accuracy.spoken_lines import coach_line
from sokhan.language.acts import Prompt
from sokhan.language.asking import meant_by
from sokhan.language.understanding import best_answer
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import write_sound

CONFIRM = Prompt("confirm", check={"seats": 2}, task="book", held={"seats": 2})
PASSENGER = Prompt("ask", ("passenger",), task="book", held={"seats": 2})


@pytest.fixture(scope="module")
def line():
    return coach_line("en")


@pytest.fixture(scope="module")
def acts_in(line):
    transcriber = Transcriber(line)

    def acts_in(text, prompt):
        heard = transcriber.hear(said(text), prompt, STARTED)
        assert sum(each.confidence for each in heard) <= 1
        return transcriber.understander.understand(heard, prompt, STARTED)

    return acts_in


def test_transcribe_gives_the_task_that_is_wished_for_with_its_values(line, tmp_path):
    write_sound(tmp_path / "wish.wav", said("Two seats to Tabriz please."))
    heard = sokhan.transcribe(line, tmp_path / "wish.wav")
    assert (heard.task, heard.slots["destination"]) == ("book", "Tabriz")


@pytest.mark.parametrize("prompt", [CONFIRM, PASSENGER], ids=["confirm", "name"])
def test_a_change_of_mind_is_heard_as_no_value_and_no_yes(line, acts_in, prompt):
    acts = acts_in("I want to cancel my booking instead.", prompt)
    assert meant_by(line, acts, prompt) == ("cancel", {}) and best_answer(acts) != "yes"
    assert {act.kind for act in acts_in("Forget it.", prompt)} - {"no"} == {"drop"}


@pytest.mark.parametrize(
    ("task", "slot", "text", "value"),
    [
        ("cancel", "reference", "K for kilo, M, five two seven one.", "KM5271"),
        ("book", "passenger", "Julia Stone.", "Julia Stone"),
    ],
)
def test_a_code_and_a_name_are_heard_in_their_own_tasks(line, acts_in, task, slot, text, value):
    prompt = Prompt("ask", (slot,), task=task)
    assert meant_by(line, acts_in(text, prompt), prompt) == (task, {slot: value})
