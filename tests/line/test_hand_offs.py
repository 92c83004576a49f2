"""A call that goes to a person: what they are told, and the number that is taken when nobody is there."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from line.ringing import SLOTS, Caller, ok, results, write_task

from sokhan.errors import InputError
from sokhan.line.upkeep import Upkeep
from sokhan.task.hand_off import HandOff
from sokhan.task.loading import load_task

PERSON, NUMBER = "let me talk to a person", "09121234567"
TEHRAN = ZoneInfo("Asia/Tehran")
OFFICE = {"timezone": "Asia/Tehran", "hand_off": {"hours": {"sat-wed": "08:00-16:00"}}}
PERSIAN = {
    "language": "fa",
    "side_requests": {},
    "slots": {"origin": {"values": ["تهران", "یزد"], "ask": "از کجا؟", "label": "مبدأ"}},
}


def listed(client):
    return ok(client.get("/v1/operator/attention"))["hand_offs"]


def to_call_back(client, **start):
    caller = Caller(client, transfers=False, **start)
    caller.say("from Tehran")
    caller.say(PERSON)
    return caller


@pytest.mark.parametrize(
    ("sentences", "reason", "request_"),
    [([PERSON], "asked", None), (["a refund"], "request", "refund"), (["blah"] * 10, "not_understood", None)],
)
def test_the_desk_says_who_is_ringing_why_and_what_is_known(serve, sentences, reason, request_):
    caller = Caller(client := serve(), caller=NUMBER)
    caller.say("from Tehran")
    last = next(reply for sentence in sentences if (reply := caller.say(sentence))["done"])
    assert (last["outcome"], last["transfer"]) == ("handed_off", True)
    (brief,) = listed(client)
    told = {"status": "ringing", "caller": NUMBER, "reason": reason, "request": request_, "said": sentences[0]}
    assert brief == brief | told | {"known": {"origin": "Tehran"}}
    ok(client.post(f"/v1/operator/calls/{caller.id}/close"))
    assert listed(client) == []


@pytest.mark.parametrize(
    ("start", "answers", "number"),
    [
        ({"caller": "+989121234567"}, ["yes"], "+989121234567"),
        ({"caller": "+989121234567"}, ["no", "0935 111 2233", "yes"], "09351112233"),
        ({"caller": "+989121234567"}, ["no, on 0935 111 2233", "yes please"], "09351112233"),
        ({}, ["oh nine one two", "one two three", "four five six seven", "yes"], NUMBER),
        ({}, ["0912", "1234567", "yes"], NUMBER),
        ({}, ["0912 123 4567", "no", "0912 123 4568", "yes"], "09121234568"),
        ({}, ["no thanks"], None),
        ({}, ["blah"] * 3, None),
    ],
)
def test_with_nobody_there_a_number_is_taken_only_once_it_is_agreed(serve, start, answers, number):
    caller = to_call_back(client := serve(), **start)
    assert "nobody here" in caller.reply["say"] and not caller.reply["done"]
    for answer in answers:
        caller.say(answer)
    assert (caller.reply["done"], caller.reply["outcome"], caller.reply["transfer"]) == (True, "handed_off", False)
    assert ("We will ring you back" in caller.reply["say"]) == bool(number)
    assert [(each["number"], each["known"]) for each in listed(client)] == [(number, {"origin": "Tehran"})] * bool(
        number
    )


def test_in_persian_a_no_is_not_the_digit_nine(serve):
    client = serve(**PERSIAN)
    caller = Caller(client, transfers=False, caller=NUMBER)
    assert "۰۹۱۲۱۲۳۴۵۶۷" in caller.say("اپراتور")["say"]
    assert caller.say("نه")["say"] == "با چه شماره‌ای با شما تماس بگیریم؟"
    caller.say("صفر نهصد و سی و پنج صد و یازده بیست و دو سی و سه")
    assert caller.say("بله")["known"] == {"call_back": "09351112233"}


def test_taking_a_number_goes_on_after_a_restart(serve):
    caller = to_call_back(serve())
    caller.say("0912")
    caller.client = serve()
    caller.say("1234567")
    assert caller.say("yes")["known"]["call_back"] == NUMBER


def test_a_line_may_take_no_numbers(serve):
    caller = to_call_back(serve(hand_off={"call_back": False}))
    assert caller.reply["done"] and "nobody to put you through to" in caller.reply["say"]


def test_a_call_that_no_person_took_goes_on_once_and_is_scored_once(serve):
    caller = Caller(client := serve())
    caller.say(PERSON)
    score = ok(client.get("/v1/operator/calls"))["calls"][0]["score"]
    caller.reply, again = (ok(client.post(f"{caller.path}/unanswered")) for _ in range(2))
    assert caller.reply == again and again["ask"] == ["call_back"]
    caller.say(NUMBER)
    assert caller.say("yes")["done"] and ok(client.post(f"{caller.path}/unanswered"))["done"]
    assert [(each["status"], each["number"]) for each in listed(client)] == [("call_back", NUMBER)]
    assert ok(client.get("/v1/operator/calls"))["calls"][0]["score"] == score


def test_a_call_that_booked_or_is_open_cannot_be_made_to_take_a_number(serve):
    booked, open_ = Caller(client := serve()), Caller(client)
    booked.book()
    for caller in (booked, open_):
        client.post(f"{caller.path}/unanswered")
        assert caller.latest() == caller.reply
    assert listed(client) == [] and len(results(client)) == 1


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ("2027-01-04T15:59", "I will put you through"),
        ("2027-01-04T16:00", "Somebody will be in on Tuesday 5 January 2027, from 8:00 am."),
        ("2027-01-07T10:00", "Somebody will be in on Saturday 9 January 2027, from 8:00 am."),
    ],
)
def test_outside_its_hours_the_line_says_when_somebody_is_in(serve, now, said):
    caller = Caller(serve(settings={"now": datetime.fromisoformat(now)}, **OFFICE))
    assert said in caller.say(PERSON)["say"]


@pytest.mark.parametrize(
    ("keys", "now", "opens"),
    [
        ({"hours": {"fri": "22:00-06:00"}}, "2027-01-09T05:59", None),
        ({"hours": {"fri": "22:00-06:00"}}, "2027-01-09T06:00", "2027-01-15T22:00"),
        ({"hours": {"Mon, Wednesday": ["9:00-12:00", "13:00 – 17:00"]}}, "2027-01-06T12:30", "2027-01-06T13:00"),
        ({"closed": ["1405/10/14", "2027-01-05"]}, "2027-01-04T12:00", "2027-01-06T00:00"),
    ],
)
def test_hours_may_pass_midnight_and_dates_may_be_jalali(keys, now, opens):
    now, opens = (moment and datetime.fromisoformat(moment).replace(tzinfo=TEHRAN) for moment in (now, opens))
    assert (HandOff(**keys).reopens(now), HandOff(**keys).is_open(now)) == (opens, opens is None)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"hours": {"mon-fri": "9:00-5:00"}}, "24-hour clock"),
        ({"hours": {"weekdays": "09:00-17:00"}}, "are not days"),
        ({"closed": "21/03/2027"}, "is not a date"),
    ],
)
def test_doubtful_hours_are_refused(tmp_path, keys, why):
    with pytest.raises(InputError, match=why):
        load_task(write_task(tmp_path, hand_off=keys))


def test_the_webhook_is_told_of_each_step_until_it_answers(serve, webhook, later):
    client = serve(hand_off={"notify": {"webhook": webhook.url}})
    upkeep, caller = Upkeep(client.app.state.line), Caller(client, caller=NUMBER)
    caller.say("from Tehran")
    caller.say(PERSON)
    webhook.respond = lambda _: (500, "")
    upkeep.notify()
    upkeep.notify()  # which is too soon
    webhook.respond = lambda _: (204, "")
    later(60)
    upkeep.notify()
    later(600)
    upkeep.notify()
    caller.reply = ok(client.post(f"{caller.path}/unanswered"))
    caller.say("yes")
    upkeep.notify()
    assert [order["key"] for order in webhook.orders] == [f"{caller.id}-ringing"] * 2 + [f"{caller.id}-call_back"]
    told = {"caller": NUMBER, "number": NUMBER, "reason": "asked", "known": {"origin": "Tehran"}, "said": PERSON}
    assert webhook.orders[-1] == webhook.orders[-1] | told


def test_a_private_value_is_masked_on_the_desk(serve):
    client = serve(slots={"card": {"kind": "digits", "length": 6, "private": True}} | SLOTS)
    caller = Caller(client)
    caller.say("918273")
    caller.say(PERSON)
    assert listed(client)[0]["known"] == {"card": "•••"}
    for path in ("attention", "calls", f"calls/{caller.id}"):
        assert "918273" not in client.get(f"/v1/operator/{path}").text
    assert ok(client.get("/v1/operator/calls?q=918273"))["calls"] == []


def test_a_number_outlasts_its_transcript_until_it_has_been_rung(serve, later):
    caller = to_call_back(client := serve())
    caller.say(NUMBER)
    caller.say("yes")
    later(400 * 86_400)
    Upkeep(client.app.state.line).tidy()
    assert ok(client.get(f"/v1/operator/calls/{caller.id}"))["turns"] == []
    assert [each["number"] for each in listed(client)] == [NUMBER]
    assert len(ok(client.get(f"/v1/operator/calls?q={NUMBER}"))["calls"]) == 1
    ok(client.post(f"/v1/operator/calls/{caller.id}/close"))
    assert ok(client.get(f"/v1/operator/calls?q={NUMBER}"))["calls"] == []
    assert NUMBER not in client.get(f"/v1/operator/calls/{caller.id}").text
