"""Lookups on a live line: where they run, and what is stored of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from line.desk import CANCEL, TICKET, Customer, inform, write_line
from line.ringing import PATIENCE, SLOTS, TRIP, Caller, ok

from sokhan.errors import InputError
from sokhan.line.hearing import Said

FOUND = (200, {"status": "accepted", "facts": {"city": "Yazd"}})
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def cancel(webhook):
    webhook.respond = lambda body: FOUND
    ticket = CANCEL["slots"]["ticket"] | {"lookup": {"webhook": webhook.url, "timeout": 60}}
    return {"slots": {"ticket": ticket}, "read_back": "Cancel {ticket}, to {city}?"}


def test_racing_turns_share_one_slow_lookup_which_holds_up_no_other_call(serve, tmp_path, webhook, cancel):
    line = write_line(tmp_path, cancel=cancel)
    caller, (arrived, release) = Customer(client := serve(line)), webhook.hold(FOUND)
    caller.does(*inform(task="cancel"))
    with ThreadPoolExecutor(4) as pool:
        asking = [pool.submit(lambda: ok(caller.post(text="4821"))) for _ in range(3)]
        assert arrived.wait(PATIENCE)
        asking.append(pool.submit(caller.latest))
        assert Customer(client).books()["finished"]["result"] == TRIP
        assert caller.post(turn=3, text="yes").status_code == 409 and not any(each.done() for each in asking)
        release.set()
        caller.reply, *others = (each.result() for each in asking)
    assert "to Yazd?" in caller.reply["say"] and others == [caller.reply] * 3
    caller.client = serve(line)
    assert caller.say("yes")["finished"]["result"] == TICKET
    assert webhook.orders == [{"call": caller.id, "task": "cancel", "slot": "ticket", "values": TICKET}]


@on_sqlite
def test_a_lookup_that_a_restart_cut_short_is_made_when_the_turn_is_sent_again(serve, tmp_path, webhook, cancel):
    caller = Customer(client := serve(line := write_line(tmp_path, cancel=cancel)))
    caller.does(*inform(task="cancel"))
    said = Said(text="4821")
    assert client.app.state.line.is_quick(caller.id, 2, said)
    assert client.app.state.line.answer(caller.id, 2, said) is None and not webhook.orders
    caller.client = serve(line)
    assert "to Yazd?" in caller.say("4821")["say"]


@on_sqlite
def test_the_callers_number_is_looked_up_before_the_first_reply(serve, cancel):
    phone = cancel["slots"]["ticket"] | {"length": 7, "from_caller": True}
    client = serve(slots={"phone": phone, "origin": SLOTS["origin"] | {"ask": "From {city} again?"}})
    assert "From Yazd again?" in Caller(client, caller="5550123").reply["say"]
    assert "From Yazd again?" in client.app.state.line.start("5550123")["say"]


@on_sqlite
@pytest.mark.parametrize("with_backend", [False, True])
def test_the_task_that_a_booking_leads_into_makes_its_lookup_in_that_turn(
    serve, tmp_path, webhook, cancel, with_backend
):
    book = {"slots": CANCEL["slots"], "then": "cancel", "backend": {"webhook": webhook.url} if with_backend else None}
    caller = Customer(serve(write_line(tmp_path, book=book, cancel=cancel)))
    reply = caller.asks_for("book", **TICKET).say("yes")
    assert (reply["finished"]["task"], reply["task"]) == ("book", "cancel") and "to Yazd?" in reply["say"]
    assert [body["task"] for body in webhook.orders] == ["book"] * with_backend + ["cancel"]


@on_sqlite
def test_a_lookups_function_is_loaded_at_the_start(serve, tmp_path):
    (tmp_path / "desk.py").write_text("def book(order): pass")
    ticket = CANCEL["slots"]["ticket"] | {"lookup": {"function": "desk.py:find"}}
    with pytest.raises(InputError, match="'find'"):
        serve(write_line(tmp_path, cancel={"slots": {"ticket": ticket}}))
