"""Slots that are asked only sometimes, may be declined, or have a default, in live calls."""

from datetime import UTC, datetime

import pytest
from lines import CITIES, coach, doing, ring, says
from trips import TRIP

from sokhan.call.form import FormFrame
from sokhan.dialogue.form import Kind, rows_of
from sokhan.language.acts import Act

NO_EXTRAS = [Act("dontcare", "extras")]
FRIDAY, MONDAY = "2031-05-09", "2031-05-05"
ONE_WAY = {"destination": "Yazd", "leaving": MONDAY, "round_trip": False, "children": 0, "passenger": "Sara Karimi"}


def at_read_back(confidence=1.0):
    call = ring(TRIP).take(says(confidence, destination="Yazd", leaving=MONDAY)).take(says(confidence, "no"))
    call = call.take([Act("dontcare", "extras", None, confidence)]).take(says(confidence, passenger="Sara Karimi"))
    assert call.prompt.kind == "read_back"
    return call


def result_of(call):
    assert call.prompt.kind == "read_back"
    result = call.take(says(answer="yes")).accepted().result
    assert result == call.checked == call.held
    return result


def answers(prompt, wanted, confidence=1.0):
    return [Act("inform" if name in wanted else "dontcare", name, wanted.get(name), confidence) for name in prompt.ask]


def allowed(call, kind):
    mask = rows_of(call.operator.script.domain.allowed(call.state), Kind[kind])
    return set(call.dialogues[0].marked(mask))


def test_only_what_is_needed_is_asked_and_only_what_applies_is_submitted():
    call, asked = ring(TRIP), []
    for answer in (
        says(destination="Yazd", leaving=MONDAY),
        says(answer="no"),
        says(answer="no"),
        says(passenger="Sara Karimi"),
    ):
        asked.append(call.prompt.ask)
        call = call.take(answer)
    assert asked == [("destination", "leaving"), ("round_trip",), ("extras",), ("passenger",)]
    assert result_of(call) == ONE_WAY
    assert not call.beliefs()["extras"] and not call.beliefs()["returning"]


def test_a_slot_is_asked_once_its_condition_holds_and_goes_when_that_is_corrected():
    call = at_read_back().take(says(answer="no", round_trip=True))
    assert call.prompt.ask == ("returning",)
    call = call.take(says(returning=FRIDAY))
    assert result_of(call) == ONE_WAY | {"round_trip": True, "returning": FRIDAY}
    assert result_of(call.take(says(answer="yes", round_trip=False))) == ONE_WAY


def test_a_date_for_coming_back_makes_it_a_return_trip():
    assert ring(TRIP).take(says(returning=FRIDAY)).held == {"round_trip": True, "returning": FRIDAY, "children": 0}
    call = at_read_back().take(says(answer="yes", returning=FRIDAY))
    assert result_of(call) == ONE_WAY | {"round_trip": True, "returning": FRIDAY}


def test_a_value_that_does_not_apply_yet_is_kept_and_a_list_opens_what_it_includes():
    call = at_read_back().take(says(answer="yes", diet="vegan"))
    assert call.prompt.kind == "read_back" and call.checked == ONE_WAY
    assert result_of(call.take(says(extras=("blanket",)))) == ONE_WAY | {"extras": ("blanket",)}
    both = ("meal", "blanket")
    assert result_of(call.take(says(extras=both))) == ONE_WAY | {"extras": both, "diet": "vegan"}


def test_a_default_is_taken_over_by_the_faintest_word_and_then_checked():
    call = at_read_back().take(says(0.2, children=2))
    assert call.held["children"] == 2 and call.prompt.kind != "read_back"


def test_saying_the_default_with_a_yes_is_still_a_yes():
    assert at_read_back().take(says(answer="yes", children=0)).submitting


def test_a_default_and_a_decline_are_left_alone_until_a_bare_no():
    call = at_read_back(0.9)
    assert not {"children", "extras", "returning"} & (allowed(call, "ASK") | allowed(call, "CONFIRM"))
    call = call.take(says(answer="no")).take([])
    assert {"children", "extras"} <= allowed(call, "ASK") and not {"extras", "returning"} & allowed(call, "CONFIRM")


@pytest.mark.parametrize("confidence", [1.0, 0.8])
@pytest.mark.parametrize("wish", [{"children": 2}, {"extras": ("blanket",)}])
def test_a_caller_who_only_answers_questions_can_put_either_right(wish, confidence):
    call, wanted = at_read_back(confidence), ONE_WAY | wish
    while not call.submitting:
        prompt = call.prompt
        if prompt.kind == "change":
            call = call.take([])
        elif prompt.ask:
            call = call.take(answers(prompt, wanted, confidence))
        else:
            right = wanted == prompt.check if prompt.kind == "read_back" else prompt.check.items() <= wanted.items()
            call = call.take(says(confidence, "yes" if right else "no"))
    assert call.checked == wanted


def test_a_bare_no_to_a_long_read_back_asks_what_to_change():
    call = at_read_back().take(says(answer="no"))
    assert call.prompt.kind == "change" and not call.prompt.yes_or_no
    assert call.hear("say that again").prompt.kind == "change"
    assert call.hear("the destination").prompt.ask[0] == "destination"
    changed = call.take(says(0.7, destination="Qom"))
    assert changed.held == ONE_WAY | {"destination": "Qom"} and changed.unseen_turns == 1
    assert call.hang_up().outcome == "hung_up" and call.hand_off().outcome == "handed_off"


@pytest.mark.parametrize("text", ["nothing", "sorry, my mistake", "no, it's fine"])
def test_nothing_to_change_brings_the_read_back_again(text):
    call = at_read_back().take(says(answer="no")).hear(text)
    assert not call.submitting and result_of(call) == ONE_WAY


def test_the_question_lists_a_doubtful_name_first_and_a_default_last():
    call = ring(TRIP).take(says(destination="Yazd", leaving=MONDAY)).take(says(answer="no")).take(NO_EXTRAS)
    asked = call.take(says(0.7, passenger="Sara Karimi")).take(says(answer="no")).prompt
    assert (asked.kind, asked.ask[0], asked.ask[-1]) == ("change", "passenger", "children")


def test_the_question_lists_dates_in_the_order_that_bare_ones_are_taken_in():
    call = at_read_back().take(says(answer="no", round_trip=True)).take(says(0.7, returning=FRIDAY))
    asked = call.take(says(answer="no")).prompt
    assert asked.kind == "change" and asked.ask.index("leaving") < asked.ask.index("returning")


def test_a_yes_to_that_question_submits_nothing():
    call = at_read_back().take(says(answer="no")).take(says(answer="yes"))
    assert not call.submitting and call.prompt.kind not in ("change", "read_back")


def test_a_default_is_the_last_to_be_doubted():
    call, doubted = at_read_back().take(says(answer="no")).take([]), []
    while "children" not in doubted:
        doubted += call.prompt.ask or call.prompt.check
        call = call.take(answers(call.prompt, ONE_WAY) or says(answer="yes"))
    assert doubted[-1] == "children" and set(doubted) == {*ONE_WAY, "extras"}


def test_a_value_can_be_declined_later_and_a_decline_taken_back():
    call = at_read_back().take(says(0.7, "yes", extras=("blanket",)))
    assert not call.submitting and call.held["extras"] == ("blanket",)
    assert "extras" not in call.take(NO_EXTRAS).held
    assert "extras" not in call.take(says(extras=())).held


def test_an_optional_slot_is_let_go_after_two_misses_and_a_needed_one_is_not():
    call = ring(TRIP).take(says(destination="Yazd", leaving=MONDAY)).take(says(answer="no")).take([])
    assert call.prompt.ask == ("extras",)
    call = call.take([])
    assert {"act": "notify", "note": "left_out"} in call.utterance.acts
    call = call.take([]).take([])
    assert call.prompt.ask == ("passenger",)
    assert result_of(call.take(says(passenger="Sara Karimi"))) == ONE_WAY


@pytest.mark.parametrize("text", ["none", "no thanks", "nothing"])
def test_none_to_a_needed_list_is_told_that_one_is_needed(text):
    call = ring(coach(slots={"extras": {"values": ["meal", "blanket"], "several": True}})).hear(text)
    assert (call.prompt.note, call.prompt.ask) == ("one_or_more", ("extras",))
    assert result_of(call.hear("a meal")) == {"extras": ("meal",)}


def test_a_needed_slot_cannot_be_declined():
    call = ring(TRIP).take([Act("dontcare", "destination")])
    assert "destination" in call.prompt.ask and call.prompt.note == "not_understood"


def test_a_no_that_corrects_another_slot_does_not_answer_the_question():
    call = ring(TRIP).take(says(destination="Yazd", leaving=MONDAY)).take(says(answer="no", destination="Qom"))
    assert call.held["destination"] == "Qom" and "round_trip" not in call.held


def test_some_questions_are_never_doubled_or_led_by_an_echo():
    call = ring(TRIP).take(says(0.8, destination="Yazd"))
    assert allowed(call, "ASK_SEVERAL") == {"destination"}
    assert doing(call, "ASK_SEVERAL").prompt.ask == ("destination", "leaving")
    assert not allowed(
        call.take(says(leaving=MONDAY, extras=("meal",))), "ASK_SEVERAL"
    )  # round_trip is not passed over
    assert allowed(call, "ECHO") == {"leaving", "passenger"}


def test_a_typed_name_cannot_be_confirmed_but_a_spoken_one_can():
    assert "passenger" not in allowed(ring(TRIP).take(says(passenger="Sara")), "CONFIRM")
    assert "passenger" in allowed(ring(TRIP).take(says(0.9, passenger="Sara")), "CONFIRM")


def test_constraints_hold_only_between_slots_that_apply():
    call = at_read_back().take(says(round_trip=False, returning="2031-05-01"))
    assert result_of(call) == ONE_WAY
    assert call.take(says(round_trip=True)).prompt.note == "in_order"


def test_starting_again_restores_the_defaults():
    assert at_read_back().take(says(children=3)).take([Act("restart")]).held == {"children": 0}


def test_conditions_chain_from_a_default():
    slots = {
        "delivered": {"kind": "yes_no", "default": True},
        "city": {"values": CITIES, "when": {"delivered": True}},
        "district": {"kind": "number", "when": {"city": ["Tehran", "Karaj"]}},
        "floor": {"kind": "number", "default": 0, "when": {"delivered": True, "city": "Tehran"}},
        "note": {"kind": "text", "optional": True, "when": {"floor": [1, 2]}},
    }
    call = ring(coach(slots=slots))
    assert call.prompt.ask == ("city",)
    call = call.take(says(city="Tehran")).take(says(district=3))
    assert result_of(call) == {"delivered": True, "city": "Tehran", "district": 3, "floor": 0}
    assert call.take(says(floor=2)).prompt.ask == ("note",)
    assert result_of(call.take(says(city="Karaj"))) == {"delivered": True, "city": "Karaj", "district": 3}
    assert result_of(call.take(says(delivered=False))) == {"delivered": False}


def test_a_default_date_counts_from_the_callers_today_and_meets_constraints():
    slots = {"start": {"kind": "date", "default": 1}, "end": {"kind": "date"}}
    task = coach(slots=slots, constraints=[{"in_order": ["start", "end"]}], timezone="Asia/Tehran")
    frame = FormFrame.open(ring(task).operator.at(datetime(2031, 5, 5, 22, tzinfo=UTC)), 0, ())
    assert frame.take(says(end=FRIDAY)).next.check == {"start": "2031-05-07", "end": FRIDAY}
    early = frame.take(says(0.7, end="2031-05-06"))
    assert early.held == {"end": "2031-05-06"} and early.next.note == "in_order"


def test_a_form_whose_every_slot_is_declined_still_needs_its_yes():
    slots = {"extras": {"values": ["meal"], "optional": True}, "note": {"kind": "text", "optional": True}}
    call = ring(coach(slots=slots)).take(NO_EXTRAS).take(says(answer="no"))
    assert result_of(call) == {}
    assert call.take(says(answer="no")).prompt.ask
