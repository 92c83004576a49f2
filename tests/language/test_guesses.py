"""Listed values that are said in other words."""

import pytest
from language.speaking import STARTED, asking, form, heard

import sokhan
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander

SLOTS = {
    "kind": {"values": ["Music", "Sports", "Theater"], "label": "type of event"},
    "city": {"values": ["Los Angeles", "Las Vegas", "Santa Rosa", "San Francisco", "San Diego", "Philadelphia"]},
    "food": {"values": ["Seafood", "Italian", "Take-out", "Vegetarian"], "label": "cuisine"},
    "size": {"values": ["small", "large"]},
    "film": {
        "values": ["The Long Rain", "Birds of the Old Town", "One More Winter"],
        "description": "Title of the movie",
    },
}


@pytest.fixture(scope="module")
def events():
    return Understander(form(SLOTS))


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("kind", "a gig", "Music"),
        ("kind", "I fancy a concert", "Music"),
        ("kind", "some baseball", "Sports"),
        ("city", "Vegas", "Las Vegas"),
        ("city", "LA please", "Los Angeles"),
        ("city", "Philly", "Philadelphia"),
        ("size", "a big one", "large"),
    ],
)
def test_other_words_give_the_value_at_a_confidence_that_gets_it_confirmed(events, slot, text, value):
    (act,) = [each for each in events.understand([Hypothesis(text)], asking(slot), STARTED) if each.slot]
    assert (act.slot, act.value) == (slot, value)
    assert 0.32 < act.confidence < 0.8


@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ("kind", "an event"),
        ("kind", "some entertainment"),
        ("city", "San"),
        ("city", "Santa Cruz"),
        ("size", "medium"),
        ("food", "Mexican"),
        ("film", "a movie"),
        ("city", "that works out well"),
    ],
)
def test_words_that_fit_every_value_or_none_pick_none(events, slot, text):
    assert "=" not in heard(events, text, asking(slot))


def test_a_description_that_goes_through_the_values_does_not_make_its_words_fit_them_all():
    described = Understander(form(SLOTS, description="Get tickets for concerts and sports"))
    assert heard(described, "a concert", asking("kind")) == "kind=Music"


def test_a_guess_is_no_yes_and_no_support_for_a_read_back(events):
    assert heard(events, "a gig", Prompt("read_back", check={"kind": "Music"})) == ""


def test_a_private_list_is_never_guessed_at():
    private = Understander(form({"city": SLOTS["city"] | {"private": True}}))
    assert heard(private, "Vegas", asking("city")) == ""


def test_a_call_says_a_guess_back_before_it_goes_on():
    call = sokhan.ring(form({name: SLOTS[name] for name in ("kind", "size")}), started=STARTED)
    assert call.hear("a gig").prompt.check == {"kind": "Music"}
