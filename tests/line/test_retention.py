"""What is kept of a call, and for how long."""

import random
from pathlib import Path

import pytest
from line.keeping import PIN, WITH_PIN, holding, on_disk, shown, tidy, transcript
from line.ringing import SLOTS, TRIP, Caller, ok, results, rows, write_task
from sqlalchemy import insert, update

from sokhan.line.store.schema import audio, calls, lessons, turns
from sokhan.line.upkeep import Upkeep

ONE_BY_ONE = {"actions": ["ask", "hand_off"]}
NUMBER = "09121234567"
WITH_PHONE = {"origin": SLOTS["origin"], "phone": {"kind": "digits", "from_caller": True, "private": True}}


def public(slots):
    return {name: slot | {"private": False} for name, slot in slots.items()}


def test_transcripts_expire_but_results_and_lessons_do_not(serve, later):
    client = serve(settings={"keep_days": 2})
    booked, upkeep = Caller(client), Upkeep(client.app.state.line)
    booked.book()
    Caller(client, caller="caller 555").hang_up()
    later(86_400)
    upkeep.tidy()
    assert booked.latest() == booked.reply
    later(86_401)
    upkeep.tidy()
    assert (rows(client, turns), holding(client, "caller 555")) == ([], set())
    assert (results(client)[0]["result"], len(rows(client, lessons))) == (TRIP, 2)
    assert client.get(booked.path).status_code == booked.post(turn=2, text="yes").status_code == 404
    assert client.post(f"{booked.path}/verdict", json={"right": False}).status_code == 200


def test_one_call_can_be_erased(serve, database):
    client = serve()
    kept, erased, talking = Caller(client), Caller(client, caller="caller 555"), Caller(client)
    kept.book()
    erased.say("this is Zarathustra")
    reference = erased.book()["reference"]
    for caller in (erased, talking):
        ok(client.delete(caller.path))
        assert client.get(caller.path).status_code == client.delete(caller.path).status_code == 404
    assert talking.post(text="from Qom").status_code == 404
    for trace in (erased.id, "caller 555", "Zarathustra"):
        assert holding(client, trace) == set()
        if "://" not in database:
            assert not any(trace.encode() in file.read_bytes() for file in Path(database).iterdir())
    assert [each["call"] for each in results(client)] == [kept.id]
    assert Caller(client).book()["reference"] != reference


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)  # only SQLite keeps such a log
def test_an_erase_during_a_backup_is_finished_afterwards(serve, database):
    client = serve()
    caller, line = Caller(client), client.app.state.line
    caller.say("this is Zarathustra")
    with line.db.read() as backup:
        backup.exec_driver_sql("BEGIN")
        backup.exec_driver_sql("SELECT * FROM turns").all()
        ok(client.delete(caller.path))
    assert line.db.log_has_erased
    Upkeep(line).tidy()
    assert not any(b"Zarathustra" in file.read_bytes() for file in Path(database).iterdir())


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_masked_values_and_expired_words_leave_no_trace_in_the_files(serve, later):
    client, dice = serve(slots=WITH_PIN, settings={"keep_days": 1}, **ONE_BY_ONE), random.Random(0)
    caller, db = Caller(client), client.app.state.line.db
    for text in ("from Qom, Zarathustra", PIN, "repeat", "repeat"):
        caller.say(text)
    caller.hang_up()
    (call,), said = rows(client, calls), rows(client, turns)
    for _ in range(8):  # many such calls among masked ones, so that their rows move between pages
        ids = [f"{dice.getrandbits(128):032x}" for _ in range(50)]
        copies = [turn._asdict() | {"call": each, "action": "x" * dice.randrange(200)} for turn in said for each in ids]
        with db.write() as connection:
            connection.execute(insert(calls), [call._asdict() | {"id": each} for each in ids])
            connection.execute(insert(turns), copies)
        assert on_disk(client, PIN)
        later(601)
        tidy(client)
        assert not on_disk(client, PIN) and on_disk(client, "Zarathustra")
    later(86_400)
    tidy(client)
    assert not on_disk(client, "Zarathustra")


def test_a_callers_number_that_fills_a_private_slot_is_kept_only_in_the_result(serve, later):
    client = serve(slots=WITH_PHONE)
    booked, gone = Caller(client, caller=NUMBER), Caller(client, caller="+44 7700 900123")
    booked.say("from Qom")
    assert booked.say("yes")["result"]["phone"] == NUMBER
    gone.hang_up()
    assert NUMBER not in shown(booked)
    later(601)
    tidy(client)
    assert holding(client, NUMBER) == {"submissions"} and not on_disk(client, "900123")
    assert [(each["caller"], each["result"]["phone"]) for each in results(client)] == [(None, NUMBER)]


@pytest.mark.parametrize("status", ["accepted", "refused"])
def test_a_pending_call_loses_its_transcript_on_time_and_is_still_sent(serve, webhook, later, status):
    webhook.respond = lambda order: (500, {})
    client = serve(slots=WITH_PHONE, backend={"webhook": webhook.url}, settings={"keep_days": 1})
    caller = Caller(client, caller=NUMBER)
    caller.say("from Qom, Zarathustra")
    assert caller.say("yes")["outcome"] == "pending"
    later(86_401)
    tidy(client)
    assert transcript(caller) == [] and not on_disk(client, "Zarathustra")

    webhook.respond = lambda order: (200, {"status": status})
    Upkeep(client.app.state.line).retry()
    assert webhook.orders == [webhook.orders[0]] * 2
    tidy(client)
    assert len(results(client)) == (status == "accepted") == on_disk(client, NUMBER)
    assert holding(client, NUMBER) <= {"submissions"}


@pytest.mark.parametrize("how", ["edit", "restart"])
def test_marking_a_slot_private_masks_the_earlier_calls(serve, tmp_path, later, how):
    client, pins = serve(slots=public(WITH_PIN), **ONE_BY_ONE), ["73519046", "28460173", "90817263"]

    def ring(pin):
        caller = Caller(client)
        for text in ("from Qom", f"it starts {pin[:4]}", pin):
            caller.say(text)
        return caller

    old = ring(pins[0])
    reference = old.say("yes")["reference"]
    later(601)
    tidy(client)
    recent, talking = ring(pins[1]), ring(pins[2])
    recent.hang_up()
    with client.app.state.line.db.write() as connection:
        connection.execute(insert(audio), [{"call": old.id, "number": number, "wav": b""} for number in (2, 4)])
    assert all(pin in shown(caller) for pin, caller in zip(pins, (old, recent, talking), strict=True))

    if how == "edit":
        write_task(tmp_path, slots=WITH_PIN, **ONE_BY_ONE)
        Upkeep(client.app.state.line).watch_task()
    else:
        old.client = recent.client = talking.client = client = serve(slots=WITH_PIN, **ONE_BY_ONE)
    upkeep = Upkeep(client.app.state.line)
    upkeep.tidy()
    assert pins[2] in talking.say("repeat")["say"]
    upkeep.tidy()
    for caller in (old, recent, talking):
        assert "from Qom" in shown(caller) and not [
            pin for pin in pins if pin[:4] in shown(caller).replace(reference, "")
        ]
    assert "From Qom, the PIN is •••" in transcript(old)[-2]["said"] and reference in transcript(old)[-1]["said"]
    assert [kept.number for kept in rows(client, audio)] == [2]

    talking.hang_up()
    later(601)
    upkeep.tidy()
    assert holding(client, pins[0]) == {"submissions"} and not on_disk(client, pins[1]) and not on_disk(client, pins[2])


def test_marking_the_callers_number_private_drops_it_from_calls_whose_transcripts_have_gone(serve, later):
    client = serve(slots=public(WITH_PHONE), settings={"keep_days": 0})
    caller = Caller(client, caller=NUMBER)
    caller.say("from Qom")
    caller.say("yes")
    later(1)
    tidy(client)
    assert holding(client, NUMBER) == {"calls", "submissions"}
    tidy(client := serve(slots=WITH_PHONE))
    assert holding(client, NUMBER) == {"submissions"}


def test_calls_with_no_record_of_what_was_masked_are_masked_again(serve, later):
    """As a database of schema 0002 has them."""
    client = serve(slots=WITH_PHONE)
    caller, db = Caller(client, caller=NUMBER), client.app.state.line.db
    caller.say("from Qom")
    caller.say("yes")
    later(601)
    tidy(client)
    as_then = {key: part for key, part in caller.latest().items() if key not in ("acts", "segments")}
    with db.write() as connection:
        connection.execute(update(calls).values(caller=NUMBER, masked_slots=None))
        connection.execute(update(turns).where(turns.c.number == 3).values(said="Noted 0912 123 4567.", reply=as_then))
    tidy(client)
    assert holding(client, NUMBER) == {"submissions"} and transcript(caller)[-1]["said"] == "Noted •••."
