"""The customer's page in Chromium, on a line whose callers need a token, on each kind of database."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest
from line.ringing import results, write_task
from playwright.sync_api import expect
from serving import Server
from web.browsing import chat, fits_a_phone, press, serious_faults, write

CALLER = "the-callers-shared-secret"
STEPS = ("from Tehran", "to Shiraz", "yes")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A company's own, which is listed as localhost and not as 127.0.0.1."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        site.folder = folder
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, either_database, site):
    task, listed = write_task(tmp_path_factory.mktemp("chat")), f"http://localhost:{site.server_port}"
    options = "--learner", "rules", "--chat-origin", listed
    with Server(task, either_database, *options, env={"SOKHAN_CALLER_TOKEN": CALLER}) as server:
        yield server


def expect_booked_once(page, server, before):
    expect(page.locator(".finished")).to_contain_text(re.compile("Done.*Tehran.*Shiraz"))
    (booking,) = results(server.client)[before:]
    expect(page.locator(".reference dd")).to_have_text(booking["reference"])
    expect(page.locator(".bubble.visitor p")).to_have_text([re.compile(step.split()[-1], re.I) for step in STEPS])
    expect(page.locator("#problem")).to_be_empty()


def test_a_booking_by_keyboard_and_buttons_on_a_phone_with_no_secret_in_the_browser(page, server):
    before = len(results(server.client))
    assert page.goto("/chat") and fits_a_phone(page)
    chat(page, "from Tehran")
    assert fits_a_phone(page) and serious_faults(page) == []
    expect(shiraz := page.get_by_role("button", name="Shiraz")).to_be_enabled()  # new buttons are held back a moment
    shiraz.press("Enter")
    expect(page.locator("#sentence")).to_be_focused()
    expect(page.get_by_role("button", name="No", exact=True)).to_be_enabled()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect_booked_once(page, server, before)
    assert serious_faults(page) == []
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])")
    assert not [text for text in (CALLER, server.token, "Tehran") if text in stored]
    press(page, "Start a new chat")
    expect(page.locator(".bubble")).to_have_count(1)
    expect(page.locator(".finished")).to_have_count(1)


@pytest.mark.parametrize("lost", ["request", "reply", "reply and the page"])
@pytest.mark.parametrize("step", range(len(STEPS) + 1))
def test_with_the_network_cut_at_any_step_it_books_once_and_says_so(page, server, step, lost):
    """Step 0 is the chat's start."""
    before, posts, down = len(results(server.client)), count(), []

    def carry(route):
        if route.request.method == "POST" and not down and next(posts) == step:
            down.append(lost == "request" or route.fetch())
        route.abort() if down else route.continue_()

    page.route("**/v1/chat**", carry)
    page.goto("/chat")
    chat(page, *STEPS[: max(step - 1, 0)])
    if step:
        expect(page.locator("#sentence")).to_be_visible()
        write(page, STEPS[step - 1])
    expect(page.locator("#problem")).to_contain_text("Nothing is lost")
    assert page.locator(".finished").count() == 0
    if lost == "reply and the page":
        page.reload()
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".bubble.line")).to_have_count(step + 1)
    chat(page, *STEPS[step:])
    expect_booked_once(page, server, before)


def test_a_chat_outlasts_its_server_being_killed(page, server):
    before = len(results(server.client))
    page.goto("/chat")
    chat(page, *STEPS[:2])
    server.kill()
    write(page, "yes")
    expect(page.locator("#problem")).to_contain_text("keeps trying")
    server.start()
    expect_booked_once(page, server, before)


def test_a_sentence_over_the_limit_is_given_back(page):
    page.goto("/chat")
    expect(page.locator("#sentence")).to_be_visible()
    page.route("**/turns", lambda route: route.fulfill(status=429), times=1)
    write(page, "<i>from Tehran</i>")
    expect(page.locator("#problem")).to_contain_text("wait a little")
    expect(page.locator("#sentence")).to_have_value("<i>from Tehran</i>")
    page.press("#sentence", "Enter")
    expect(page.locator(".bubble p")).to_contain_text(["Where from?", "<i>from Tehran</i>", "?"])


def test_one_tag_puts_it_in_a_listed_site_and_in_no_other(browser, server, site):
    tag = f'<script src="{server.url}/chat.js" async></script>'
    (site.folder / "index.html").write_text(f'<!doctype html><html lang="en"><title>Shop</title><main>Shop</main>{tag}')
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"http://localhost:{site.server_port}")
        press(page, "Chat with us")
        frame = page.frame_locator("iframe")
        frame.locator("#sentence").fill("from Tehran")
        frame.locator("#sentence").press("Enter")
        expect(frame.locator(".bubble")).to_have_count(3)
        page.reload()
        expect(frame.locator(".bubble")).to_have_count(3)
        frame.locator("#sentence").press("Escape")
        expect(page.get_by_role("button", name="Chat with us")).to_be_focused()

        page.goto(f"http://127.0.0.1:{site.server_port}")
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            press(page, "Chat with us")
        assert frame.locator("#log").count() == 0
