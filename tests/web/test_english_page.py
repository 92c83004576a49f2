"""The page in Chromium, on a local line with a private slot and a backend."""

import gzip
import json
import re
import subprocess
import time

import pytest
from playwright.sync_api import expect
from serving import Server
from web.browsing import confirm, fits_a_phone, go_to, press, ring, say, sign_in, write

from benchmarks.harness.servers import SOKHAN

TASK = """
name: shuttle
slots:
  stop:
    values: [Airport, Harbour, Museum, Nowhere]
    phrases: ["at {}"]
  card: {kind: digits, length: 6, private: true}
read_back: "{stop}, card {card}. Is that right?"
side_requests:
  luggage: {phrases: [luggage], answer: One bag is free.}
backend: {function: "backend.py:book"}
"""
BACKEND = """
def book(order):
    if order["result"]["stop"] == "Nowhere":
        raise TimeoutError
    return {"status": "accepted", "reference": "R77"}
"""
CARD = "918273"
MARKUP = "<img src=x onerror=boom()>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shuttle")
    (folder / "task.yaml").write_text(TASK)
    (folder / "backend.py").write_text(BACKEND)
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder, folder / "data", "--learner", "rules", "--rules-share", "0") as server:
        yield server


def sokhan(*arguments):
    return subprocess.run([*SOKHAN, *arguments], capture_output=True, text=True)


def test_a_call_by_keyboard_shows_beliefs_and_reasons_and_books(page, server):
    page.goto("/")
    page.get_by_role("button", name="Ring the line").press("Enter")
    expect(page.locator("#reasons")).to_contain_text("has not heard")
    expect(page.locator("#sentence")).to_be_focused()

    expect(say(page, "at the Airport", confidence="0.6")).to_contain_text("Airport")
    expect(page.locator("#reasons")).to_contain_text("says it back")
    assert 0.5 < float(page.get_by_role("meter", name="Airport").get_attribute("value")) < 0.9

    expect(say(page, CARD)).to_contain_text(f"card {CARD}")
    expect(page.locator("#beliefs")).to_contain_text("•••")
    assert fits_a_phone(page)
    press(page, "Yes")
    expect(page.locator(".ending")).to_contain_text(re.compile("Completed.*R77"))
    expect(page.locator(".ending")).to_be_focused()
    assert server.client.get("/v1/results?limit=1").json()["results"][0]["result"] == {"stop": "Airport", "card": CARD}


def test_a_low_confidence_is_asked_again_and_hanging_up_ends_the_call(page, server):
    page.goto("/")
    press(page, "Ring the line")
    say(page, "at the Museum", confidence="0.1")
    expect(page.locator("#reasons")).to_contain_text("asks for it again")
    press(page, "Hang up")
    expect(page.locator("#sentence")).to_be_disabled()
    assert server.client.get("/v1/operator/calls").json()["calls"][0]["outcome"] == "hung_up"


def test_a_sentence_that_is_lost_on_the_way_can_be_sent_again(page):
    page.goto("/")
    press(page, "Ring the line")
    page.route("**/turns", lambda route: route.abort(), times=1)
    page.fill("#sentence", "at the Harbour")
    press(page, "Send")
    expect(page.locator("#toast")).to_contain_text("did not answer")
    press(page, "Send")
    expect(page.locator("#beliefs")).to_contain_text("Harbour")
    expect(page.locator("#dialogue .bubble.caller")).to_have_count(1)


def lose_the_next_reply(page, and_the_connection):
    """The request is carried out. With the connection gone, so are all that follow, until `page.unroute_all()`."""

    def lose(route):
        route.fetch()
        if and_the_connection:
            page.route("**/v1/calls/**", lambda route: route.abort())
        route.abort()

    page.route("**/turns", lose, times=1)


def ring_to_read_back(page):
    page.goto("/")
    press(page, "Ring the line")
    expect(say(page, f"at the Airport, card {CARD}")).to_contain_text("Is that right?")


def bookings(server):
    return len(server.client.get("/v1/results").json()["results"])


@pytest.mark.parametrize("then", ["nothing", "wait", "hang up", "reload", "type on"])
def test_a_booking_whose_reply_is_lost_is_shown_as_booked(page, server, then):
    before = bookings(server)
    ring_to_read_back(page)
    lose_the_next_reply(page, and_the_connection=then != "nothing")
    write(page, "yes")
    if then != "nothing":
        expect(page.locator("#doubt")).to_contain_text("do not book again")
        if then == "hang up":
            press(page, "Hang up")
        elif then == "reload":
            page.reload()
        elif then == "type on":
            write(page, "no, the Museum")
        expect(page.locator("#doubt")).to_contain_text("do not book again")
        expect(page.locator("#ring")).to_be_hidden()
        assert page.locator(".ending").count() == 0
        page.unroute_all()
    expect(page.locator(".ending")).to_have_text(re.compile("Completed.*R77"))
    expect(page.locator("#doubt")).to_be_empty()
    expect(page.locator("#dialogue .bubble.caller").filter(has_text="Museum")).to_have_count(0)
    assert bookings(server) == before + 1


def test_a_sentence_typed_after_a_lost_reply_does_not_answer_what_was_never_shown(page, server):
    before = bookings(server)
    page.goto("/")
    press(page, "Ring the line")
    lose_the_next_reply(page, and_the_connection=True)
    write(page, f"at the Airport, card {CARD}")
    expect(page.locator("#doubt")).not_to_be_empty()
    page.unroute_all()
    page.evaluate("document.querySelector('#sentence').value = 'yes'")
    page.evaluate("document.querySelector('#say').requestSubmit()")
    expect(page.locator("#dialogue .bubble.line").last).to_contain_text("Is that right?")
    expect(page.locator("#dialogue .bubble.caller")).to_have_text(re.compile("at the Airport"))
    assert bookings(server) == before


def test_a_reload_resumes_the_call_and_keeps_none_of_its_words(page, server):
    ring_to_read_back(page)
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert CARD not in stored and "Airport" not in stored
    page.reload()
    expect(page.locator("#dialogue .bubble.line")).to_contain_text("Is that right?")
    press(page, "Yes")
    expect(page.locator(".ending")).to_contain_text("R77")
    page.reload()
    expect(page.locator(".ending")).to_contain_text("R77")

    server.client.delete(f"/v1/calls/{page.evaluate('JSON.parse(sessionStorage.call).call')}").raise_for_status()
    page.reload()
    expect(page.locator(".ending")).to_contain_text("no longer has this call")
    press(page, "Ring the line")
    expect(page.locator("#sentence")).to_be_enabled()


def test_a_second_enter_or_click_does_no_harm_and_a_reference_outlasts_the_next_call(page):
    ring_to_read_back(page)
    say(page, "yes")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Ring again").dblclick(delay=100)
    say(page, "at the Museum")
    page.get_by_role("button", name="Hang up").dblclick(delay=100)
    expect(page.locator(".ending")).to_have_text([re.compile("Completed.*R77"), "Hung up"])
    expect(page.get_by_role("button", name="Ring again")).to_be_enabled()
    expect(page.locator("#dialogue")).to_contain_text("at the Museum")


def test_a_call_that_the_line_ends_for_its_silence_says_why(page):
    page.goto("/")
    press(page, "Ring the line")

    def as_after_a_silence(route):
        route.fulfill(
            json=route.fetch(url=route.request.url.replace("turns", "hangup"), post_data="{}").json()
            | {"timed_out": True}
        )

    page.route("**/turns", as_after_a_silence)
    say(page, "at the Museum")
    expect(page.locator("#dialogue")).to_contain_text("nothing was said for a while")
    expect(page.locator("#sentence")).to_have_value("at the Museum")


def test_the_page_promises_no_person(page):
    page.goto("/")
    press(page, "Ring the line")
    expect(say(page, "let me talk to a person")).to_contain_text("nobody here to take your call")


def test_what_a_caller_says_stays_text(page):
    page.goto("/")
    press(page, "Ring the line")
    say(page, f"{MARKUP} at the Harbour")
    expect(page.locator("#dialogue")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0


def test_the_link_signs_in_and_a_cancelled_sign_in_or_a_sign_out_leaves_nothing_on_show(page, server):
    ring(server.client, "at the Museum")
    page.goto("/#operator")
    press(page.get_by_role("dialog"), "Cancel")
    expect(page.locator("#operator")).to_be_hidden()
    press(page, "Sign in")
    page.get_by_label("Token", exact=True).fill("not-the-token")
    press(page, "Continue")
    expect(page.get_by_role("dialog")).to_contain_text("was refused")
    page.keyboard.press("Escape")

    page.goto(f"/#token={server.token}")
    expect(page.locator("#calm")).to_be_visible()
    assert page.url == f"{server.url}/#operator"
    go_to(page, "calls")
    page.reload()
    expect(page.locator("#calls tbody tr").first).to_be_visible()
    press(page, "Sign out")
    expect(page.locator("#calls tr")).to_have_count(0)
    page.get_by_role("link", name="Operator").click()
    expect(page.get_by_role("dialog")).to_contain_text("operator-token")


def test_a_transcript_is_masked_and_can_be_judged_and_erased(page, server):
    call = ring(server.client, "at the Museum", CARD, "yes")["call"]
    sign_in(page, server, f"calls/{call}")
    expect(page.locator("#transcript")).to_contain_text("Museum, card •••")
    assert CARD not in page.content()

    press(page, "The result was right")
    expect(page.locator("#call")).to_contain_text("Judged right")
    press(page, "Erase")
    press(page.get_by_role("dialog", name="Erase"), "Cancel")
    assert server.client.get(f"/v1/operator/calls/{call}").status_code == 200
    confirm(page, page, "Erase")
    assert server.client.get(f"/v1/operator/calls/{call}").status_code == 404


def test_settling_a_pending_call_reaches_its_caller(page, server):
    sign_in(page, server, "talk")
    press(page, "Ring the line")
    for sentence in ("at Nowhere", CARD, "yes"):
        say(page, sentence)
    expect(page.locator(".ending")).to_have_text("Pending")

    page.get_by_role("link", name="Operator").click()
    expect(page.locator("#pending")).to_contain_text("TimeoutError")
    assert fits_a_phone(page)
    press(page.locator("#pending"), "It was accepted")
    press(page.get_by_role("dialog"), "It was accepted")
    expect(page.locator("#pending")).to_be_hidden()
    page.get_by_role("link", name="Talk").click()
    expect(page.locator(".ending").last).to_contain_text("Completed")


def test_a_sentence_not_understood_becomes_an_alias_and_a_test(page, server, folder):
    for sentence in ("the docks", "The docks.", MARKUP):
        ring(server.client, CARD, sentence)
    sign_in(page, server, "problems")
    row, dialog = page.locator("#misses tbody tr").first, page.get_by_role("dialog")
    expect(row).to_contain_text(re.compile("the docks.*stop.*2", re.IGNORECASE))
    expect(page.locator("#misses")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0

    press(row, "Add an alias")
    dialog.get_by_label("Alias").fill("docks")
    dialog.get_by_label("Value that it stands for").fill("Harbor")
    press(dialog, "Add")
    expect(dialog.get_by_role("alert")).to_contain_text("Harbour")
    dialog.get_by_label("Value that it stands for").fill("harb")
    expect(dialog.locator("datalist option")).to_have_count(1)  # the full list stays until the answer comes
    expect(dialog.locator("datalist option")).to_have_attribute("value", "Harbour")
    dialog.get_by_label("Value that it stands for").fill("harbour")
    press(dialog, "Add")
    expect(row).to_contain_text("understood now")
    assert ring(server.client, "the docks", CARD)["check"]["stop"] == "Harbour"

    # A wrong expectation, so that `check` has to have read it to fail.
    press(row, "Add a test sentence")
    dialog.get_by_label("stop").fill("Museum")
    press(dialog, "Add")
    expect(page.locator("#toast")).to_contain_text("task.sentences.csv")
    checked = sokhan("check", folder)
    assert checked.returncode and "docks" in checked.stdout + checked.stderr


def test_the_button_and_the_command_export_one_masked_corpus(page, server, folder, tmp_path):
    call = ring(server.client, "at the Airport", "what about luggage", "pardon my parrot", CARD, "yes")["call"]
    sign_in(page, server, "calls")
    press(page, "Export a corpus")
    with page.expect_download() as download:
        press(page, "Download")
    corpus = gzip.decompress(download.value.path().read_bytes()).decode()

    exported = sokhan("export", "--data", folder / "data", "-o", tmp_path / "calls.jsonl", "--json")
    assert (tmp_path / "calls.jsonl").read_text() == corpus
    assert json.loads(exported.stdout)["dialogues"] == len(corpus.splitlines())
    last = json.loads(corpus.splitlines()[-1])
    assert last["id"] == call and CARD not in json.dumps(last["turns"])
    assert [turn["user"]["acts"] for turn in last["turns"]][1:3] == [["inform(stop)"], ["side(luggage)"]]
    assert [turn["reward"] for turn in last["turns"]] == [-1, -1, -1, -1, -1, 20]


def test_export_refuses_a_folder_with_no_calls_and_spares_the_database(server, folder, tmp_path):
    missing = sokhan("export", "--data", tmp_path, "-o", tmp_path / "calls.jsonl")
    assert missing.returncode == 2 and "no call database" in missing.stderr
    over = sokhan("export", "--data", folder / "data", "-o", folder / "data" / "calls.sqlite3")
    assert over.returncode == 2 and "would replace" in over.stderr


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/static/..%2Fpage.py", 404),
        ("/v1/calls/none/mind", 404),
        ("/v1/operator/calls/none", 404),
        ("/v1/operator/calls?outcome=won", 422),
        ("/v1/operator/calls?before=nan", 422),
        ("/v1/operator/performance?hours=-1", 422),
        ("/v1/operator/values?slot=colour", 422),
    ],
)
def test_bad_requests_are_refused_with_a_sentence(server, path, status):
    response = server.client.get(path)
    assert response.status_code == status and isinstance(response.json()["detail"], str)


def test_an_edit_that_drops_the_backend_waits_for_the_operators_button(page, server, folder):
    """Last, as it changes the line."""
    (folder / "task.yaml").write_text(TASK.partition("backend:")[0])
    deadline = time.monotonic() + 60
    while not server.client.get("/v1/operator/line").json()["edit_waits"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert ring(server.client, "at the Airport", CARD, "yes")["reference"] == "R77"
    sign_in(page, server)
    press(page, "Take up the edit")
    press(page.get_by_role("dialog"), "Take up the edit")
    expect(page.get_by_role("button", name="Take up the edit")).to_have_count(0)
    assert ring(server.client, "at the Airport", CARD, "yes")["reference"].isdecimal()
