"""Opening hours, and times and telephone numbers as callers to a clinic say them."""

from functools import cache

import pytest
from language.speaking import STARTED, asking, form, heard

from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import Understander
from sokhan.language.wording.hints import with_hint
from sokhan.language.wording.prompts import Prompter
from sokhan.speech.tts.caller import SyntheticCaller
from sokhan.task.loading import load_task
from sokhan.task.problems import TaskError

FIRST_NINE = "صفر نهصد و دوازده سیصد و چهل و پنج شصت و هفت"


def clinic(language="fa", hours=("9:00", "20:00")):
    slots = {"date": {"kind": "date"}, "time": {"kind": "time", "hours": hours}}
    return form(slots | {"phone": {"kind": "digits", "length": 11}}, language=language)


@cache
def ear(*options):
    return Understander(clinic(*options))


@pytest.mark.parametrize(
    ("hours", "text", "time"),
    [
        (("9:00", "20:00"), "at seven", "19:00"),
        (("9:00", "20:00"), "at eight", "20:00"),
        (("9:00", "20:00"), "at nine", "09:00"),
        (("9:00", "20:00"), "quarter to eight", "19:45"),
        (("9:00", "20:00"), "half past eight", ""),
        (("9:00", "20:00"), "7 am", ""),
        (("9:00", "20:00"), "07:00", ""),
        (("22:00", "06:00"), "at three", "03:00"),
        (("22:00", "06:00"), "half past twelve", "00:30"),
        (("22:00", "06:00"), "at eleven", "23:00"),
        (("22:00", "06:00"), "at eight", ""),
        (None, "at seven", "07:00"),
        (None, "quarter to one", "12:45"),
    ],
)
def test_hours_settle_the_half_of_the_clock(hours, text, time):
    assert heard(ear("en", hours), text, asking("time")).removeprefix("time=") == time


def test_a_caller_who_misses_the_hours_is_told_them():
    task, question = clinic(), asking("time")
    acts = ear().understand([Hypothesis("ساعت ده شب")], question, STARTED)
    assert "از ۹ صبح تا ۸ شب" in Prompter(task).say(with_hint(question, acts, task.slots))
    assert [[act.value for act in ear().keys(keys, question, STARTED)] for keys in ("2000", "2001")] == [["20:00"], []]


@pytest.mark.parametrize(
    "hours", ["9-17", "[09:00]", "[9, 17]", "[09:00, 24:00]", "[09:60, 17:00]", "[09:00, x, 17:00]"]
)
def test_hours_are_two_times(tmp_path, hours):
    (tmp_path / "task.yaml").write_text(f"name: clinic\nslots:\n  time: {{kind: time, hours: {hours}}}\n")
    with pytest.raises(TaskError, match="not an earliest and a latest time"):
        load_task(tmp_path)


def test_synthetic_callers_want_a_time_that_can_be_had():
    wanted = {SyntheticCaller(clinic(hours=("23:00", "01:00")), seed, STARTED).goal["time"][:2] for seed in range(20)}
    assert {"23", "00"} <= wanted <= {"23", "00", "01"}


@pytest.mark.parametrize(
    ("slot", "text", "acts"),
    [
        ("time", "ساعت چهاره", "time=16:00"),
        ("time", "ساعت هفته", "time=19:00"),
        ("time", "چهارونیم", "time=16:30"),
        ("time", "چهار و نیمه", "time=16:30"),
        ("time", "ساعت ۴/۳۰", "time=16:30"),
        ("time", "صبح نه", "time=09:00"),
        ("date", "دوشنبه چهار و نیم", "date=2027-01-04 time=16:30"),
        ("date", "همین ساعت هفته بعد شنبه", "date=2027-01-09"),
        ("phone", f"{FIRST_NINE} هشتاد و پنجه", "phone=09123456785"),
        ("phone", f"{FIRST_NINE} هشتاد و هفته", "phone=09123456787"),
        ("phone", f"{FIRST_NINE} هشتاد و سه‌ست", "phone=09123456783"),
        ("phone", f"{FIRST_NINE} هشتاد و دوئه", "phone=09123456782"),
        ("phone", f"{FIRST_NINE} جفت صفر", "phone=09123456700"),
        ("phone", f"{FIRST_NINE} دو صفر", "phone=09123456700 phone=09123456720"),
        ("phone", "صفر نه یک دو صفر یک دو سه چهار پنج شش", "phone=09120123456"),
        ("phone", "صفر نهصد و دوازده صد و یازده دو تا بیست و دو", "phone=09121112222"),
        ("phone", "+98 912 345 6789", "phone=09123456789"),
    ],
)
def test_everyday_persian(slot, text, acts):
    assert heard(ear(), text, asking(slot)) == acts


@pytest.mark.parametrize(("text", "time"), [("عصر هفت", "19:00"), ("عصری ساعت هفت", "19:00"), ("شب نه و نیم", "21:30")])
def test_the_part_of_the_day_may_come_first(text, time):
    assert heard(ear("fa", None), text, asking("time")) == f"time={time}"
