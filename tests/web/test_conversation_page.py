"""A conversation on the page, in Chromium."""

import pytest
from line.counselling import talk
from playwright.sync_api import expect
from serving import Server
from web.browsing import fits_a_phone, go_to, press, sign_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server("health-new", tmp_path_factory.mktemp("health") / "data") as server:
        yield server


def test_a_caller_talks_and_rates_and_the_operator_corrects_an_action(page, server):
    page.goto("/")
    press(page, "Ring the line")
    page.fill("#sentence", "how does that help me")
    press(page, "Send")
    expect(page.locator("#beliefs")).to_contain_text("Question")
    press(page, "Hang up")
    press(page.locator(".rating"), "2")
    expect(page.locator(".rating")).to_have_text("Thank you.")

    sign_in(page, server, "learning")
    row = page.locator("#wanted tr", has_text="how does that help me")
    expect(row.locator("select")).to_have_value("Framing_Answer")
    row.locator("select").select_option("Offer_Change")
    press(row, "Teach")
    expect(page.locator("#words")).to_contain_text("After Question: Offer_Change")
    assert talk(server.client, "Question")[1] == ["Offer_New", "Offer_Change"]
    go_to(page, "calls")
    page.locator("#calls tbody a").last.click()
    expect(page.locator("#transcript .correction").last).to_contain_text("Corrected")
    assert fits_a_phone(page)
