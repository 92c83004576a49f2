"""What a line does about a question, "hold on" and thanks."""

import json

import pytest
from line.ringing import SLOTS, TRIP, write_task
from routing.office import Talk
from searching.buses import ring_example

import sokhan
from sokhan.call.questions import MOST_ASIDES
from sokhan.language.acts import Hypothesis
from sokhan.line.replies import Heard, reply_to, transcript_of

NO_ANSWER = {"act": "notify", "note": "no_answer"}
LOOKUP = {"webhook": "http://127.0.0.1:9/never-sent"}


@pytest.fixture(scope="module")
def line_with(tmp_path_factory):
    return lambda **keys: sokhan.ring(write_task(tmp_path_factory.mktemp("task"), **keys)).line


@pytest.fixture(scope="module")
def line(line_with):
    return line_with(read_back="From {origin} to {destination}. Shall I book it?")


def at_the_read_back(line):
    return Talk("from Tehran to Shiraz", line=line)


def steps(talk):
    return len(talk.call.dialogues[0].steps)


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("yes, does it stop on the way?", "Sorry, I do not have an answer to that."),
        ("yes and what about luggage", "One bag each."),
        ("yes, where am I going to?", "To Shiraz."),
        (
            "yes, is there room for luggage, and how long does it take?",
            "One bag each. I do not have an answer to the rest.",
        ),
    ],
)
def test_a_yes_with_a_question_is_answered_and_then_a_plain_yes_books(line, said, answer):
    talk = at_the_read_back(line)
    reply = talk.say(said)
    assert (reply["say"], reply["check"], reply["ask"]) == (f"{answer} Shall I book it?", TRIP, [])
    assert not talk.submitted and talk.replayed() == reply
    assert talk.say("yes")["result"] == TRIP


def test_the_reply_says_as_acts_what_the_line_did(line):
    confirming = [{"act": "read_back"}, *({"act": "confirm", "slot": slot, "value": TRIP[slot]} for slot in TRIP)]
    talk = at_the_read_back(line)
    assert talk.say("yes, how much is it?")["acts"] == [NO_ANSWER, *confirming]
    assert talk.say("where am I going to?")["acts"] == [
        {"act": "inform", "slot": "destination", "value": "Shiraz"},
        *confirming,
    ]
    assert talk.say("hold on")["acts"] == [{"act": "notify", "note": "take_your_time"}, *confirming]
    assert talk.reply["say"] == "Take your time."


def test_the_values_are_said_again_unless_the_caller_has_agreed_to_them(line):
    whole = "From Tehran to Shiraz. Shall I book it?"
    assert at_the_read_back(line).say("how much is it?")["say"].endswith(whole)
    assert at_the_read_back(line).say("yes, how much is it?", "say that again")["say"] == whole
    assert at_the_read_back(line).say("yes how much is it to Yazd")["say"].endswith(whole)
    reply = at_the_read_back(line).say("yes, how much is it?", "no, to Yazd, is it far?")
    assert reply["say"].endswith("From Tehran to Yazd. Shall I book it?")


def test_a_read_back_that_offers_nothing_is_followed_by_an_offer(line_with):
    assert at_the_read_back(line_with()).say("yes, how much is it?")["say"].endswith("that. Shall I go ahead?")


@pytest.mark.parametrize(
    ("said", "books"), [("okay, thanks", False), ("yeah", False), ("yes, I'm back", False), ("ok yes", True)]
)
def test_only_a_real_yes_after_hold_on_books(line, said, books):
    talk = at_the_read_back(line)
    reply = talk.say("hold on", said)
    assert bool(talk.submitted) == books and (books or reply["say"] == "From Tehran to Shiraz. Shall I book it?")


def test_a_no_with_a_question_is_answered_and_taken(line):
    plain, asking = at_the_read_back(line).say("no"), at_the_read_back(line).say("no, what about luggage?")
    assert asking["say"].startswith("One bag each.")
    assert (asking["ask"], asking["check"]) == (plain["ask"], plain["check"]) != ([], TRIP)


def test_yeses_with_different_questions_do_not_add_up_to_a_plain_one(line):
    talk = at_the_read_back(line)
    heard = {"yes and luggage": 0.3, "yes how much is it": 0.25, "yes did you say Shiraz": 0.25, "yes": 0.2}
    talk.take(talk.call.understand([Hypothesis(*each) for each in heard.items()]))
    assert not talk.submitted and talk.reply["say"].startswith("One bag each.")


def test_a_call_stored_with_a_no_beside_a_side_request_goes_on_as_it_did(line):
    talk = at_the_read_back(line)
    talk.take([sokhan.Act("no"), sokhan.Act("side", value="luggage")])
    assert talk.reply["say"] == "One bag each. From Tehran to Shiraz. Shall I book it?"


def test_asides_are_no_misses_and_teach_nothing_but_have_a_limit(line):
    talk = Talk("from Tehran", line=line)
    before = steps(talk)
    for turn in range(MOST_ASIDES):
        reply = talk.say(["is it far?", "hold on", "thanks", "did you say Tehran?"][turn % 4])
        assert (reply["ask"], reply["keypad"], steps(talk)) == (["destination"], False, before)
    assert talk.say("hold on")["outcome"] == "handed_off" and not talk.call.stack.teaches


def test_only_a_fact_that_the_task_itself_says_is_told(line_with):
    slots = SLOTS | {"destination": SLOTS["destination"] | {"lookup": LOOKUP}}
    line = line_with(slots=slots, read_back="From {origin} to {destination}. It costs {price} dollars. Right?")
    call = sokhan.Call.start(line).hear("from Tehran to Shiraz")
    call = call.answered({"status": "accepted", "facts": {"price": 20, "commission": 3}})
    told = call.hear("yes, how much is it?")
    assert told.say == "It costs 20 dollars. Shall I go ahead?"
    assert told.utterance.acts[0] == {"act": "answer", "fact": "price", "text": "It costs 20 dollars."}
    assert call.hear("what is the commission?").utterance.acts[0] == NO_ANSWER


def test_a_private_value_is_told_only_as_it_is_said_back_and_is_never_kept(line_with):
    line = line_with(slots=SLOTS | {"origin": SLOTS["origin"] | {"private": True}})
    assert Talk("from Tehran", line=line).say("which origin did I give?")["acts"][0] == NO_ANSWER
    call = at_the_read_back(line).call
    for text in ("did you say Tehran?", "is it far from Tehran?"):
        acts = call.understand([Hypothesis(text)])
        reply = reply_to("", 0, after := call.take(acts))
        assert "Tehran" in reply["say"]
        assert "Tehran" not in json.dumps(transcript_of(after, Heard(text, 1, acts, call.prompt), reply))


def test_between_tasks_the_last_one_can_be_asked_about_and_a_question_ends_no_call():
    talk = Talk("I need a ticket to Yazd", "no", "Sara Rahimi, and how much is it?", "yes")
    assert talk.submitted == [("book", {"destination": "Yazd", "round_trip": False, "passenger": "Sara Rahimi"})]
    assert talk.say("did you say Yazd?")["acts"][0] == {"act": "inform", "slot": "destination", "value": "Yazd"}
    assert talk.say("what was the reference?")["acts"][0] == {"act": "reference", "value": "1111"}
    assert talk.say("no, does it have wifi?")["acts"][0] == NO_ANSWER
    assert talk.replayed() == talk.reply and talk.say("no thanks")["done"]


def test_a_question_may_still_ask_for_another_task():
    assert Talk("I need a ticket to Yazd").say("can I cancel my ticket?")["task"] == "cancel"
    assert Talk().say("what time is the coach to Yazd?")["offer"] == {"destination": "Yazd", "platform": 3}


@pytest.mark.parametrize(
    ("name", "said", "asked", "yes"),
    [
        ("timetable", ("from Tehran to Shiraz at 7 am", "yes", "two"), "yes, and how much is it?", "yes"),
        ("timetable-fa", ("از تهران به شیراز ساعت ۷ صبح", "بله", "دو نفر"), "بله قیمتش چنده", "بله"),
    ],
)
def test_a_booking_answers_from_its_row_and_waits_for_a_plain_yes(name, said, asked, yes):
    before = ring_example(name, *said)
    call = before.hear(asked)
    assert call.utterance.acts[0] == {"act": "inform", "slot": "price", "value": call.row["price"]}
    assert call.prompt.brief and call.checked == before.checked and call.hear(yes).submitting


def test_a_booking_takes_a_correction_beside_a_question_that_its_table_cannot_answer():
    read_back = ring_example("timetable", "from Tehran to Shiraz at 7 am", "yes", "two")
    assert read_back.hear("no, three seats, does it stop in Qom?").checked == read_back.checked | {"seats": 3}
    assert read_back.hear("is it cheaper to Yazd?").checked == read_back.checked
    assert read_back.hear("how many seats did you say?").say.startswith("2 seats.")


def test_a_call_may_open_with_a_question_that_holds_its_values(line):
    talk = Talk("does the bus go from Tehran to Shiraz?", line=line)
    assert talk.call.checked == {"origin": "Tehran", "destination": "Shiraz"}
