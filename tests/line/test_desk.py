"""The operator's other jobs: the spreadsheet, the record of changes, aliases, pins, and making a call a test."""

import io
import time
from datetime import datetime

import pytest
from line.ringing import SLOTS, Caller, ok, write_task
from openpyxl import load_workbook

import sokhan

DAY = {"day": {"kind": "date", "ask": "What day?"}}
NOW = {"now": datetime(2027, 1, 4, 12)}


def sheet(client, **asked):
    return load_workbook(
        io.BytesIO(client.get("/v1/operator/bookings", params=asked).raise_for_status().content)
    ).active


def recorded(client, **asked):
    return ok(client.get("/v1/operator/journal", params=asked))["entries"][::-1]


def edit(client, folder, **keys):
    write_task(folder, **keys)
    return ok(client.post("/v1/operator/reload"))["notices"]


@pytest.mark.parametrize("text", ['=HYPERLINK("x","y")', "+1+1", "-2", "@SUM(A1)", "#REF!", "007"])
def test_in_the_spreadsheet_a_callers_text_stays_text(serve, text):
    client = serve(slots={"note": {"kind": "text", "ask": "Any note?"}})
    caller = Caller(client, caller="09121234567")
    caller.say(text)
    said = caller.say("yes")["result"]["note"]
    headings, row = sheet(client).iter_rows()
    cells = {heading.value: (cell.value, cell.data_type) for heading, cell in zip(headings, row, strict=True)}
    assert (said, cells["note"], cells["Rang from"]) == (text, (text, "s"), ("09121234567", "s"))


def test_the_spreadsheet_has_a_periods_bookings_in_either_calendar_and_no_private_value(serve):
    slots = DAY | {"card": {"kind": "digits", "length": 6, "private": True}}
    caller = Caller(client := serve(slots=slots, timezone="Asia/Tehran", settings=NOW))
    for sentence in ("tomorrow", "918273", "yes"):
        caller.say(sentence)
    Caller(client).hang_up()
    (_, english), (headings, persian) = (sheet(client, language=code).values for code in ("en", "fa"))
    assert english[2:] == ("Completed", caller.reply["reference"], None, datetime(2027, 1, 5), "•••", caller.id)
    assert (headings[3], persian[5]) == ("کد پیگیری", "1405/10/15")
    assert sheet(client, until="2020-01-01").max_row == 1


def test_each_change_is_recorded_with_its_time_and_nothing_of_the_callers(serve, webhook, tmp_path):
    start, keys = time.time(), {"backend": {"webhook": webhook.url}}
    caller = Caller(client := serve(**keys), caller="09121234567")
    webhook.respond = lambda _: (500, "")
    caller.book()
    ok(client.post(f"{caller.path}/settle", json={"status": "accepted", "reference": "R77"}))
    ok(client.post(f"{caller.path}/verdict", json={"right": False, "wrong_slots": ["origin"]}))
    for path, body in [("pin", {"version": 1}), ("rollback", {"version": 1}), ("rebuild", {})]:
        ok(client.post(f"/v1/operator/{path}", json=body))
    edit(client, tmp_path, max_turns=17, **keys)
    sheet(client)
    ok(client.delete(caller.path))
    entries = recorded(client)
    of_line, of_bookings = ["pinned", "rollback", "unpinned", "rebuild", "edit"], ["settled", "verdict"]
    assert [each["kind"] for each in entries] == ["edit", *of_bookings, *of_line, "export", "erased"]
    assert [each["kind"] for each in recorded(client, part="line")] == ["edit", *of_line]
    times = [start, *(each["created"] for each in entries), time.time()]
    assert times == sorted(times) and not [text for text in ("Tehran", "R77", "0912123") if text in str(entries)]


def test_an_alias_is_listed_and_can_be_removed(serve, tmp_path):
    client, alias = serve(), {"slot": "origin", "value": "Tehran", "alias": "the big smoke"}
    ok(client.post("/v1/operator/aliases", json=alias))
    assert ok(client.get("/v1/operator/aliases"))["aliases"] == [alias | {"task": ""}]
    ok(client.post("/v1/operator/reload"))
    assert Caller(client).say("from the big smoke")["ask"] == ["destination"]
    ok(client.delete("/v1/operator/aliases", params=alias))
    ok(client.post("/v1/operator/reload"))
    assert "origin" in Caller(client).say("from the big smoke")["ask"]
    assert client.delete("/v1/operator/aliases", params=alias).status_code == 422
    assert not list(tmp_path.glob("*.csv"))


def test_a_word_that_means_something_else_is_no_alias(serve, tmp_path):
    client = serve(slots=SLOTS | DAY, timezone="UTC")
    for word in ("tomorrow", "Yes", "no", "next friday", "the", "operator", "Shiraz"):
        answer = client.post("/v1/operator/aliases", json={"slot": "origin", "value": "Tehran", "alias": word})
        assert answer.status_code == 422 and "not added" in answer.json()["detail"], word
    assert not list(tmp_path.glob("*.csv"))


def test_the_operator_is_told_when_a_pin_lapses_returns_or_is_removed(serve, tmp_path):
    client = serve()
    ok(client.post("/v1/operator/pin", json={"version": 1}))
    edit(client, tmp_path, slots=SLOTS | {"seats": {"kind": "number", "min": 1, "max": 4}})
    assert "Version 1 is pinned but not served" in ok(client.get("/v1/operator/attention"))["pins"][0]
    assert "Version 1 is still pinned, and fits the task again, so it is served." in edit(client, tmp_path)
    assert ok(client.get("/v1/operator/attention"))["pins"] == []
    assert ok(client.post("/v1/operator/rollback", json={"version": 1}))["unpinned"] == 1
    assert [each["kind"] for each in recorded(client) if "pin" in each["kind"]] == [
        "pinned",
        "pin_lapsed",
        "pin_returned",
        "unpinned",
    ]


def test_a_call_becomes_a_test_that_passes_until_the_line_changes(serve, tmp_path):
    caller = Caller(client := serve(slots=SLOTS | DAY, timezone="Asia/Tehran", settings=NOW))
    caller.send(heard=[{"text": "from Tehran", "confidence": 0.5}])
    for sentence in ("luggage", "to Shiraz", "tomorrow", "yes"):
        caller.say(sentence)
    made = ok(client.post(path := f"/v1/operator/calls/{caller.id}/test"))
    assert made["differs_at"] is None and "2027-01-05" in (tmp_path / made["file"]).read_text()
    assert "a test already" in client.post(path).json()["detail"]
    assert [each.differences for each in sokhan.run_tests(tmp_path).conversations] == [[]]
    write_task(tmp_path, slots=DAY | SLOTS, timezone="Asia/Tehran")
    assert sokhan.run_tests(tmp_path).failed


def test_a_call_with_a_private_value_is_no_test(serve, tmp_path):
    caller = Caller(client := serve(slots={"card": {"kind": "digits", "length": 6, "private": True}}))
    caller.say("918273")
    assert "private values" in client.post(f"/v1/operator/calls/{caller.id}/test").json()["detail"]
    assert not (tmp_path / "tests").exists()


@pytest.mark.parametrize(("start", "offered"), [({}, True), ({"keypad": False}, False)])
def test_a_keypad_is_offered_only_to_a_caller_who_has_one(serve, start, offered):
    caller = Caller(serve(slots={"seats": {"kind": "number", "min": 1, "max": 4}}, max_failures=5), **start)
    replies = [caller.say("blah") for _ in range(3)]
    assert (
        any(reply["keypad"] for reply in replies)
        == any("key" in reply["say"] or "press" in reply["say"] for reply in replies)
        == offered
    )


def test_typed_persian_is_not_said_to_be_misheard(serve):
    client = serve(language="fa", side_requests={}, slots={"origin": {"values": ["تهران", "یزد"], "ask": "از کجا؟"}})
    assert not [said for _ in range(20) if "نشنیدم" in (said := Caller(client).say("قرقره")["say"])]
    heard = [{"text": "قرقره", "confidence": 0.9}]
    assert any("نشنیدم" in Caller(client).send(heard=heard)["say"] for _ in range(40))
