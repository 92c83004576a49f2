"""The routes of the customer's page: what they show, what they open, their limits, and an operator taking over."""

import json
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from line.ringing import SLOTS, ok, results
from serving import OPERATOR, bearer

from sokhan.errors import InputError
from sokhan.line.upkeep import Upkeep
from sokhan.line.web import rates
from sokhan.line.web.access import Tokens
from sokhan.line.web.app import create_app
from sokhan.line.web.visitors import SENTENCES_A_MINUTE, Visitors

TOKENS, SITE, PERSON = Tokens(OPERATOR, "c" * 16), "https://www.example.com", "a person please"


class Visitor:
    def __init__(self, client):
        self.client = client
        self.view = ok(client.post("/v1/chat", headers=bearer("none")))
        self.headers, self.call = bearer(self.view["pass"]), self.view["pass"].partition(".")[0]

    def post(self, path, **body):
        return self.client.post(f"/v1/chat/{path}", json=body, headers=self.headers)

    def say(self, *sentences):
        for text in sentences:
            self.view = ok(self.post("turns", turn=self.view["turn"], text=text))
        return self.view

    def look(self):
        self.view = ok(self.client.get("/v1/chat", headers=self.headers))
        return self.view

    @property
    def texts(self):
        return [(entry["from"], entry["text"]) for entry in self.look()["entries"] if "text" in entry]


@pytest.fixture
def public(serve, monkeypatch):
    """A line with a callers' token and a customer's page. Gives a client with no token, for each address."""
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 0))
    app = create_app(serve().app.state.line, TOKENS, 0, visitors=Visitors([SITE], chats=2))
    return lambda address="192.0.2.1": TestClient(app, client=(address, 1))


def at_the_desk(client):
    ok(client.post("/v1/operator/presence", json={"here": True}))
    return client


def test_a_visitor_sees_words_buttons_and_the_booking_and_nothing_of_the_insides(serve):
    visitor = Visitor(client := serve())
    assert visitor.say("from Tehran")["buttons"] == SLOTS["destination"]["values"]
    assert visitor.say("Shiraz")["buttons"] == ["Yes", "No"]
    turn, view = visitor.view["turn"], visitor.say("Yes")
    assert ok(visitor.post("turns", turn=turn, text="Yes")) == view == visitor.look()
    (booking,), card = results(client), view["entries"][-1]
    assert (view["state"], card["card"], card["reference"]) == ("ended", "completed", booking["reference"])
    assert [row["value"] for row in card["rows"]] == ["Tehran", "Shiraz"]
    assert not [word for word in ("acts", "confidence", "policy", "belief", "probab") if word in json.dumps(view)]


def test_a_pass_opens_its_own_chat_and_nothing_else(public):
    visitor, other = Visitor(client := public()), Visitor(client)
    for path in ("line", "results", "operator/attention", f"calls/{visitor.call}", f"calls/{visitor.call}/mind"):
        assert client.get(f"/v1/{path}", headers=visitor.headers).status_code == 401
    assert client.post("/v1/calls", headers=visitor.headers).status_code == 401
    forged = f"{other.call}.{visitor.view['pass'].partition('.')[2]}"
    for given in (forged, other.call, f"{other.call}.{TOKENS.of_call(other.call)}"):
        assert client.get("/v1/chat", headers=bearer(given)).status_code == 401


def test_a_line_with_a_callers_token_has_no_open_page_unless_it_is_asked_for(serve):
    client = serve(tokens=TOKENS)
    assert {client.get(path).status_code for path in ("/chat", "/chat.js", "/v1/chat/line")} == {404}
    assert client.post("/v1/chat").status_code == 404


def test_only_the_listed_sites_may_frame_the_page_and_none_may_use_its_routes(public):
    client = public()
    assert f"frame-ancestors 'self' {SITE};" in client.get("/chat").headers["content-security-policy"]
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]
    assert client.post("/v1/chat", headers={"Origin": SITE}).status_code == 403


@pytest.mark.parametrize("origin", ["*", "www.example.com", f"{SITE}/shop", f"{SITE}; script-src *"])
def test_an_origin_is_a_site_and_no_more(origin):
    with pytest.raises(InputError, match="takes a site"):
        Visitors([origin])


def test_one_visitors_limits_leave_the_others_alone(public):
    visitor = Visitor(public("2001:db8::1"))
    started = [public(address).post("/v1/chat") for address in ("2001:db8::2", "2001:db8::3", "2001:db8:1::1")]
    assert [each.status_code for each in started] == [200, 429, 200] and started[1].headers["retry-after"]
    sent = [visitor.post("turns", turn=1, text="from Tehran").status_code for _ in range(SENTENCES_A_MINUTE + 1)]
    assert sent == [200] * SENTENCES_A_MINUTE + [429]
    assert Visitor(public()).say("from Tehran")["turn"] == 2


def test_an_operator_takes_a_chat_over_answers_and_ends_it(serve):
    visitor = Visitor(desk := at_the_desk(serve()))
    assert visitor.say("from Tehran", PERSON)["state"] == "waiting"
    path, answer = f"/v1/operator/calls/{visitor.call}", {"key": "b" * 8, "text": "Here I am."}
    ok(visitor.post("messages", key="a" * 8, text="Anyone?"))
    assert desk.post(f"{path}/messages", json=answer).status_code == 409
    assert [desk.post(f"{path}/take").status_code for _ in range(2)] == [200, 409]
    for _ in range(2):
        ok(desk.post(f"{path}/messages", json=answer))
    assert ok(visitor.post("call-back"))["state"] == "taken"
    assert visitor.texts[-2:] == [("visitor", "Anyone?"), ("operator", "Here I am.")]
    ok(desk.post(f"{path}/close"))
    assert visitor.look()["state"] == "ended" and visitor.post("messages", key="c" * 8, text="Wait").status_code == 409


@pytest.mark.parametrize("why", ["no desk", "the desk has gone quiet", "nobody takes it", "the visitor asks"])
def test_a_visitor_whom_nobody_answers_leaves_a_number(serve, later, why):
    desk = serve() if why == "no desk" else at_the_desk(serve())
    visitor = Visitor(desk)
    later(100 if why == "the desk has gone quiet" else 0)
    visitor.say(PERSON)
    if why == "nobody takes it":
        later(121)
    elif why == "the visitor asks":
        ok(visitor.post("call-back"))
    assert "What number" in visitor.texts[-1][1]
    assert desk.post(f"/v1/operator/calls/{visitor.call}/take").status_code == 409
    assert visitor.say("0912 123 4567", "Yes")["state"] == "ended"
    assert [each["number"] for each in ok(desk.get("/v1/operator/attention"))["hand_offs"]] == ["09121234567"]


def test_a_visitor_who_goes_is_no_longer_waited_on_and_a_silent_one_is_told_why_it_ended(serve, later):
    ends, vanishes, silent = (Visitor(desk) for desk in [at_the_desk(serve())] * 3)
    for visitor in (ends, vanishes):
        visitor.say(PERSON)
    ok(ends.post("end"))
    assert len(ok(ends.client.get("/v1/operator/attention"))["hand_offs"]) == 1
    later(1000)
    Upkeep(ends.client.app.state.line).tidy()
    assert ok(ends.client.get("/v1/operator/attention"))["hand_offs"] == []
    assert silent.look()["timed_out"] and not ends.look()["timed_out"]


def test_messages_go_with_the_transcript(serve, later):
    visitor = Visitor(desk := at_the_desk(serve()))
    visitor.say(PERSON)
    ok(visitor.post("messages", key="a" * 8, text="my door code"))
    later(400 * 86_400)
    Upkeep(desk.app.state.line).tidy()
    assert "door code" not in desk.get(f"/v1/operator/calls/{visitor.call}").text
    assert desk.get("/v1/chat", headers=visitor.headers).status_code == 404
