"""A question or "hold on" over the telephone, where a brief reply leans on the one before it."""

import asyncio

import pytest
from line.ringing import TRIP
from telephone import stand_ins
from telephone.skipping import bookings, in_skipped_time, ringing

from sokhan.line.audio.loop import PATIENT_SECONDS

ASKING, VALUES = "yes how much is it", "You are going from Tehran to Shiraz."


@pytest.fixture(autouse=True)
def sentences(monkeypatch):
    monkeypatch.setattr(stand_ins, "SENTENCES", ["from Tehran to Shiraz", "yes", ASKING, "hold on", "COUGH"])


@in_skipped_time
async def test_a_yes_with_a_question_after_the_values_gets_a_brief_question(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        await phone.say(ASKING)
        await phone.listen()
        await phone.say("yes")
    assert bookings(board) == [TRIP] and board._kit.voice.said.count(VALUES) == 1


@in_skipped_time
async def test_a_yes_with_a_question_that_cut_the_values_short_gets_its_answer_and_the_values(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say(ASKING)
        await phone.listen()
    expected = ["Sorry, I do not have an answer to that.", VALUES, "Shall I book that for you now?"]
    assert board._kit.voice.said[-3:] == expected


@pytest.mark.parametrize("heard", [True, False])
@in_skipped_time
async def test_a_yes_after_hold_on_counts_only_if_the_values_were_played(board, heard):
    async with ringing(board) as phone:
        await phone.to_read_back()
        if heard:
            await phone.listen()
        await phone.say("hold on")
        await phone.listen()
        await phone.say("yes")
    assert bookings(board) == [TRIP] * heard


@in_skipped_time
async def test_after_hold_on_the_line_waits_longer_once(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say("hold on", then=PATIENT_SECONDS - 5)
        assert board._kit.voice.said[-1] == "Take your time."
        await asyncio.sleep(PATIENT_SECONDS)
        assert phone.reply["outcome"] == "hung_up" and VALUES in board._kit.voice.said[-4:]
