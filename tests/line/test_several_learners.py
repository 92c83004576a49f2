"""Each task's own policies, and edits to a line's tasks while it serves."""

import pytest
from line.desk import BOOK, CANCEL, TICKET, Customer, inform, write_line
from line.ringing import SLOTS, TRIP, Caller, ok, pending, results, rows, write_task

from sokhan.errors import InputError
from sokhan.files import settling
from sokhan.learn.saving import policy_from_bytes
from sokhan.line.store.schema import calls
from sokhan.line.upkeep import Upkeep

LEARNING = {"learner": "default"}
TABLES = {"learner": "monte-carlo"}  # which stores a version after every early call, and plans nothing
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def files_settle_at_once(monkeypatch):
    monkeypatch.setattr(settling, "SETTLE_SECONDS", 0)


def teach(client):
    line = client.app.state.line
    line.trainer.revise()
    while line.trainer.teach():
        pass
    line.refresh()


def policies(client, task=None):
    return ok(client.get("/v1/operator/policies", params={"task": task} if task else {}))


def learned(client):
    """How many calls each task's newest version has learned from."""
    return {each["task_name"]: each["calls"] for each in reversed(policies(client)["policies"])}


def rebuilt(client):
    """The same from the whole log, as a call that changes no policy gets no version of its own."""
    ok(client.post("/v1/operator/rebuild", json={}))
    return learned(client)


def look(client):
    Upkeep(client.app.state.line).await_edits()
    return " ".join(ok(client.get("/v1/operator/line"))["notices"])


def complete(caller, **values):
    """Whatever the policy confirms on the way."""
    reply = caller.does(*inform(**values))
    while not (reply["done"] or reply.get("finished")):
        reply = caller.say("yes")
    return caller


def test_each_task_learns_is_pinned_and_rolls_back_on_its_own(serve, tmp_path):
    client = serve(write_line(tmp_path), settings=TABLES)
    caller = complete(complete(Customer(client), task="book", **TRIP), task="cancel", **TICKET)
    complete(Customer(client), task="book", **TRIP)
    teach(client)  # though both calls are still open
    assert learned(client) == {"book": 2, "cancel": 1}
    assert [each["version"] for each in policies(client, "cancel")["policies"]] == [4, 2]
    assert policy_from_bytes(client.get("/v1/operator/policies/4").content, "4").task.name == "cancel"

    assert client.post("/v1/operator/pin", json={"version": 2, "task": "book"}).status_code == 422
    ok(client.post("/v1/operator/pin", json={"version": 2}))
    assert policies(client)["tasks"] == {"book": {"serving": 3, "pinned": None}, "cancel": {"serving": 2, "pinned": 2}}
    latest = Customer(client)
    began_with = {row.id: row.policies for row in rows(client, calls)}
    assert (began_with[caller.id], began_with[latest.id]) == ({"book": 1, "cancel": 2}, {"book": 3, "cancel": 2})

    ok(client.post(f"{caller.path}/verdict", json={"right": False, "task": "cancel"}))
    teach(client)
    assert [(each["task_name"], each["note"]) for each in policies(client)["policies"][:2]] == [
        ("cancel", "Learned again after verdicts."),
        ("cancel", None),
    ]
    ok(client.post("/v1/operator/rollback", json={"version": 1}))
    assert (learned(client), policies(client)["pinned"]) == ({"book": 0, "cancel": 1}, 2)
    assert ok(client.post("/v1/operator/rebuild", json={"task": "cancel"})) == {"version": 7}
    assert ok(client.post("/v1/operator/rebuild", json={})) == {"version": 9}
    assert ok(client.post("/v1/operator/pin", json={"version": None, "task": "cancel"})) == {"serving": 9}
    assert learned(client) == {"book": 0, "cancel": 1}
    assert "cancel" in client.get("/v1/operator/policies?task=cancle").json()["detail"]


@on_sqlite
def test_a_new_line_starts_each_task_from_the_policy_that_was_saved_for_it(serve, tmp_path):
    client = serve(line := write_line(tmp_path), settings=TABLES)
    complete(Customer(client), task="cancel", **TICKET)
    teach(client)
    (file := tmp_path / "cancel.policy").write_bytes(client.get("/v1/operator/policies/3").content)
    client.app.state.line.db.close()
    (tmp_path / "data").rename(tmp_path / "old")
    with pytest.raises(InputError, match="a second policy for the task 'cancel'"):
        serve(line, settings={"learner": None, "policy": [file, file]})
    listed = policies(serve(line, settings={"learner": None, "policy": [file]}))["policies"]
    assert [(each["task_name"], each["learner"], each["calls"]) for each in listed] == [
        ("cancel", "monte-carlo", 1),
        ("book", "default", 0),
    ]


@on_sqlite
def test_an_added_task_starts_with_what_the_others_have_learned_and_leaves_theirs_alone(serve, tmp_path):
    client = serve(write_line(tmp_path), settings=LEARNING)
    Customer(client).books()
    write_line(tmp_path, fares={"description": "Hear a fare", "examples": ["how much is it"], "slots": SLOTS})
    said = look(client)
    assert "The task fares was added" in said and "fares: Carried over what 1 call to book showed" in said
    assert [each["task_name"] for each in policies(client)["policies"]] == ["fares", "cancel", "book"]
    fares = policy_from_bytes(client.get("/v1/operator/policies/3").content, "3").learner
    assert (fares.calls, fares.borrowed.calls) == (0, 1)
    assert complete(Customer(client), task="fares", **TRIP).reply["finished"]["result"] == TRIP
    assert rebuilt(client) == {"book": 1, "cancel": 0, "fares": 1}


@on_sqlite
def test_a_task_in_use_takes_up_what_the_others_learn_later_and_an_idle_one_costs_nothing(serve, tmp_path):
    idle = {"description": "Hear a fare", "examples": ["how much is it"], "slots": SLOTS}
    client = serve(write_line(tmp_path, fares=idle), settings=LEARNING)
    for _ in range(8):
        Customer(client).books()
    Customer(client).cancels()
    teach(client)
    assert "8 calls to book" in policies(client, "cancel")["policies"][0]["note"]
    assert len(policies(client, "fares")["policies"]) == 1


@on_sqlite
def test_a_task_takes_up_what_the_others_learn_after_its_own_last_call(serve, tmp_path):
    client = serve(write_line(tmp_path), settings=LEARNING)
    Customer(client).cancels()
    teach(client)
    for _ in range(8):
        Customer(client).books()
    teach(client)
    assert "8 calls to book" in policies(client, "cancel")["policies"][0]["note"]


def test_a_dropped_task_waits_for_the_operator_and_comes_back_with_what_it_learned(serve, tmp_path, webhook):
    backend = {"webhook": webhook.url}
    client = serve(write_line(tmp_path, backend), settings=TABLES)
    complete(Customer(client), task="cancel", **TICKET)
    early = Customer(client)
    write_line(tmp_path, backend, cancel=None, status=CANCEL | {"description": "Check a booking"})
    assert "it drops the task 'cancel'" in look(client)
    assert "The task cancel was dropped." in ok(client.post("/v1/operator/reload", json={}))["notices"]
    teach(client)
    assert learned(client) == {"book": 0, "status": 0}
    complete(early, task="cancel", **TICKET)
    assert list(webhook.paths.values()) == ["/book/cancel"] * 2
    write_line(tmp_path, backend, status=CANCEL | {"description": "Check a booking"})
    look(client)
    assert learned(client) == {"book": 0, "status": 0, "cancel": 2}


@on_sqlite
def test_a_renamed_task_keeps_its_learning_and_its_pending_order(serve, tmp_path, webhook):
    broken, mended = ({"backend": {"webhook": f"{webhook.url}/{path}"}} for path in ("broken", "mended"))
    client = serve(write_line(tmp_path, book=broken), settings=TABLES)
    complete(Customer(client), task="book", **TRIP)
    webhook.respond = lambda order: (200 if "mended" in webhook.paths[order["key"]] else 503, "")
    complete(Customer(client), task="book", **TRIP)
    write_line(tmp_path, book=None, reserve=BOOK | broken)
    assert "The task reserve goes on from book" in look(client)
    write_line(tmp_path, book=None, reserve=BOOK | mended | {"slots": {"origin": SLOTS["origin"]}})
    assert "it drops the slot 'destination' of 'reserve'" in look(client)
    write_line(tmp_path, book=None, reserve=BOOK | mended)
    look(client)
    Upkeep(client.app.state.line).retry()
    assert webhook.orders[1] == webhook.orders[2] and rebuilt(client) == {"reserve": 2, "cancel": 0}


def test_a_line_of_one_task_becomes_one_of_several_and_back_and_loses_nothing(serve, tmp_path, webhook):
    backend = {"backend": {"webhook": webhook.url}}
    client = serve(**backend, settings=TABLES)
    complete(Customer(client), **TRIP)
    webhook.respond = lambda order: (503, "")
    waiting, talking = complete(Customer(client), **TRIP), Customer(client)
    webhook.respond = lambda order: (200, "")
    write_line(tmp_path, book=backend)
    assert "The task book goes on from coach" in look(client)
    Upkeep(client.app.state.line).retry()
    assert (pending(client), waiting.latest()["outcome"]) == ([], "completed")
    assert complete(talking, **TRIP).reply["result"] == TRIP
    late = complete(Customer(client), task="book", **TRIP)
    assert rebuilt(client) == {"book": 4, "cancel": 0}

    late.client = client = serve(write_task(tmp_path, **backend), settings=TABLES)
    assert complete(late, task="cancel", **TICKET).reply["finished"]["result"] == TICKET
    assert [each["task"] for each in results(client)] == ["coach"] * 3 + ["book", "cancel"]
    assert learned(client) == {"coach": 4} and "task" not in Caller(client).reply
