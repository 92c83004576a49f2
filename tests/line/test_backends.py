from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from line.ringing import TRIP, Caller, ok, pending, results, rows, until

from sokhan.errors import InputError
from sokhan.files import functions, settling
from sokhan.line.store.schema import calls, lessons
from sokhan.line.upkeep import Upkeep

REFUSAL = {"status": "refused", "say": "Shiraz is sold out.", "slots": ["destination", "unknown"]}


def retry(client):
    Upkeep(client.app.state.line).retry()


def test_a_webhook_gets_the_order_with_its_key_and_token(serve, webhook, monkeypatch):
    backend = {"webhook": webhook.url, "token_env": "COACH_TOKEN"}
    with pytest.raises(InputError, match="COACH_TOKEN"):
        serve(backend=backend)
    monkeypatch.setenv("COACH_TOKEN", "sesame")
    webhook.respond = lambda order: (201, {"status": "accepted", "reference": 77})
    caller = Caller(client := serve(backend=backend), caller="0912")
    reply = caller.book()
    (order,), (headers,) = webhook.orders, webhook.headers
    assert (order["call"], order["result"], order["caller"]) == (caller.id, TRIP, "0912")
    assert (headers["Idempotency-Key"], headers["Authorization"]) == (order["key"], "Bearer sesame")
    assert (reply["outcome"], reply["reference"], results(client)[0]["reference"]) == ("completed", "77", "77")


def test_nobody_is_told_booked_before_the_backend_says_so(serve, webhook):
    client = serve(backend={"webhook": webhook.url, "timeout": 60})
    caller, (arrived, release) = Caller(client).to_read_back(), webhook.hold()
    with ThreadPoolExecutor(5) as pool:
        asking = [pool.submit(lambda: ok(caller.post(text="yes"))) for _ in range(3)]
        assert arrived.wait(60)
        asking += [pool.submit(caller.latest), pool.submit(caller.hang_up)]
        Caller(client).to_read_back()  # other calls go on meanwhile
        retry(client)
        assert results(client) == [] and not any(each.done() for each in asking)
        release.set()
        assert [each.result()["outcome"] for each in asking] == ["completed"] * 5
    assert len(webhook.orders) == len(results(client)) == 1


def test_after_a_refusal_the_dialogue_goes_on(serve, webhook):
    webhook.respond = lambda order: (409, REFUSAL) if order["result"] == TRIP else (204, "")
    caller = Caller(client := serve(backend={"webhook": webhook.url}))
    refused = caller.book()
    assert (refused["done"], refused["ask"], results(client)) == (False, ["destination"], [])
    assert refused["say"].startswith("Shiraz is sold out.")
    assert ok(caller.post(turn=2, text="yes")) == refused
    caller.say("Yazd")
    assert caller.say("yes")["result"] == {"origin": "Tehran", "destination": "Yazd"}
    assert len({order["key"] for order in webhook.orders}) == len(webhook.orders) == 2


def test_a_request_that_timed_out_stays_pending_and_is_retried_under_its_key_after_a_restart(serve, webhook, later):
    _, release = webhook.hold()
    caller = Caller(client := serve(backend={"webhook": webhook.url, "timeout": 0.3}))
    told = caller.book()
    assert (told["done"], told["outcome"], told["result"], told["reference"]) == (True, "pending", None, None)
    assert (results(client), pending(client), rows(client, lessons)) == ([], [caller.id], [])
    assert caller.post(text="yes").status_code == client.delete(caller.path).status_code == 409
    assert caller.hang_up() == told
    release.set()

    caller.client = client = serve(backend={"webhook": f"{webhook.url}/moved", "timeout": 60})
    later(20 * 86_400)  # idling does not drop it
    Upkeep(client.app.state.line).tidy()
    retry(client)
    assert (caller.latest()["result"], pending(client), len(results(client))) == (TRIP, [], 1)
    assert ok(caller.post(turn=2, text="yes")) == told
    assert webhook.orders == [webhook.orders[0]] * 2


def test_retries_back_off(serve, webhook, later):
    webhook.respond = lambda order: (500, "")
    client = serve(backend={"webhook": webhook.url})
    Caller(client).book()
    later(1000)
    for _ in range(3):
        retry(client)
    assert len(webhook.orders) == 2
    assert ok(client.get("/v1/operator/pending"))["pending"][0]["problem"] == "HTTP 500"


@pytest.mark.parametrize(("status", "outcome", "booked"), [("accepted", "completed", 1), ("refused", "failed", 0)])
def test_the_operator_settles_a_pending_call_once(serve, webhook, later, status, outcome, booked):
    webhook.respond = lambda order: None
    caller = Caller(client := serve(backend={"webhook": webhook.url}))
    assert caller.book()["outcome"] == "pending"
    assert ok(client.post(f"{caller.path}/settle", json={"status": status}))["outcome"] == outcome
    assert client.post(f"{caller.path}/settle", json={"status": "accepted"}).status_code == 409
    assert client.post("/v1/calls/nobody/settle", json={"status": "accepted"}).status_code == 404
    later(1000)
    retry(client)
    assert (len(results(client)), len(webhook.orders), rows(client, calls)[0].outcome) == (booked, 1, outcome)


def test_a_backends_words_are_stored_whatever_they_hold(serve, webhook):
    webhook.respond = lambda order: (200, {"status": "accepted", "reference": "A\0B"})
    assert Caller(serve(backend={"webhook": webhook.url})).book()["reference"] == "A B"


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_a_function_can_book_refuse_or_fail(serve, tmp_path, kind, caplog):
    (tmp_path / "booking.py").write_text(
        f"{kind} book(order):\n"
        f"    if order['caller'] == '2': return {REFUSAL}\n"
        "    if order['caller'] == '3': raise SystemExit(order['result'])\n"
    )
    client = serve(backend={"function": "booking.py:book"})
    assert [Caller(client, caller=number).book()["outcome"] for number in "123"] == ["completed", None, "pending"]
    assert "SystemExit" in caplog.text and "Tehran" not in caplog.text
    with pytest.raises(InputError, match="cannot load the function 'missing'"):
        serve(backend={"function": "booking.py:missing"})


def test_a_function_that_blocks_is_called_again_and_at_once_when_its_file_is_mended(
    serve, tmp_path, later, monkeypatch, caplog
):
    file, tries = tmp_path / "booking.py", tmp_path / "tries"
    file.write_text(
        f"import os, time\ndef book(order):\n    os.mkdir(f'{tries}/{{time.monotonic()}}')\n    time.sleep(600)\n"
    )
    tries.mkdir()
    caller = Caller(client := serve(backend={"function": "booking.py:book", "timeout": 0.1}))
    upkeep = Upkeep(client.app.state.line)
    assert caller.book()["outcome"] == "pending"
    later(1000)
    upkeep.retry()
    until(lambda: len(list(tries.iterdir())) == 2)

    def save(text, settles):
        file.write_text(text)
        monkeypatch.setattr(settling, "SETTLE_SECONDS", 0 if settles else 600)
        upkeep.reload_functions()
        upkeep.retry()

    save("def book(order):\n    seats = 1\n", settles=False)  # so far, this would accept without booking
    save("def book(order:\n", settles=True)
    assert pending(client) == [caller.id] and "SyntaxError" in caplog.text
    save("def book(order):\n    return {'status': 'accepted', 'reference': 'M1'}\n", settles=True)
    assert until(lambda: caller.latest()["reference"]) == "M1"


def slow_function(folder):
    """It accepts once there is a file called `go`, and notes each call in `tries`."""
    (folder / "booking.py").write_text(
        "import pathlib, time\n"
        "def book(order):\n"
        "    with pathlib.Path(__file__).with_name('tries').open('a') as tries: tries.write('x')\n"
        "    while not pathlib.Path(__file__).with_name('go').exists(): time.sleep(0.01)\n"
        "    return {'status': 'accepted', 'reference': 'L8'}\n"
    )
    return {"function": "booking.py:book", "timeout": 0.1}


def test_a_slow_function_is_not_run_twice_at_once_and_its_late_answer_counts(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(functions, "PATIENCE", 10_000)
    caller = Caller(client := serve(backend=slow_function(tmp_path)))
    assert caller.book()["outcome"] == "pending"
    client.app.state.line.submitter.hurry()
    retry(client)
    assert ok(client.get("/v1/operator/pending"))["pending"][0]["attempts"] == 2
    (tmp_path / "go").touch()
    assert until(lambda: caller.latest()["reference"]) == "L8"
    assert (tmp_path / "tries").read_text() == "x"


def test_settling_waits_for_a_try_in_flight_and_the_backends_answer_stands(serve, webhook, later):
    webhook.respond = lambda order: (500, "")
    caller = Caller(client := serve(backend={"webhook": webhook.url, "timeout": 60}))
    assert caller.book()["outcome"] == "pending"
    arrived, release = webhook.hold()
    later(10)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(retry, client)
        assert arrived.wait(60)
        settled = pool.submit(client.post, f"{caller.path}/settle", json={"status": "refused"})
        waited = not wait([settled], 0.3).done
        release.set()
    assert waited and settled.result().status_code == 409 and "accepted" in settled.result().text
    assert (caller.latest()["outcome"], len(results(client))) == ("completed", 1)


def test_a_late_acceptance_of_what_the_operator_refused_is_shown_until_it_is_dismissed(serve, tmp_path):
    caller = Caller(client := serve(backend=slow_function(tmp_path)))
    caller.book()
    assert ok(client.post(f"{caller.path}/settle", json={"status": "refused"}))["outcome"] == "failed"
    (tmp_path / "go").touch()
    (conflict,) = until(lambda: ok(client.get("/v1/operator/pending"))["conflicts"])
    assert (conflict["call"], conflict["answer"], conflict["reference"]) == (caller.id, "accepted", "L8")
    assert "accepted L8" in ok(client.get("/v1/operator/line"))["notices"][0]
    ok(client.delete(f"/v1/operator/conflicts/{caller.id}"))
    assert ok(client.get("/v1/operator/line"))["notices"] == []


def test_what_the_backend_says_on_accepting_is_said(serve, webhook):
    webhook.respond = lambda order: (200, {"status": "accepted", "say": "Be at gate 4.", "slots": None})
    reply = Caller(serve(backend={"webhook": webhook.url})).book()
    assert reply["say"].startswith(f"Be at gate 4. Your reference number is {webhook.orders[0]['reference']}.")


@pytest.mark.parametrize("ending", ["read_back", "judgement"])
def test_a_verdict_rescores_a_completed_call(serve, ending):
    client = serve(ending=ending)
    caller, unfinished = Caller(client), Caller(client)
    caller.say("from Tehran to Shiraz")
    while not caller.say("yes")["done"]:
        pass

    def judge(call=caller, **verdict):
        status = client.post(f"{call.path}/verdict", json=verdict).status_code
        return status, *next((row.verdict, row.score) for row in rows(client, calls) if row.id == call.id)

    asked = caller.reply["turn"] - 1
    assert judge(right=True) == (200, True, 20 - asked)
    assert judge(right=False, wrong_slots=["origin"]) == (200, False, -20 - asked)
    assert judge(right=False, wrong_slots=["town"])[0] == judge(right=True, wrong_slots=["origin"])[0] == 422
    assert judge(unfinished, right=True) == (409, None, None)
    assert rows(client, lessons)[0].revised
