"""What a webhook's answers mean, however odd, and the way that a request takes to it."""

import gzip
import json
import sys
import threading
from itertools import repeat

import pytest
from line.ringing import Webhook, raw

from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.line.courier import Courier
from sokhan.task.backend import Backend

REFUSAL = {"status": "refused", "say": "Sold out.", "slots": ["day"]}
JSON = "Content-Type: application/json"


def deliver(address, timeout=60):
    return Courier().deliver(Backend(webhook=address, timeout=timeout), {"key": "k"}, late=pytest.fail)


@pytest.fixture
def answer_to(webhook):
    def answer_to(response, timeout=60):
        webhook.respond = lambda order: response
        return deliver(webhook.url, timeout)

    return answer_to


@pytest.mark.parametrize(
    ("response", "meaning"),
    [
        ((200, ""), "accepted"),
        ((200, "OK"), "accepted"),
        ((200, {}), "accepted"),
        ((201, {"status": " Accepted"}), "accepted"),
        (raw(JSON, "Content-Length: 0"), "accepted"),
        (raw(JSON, body=[b'\xef\xbb\xbf{"status": "accepted"}']), "accepted"),
        (raw(JSON, body=[b'{"status": "refused", "say": "\xe4\xe5"}']), "refused"),
        ((200, REFUSAL), "refused"),
        ((200, json.dumps(REFUSAL)), "refused"),
        ((422, REFUSAL | {"slots": None}), "refused"),
    ],
)
def test_a_clear_answer_settles_an_order(answer_to, response, meaning):
    assert answer_to(response).status == meaning


@pytest.mark.parametrize(
    "response",
    [
        *((200, body) for body in (None, False, 0, [], '""', {"ok": False}, {"status": None}, {"status": "queued"})),
        *((200, text) for text in ("sold out", "<html>Please sign in</html>", '{"status": "accepted"', "[" * 9999)),
        *((status, "") for status in (202, 302, 409)),
        (400, {"status": "accepted"}),
        (500, REFUSAL),
        None,
        raw(JSON),
        raw("Content-Type: application/problem+json; charset=utf-8", body=[b"\n"]),
        raw("Content-Length: 22"),
        raw("Transfer-Encoding: chunked"),
    ],
    ids=lambda response: str(response)[:30].partition(".")[0],
)
def test_any_other_answer_leaves_it_pending(answer_to, response):
    with pytest.raises(NoAnswer):
        answer_to(response)


@pytest.mark.parametrize("status", ["accepted", "refused"])
@pytest.mark.parametrize(
    ("part", "given", "taken"),
    [
        ("slots", None, []),
        ("slots", "day", ["day"]),
        ("slots", ["day", None, {"name": "seats"}], ["day"]),
        ("say", "All good. " * 5000, ("All good. " * 50).strip()),
        ("say", {"en": "Hello"}, None),
        ("say", "a\ud800", "a?"),
        ("reference", "9" * 101, None),
        ("reference", " ", None),
        ("reference", False, None),
        ("reference", 0, "0"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_status_counts_whatever_stands_beside_it(answer_to, status, part, given, taken):
    answer = answer_to((200, {"status": status, part: given, "seat": 12}))
    assert (answer.status, getattr(answer, part)) == (status, taken)


@pytest.mark.parametrize("begun", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["headers", "body"])
def test_an_answer_that_drips_is_cut_off_and_the_order_can_go_again(answer_to, begun):
    cut_off = threading.Event()

    def drip(stream):
        try:
            stream.write(begun)
            while not cut_off.wait(0.02):
                stream.write(b" ")
        finally:
            cut_off.set()

    with pytest.raises(NoAnswer, match="within 1 s"):
        answer_to(drip, timeout=1)
    assert cut_off.wait(60)
    assert answer_to((200, "")).status == "accepted"


@pytest.mark.parametrize(
    "response",
    [raw(JSON, body=repeat(b" " * 65536)), raw("Content-Encoding: gzip", body=[gzip.compress(b" " * 2**21)])],
    ids=["endless", "packed"],
)
def test_an_answer_over_the_limit_is_not_read(answer_to, response):
    with pytest.raises(NoAnswer, match="limit of 1 MB"):
        answer_to(response)


@pytest.fixture
def proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with Webhook() as proxy:
        proxy.address = f"127.0.0.1:{proxy.server_port}"
        yield proxy


@pytest.mark.parametrize("host", ["127.0.0.1", "LocalHost"])
@pytest.mark.parametrize(("variable", "scheme"), [("http_proxy", "http"), ("ALL_PROXY", "socks5")])
def test_a_webhook_on_this_machine_is_never_reached_through_a_proxy(
    webhook, proxy, monkeypatch, host, variable, scheme
):
    monkeypatch.setenv(variable, f"{scheme}://{proxy.address}")
    assert deliver(f"http://{host}:{webhook.server_port}/book").status == "accepted"
    assert (len(webhook.orders), proxy.orders) == (1, [])


def test_a_webhook_elsewhere_is_reached_through_the_proxy(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.address)
    monkeypatch.setenv("all_proxy", f"socks5://{proxy.address}")
    assert deliver("http://bookings.invalid/book").status == "accepted"
    assert proxy.paths == {"k": "http://bookings.invalid/book"}


@pytest.mark.parametrize("scheme", ["socks5", "socks4", "socks"])
def test_a_proxy_that_cannot_be_used_is_refused_at_the_start_without_its_password(proxy, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("all_proxy", f"{scheme}://me:sesame@{proxy.address}")
    backend = Backend(webhook="https://bookings.invalid/book")
    with pytest.raises(InputError, match=r"all_proxy.*SOCKS") as refusal:
        Courier().prepare(backend)
    assert "sesame" not in str(refusal.value)
    monkeypatch.setenv("no_proxy", "bookings.invalid")
    Courier().prepare(backend)
