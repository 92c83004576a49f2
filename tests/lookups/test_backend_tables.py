"""A search whose rows come from a webhook or a function."""

import json

import pytest
from lookups.desk import HOOK, TUESDAY, UNKNOWN, WEDNESDAY, Talk

from sokhan.call.call import MAX_WRONG_GUESSES
from sokhan.call.table.fetched import MAX_ROWS
from sokhan.callers.search.world import search_world
from sokhan.errors import InputError
from sokhan.task.loading import load_task
from sokhan.task.summary import describe

VISIT, CARD = "see a doctor", {"card": "1234"}
SEARCH = "name: clinic\ntable: {}\nslots:\n  date: {{kind: date, required: true}}\n  time: {{kind: time}}\nbook: true\n"


def suggested(talk):
    return [act["value"] for act in talk.call.utterance.acts if act["act"] == "suggest"]


@pytest.mark.parametrize(
    ("language", "question"), [("en", "what do you have on Tuesday?"), ("fa", "سه‌شنبه چه ساعت‌هایی خالی دارید؟")]
)
def test_naming_a_day_lists_its_free_times(language, question):
    talk = Talk(question, task=SEARCH.format(HOOK) + f"language: {language}\n")
    assert (suggested(talk), talk.call.prompt.ask) == (["09:00", "10:30", "14:00"], ("time",))
    assert talk.desk.asked == [{"call": "c1", "task": "clinic", "slot": None, "values": {"date": TUESDAY}}]


def test_opening_hours_say_which_half_of_the_day_is_meant():
    talk = Talk(
        "what do you have on Tuesday?", task=SEARCH.format(HOOK).replace("time}", "time, hours: [09:00, 20:00]}")
    )
    talk.desk.free = ["09:00", "19:30"]
    talk.say("Wednesday at half past seven")
    assert talk.call.row["time"] == "19:30"


@pytest.mark.parametrize(
    ("language", "day", "answers"),
    [
        ("en", "Tuesday", ["the first one", "the second one", "the third one", "the last one"]),
        ("fa", "سه‌شنبه", ["اولی", "دومی", "سومی", "آخری"]),
    ],
)
def test_a_listed_time_can_be_picked_by_its_place(language, day, answers):
    talks = (Talk(day, answer, task=SEARCH.format(HOOK) + f"language: {language}\n") for answer in answers)
    assert [talk.call.prompt.offer["time"] for talk in talks] == ["09:00", "10:30", "14:00", "14:00"]


def test_a_time_that_has_passed_today_is_not_listed():
    assert suggested(Talk(VISIT, "today")) == ["10:30", "14:00"]


def test_the_backend_is_asked_when_values_change_and_before_booking_and_only_findings_are_stored():
    talk = Talk(VISIT, "Tuesday", "what times are free?", "mumble", "any time")
    assert talk.sent == [{"date": TUESDAY}]
    talk.desk.free = [f"{hour}:00" for hour in range(10, 20)]
    talk.say("Wednesday")
    assert talk.call.prompt.note is None  # Tuesday's row has not gone
    talk.say("yes", CARD, "yes")
    assert talk.booked == [{"date": WEDNESDAY, "time": "10:00", "card": "1234", "id": "at 10:00"}]
    assert [body["slot"] for body in talk.desk.asked] == [None, None, "card", None]
    assert "19:00" not in json.dumps(talk.moves)


def test_a_range_is_sent_apart_from_the_values():
    talk = Talk(VISIT, "Tuesday afternoon")
    assert talk.sent == [{"date": TUESDAY}]
    assert talk.desk.asked[0]["ranges"] == {"time": {"min": "12:00", "max": "18:00"}}
    assert talk.call.row["time"] == "14:00"


def test_a_call_that_is_taken_up_again_asks_afresh_and_can_still_be_replayed():
    talk = Talk(VISIT, "Tuesday", "any time")
    talk.call = talk.replayed()
    talk.say("another one", "yes", CARD, "yes")
    assert talk.booked[0]["time"] == "10:30"


def to_read_back():
    talk = Talk(VISIT, "Tuesday at nine am", "yes", CARD)
    assert talk.call.prompt.kind == "read_back"
    return talk


def test_a_time_that_went_during_the_read_back_is_not_booked():
    talk = to_read_back()
    talk.desk.free.remove("09:00")
    talk.say("yes")
    assert (talk.booked, talk.call.prompt.note) == ([], "gone")


@pytest.mark.parametrize(
    ("answer", "books"),
    [("yes", True), ("mumble|mumble", False), ("yes, on Wednesday", False), ("what time is it?", False), ("no", False)],
)
def test_when_the_last_look_fails_only_a_plain_yes_goes_on_to_book(answer, books):
    talk = to_read_back()
    talk.desk.fail()
    talk.say("yes", *answer.split("|"))
    assert bool(talk.booked) == books


def test_a_bookings_slot_is_looked_up_with_its_row():
    talk = Talk(VISIT, "Tuesday at nine am", "yes")
    assert talk.say({"card": "1111"}).startswith(UNKNOWN["say"])
    assert (talk.sent[-1], talk.call.prompt.ask) == ({"date": TUESDAY, "time": "09:00", "card": "1111"}, ("card",))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"rows": [{"date": TUESDAY, "time": "25:99"}]}, "not clearly a time"),
        ({"rows": [{"date": TUESDAY, "start": "09:00"}]}, "no row has the column 'time'"),
        ({"rows": ["09:00"]}, "not a list of objects"),
        ({"status": "accepted"}, "not a list of objects"),
        ([{"date": TUESDAY, "time": "09:00"}] * (MAX_ROWS + 1), "over the limit"),
    ],
)
def test_rows_that_cannot_be_read_are_a_failure_and_not_an_empty_day(answer, cause, caplog):
    talk = Talk(VISIT)
    talk.desk.next = [answer]
    talk.say("Tuesday")
    assert (talk.call.prompt.kind, cause in caplog.text) == ("retry", True)
    talk.say("Wednesday")
    assert (talk.sent[1:], len(suggested(talk))) == ([{"date": WEDNESDAY}], 3)


@pytest.mark.parametrize("leaving", ["goodbye", "no", "a person please"])
def test_a_caller_can_leave_a_search_that_never_got_any_rows(leaving):
    talk = Talk(task=SEARCH.format(HOOK))
    talk.desk.fail(9)
    talk.say("Tuesday", leaving)
    assert (talk.call.done, len(talk.sent)) == (True, 1)


def test_a_search_that_fails_as_it_opens_can_be_hung_up():
    desk = Talk().desk
    desk.fail()
    talk = Talk(task=SEARCH.format(HOOK).replace(", required: true", ""), desk=desk)
    talk.make({"do": "hang_up"})
    assert talk.replayed().outcome == "hung_up"


def test_searching_by_a_reference_is_guessing():
    talk = Talk(task=f"name: status\ntable: {HOOK}\nslots:\n  reference: {{kind: digits, length: 4}}\nfields: [city]\n")
    talk.desk.next = [[{"reference": "1234", "city": "Yazd"}]] * 9  # it does not filter, and the line does
    for number in range(MAX_WRONG_GUESSES):
        assert "Yazd" not in talk.say({"reference": f"000{number}"})
    assert (talk.call.outcome, len(talk.sent)) == ("handed_off", MAX_WRONG_GUESSES)


def test_it_is_checked_and_simulated_on_made_up_rows(tmp_path):
    (tmp_path / "task.yaml").write_text(SEARCH.format(HOOK))
    assert "made-up" in "".join(describe(load_task(tmp_path)))
    assert search_world(load_task(tmp_path)).domain.index.rows > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SEARCH.format("{webhook: 'http://127.0.0.1/a', file: a.csv}"), "exactly one of"),
        (SEARCH.format("{webhook: 'http://127.0.0.1/a', decimal: ','}"), "only a file takes this"),
        (SEARCH.format(HOOK).replace("kind: time", f"kind: time, lookup: {HOOK}"), "looked up in the table"),
        (SEARCH.format(HOOK) + "schedule: {day: when}", "no slot or field 'when'"),
    ],
)
def test_mistakes_in_such_a_task_are_named(tmp_path, text, cause):
    (tmp_path / "task.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_task(tmp_path)
