"""Real server processes that are stopped, killed and starved of disk while callers ring."""

import random
import resource
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import pytest
from line.desk import TICKET, Customer, inform, write_line
from line.ringing import CITIES, PATIENCE, TRIP, Caller, ok, results, until, write_task
from serving import Server


class Crowd:
    """Callers who send each request until it is answered, and note every answer."""

    def __init__(self, client):
        self.client, self.answered, self.trips, self.failures = client, [], {}, []

    @contextmanager
    def ringing(self, callers=6):
        enough = threading.Event()
        with ThreadPoolExecutor(callers) as pool:
            ringing = [pool.submit(self._ring, random.Random(seed), enough) for seed in range(callers)]
            try:
                yield
            finally:
                enough.set()
            for caller in ringing:
                caller.result()

    def wait_for(self, turns):
        goal = len(self.answered) + turns
        until(lambda: len(self.answered) >= goal)

    def check(self):
        """Every acknowledged reply is still there, and every call has booked its own trip once."""
        until(lambda: not ok(self.client.get("/v1/operator/pending"))["pending"])
        for path, body, reply in self.answered:
            assert ok(self.client.post(path, json=body)) == reply
        booked = results(self.client)
        assert {each["call"]: each["result"] for each in booked} == self.trips
        assert len({each["reference"] for each in booked}) == len(booked) == len(self.trips)
        assert set(self.failures) <= {"no reply", 503}

    def _ring(self, chance, enough):
        while not enough.is_set():
            reply = until(lambda: self._post("/v1/calls", {}))
            trip = self.trips[reply["call"]] = dict(zip(TRIP, chance.sample(CITIES, 2), strict=True))
            for text in (f"from {trip['origin']}", f"to {trip['destination']}", "yes"):
                path, body = f"/v1/calls/{reply['call']}/turns", {"turn": reply["turn"], "text": text}
                reply = until(lambda path=path, body=body: self._post(path, body))
                self.answered.append((path, body, reply))
            assert reply["outcome"] in ("completed", "pending")

    def _post(self, path, body):
        try:
            response = self.client.post(path, json=body)
        except httpx.TransportError:
            self.failures.append("no reply")
            time.sleep(0.1)
            return None
        if response.is_success:
            return response.json()
        self.failures.append(response.status_code)
        return None


class Bookings:
    """A webhook's side: it books once a key, and may fail a key's first try, before or after booking."""

    def __init__(self):
        self.booked, self.seen, self.chance = {}, set(), random.Random(0)

    def __call__(self, order):
        fault = self.chance.choice(["down", "dropped", "slow", *[None] * 5]) if order["key"] not in self.seen else None
        self.seen.add(order["key"])
        if fault == "down":
            return 503, ""
        self.booked.setdefault(order["key"], (order["call"], order["result"]))
        time.sleep(0.6 * (fault == "slow"))
        return None if fault == "dropped" else (200, {"status": "accepted"})


@contextmanager
def full_disk(server):
    """No file of the server's can be written to, as when its disk has no room."""
    soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    if server.process.poll() is None:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (soft, hard))


def test_killing_the_server_under_a_failing_webhook_loses_and_doubles_nothing(database, tmp_path, webhook):
    webhook.respond, chance = Bookings(), random.Random(1)
    task = write_task(tmp_path, backend={"webhook": webhook.url, "timeout": 0.5})
    with Server(task, database, "--learner", "rules") as server:
        crowd = Crowd(server.client)
        with crowd.ringing():
            for _ in range(3):
                crowd.wait_for(chance.randint(20, 60))
                time.sleep(chance.uniform(0, 0.02))
                server.kill()
                server.start()
            crowd.wait_for(20)
        crowd.check()
        assert sorted(webhook.respond.booked.values()) == sorted(crowd.trips.items())
        assert "no reply" in crowd.failures and "pending" in {reply["outcome"] for *_, reply in crowd.answered}
        assert "Traceback" not in server.output


def test_a_call_with_two_tasks_goes_on_after_a_kill_at_each_stage(database, tmp_path, webhook):
    """The kill finds one call between its tasks, one with a task parked, and one in the middle of a submission."""
    line = write_line(tmp_path, {"webhook": webhook.url, "timeout": 2})
    with Server(line, database, "--learner", "rules") as server, ThreadPoolExecutor(1) as pool:
        between, parked, submitting = callers = [Customer(server.client) for _ in range(3)]
        between.books()
        parked.say("I need a ticket from Tehran")
        assert parked.does(*inform(task="cancel"))["task"] == "cancel"
        submitting.cancels()
        submitting.asks_for("book", **TRIP)
        arrived, release = webhook.hold()
        cut_off = pool.submit(submitting.post, text="yes")
        assert arrived.wait(PATIENCE)
        server.kill()
        release.set()
        assert isinstance(cut_off.exception(), httpx.TransportError)
        server.start()

        assert submitting.say("yes")["finished"]["result"] == TRIP
        assert between.cancels()["finished"]["result"] == TICKET
        parked.say("4821")
        assert parked.say("yes")["finished"]["result"] == TICKET
        assert parked.say("yes")["ask"] == ["destination"]
        parked.say("to Shiraz")
        assert parked.say("yes")["finished"]["result"] == TRIP
        assert [caller.say("no")["outcome"] for caller in callers] == ["completed"] * 3
        by_key = {order["key"]: order for order in webhook.orders}
        assert len(by_key) == 6 and all(order == by_key[order["key"]] for order in webhook.orders)
        told, sent = (
            sorted((each["call"], each["task"], each["reference"]) for each in listed)
            for listed in (results(server.client), by_key.values())
        )
        assert told == sent and "Traceback" not in server.output


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit a running process's files")
@pytest.mark.parametrize("with_webhook", [False, True])
def test_a_full_disk_refuses_turns_and_loses_none(tmp_path, webhook, with_webhook):
    webhook.respond = Bookings()
    task = write_task(tmp_path, backend={"webhook": webhook.url, "timeout": 0.5} if with_webhook else None)
    with Server(task, tmp_path / "data", "--learner", "rules") as server:
        crowd = Crowd(server.client)
        with crowd.ringing():
            for killed in (False, False, True):
                crowd.wait_for(30)
                ok(server.client.get("/healthz"))
                refused = crowd.failures.count(503)
                with full_disk(server):
                    until(lambda refused=refused: crowd.failures.count(503) > refused + 10)
                    assert server.client.get("/v1/results").status_code in (200, 503)
                    assert server.client.get("/healthz").status_code == 503
                    if killed:
                        server.kill()
                if killed:
                    server.start()
            crowd.wait_for(20)
        crowd.check()
        assert sorted(webhook.respond.booked.values()) == (sorted(crowd.trips.items()) if with_webhook else [])


def test_a_shutdown_finishes_the_request_in_hand(database, tmp_path, webhook):
    task = write_task(tmp_path, backend={"webhook": webhook.url, "timeout": 60})
    arrived, release = webhook.hold()

    def stopped_listening():
        with suppress(httpx.TransportError):
            return not httpx.get(f"{server.url}/healthz", trust_env=False)
        return True

    with Server(task, database, "--learner", "rules") as server, ThreadPoolExecutor(1) as pool:
        booking = pool.submit(Caller(server.client).book)
        assert arrived.wait(PATIENCE)
        server.process.send_signal(signal.SIGTERM if "://" in database else signal.SIGINT)
        until(stopped_listening)
        release.set()
        assert booking.result()["outcome"] == "completed"
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.output
