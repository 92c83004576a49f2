"""Every reply says what the line did as data."""

import json
from datetime import date

import pytest
from line.ringing import TRIP, Caller, rows
from searching.buses import SLOTS, hear, ring_example, write_task
from sqlalchemy import update
from typer.testing import CliRunner

from sokhan.cli.main import app
from sokhan.language.acts import Prompt
from sokhan.language.checking import load_checked
from sokhan.language.search.prompts import prompter_for
from sokhan.language.wording.prompts import Prompter
from sokhan.line.replies import reply_to, up_to_date
from sokhan.line.store.schema import turns
from sokhan.line.web.calls import Reply

READ_BACK = ["read_back", "confirm origin Tehran", "confirm destination Shiraz"]


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "data")


def brief(acts):
    return [" ".join(map(str, act.values())) for act in acts]


def acts_of(reply):
    """Of a reply that has the documented shape, no more and no less."""
    assert Reply.model_validate(reply).model_dump(exclude_unset=True) == reply
    assert "".join(segment["text"] for segment in reply["segments"]) == reply["say"]
    return brief(reply["acts"])


def test_a_form_from_its_greeting_to_its_reference(serve, webhook):
    answers = iter(
        [{"status": "refused", "say": "Full.", "slots": ["origin"]}, {"status": "accepted", "reference": "7"}]
    )
    webhook.respond = lambda order: (200, next(answers))
    caller = Caller(serve(backend={"webhook": webhook.url}))
    assert acts_of(caller.reply) == ["greet", *(f"request {slot}" for slot in caller.reply["ask"])]
    assert acts_of(caller.say("qwxz"))[0] == "notify not_understood"
    assert acts_of(caller.say("from Tehran to Shiraz")) == READ_BACK
    assert acts_of(caller.say("luggage")) == ["answer luggage One bag each.", *READ_BACK]
    assert acts_of(caller.send(heard=[{"text": "goodbye", "confidence": 0.6}])) == ["confirm_leave"]
    assert acts_of(caller.say("no")) == ["notify resumed", *READ_BACK]
    refusal = acts_of(caller.say("yes"))
    assert (refusal[0], refusal[-1]) == ("message Full.", "request origin")
    caller.say("from Qom")
    assert acts_of(caller.say("yes")) == ["reference 7", "notify_success", "goodbye"]
    assert caller.latest() == caller.reply


@pytest.mark.parametrize(
    ("prompt", "acts"),
    [
        (Prompt("ask", ("seats",), {"origin": "Qom"}), ["implicit_confirm origin Qom", "request seats"]),
        (Prompt("confirm", check={"seats": 2}, keypad=True), ["confirm seats 2", "offer_keypad"]),
        (Prompt("choose", ("seats",), choices=(2, 3)), ["request seats", "select seats 2", "select seats 3"]),
        (Prompt("ask", ("date",), note="range", about=("date",)), ["notify range date", "request date"]),
        (Prompt("ask", ("date",), note="help_alone", way_out=True), ["notify help", "request date", "notify way_out"]),
        (Prompt("leave", note="cannot_undo"), ["notify cannot_undo", "confirm_leave"]),
        (Prompt("pending"), ["notify_pending", "goodbye"]),
        (Prompt("failed"), ["notify_failure", "goodbye"]),
        (Prompt("handed_off"), ["hand_off"]),
        (Prompt("no_person"), ["notify no_person", "goodbye"]),
    ],
)
def test_each_question_note_and_ending_has_its_acts(prompt, acts):
    assert brief(Prompter(load_checked("ticket")).utter(prompt).acts) == acts


def test_a_search_names_the_columns_that_it_tells():
    def acts(call):
        return acts_of(reply_to("", 1, call))

    call = ring_example("timetable", "the earliest bus from Tehran to Shiraz")
    row = call.prompt.offer
    assert (acts(call)[0], acts(call)[-1]) == ("offer", "confirm_offer")
    assert {f"inform {name} {row[name]}" for name in ("origin", "destination", "departs")} <= set(acts(call))
    assert acts(call.hear("how much is it")) == [f"inform price {row['price']}", "confirm_offer"]
    assert acts(call.hear("is it a VIP bus"))[:2] == [
        "affirm" if row["class"] == "VIP" else "negate",
        f"inform class {row['class']}",
    ]
    assert acts(hear(call, "yes", "how much is it")) == [f"inform price {row['price']}", "request seats"]
    nothing = acts(call.hear("under 5 dollars"))
    assert "no_match price <5" in nothing and nothing[-2].startswith("relax price ") and nothing[-1] == "request price"


@pytest.mark.parametrize(
    ("fields", "acts"),
    [
        ({"ask": ["seats"], "check": {"to": "Qom"}}, ["implicit_confirm to Qom", "request seats"]),
        ({"ask": ["seats"], "choices": [2, 3]}, ["request seats", "select seats 2", "select seats 3"]),
        ({"check": TRIP, "offer": TRIP, "keypad": True}, [*READ_BACK[1:], "offer_keypad"]),
        ({"offer": TRIP}, ["offer"]),
        ({"done": True, "outcome": "completed", "reference": "7"}, ["reference 7", "notify_success", "goodbye"]),
        ({"done": True, "outcome": "hung_up"}, ["goodbye"]),
        ({}, ["message Well?"]),
    ],
)
def test_a_reply_stored_without_acts_gets_those_that_its_fields_show(fields, acts):
    stored = {"call": "", "turn": 1, "say": "Well?", "ask": [], "check": {}, "choices": [], "keypad": False}
    stored |= {"done": False} | dict.fromkeys(("offer", "outcome", "result", "reference", "known")) | fields
    assert acts_of(up_to_date(stored)) == acts and stored.items() <= up_to_date(stored).items()


def test_a_call_whose_reply_was_stored_without_acts_is_repeated_and_ended_with_them(serve):
    caller = Caller(client := serve())
    read_back = caller.say("from Tehran to Shiraz")
    as_then = {key: part for key, part in read_back.items() if key not in ("acts", "segments")}
    with client.app.state.line.db.write() as connection:
        connection.execute(update(turns).where(turns.c.number == 2).values(reply=as_then))
    caller.client = serve()
    assert acts_of(caller.latest()) == READ_BACK[1:]
    caller.hang_up()
    assert acts_of(caller.latest()) == ["goodbye"] and len(rows(caller.client, turns)) == 3


def test_a_search_says_the_limits_of_a_bookings_date_as_days(tmp_path):
    task = load_checked(write_task(tmp_path, slots=SLOTS | {"day": {"kind": "date", "max": 30}}, book=["day"]))
    said = prompter_for(task).utter(Prompt("ask", ("day",), note="range", about=("day",), today=date(2027, 1, 2)))
    assert "from Saturday 2 January 2027 to Monday 1 February 2027" in said.text
    assert brief(said.acts) == ["notify range day", "request day"]


def test_chat_gives_each_turns_acts():
    printed = CliRunner().invoke(app, ["chat", "ticket", "--json"], input="", catch_exceptions=False).stdout
    first, last = (brief(turn["acts"]) for turn in json.loads(printed)["turns"])
    assert (first[:2], last) == (["greet", "request origin"], ["goodbye"])
