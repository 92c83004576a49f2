from typing import get_args

import pytest
from language.speaking import asking, coach, form

from sokhan.language.acts import Note, Prompt, PromptKind, SearchNote, SearchPrompt
from sokhan.language.checking import problems
from sokhan.language.pack import languages, load_language
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.templates import PROMPTS

SEARCH_ONLY = {*get_args(SearchNote), *get_args(SearchPrompt)}
ROUTE = {"destination": "Shiraz", "origin": "Tehran"}


@pytest.mark.parametrize(
    ("prompt", "sentence"),
    [
        (Prompt("ask", ("origin",), note="greeting"), "Hello. Where are you leaving from?"),
        (asking("destination", origin="Tehran"), "From Tehran. Where are you going?"),
        (asking("origin", "destination"), "Where are you leaving from? And where are you going?"),
        (Prompt("confirm", check={"origin": "Tehran"}), "From Tehran, is that right?"),
        (Prompt("choose", ("destination",), choices=("Yazd", "Karaj")), "To Yazd or to Karaj?"),
        (Prompt("read_back", check=ROUTE), "From Tehran to Shiraz. Is that right?"),
        (
            Prompt("ask", ("destination",), note="differ", about=("origin", "destination")),
            "The origin and the destination cannot be the same. Where are you going?",
        ),
    ],
)
def test_the_short_task_needs_no_more_wording(prompt, sentence):
    assert Prompter(coach()).say(prompt) == sentence


def test_the_papers_ending_asks_whether_it_was_right():
    assert Prompter(coach(ending="judgement")).say(Prompt("read_back", check=ROUTE)).endswith("Was that right?")


def test_a_tasks_wording_comes_first_and_variants_go_round():
    prompts = {"ask destination origin": "From where to where?", "echo": "So, {phrase}."}
    prompter = Prompter(coach(prompts=prompts, read_back=["{origin}-{destination}?", "{summary}?"]))
    assert prompter.say(asking("origin", "destination")) == "From where to where?"
    assert prompter.say(asking("origin", destination="Yazd")) == "So, to Yazd. Where are you leaving from?"
    said = [prompter.say(Prompt("read_back", check=ROUTE), variant) for variant in range(3)]
    assert said == ["Tehran-Shiraz?", "From Tehran to Shiraz?", "Tehran-Shiraz?"]


def test_several_values_are_echoed_in_one_sentence_unless_the_task_words_its_echo():
    echoing = asking("origin", origin="Tehran", destination="Shiraz")
    assert Prompter(coach(part_of="line")).say(echoing).startswith("From Tehran to Shiraz. Where")
    assert Prompter(coach()).say(echoing).startswith("From Tehran. To Shiraz. Where")
    assert (
        Prompter(coach(part_of="line", prompts={"echo": "So, {phrase}."}))
        .say(echoing)
        .startswith("So, from Tehran. So, to Shiraz.")
    )


def test_values_stay_text():
    values = {"a": "iPhone {b}", "b": "{a.__class__} \\1"}
    task = form({slot: {"values": [value]} for slot, value in values.items()}, read_back="{a}, {b}?")
    assert Prompter(task).say(Prompt("read_back", check=values)) == "iPhone {b}, {a.__class__} \\1?"


def test_one_of_a_thing_is_singular():
    prompter = Prompter(form({"seats": {"kind": "number", "phrases": ["{} seats"], "confirm": "{seats} people?"}}))
    assert [prompter.say(Prompt("confirm", check={"seats": count})) for count in (1, 11)] == ["1 person?", "11 people?"]
    assert prompter.say(Prompt("read_back", check={"seats": 1})) == "1 seat. Is that right?"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "On Thursday 11 February 2027 at 5:05 pm, the PIN is 0042. Is that right?"),
        ("fa", "پنجشنبه ۲۲ بهمن ۱۴۰۵ ساعت ۵:۰۵ بعدازظهر، رمز ۰۰۴۲. درست است؟"),
    ],
)
def test_values_are_read_back_in_the_languages_own_way(language, sentence):
    task = form({"day": {"kind": "date"}, "at": {"kind": "time"}, "pin": {"kind": "digits"}}, language=language)
    assert (
        Prompter(task).say(Prompt("read_back", check={"day": "2027-02-11", "at": "17:05", "pin": "0042"})) == sentence
    )


@pytest.mark.parametrize("language", languages())
def test_each_language_words_every_prompt(language):
    defaults = load_language(language).prompts
    assert set(defaults) == set(PROMPTS) >= {*get_args(Note), *get_args(PromptKind)} - SEARCH_ONLY
    assert problems(coach(language=language, prompts=defaults)) == []
