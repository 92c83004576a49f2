"""Read-backs and other templates, where a value does not apply or a fact did not come."""

import pytest
from language.speaking import form

from sokhan.language.acts import Act, Prompt
from sokhan.language.wording.hints import with_hint
from sokhan.language.wording.prompts import Prompter

TRIP = {
    "destination": {"values": ["Shiraz", "Yazd"]},
    "leaving": {"kind": "date"},
    "round_trip": {"kind": "yes_no"},
    "returning": {"kind": "date", "when": {"round_trip": True}},
    "children": {"kind": "number", "max": 8, "default": 0},
    "extras": {"values": ["meal", "blanket"], "several": True, "optional": True},
}
FRIDAY, MONDAY = "Friday 8 January 2027", "Monday 11 January 2027"
ONE_WAY = {"destination": "Shiraz", "leaving": "2027-01-08", "round_trip": False, "children": 0}
RETURN = ONE_WAY | {"round_trip": True, "returning": "2027-01-11"}
LOOKED_UP = {"reference": {"kind": "code", "lookup": {"webhook": "http://127.0.0.1:9/find"}}}
CANCEL = "That is the trip to {city}. Shall I cancel it?"


def read_back(values, template=(), slots=TRIP, facts=None, **keys):
    prompter = Prompter(form(slots, read_back=template, **keys))
    return prompter.utter(Prompt("read_back", check=values, facts=facts or {}))


@pytest.mark.parametrize(
    ("template", "values", "said"),
    [
        (
            "To {destination} on {leaving}[, back on {returning}]. OK?",
            RETURN,
            f"To Shiraz on {FRIDAY}, back on {MONDAY}. OK?",
        ),
        ("To {destination} on {leaving}[, back on {returning}]. OK?", ONE_WAY, f"To Shiraz on {FRIDAY}. One way. OK?"),
        (
            "{round_trip} to {destination} on {leaving}, back on {returning}. OK?",
            ONE_WAY,
            f"One way to Shiraz on {FRIDAY}. OK?",
        ),
        (
            "{round_trip} to {destination} on {leaving}. Back on {returning}. OK?",
            ONE_WAY,
            f"One way to Shiraz on {FRIDAY}. OK?",
        ),
        (
            "To {destination} on {leaving} and back on {returning}. Shall I book it?",
            ONE_WAY,
            f"To Shiraz, one way, leaving on {FRIDAY}. Shall I book it?",
        ),
        (
            "Shall I book {destination} on {leaving} and back on {returning}?",
            ONE_WAY,
            f"To Shiraz, one way, leaving on {FRIDAY}, no children. Is that right?",
        ),
        (
            "{round_trip} to {destination} on {leaving}[, with {children} children[ and {extras}]] [sic]. OK?",
            ONE_WAY | {"children": 1},
            f"One way to Shiraz on {FRIDAY}, with 1 child [sic]. OK?",
        ),
        (
            "{round_trip} to {destination} on {leaving}[, with {children} children[ and {extras}]]. OK?",
            ONE_WAY | {"extras": ("meal", "blanket")},
            f"One way to Shiraz on {FRIDAY}. The extras are meal and blanket. OK?",
        ),
    ],
)
def test_a_read_back_says_what_will_be_submitted_and_no_more(template, values, said):
    assert read_back(values, template).text == said


def test_a_read_back_that_loses_its_main_sentence_names_the_task():
    template = "I will cancel {destination} on {leaving} and {returning}. Is that right?"
    said = read_back(ONE_WAY, template, description="Cancel a trip").text
    assert said == f"Cancel a trip: to Shiraz, one way, leaving on {FRIDAY}. Is that right?"


def test_brackets_are_ordinary_text_where_nothing_can_be_missing():
    slots = {"seats": {"kind": "number"}}
    assert read_back({"seats": 2}, "Seats [{seats}]?", slots).text == "Seats [2]?"


def test_a_form_whose_every_slot_was_declined_is_still_asked_about():
    said = read_back({}, "With {extras}?", {"extras": TRIP["extras"]})
    assert said.text == "I have nothing to add. Shall I go ahead?"
    assert Prompt("read_back").yes_or_no


def test_each_value_has_its_slot_on_its_segments():
    slots = TRIP | {"passenger": {"kind": "name"}, "ticket": {"kind": "code"}}
    values = RETURN | {"extras": ("meal", "blanket"), "passenger": "Sara Kay", "ticket": "AB12"}
    said = read_back(values, slots=slots)
    assert {segment.slot for segment in said.segments} == {None, *values}
    assert [(each.kind, each.text) for each in said.segments if each.slot in ("passenger", "ticket")] == [
        ("name", "Sara Kay"),
        ("code", "AB12"),
    ]
    assert {"act": "confirm", "slot": "extras", "value": ["meal", "blanket"]} in said.acts


def test_facts_stand_for_the_value_that_was_looked_up():
    said = read_back({"reference": "AB1234"}, CANCEL, LOOKED_UP, {"city": "Shiraz {x}"})
    assert said.text == "That is the trip to Shiraz {x}. Shall I cancel it?"
    assert [(each.kind, each.fact) for each in said.segments if each.kind != "wording"] == [("free", "city")]


@pytest.mark.parametrize(
    ("template", "keys", "said"),
    [
        (CANCEL, {"description": "Cancel a booking"}, "Cancel a booking: the reference is AB1234. Shall I cancel it?"),
        (
            "I will cancel your trip to {city}. Is that right?",
            {},
            "I will cancel your trip. The reference is AB1234. Is that right?",
        ),
        ("Shall I cancel the trip to {city} on {day}?", {}, "The reference is AB1234. Shall I cancel the trip?"),
        (
            "Shall I charge {fare} dollars?",
            {"description": "Pay a fare"},
            "Pay a fare: the reference is AB1234. Is that right?",
        ),
        ([CANCEL, "Shall I cancel {reference}?"], {}, "Shall I cancel AB1234?"),
    ],
)
def test_a_missing_fact_hides_neither_the_value_nor_the_deed(template, keys, said):
    assert read_back({"reference": "AB1234"}, template, LOOKED_UP, {"city": " "}, **keys).text == said


def test_a_fact_overrides_no_slot_and_no_placeholder():
    facts = {"destination": "Qom", "returning": "2027-03-01", "summary": "nothing"}
    assert read_back(ONE_WAY, "{summary}[, back on {returning}]?", facts=facts) == read_back(ONE_WAY, "{summary}?")


@pytest.mark.parametrize(
    ("language", "fact", "said"),
    [
        ("en", "2027-01-08", FRIDAY),
        ("en", "2027-01-08T17:30:00", f"{FRIDAY}, 5:30 pm"),
        ("en", "2027-13-45", "2027-13-45"),
        ("en", True, "yes"),
        ("en", 700000, "700,000"),
        ("en", "700000", "700000"),
        ("en", 2027, "2027"),
        ("fa", "09:15", "۹:۱۵ صبح"),
        ("fa", 450.0, "۴۵۰"),
        ("fa", "0001-01-01", "0001-01-01"),
    ],
)
def test_a_fact_is_said_in_the_languages_own_way(language, fact, said):
    prompter = Prompter(form(LOOKED_UP, language=language, prompts={"completed": "A {it}."}))
    assert prompter.say(Prompt("completed", facts={"it": fact})) == f"A {said}."


def test_a_question_uses_a_fact_when_it_has_come_and_otherwise_still_asks():
    prompter = Prompter(form(LOOKED_UP | {"seats": {"kind": "number", "ask": "There are {left}, so how many?"}}))
    said = [prompter.say(Prompt("ask", ("seats",), facts=facts)) for facts in ({"left": 3}, {}, {"left": 4})]
    assert said == ["There are 3, so how many?", "How many seats do you need?", "There are 4, so how many?"]


def test_an_answer_is_said_whole_or_not_at_all():
    prompter, wordings = Prompter(form(TRIP)), ["It is {fare} to {destination}. Children pay half."]
    said = prompter.knowing({"fare": 20}).answer(wordings, ONE_WAY, 0)
    assert "".join(each.text for each in said) == "It is 20 to Shiraz. Children pay half."
    assert prompter.answer(wordings, ONE_WAY, 0) == ()


@pytest.mark.parametrize(
    ("slot", "act", "said"),
    [
        (
            {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}"},
            "unfit",
            "That does not sound like the key. The key must have 6 characters.",
        ),
        ({"kind": "digits", "check": "card"}, "unfit", "The key must have 16 digits."),
        ({"kind": "digits", "check": "card"}, "invalid", "That is not a valid card number."),
        ({"kind": "text"}, "unfit", "Please keep it to 500 characters."),
    ],
)
def test_a_dictated_value_that_is_not_taken_is_explained(slot, act, said):
    task = form({"key": slot})
    prompt = with_hint(Prompt("ask", ("key",)), [Act(act, "key")], task.slots)
    assert Prompter(task).say(prompt) == f"{said} What is the key?"


def test_a_bare_yes_to_an_optional_slot_is_followed_by_a_question_for_its_value():
    task = form({"extras": TRIP["extras"] | {"ask": "Any extras?"}})
    prompts = [with_hint(Prompt("ask", ("extras",)), [Act(kind)], task.slots) for kind in ("opening", "repeat")]
    assert [*map(Prompter(task).say, prompts)] == ["Which would you like: meal or blanket?", "Any extras?"]


def test_a_part_of_a_code_is_said_in_place_of_the_question():
    prompt = Prompt("ask", ("reference",), note="so_far", about=("reference",), unplaced=("AB",))
    said = Prompter(form(LOOKED_UP)).utter(prompt)
    assert (said.text, said.acts[-1]) == ("I have AB so far. Please go on.", {"act": "request", "slot": "reference"})
    assert said.segments[1][1:3] == ("code", "reference")
