"""A slot's lookup: when it runs, what a refusal or a failure does, and that nothing gets past it."""

import random

import pytest
from lookups.desk import HOOK, TUESDAY, UNKNOWN, WEDNESDAY, Desk, Talk

from sokhan.call import moves
from sokhan.call.call import MAX_WRONG_GUESSES
from sokhan.call.queries import read_query_answer
from sokhan.dialogue.form import Kind, action_index
from sokhan.errors import InputError
from sokhan.language.acts import Act, Hypothesis

CANCEL, MOVE, BOOK = "cancel my ticket", "move my appointment", "book a seat"
KARIMI = {"reference": "1234", "surname": "Karimi"}
ALONE = f"name: desk\nslots:\n  reference: {{kind: digits, length: 4, lookup: {HOOK}}}\n"


def test_an_accepted_value_is_asked_about_once_and_brings_its_facts():
    talk = Talk(CANCEL, KARIMI)
    assert talk.desk.asked == [{"call": "c1", "task": "cancel", "slot": "surname", "values": KARIMI}]
    assert "to Shiraz" in talk.say("say that again")
    talk.say("yes")
    assert (talk.booked, len(talk.sent)) == ([KARIMI], 1)


def test_a_second_detail_waits_for_its_reference():
    talk = Talk(CANCEL, {"surname": "Karimi"})
    assert talk.sent == []
    talk.say({"reference": "1234"})
    assert talk.sent == [KARIMI]


def test_a_lookup_waits_for_the_slots_before_it_but_for_defaults_and_those_that_do_not_apply():
    slots = f"""
  both_ways: {{kind: yes_no}}
  back: {{kind: date, when: {{both_ways: true}}}}
  date: {{kind: date, default: 3, lookup: {HOOK}}}
  seats: {{kind: number}}
"""
    talk = Talk(task=f"name: desk\ntimezone: UTC\nslots:{slots}")
    assert talk.sent == []
    talk.say({"both_ways": False})
    assert (talk.sent, talk.call.prompt.ask) == ([{"both_ways": False, "date": TUESDAY}], ("seats",))
    talk.say({"date": WEDNESDAY})
    assert (talk.call.prompt.ask, "date" in talk.call.held) == (("date",), False)
    talk.say({"date": TUESDAY, "seats": 1}, "yes")
    assert talk.booked == [{"both_ways": False, "date": TUESDAY, "seats": 1}]


def test_a_doubtful_value_is_not_looked_up_until_it_is_sure():
    talk = Talk(BOOK)
    talk.make(moves.taking([Act("inform", "date", WEDNESDAY, 0.15)]))
    assert talk.sent == []
    talk.say({"date": TUESDAY})
    assert talk.sent == [{"date": TUESDAY}]


def test_changing_the_reference_takes_the_verdict_and_the_facts_with_it():
    talk = Talk(CANCEL, KARIMI)
    assert "Shiraz" not in talk.say({"reference": "5678"})
    assert (talk.call.prompt.ask, talk.call.stack.facts) == (("surname",), {})
    assert "to Yazd" in talk.say({"surname": "Ahmadi"})


def test_changing_a_later_value_asks_nothing():
    assert Talk(BOOK, {"date": TUESDAY}, {"seats": 2}, {"seats": 3}).sent == [{"date": TUESDAY}]


def test_a_refused_value_goes_with_its_rivals_and_teaches_nothing():
    talk = Talk(MOVE)
    talk.make(moves.taking([Act("inform", "reference", "1111", 0.9), Act("inform", "reference", "1234", 0.1)]))
    assert talk.call.say.startswith(UNKNOWN["say"])
    assert (talk.call.prompt.ask, talk.call.held, len(talk.sent)) == (("reference",), {}, 1)
    assert not talk.call.stack.teaches
    assert Talk(MOVE, {"reference": "1234"}).call.stack.teaches


def test_a_code_that_was_refused_gives_way_to_the_next_best_hearing_of_the_second_try():
    talk = Talk(task=ALONE.replace("digits, length: 4", "code, pattern: '[A-Z][0-9]{3}'"))
    talk.desk.next = [UNKNOWN, {"status": "accepted"}]
    for heard in ({"B 1 2 3": 0.95}, {"B 1 2 3": 0.5, "D 1 2 3": 0.45}):
        talk.make(moves.taking(talk.call.understand([Hypothesis(*each) for each in heard.items()])))
    assert talk.call.held == {"reference": "D123"}


def test_a_refusal_may_name_a_later_slot_and_is_asked_again_when_that_changes():
    talk = Talk(BOOK)
    talk.desk.next = [{"status": "refused", "slots": ["seats", "unheard_of"]}]
    assert talk.say({"date": TUESDAY, "seats": 9}).startswith("Sorry")
    assert (talk.call.prompt.ask, talk.call.held) == (("seats",), {"date": TUESDAY})
    talk.say({"seats": 2}, "yes")
    assert ([values["seats"] for values in talk.sent], talk.booked) == ([9, 2], [{"date": TUESDAY, "seats": 2}])


def test_a_caller_who_insists_is_asked_for_the_reference_again_and_then_passed_on():
    wrong = {"reference": "1235", "surname": "Karimi"}
    talk = Talk(CANCEL, wrong)
    assert talk.say({"surname": "Karimi"}).startswith(UNKNOWN["say"])
    assert talk.call.prompt.ask == ("reference",)
    talk.say(wrong, wrong)
    assert (talk.sent, talk.call.outcome) == ([wrong], "handed_off")


@pytest.mark.parametrize("fault", [None, {}, {"ok": True}, [], {"status": "maybe"}, {"facts": {"city": "Yazd"}}])
def test_only_a_clear_status_accepts_and_a_failure_is_not_called_a_refusal(fault):
    talk = Talk(MOVE)
    talk.desk.next = [fault]
    assert "look that up" in talk.say({"reference": "1234"})
    assert talk.call.prompt.kind == "retry"
    talk.say("yes")
    assert (talk.call.prompt.kind, talk.booked, len(talk.sent)) == ("read_back", [], 2)


@pytest.mark.parametrize("answer", ["try again", "yes, try again", "yes, one more time"])
def test_the_offer_to_try_again_is_taken_in_its_own_words(answer):
    talk = Talk(MOVE)
    talk.desk.fail()
    talk.say({"reference": "1234"}, answer)
    assert (talk.call.prompt.kind, len(talk.sent)) == ("read_back", 2)


def test_after_a_failure_another_value_is_looked_up_in_place_of_the_first():
    talk = Talk(MOVE)
    talk.desk.fail()
    talk.say({"reference": "1111"}, {"reference": "1234"})
    assert (talk.sent[1:], talk.call.checked) == ([{"reference": "1234"}], {"reference": "1234"})


@pytest.mark.parametrize("answer", ["yes", "no"])
@pytest.mark.parametrize(("transfers", "ending"), [(True, "put you through"), (False, "ring you back")])
def test_a_lookup_that_keeps_failing_ends_with_a_person_or_a_call_back(answer, transfers, ending):
    talk = Talk(task=ALONE, transfers=transfers)
    talk.desk.fail(2)
    assert ending in talk.say({"reference": "1234"}, answer)
    assert (talk.call.hang_up().outcome, talk.booked) == ("handed_off", [])


def test_a_value_known_at_the_start_is_looked_up_and_the_caller_still_greeted():
    talk = Talk(task=ALONE, known=[Act("inform", "reference", "1111")])
    assert [act["act"] for act in talk.call.utterance.acts] == ["greet", "message", "request"]


def test_the_ended_task_is_still_told_of_when_the_next_opens_on_a_query():
    talk = Talk(MOVE)
    talk.desk.next = [{"status": "accepted", "facts": {"date": TUESDAY}}]
    said = talk.say({"reference": "1234"}, "yes")
    assert "77" in said and "10:30" in said
    assert talk.call.finished.result == {"reference": "1234"}
    assert talk.desk.asked[-1]["earlier"] == {"move": {"reference": "1234"}}


def test_a_side_request_before_any_task_gets_the_values_that_came_with_it():
    talk = Talk()
    talk.make(moves.taking([Act("side", value="fare"), Act("inform", "seats", 2, task="book")]))
    assert (talk.desk.asked[0]["task"], talk.sent) == (None, [{"seats": 2}])
    assert talk.call.say.startswith("It is 20 dollars.")
    assert talk.call.hang_up().outcome == "hung_up"


def test_wrong_guesses_add_up_across_restarts_and_tasks():
    talk = Talk(MOVE, {"reference": "0001"}, "start again", {"reference": "0002"}, CANCEL)
    for number in range(3, MAX_WRONG_GUESSES + 1):
        assert not talk.call.done
        talk.say({"reference": f"000{number}", "surname": "Karimi"})
    assert (talk.call.outcome, len(talk.sent)) == ("handed_off", MAX_WRONG_GUESSES)


def test_a_line_with_no_person_sends_no_more_guesses_after_the_limit():
    line = f"name: desk\nactions: [ask]\ntasks:\n  move:\n    examples: [{MOVE}]\n    slots:\n    "
    talk = Talk(MOVE, task=line + ALONE.splitlines()[-1])
    talk.say(*({"reference": f"000{number}"} for number in range(MAX_WRONG_GUESSES)))
    assert "any more" in talk.say(MOVE, {"reference": "1234"})
    assert (talk.call.finished.outcome, len(talk.sent)) == ("failed", MAX_WRONG_GUESSES)


def test_refused_dates_are_no_guesses():
    talk = Talk(BOOK, *({"date": f"2027-02-0{day}"} for day in range(1, 9)), {"date": TUESDAY, "seats": 1}, "yes")
    assert (len(talk.booked), talk.call.wrong_guesses) == (1, 0)


def test_facts_are_flat_and_limited_and_never_a_slots_value():
    odd = {"nested": {"a": 1}, "long": "x" * 501, "nan": float("nan"), "not a name": 1, "huge": 10**400}
    facts = {"city": "{surname}\0\n<b>", "surname": "Moradi", "seats": 2, **odd}
    assert read_query_answer({"status": "accepted", "facts": facts})["facts"].keys() == {"city", "surname", "seats"}
    assert len(read_query_answer({"status": "accepted", "facts": {f"f{n}": n for n in range(999)}})["facts"]) == 50
    talk = Talk(CANCEL)
    talk.desk.next = [{"status": "accepted", "facts": facts}]
    assert "for Karimi, to {surname} <b>." in talk.say(KARIMI)
    talk.say("yes")
    assert talk.booked == [KARIMI]


def test_a_call_that_rests_on_a_query_takes_nothing_else():
    call = Talk(MOVE).call.take([Act("inform", "reference", "1234")])
    for wrong in (lambda: call.hear("yes"), call.accepted, lambda: call.answered({"ok": True})):
        with pytest.raises(InputError):
            wrong()


def test_a_side_request_is_answered_from_the_values_so_far_and_is_no_yes():
    talk = Talk(BOOK, {"date": TUESDAY, "seats": 3})
    assert talk.say("yes, and how much is it?").startswith("It is 30 dollars.")
    assert talk.desk.asked[-1] == {"call": "c1", "task": "book", "slot": None, "request": "fare"} | {
        "values": {"date": TUESDAY, "seats": 3}
    }
    assert (talk.call.prompt.kind, talk.booked) == ("read_back", [])


@pytest.mark.parametrize(
    ("answer", "heard"),
    [({"say": "It is free."}, "It is free."), ({"status": "accepted"}, "an answer"), (None, "look that up")],
)
def test_a_side_request_has_the_backends_words_or_an_honest_sentence(answer, heard):
    talk = Talk(BOOK)
    asked, talk.desk.next = talk.call.prompt.ask, [answer]
    assert heard in talk.say("how much is it?")
    assert talk.call.prompt.ask == asked


def test_a_side_request_is_not_sent_a_value_that_was_refused_in_the_same_breath():
    talk = Talk(BOOK)
    said = talk.say("how much is it on Wednesday?")
    assert said.startswith("It is full. It is 10 dollars.")
    assert talk.sent == [{"date": WEDNESDAY}, {}]


class Fickle(Desk):
    """It answers at random, and keeps what it last said of each slot."""

    def __init__(self, chance):
        super().__init__()
        self.chance, self.accepted = chance, {}

    def answer(self, slot, values, request):
        if slot is None:
            return super().answer(slot, values, request)
        blaming = {"status": "refused", "slots": [self.chance.choice(list(values))]}
        answer = self.chance.choice([{"status": "accepted"}] * 5 + [UNKNOWN, blaming, None])
        self.accepted[slot] = values if answer == {"status": "accepted"} else {}
        return answer


VALUES = {
    "reference": ["1234", "5678"],
    "surname": ["Karimi", "Ahmadi"],
    "date": [TUESDAY, WEDNESDAY],
    "seats": [1, 2],
    "time": ["09:00", "10:30"],
    "card": ["1234", "5678"],
}
CHECKED = {"cancel": "surname", "move": "reference", "book": "date", "visit": "card"}


def test_whatever_is_decided_nothing_is_read_back_or_submitted_that_its_lookup_has_not_accepted():
    """The decisions are forced past the action mask, so this holds for any policy."""
    submitted = set()
    for seed in range(120):
        chance = random.Random(seed)
        talk = Talk(desk=Fickle(chance))
        wanted = chance.choice(list(CHECKED))
        for _ in range(14):
            call = talk.call
            if call.done:
                break
            slots = call.operator.script.task.slots
            acts = [Act("inform", "task", wanted)] if call.task is None else _random_acts(chance, slots)
            talk.make(moves.taking(acts))
            call = talk.call
            is_full = call.task == wanted != "visit" and len(call.frames) == 1 and call.held.keys() == slots.keys()
            if is_full and not call.done and (kind := chance.choice([Kind.READ_BACK, Kind.SUBMIT, None, None, None])):
                talk.call = call.deciding(action_index(kind, len(slots)), 1.0)
                talk.settle()
            call = talk.call
            if call.submitting or call.prompt.kind == "read_back":
                slot, names = CHECKED[call.task], list(call.checked)
                about = names[: names.index(slot) + 1]
                accepted = talk.desk.accepted[slot]
                assert [accepted.get(name) for name in about] == [call.checked[name] for name in about], seed
            if call.submitting:
                submitted.add(call.task)
                break
    assert submitted == set(CHECKED)


def _random_acts(chance, slots):
    said = [Act("inform", name, chance.choice(VALUES[name]), chance.choice([0.2, 0.6, 1, 1])) for name in slots]
    others = [[Act("no")], [Act("repeat")], [Act("restart")], [Act("side", value="fare")], [], [Act("yes"), said[0]]]
    return chance.choice([[Act("yes")]] * 9 + [said] * 3 + [[one] for one in said] * 2 + others)
