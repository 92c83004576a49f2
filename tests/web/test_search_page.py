"""The page on a line that searches a table."""

import re
import time

import pytest
from playwright.sync_api import expect
from serving import Server
from web.browsing import chat, fits_a_phone, go_to, press, say, sign_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ("--learner", "rules", "--now", "2027-01-02T04:00")
    with Server("timetable", tmp_path_factory.mktemp("timetable"), *options) as server:
        yield server


def test_the_row_on_offer_is_shown_once_and_can_be_booked(page, server):
    sign_in(page, server, "talk")
    expect(page.locator("#ring-aloud")).to_be_hidden()
    press(page, "Ring the line")
    say(page, "the earliest bus from Tehran to Shiraz")
    expect(page.locator(".offer dd").filter(has_text="Shiraz")).to_have_count(1)
    expect(page.locator(".offer")).to_contain_text("seats left")
    expect(page.locator("#reasons")).to_contain_text("offers a row")
    say(page, "how long does it take")
    expect(page.locator(".offer")).to_have_count(1)
    assert fits_a_phone(page)
    press(page, "Yes")
    expect(page.locator("#dialogue .bubble.line")).to_have_count(4)
    say(page, "two")
    say(page, "yes")
    expect(page.locator("#dialogue .ending")).to_contain_text("Completed")

    go_to(page, "calls")
    page.locator("#calls tbody a").click()
    expect(page.locator("#transcript")).to_contain_text("how long does it take")
    expect(page.locator("#toast")).to_be_empty()


def test_the_customer_sees_an_offer_with_its_units_and_then_the_booking(page):
    page.goto("/chat")
    chat(page, "the earliest bus from Tehran to Yazd")
    expect(page.locator(".offer")).to_contain_text(re.compile(r"Yazd.*price\d+ dollars.*\d hours"))
    press(page, "Yes")
    expect(page.locator("#log .bubble.line")).to_have_count(3)
    chat(page, "two", "yes")
    expect(page.locator(".finished")).to_contain_text(re.compile(r"Done.*Reference\d+.*Yazd"))


@pytest.mark.parametrize("second_click", [2, 1], ids=["double click", "two taps"])
def test_a_second_click_on_yes_does_not_answer_the_read_back(page, server, second_click):
    before = server.client.get("/v1/results").json()
    page.goto("/")
    press(page, "Ring the line")
    say(page, "the earliest bus from Tehran to Shiraz, two seats")
    yes, replies = page.get_by_role("button", name="Yes", exact=True), page.locator("#dialogue .bubble.line")
    expect(yes).to_be_enabled()
    page.clock.install()
    page.clock.pause_at(time.time() + 1)
    yes.click()
    expect(replies).to_have_count(3)
    page.clock.run_for(200 if second_click == 1 else 900)
    yes.hover(force=True)
    page.mouse.down(click_count=second_click)
    page.mouse.up(click_count=second_click)
    page.clock.resume()
    expect(say(page, "repeat")).to_contain_text("2 seats")
    assert server.client.get("/v1/results").json() == before
