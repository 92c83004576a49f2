"""A small task, a caller and a webhook for the tests of a live line."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sqlalchemy import select

PATIENCE = 120  # seconds before a test gives up on something that should happen
CITIES = ["Tehran", "Shiraz", "Karaj", "Yazd", "Qom", "Rasht"]
TRIP = {"origin": "Tehran", "destination": "Shiraz"}
SLOTS = {
    "origin": {"values": CITIES, "ask": "Where from?", "phrases": ["from {}"]},
    "destination": {"values": CITIES, "ask": "Where to?", "phrases": ["to {}"]},
}
SIDE_REQUESTS = {
    "luggage": {"phrases": "luggage", "answer": "One bag each."},
    "refund": {"phrases": "refund", "hand_off": True},
}


def write_task(folder, **keys):
    file = folder / "task.yaml"
    file.write_text(json.dumps({"name": "coach", "slots": SLOTS, "side_requests": SIDE_REQUESTS} | keys))
    return file


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return met


def pending(client):
    return [each["call"] for each in ok(client.get("/v1/operator/pending"))["pending"]]


def results(client):
    return ok(client.get("/v1/results?limit=100000"))["results"]


def rows(client, table):
    """What the database of an in-process line holds."""
    with client.app.state.line.db.read() as connection:
        return connection.execute(select(table).order_by(*table.primary_key)).all()


class Caller:
    """One call. `reply` is the latest that it was given."""

    def __init__(self, client, **body):
        self.client = client
        self.reply = ok(client.post("/v1/calls", json=body))
        self.id = self.reply["call"]
        self.path = f"/v1/calls/{self.id}"

    def post(self, **body):
        """Answer the latest reply, without moving on from it."""
        return self.client.post(f"{self.path}/turns", json={"turn": self.reply["turn"]} | body)

    def send(self, **body):
        self.reply = ok(self.post(**body))
        return self.reply

    def say(self, text):
        return self.send(text=text)

    def to_read_back(self):
        assert self.say("from Tehran to Shiraz")["check"] == TRIP
        return self

    def book(self):
        return self.to_read_back().say("yes")

    def latest(self):
        return ok(self.client.get(self.path))

    def hang_up(self, **body):
        return ok(self.client.post(f"{self.path}/hangup", json=body))


class Webhook(ThreadingHTTPServer):
    """A backend on loopback. `respond(order)` gives a status and a body, None to drop the connection, or `raw(...)`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/book"
        self.orders, self.headers, self.paths = [], [], {}
        self.respond = lambda order: (200, {"status": "accepted"})
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def hold(self, answer=(200, {"status": "accepted"})):
        """Make each request wait. Gives an event that says one has come, and one that lets them go on."""
        arrived, release = threading.Event(), threading.Event()

        def respond(order):
            arrived.set()
            release.wait(60)
            return answer

        self.respond = respond
        return arrived, release


def raw(*headers, body=(), pause=0):
    """A 200 with just these headers. The parts of `body` follow, with a pause before each."""

    def write(stream):
        stream.write("\r\n".join(["HTTP/1.1 200 OK", "Connection: close", *headers, "", ""]).encode())
        for part in body:
            time.sleep(pause)
            stream.write(part)

    return write


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        if not (content := self.rfile.read(int(self.headers["Content-Length"]))):
            return  # the sender was killed
        self.server.orders.append(order := json.loads(content))
        self.server.headers.append(self.headers)
        self.server.paths[order.get("key")] = self.path
        if callable(answer := self.server.respond(order)):
            with suppress(ConnectionError):
                answer(self.wfile)
        elif answer:
            status, body = answer
            is_text = isinstance(body, str)
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", "text/plain" if is_text else "application/json")
                self.end_headers()
                self.wfile.write((body if is_text else json.dumps(body)).encode())

    def log_message(self, *_):
        pass
