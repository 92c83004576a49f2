"""Spoken calls to a line with several tasks, with tones for speech."""

import asyncio
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

import httpx
import pytest
from line.ringing import SLOTS, TRIP, ok
from serving import OPERATOR, bearer
from telephone.skipping import bookings, in_skipped_time, ringing, slow, stored
from telephone.stand_ins import Phone, tone, tone_kit
from telephone.two_tasks import write_line

from benchmarks.harness.servers import Listening, free_port
from benchmarks.harness.telephone_clients import AsteriskClient
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.line import Line, Settings
from sokhan.line.store.schema import audio

ONE_MOMENT = "One moment, please."
DESK = """
from pathlib import Path

def find(query):
    with open(Path(__file__).with_name("asked"), "a") as file:
        file.write(query["values"]["reference"])
    return {"status": "accepted", "facts": {"city": "Shiraz by way of Qom, Kashan and Isfahan"}}
"""
LOOKED_UP = {
    "slots": {"reference": {"kind": "digits", "length": 4, "lookup": {"function": "desk.py:find"}}},
    "read_back": "{reference}. That is the trip to {city}. Shall I cancel it?",
}


@pytest.fixture
def board_with(tmp_path):
    (tmp_path / "desk.py").write_text(DESK)
    with ExitStack() as opened:

        def board_with(**keys):
            line = Line(write_line(tmp_path, **keys), tmp_path / "data", Settings(learner="rules", rules_share=0))
            opened.callback(line.db.close)
            return Switchboard(line, tone_kit(0.06))

        yield board_with


async def talk(phone, *sentences):
    """Each once the line has finished. The last leaves its reply half a second in."""
    for sentence in sentences:
        await phone.listen()
        await phone.listen()
        await phone.say(sentence)


def said(board):
    return board._kit.voice.said


@pytest.mark.parametrize("over_it", ["yes", "no", "cancel my ticket", "COUGH", "1"])
@in_skipped_time
async def test_a_reference_is_played_out_and_nothing_said_over_it_answers_what_follows(board_with, over_it):
    async with ringing(board := board_with()) as phone:
        await talk(phone, "from Tehran to Shiraz", "yes")
        booked = phone.reply
        await (phone.press(over_it) if over_it == "1" else phone.say(over_it))
        await phone.listen()
        await phone.listen()
        assert phone.reply is booked and not phone.clears
        assert phone.seconds_played == pytest.approx(0.06 * sum(len(each["say"]) for each in phone.replies), abs=0.01)
        await phone.say("no")
        await phone.call
    assert booked["finished"]["reference"] in booked["say"] and bookings(board) == [TRIP]


@in_skipped_time
async def test_a_yes_counts_for_anything_else_only_once_that_was_asked(board_with):
    more = "Now that this has been seen to, is there anything else?"
    async with ringing(board := board_with(prompts={"more": more})) as phone:
        await talk(phone, "from Tehran to Shiraz", "yes")
        booked = phone.reply
        while said(board)[-1] != more:
            await asyncio.sleep(0.1)
        await phone.say("yes")
        assert phone.reply is booked and said(board).count(more) == 2
        await talk(phone, "yes")
        assert phone.reply["turn"] == booked["turn"] + 1 and phone.reply["ask"] == ["task"]


@in_skipped_time
async def test_a_second_yes_does_not_book_the_task_that_the_first_led_into(board_with):
    async with ringing(board := board_with(book={"then": "cancel"}, cancel={"slots": SLOTS, "read_back": []})) as phone:
        await talk(phone, "from Tehran to Shiraz", "yes")
        assert (phone.reply["task"], phone.reply["check"], phone.reply["ask"]) == ("cancel", TRIP, [])
        for _ in range(2):
            await phone.say("yes")
    assert bookings(board) == [TRIP]


@pytest.mark.parametrize(("afterwards", "told"), [((), True), (("cancel my ticket",), False)])
@in_skipped_time
async def test_a_caller_who_is_cut_off_hears_of_a_booking_that_they_may_have_missed(board_with, afterwards, told):
    async with ringing(board := board_with()) as phone:
        await talk(phone, "from Tehran to Shiraz", "yes")
        reference = phone.reply["finished"]["reference"]
        await talk(phone, *afterwards)
        phone.ending = "cut off"
    said(board).clear()
    await board.bid_farewell(Phone(), phone.reply["call"])
    farewell = " ".join(said(board))
    assert (reference in farewell, "ring you back" in farewell, "?" in farewell) == (told, not told, not told)


@in_skipped_time
async def test_a_slow_lookup_is_asked_once_and_gets_one_moment_which_takes_no_answer(board_with, tmp_path):
    async with ringing(board := board_with(cancel=LOOKED_UP)) as phone:
        await talk(phone, "cancel my ticket")
        assert ONE_MOMENT not in said(board)
        slow(turn=3)
        await talk(phone, "one two three four")
        await asyncio.sleep(0.6)
        await phone.say("no", then=3)
        assert said(board).count(ONE_MOMENT) == 1 and not phone.clears
        assert phone.reply["check"] == {"reference": "1234"} and (tmp_path / "asked").read_text() == "1234"


@in_skipped_time
async def test_a_yes_counts_only_once_the_facts_have_been_played(board_with):
    async with ringing(board := board_with(cancel=LOOKED_UP)) as phone:
        await talk(phone, "cancel my ticket", "one two three four")
        await asyncio.sleep(1)
        await phone.say("yes")
        assert bookings(board) == []
        await talk(phone, "yes")
    assert bookings(board) == [{"reference": "1234"}]


@in_skipped_time
async def test_a_turn_may_take_as_long_as_its_tasks_backends(board_with):
    lookup = {"function": "desk.py:find", "timeout": 30}
    cancel = {"slots": {"reference": LOOKED_UP["slots"]["reference"] | {"lookup": lookup}}}
    async with ringing(board_with(cancel=cancel)) as phone:
        await talk(phone, "cancel my ticket")
        slow(turn=28)
        await talk(phone, "one two three four")
        await asyncio.sleep(29)
        assert phone.reply["check"] == {"reference": "1234"} and phone.dropped_at is None


@in_skipped_time
async def test_a_yes_or_no_slot_is_answered_only_once_its_question_was_played(board_with):
    slots = SLOTS | {"meal": {"kind": "yes_no", "ask": "As the way is a long one, would you like a meal?"}}
    async with ringing(board_with(book={"slots": slots, "read_back": []})) as phone:
        await talk(phone, "from Tehran to Shiraz")
        await phone.say("yes")
        assert phone.reply["ask"] == ["meal"]
        await talk(phone, "yes")
        assert phone.reply["check"] == TRIP | {"meal": True}


@in_skipped_time
async def test_no_audio_is_kept_of_the_private_slots_of_the_task_in_hand(board_with):
    cancel = {"slots": {"reference": {"kind": "digits", "length": 4, "private": True}}}
    async with ringing(board := board_with(cancel=cancel, speech={"keep_audio": True})) as phone:
        await talk(phone, "from Tehran to Shiraz", "yes", "cancel my ticket", "one two three four", "yes")
    assert len(bookings(board)) == 2 and [row.number for row in stored(board, audio)] == [2, 3, 4]


def test_two_tasks_complete_over_audiosocket_with_a_kill_between_them(tmp_path):
    """The socket dies with the server. A dialplan that dials the same UUID again gets the same call."""
    port, tests = free_port(), str(Path(__file__).parents[1])
    env = {"SOKHAN_OPERATOR_TOKEN": OPERATOR, "PYTHONPATH": os.pathsep.join([tests, *sys.path])}
    options = ("--data", tmp_path / "data", "--learner", "rules", "--audiosocket", port, "--port")

    async def ring(uuid, *sentences, then=None):
        async with AsteriskClient(port, uuid).connected() as handset:
            await handset.prompt()
            for sentence in sentences:
                await handset.prompt(after=await handset.say(tone(sentence)))
            if then:
                then()
            await asyncio.wait_for(handset.closed.wait(), 60)

    with (
        Listening(
            sys.executable, "-m", "telephone.two_tasks", "serve", write_line(tmp_path), *options, env=env
        ) as server,
        httpx.Client(
            base_url=f"http://127.0.0.1:{server.port}/v1", headers=bearer(OPERATOR), trust_env=False
        ) as client,
    ):
        uuid = UUID(client.post("/asterisk/calls").text)
        asyncio.run(ring(uuid, "from Tehran to Shiraz", "yes", "cancel my ticket", then=server.kill))
        server.start()
        assert client.get(f"/asterisk/calls/{uuid}").text == "cut_off"
        assert [row["result"] for row in ok(client.get("/results"))["results"]] == [TRIP]
        asyncio.run(ring(uuid, "one two three four", "yes", "no"))
        assert client.get(f"/asterisk/calls/{uuid}").text == "completed"
        done = {(row["call"], row["task"]): row["result"] for row in ok(client.get("/results"))["results"]}
        assert done == {(uuid.hex, "book"): TRIP, (uuid.hex, "cancel"): {"reference": "1234"}}
        assert "Traceback" not in server.output
