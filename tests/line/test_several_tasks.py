"""Calls with several tasks, and so several submissions, over HTTP."""

import gzip
import json

import pytest
from line.desk import BOOK, TICKET, Customer, inform, write_line
from line.keeping import PIN, holding, shown, tidy
from line.ringing import SLOTS, TRIP, ok, results, rows
from searching import buses

from sokhan.files import settling
from sokhan.line.store.schema import calls, lessons
from sokhan.line.upkeep import Upkeep

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def booked(client):
    return [(each["task"], each["result"]) for each in results(client)]


def waiting(client):
    return [each["task"] for each in ok(client.get("/v1/operator/pending"))["pending"]]


def retry(client):
    client.app.state.line.submitter.hurry()
    Upkeep(client.app.state.line).retry()


def test_a_call_completes_two_tasks_in_words(serve, tmp_path):
    caller = Customer(client := serve(write_line(tmp_path)))
    assert (caller.reply["ask"], caller.reply["task"], caller.reply["finished"]) == (["task"], None, None)
    assert caller.say("I need a ticket from Tehran to Shiraz")["task"] == "book"
    first = caller.say("yes")
    assert (first["done"], first["outcome"], first["ask"]) == (False, None, ["task"])
    reference = results(client)[0]["reference"]
    assert first["finished"] == {"task": "book", "outcome": "completed", "result": TRIP, "reference": reference}
    caller.say("cancel my booking")
    caller.say("4821")
    assert caller.say("yes")["finished"]["result"] == TICKET
    last = caller.say("no, that's all")
    assert (last["done"], last["outcome"], booked(client)) == (True, "completed", [("book", TRIP), ("cancel", TICKET)])
    assert ok(caller.post(turn=2, text="yes")) == first
    (call,) = rows(client, calls)
    assert (call.outcome, call.turns, call.score) == ("completed", 6, 2 * 20 - 6)
    (exported,) = map(json.loads, gzip.decompress(client.get("/v1/operator/corpus").content).splitlines())
    assert [turn["action"] for turn in exported["turns"]].count("completed") == 2
    assert sum(turn["reward"] for turn in exported["turns"]) == call.score
    assert 'sokhan_tasks_finished_total{outcome="completed",task="cancel"} 1' in client.get("/metrics").text


def test_each_task_goes_to_its_own_backend_under_its_own_key(serve, tmp_path, webhook):
    caller = Customer(client := serve(write_line(tmp_path, {"webhook": webhook.url})))
    told = [caller.books(), caller.cancels(), caller.books()]
    assert [(order["task"], webhook.paths[order["key"]], order["result"]) for order in webhook.orders] == [
        ("book", "/book/book", TRIP),
        ("cancel", "/book/cancel", TICKET),
        ("book", "/book/book", TRIP),
    ]
    assert len(webhook.paths) == 3 and not any("earlier" in order for order in webhook.orders)
    assert [each["finished"]["reference"] for each in told] == [each["reference"] for each in results(client)]


def test_a_task_that_another_led_into_is_sent_with_that_ones_result(serve, tmp_path, webhook):
    notify = {"slots": {"origin": SLOTS["origin"]}}
    client = serve(write_line(tmp_path, {"webhook": webhook.url}, book={"then": "notify"}, notify=notify))
    webhook.respond = lambda order: (200, "") if order["task"] == "book" else (503, "")
    caller = Customer(client)
    assert caller.books()["check"] == {"origin": "Tehran"}
    assert caller.say("yes")["finished"] == {
        "task": "notify",
        "outcome": "pending",
        "result": None,
        "reference": None,
    }
    webhook.respond = lambda order: (200, "")
    retry(client)
    first, second, again = webhook.orders
    assert first["key"] != second["key"] and second["earlier"] == {"book": TRIP} and again == second
    assert booked(client) == [("book", TRIP), ("notify", {"origin": "Tehran"})]
    assert [row.lineage for row in rows(client, lessons)] == [0, 2]


def test_a_call_goes_on_past_a_backend_that_does_not_answer(serve, tmp_path, webhook):
    webhook.respond = lambda order: (503, "") if order["task"] == "book" else (200, "")
    line = write_line(tmp_path, {"webhook": webhook.url})
    caller = Customer(client := serve(line))
    told = caller.books()
    assert (told["done"], told["ask"], told["finished"]["outcome"]) == (False, ["task"], "pending")
    caller.client = client = serve(line)
    assert caller.cancels()["finished"]["outcome"] == "completed"
    assert (caller.say("no")["outcome"], waiting(client)) == ("pending", ["book"])
    assert client.delete(caller.path).status_code == 409 and rows(client, calls)[0].score is None
    webhook.respond = lambda order: (200, {"status": "accepted", "reference": "B7"})
    retry(client)
    last = caller.latest()
    assert (last["done"], last["outcome"], last["ask"]) == (True, "completed", []) and "B7" in last["say"]
    assert last["finished"] == {"task": "book", "outcome": "completed", "result": TRIP, "reference": "B7"}
    assert webhook.orders[0] == webhook.orders[2] and booked(client) == [("book", TRIP), ("cancel", TICKET)]
    assert [(row.outcome, row.turns, row.score) for row in rows(client, calls)] == [("completed", 5, 35)]
    ok(client.delete(caller.path))
    assert results(client) == []


@pytest.mark.parametrize(
    ("status", "outcome", "result"), [("accepted", "completed", TRIP), ("refused", "failed", None)]
)
def test_a_late_answer_does_not_interrupt_the_caller_and_counts_at_the_end(
    serve, tmp_path, webhook, status, outcome, result
):
    webhook.respond = lambda order: (503, "")
    caller = Customer(client := serve(write_line(tmp_path, {"webhook": webhook.url})))
    caller.books()
    asked = caller.does(*inform(task="cancel"))
    webhook.respond = lambda order: (200, {"status": status})
    retry(client)
    assert caller.latest() == asked and caller.say("4821")["check"] == TICKET
    last = caller.hang_up()
    assert (last["outcome"], last["result"], rows(client, calls)[0].outcome) == (outcome, result, outcome)


def test_the_operator_names_the_task_only_where_a_call_has_several(serve, tmp_path, webhook):
    webhook.respond = lambda order: (503, "")
    caller = Customer(client := serve(write_line(tmp_path, {"webhook": webhook.url})))
    caller.books(), caller.cancels(), caller.books(), caller.hang_up()

    def post(route, **body):
        return client.post(f"{caller.path}/{route}", json=body)

    assert "Say which" in post("settle", status="accepted").json()["detail"]
    assert "'number'" in post("settle", status="accepted", task="book").json()["detail"]
    assert ok(post("settle", status="accepted", task="cancel"))["outcome"] == "pending"
    assert post("settle", status="refused", task="cancel").status_code == 409
    ok(post("verdict", right=True))
    ok(post("settle", status="refused", number=3))
    assert ok(post("settle", status="accepted"))["outcome"] == "completed"
    assert booked(client) == [("book", TRIP), ("cancel", TICKET)]
    before = rows(client, calls)[0].score
    assert post("verdict", right=False).status_code == 422
    assert post("verdict", right=False, task="cancel", wrong_slots=["origin"]).status_code == 422
    ok(post("verdict", right=False, task="book", wrong_slots=["origin"]))
    ok(post("verdict", right=True, task="cancel"))
    assert [(row.verdict, row.score) for row in rows(client, calls)] == [(False, before - 40)]


def test_pending_orders_outlive_a_handed_off_calls_transcript_unchanged(serve, tmp_path, webhook, later):
    webhook.respond = lambda order: (503, "")
    caller = Customer(client := serve(write_line(tmp_path, {"webhook": webhook.url})), caller="0912")
    caller.books(), caller.cancels()
    assert caller.say("a refund")["outcome"] == "handed_off"
    later(40 * 86_400)
    tidy(client)
    assert client.get(caller.path).status_code == 404
    webhook.respond = lambda order: (200, "")
    retry(client)
    tidy(client)
    assert sorted(webhook.orders[2:], key=lambda order: order["task"]) == webhook.orders[:2]
    assert [(each["task"], each["caller"]) for each in results(client)] == [("book", "0912"), ("cancel", "0912")]


@on_sqlite
def test_an_idle_call_keeps_what_it_has_booked(serve, tmp_path, later):
    caller = Customer(client := serve(write_line(tmp_path)))
    caller.books()
    caller.asks_for("cancel", **TICKET)
    later(1000)
    tidy(client)
    last = caller.latest()
    assert (last["outcome"], last["finished"]["outcome"], booked(client)) == ("completed", "hung_up", [("book", TRIP)])


@on_sqlite
def test_the_callers_number_fills_a_slot_of_each_task_that_takes_it(serve, tmp_path):
    phone = {"phone": {"kind": "digits", "length": 7, "from_caller": True}}
    line = write_line(tmp_path, book={"slots": SLOTS | phone}, cancel={"slots": phone})
    caller = Customer(serve(line), caller="5550123")
    caller.client = serve(line)
    assert caller.does(*inform(task="cancel"))["check"] == {"phone": "5550123"}
    caller.say("yes")
    assert caller.does(*inform(task="book", **TRIP))["check"] == TRIP | {"phone": "5550123"}


@on_sqlite
def test_a_private_value_is_masked_in_whichever_task_it_is_said(serve, tmp_path, webhook, later):
    webhook.respond = lambda order: (200, {"status": "accepted", "say": f"PIN {PIN} was right."})
    cancel = {"slots": {"pin": {"kind": "digits", "length": 8, "private": True}}}
    caller = Customer(client := serve(write_line(tmp_path, {"webhook": webhook.url}, cancel=cancel)))
    caller.say(f"cancel my booking, my pin is {PIN}")
    assert caller.say("yes")["finished"]["result"] == {"pin": PIN}
    caller.say(f"I need a ticket from Tehran to Shiraz, and as I said it is {PIN}")
    caller.say("yes")
    caller.hang_up()
    assert PIN not in shown(caller) and "Shiraz" in shown(caller)
    later(1000)
    tidy(client)
    assert holding(client, PIN) == {"submissions"}


@on_sqlite
def test_ready_made_acts_take_every_kind_of_value(serve, tmp_path):
    slots = {
        "round_trip": {"kind": "yes_no"},
        "extras": {"values": ["meal", "blanket"], "several": True},
        "passenger": {"kind": "name"},
        "code": {"kind": "code", "pattern": "[A-Z]{2}[0-9]{2}"},
        "seat": {"values": ["window", "aisle"], "optional": True},
    }
    caller = Customer(client := serve(write_line(tmp_path, book=BOOK | {"slots": slots})))
    for wrong in (inform(town="Yazd"), inform(task="book", code=["AB12"]), [{"act": "yes", "task": "fly"}]):
        assert caller.post(heard=[{"acts": wrong}]).status_code == 422
    given = inform(round_trip=False, extras=["blanket", "meal"], passenger="Sara Karimi", code="ab 12")
    assert caller.does(*given)["task"] is None
    assert caller.does(*inform(task="book"))["ask"] == ["seat"]
    caller.does({"act": "dontcare"})
    result = {"round_trip": False, "extras": ["meal", "blanket"], "passenger": "Sara Karimi", "code": "AB12"}
    assert caller.say("yes")["finished"]["result"] == results(client)[0]["result"] == result
    caller.does(*inform(task="cancel"))
    assert caller.does({"act": "drop"})["ask"] == ["task"]
    assert {"task", "finished"} <= ok(client.get("/openapi.json"))["components"]["schemas"]["Reply"][
        "properties"
    ].keys()


@on_sqlite
def test_each_search_counts_its_own_sales_and_has_its_table_watched(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(settling, "SETTLE_SECONDS", 0)
    (tmp_path / "trains").mkdir()
    buses.write_rows(tmp_path), buses.write_rows(tmp_path / "trains")
    search = {"slots": buses.SLOTS | buses.SEATS, "fields": ["company", "seats_left"], "book": ["seats"]}
    tables = {"bus": "buses.csv", "train": "trains/buses.csv"}
    tasks = {name: search | {"description": f"Take a {name}", "table": table} for name, table in tables.items()}
    (line := tmp_path / "task.yaml").write_text(json.dumps({"name": "coach", "timezone": "UTC", "tasks": tasks}))
    client = serve(line, settings={"now": buses.DAWN})

    def offered(task):
        caller = Customer(client)
        caller.does(*inform(task=task))
        return caller, (caller.say("from Tehran to Shiraz at 9 am")["offer"] or {}).get("departs")

    caller, _ = offered("bus")
    caller.say("2 seats")
    assert caller.say("yes")["finished"]["result"]["seats"] == 2
    assert offered("bus")[1] != "09:00" and offered("train")[1] == "09:00"
    buses.write_rows(tmp_path / "trains", [*buses.ROWS, "Qom,Rasht,10:00,5,Star,9"])
    Upkeep(client.app.state.line).await_edits()
    reply = Customer(client).does(*inform(task="train", origin="Qom", destination="Rasht"))
    assert reply["offer"]["departs"] == "10:00"
