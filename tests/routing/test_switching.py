import pytest
from routing.office import Talk

from sokhan import Act, Hypothesis

BOOKING = ("I need a ticket to Shiraz", "no", "Sara Rahimi")
BOOKED = {"destination": "Shiraz", "round_trip": False, "passenger": "Sara Rahimi"}


def brief(reply):
    return reply["task"], reply["ask"], reply["check"]


def test_the_first_sentence_chooses_a_task_and_gives_it_values():
    talk = Talk()
    assert brief(talk.reply) == (None, ["task"], {})
    assert brief(talk.say("I need a ticket to Shiraz")) == ("book", ["round_trip"], {})
    assert "Hello" not in talk.reply["say"]


def test_a_task_ends_without_ending_the_call():
    talk = Talk(*BOOKING, "yes")
    assert talk.reply["finished"] == {"task": "book", "outcome": "completed", "result": BOOKED, "reference": "1111"}
    assert (brief(talk.reply), talk.reply["done"]) == ((None, ["task"], {}), False)
    assert "goodbye" not in [act["act"] for act in talk.reply["acts"]]
    for words in ("can you say that again thanks", "what was the number"):
        assert "1111" in talk.say(words)["say"] and talk.reply["finished"] is None


@pytest.mark.parametrize("words", ["no", "no thanks", "that's all", "thank you, bye", "No, that's it for today."])
def test_wanting_nothing_else_ends_the_call_at_once(words):
    reply = Talk(*BOOKING, "yes").say(words)
    assert (reply["done"], reply["outcome"], reply["result"], reply["finished"]) == (True, "completed", BOOKED, None)
    assert "othing is booked" not in reply["say"]


@pytest.mark.parametrize("words", ["yes", "yes thanks", "one more thing", "no wait", "blah"])
def test_these_do_not_end_it(words):
    reply = Talk(*BOOKING, "yes").say(words)
    assert (reply["done"], reply["ask"]) == (False, ["task"])


def test_a_doubtful_wish_is_confirmed_and_keeps_its_values():
    talk = Talk(Hypothesis("I need a ticket to Shiraz", 0.6))
    assert brief(talk.reply) == (None, [], {"task": "book"})
    assert talk.say("yes")["task"] == "book" and talk.call.held["destination"] == "Shiraz"
    assert Talk(Hypothesis("I need a ticket", 0.6)).say("no, I want a refund")["task"] == "cancel"


@pytest.mark.parametrize("words", ["I want a pizza", "what's the weather like", "help"])
def test_a_wish_for_no_task_is_told_the_tasks_that_can_be_asked_for(words):
    reply = Talk().say(words)
    assert [act["value"] for act in reply["acts"] if act.get("note") == "tasks"] == ["book", "cancel", "move", "times"]


def test_a_caller_who_is_never_understood_gets_keys_and_then_a_person():
    talk = Talk("blah", "blah")
    assert "press 2" in talk.reply["say"]
    assert Talk("blah", "blah").say("2")["task"] == "cancel"
    assert talk.say("blah", "blah", "blah")["outcome"] == "handed_off"


def test_a_task_on_the_side_is_followed_by_the_first_one_as_it_stood():
    talk = Talk(*BOOKING, "wait, I want to cancel my other ticket", "4821", "yes", "yes")
    assert talk.submitted == [("cancel", {"reference": "4821", "name": "Sara Rahimi"})]
    assert {"act": "offer_resume", "slot": "task", "value": "book"} in talk.reply["acts"]
    assert brief(talk.say("yes")) == ("book", [], BOOKED) and len(talk.submitted) == 1
    assert talk.say("yes")["finished"]["result"] == BOOKED
    assert talk.replayed() == talk.reply


@pytest.mark.parametrize("words", [["never mind"], ["I want a refund instead", "forget it"]])
def test_a_task_that_was_dropped_starts_afresh(words):
    talk = Talk("I need a ticket to Shiraz", *words)
    assert brief(talk.reply) == (None, ["task"], {}) and "still" not in talk.reply["say"]
    assert "destination" in talk.say("I need a ticket")["ask"]


def test_declining_to_go_back_drops_the_task_and_keeps_the_call():
    talk = Talk("I need a ticket to Shiraz", "I want a refund", "never mind")
    assert "still" in talk.reply["say"] and not talk.say("no")["done"]
    assert "destination" in talk.say("I need a ticket")["ask"]


def test_a_no_to_a_doubtful_change_of_task_goes_back():
    talk = Talk(*BOOKING, Hypothesis("I want a refund", 0.7))
    assert talk.reply["check"] == {"task": "cancel"}
    assert brief(talk.say("no")) == ("book", [], BOOKED)


@pytest.mark.parametrize("words", ["no, change the destination", "no, I want to change something", "no, to Yazd"])
def test_an_answer_to_the_read_back_changes_no_task(words):
    assert Talk(*BOOKING).say(words)["task"] == "book"


def test_a_side_request_is_answered_between_tasks_and_beside_a_wish():
    assert Talk().say("what about luggage")["say"].startswith("You may bring one bag.")
    reply = Talk().say("I need a ticket to Yazd, and can I bring luggage")
    assert reply["task"] == "book" and reply["say"].startswith("You may bring one bag.")


def test_earlier_values_are_offered_together_and_can_be_refused_or_mended():
    def offered():
        return Talk(*BOOKING, "yes", "cancel my ticket")

    values = {"reference": "1111", "name": "Sara Rahimi"}
    assert brief(offered().reply) == ("cancel", [], values)
    assert offered().say("yes")["check"] == values and offered().say("yes", "yes")["finished"]["result"] == values
    assert offered().say("no")["ask"] == ["reference"]
    assert offered().say("no, 2222")["check"] == values | {"reference": "2222"}


def test_doing_a_task_again_offers_the_name_and_asks_for_the_rest():
    talk = Talk(*BOOKING, "yes", "I need another ticket")
    assert talk.reply["ask"] == ["destination"]
    assert talk.say("Yazd", "no")["check"] == {"passenger": "Sara Rahimi"}


def test_a_task_leads_into_another_with_its_values_and_facts():
    talk = Talk("can I reschedule", "1111", "yes")
    assert talk.reply["finished"]["task"] == "move" and brief(talk.reply) == ("new_day", ["day"], {})
    assert talk.call.stack.earlier == {"move": {"reference": "1111"}} and "done" not in talk.reply["say"]
    result = talk.say("tomorrow", "yes")["finished"]["result"]
    assert result == {"reference": "1111", "destination": "Yazd", "day": "2027-03-02"}


@pytest.mark.parametrize("other", ["2222", "9999"])
def test_a_reference_that_is_changed_after_its_lookup_is_looked_up_again(other):
    talk = Talk("can I reschedule", "1111", "yes", "tomorrow")
    talk.take([Act("no"), Act("inform", "reference", other)])
    assert brief(talk.reply) == ("move", [], {"reference": "2222" if other == "2222" else "1111"})


def test_a_no_to_what_a_lookup_has_found_asks_whether_to_go_on():
    talk = Talk("can I reschedule", "1111", "no")
    assert {"act": "offer_resume", "slot": "task", "value": "move"} in talk.reply["acts"]
    assert talk.say("yes")["task"] == "move" and talk.call.prompt.kind != "read_back"


def test_a_task_that_is_taken_up_again_is_offered_what_was_given_meanwhile():
    talk = Talk("I need a ticket to Yazd", "I want a refund", "4821", "Sara Rahimi", "yes", "yes", "no")
    assert brief(talk.reply) == ("book", [], {"passenger": "Sara Rahimi"})


def test_a_value_of_an_earlier_booking_is_no_answer_to_the_question():
    talk = Talk("I need a ticket", "first cancel my ticket to Shiraz")
    assert talk.call.task == "cancel" and not talk.call.agenda.parked["book"].held


def test_a_negated_wish_begins_no_task():
    assert Talk().say("I don't want to cancel, I want to book")["task"] == "book"
    assert Talk().say("don't cancel my ticket")["task"] is None


def test_many_values_settle_a_doubtful_wish():
    talk, values = Talk(), [Act("inform", *pair, task="book") for pair in BOOKED.items()]
    talk.take([Act("inform", "task", "book", 0.4), *values])
    assert brief(talk.reply) == ("book", [], BOOKED)


def test_a_value_goes_on_with_the_task_that_the_line_offers_to_go_back_to():
    talk = Talk("I need a ticket", "I want a refund", "never mind")
    assert brief(talk.reply) == (None, [], {"task": "book"})
    assert talk.say("to Yazd")["task"] == "book" and talk.call.held["destination"] == "Yazd"


def test_a_search_that_has_told_its_row_is_complete_when_the_caller_moves_on():
    talk = Talk("when does the bus leave to Yazd")
    assert talk.reply["offer"] == {"destination": "Yazd", "platform": 3}
    reply = talk.say("I need a ticket")
    assert (reply["finished"]["task"], reply["finished"]["outcome"]) == ("times", "completed")
    assert brief(reply) == ("book", [], {"destination": "Yazd"}) and talk.replayed() == reply


def test_a_task_whose_backend_is_silent_is_pending_and_the_call_goes_on():
    talk = Talk(*BOOKING)
    talk.take([Act("yes")], {"do": "unanswered"})
    assert (talk.reply["finished"]["outcome"], talk.reply["done"]) == ("pending", False)
    assert talk.say("no")["outcome"] == "pending"
