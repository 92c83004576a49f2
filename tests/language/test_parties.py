"""People counted a group at a time, and none of them. The sentences are model-written."""

from functools import cache

import pytest
from language.speaking import STARTED, asking, example, form, heard

from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.understanding import Understander

NUMBER = {"kind": "number", "max": 9}
SLOTS = {
    "seats": {"seats": NUMBER | {"min": 1}},
    "asked": {"n": NUMBER | {"ask": ["How many people are coming?", "چند نفر هستید؟"]}},
    "unknown": {"x": NUMBER},
    "apart": {"adults": NUMBER, "children": NUMBER},
    "named": {"a": NUMBER | {"ask": "چند نفر بزرگسال؟"}, "c": NUMBER | {"ask": "چند کودک؟"}},
    "bags": {"bags": NUMBER, "luggage": NUMBER | {"label": "چمدان"}},
}
TOTALS = [
    ("en", "me and my two kids", 3),
    ("en", "just me, one person", 1),
    ("en", "two adults and one child", 3),
    ("en", "2 adults, 2 kids and a baby", 5),
    ("en", "two adults one child", 3),
    ("en", "for myself, my wife and our son", 3),
    ("en", "my husband and I", 2),
    ("en", "me plus three friends", 4),
    ("en", "me and two of my friends", 3),
    ("en", "my parents and me", 3),
    ("en", "two adult tickets and one child ticket", 3),
    ("en", "two people and a child", 3),
    ("en", "one for me and two for my kids", 3),
    ("en", "two couples and a teenager", 5),
    ("en", "three people including one child", 3),
    ("en", "four of us, two adults and two children", 4),
    ("en", "two adults, no children", 2),
    ("en", "two adults and I want a window", 2),
    ("en", "2 adults and a 5 year old", 3),
    ("en", "a family of four", 4),
    ("en", "me and my kids", None),
    ("en", "two adults and some kids", None),
    ("en", "I'm travelling with two friends", None),
    ("en", "four people with two kids", None),
    ("en", "two adults if that is possible, and one child", None),
    ("fa", "دو نفر بزرگسال و یک کودک", 3),
    ("fa", "دو تا بزرگسال یه بچه", 3),
    ("fa", "من و دو تا بچه‌هام", 3),
    ("fa", "من و خانمم و دو تا بچه", 4),
    ("fa", "خودم با سه تا از دوستام", 4),
    ("fa", "منو همسرم", 2),
    ("fa", "دو نفر و یه بچه", 3),
    ("fa", "۲ بزرگسال، ۱ کودک و ۱ نوزاد", 4),
    ("fa", "یکی برای خودم دو تا برای بچه‌ها", 3),
    ("fa", "دو تا بزرگ یه کوچیک", 3),
    ("fa", "من و بچه‌ها", None),
    ("fa", "با دو تا از دوستام", None),
    ("fa", "دو نفریم با یه بچه", None),
    ("fa", "دو نفریم، اگه جا باشه یه بچه هم داریم", None),
]


@cache
def line(language, slots):
    return Understander(form(SLOTS[slots], language=language))


def values(understander, text, prompt):
    acts = understander.understand([Hypothesis(text)], prompt, STARTED)
    return [(act.slot, act.value) for act in acts if act.kind == "inform"]


@pytest.mark.parametrize(("language", "text", "total"), TOTALS)
def test_a_party_is_added_up_or_left(language, text, total):
    suffix = "-fa" * (language == "fa")
    lines = [(line(language, "seats"), "seats"), (line(language, "asked"), "n")]
    lines += [(example(name + suffix), "seats") for name in ("ticket", "timetable")]
    for understander, slot in lines:
        assert values(understander, text, asking(slot)) == [(slot, total)] * bool(total)


@pytest.mark.parametrize(("language", "text", "total"), TOTALS)
def test_a_slot_that_may_not_count_people_gets_no_part_of_a_party(language, text, total):
    assert values(line(language, "unknown"), text, asking("x")) in ([], [("x", total)])


@pytest.mark.parametrize(
    ("language", "slots", "text", "acts"),
    [
        ("en", "apart", "two adults and one child", "adults=2 children=1"),
        ("en", "apart", "one child two adults", "adults=2 children=1"),
        ("en", "apart", "me, my wife and our three kids", "adults=2 children=3"),
        ("en", "apart", "two adults, no children", "adults=2 children=0"),
        ("en", "apart", "two kids", "children=2"),
        ("en", "apart", "three people, two adults and a baby", "adults=2 children=1"),
        ("fa", "named", "دو نفر بزرگسال و یک کودک", "a=2 c=1"),
        ("fa", "named", "من و خانمم و سه تا بچه", "a=2 c=3"),
        ("fa", "apart", "دو بزرگسال بدون بچه", "adults=2 children=0"),
    ],
)
def test_adults_and_children_fill_their_own_slots(language, slots, text, acts):
    assert heard(line(language, slots), text, asking(next(iter(SLOTS[slots])))) == acts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ticket", "yes and one child"),
        ("ticket", "yes, plus a baby"),
        ("ticket", "yes and one adult"),
        ("ticket", "yes and my wife"),
        ("ticket", "right, also two kids"),
        ("ticket-fa", "بله و یک کودک"),
        ("ticket-fa", "آره یه بچه هم هست"),
        ("ticket-fa", "بله با دو تا بچه"),
        ("ticket-fa", "آره و یه نفر دیگه"),
    ],
)
def test_someone_added_at_the_read_back_is_not_the_new_count(name, text):
    check = {"origin": "Qom", "destination": "Yazd", "date": "2027-01-05", "seats": 2}
    acts = example(name).understand([Hypothesis(text)], Prompt("read_back", check=check), STARTED)
    assert not [act for act in acts if act.kind in ("yes", "inform")]


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("one ticket to Yazd, I'm visiting my two kids", 1),
        ("three tickets for me and my kids", 3),
        ("to Yazd with my wife, two tickets", 2),
        ("just me and my wife", 2),
        ("two kids to Yazd and one adult", None),
        ("two seats to Yazd and my wife is coming", None),
        ("is a child free", None),
    ],
)
def test_people_in_a_first_sentence(text, seats):
    found = values(example("ticket"), text, asking("origin"))
    assert [value for slot, value in found if slot == "seats"] == [seats] * bool(seats)


def test_a_party_too_large_is_unfit():
    assert example("ticket").understand([Hypothesis("six adults and five kids")], asking("seats"), STARTED) == [
        Act("unfit", "seats")
    ]


@pytest.mark.parametrize(
    ("language", "slots", "slot", "text"),
    [
        *(("en", "apart", "children", text) for text in ("none", "no children", "no kids", "we don't have any")),
        *(("fa", "named", "c", text) for text in ("هیچی", "بچه نداریم", "کودک ندارم", "بدون بچه", "نداریم")),
        ("en", "unknown", "x", "no children"),
        ("fa", "unknown", "x", "بچه نداریم"),
        ("en", "bags", "bags", "no bags"),
        ("fa", "bags", "luggage", "چمدان ندارم"),
    ],
)
def test_none_is_zero(language, slots, slot, text):
    assert heard(line(language, slots), text, asking(slot)) == f"{slot}=0"


def test_a_lone_no_is_nine_only_where_none_is_no_answer():
    assert heard(line("fa", "named"), "نه", asking("c")) == "c=0"
    assert heard(line("fa", "named"), "نه تا", asking("c")) == "c=9"
    assert heard(line("fa", "seats"), "نه", asking("seats")) == "seats=9"
