"""What callers say when two slots are asked at once, and when they put a read-back right."""

import pytest
from language.speaking import STARTED, asking, coach, example, form, heard

from sokhan.api import ring
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.checking import problems
from sokhan.language.understanding import Understander
from sokhan.language.wording.hints import with_hint
from sokhan.language.wording.prompts import Prompter

BOOKING = {"origin": "Tehran", "destination": "Shiraz", "date": "2027-01-05", "seats": 2}
READ_BACK = Prompt("read_back", check=BOOKING)
READ_BACK_FA = Prompt("read_back", check=BOOKING | {"origin": "تهران", "destination": "شیراز"})
ROUTE, WHEN, SEATS = asking("origin", "destination"), asking("date", "seats"), asking("seats")
VISIT = Prompt("read_back", check={"date": "2027-01-05", "time": "15:00", "phone": "0912"})


def clinic(language, **phone):
    slots = {"date": {"kind": "date"}, "time": {"kind": "time"}, "phone": {"kind": "digits", "length": 4, **phone}}
    return form(slots, language=language)


@pytest.mark.parametrize(
    ("prompt", "text", "acts"),
    [
        (WHEN, "tomorrow 3", "date=2027-01-03 seats=3"),
        (WHEN, "2 tomorrow", "date=2027-01-03 seats=2"),
        (WHEN, "on the 5th for 12 people", "date=2027-01-05"),
        (WHEN, "tomorrow, 12", "date=2027-01-03"),
        (WHEN, "5, no 6", "date=2027-01-06"),
        (WHEN, "tomorrow at 5 for 2", "date=2027-01-03 seats=2"),
        (WHEN, "not tomorrow, Friday", "date!=2027-01-03 date=2027-01-08"),
        (WHEN, "I have 2 bags", ""),
        (WHEN, "two suitcases", "side"),
        (WHEN, "I don't know the date", ""),
        (WHEN, "the origin is wrong", "origin!=held"),
        (asking("date"), "for 12 people", ""),
        (SEATS, "2 adults and 2 children", "seats=4"),
        (SEATS, "me, my wife and two kids", "seats=4"),
        (SEATS, "six adults and six children", ""),
        (ROUTE, "a ticket to Yazd", "destination=Yazd"),
        (READ_BACK, "the date is wrong", "date!=held no"),
        (READ_BACK, "the departure date's wrong", "date!=held no"),
        (READ_BACK, "change the origin", "no origin!=held"),
        (READ_BACK, "the day and the passengers are wrong", "date!=held no seats!=held"),
        (READ_BACK, "the date is right but the destination is wrong", "destination!=held no"),
        (READ_BACK, "the destination is wrong, it should be Yazd", "destination!=held destination=Yazd no"),
        (READ_BACK, "the destination is right", ""),
        (READ_BACK, "don't change the date", ""),
        (READ_BACK, "change Tehran to Karaj", "no origin=Karaj"),
        (READ_BACK, "change it from Tuesday to Friday", "date=2027-01-08 no"),
        (READ_BACK, "change the seats from 2 to 3", "no seats=3"),
        (READ_BACK, "no, twelve people", "no seats!=held"),
        (READ_BACK, "no, one more", "no"),
        (READ_BACK, "yes please book the seats", "yes"),
    ],
)
def test_english_callers(prompt, text, acts):
    assert heard(example("ticket"), text, prompt) == acts


@pytest.mark.parametrize(
    ("prompt", "text", "acts"),
    [
        (WHEN, "پنجم برای ۱۲ نفر", "date=2027-01-25"),
        (WHEN, "فردا ۱۳", "date=2027-01-03"),
        (WHEN, "من و خانمم فردا", "date=2027-01-03 seats=2"),
        (SEATS, "دو تا بزرگسال یه بچه", "seats=3"),
        (SEATS, "یه بلیط", "seats=1"),
        (SEATS, "یه بلیط برای سه نفر", "seats=3"),
        (ROUTE, "یک بلیط می‌خوام", "opening"),
        (ROUTE, "یه بلیط مشهد", "destination=مشهد"),
        (ROUTE, "دو تا بلیط مشهد", "destination=مشهد seats=2"),
        (ROUTE, "یه نفر از قم", "origin=قم seats=1"),
        (ROUTE, "از تهران میرم", "origin=تهران"),
        (READ_BACK_FA, "تاریخش اشتباهه", "date!=held no"),
        (READ_BACK_FA, "مبدأ رو عوض کن", "no origin!=held"),
        (READ_BACK_FA, "تعداد درست نیست", "no seats!=held"),
        (READ_BACK_FA, "همه چی درسته جز تاریخ", "date!=held no"),
        (READ_BACK_FA, "تاریخ رو عوض نکن", ""),
        (READ_BACK_FA, "مبدأ رو به کرج تغییر بده", "origin=کرج"),
        (READ_BACK_FA, "تهران رو به کرج تغییر بده", "no origin=کرج"),
        (READ_BACK_FA, "نه یه بلیط", "no seats=1"),
        (READ_BACK_FA, "نه یه بلیط به یزد", "destination=یزد no"),
        (READ_BACK_FA, "بله یکی اضافه کن", ""),
        (READ_BACK_FA, "یه نفر دیگه هم هست", ""),
        (READ_BACK_FA, "صبح بخیر، بله خیلی ممنون از لطف شما", "yes"),
    ],
)
def test_persian_callers(prompt, text, acts):
    assert heard(example("ticket-fa"), text, prompt) == acts


@pytest.mark.parametrize(
    ("name", "prompt", "texts"),
    [
        ("ticket", READ_BACK, ["yes a day earlier", "yes next week", "yes the other way round", "yes a different day"]),
        ("ticket", READ_BACK, ["yes add another ticket", "yes and a return", "yes when my boss approves", "yes Qom"]),
        ("ticket-fa", READ_BACK_FA, ["آره برعکس", "بله هفته بعد", "بله کنسلش کن", "آره ولش کن", "بله، رفت و برگشت"]),
    ],
)
def test_a_yes_that_asks_for_something_else_is_no_yes(name, prompt, texts):
    assert [text for text in texts if "yes" in heard(example(name), text, prompt).split()] == []


@pytest.mark.parametrize(
    ("language", "prompt", "text", "acts"),
    [
        ("en", asking("date", "time"), "tomorrow at three", "date=2027-01-03 time=15:00"),
        ("en", asking("date", "time"), "at 8 tomorrow evening", "date=2027-01-03 time=20:00"),
        ("en", asking("time"), "tomorrow morning at five", "date=2027-01-03 time=05:00"),
        ("en", asking("time"), "good morning, at five", "time=17:00"),
        ("en", asking("time"), "quarter to one", "time=12:45"),
        ("en", asking("time"), "03:00", "time=03:00"),
        ("en", asking("time"), "oh three hundred hours", "time=03:00"),
        ("en", VISIT, "no, at four", "no time=16:00"),
        ("en", VISIT, "wrong number", "no phone!=held"),
        ("fa", asking("date", "time"), "فردا ساعت سه", "date=2027-01-03 time=15:00"),
        ("fa", asking("date", "time"), "امشب ساعت ۸", "date=2027-01-02 time=20:00"),
        ("fa", VISIT, "ساعتش اشتباهه", "no time!=held"),
        ("fa", VISIT, "نه یه وقت دیگه", "no time!=held"),
    ],
)
def test_clinic_callers(language, prompt, text, acts):
    assert heard(Understander(clinic(language)), text, prompt) == acts


def test_a_number_of_the_wrong_length_is_explained():
    task, question = clinic("en", label="code"), asking("phone")
    acts = Understander(task).understand([Hypothesis("123")], question, STARTED)
    said = Prompter(task).say(with_hint(question, acts, task.slots))
    assert said == "The code must have 4 digits. What is the code?"


def test_a_grammar_may_name_only_real_slots():
    (problem,) = problems(coach(grammar="public <part> = (start) {about=orign};"))
    assert "orign" in problem.message and "origin" in problem.suggestion


@pytest.mark.parametrize(
    ("name", "turns", "booked"),
    [
        (
            "ticket",
            {
                "Tehran to Shiraz": "What day",
                "on the 5th for 12 people": "The number of seats must be from 1 to 9. How many",
                "one": "for 1 person",
                "Qom": "say “from Qom” or “to Qom”",
                "change the origin": "from?",
                "Qom please": "Qom to Shiraz",
            },
            {"origin": "Qom", "destination": "Shiraz", "date": "2027-01-05", "seats": 1},
        ),
        (
            "ticket-fa",
            {
                "یه بلیط از تهران به شیراز برای فردا": "چند",
                "ده تا": "از ۱ تا ۹",
                "دو تا": "۲",
                "تاریخش اشتباهه": "چه روزی",
                "جمعه": "جمعه ۱۸ دی",
            },
            {"origin": "تهران", "destination": "شیراز", "date": "2027-01-08", "seats": 2},
        ),
    ],
)
def test_whole_calls(name, turns, booked):
    call = ring(name, started=STARTED)
    for text, reply in turns.items():
        call = call.hear(text)
        assert reply in call.say
    call = call.hear("yes" if name == "ticket" else "بله")
    assert call.submitting and call.checked == booked


@pytest.mark.parametrize(("name", "text"), [("ticket", "I want a ticket"), ("ticket-fa", "سلام، یه بلیط می‌خواستم")])
def test_an_opener_gets_the_question_with_no_apology(name, text):
    call = ring(name, started=STARTED)
    assert call.hear(text).prompt.note is None
    assert call.hear("qwxz").prompt.note == "not_understood"


def test_a_yes_beside_an_unknown_word_is_asked_again():
    call = ring("ticket", started=STARTED).hear("from Qom to Yazd tomorrow for two")
    assert call.hear("yes, that's perfect, thank you so much").submitting
    doubtful = call.hear("yes provisionally")
    assert not doubtful.submitting and doubtful.hear("yes").submitting


@pytest.mark.parametrize(("task", "text"), [("ticket", "today, Saturday"), ("ticket-fa", "امروز شنبه")])
def test_today_with_its_weekday_is_one_date(task, text):
    acts = example(task).understand([Hypothesis(text)], asking("date"), STARTED)
    assert [(act.value, act.confidence) for act in acts] == [("2027-01-02", 1)]
