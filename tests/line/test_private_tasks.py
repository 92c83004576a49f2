"""Private values of every kind, on a line with several tasks and with lookups."""

import json

import pytest
from line.desk import BOOK, Customer
from line.keeping import PIN, holding, shown, tidy, transcript
from line.ringing import SLOTS, ok, results, rows

from sokhan.call.kinds import compile_task
from sokhan.line.privacy import privacy_of
from sokhan.line.store.schema import calls, submissions, turns
from sokhan.task.line import LineTask

DESK = """
def find(query):
    if query["values"]["member"] == "Boris Blake":
        return {"status": "refused", "say": "Nobody is called Boris Blake."}
    return {"status": "accepted", "say": "Hello, Zenobia.", "facts": {"balance": 86421, "origin": "Rasht"}}

def visits(query):
    bed = "3 or 4, isolated" if query["values"]["card"] == "11112222" else 7
    return [{"card": query["values"]["card"], "ward": "Oncology", "bed": bed}]

def book(order):
    return {"status": "accepted", "reference": "KX7391"}
"""
CODE = {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}", "private": True}
TASKS = {
    "book": BOOK | {"slots": SLOTS | {"passenger": {"kind": "name"}}, "backend": {"function": "desk.py:book"}},
    "cancel": {"examples": ["cancel my booking", "call off my trip"], "slots": {"booking": CODE}},
    "account": {
        "examples": ["check my account", "look at my membership"],
        "slots": {"member": {"kind": "name", "private": True, "lookup": {"function": "desk.py:find"}}},
        "side_requests": {"who": {"phrases": "who am I", "answer": "You are {member}, with {balance} points."}},
        "read_back": "{member} has {balance} points. Go on?",
        "then": "renew",
    },
    "renew": {"slots": SLOTS},
    "assist": {
        "examples": ["I need assistance", "special assistance please"],
        "slots": {
            "aids": {"values": ["wheelchair", "oxygen", "escort"], "several": True, "private": True},
            "pregnant": {"kind": "yes_no", "private": True},
            "condition": {"kind": "text", "private": True},
        },
    },
    "comment": {"examples": ["leave a comment", "give some feedback"], "slots": {"remark": {"kind": "text"}}},
}


@pytest.fixture
def database(tmp_path):
    """Masking is the same on either kind."""
    return str(tmp_path / "data")


@pytest.fixture
def client(serve, tmp_path, caplog):
    caplog.set_level("DEBUG", "sokhan")
    (tmp_path / "desk.py").write_text(DESK)
    (tmp_path / "task.yaml").write_text(json.dumps({"name": "coach", "tasks": TASKS}))
    return serve(tmp_path / "task.yaml")


@pytest.fixture
def leaked(client, later, caplog):
    """Those of the secrets that a report or the log has, or once the calls are masked any row but a result's."""

    def leaked(callers, *secrets):
        reports = caplog.text
        for caller in callers:
            caller.hang_up()
            reports += shown(caller) + repr(ok(client.get(f"/v1/operator/calls/{caller.id}")).get("results"))
        later(601)
        tidy(client)
        assert all(turn.moves is None for turn in rows(client, turns))
        stored = repr([(turn.reply | {"call": ""}, turn.heard, turn.acts, turn.said) for turn in rows(client, turns)])
        elsewhere = {each for each in secrets if holding(client, each) - {"tasks", "submissions", "turns"}}
        return elsewhere | {each for each in secrets if each.casefold() in (reports + stored).casefold()}

    return leaked


def said(client, *sentences):
    caller = Customer(client)
    for sentence in sentences:
        caller.say(sentence)
    return caller


def test_a_value_said_before_its_task_is_in_hand_is_masked(client, leaked):
    sentences = [
        "hello, this is Zenobia Quill",
        "cancel my booking KX7391",
        "it is K X seven three nine one",
        "I use a wheelchair and I have emphysema",
        "I'm pregnant",
        "I need a ticket to Shiraz, my name is Zenobia Quill",
    ]
    callers = [said(client, sentence) for sentence in sentences]
    secrets = ["Zenobia", "Quill", "KX7", "seven three", "wheelchair", "emphysema", "I'm pregnant"]
    assert not leaked(callers, *secrets)


def test_what_is_not_private_stays(client):
    caller = said(client, "I need a ticket", "from Tehran to Shiraz")
    assert [turn["heard"] for turn in transcript(caller)[1:]] == ["I need a ticket", "from Tehran to Shiraz"]


def test_a_reference_that_a_private_slot_takes_in_several_breaths_is_masked(client, leaked):
    caller = said(client, "I need a ticket from Tehran to Shiraz", "Zenobia Quill")
    assert caller.say("yes")["finished"]["reference"] == "KX7391"
    caller.say("cancel my booking")
    assert {"act": "notify", "note": "so_far", "slot": "booking", "value": "KX7"} in caller.say("K X seven")["acts"]
    caller.say("three nine one")
    assert caller.say("yes")["finished"]["result"] == {"booking": "KX7391"}
    assert not leaked([caller], "KX7", "K X", "seven", "nine", "Zenobia")
    assert [each["reference"] for each in results(client)][:1] == ["KX7391"]


def test_a_name_offered_under_another_slot_and_the_facts_about_it_are_masked(client, leaked):
    caller = said(client, "check my account")
    assert "Boris Blake" in caller.say("Boris Blake")["say"]
    assert "86,421" in caller.say("Zenobia Quill")["say"]
    assert "You are Zenobia Quill" in caller.say("who am I")["say"]
    assert caller.say("yes")["task"] == "renew"
    assert "Rasht" in caller.say("to Shiraz")["say"]
    caller.say("yes")
    assert caller.say("I need a ticket from Tehran to Yazd")["check"] == {"passenger": "Zenobia Quill"}
    caller.say("yes")
    assert not leaked([caller], "Zenobia", "Quill", "Boris Blake", "86,421", "Rasht")
    assert "Shiraz" in shown(caller)


def test_a_list_a_yes_and_a_text_are_masked_also_where_another_text_quotes_them(client, leaked):
    caller = said(client, "I need assistance", "a wheelchair and oxygen", "yes", "severe emphysema")
    given = {"aids": ["wheelchair", "oxygen"], "pregnant": True, "condition": "severe emphysema"}
    assert caller.say("yes")["finished"]["result"] == given
    caller.say("leave a comment")
    assert "emphysema" in caller.say("thanks for minding the emphysema")["say"]
    assert not leaked([caller], "wheelchair", "oxygen", "emphysema", "'pregnant': True", "'value': True")
    assert [act["kind"] for act in transcript(caller)[3]["acts"]] == ["inform"]


def test_slots_that_read_alike_are_looked_for_once():
    pin = {"kind": "digits", "length": 8, "private": True}
    tasks = {f"task{n}": {"slots": {f"pin{n}": pin}} for n in range(20)}
    privacy = privacy_of(script := compile_task(LineTask.model_validate({"name": "bank", "tasks": tasks})))
    assert len(privacy.slots - {"call_back"}) == 20 and len(privacy.readers) == len(script.compiled_subtasks) == 1


def test_a_pending_task_outlives_its_transcript_and_holds_up_erasing(serve, tmp_path, webhook, later):
    pin = {"examples": ["unlock my card"], "slots": {"pin": {"kind": "digits", "length": 8, "private": True}}}
    tasks = {"book": BOOK, "unlock": pin | {"backend": {"webhook": webhook.url}}}
    (tmp_path / "task.yaml").write_text(json.dumps({"name": "coach", "tasks": tasks}))
    webhook.respond = lambda order: (500, {})
    caller = Customer(client := serve(tmp_path / "task.yaml"), caller="+989121234567")
    assert caller.asks_for("unlock", pin=PIN).say("yes")["finished"]["outcome"] == "pending"
    caller.books()
    caller.hang_up()
    later(31 * 86_400)
    tidy(client)
    assert not rows(client, turns) and holding(client, PIN) == {"submissions"}
    assert client.delete(caller.path).status_code == 409

    ok(client.post(f"{caller.path}/settle", json={"status": "refused"}))
    tidy(client)
    assert not holding(client, PIN) and [each["task"] for each in results(client)] == ["book"]
    ok(client.delete(caller.path))
    assert not rows(client, submissions) and not rows(client, calls)


def test_a_persian_name_and_national_id_are_masked_and_the_trip_is_not(serve, tmp_path, later):
    slots = {
        "passenger": {"kind": "name", "private": True},
        "national_id": {"kind": "digits", "check": "iran_national_id"},
    }
    slots["national_id"]["private"] = True
    book = {"examples": ["بلیت می‌خواهم"], "slots": {"city": {"values": ["قم", "یزد"], "phrases": ["به {}"]}}}
    tasks = {"book": book, "account": {"examples": ["حسابم را بررسی کنید"], "slots": slots}}
    (tmp_path / "task.yaml").write_text(json.dumps({"name": "coach", "language": "fa", "tasks": tasks}))
    sentences = ["سلام، سارا کریمی هستم", "حسابم را بررسی کنید", "سارا کریمی", "۰۴۹۹۳", "۷۰۸۹۹"]
    caller = said(client := serve(tmp_path / "task.yaml"), *sentences)
    assert caller.say("بله")["finished"]["result"] == {"passenger": "سارا کریمی", "national_id": "0499370899"}
    caller.say("بلیت می‌خواهم به یزد")
    caller.hang_up()
    later(601)
    tidy(client)
    assert transcript(caller)[-2]["heard"] == "بلیت می‌خواهم به یزد"
    assert holding(client, "کریمی") == holding(client, "04993") == {"submissions"}
    assert not holding(client, "۰۴۹۹") and not holding(client, "۰ ۴ ۹ ۹") and not holding(client, "۷۰۸۹۹")


def test_the_rows_that_a_private_value_finds_are_masked(serve, tmp_path, later, caplog):
    (tmp_path / "desk.py").write_text(DESK)
    slots = {"card": {"kind": "digits", "length": 8, "private": True}, "bed": {"kind": "number", "asked": False}}
    task = {"name": "visits", "table": {"function": "desk.py:visits"}, "slots": slots, "fields": ["ward"]}
    (tmp_path / "task.yaml").write_text(json.dumps(task))
    caller = said(client := serve(tmp_path / "task.yaml"), PIN)
    assert caller.reply["offer"]["ward"] == "Oncology"
    assert "Oncology" in caller.say("which ward")["say"]
    caller.hang_up()
    assert said(client, "11112222").reply["offer"] is None
    assert "Oncology" not in shown(caller) and "failed" in caplog.text and "isolated" not in caplog.text
    later(601)
    tidy(client)
    assert holding(client, "Oncology") | holding(client, PIN) <= {"submissions"}
