"""Editing the task under a line that serves, and under several."""

import threading
import time

import pytest
from line.ringing import SLOTS, TRIP, Caller, ok, pending, results, write_task
from searching import buses

from sokhan.errors import InputError
from sokhan.files import settling
from sokhan.line.upkeep import Upkeep

RENAMED = {"origin": SLOTS["origin"], "goal": SLOTS["destination"]}
PRIVATE = SLOTS | {"origin": SLOTS["origin"] | {"private": True}}
on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def settle_in(monkeypatch):
    """Files settle at once, unless a test gives them longer."""

    def settle_in(seconds):
        monkeypatch.setattr(settling, "SETTLE_SECONDS", seconds)

    settle_in(0)
    return settle_in


def look(client):
    """One round of the line's watch on its files. Gives the operator's notices."""
    Upkeep(client.app.state.line).await_edits()
    return " ".join(ok(client.get("/v1/operator/line"))["notices"])


def greeting(client):
    return Caller(client).reply["say"]


def reload(client):
    return client.post("/v1/operator/reload", json={})


@on_sqlite
def test_an_edit_waits_until_its_file_has_settled_even_while_others_beside_it_change(serve, tmp_path, settle_in):
    client = serve()
    settle_in(600)
    write_task(tmp_path, prompts={"greeting": "Ahoy."})
    assert look(client) == "" and "Ahoy" not in greeting(client)
    time.sleep(0.2)
    settle_in(0.2)
    (tmp_path / "bookings.csv").write_text("a log that the backend keeps")
    assert "The task changed" in look(client) and "Ahoy" in greeting(client)


@on_sqlite
@pytest.mark.parametrize(
    ("edit", "dropped"),
    [
        ({"backend": None}, "the backend"),
        ({"slots": {"origin": PRIVATE["origin"]}}, "the slot 'destination'"),
        ({"slots": SLOTS}, "the privacy of 'origin'"),
    ],
)
def test_an_edit_that_drops_something_is_held_however_long_it_stands(serve, tmp_path, webhook, edit, dropped):
    whole = {"slots": PRIVATE, "backend": {"webhook": webhook.url}}
    client = serve(**whole)
    write_task(tmp_path, **whole | edit)
    assert f"it drops {dropped}. If that is meant, send POST /v1/operator/reload" in look(client)
    assert Caller(client).book()["result"] == webhook.orders[0]["result"] == TRIP
    write_task(tmp_path, **whole)
    assert (look(client), client.app.state.line.serving.task) == ("", 1)


@on_sqlite
def test_a_search_does_not_stop_booking_by_accident(serve, tmp_path):
    client = serve(buses.write_task(tmp_path))
    buses.write_task(tmp_path, books=False)
    assert "it drops booking, the slot 'seats'" in look(client)


@on_sqlite
def test_a_tables_new_values_do_not_wait_for_it_to_stand_still(serve, tmp_path, settle_in):
    client = serve(buses.write_task(tmp_path))
    time.sleep(0.2)
    settle_in(0.2)
    buses.write_rows(tmp_path, [*buses.ROWS, "Qom,Rasht,10:00,5,Star,9"])
    look(client)
    assert "Qom" in ok(client.get("/v1/operator/values?slot=origin"))["values"]


@pytest.mark.parametrize("word", ["reload", "restart"])
def test_the_operator_may_drop_the_backend_and_open_calls_still_reach_it(serve, tmp_path, webhook, word):
    early = Caller(client := serve(backend={"webhook": webhook.url})).to_read_back()
    if word == "reload":
        write_task(tmp_path, slots={})
        assert reload(client).status_code == 422
        write_task(tmp_path)
        assert ok(reload(client))["notices"][0] == "The task changed."
    else:
        early.client = client = serve()
    assert Caller(client).book()["outcome"] == early.say("yes")["outcome"] == "completed"
    assert [order["call"] for order in webhook.orders] == [early.id]


@on_sqlite
def test_a_restart_does_not_take_a_file_that_is_still_being_written(serve, tmp_path, webhook, settle_in):
    backend = {"webhook": webhook.url}
    serve(backend=backend)
    settle_in(2)
    half, rest = write_task(tmp_path), threading.Timer(0.5, write_task, [tmp_path], {"backend": backend})
    rest.start()
    assert Caller(serve(half)).book()["call"] == webhook.orders[0]["call"]


def test_a_call_goes_to_the_newest_backend_that_takes_its_slots(serve, tmp_path, webhook):
    unsent = Caller(client := serve()).to_read_back()
    write_task(tmp_path, backend={"webhook": f"{webhook.url}/broken"})
    look(client)
    webhook.respond = lambda order: (404 if "broken" in webhook.paths[order["key"]] else 200, "")
    stuck, talking = Caller(client), Caller(client).to_read_back()
    assert stuck.book()["outcome"] == "pending"
    write_task(tmp_path, backend={"webhook": f"{webhook.url}/mended"})
    look(client)
    write_task(tmp_path, slots=RENAMED, backend={"webhook": f"{webhook.url}/renamed"})
    ok(reload(client))
    Upkeep(client.app.state.line).retry()
    fresh = Caller(client)
    fresh.say("from Qom to Yazd")
    assert [caller.say("yes")["outcome"] for caller in (unsent, talking, fresh)] == ["completed"] * 3
    went = {order["call"]: (webhook.paths[order["key"]], list(order["result"])) for order in webhook.orders}
    assert went.pop(fresh.id) == ("/book/renamed", list(RENAMED))
    assert went == {caller.id: ("/book/mended", list(SLOTS)) for caller in (unsent, stuck, talking)}
    assert (pending(client), len(results(client))) == ([], 4)


@on_sqlite
def test_an_edit_whose_function_did_not_load_is_taken_up_when_that_is_mended(serve, tmp_path):
    client, file = serve(), tmp_path / "booking.py"
    file.write_text("def book(order:")
    write_task(tmp_path, backend={"function": "booking.py:book"})
    assert "cannot load" in look(client)
    file.write_text("def book(order): return {'status': 'accepted', 'reference': 'F1'}")
    look(client)
    assert Caller(client).book()["reference"] == "F1"


@pytest.fixture
def elsewhere(tmp_path):
    """Another server's folder."""
    (folder := tmp_path / "elsewhere").mkdir()
    return folder


@on_postgres
@pytest.mark.parametrize(
    ("older", "message"), [({"backend": None}, "would drop the backend"), ({"max_turns": 9}, "a different 'coach'")]
)
def test_a_server_with_another_file_is_refused_while_others_run(serve, elsewhere, webhook, older, message):
    backend = {"backend": {"webhook": webhook.url}}
    client, file = serve(**backend), write_task(elsewhere, **backend | older)
    with pytest.raises(InputError, match=message):
        serve(file, beside=True)
    client.app.state.line.refresh()
    assert client.app.state.line.serving.task == 1
    assert serve(file).app.state.line.serving.task == 2  # alone, it is a restart


@on_postgres
def test_servers_may_keep_one_task_in_different_folders_and_an_outdated_copy_undoes_nothing(serve, tmp_path, elsewhere):
    def write(folder, **keys):
        (folder / "booking.py").write_text("def book(order): pass")
        return write_task(folder, backend={"function": "booking.py:book"}, **keys)

    first, second = (serve(write(folder), beside=True) for folder in (tmp_path, elsewhere))
    write(tmp_path, prompts={"greeting": "Ahoy."})
    look(first)
    (elsewhere / "task.aliases.csv").write_text("slot,value,alias\norigin,Tehran,the capital\n")
    assert "another server has changed the task" in look(second)
    second.app.state.line.refresh()
    assert "Ahoy" in greeting(second)
