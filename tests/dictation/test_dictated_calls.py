"""Dictation over several turns of a call. The sentences and the N-best lists are model-written."""

import json
from datetime import UTC, datetime
from functools import cache

import pytest

from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.language.acts import Act, Hypothesis
from sokhan.language.keypad import keys_complete
from sokhan.task.form import FormTask

NOW = datetime(2027, 1, 2, 9, tzinfo=UTC)
SLOTS = {
    "reference": {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}"},
    "name": {"kind": "name"},
    "pin": {"kind": "code", "pattern": r"\d{3}-?\d{3}"},
    "account": {"kind": "digits", "length": 8},
    "national_id": {"kind": "digits", "check": "iran_national_id"},
    "card": {"kind": "code", "check": "card"},
    "mobile": {"kind": "digits", "check": "iran_mobile"},
    "note": {"kind": "text"},
    "insured": {"kind": "yes_no"},
    "toppings": {"values": ["قارچ", "زیتون"], "several": True},
}


@cache
def manager(slots, language):
    chosen = {name: SLOTS[name] for name in slots.split()}
    task = FormTask.model_validate({"name": "desk", "language": language, "timezone": "UTC", "slots": chosen})
    return DialogueManager(compile_task(task))


def ring(slots, *turns, language="en"):
    """A turn is typed text, or a dictionary of hypotheses. The acts go through JSON, as a stored call's do."""
    call = Call.start(manager(slots, language), NOW)
    for turn in turns:
        heard = [Hypothesis(turn)] if isinstance(turn, str) else [Hypothesis(*each) for each in turn.items()]
        call = call.take([Act.from_json(json.loads(json.dumps(act.as_json()))) for act in call.understand(heard)])
    return call


def press(call, keys):
    return call.take(call.operator.script.understander.keys(keys, call.prompt, NOW))


@pytest.mark.parametrize(
    ("slot", "language", "breaths", "so_far", "value"),
    [
        ("reference", "en", ["A B", "one two", "three four"], "AB12", "AB1234"),
        ("reference", "en", ["AB", "1234"], "AB", "AB1234"),
        ("reference", "en", ["A B 1", "A B 1 2", "hold on", "yes", "34"], "AB12", "AB1234"),
        ("reference", "en", ["A B 1", "no", "C D", "5678"], "CD", "CD5678"),
        ("reference", "en", ["A D 1", "B not D", "234"], "AB1", "AB1234"),
        ("reference", "en", ["A B 1", "CD5678"], "AB1", "CD5678"),
        ("reference", "en", [{"bravo delta": 0.6}, {"for 5 6 7": 0.5, "4 5 6 7": 0.2}], "BD", "BD4567"),
        ("account", "en", ["12", "34", "five six", "78"], "123456", "12345678"),
        ("mobile", "fa", ["صفر نهصد و دوازده", "سیصد و چهل و پنج", "شصت و هفت هشت", "نه"], "0912345678", "09123456789"),
    ],
)
def test_a_code_may_come_in_several_breaths(slot, language, breaths, so_far, value):
    waiting = ring(slot, *breaths[:-1], language=language).prompt
    assert (waiting.note, waiting.ask, waiting.unplaced) == ("so_far", (slot,), (so_far,))
    call = ring(slot, *breaths, language=language)
    assert call.checked == {slot: value}
    assert call.hear("yes" if language == "en" else "بله").submitting


def test_breaths_that_run_over_are_refused_and_not_cut_to_fit():
    call = ring("reference", "A B 1 2", "3 4 5")
    assert (call.held, call.prompt.note) == ({}, "pattern")
    assert call.hear("AB1234").checked == {"reference": "AB1234"}


def test_ranked_hypotheses_add_up_position_by_position():
    heard = {"a d 1 2 3 4": 0.25, "a b 1 2 3 9": 0.24, "k b 1 2 3 4": 0.23, "a b 7 2 3 4": 0.22}
    assert ring("reference", heard).checked == {"reference": "AB1234"}


def test_tries_add_up_position_by_position():
    call = ring("reference", {"a d 1 2 3 4": 0.6}, "no", {"a b 1 2 3 7": 0.6})
    offered = [call.checked, (call := call.hear("no")).checked, call.hear("no").checked]
    assert {"reference": "AB1234"} in offered


def test_a_new_code_is_not_mixed_with_the_old():
    call = ring("reference", {"a b 1 2 3 4": 0.7}, "no", {"k x 9 8 7 6": 0.5})
    assert call.checked == {"reference": "KX9876"}


@pytest.mark.parametrize(("slot", "heard"), [("reference", "a f 1 2 3 4"), ("name", "Linda Jones")])
def test_a_refused_value_is_not_read_back_again(slot, heard):
    call, offered = ring(slot), []
    for _ in range(3):
        call = call.hear([Hypothesis(heard, 0.8)])
        while call.checked:
            offered.append(call.checked[slot])
            call = call.hear("no")
    assert offered
    assert len(offered) == len(set(offered))


def test_a_no_that_was_a_slip_does_not_lock_the_value_out():
    assert ring("reference", "AB1234", "no", "AB1234").checked == {"reference": "AB1234"}
    clearly = {"Linda Jones": 0.95}
    assert ring("name", clearly, "no", clearly, clearly, clearly).checked == {"name": "Linda Jones"}


def test_a_no_brings_the_next_hypothesis_and_then_a_request_to_spell():
    call = ring("name", {"Linda Jones": 0.1, "Lynda Jones": 0.05}, "no")
    assert call.checked == {"name": "Lynda Jones"}
    assert "L Y N D A" in call.say
    assert call.hear("no").prompt.note == "spell"
    assert call.hear("no").hear([Hypothesis("l i n d a h", 0.5)]).checked == {"name": "Lindah Jones"}


def test_what_was_said_mends_a_misheard_spelling():
    call = ring("name", {"Geremy Evans": 0.6}, "no", {"je r e m y EV a n f": 0.5})
    assert call.checked == {"name": "Jeremy Evans"}


def test_a_name_is_corrected_after_its_no():
    assert ring("name", "Carl Jones", "no", "with a K").checked == {"name": "Karl Jones"}
    assert ring("name", "سابر کریمی", "نه", "با صاد", language="fa").checked == {"name": "صابر کریمی"}


def test_corrections_at_the_read_back_reach_each_slot():
    call = ring("name reference note", "Jon Smith", "AD1234", "ring first")
    assert call.checked == {"name": "Jon Smith", "reference": "AD1234", "note": "ring first"}
    for correction in ("no, Jon with an H", "B not D", "the note should be knock twice"):
        call = call.hear(correction)
        assert not call.submitting
    call = call.hear("yes, John Smith")
    assert call.submitting
    assert call.checked == {"name": "John Smith", "reference": "AB1234", "note": "knock twice"}


@pytest.mark.parametrize(
    ("slot", "wrong", "right"),
    [
        ("national_id", "0013542418", "0013542419"),
        ("national_id", "1111111111", "0013542419"),
        ("card", "4111111111111112", "4111111111111111"),
        ("mobile", "02123456789", "09123456789"),
    ],
)
def test_a_wrong_number_is_caught_and_never_mended(slot, wrong, right):
    clearly = {" ".join(wrong): 0.92, " ".join(right): 0.05}
    for call in (ring(slot, wrong), ring(slot, clearly), press(ring(slot), wrong), ring(slot, wrong[:5], wrong[5:])):
        assert (call.held, call.prompt.note, call.prompt.ask) == ({}, "invalid", (slot,))
        assert call.hear(right).checked == press(call, right).checked == {slot: right}


def test_the_check_chooses_among_doubtful_hypotheses():
    call = ring("national_id", {"0013542418": 0.5, "0013542419": 0.2})
    assert call.checked == {"national_id": "0013542419"}
    assert ring("national_id", {"0013542418": 0.5}).prompt.note == "invalid"


def test_a_correction_that_fails_the_check_cannot_be_booked():
    call = ring("national_id", "0013542419", "yes but the last digit is 5")
    assert call.prompt.note == "invalid"
    assert not call.submitting


def test_a_code_of_digits_and_a_yes_or_no_can_be_keyed():
    call = ring("pin")
    assert [keys_complete(keys, call.prompt, call.operator.script.task.slots) for keys in ("123", "123456")] == [0, 1]
    assert press(call, "123456#").checked == press(press(call, "123#"), "456#").checked == {"pin": "123456"}
    assert press(ring("insured"), "1").held == {"insured": True}
    assert press(ring("insured"), "2").held == {"insured": False}


def test_part_of_a_code_at_the_read_back_is_a_no_and_the_line_waits_for_the_rest():
    call = ring("name reference", "Jon Smith", "AB1234", "yes AD12")
    assert (call.prompt.note, call.prompt.unplaced) == ("so_far", ("AD12",))
    assert call.hear("34").checked == {"name": "Jon Smith", "reference": "AD1234"}


def test_starting_again_forgets_the_part_so_far():
    assert ring("reference", "A B 1 2", "start again", "3 4").held == {}


def test_a_listed_value_that_is_refused_at_the_read_back_is_no_new_name():
    call = ring("toppings name", "قارچ و زیتون", "علی کریمی", "قارچ نداشته باشه", language="fa")
    assert call.prompt.check == {"toppings": ("زیتون",), "name": "علی کریمی"}


def test_only_the_word_that_was_put_right_is_spelt_back():
    call = ring("name", {"Sara Ahmadi": 0.8}, {"no, Sarah with an H": 0.8})
    assert "Sarah Ahmadi, spelt S A R A H" in call.say and "A H M" not in call.say
