"""Dates that people use for two days, and dates that lean on another."""

from datetime import UTC, datetime

import pytest
from language.speaking import STARTED, asking, example, form, heard

from sokhan.api import ring
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "text", "days"),
    [
        ("ticket", "5/3", ["03-05", "05-03"]),
        ("ticket", "5/3/2027", ["03-05", "05-03"]),
        ("ticket", "Monday 5/3/2027", ["05-03"]),
        ("ticket", "3/3", ["03-03"]),
        ("ticket", "next Friday", ["01-15", "01-08"]),
        ("ticket", "next Monday", ["01-11"]),
        ("ticket", "this coming Friday", ["01-08"]),
        ("ticket", "Monday", ["01-11", "01-04"]),
        ("ticket", "Friday the 9th", ["01-09", "01-08"]),
        ("ticket", "tomorrow Wednesday", ["01-05", "01-06"]),
        ("ticket-fa", "چهارشنبه آینده", ["01-13", "01-06"]),
        ("ticket-fa", "شنبه آینده", ["01-09"]),
        ("ticket-fa", "۱۲/۱۱", ["03-02", "02-01"]),
        ("ticket-fa", "در پنج شنبه قبل از ظهر", ["01-07"]),
    ],
)
def test_an_ambiguous_date_gives_both_days(name, text, days):
    acts = example(name).understand([Hypothesis(text)], asking("date"), MONDAY)
    assert [(act.value, act.confidence) for act in acts] == [(f"2027-{day}", 1 / len(days)) for day in days]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("in May", "05-03"),
        ("Friday", "03-05"),
        ("the third", "05-03"),
        ("the first one", "03-05"),
        ("5 March", "03-05"),
    ],
)
def test_what_tells_two_offered_dates_apart_chooses(text, day):
    offer = Prompt("choose", ("date",), choices=("2027-03-05", "2027-05-03"))
    assert heard(example("ticket"), text, offer) == f"date=2027-{day}"


@pytest.mark.parametrize(
    ("held", "text", "acts"),
    [
        ("03-05", "no, the 6th", "date=2027-03-06 no"),
        ("03-28", "no, the 2nd", "date=2027-04-02 no"),
        ("03-05", "no, 5/3", "date=2027-05-03 no"),
        ("03-05", "yes, 5/3", "date=2027-03-05 yes"),
    ],
)
def test_a_date_leans_on_the_one_said_back(held, text, acts):
    assert heard(example("ticket"), text, Prompt("confirm", check={"date": f"2027-{held}"})) == acts


def test_the_line_asks_which_date_was_meant():
    call = ring("ticket", started=STARTED).hear("from Qom to Yazd on 5/3 for two")
    assert set(call.prompt.choices) == {"2027-03-05", "2027-05-03"}
    assert call.hear("May").checked["date"] == "2027-05-03"


@pytest.mark.parametrize(
    ("asked", "text", "acts"),
    [
        ("check_out", "from the 3rd to the 9th", "check_in=2027-01-03 check_out=2027-01-09"),
        ("check_in", "from the 3rd to the 9th", "check_in=2027-01-03 check_out=2027-01-09"),
        ("check_out", "the 3rd, sorry, the 9th", "check_out=2027-01-09"),
        ("check_in", "today, so the 2nd", "check_in=2027-01-02"),
    ],
)
def test_two_dates_are_a_range_unless_the_second_replaces_or_restates_the_first(asked, text, acts):
    stay = Understander(form({"check_in": {"kind": "date"}, "check_out": {"kind": "date"}}))
    assert heard(stay, text, asking(asked)) == acts
