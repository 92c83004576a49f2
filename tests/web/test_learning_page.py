"""Trials and learned words on the operator's page, in Chromium."""

import pytest
from line.ringing import write_task
from line.test_callers_words import NICKNAME, booked, newcomer, others_book
from playwright.sync_api import expect
from serving import Server
from web.browsing import fits_a_phone, press, sign_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learning")
    with Server(write_task(folder), folder / "data", "--rules-share", "0") as server:
        yield server


def test_the_operator_sees_a_trial_and_removes_a_word(page, server):
    client = server.client
    for _ in range(100):
        others_book(client, 3)
        caller = newcomer(client)
        if NICKNAME in client.get("/v1/operator/words").text:
            break
        caller.say("from Tehran")
        booked(caller, *[] if caller.say(f"to {NICKNAME}")["check"].get("destination") else ["to Shiraz"])
    sign_in(page, server)
    expect(page.locator("#trials")).to_contain_text("of calls")
    expect(page.locator("#trials")).to_contain_text("It has learned from")
    lesson = page.locator("#lessons tr", has_text=NICKNAME)
    expect(lesson).to_contain_text("Shiraz")
    press(lesson, "Remove")
    press(page.locator("dialog"), "Remove")
    expect(lesson).to_have_count(0)
    assert fits_a_phone(page) and NICKNAME not in client.get("/v1/operator/words").text
