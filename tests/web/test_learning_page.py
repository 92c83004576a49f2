"""Trials and learned words on the operator's page, in Chromium."""

import random
import re

import pytest
from line.ringing import TRIP, Caller, until, write_task
from line.test_callers_words import NICKNAME, booked, newcomer, others_book
from playwright.sync_api import expect
from serving import Server
from web.browsing import fits_a_phone, go_to, press, sign_in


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
    sign_in(page, server, "learning")
    expect(page.locator("#trials")).to_contain_text("of calls")
    expect(page.locator("#trials")).to_contain_text("It has learned from")
    lesson = page.locator("#lessons tr", has_text=NICKNAME)
    expect(lesson).to_contain_text("Shiraz")
    press(lesson, "Remove")
    press(page.locator("dialog"), "Remove")
    expect(lesson).to_have_count(0)
    assert fits_a_phone(page) and NICKNAME not in client.get("/v1/operator/words").text


def test_a_promotion_says_what_changed_and_what_it_gained_and_can_be_undone(page, server):
    """The callers are heard rightly with low confidences, which the starting rules ask about in vain."""
    client, chance = server.client, random.Random(0)

    def promoted():
        return [
            each
            for each in client.get("/v1/operator/learned").json()["learned"]
            if each.get("changes") and "gain" in each
        ]

    for _ in range(200):
        for caller in (Caller(client) for _ in range(20)):
            while not caller.reply["done"]:
                asked = caller.reply["ask"][:1]
                text = TRIP[asked[0]] if asked else "yes"
                caller.send(heard=[{"text": text, "confidence": chance.uniform(0.2, 0.45) if asked else 1}])
        until(lambda: not client.get("/v1/operator/policies").json()["behind"])
        if steps := promoted():
            break
    sign_in(page, server, "learning")
    item = page.locator("#learned > div > ul > li", has_text=f"Version {steps[0]['version']}")
    expect(item).to_contain_text(re.compile(r"It scored \+\d.* a call against version.*Before: "))
    press(item, "Undo, with all since")
    press(page.get_by_role("dialog"), "Roll back")
    expect(page.locator("#toast")).to_contain_text(f"back on what version {steps[0]['since']} knew")
    go_to(page, "record")
    expect(page.locator("#journal")).to_contain_text(re.compile("rolled back.*was promoted"))
