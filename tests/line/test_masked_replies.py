"""A reply's private values are masked by what its segments and acts say that they are."""

import json

import pytest
from line.keeping import PIN, WITH_PIN, holding, tidy, transcript
from line.ringing import CITIES, SLOTS, Caller

from sokhan.call.kinds import compile_task
from sokhan.language.acts import Prompt, Results
from sokhan.language.checking import load_checked
from sokhan.language.wording.segments import in_turn, segments_of, text_of
from sokhan.line.masking import masked_reply
from sokhan.line.privacy import privacy_of
from sokhan.task.form import FormTask

NUMBER, DIGITS = {"kind": "number", "max": 9999}, {"kind": "digits"}


@pytest.fixture
def database(tmp_path):
    """Masking is the same on either kind."""
    return str(tmp_path / "data")


def masked(task, prompt, values=(), reference=None, private=frozenset({"secret"})):
    script = compile_task(task)
    said = in_turn([script.prompter.utter_reference(reference)] if reference else [script.prompter.utter(prompt)])
    reply = {"ask": prompt.ask, "check": prompt.check, "choices": prompt.choices, "reference": reference}
    reply = masked_reply(privacy_of(script, frozenset(private)), reply | said.as_json(), values, [])
    assert text_of(segments_of(reply)) == reply["say"]
    return reply


@pytest.mark.parametrize(
    ("language", "wording", "kept"),
    [
        ("en", "Bus 12: {open}, {secret}.", "Bus 12: 12, •••."),
        ("en", "{secret} and {open}, so {secret}?", "••• and 12, so •••?"),
        ("fa", "خط ۱۲: {open}، {secret}.", "خط ۱۲: ۱۲، •••."),
    ],
)
def test_the_same_value_in_the_wording_or_in_another_slot_stays(language, wording, kept):
    task = FormTask(name="desk", language=language, slots={"open": NUMBER, "secret": NUMBER}, read_back=wording)
    reply = masked(task, Prompt("read_back", check={"open": 12, "secret": 12}))
    assert reply["say"] == kept
    assert {act["slot"]: act["value"] for act in reply["acts"][1:]} == reply["check"] == {"open": 12, "secret": "•••"}
    assert {segment.value for segment in segments_of(reply) if segment.slot == "secret"} == {"•••"}


def test_no_choice_and_no_singular_gives_a_value_away():
    task = FormTask(name="desk", slots={"secret": NUMBER | {"phrases": ["{} children"]}})
    one_or_two, others = (masked(task, Prompt("choose", ("secret",), choices=pair)) for pair in ((1, 2), (7, 1)))
    assert one_or_two == others and "••• children" in others["say"]


@pytest.mark.parametrize(
    ("slot", "values"),
    [
        ("pregnant", ["yes", "no"]),
        ("due", [">09:00", ">=12:00 <18:00"]),
        ("age", [40, "<30", ">=20 <=50"]),
        ("due", ["09:00", "25:10"]),
    ],
)
def test_a_cell_in_other_words_is_one_mask_whatever_it_is(tmp_path, slot, values):
    (tmp_path / "t.csv").write_text("pregnant,age,due\nyes,30,09:00\nno,40,10:00\n")
    (tmp_path / "task.yaml").write_text("name: ward\ntable: t.csv\nslots: [pregnant, age, due]")
    task = load_checked(tmp_path)
    prompts = [Prompt("no_match", (slot,), {slot: value}, results=Results({slot: value})) for value in values]
    replies = [masked(task, prompt, private={slot}) for prompt in prompts]
    assert "•••" in replies[0]["say"] and all(reply == replies[0] for reply in replies)


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize(
    ("slot", "value", "reference", "telling"),
    [
        (DIGITS, PIN, f"K-{PIN}", True),
        (DIGITS, PIN, f"99{PIN}1", True),
        (DIGITS, PIN, "K-7351-9046", True),
        (DIGITS, PIN, "K-۷۳۵۱۹۰۴۶", True),
        (DIGITS, "4821", "K-4821", True),
        ({"kind": "date"}, "1990-03-05", "B19900305", True),
        (DIGITS, PIN, "100735", False),
        (NUMBER, 10, "100010", False),
    ],
)
def test_a_reference_is_masked_only_if_it_holds_a_private_value(language, slot, value, reference, telling):
    task = FormTask(name="desk", language=language, slots={"secret": slot})
    reply, kept = masked(task, Prompt("completed"), [("secret", value)], reference), "•••" if telling else reference
    assert (reply["reference"], reply["acts"]) == (kept, [{"act": "reference", "value": kept}])
    assert reply["say"] == compile_task(task).prompter.reference(kept)


def test_a_stored_reply_loses_a_private_value_from_its_acts_segments_and_reference(serve, webhook, later):
    webhook.respond = lambda order: (200, {"status": "accepted", "say": "Noted 7351 9046.", "reference": f"K-{PIN}"})
    caller = Caller(client := serve(slots=WITH_PIN, backend={"webhook": webhook.url}))
    assert {"act": "confirm", "slot": "pin", "value": PIN} in caller.say(f"from Qom, pin {PIN}")["acts"]
    caller.say("yes")
    later(601)
    tidy(client)
    assert holding(client, PIN) == {"submissions"} and not holding(client, "7351 9046")
    assert caller.latest()["acts"][:2] == [
        {"act": "message", "text": "Noted •••."},
        {"act": "reference", "value": "•••"},
    ]
    assert caller.latest()["say"] == transcript(caller)[-1]["said"]


def test_a_value_that_may_be_for_a_private_slot_leaves_the_stored_acts(serve, later):
    slots = {"seats": {"kind": "number"}, **SLOTS, "home": {"values": CITIES, "private": True}}
    caller = Caller(client := serve(slots=slots, actions=["ask", "hand_off"]))
    assert "Karaj" in json.dumps(caller.say("Karaj")["acts"])
    caller.hang_up()
    later(601)
    tidy(client)
    assert holding(client, "Karaj") == {"tasks"}
