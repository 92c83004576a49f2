"""The page and the export on a line with several tasks."""

import json
import re
import shutil
from typing import get_args

import pytest
from playwright.sync_api import expect
from serving import Server
from web.browsing import fits_a_phone, go_to, press, ring, say, sign_in

import sokhan
from sokhan.corpus.dialogues import read_corpus
from sokhan.errors import InputError
from sokhan.language.acts import DictationNote, Hint, SearchNote
from sokhan.task.bundled import EXAMPLES

FARE = ("how much is it from Qom to Yazd", "yes")
ANSWERS = {"round_trip": "no", "adults": "two", "passenger": "Sara Karimi"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(EXAMPLES / "coach", tmp_path_factory.mktemp("coach") / "line")


@pytest.fixture(scope="module")
def server(folder):
    options, env = ("--learner", "rules", "--rules-share", "0"), {"COACH_BOOKINGS": str(folder.parent / "bookings.db")}
    with Server(folder, folder.parent / "data", *options, env=env) as server:
        yield server


def answer_until_read_back(page, server):
    call = json.loads(page.evaluate("sessionStorage.call"))["call"]
    while asked := server.client.get(f"/v1/calls/{call}").json()["ask"]:
        say(page, ANSWERS[asked[0]])


def belief(page, label):
    return page.locator("#beliefs dl > div").filter(has_text=label)


def test_a_call_with_two_tasks_completes_and_goes_on_after_a_kill_in_the_middle(page, server):
    page.goto("/")
    press(page, "Ring the line")
    say(page, "I need a ticket from Tehran to Shiraz tomorrow")
    expect(page.locator("#in-hand")).to_contain_text("Book a ticket")
    answer_until_read_back(page, server)
    expect(belief(page, "return date")).to_contain_text("does not apply")
    expect(belief(page, "children")).to_contain_text("default")
    expect(say(page, "yes")).to_contain_text("anything else")
    (booking,), cards = server.client.get("/v1/results").json()["results"], page.locator("#dialogue .finished")
    expect(cards).to_contain_text(re.compile(f"Book a ticket.*{booking['reference']}.*Shiraz.*No.*Sara Karimi"))
    expect(page.locator("#reasons")).to_contain_text("No task is in hand")
    expect(page.locator("#in-hand")).to_have_count(0)
    assert not re.search(r"true|false|null|undefined|reason\.", page.inner_text("#talk"))

    server.kill()
    page.fill("#sentence", "cancel my booking")
    page.press("#sentence", "Enter")
    expect(page.locator("#doubt")).not_to_be_empty()
    server.start()
    expect(page.locator("#doubt")).to_be_empty()
    expect(say(page, "cancel my booking")).to_contain_text("Sara Karimi")
    expect(page.locator("#reasons")).to_contain_text("earlier in this call")
    expect(say(page, "yes")).to_contain_text("Shall I cancel it?")
    say(page, "yes")
    expect(cards).to_have_text([re.compile("Book a ticket"), re.compile("Cancel a booking")])
    assert fits_a_phone(page)
    press(page, "No")
    expect(page.locator("#dialogue .ending")).to_have_text("Completed")
    _, cancelled = server.client.get("/v1/results").json()["results"]
    assert (cancelled["call"], cancelled["result"]["reference"]) == (booking["call"], booking["reference"])
    press(page, "Ring again")
    expect(page.locator("#dialogue .bubble")).to_have_count(1)
    expect(cards).to_have_count(2)


def test_a_slow_reply_gets_one_moment(page):
    page.goto("/")
    press(page, "Ring the line")
    held = []
    page.route("**/turns", lambda route: held.append(route))
    page.fill("#sentence", FARE[0])
    page.press("#sentence", "Enter")
    expect(page.locator("#moment")).to_have_text("One moment…")
    held[0].continue_()
    expect(page.locator("#dialogue .bubble.line")).to_have_count(2)
    expect(page.locator("#moment")).to_be_empty()


def test_each_result_has_its_verdict_and_each_task_its_figures_and_dialogues(page, server, folder):
    second = ("what's the fare from Tehran to Rasht", "yes")
    call = ring(server.client, *FARE, "I need a ticket", "never mind", *second, "no")["call"]
    sign_in(page, server, "learning?task=fares")
    expect(page.locator("#words")).to_contain_text("Find a fare")
    expect(page.locator("#versions tbody")).not_to_contain_text("Book a ticket")
    go_to(page, "problems?task=fares")
    expect(page.locator("#performance .headline").first).to_contain_text(re.compile(r"100\.0%.*2"))
    go_to(page, "calls?task=fares")
    page.locator("#calls tbody a").click()
    press(page.locator("#call .finished").filter(has_text="Rasht"), "The result was wrong")
    press(page.get_by_role("dialog"), "Save")
    expect(page.locator("#call")).to_contain_text("Judged wrong")
    go_to(page, "problems?task=fares")
    expect(page.locator("#performance .headline").first).to_contain_text("50.0%")
    told = server.client.get(f"/v1/operator/calls/{call}").json()["results"]
    assert [each["verdict"] for each in told] == [None, False]

    exported = sokhan.export_calls(folder.parent / "data", file := folder.parent / "fares.jsonl", task="fares")
    dialogues = [dialogue.turns for dialogue in read_corpus(file)]
    assert exported.dialogues == 2 and [tuple(turn.text for turn in turns) for turns in dialogues] == [FARE, second]
    assert [sum(turn.reward for turn in turns) for turns in dialogues] == [19, -21]
    assert set(dialogues[0][0].acts) == {"inform(origin)", "inform(destination)"}
    with pytest.raises(InputError, match="no task 'fare'"):
        sokhan.export_calls(folder.parent / "data", file, task="fare")


def test_a_slow_report_does_not_replace_the_one_that_was_asked_for_after_it(page, server):
    held = []
    page.route(re.compile(r"/operator/policy\?$"), lambda route: held.append(route))
    sign_in(page, server, "learning")
    expect(page.locator("#versions tbody")).to_contain_text("Book a ticket")
    page.select_option("#desk [name=task]", "fares")
    page.wait_for_timeout(500)
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(page.locator("#words")).to_contain_text("Find a fare", timeout=20_000)


def test_one_task_is_pinned_and_rehearsed(page, server):
    sign_in(page, server, "learning")
    press(page.locator("#versions tbody tr").filter(has_text="Find a fare").first, "Pin")
    expect(page.locator("#versions .tag").filter(has_text="pinned")).to_have_count(1)
    tasks = server.client.get("/v1/operator/policies").json()["tasks"]
    assert [name for name, task in tasks.items() if task["pinned"]] == ["fares"]
    page.get_by_role("link", name="Watch it learn").click()
    page.select_option("#rehearse [name=task]", "fares")
    page.fill("#rehearse [name=calls]", "1")
    press(page, "Ring simulated callers")
    expect(page.locator("#rehearsal h2").first).to_contain_text("Find a fare")


def test_a_miss_becomes_a_test_sentence_or_an_alias_of_its_task(page, server, folder):
    ring(server.client, "I want a pizza", "I need a ticket", "the big smoke")
    sign_in(page, server, "problems")
    rows, dialog = page.locator("#misses tbody tr"), page.get_by_role("dialog")
    press(rows.filter(has_text="pizza"), "Add a test sentence")
    dialog.get_by_label("Task").select_option("book")
    dialog.locator("[name='slot.round_trip']").select_option("no")
    press(dialog, "Add")
    expect(dialog).to_have_count(0)
    assert re.search(r"pizza.*round_trip.*false.*book", (folder / "task.sentences.csv").read_text())
    (folder / "task.sentences.csv").unlink()

    page.select_option("#desk [name=task]", "book")
    expect(rows).to_have_text([re.compile("the big smoke.*Book a ticket")])
    press(rows, "Add an alias")
    dialog.get_by_label("Value that it stands for").fill("Tehran")
    press(dialog, "Add")
    expect(rows).to_contain_text("understood now")
    assert '"the big smoke","book"' in (folder / "task.aliases.csv").read_text()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_note_has_a_reason_in_words(server, language):
    labels = server.client.get(f"/static/{language}.js").text
    notes = [note for kind in (Hint, DictationNote, SearchNote) for note in get_args(kind)]
    assert not [note for note in notes if f'"reason.{note}"' not in labels]
