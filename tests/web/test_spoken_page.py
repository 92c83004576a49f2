"""A spoken call in Chromium, with the real models and a file of synthetic speech as its microphone."""

import re
from datetime import UTC, datetime

import numpy as np
import pytest
from playwright.sync_api import expect
from serving import Server
from telephone.spoken_tasks import OPTIONS, write_spoken_task
from web.browsing import confirm, fits_a_phone, press

from sokhan.speech.sound import Sound, write_sound
from sokhan.speech.tts.caller import SyntheticCaller
from sokhan.task.loading import load_task

TOKENS = {"SOKHAN_OPERATOR_TOKEN": "o" * 16, "SOKHAN_CALLER_TOKEN": "c" * 16}


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    return write_spoken_task(tmp_path_factory.mktemp("spoken"), "en", speech={"keep_audio": True})


@pytest.fixture(scope="module")
def server(task, either_database):
    with Server(task, either_database, *OPTIONS, "--chat", env=TOKENS) as server:
        yield server


@pytest.fixture(scope="module")
def chromium_arguments(task):
    """The file cannot listen, so it goes round until a yes falls after the read-back."""
    caller, file = (
        SyntheticCaller(load_task(task), 0, datetime.now(UTC), ["en_US-john-medium"]),
        task.with_name("m.wav"),
    )
    said = [np.pad(caller.speak(text).samples, (16_000, 24_000)) for text in ("From Paris to Dublin.", "Yes.", "Yes.")]
    write_sound(file, Sound(np.concatenate(said), 8000).at(48_000))
    fakes = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-audio-capture={file}"]


def give_token(page, token):
    page.get_by_label("Token", exact=True).fill(token)
    press(page, "Continue")


def test_a_call_by_microphone_books_and_the_operator_can_listen_to_it_and_erase_it(page, server):
    page.goto("/")
    give_token(page, TOKENS["SOKHAN_CALLER_TOKEN"])
    press(page, "Ring and speak")
    expect(page.locator("#beliefs")).to_contain_text("Dublin")
    expect(page.locator("#dialogue .ending")).to_contain_text("Completed")
    expect(page.locator("#dialogue .bubble.caller").last).to_contain_text("yes", ignore_case=True)
    expect(page.locator("#ring-aloud")).to_be_visible()
    results = server.client.get("/v1/results", headers={"Authorization": f"Bearer {'o' * 16}"}).json()["results"]
    assert [each["result"] for each in results] == [{"origin": "Paris", "destination": "Dublin"}]

    page.get_by_role("link", name="Operator").click()
    give_token(page, TOKENS["SOKHAN_OPERATOR_TOKEN"])
    page.get_by_role("link", name="Calls", exact=True).click()
    page.locator("#calls tbody a").first.click()
    with page.expect_response("**/audio/*") as kept:
        page.get_by_role("button", name="Listen").first.click()
    assert (kept.value.status, kept.value.headers["content-type"]) == (200, "audio/wav")
    expect(page.get_by_role("button", name="Playing…")).to_be_visible()
    expect(page.get_by_role("button", name="Playing…")).to_have_count(0)
    confirm(page, page, "Erase")
    assert server.client.get(kept.value.url).status_code == 404


def test_a_customer_books_by_voice_with_no_token_and_is_told_that_it_is_kept(page):
    page.goto("/chat")
    press(page, "Speak")
    expect(page.locator("#status")).to_contain_text("keeping what you say")
    expect(page.locator(".finished")).to_contain_text(re.compile("Done.*Paris.*Dublin"))


def test_a_spoken_call_takes_the_keypad_and_hangs_up_and_a_refused_microphone_is_explained(page):
    page.goto("/")
    give_token(page, TOKENS["SOKHAN_CALLER_TOKEN"])
    press(page, "Ring and speak")
    expect(page.locator("#dialogue .bubble.line")).not_to_have_count(0)
    press(page, "*")
    expect(page.locator("#dialogue .bubble.caller").filter(has_text="*")).to_have_count(1)
    assert fits_a_phone(page)
    press(page, "Hang up")
    expect(page.locator("#dialogue .ending")).to_contain_text("Hung up")
    expect(page.locator("#toast")).to_be_empty()

    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error()); }")
    press(page, "Ring and speak")
    expect(page.locator("#toast")).to_contain_text("microphone could not be opened")
