"""The page in Chromium, on the paper's Persian line behind tokens."""

import re
import time

import pytest
from playwright.sync_api import expect
from serving import Server, bearer
from sqlalchemy import insert
from web.browsing import fits_a_phone, go_to, press, ring, say

from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls

OPERATOR, CALLER = "the-operators-own-secret", "the-callers-shared-secret"
CALLS = 12


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("paper")


@pytest.fixture(scope="module")
def server(data):
    """It has learned from some calls, each heard right, with a policy version for each."""
    env = {"SOKHAN_OPERATOR_TOKEN": OPERATOR, "SOKHAN_CALLER_TOKEN": CALLER}
    with Server("ticket-paper", data, "--learner", "paper", "--rules-share", "0", "--rate", "0", env=env) as server:
        client = server.client
        for count in range(1, CALLS + 1):
            reply = ring(client, "از تهران به شیراز")
            while not reply["done"]:
                reply = client.post(
                    f"/v1/calls/{reply['call']}/turns", json={"turn": reply["turn"], "text": "بله"}
                ).json()
            deadline = time.monotonic() + 120
            while client.get("/v1/operator/policy").json()["calls"] < count:
                assert time.monotonic() < deadline
                time.sleep(0.02)
        yield server


def sign_in(page, token):
    page.locator("dialog input").fill(token)
    page.locator("dialog input").press("Enter")


def as_operator(page, view):
    """In English, which the line's language would otherwise override."""
    page.goto(f"/#{view}")
    sign_in(page, OPERATOR)
    press(page, "English")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")


def test_q_curves_follow_the_stored_versions(page, server):
    curves = server.client.get("/v1/operator/policy").json()["q"]
    assert curves["calls"] == list(range(CALLS + 1))
    both_known = next(state for state in curves["states"] if state["marks"] == [1, 1])
    assert both_known["go_on"][-1] > both_known["go_on"][0] == 20
    assert both_known["confirm"]["origin"][-1] < 20

    as_operator(page, "learning")
    expect(page.locator("#q-curves .legend")).to_contain_text("Go to the goal")
    page.locator("#q-curves select").select_option(index=len(curves["states"]) - 1)
    expect(page.locator("#q-curves polyline")).to_have_count(2)
    expect(page.locator("#words")).to_contain_text(re.compile("known and .* known.?, it goes to the goal"))
    go_to(page, "problems")
    expect(page.locator("#performance polyline")).to_have_count(3)
    page.get_by_role("link", name="Talk").click()
    press(page, "Ring the line")  # with no second sign-in
    expect(page.locator("#dialogue .bubble.line")).to_have_count(1)


def test_a_caller_talks_right_to_left_and_cannot_reach_the_operators_view(page):
    page.goto("/")
    sign_in(page, "not-the-right-token")
    expect(page.get_by_role("dialog")).to_contain_text("was refused")
    sign_in(page, CALLER)
    press(page, "تماس با خط")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    reply = say(page, "از تهران", confidence="0.6")
    expect(page.locator("#beliefs")).to_contain_text(re.compile("تهران[۰-۹]+٪"))
    assert reply.bounding_box()["x"] > page.locator(".bubble.caller").bounding_box()["x"]
    assert page.locator("aside").bounding_box()["x"] < page.locator(".chat").bounding_box()["x"]
    assert fits_a_phone(page)

    page.get_by_role("link", name="اپراتور").click()
    sign_in(page, CALLER)
    expect(page.get_by_role("dialog")).to_contain_text("پذیرفته نشد")
    assert page.locator("#calls tr").count() == 0


def test_each_route_of_the_page_needs_its_own_token(server):
    client = server.client
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if "page" in paths[path][method]["tags"]]
    mine, other = (client.post("/v1/calls", json={}).json() for _ in range(2))
    opened = {
        name: {
            path
            for method, path in routes
            if client.request(method, path.format(call=mine["call"], number=1), headers=bearer(token)).status_code
            != 401
        }
        for name, token in {"caller": CALLER, "call": mine["token"], "other": other["token"]}.items()
    }
    assert opened == {"caller": {"/v1/line"}, "call": {"/v1/calls/{call}/mind"}, "other": set()}


def test_simulated_callers_teach_a_copy_and_leave_the_line_alone(page, server):
    def line():
        return [server.client.get(f"/v1/operator/{part}").json() for part in ("policy", "policies", "calls")]

    before = line()
    as_operator(page, "learn")
    press(page, "Ring simulated callers")
    expect(page.locator("#rehearsal-status")).to_contain_text("the copy's score went from")
    expect(page.locator("#rehearsal")).to_contain_text(re.compile("goes to the goal.*Before: it did not"))
    assert fits_a_phone(page)
    curve = server.client.get("/v1/operator/rehearsal").json()["rehearsal"]["curve"]
    assert curve[-1]["calls"] == 100 and curve[-1]["test"]["score"] > curve[0]["test"]["score"] + 0.3

    page.get_by_label("The copy starts with").select_option("serving")
    with page.expect_response(lambda response: response.status == 202) as started:
        press(page, "Ring simulated callers")
    assert started.value.request.post_data_json["afresh"] is False
    expect(page.locator("#rehearsal-status")).to_contain_text("the copy's score went from")
    assert line() == before
    assert server.client.post("/v1/operator/rehearsal", json={"calls": 1001}).status_code == 422


def test_watching_it_learn_goes_on_after_the_network_was_down(page):
    as_operator(page, "learn")
    page.route("**/rehearsal", lambda route: route.continue_() if route.request.method == "POST" else route.abort())
    press(page, "Ring simulated callers")
    expect(page.locator("#rehearsal-status")).to_contain_text("keeps trying")
    page.unroute_all()
    expect(page.locator("#rehearsal-status")).to_contain_text("the copy's score went from")


def test_the_gain_is_shown_only_once_there_are_enough_calls(page, data):
    as_operator(page, "learning")
    expect(page.locator("#gain")).to_contain_text("Too few calls to tell")

    old = {"started": 1e9, "ended": 1e9, "task": 1, "seed": 0, "outcome": "completed", "turns": 4, "kept": "nothing"}
    rows = [old | {"id": f"old{n}", "policy": n % 2 or None, "score": 10 + n % 2 * 6 + n % 3} for n in range(120)]
    db = Database(data)
    with db.write() as connection:
        connection.execute(insert(calls), rows)
    db.close()
    page.reload()
    expect(page.locator("#gain")).to_contain_text(re.compile("Better than the rules.*95% interval"))
    assert fits_a_phone(page)

    page.get_by_label("Period").select_option(label="Last 7 days")
    expect(page.locator("#gain")).to_contain_text("Too few calls to tell")
    go_to(page, "calls/old1")
    expect(page.locator("#transcript")).to_contain_text("has expired")


def test_versions_can_be_pinned_rebuilt_and_rolled_back(page, server):
    def serving():
        return server.client.get("/v1/operator/policy").json()

    as_operator(page, "learning")
    rows = page.locator("#versions tbody tr")
    press(rows.last, "Pin")
    expect(rows.last).to_contain_text("pinned")
    assert serving()["calls"] == 0
    press(rows.last, "Unpin")
    expect(rows.first).to_contain_text("serving")

    press(page, "Rebuild from the log")
    press(page.get_by_role("dialog"), "Rebuild from the log")
    expect(rows.first).to_contain_text("Rebuilt")
    assert serving()["q"]["calls"] == list(range(CALLS + 1))

    expect(page.locator("#learned")).to_contain_text(re.compile("Since the start.*goes to the goal"))
    press(rows.first, "Pin")
    press(page.locator("#learned"), "Undo it all")
    expect(page.get_by_role("dialog")).to_contain_text("also unpins")
    press(page.get_by_role("dialog"), "Roll back")
    expect(page.locator("#toast")).to_contain_text("no longer pinned")
    expect(page.locator("#learned")).to_contain_text("Nothing has changed")
    expect(rows.first).to_contain_text("Rolled back to 1")
    expect(page.locator("#words")).to_contain_text("no preference")
    assert serving()["q"]["calls"] == [0]
