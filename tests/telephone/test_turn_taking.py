"""When a turn ends, and when its reply begins. The stand-in endpointer pauses after 0.08 s and ends after 0.5 s."""

import asyncio

import pytest
from line.ringing import SLOTS, TRIP
from telephone.skipping import bookings, in_skipped_time, ringing, slow

WITH_PIN = {"slots": SLOTS | {"pin": {"kind": "digits"}}, "read_back": "{origin}, {destination}, {pin}. Right?"}


@in_skipped_time
async def test_the_reply_to_a_complete_answer_begins_before_the_turn_is_taken_and_is_played_once(board):
    async with ringing(board) as phone:
        await phone.listen()
        before = phone.seconds_played
        await phone.say("from Tehran to Shiraz", then=0.46)
        assert phone.queue and len(phone.replies) == 1
        await phone.listen()
        assert phone.reply["check"] == TRIP and not phone.clears
        assert phone.seconds_played - before == pytest.approx(0.06 * len(phone.reply["say"]), abs=0.01)
        await phone.say("yes")
    assert bookings(board) == [TRIP]


@in_skipped_time
async def test_a_caller_who_goes_on_stops_that_reply_and_is_answered_once(board):
    async with ringing(board) as phone:
        await phone.listen()
        await phone.say("from Tehran to Shiraz", then=0.46)
        assert phone.queue
        await phone.say("luggage", then=0)
        assert not phone.queue and len(phone.replies) == 1
        await asyncio.sleep(1)
        assert len(phone.replies) == 2 and phone.reply["say"].startswith("One bag each.")


@in_skipped_time
async def test_a_yes_that_books_is_never_answered_early(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        await phone.say("yes", then=0.46)
        assert not phone.queue
        await phone.say("to Karaj")
        assert phone.reply["say"].count("Karaj")
    assert bookings(board) == []


@in_skipped_time
async def test_a_read_back_that_was_taken_back_has_not_been_heard(board):
    async with ringing(board) as phone:
        await phone.listen()
        await phone.say("from Tehran to Shiraz", then=0.46)
        await phone.say("yes")
        await phone.say("yes")
    assert bookings(board) == []


@pytest.mark.parametrize(("gap", "replies"), [(1.2, 2), (1.7, 3)])
@in_skipped_time
async def test_digits_of_no_fixed_length_may_have_long_pauses(board_for, gap, replies):
    async with ringing(board_for(**WITH_PIN)) as phone:
        await phone.listen()
        await phone.say("from Tehran to Shiraz", then=3)
        assert phone.reply["ask"] == ["pin"]
        await phone.say("one two three four", then=gap)
        assert len(phone.replies) == replies


@in_skipped_time
async def test_slow_recognition_loses_nothing(board):
    async with ringing(board) as phone:
        await phone.listen()
        slow(timed=2)
        await phone.say("from Tehran", then=0.8)
        await phone.say("to Shiraz", then=3)
        assert len(phone.replies) == 2 and phone.reply["check"] == TRIP


@in_skipped_time
async def test_a_key_over_a_reply_that_has_begun_answers_that_reply(board_for):
    async with ringing(board_for()) as phone:
        await phone.listen()
        await phone.say("from Tehran to Shiraz", then=0.46)
        assert phone.queue and len(phone.replies) == 1
        await phone.press("1")
        assert len(phone.replies) == 2 and phone.reply["check"] == TRIP and not phone.reply["done"]
