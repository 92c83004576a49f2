"""The audio loop on a real line, with tones for speech and a clock that skips the waiting."""

import asyncio
import io
import time
import wave
from datetime import datetime

import pytest
from line.ringing import SLOTS, TRIP, Webhook, write_task
from telephone.skipping import bookings, in_skipped_time, now, outcome, ringing, slow, stored
from telephone.stand_ins import Phone, tone_kit

from sokhan.errors import InputError
from sokhan.line import records
from sokhan.line.audio.channel import Typed
from sokhan.line.audio.loop import KEY_SECONDS
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.line import Line, Settings
from sokhan.line.store.database import Unavailable
from sokhan.line.store.schema import audio, lessons
from sokhan.line.upkeep import Upkeep

ASKS = "Shall I book that for you now?"
WITH_PIN = {"slots": {"origin": SLOTS["origin"], "pin": {"kind": "digits"}}, "read_back": "{origin}, {pin}. Right?"}


@in_skipped_time
async def test_a_call_books_and_its_last_sentence_is_played_whatever_the_caller_does(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        await phone.say("yes")
        await phone.say("no", then=0)
        await phone.press("2")
        assert not phone.call.done()
        await phone.call
        assert not phone.queue and not phone.clears
    assert phone.seconds_played == pytest.approx(0.06 * sum(len(reply["say"]) for reply in phone.replies), abs=0.01)
    assert bookings(board) == [TRIP] and outcome(board, phone) == "completed"
    assert stored(board, audio) == []


@in_skipped_time
async def test_speech_stops_a_prompt_at_once_and_answers_it(board):
    async with ringing(board) as phone:
        await asyncio.sleep(0.5)
        await phone.say("from Tehran to Shiraz", seconds=0.1, then=0)
        assert not phone.queue and phone.seconds_played < 0.6
        await asyncio.sleep(1)
        assert phone.reply["check"] == TRIP


@pytest.mark.parametrize("yes", ["yes", "yes from Tehran", "1"])
@in_skipped_time
async def test_a_yes_before_the_values_were_played_gets_the_read_back_again(board, yes):
    async with ringing(board) as phone:
        agree = phone.press if yes == "1" else phone.say
        await phone.to_read_back()
        await agree(yes)  # which clears the phone, and so brings back every mark
        assert phone.clears == 1 and phone.queue
        await agree(yes)  # the second time, it goes on through a yes
        assert (phone.clears, len(phone.replies), bookings(board)) == (1, 2, [])
        await phone.listen()
        await agree(yes)
    assert bookings(board) == [TRIP]


@pytest.mark.parametrize(("seconds_played", "counts"), [(1.5, False), (2.05, False), (2.3, True), (3.5, True)])
@in_skipped_time
async def test_a_yes_counts_from_the_end_of_the_last_value(board, seconds_played, counts):
    """The sentence with the values takes 2.16 s, and the question after it 1.86 s."""
    async with ringing(board) as phone:
        await phone.listen()
        before = phone.seconds_played
        await phone.say("from Tehran to Shiraz")
        await asyncio.sleep(seconds_played - (phone.seconds_played - before))
        await phone.say("yes", seconds=1.0)
    assert bookings(board) == [TRIP] * counts


@in_skipped_time
async def test_a_search_takes_a_yes_to_half_an_offer_but_books_only_after_its_read_back(tmp_path):
    settings = Settings("rules", rules_share=0, now=datetime(2027, 3, 5, 4))
    board = Switchboard(Line("timetable", tmp_path, settings), tone_kit(0.06))
    async with ringing(board) as phone:
        for text in ("the earliest bus from Tehran to Shiraz", "yes", "two"):
            if text == "yes":
                assert phone.reply["offer"]
                await phone.say(text)
            else:
                phone.messages.append(Typed(phone.reply["turn"], text))
                await asyncio.sleep(0.5)
        assert phone.reply["say"].endswith("a seat. Shall I book it?")
        await phone.say("book it", then=0.6)
        assert bookings(board) == []
        await asyncio.sleep(0.06 * len(phone.reply["say"].removesuffix(" Shall I book it?")))
        assert phone.queue
        await phone.say("book it")
    assert [(booking["destination"], booking["seats"]) for booking in bookings(board)] == [("Shiraz", 2)]
    board.line.db.close()


@in_skipped_time
async def test_a_yes_said_while_the_read_back_was_being_worked_out_does_not_count(board):
    async with ringing(board) as phone:
        await phone.listen()
        slow(turn=3)
        await phone.say("from Tehran to Shiraz")
        await phone.say("yes", then=10)
        assert phone.reply["check"] == TRIP
    assert bookings(board) == []


@pytest.mark.parametrize(
    ("said", "check"),
    [("to Karaj", {"destination": "Karaj"}), ("yes but to Karaj", {"destination": "Karaj"}), ("no", {})],
)
@in_skipped_time
async def test_a_no_or_a_correction_counts_at_any_moment(board, said, check):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say(said)
        assert (
            phone.reply["turn"] == 3 and phone.reply["check"] != TRIP and phone.reply["check"].items() >= check.items()
        )


@in_skipped_time
async def test_a_typed_yes_counts_only_for_the_reply_on_the_screen(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        phone.messages.append(Typed(1, "yes"))
        await asyncio.sleep(0.2)
        assert bookings(board) == []
        phone.messages.append(Typed(2, "yes"))
        await asyncio.sleep(0.2)
    assert bookings(board) == [TRIP]


@pytest.mark.parametrize("then", ["yes", "no", "1", "hung up", "cut off"])
@in_skipped_time
async def test_nothing_that_happens_while_the_backend_is_asked_doubles_or_loses_the_booking(board_for, then):
    with Webhook() as backend:
        board = board_for(backend={"webhook": backend.url})
        async with ringing(board) as phone:
            await phone.to_read_back()
            await phone.listen()
            slow(turn=4)
            await phone.say("yes")
            if then in ("hung up", "cut off"):
                phone.ending = then
            else:
                await (phone.press if then == "1" else phone.say)(then)
            await phone.call
    assert [order["result"] for order in backend.orders] == bookings(board) == [TRIP]
    assert outcome(board, phone) == "completed"


@pytest.mark.parametrize(
    ("ending", "after", "books"),
    [("hung up", -0.1, False), ("hung up", 0.3, True), ("cut off", 0.3, False), ("cut off", 0.6, False)],
)
@in_skipped_time
async def test_a_finished_yes_books_though_the_caller_hangs_up_before_it_is_recognised(board, ending, after, books):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        slow(timed=2)
        await phone.say("yes", then=after)
        phone.ending = ending
    assert bookings(board) == [TRIP] * books
    assert outcome(board, phone) == ("completed" if books else ending.replace(" ", "_"))
    assert len(stored(board, lessons)) == (books or ending == "hung up")


@in_skipped_time
async def test_an_unheard_yes_does_not_book_by_hanging_up(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say("yes", then=0.3)
    assert (bookings(board), outcome(board, phone)) == ([], "hung_up")


@pytest.mark.parametrize("pause", [0.1, 0.3, 0.8])
@in_skipped_time
async def test_a_caller_who_pauses_and_goes_on_gets_one_answer_to_the_whole(board, pause):
    async with ringing(board) as phone:
        await phone.listen()
        slow(timed=0.8)
        await phone.say("from Tehran", then=pause)
        await phone.say("to Shiraz", then=2)
        assert [reply["check"] for reply in phone.replies] == [{}, TRIP]


@in_skipped_time
async def test_a_caller_who_goes_on_as_the_reply_begins_is_not_talked_over_or_lost(board):
    async with ringing(board) as phone:
        await phone.listen()
        slow(turn=0.5)
        await phone.say("from Tehran", then=0.7)
        before = phone.seconds_played
        await phone.say("to Shiraz", seconds=1, then=0.3)
        assert phone.seconds_played - before < 0.05  # the frame in which it was noticed
        await asyncio.sleep(1)
        assert phone.reply["check"] == TRIP


@in_skipped_time
async def test_recognition_and_the_replys_first_piece_are_done_during_the_pause(board):
    async with ringing(board) as phone:
        await phone.listen()
        slow(timed=0.15, next=0.15)
        before = phone.seconds_played
        await phone.say("from Tehran to Shiraz", then=0.58)
        assert phone.seconds_played > before
    assert board._kit.transcriber.heard == ["from Tehran to Shiraz"]


@in_skipped_time
async def test_a_cough_costs_no_turn_and_endless_noise_ends_with_a_person(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say("COUGH")
        await phone.listen()
        assert len(phone.replies) == 2 and board._kit.voice.said.count(ASKS) == 2
        while not phone.call.done():
            await phone.say("COUGH", then=0.6)
    assert outcome(board, phone) == "handed_off"


@in_skipped_time
async def test_silence_brings_the_question_twice_more_and_then_a_goodbye(board):
    async with ringing(board) as phone:
        await phone.call
    said = board._kit.voice.said
    assert (said.count("Hello."), said.count("Where from?"), said[-1]) == (1, 3, "Goodbye.")
    assert outcome(board, phone) == "hung_up" and not phone.queue and now() < 40


@in_skipped_time
async def test_keys_that_answer_nothing_do_not_hold_the_line(board):
    async with ringing(board) as phone:
        for _ in range(10):
            await phone.press("#", then=4)
        assert phone.call.done()


@in_skipped_time
async def test_frames_that_stop_with_the_speech_still_end_it(board):
    async with ringing(board) as phone:
        phone.sends_frames = False
        await phone.to_read_back()
        await phone.listen()
        await phone.say("yes", seconds=0.12)
    assert bookings(board) == [TRIP]


@pytest.mark.parametrize("fault", ["plays", "reads"])
@in_skipped_time
async def test_a_stalled_peer_is_dropped_and_its_yes_books_nothing(board, fault):
    async with ringing(board) as phone:
        await phone.listen()
        setattr(phone, fault, False)
        await phone.say("from Tehran to Shiraz", then=4.5)
        await phone.say("yes")
        await phone.call
    assert (bookings(board), outcome(board, phone), stored(board, lessons)) == ([], "cut_off", [])


@pytest.mark.parametrize(("echo", "delay"), [(0.5, 0.04), (0.5, 0.6), (0.2, 0.3)])
@in_skipped_time
async def test_the_prompts_echo_is_not_speech_but_the_caller_over_it_is(board, echo, delay):
    async with ringing(board, echo=echo, delay=delay) as phone:
        await phone.listen()
        await asyncio.sleep(2)
        assert (phone.clears, board._kit.transcriber.heard) == (0, [])
        await phone.say("from Tehran to Shiraz", then=3)
        await phone.say("yes", level=0.5)
        assert phone.clears == 1
    assert bookings(board) == [TRIP]


@pytest.mark.parametrize(("keys", "wait"), [("1234#", 0), ("1234", KEY_SECONDS)])
@in_skipped_time
async def test_keys_pressed_slowly_are_one_entry(board_for, keys, wait):
    board = board_for(**WITH_PIN)
    async with ringing(board) as phone:
        await phone.say("from Tehran")
        await phone.press(keys[:2], then=1.6)
        await phone.say("COUGH", then=0)
        await phone.press(["x", "12", *keys[2:]])
        await asyncio.sleep(wait)
        assert [reply["check"].get("pin") for reply in phone.replies] == [None, None, "1234"]
        await phone.press("#")
        assert phone.queue
        await phone.listen()
        await phone.press("11")
    assert bookings(board) == [{"origin": "Tehran", "pin": "1234"}]


@in_skipped_time
async def test_a_side_request_is_answered_or_handed_off_even_over_a_read_back(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.say("luggage")
        assert phone.reply["say"].startswith("One bag each.")
        await phone.say("refund")
        await phone.call
    assert outcome(board, phone) == "handed_off"


@pytest.mark.parametrize("limit", [{"most_calls": 1}, {"settings": {"max_open_calls": 1}}])
@in_skipped_time
async def test_a_caller_past_the_limit_hears_that_it_is_busy_and_the_others_go_on(board_for, limit):
    board = board_for(**limit)
    async with ringing(board) as first:
        async with ringing(board) as second:
            await first.to_read_back()
            await second.call
        assert second.replies == [{"busy": "Sorry, the line is busy just now."}] and second.seconds_played > 1.9
    async with ringing(board) as third:
        await third.to_read_back()


@in_skipped_time
async def test_saturated_cores_turn_new_callers_away_until_they_catch_up(board):
    phones = [Phone() for _ in range(3 * board.workers.recognition.cores)]
    calls = [asyncio.create_task(board.answer(phone)) for phone in phones]
    await asyncio.sleep(0.1)
    slow(timed=3)
    await asyncio.gather(*(phone.say("from Tehran to Shiraz") for phone in phones))
    async with ringing(board) as late:
        assert "busy" in late.reply
    await asyncio.sleep(3)
    assert all(phone.reply["check"] == TRIP for phone in phones)
    async with ringing(board) as later:
        assert later.reply["turn"] == 1
    for phone in phones:
        phone.ending = "hung up"
    await asyncio.gather(*calls)


@in_skipped_time
async def test_a_short_outage_of_the_database_is_waited_out_and_a_broken_recogniser_cuts_off(board, monkeypatch):
    turn, faults = board.line.turn, [Unavailable("away")]

    def flaky(*arguments):
        reply = turn(*arguments)
        if faults:
            raise faults.pop()
        return reply

    monkeypatch.setattr(board.line, "turn", flaky)
    async with ringing(board) as phone:
        await phone.say("from Tehran to Shiraz", then=4)
        assert (phone.reply["turn"], phone.reply["check"]) == (2, TRIP)
        board._kit.transcriber.hear = None
        await phone.say("no")
        assert phone.call.done()
    assert outcome(board, phone) == "cut_off"


@in_skipped_time
async def test_an_edited_task_is_heard_and_spoken_even_if_its_new_voice_is_missing(open_line, tmp_path):
    def load(script):
        if script.task.speech.voice:
            raise InputError("there is no such voice")
        return tone_kit(0.06)(script)

    board = Switchboard(open_line(), load)
    upkeep, first_kit = Upkeep(board.line), board._kit
    write_task(tmp_path, prompts={"greeting": "Welcome."}, speech={"voice": "espeak:none"})
    upkeep.watch_task()
    async with ringing(board) as phone:
        await phone.to_read_back()
    assert board._kit.voice.said[0] == "Welcome." and first_kit.voice.said == []


@in_skipped_time
async def test_a_call_that_was_ended_from_elsewhere_says_goodbye(board):
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        board.line.hang_up(phone.reply["call"])
        await phone.say("yes")
        await phone.call
    assert (bookings(board), board._kit.voice.said[-1]) == ([], "Goodbye.")


@in_skipped_time
async def test_kept_audio_leaves_out_private_turns_and_goes_with_the_transcript(board_for, database, monkeypatch):
    slots = {"origin": SLOTS["origin"], "pin": {"kind": "digits", "length": 4, "private": True}}
    board = board_for(
        **WITH_PIN | {"slots": slots}, actions=["ask", "hand_off"], speech={"keep_audio": True}, data=database
    )
    for _ in range(2):
        async with ringing(board) as phone:
            for said in ("COUGH", "from Tehran", "one two three four", "yes"):
                await phone.listen()
                await phone.say(said)
    assert bookings(board) == [{"origin": "Tehran", "pin": "1234"}] * 2
    assert [row.number for row in stored(board, audio)] == [3, 3]
    with wave.open(io.BytesIO(stored(board, audio)[0].wav)) as file:
        assert file.getnframes() / file.getframerate() == pytest.approx(0.48, abs=0.05)

    records.erase(board.line.db, phone.reply["call"])
    assert len(stored(board, audio)) == 1
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    Upkeep(board.line).tidy()
    assert stored(board, audio) == []


@pytest.mark.parametrize("yes", ["yes", "1"])
@in_skipped_time
async def test_a_yes_ends_the_call_only_once_the_question_about_leaving_was_heard(board_for, yes):
    board = board_for(side_requests={})
    async with ringing(board) as phone:
        agree = phone.press if yes == "1" else phone.say
        await phone.to_read_back()
        await phone.listen()
        await phone.say("cancel my ticket")
        await agree(yes)
        assert phone.reply["say"].endswith("Shall I end the call, with nothing booked?")
        await phone.listen()
        await agree(yes)
        await phone.call
    assert (bookings(board), board._kit.voice.said[-2:]) == ([], ["Nothing is booked.", "Goodbye."])


@in_skipped_time
async def test_after_the_question_about_leaving_the_read_back_must_be_heard_again(board_for):
    board = board_for(side_requests={})
    async with ringing(board) as phone:
        await phone.to_read_back()
        await phone.listen()
        for said in ("cancel my ticket", "no", "yes"):
            await phone.say(said)
        assert bookings(board) == [] and phone.reply["check"] == TRIP
        await phone.listen()
        await phone.say("yes")
    assert bookings(board) == [TRIP]
