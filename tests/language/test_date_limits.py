"""A date slot's `min` and `max`."""

from datetime import UTC, date, datetime

import pytest
from language.speaking import asking, example, form, heard

from sokhan.errors import InputError
from sokhan.language.acts import Act, Hypothesis
from sokhan.language.understanding import Understander
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task
from sokhan.task.slots import Slot

NOW = datetime(2027, 3, 3, 10, tzinfo=UTC)  # a Wednesday, and 12 Esfand 1405
TODAY = NOW.date()


def dated(language="en", **limits):
    return Understander(form({"x": {"kind": "date", **limits}}, language=language, timezone="UTC"))


@pytest.mark.parametrize(
    ("limits", "first", "last"),
    [
        ({}, "2027-03-03", None),
        ({"max": 90}, "2027-03-03", "2027-06-01"),
        ({"max": 0}, None, "2027-03-03"),
        ({"max": "-7"}, None, "2027-02-24"),
        ({"min": 0, "max": 0}, "2027-03-03", "2027-03-03"),
        ({"min": -2}, "2027-03-01", None),
        ({"max": "2020-01-01"}, None, "2020-01-01"),
        ({"min": "2027-06-01", "max": "2027-08-31"}, "2027-06-01", "2027-08-31"),
        ({"min": -999_999_999}, "0001-01-01", None),
    ],
)
def test_the_range_survives_saving(limits, first, last):
    slot = Slot(kind="date", **limits)
    saved = Slot.model_validate_json(slot.model_dump_json())
    assert saved == slot
    assert saved.date_range(TODAY) == tuple(day and date.fromisoformat(day) for day in (first, last))


def test_a_task_saved_with_its_defaults_spelt_out_is_the_same_task():
    task = form({"x": {"kind": "date"}})
    saved = task.model_dump(mode="json")
    assert (saved["slots"]["x"]["min"], saved["slots"]["x"]["max"]) == (0, 999_999)
    assert FormTask.model_validate(saved) == task


@pytest.mark.parametrize(
    ("slot", "complaint"),
    [
        ("{kind: date, max: soon}", "'soon' is not a whole number or a date"),
        ("{kind: date, max: 1405-12-29}", "not a Gregorian date"),
        ("{kind: date, min: 2027-05-01, max: 2027-04-01}", "is above max"),
        ("{kind: date, min: 5, max: 2}", "is above max"),
        ("{kind: number, min: -1}", "0 or more"),
        ("{kind: number, max: 2027-04-01}", "cannot limit a number"),
        ("{kind: time, max: 5}", "only a number or date slot"),
    ],
)
def test_a_bad_limit_is_explained(tmp_path, slot, complaint):
    (tmp_path / "task.yaml").write_text(f"name: t\nslots:\n  x: {slot}\n")
    with pytest.raises(InputError, match=complaint):
        load_task(tmp_path)


@pytest.mark.parametrize(
    ("language", "limits", "text"),
    [
        ("en", {}, "yesterday"),
        ("en", {}, "March 5th 2020"),
        ("en", {}, "last Friday"),
        ("en", {"max": 30}, "the 5th of May"),
        ("en", {"min": 2}, "tomorrow"),
        ("en", {"max": 0}, "next Monday"),
        ("fa", {}, "دیروز"),
        ("fa", {}, "پنجم اسفند ۱۴۰۰"),
        ("fa", {"max": 0}, "فردا"),
    ],
)
def test_a_day_outside_the_range_is_unfit(language, limits, text):
    understander = dated(language, **limits)
    assert understander.understand([Hypothesis(text)], asking("x"), NOW) == [Act("unfit", "x")]
    assert understander.value("x", text, NOW) is None


@pytest.mark.parametrize(
    ("language", "limits", "text", "day"),
    [
        ("en", {"max": 0}, "Monday", "2027-03-01"),
        ("en", {"max": 0}, "6 April", "2026-04-06"),
        ("en", {"max": 0}, "the 20th", "2027-02-20"),
        ("en", {"max": 0}, "25/4/60", "1960-04-25"),
        ("en", {"min": -30, "max": 30}, "1 March", "2027-03-01"),
        ("en", {"min": "2027-06-01", "max": "2027-08-31"}, "the 5th", "2027-06-05"),
        ("en", {"max": 30}, "5/3", "2027-03-05"),
        ("fa", {"max": 0}, "شنبه", "2027-02-27"),
        ("fa", {"max": 0}, "پونزده فروردین", "2026-04-04"),
    ],
)
def test_the_range_steers_the_reading(language, limits, text, day):
    assert heard(dated(language, **limits), text, asking("x"), NOW) == f"x={day}"


@pytest.mark.parametrize("text", ["from Qom to Yazd yesterday", "from Qom to Yazd on March 5th 2020"])
def test_a_past_day_is_unfit_though_not_asked_for(text):
    acts = example("ticket").understand([Hypothesis(text)], asking("origin"), NOW)
    assert [act for act in acts if act.slot == "date"] == [Act("unfit", "date")]


def test_a_refused_answer_fills_no_other_date_slot():
    understander = Understander(form({"leaving": {"kind": "date"}, "born": {"kind": "date", "max": 0}}))
    assert understander.understand([Hypothesis("yesterday")], asking("leaving"), NOW) == [Act("unfit", "leaving")]
    assert understander.understand([Hypothesis("5 May 1990")], asking("born"), NOW) == [
        Act("inform", "born", "1990-05-05")
    ]


@pytest.mark.parametrize(("language", "text"), [("fa", "سی اسفند"), ("en", "the 29th of February")])
def test_a_leap_day_that_the_year_lacks_is_not_put_off(language, text):
    assert dated(language).understand([Hypothesis(text)], asking("x"), datetime(2027, 1, 2, tzinfo=UTC)) == []
