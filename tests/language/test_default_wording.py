"""The questions and phrases that a slot's name gives it."""

import re
from datetime import UTC, datetime

import pytest
from language.speaking import form

from sokhan.language.acts import Hypothesis, Prompt, Results
from sokhan.language.pack import languages
from sokhan.language.search.prompts import prompter_for
from sokhan.language.understanding import Understander, best_values
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.slot_names import load_slot_names
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.language.wording.terms import worded
from sokhan.task.loading import load_task

NOW = datetime(2027, 1, 2, tzinfo=UTC)
CITIES = {"en": ["Tehran", "Shiraz", "Tabriz", "Yazd", "Qom"], "fa": ["تهران", "شیراز", "تبریز", "یزد", "قم"]}
DATE, COUNT, FLAG = {"kind": "date"}, {"kind": "number", "max": 9}, {"kind": "yes_no"}


def trip(language):
    cities = {"values": CITIES[language]}
    slots = {"to_city": cities, "from_city": cities, "num_passengers": COUNT, "leaving": DATE, "returning": DATE}
    slots |= {"children": COUNT | {"default": 0}, "insurance": FLAG, "round_trip": FLAG, "born": DATE | {"max": 0}}
    values = {"to_city": CITIES[language][1], "from_city": CITIES[language][0], "num_passengers": 1, "children": 0}
    values |= {"leaving": "2027-01-08", "returning": "2027-01-11", "born": "1980-05-05"}
    return form(slots, language=language), values | {"insurance": False, "round_trip": True}


@pytest.mark.parametrize(
    ("name", "slot", "value", "question", "phrase"),
    [
        ("num_passengers", COUNT, 1, "How many passengers?", "1 passenger"),
        ("guestCount", COUNT, 0, "How many guests?", "no guests"),
        ("number_of_days", COUNT | {"label": "number of days"}, 3, "For how many days?", "for 3 days"),
        ("n", COUNT | {"label": "number of bikes"}, 2, "How many bikes?", "2 bikes"),
        ("to_location", {"values": CITIES["en"], "label": "to location"}, "Qom", "Where to?", "to Qom"),
        (
            "origin",
            {"values": CITIES["en"], "description": "Where the bus leaves"},
            "Qom",
            "Where are you leaving from?",
            "from Qom",
        ),
        (
            "size",
            {"values": ["small", "large"]},
            "small",
            "Which size would you like: small or large?",
            "the size is small",
        ),
        ("illness", {"values": ["gout", "flu"], "private": True}, "flu", "What is the illness?", "the illness is flu"),
        ("passenger", {"kind": "name"}, "Sara", "What is the passenger's name?", "the passenger is Sara"),
        (
            "q1",
            {"kind": "digits", "description": "The meter reading"},
            "12",
            "What is the meter reading?",
            "the meter reading is 12",
        ),
        (
            "coupon",
            {"kind": "code", "optional": True},
            "A1",
            "What is the coupon? You can also say “none”.",
            "the coupon is A1",
        ),
        ("needs_interpreter", FLAG, True, "Would you like an interpreter?", "with an interpreter"),
        ("x", FLAG | {"label": "Are you a member?"}, False, "Are you a member?", "you are not a member"),
        ("x", FLAG | {"ask": "Sure?", "yes": "certain"}, False, "Sure?", "not certain"),
        ("fever", FLAG, True, "Fever: yes or no?", "fever: yes"),
        (
            "extras",
            {"values": ["meal", "tea"], "several": True, "optional": True},
            (),
            "Would you like any extras: meal or tea?",
            "no extras",
        ),
        (
            "x",
            {"values": ["{a}", "[b]"], "label": "{odd} things"},
            "{a}",
            "What is the {odd} things: {a} or [b]?",
            "the {odd} things is {a}",
        ),
    ],
)
def test_a_slot_with_no_wording_is_asked_for_and_said_back_plainly(name, slot, value, question, phrase):
    prompter = Prompter(form({name: slot}, name="desk"))
    assert (prompter.say(Prompt("ask", (name,))), prompter.phrase(name, value)) == (question, phrase)


def test_a_read_back_is_in_the_order_that_a_person_tells_it():
    task, values = trip("en")
    assert Prompter(task).say(Prompt("read_back", check=values)) == (
        "From Tehran to Shiraz, a return trip, leaving on Friday 8 January 2027, returning on Monday 11 January 2027, "
        "1 passenger, no children, without insurance, born on 5 May 1980. Is that right?"
    )


def test_a_persian_line_speaks_none_of_its_slots_english_names():
    task, values = trip("fa")
    task = form({**task.model_dump()["slots"], "gizmo": {"kind": "digits"}}, language="fa")
    prompts = [Prompt("read_back", check=values | {"gizmo": "12"}), *(Prompt("ask", (name,)) for name in task.slots)]
    said = " ".join(Prompter(task).say(prompt, variant) for prompt in prompts for variant in (0, 1))
    assert "از تهران به شیراز" in said
    assert re.findall("[A-Za-z]+", said) == []


@pytest.mark.parametrize("language", languages())
def test_each_phrase_that_the_line_says_is_understood_when_said_back(language):
    task, values = trip(language)
    prompter, understander = Prompter(task), Understander(task)
    for name, value in values.items():
        acts = understander.understand([Hypothesis(prompter.phrase(name, value))], Prompt("ask"), NOW)
        assert best_values(acts) == {name: value}, prompter.phrase(name, value)


def test_words_that_would_fit_two_slots_are_given_to_neither():
    cities = {"values": CITIES["en"]}
    prompter = Prompter(form({"from_city": cities, "from_station": cities}))
    said = prompter.say(Prompt("read_back", check={"from_city": "Qom", "from_station": "Yazd"}))
    assert said == "The departure city is Qom, the departure station is Yazd. Is that right?"


def test_a_tasks_own_templates_keep_the_label_that_they_were_written_round():
    prompter = Prompter(form({"seats": COUNT}, prompts={"ask": "How many {label}?", "value": "{value} {label}"}))
    assert prompter.say(Prompt("ask", ("seats",))) == "How many seats?"
    assert prompter.say(Prompt("read_back", check={"seats": 2})) == "2 seats. Is that right?"


def test_filling_in_the_words_twice_changes_nothing():
    once = worded(trip("fa")[0])
    assert worded(once) == once


def test_a_yes_or_no_slot_offers_the_keys_for_yes_and_no():
    said = Prompter(form({"round_trip": FLAG})).say(Prompt("ask", ("round_trip",), keypad=True))
    assert said == "Is it a return trip? You can also press 1 for yes, or 2 for no."


def test_a_name_may_be_spelt_back():
    prompt = Prompt("confirm", check={"name": "Sara O'Kay"}, spelt=("name",))
    said = Prompter(form({"name": {"kind": "name"}})).say(prompt)
    assert said == "The name is Sara O'Kay, spelt S A R A, O K A Y, is that right?"


@pytest.mark.parametrize("language", languages())
def test_each_rule_uses_only_the_groups_that_it_has(language):
    for rule in load_slot_names(language).meanings:
        patterns = filter(None, (rule.name, rule.description, rule.question, rule.values))
        groups = {"", "label", *(name for pattern in patterns for name in re.compile(pattern).groupindex)}
        given = (*rule.label, *rule.ask, *rule.phrases, *rule.say, *rule.none, *rule.yes, *rule.no)
        assert set(PLACEHOLDER.findall(" ".join(given))) <= groups, rule


def test_a_search_words_its_columns_and_its_booking_from_their_names(tmp_path):
    (tmp_path / "rooms.csv").write_text("city,check_in_date,star_rating,has_wifi,num_beds\nQom,2027-02-01,4,true,2\n")
    slots = "{city: , check_in_date: , star_rating: , has_wifi: , guest: {kind: name}}"
    (tmp_path / "task.yaml").write_text(
        f"name: rooms\ntable: rooms.csv\nslots: {slots}\nfields: {{num_beds: }}\nbook: [guest]"
    )
    task = load_task(tmp_path / "task.yaml")
    prompter, wanted = prompter_for(task), {"city": "Qom", "star_rating": ">3", "has_wifi": "true"}
    assert [prompter.say(Prompt("ask", (name,))) for name in ("check_in_date", "star_rating", "guest")] == [
        "What day are you checking in?",
        "How many stars?",
        "What is the guest's name?",
    ]
    said = prompter.say(Prompt("no_match", results=Results(wanted)))
    assert said.startswith("Sorry, I have nothing in Qom with over 3 stars, with wifi.")
    said = prompter.say(Prompt("answer", offer={"num_beds": 2}, results=Results(tell=("num_beds",))))
    assert said.startswith("The number of beds is 2.")
