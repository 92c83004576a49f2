"""The tokens: where they come from, and what each opens."""

import os
import pty
import re
import subprocess

import httpx
import pytest
from line.ringing import Caller, ok, write_task
from serving import OPERATOR, bearer

from benchmarks.harness.servers import SOKHAN, Serving
from sokhan.errors import InputError
from sokhan.line.web.access import CALLER_TOKEN, OPERATOR_TOKEN, Tokens
from sokhan.line.web.visitors import Visitors

TOKENS = Tokens(OPERATOR, caller="c" * 16)


@pytest.fixture
def tokens(monkeypatch):
    def tokens(host, operator="", caller="", **where):
        monkeypatch.setenv(OPERATOR_TOKEN, operator)
        monkeypatch.setenv(CALLER_TOKEN, caller)
        return Tokens.for_host(host, **where)

    return tokens


def test_only_loopback_may_be_rung_without_a_token(tokens):
    assert {tokens(host).caller for host in ("127.0.0.1", "::1", "localhost")} == {None}
    assert tokens("localhost", OPERATOR) == Tokens(OPERATOR)
    assert tokens("0.0.0.0", OPERATOR, TOKENS.caller) == TOKENS
    assert tokens("0.0.0.0", caller=TOKENS.caller).generated
    for given in [("0.0.0.0",), ("",), ("::", OPERATOR), ("::", OPERATOR, OPERATOR), ("localhost", "", "tiny")]:
        with pytest.raises(InputError, match=CALLER_TOKEN):
            tokens(*given)
    for unusable in ("short", "رمز" * 8):
        with pytest.raises(InputError, match=OPERATOR_TOKEN):
            tokens("localhost", unusable)


def test_postgresql_needs_the_operators_token_to_be_given():
    command = [*SOKHAN, "serve", "ticket", "--data", "postgresql:///unused"]
    refusal = subprocess.run(command, env=os.environ | {OPERATOR_TOKEN: ""}, capture_output=True, text=True)
    assert refusal.returncode == 2 and OPERATOR_TOKEN in refusal.stderr


def test_the_token_file_is_kept_and_one_that_is_empty_or_weak_opens_nothing(tokens, tmp_path):
    file = tmp_path / "operator-token"
    file.touch(0o644)
    first = tokens("localhost").kept_in(file)
    assert len(first.operator) >= 32 and not first.opens("") and file.stat().st_mode & 0o777 == 0o600
    assert tokens("localhost").kept_in(file).operator == first.operator != tokens("localhost").operator
    with pytest.raises(InputError, match="must differ"):
        tokens("localhost", caller=first.operator).kept_in(file)
    file.write_text("1234\n")
    with pytest.raises(InputError, match="operator-token: a token must be"):
        tokens("localhost").kept_in(file)


def test_the_first_start_makes_the_token_and_shows_it_to_a_terminal_only(tmp_path):
    task, data, env = write_task(tmp_path), tmp_path / "data", {OPERATOR_TOKEN: ""}
    with (
        Serving(task, data, "--learner", "rules", env=env) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        token = (data / "operator-token").read_text()
        booked = Caller(client).book()
        assert {client.get(f"/v1/calls/{booked['call']}").status_code for _ in range(250)} == {200}
        assert client.get("/v1/results").status_code == 401
        assert ok(client.get("/v1/results", headers=bearer(token)))["results"][0]["call"] == booked["call"]
        assert "operator-token" in server.output and token not in server.output

    screen, terminal = pty.openpty()
    command = [*SOKHAN, "serve", task, "--data", data, "--port", "0"]
    with os.fdopen(screen) as shown, subprocess.Popen(command, env=os.environ | env, stderr=terminal) as process:
        os.close(terminal)
        try:
            link = next(line for line in shown if "Sign in" in line).split()[-1]
        finally:
            process.kill()
    assert re.fullmatch(rf"http://127\.0\.0\.1:\d+/#token={token}", link)


def routes_opened(client, token, call):
    def status(method, path):
        url = re.sub(r"{\w+}", "1", path.replace("{call}", call))
        return client.request(method, url, json={}, headers=bearer(token)).status_code

    routes = [(method, path) for path, item in ok(client.get("/openapi.json"))["paths"].items() for method in item]
    assert len(routes) > 15
    return {f"{method} {path}" for method, path in routes if status(method, path) != 401} - {"get /healthz"}


FOR_CALLERS = {"post /v1/calls", "get /v1/line"}
FOR_A_CALL = {
    "get /v1/calls/{call}",
    "get /v1/calls/{call}/mind",
    "post /v1/calls/{call}/turns",
    "post /v1/calls/{call}/hangup",
    "post /v1/calls/{call}/rating",
    "post /v1/calls/{call}/unanswered",
}
FOR_VISITORS = {"post /v1/chat", "get /v1/chat/line"}


def test_with_no_token_a_local_line_opens_only_its_calls(serve):
    client = serve()
    for token in ("", "wrong"):
        assert routes_opened(client, token, Caller(client).id) == FOR_CALLERS | FOR_A_CALL | FOR_VISITORS


def test_a_callers_token_opens_neither_other_calls_nor_the_operators_routes(serve):
    client = serve(tokens=TOKENS, rate=0)
    client.app.state.visitors = Visitors()
    mine, other = (ok(client.post("/v1/calls", json={}, headers=bearer(TOKENS.caller))) for _ in range(2))
    for token in ("", mine["token"]):
        assert routes_opened(client, token, other["call"]) == FOR_VISITORS
    assert routes_opened(client, TOKENS.caller, other["call"]) == FOR_CALLERS | FOR_VISITORS
    assert routes_opened(client, mine["token"], mine["call"]) == FOR_A_CALL | FOR_VISITORS
    assert client.get("/metrics").status_code == client.get(f"/v1/calls/{other['call']}").status_code == 200
