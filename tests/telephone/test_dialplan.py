"""The shipped dialplan, run by a stand-in for Asterisk against a real server."""

import asyncio
import time

import pytest
from line.ringing import SLOTS, TRIP
from telephone.dialplan import Pbx
from telephone.served import (
    NO_CALL_BACK,
    TOKENS,
    announced,
    bookings,
    latest,
    outcome,
    read_back_heard,
    said,
    served,
    taught,
    turn,
)
from telephone.stand_ins import tone
from telephone.wires import TwilioClient, until

from sokhan.line.audio import asterisk, audio_input, audiosocket
from sokhan.line.people import hand_offs
from sokhan.line.web.access import Tokens

NOBODY_FREE = ["Sorry, nobody can take your call just now.", "Please ring again later.", "Goodbye."]
PROMISE = "I will put you through to a person."


@served()
async def test_a_booking_ends_with_no_person_and_the_token_is_not_logged(exchange):
    async with Pbx(exchange, TOKENS.caller, "+98 912 000 0000") as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        handset.write(0x03, b"1")
    assert (bookings(exchange), pbx.reached) == ([(TRIP, "+98 912 000 0000")], [])
    assert "Set(OUTCOME=completed)" in pbx.log and TOKENS.caller not in "".join(pbx.log)


@served(tokens=Tokens(TOKENS.operator))
async def test_a_caller_who_says_goodbye_hears_that_nothing_is_booked_and_gets_no_person(exchange):
    async with Pbx(exchange, token="") as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        before = len(handset.audible)
        await handset.say(tone("goodbye"))
    assert (said(exchange)[-2:], pbx.reached, len(pbx.legs)) == (["Nothing is booked.", "Goodbye."], [], 1)
    assert 0.02 * (len(handset.audible) - before) >= 0.004 * len("Nothing is booked. Goodbye.")


@served()
async def test_a_hang_up_teaches_and_a_socket_that_closes_on_a_live_caller_does_not(exchange):
    async def ring(hangs_up):
        async with Pbx(exchange, TOKENS.caller) as pbx:
            await turn(exchange, handset := await pbx.answered(), 1)
            pbx.gone = hangs_up
            pbx.close_socket()
        await turn(exchange, handset, 2)
        return pbx.reached, "Set(OUTCOME=cut_off)" in pbx.log, handset.call in taught(exchange)

    left, lost = ([], False, True), (["person"], True, False)
    assert await asyncio.gather(*map(ring, [True, False] * 7)) == [left, lost] * 7


@served()
async def test_the_question_may_overtake_the_closing_of_the_socket(exchange, monkeypatch):
    monkeypatch.setattr(asterisk, "CLOSING_SECONDS", 60)
    async with (await announced(exchange)).connected() as handset:
        await turn(exchange, handset, 1)
        asking = asyncio.create_task(outcome(exchange, handset))
        await asyncio.sleep(0.2)
    assert await asking == "cut_off"
    await turn(exchange, handset, 2)
    assert taught(exchange) == []


@served()
async def test_a_call_that_is_lost_with_its_asterisk_teaches_nothing(exchange, monkeypatch):
    monkeypatch.setattr(audiosocket, "WORD_SECONDS", 0.1)
    async with Pbx(exchange, TOKENS.caller) as pbx:
        await turn(exchange, handset := await pbx.answered(), 1)
        pbx.frozen = pbx.gone = True  # so no request comes
    await turn(exchange, handset, 2)
    assert taught(exchange) == []


@pytest.mark.parametrize(("person", "reached"), [("free", "person"), ("busy", "vm-nobodyavail&vm-goodbye")])
@served()
async def test_the_caller_of_a_frozen_line_gets_a_person_or_a_recorded_message(exchange, person, reached):
    async with Pbx(exchange, TOKENS.caller, person=person) as pbx:
        await turn(exchange, await pbx.answered(), 1)
        pbx.frozen = True
    assert pbx.reached == [reached] and said(exchange).count("Where from?") <= 1


@served()
async def test_a_yes_that_waited_in_the_socket_of_a_frozen_line_books_nothing(exchange, monkeypatch):
    async with Pbx(exchange, TOKENS.caller) as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        monkeypatch.setattr(audio_input, "FROZEN_SECONDS", 0.2)
        handset.write(0x03, b"1")
        time.sleep(0.3)  # the server shares this thread
    await turn(exchange, handset, 3)
    assert (bookings(exchange), taught(exchange), pbx.reached) == ([], [], ["person"])


@served()
async def test_the_persons_display_says_why_and_what_is_known(exchange):
    async with Pbx(exchange, TOKENS.caller) as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        handset.write(0x03, b"0")
    assert "Set(CALLERID(name)=The caller asked for a person. From Tehran, to Shiraz.)" in pbx.log
    assert f"Set(__SOKHAN_CALL={handset.call})" in pbx.log and pbx.reached == ["person"]


@pytest.mark.parametrize("person", ["busy", None])
@served()
async def test_a_caller_whom_nobody_takes_is_rung_back_on_their_own_number(exchange, person):
    async with Pbx(exchange, TOKENS.caller, person=person) as pbx:
        await (handset := await pbx.answered()).prompt()
        handset.write(0x03, b"0")
        await until(lambda: any("ring you back on" in each for each in said(exchange)))
        await pbx.legs[-1].prompt(after=time.monotonic() - 0.05)
        pbx.legs[-1].write(0x03, b"1")
    with exchange.board.line.db.read() as connection:
        assert hand_offs.find(connection, handset.call).number == pbx.number
    assert said(exchange)[-2:] == ["We will ring you back.", "Goodbye."] and pbx.reached == []


@pytest.mark.parametrize(
    ("person", "reached", "last_words"),
    [
        ("free", ["person"], [PROMISE]),
        ("busy", [], [PROMISE, *NOBODY_FREE]),
        (None, [], ["Nothing is booked.", "Goodbye."]),
    ],
)
@served(NO_CALL_BACK)
async def test_a_caller_who_asks_for_a_person_gets_one_or_hears_why_not(exchange, person, reached, last_words):
    async with Pbx(exchange, TOKENS.caller, person=person) as pbx:
        await (handset := await pbx.answered()).prompt()
        handset.write(0x03, b"0")
    assert (pbx.reached, said(exchange)[-len(last_words) :]) == (reached, last_words)
    assert pbx.legs[-1].audible and (PROMISE in said(exchange)) == bool(person)


@pytest.mark.parametrize("person", ["free", "busy"])
@served(pace=0.01)
async def test_a_caller_who_is_cut_off_from_the_confirmation_gets_a_person_or_hears_it_again(exchange, person):
    async with Pbx(exchange, TOKENS.caller, person=person) as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        handset.write(0x03, b"1")
        await until(lambda: "Thank you, that is done." in said(exchange))
        pbx.close_socket()
    expected = (["person"], 1) if person == "free" else ([], 2)
    assert (pbx.reached, said(exchange).count("Thank you, that is done.")) == expected
    assert len(bookings(exchange)) == 1


@served()
async def test_nothing_counts_while_the_line_is_on_hold_and_the_read_back_is_then_said_again(exchange):
    async with Pbx(exchange, TOKENS.caller) as pbx:
        await read_back_heard(exchange, handset := await pbx.answered())
        pbx.held, polls = True, pbx.log.count("Wait(1)")
        await until(lambda: pbx.log.count("Wait(1)") > polls + 2)
        spoke = await handset.say(tone("yes"))  # as the hold music may
        await asyncio.sleep(0.8)
        pbx.held = False
        await handset.prompt(after=spoke)
        assert latest(exchange, handset)["turn"] == 2 and said(exchange).count("Shall I book that for you now?") == 2
        await handset.say(tone("yes"))
    assert len(bookings(exchange)) == 1


@served(
    task={
        "slots": {"origin": SLOTS["origin"], "phone": {"kind": "digits", "from_caller": True}},
        "read_back": "{origin}, {phone}. Right?",
    }
)
async def test_a_withheld_number_or_a_name_is_asked_for_on_both_exchanges(exchange):
    async def asked_next(handset):
        await turn(exchange, handset, 1)
        await handset.say(tone("from Tehran"))
        reply = await turn(exchange, handset, 2)
        return reply["ask"], reply["check"].get("phone")

    async def through_asterisk(number):
        async with Pbx(exchange, TOKENS.caller, number) as pbx:
            asked, pbx.gone = await asked_next(await pbx.answered()), True
        return asked

    async def through_twilio(number):
        async with (await TwilioClient(exchange.client, f"CA{number}", number).dial()).connected() as handset:
            return await asked_next(handset)

    numbers = ["+15005550006", "anonymous", "+266696687", "+7378742833", "client:agent7", "Restricted", ""]
    for ring in (through_asterisk, through_twilio):
        assert await asyncio.gather(*map(ring, numbers)) == [([], "15005550006")] + [(["phone"], None)] * 6
