"""How much of a prompt must be played before a yes counts."""

import pytest
from searching.buses import write_task

from sokhan.language.acts import Prompt
from sokhan.language.checking import load_checked
from sokhan.language.search.prompts import prompter_for
from sokhan.language.wording.segments import Segment, text_of
from sokhan.line.audio.assent import values_end
from sokhan.task.form import FormTask

CITY, NUMBER = {"values": ["Qom", "St. Ives", "قم"]}, {"kind": "number"}
BUS = {"origin": "Tehran", "destination": "Shiraz", "departs": "09:00", "price": 20, "seats": 2}


def to_be_heard(task, prompt, before=()):
    segments = (*before, *prompter_for(task).utter(prompt).segments)
    return text_of(segments)[: values_end(segments, prompt.check)]


@pytest.mark.parametrize(
    ("language", "read_back", "a", "b", "heard"),
    [
        ("en", "{a}, {b}. Qom Tours thanks you. Press 1.", "Qom", 1, "Qom, 1"),
        ("en", "Qom Tours, bus 1: {a}, {b}. Right?", "Qom", 1, "Qom Tours, bus 1: Qom, 1"),
        ("en", "{b} to {a}. Right?", "St. Ives", 2, "2 to St. Ives"),
        ("en", "{a}, {b}. So {a}, right?", "Qom", 2, "Qom, 2. So Qom"),
        ("en", "{a}, {b} seats. Right?", "Qom", 1, "Qom, 1"),
        ("fa", "{a}، {b} نفر. تا ۲۰ دقیقه درست است؟", "قم", 2, "قم، ۲"),
    ],
)
def test_a_yes_counts_after_the_last_value_whatever_the_wording_around_it(language, read_back, a, b, heard):
    task = FormTask(name="desk", language=language, slots={"a": CITY, "b": NUMBER}, read_back=read_back)
    assert to_be_heard(task, Prompt("read_back", check={"a": a, "b": b})) == heard


def test_two_slots_with_one_value_must_both_be_heard():
    task = FormTask(name="desk", slots={"a": NUMBER, "b": NUMBER}, read_back="{a} adults. {b} children. 2 bags each?")
    assert to_be_heard(task, Prompt("read_back", check={"a": 2, "b": 2})) == "2 adults. 2"


def test_a_value_in_a_backends_words_does_not_stand_for_the_read_back():
    task, refusal = FormTask(name="desk", slots={"a": CITY}, read_back="To {a}?"), [Segment("Qom is full. ", "free")]
    assert to_be_heard(task, Prompt("read_back", check={"a": "Qom"}), refusal) == "Qom is full. To Qom"


def test_a_reply_that_does_not_say_where_its_values_are_must_be_heard_whole():
    assert values_end([Segment(text := "To Qom. Is that right?", "free")], ["a"]) == len(text)


def test_a_cell_in_other_words_must_be_heard(tmp_path):
    (tmp_path / "rooms.csv").write_text("name,wifi\nThe yes room,yes\nAttic,no\n")
    task = "name: inn\ntable: rooms.csv\nslots: [name, wifi]\nbook: true\n"
    (tmp_path / "task.yaml").write_text(task + "prompts: {read_back_row: '{row}. Say yes or no.'}")
    read_back = Prompt("read_back", check={"name": "The yes room", "wifi": "yes"})
    assert to_be_heard(load_checked(tmp_path), read_back) == "The yes room, with wifi"


@pytest.mark.parametrize(("unsaid", "ending"), [({}, "for 2"), ({"company": "Star"}, "for 2 at night rates.")])
def test_with_a_cell_that_is_not_said_the_whole_sentence_must_be_heard(tmp_path, unsaid, ending):
    wording = "{origin}, {destination}, {departs}, {price}, for {seats} at night rates. Star it?"
    task = load_checked(write_task(tmp_path, read_back=wording))
    assert to_be_heard(task, Prompt("read_back", check=BUS | unsaid)).endswith(ending)


def test_a_fact_after_the_last_value_must_be_heard():
    segments = [Segment("4821", "digits", "code"), Segment(", to "), Segment("Qom", "free"), Segment(". Cancel it?")]
    assert text_of(segments)[: values_end(segments, ["code"])] == "4821, to Qom"
