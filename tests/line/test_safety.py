"""Where the line may be reached from, how much it may be sent, and what it tells of itself."""

from line.ringing import Caller, ok, rows
from prometheus_client.parser import text_string_to_metric_families

from sokhan.line.store.schema import calls
from sokhan.line.upkeep import Upkeep


def test_other_web_sites_cannot_drive_a_local_line(serve):
    client = serve()
    for headers in [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"},
        {"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"},
        {"Host": "127.0.0.1.rebound.example"},
        {"X-Forwarded-For": "203.0.113.5"},
    ]:
        assert client.post("/v1/calls", json={}, headers=headers).status_code == 403, headers
        assert client.get("/v1/results", headers=headers).status_code == 403, headers
    assert rows(client, calls) == []
    own = client.post("/v1/calls", headers={"Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"})
    assert own.status_code == 200 and "frame-ancestors 'none'" in own.headers["content-security-policy"]


def test_a_body_over_the_limit_is_refused_with_or_without_a_length(serve):
    caller = Caller(serve())
    for content in (b" " * 70_000, iter([b" " * 10_000] * 7)):
        response = caller.client.post(f"{caller.path}/turns", content=content)
        assert (response.status_code, "65,536" in response.text) == (413, True)


def test_the_rate_is_limited_only_when_asked(serve):
    client = serve()
    assert {client.get("/v1/results").status_code for _ in range(20)} == {200}
    client = serve(rate=2)
    refusal = next(response for _ in range(1000) if (response := client.get("/v1/results")).status_code != 200)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "1")


def test_open_calls_are_limited_across_a_restart_and_an_ending_frees_a_place(serve):
    first = Caller(client := serve(settings={"max_open_calls": 2}))
    Caller(client)
    assert client.post("/v1/calls").status_code == 503
    first.client = client = serve(settings={"max_open_calls": 2})
    refusal = client.post("/v1/calls")
    assert (refusal.status_code, "2 open calls" in refusal.text) == (503, True)
    first.book()
    Caller(client)


def test_metrics(serve):
    client = serve()
    Caller(client).book()
    Caller(client).say("blah")
    client.get("/v1/calls/nobody")
    Upkeep(client.app.state.line).tidy()
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    expected = {
        ("sokhan_calls_started_total",): 2,
        ("sokhan_calls_ended_total", "completed"): 1,
        ("sokhan_turn_seconds_count",): 3,
        ("sokhan_turns_not_understood_total",): 1,
        ("sokhan_requests_refused_total", "404"): 1,
        ("sokhan_open_calls",): 1,
        ("sokhan_policy_version",): 1,
    }
    assert {name: samples[name] for name in expected} == expected


def test_openapi_describes_turns_replies_refusals_and_tokens(serve):
    client = serve()
    spec = ok(client.get("/openapi.json"))
    turn = spec["paths"]["/v1/calls/{call}/turns"]["post"]

    def fields(part):
        name = part["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        return {name: field.get("type") for name, field in spec["components"]["schemas"][name]["properties"].items()}

    assert fields(turn["requestBody"]).keys() == {"turn", "heard", "text", "keys", "features"}
    assert fields(turn["responses"]["200"]).keys() >= Caller(client).reply.keys()
    assert fields(turn["responses"]["4XX"]) == {"detail": "string"} and "422" not in turn["responses"]
    assert [scheme["scheme"] for scheme in spec["components"]["securitySchemes"].values()] == ["bearer"]
