"""The operator's jobs in Chromium, from an empty start on each kind of database."""

import re

import pytest
from line.ringing import SLOTS, Webhook, write_task
from openpyxl import load_workbook
from playwright.sync_api import expect
from serving import Server
from web.browsing import chat, confirm, go_to, press, ring, serious_faults, sign_in, write

import sokhan

TRIP, PERSON = "from Tehran to Shiraz", "a person please"


@pytest.fixture(scope="module")
def backend():
    """It does not answer for a trip to Qom."""
    with Webhook() as hook:
        hook.respond = lambda order: (
            (500, "") if order["result"]["destination"] == "Qom" else (200, {"status": "accepted"})
        )
        yield hook


@pytest.fixture(scope="module")
def task(tmp_path_factory, backend, either_database):
    slots = SLOTS | {"passenger": {"kind": "name", "ask": "What name?"}}
    return write_task(tmp_path_factory.mktemp("desk"), slots=slots, backend={"webhook": backend.url})


@pytest.fixture(scope="module")
def server(task, either_database):
    with Server(task, either_database, "--learner", "rules") as server:
        yield server


def test_an_empty_desk_says_so_in_every_view(page, server):
    sign_in(page, server)
    for job, text in [
        ("To do", "Nothing needs you now"),
        ("Calls", "No calls to show"),
        ("Problems", "None in the latest calls"),
        ("Learning", "Nothing has changed yet"),
        ("Changes", "The line was first served"),
    ]:
        page.locator("#jobs").get_by_role("link", name=job).click()
        expect(page.locator("#desk")).to_contain_text(text)
        assert page.locator("#desk .problem").count() == 0


def test_a_booking_is_found_judged_where_it_stands_in_the_list_and_made_a_test(page, new_page, server, task):
    sara = ring(server.client, TRIP, "Sara Karimi", "yes", caller="+989121234567")
    for _ in range(21):
        ring(server.client, "from Yazd to Karaj", "Ali Rezaei", "yes")
    sign_in(page, server, "calls")
    rows, box = page.locator("#calls tbody tr"), page.get_by_label("Find a call")
    for query in (sara["reference"], "0912 123 4567", "karimi"):
        box.fill("nobody")
        box.press("Enter")
        expect(page.locator("#calls")).to_contain_text("No call has that")
        box.fill(query)
        box.press("Enter")
        expect(rows).to_have_text([re.compile(f"989121234567.*{sara['reference']}.*Sara Karimi")])

    go_to(page, "calls")
    page.get_by_role("link", name="Older").click()
    expect(rows).to_have_count(2)
    rows.last.get_by_role("link").click()
    press(page, "The result was wrong")
    page.get_by_role("dialog").get_by_label("destination").check()
    press(page, "Save")
    expect(page.locator("#changes")).to_contain_text("judged wrong in its destination")
    press(page, "Make it a test")
    expect(page.locator("#toast")).to_contain_text("Saved as tests/call-")
    assert [each.differences for each in sokhan.run_tests(task).conversations] == [[]]
    assert page.url.endswith(f"#calls/{sara['call']}") and serious_faults(page) == []

    (colleague := new_page()).goto(page.url)
    colleague.get_by_label("Token", exact=True).fill(server.token)
    press(colleague, "Continue")
    expect(colleague.locator("#call")).to_contain_text(sara["reference"])
    page.get_by_role("link", name="Back to the calls").click()
    expect(rows).to_have_text([re.compile("Ali"), re.compile("Judged wrong")])
    assert serious_faults(page) == []


def test_pending_bookings_appear_by_themselves_in_order_and_take_the_backends_reference(page, server):
    sign_in(page, server)
    expect(page.locator("#calm")).to_be_visible()
    calls = [ring(server.client, "from Yazd to Qom", name, "yes")["call"] for name in ("Ada Byron", "Bo Diddley")]
    items = page.locator("#pending li")
    expect(items).to_have_text([re.compile("Qom.*Ada Byron.*HTTP 500"), re.compile("Bo Diddley")])
    expect(page).to_have_title(re.compile(r"^\(2\)"))
    assert serious_faults(page) == []
    press(items.last, "It was accepted")
    page.get_by_label("The backend's reference").fill("TK-9")
    press(page.get_by_role("dialog"), "It was accepted")
    expect(items).to_have_count(1)
    confirm(page, items, "It was refused")
    expect(page.locator("#calm")).to_be_visible()
    assert [server.client.get(f"/v1/calls/{call}").json()["reference"] for call in calls] == [None, "TK-9"]
    go_to(page, "record?part=bookings")
    expect(page.locator("#journal tbody tr").first).to_contain_text(
        re.compile(r"\d\d:\d\d.*pending booking as refused")
    )
    assert serious_faults(page) == []


def test_the_calls_that_fail_at_a_question_are_one_click_away_and_a_wrong_alias_can_go(page, server):
    call = ring(server.client, "from Rasht", "the big smoke")["call"]
    server.client.post(f"/v1/calls/{call}/hangup")
    sign_in(page, server, "problems")
    page.locator("#troubles tr", has_text="Asking the destination").get_by_role("link").last.click()
    expect(page.locator("#calls tbody a")).to_have_attribute("href", f"#calls/{call}")
    page.go_back()

    dialog = page.get_by_role("dialog")
    press(page.locator("#misses"), "Add an alias")
    dialog.get_by_label("Value that it stands for").fill("Tehran")
    dialog.get_by_label("Alias").fill("yes")
    press(dialog, "Add")
    expect(dialog.get_by_role("alert")).to_contain_text("already means something else")
    assert serious_faults(page) == []
    dialog.get_by_label("Alias").fill("big smoke")
    press(dialog, "Add")
    expect(page.locator("#misses")).to_contain_text("understood now")
    assert serious_faults(page) == []
    confirm(page, page.locator("#aliases"), "Remove")
    expect(page.locator("#misses")).not_to_contain_text("understood now")
    expect(page.locator("#aliases")).to_contain_text("None yet")


def test_the_bookings_of_a_period_are_exported(page, server):
    booked = ring(server.client, TRIP, "Nima Ahmadi", "yes", caller="02188776655")
    sign_in(page, server, "calls")
    rows = []
    for until in ("2020-01-01", ""):
        press(page, "Export bookings")
        page.get_by_role("dialog").get_by_label("To", exact=True).fill(until)
        with page.expect_download() as download:
            press(page, "Download")
        with download.value.path().open("rb") as file:
            rows.append(list(load_workbook(file).active.values))
    assert len(rows[0]) == 1 and download.value.suggested_filename == "bookings.xlsx"
    assert rows[1][-1][3:] == (booked["reference"], "02188776655", "Tehran", "Shiraz", "Nima Ahmadi", booked["call"])


def test_an_operator_sees_what_is_known_takes_a_chat_and_answers(page, new_page, server):
    with page.expect_response("**/presence"):
        sign_in(page, server)
    (visitor := new_page()).goto("/chat")
    chat(visitor, TRIP, PERSON)
    write(visitor, "<b>Hello?</b>")
    expect(page.locator("#waiting")).to_contain_text(re.compile("asked for a person.*Tehran.*Shiraz"))
    press(page, "Take the chat")
    expect(page.locator("#transcript")).to_contain_text("<b>Hello?</b>")
    page.get_by_label("Your answer").fill("How can I help?")
    page.keyboard.press("Enter")
    expect(visitor.locator(".bubble.operator")).to_have_text("Operator: How can I help?")
    visitor.reload()
    expect(visitor.locator("#status")).to_contain_text("chatting with a person")
    write(visitor, "Can I bring a dog?")
    expect(page.locator("#transcript")).to_contain_text("bring a dog")
    assert serious_faults(page) == serious_faults(visitor) == []
    confirm(page, page, "End the chat")
    expect(visitor.locator("#status")).to_have_text("The chat has ended.")


def test_with_the_operator_away_a_visitor_leaves_a_number_which_is_rung_back(page, new_page, server):
    with page.expect_response("**/presence"):
        sign_in(page, server)
    with page.expect_response("**/presence"):
        page.get_by_label("I am taking chats").uncheck()
    (visitor := new_page()).goto("/chat")
    chat(visitor, PERSON, "0935 111 2233")
    press(visitor, "Yes")
    expect(page.locator("#callBacks").get_by_role("link").first).to_have_attribute("href", "tel:09351112233")
    confirm(page, page, "Rung back")
    expect(page.locator("#calm")).to_be_visible()


def test_a_refused_edit_needs_attention_until_it_is_mended(page, server, task):
    sign_in(page, server)
    task.write_text((sound := task.read_text()).replace('"backend"', '"bakend"'))
    expect(page.locator("#edit")).to_contain_text("Did you mean 'backend'?")
    task.write_text(sound)
    expect(page.locator("#calm")).to_be_visible()
    go_to(page, "learning")
    expect(page.locator("#words li").first).to_be_visible()
    assert serious_faults(page) == []
