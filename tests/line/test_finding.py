"""Finding calls, and seeing where they fail."""

from datetime import datetime
from zoneinfo import ZoneInfo

from line.desk import write_line
from line.ringing import SLOTS, Caller, ok

from sokhan.line.upkeep import Upkeep

NAMED = SLOTS | {"passenger": {"kind": "name", "ask": "What name?"}}


def found(client, **asked):
    return [call["id"] for call in ok(client.get("/v1/operator/calls", params=asked))["calls"]]


def ring(client, *sentences, **start):
    caller = Caller(client, **start)
    for sentence in sentences:
        caller.say(sentence)
    return caller


def test_a_call_is_found_however_the_operator_types_what_they_were_told(serve, webhook):
    client = serve(slots=NAMED, backend={"webhook": webhook.url})
    webhook.respond = lambda _: (200, {"status": "accepted", "reference": f"TK-{len(webhook.orders)}07"})
    sara = ring(client, "from Tehran to Shiraz", "Sara Karimi-Rad", "yes", caller="+989121234567").id
    ali = ring(client, "from Yazd to Shiraz", "Ali Karimi", "yes", caller="02188776655").id
    left, open_ = ring(client, "from Qom"), ring(client, caller="09350001122").id
    left.hang_up()
    for calls, queries in [
        ([sara], ["TK-107", "tk107", " tk 107 ", "TK-۱۰۷", "sara", "karimi sara", "Sara Tehran"]),
        ([sara], ["09121234567", "+98 912 123 4567", "۰۹۱۲۱۲۳۴۵۶۷", "0098 (0)912-123-4567", "1234567"]),
        ([ali], ["+982188776655", "8877 6655", ali]),
        ([ali, sara], ["Karimi", "shiraz"]),
        ([left.id], ["qom"]),
        ([open_], ["0935 000 1122"]),
        ([], ["TK-10", "09351234567", "Sara Yazd", "%", "_", "' OR 1=1 --", "\x00"]),
    ]:
        assert [query for query in queries if found(client, q=query) != calls] == []
    assert found(client, q="shiraz", outcome="hung_up") == [] and found(client, outcome="open") == [open_]


def test_persian_letters_and_dates_are_found_in_either_spelling(serve):
    slots = {"origin": {"values": ["کرج", "یزد"], "ask": "از کجا؟"}, "day": {"kind": "date", "ask": "چه روزی؟"}}
    keys = {"language": "fa", "timezone": "Asia/Tehran", "slots": slots, "side_requests": {}}
    client = serve(settings={"now": datetime(2027, 1, 4, 12)}, **keys)
    call = ring(client, "کرج", "فردا", "بله").id
    assert [found(client, q=query) for query in ("كرج", "۱۴۰۵/۱۰/۱۵", "2027-01-05", "1405/10/16")] == [[call]] * 3 + [
        []
    ]


def test_a_period_is_in_the_lines_own_days(serve):
    call = ring(client := serve(timezone="Pacific/Kiritimati")).id
    today = datetime.now(ZoneInfo("Pacific/Kiritimati")).date()
    yesterday = today.fromordinal(today.toordinal() - 1)
    assert found(client, since=today, until=today) == [call] and found(client, until=yesterday) == []
    for asked, why in [({"since": "4/1/27"}, "is not a date"), ({"since": today, "until": yesterday}, "ends before")]:
        assert why in client.get("/v1/operator/calls", params=asked).json()["detail"]


def test_a_booking_is_found_and_shown_once_its_transcript_has_gone_and_nothing_else_is(serve, later):
    booked = ring(client := serve(), "from Tehran to Shiraz", "yes", caller="09121234567")
    ring(client, "from Qom", caller="09350001122").hang_up()
    assert found(client, q="Qom")
    later(400 * 86_400)
    Upkeep(client.app.state.line).tidy()
    assert found(client, q="Qom") == found(client, q="09350001122") == []
    assert found(client, q=booked.reply["reference"]) == found(client, q="09121234567") == [booked.id]
    told = ok(client.get(f"/v1/operator/calls/{booked.id}"))
    assert told["turns"] == [] and told["results"][0]["result"] == booked.reply["result"]
    assert ok(client.get("/v1/operator/troubles"))["troubles"][0]["left"] == 1


def test_a_value_is_no_longer_found_once_its_slot_is_private(serve, later):
    call = ring(client := serve(), "from Tehran to Shiraz", "yes").id
    later(400 * 86_400)
    Upkeep(client.app.state.line).tidy()
    assert found(client, q="Tehran") == [call]
    client = serve(slots=SLOTS | {"origin": SLOTS["origin"] | {"private": True}})
    assert (found(client, q="Tehran"), found(client, q="Shiraz")) == ([], [call])


def test_troubles_count_each_call_once_at_its_question_and_lead_to_those_calls(serve, tmp_path):
    client = serve(write_line(tmp_path))
    start = "I need a ticket", "from Tehran"
    ring(client, *start, "to Shiraz", "yes").hang_up()
    missed = ring(client, *start, "blah", "to Shiraz", "no", "to Yazd", "yes", "no")
    left = ring(client, *start, "blah")
    left.hang_up()
    person = ring(client, "cancel my booking", "a person please")
    rows = ok(client.get("/v1/operator/troubles"))["troubles"]
    counts = {
        (row["task"], row["question"]): [row[key] for key in ("calls", "repeated", "left", "person")] for row in rows
    }
    assert counts["book", ""] == counts["book", "ask destination"] == [3, 2, 1, 0]
    assert counts["book", "ask origin"] == [3, 0, 0, 0] and counts["book", "read_back"] == [2, 1, 0, 0]
    assert counts["cancel", "ask ticket"] == [1, 0, 0, 1] and counts["", "more"] == [2, 0, 0, 0]
    assert found(client, task="book", question="ask destination", trouble="repeated") == [left.id, missed.id]
    assert found(client, task="cancel", trouble="person") == found(client, task="cancel") == [person.id]
