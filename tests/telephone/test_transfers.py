"""Passing a caller on through Twilio, and the channels that have nobody to pass to."""

import asyncio
import json
from uuid import uuid4

import pytest
from telephone.served import NO_CALL_BACK, PERSON, TOKENS, said, served, taught, turn
from telephone.wires import PUBLIC, TwilioClient, until
from websockets import connect

from benchmarks.harness.telephone_clients import AsteriskClient
from sokhan.line.audio import twilio

NOBODY_FREE = "Sorry, nobody can take your call just now."
NO_PERSON = "Sorry, there is nobody to put you through to here."
LINES_OWN_NUMBER = "+15005550001"


async def asks_for_a_person(exchange, sid="CA1", number="+15005550006"):
    async with (await TwilioClient(exchange.client, sid, number).dial()).connected() as handset:
        await handset.prompt()
        await handset.tell("dtmf", digit="0")
        await until(handset.closed.is_set)
    return handset


@served()
async def test_the_person_is_shown_the_callers_number_or_else_the_lines_own(exchange):
    async def shown(number):
        handset = await asks_for_a_person(exchange, f"CA{number}", number)
        assert await handset.routed() == ("Dial", PERSON)
        return handset.verb.get("callerId")

    numbers = ["+15005550006", "anonymous", "+266696687", "+7378742833", "client:agent7", "sip:15005550006@pbx", ""]
    assert await asyncio.gather(*map(shown, numbers)) == ["+15005550006"] + [LINES_OWN_NUMBER] * 6


@served()
async def test_the_person_hears_why_the_call_has_come_from_an_address_that_cannot_be_guessed(exchange):
    handset = await asks_for_a_person(exchange)
    await handset.routed()
    (play,) = await handset.post(handset.verb.find("Number").get("url"))
    path = play.text.removeprefix(PUBLIC)
    heard, guessed = await exchange.client.get(path), await exchange.client.get(f"{path[:-32]}{'0' * 32}")
    assert (heard.content[:4], guessed.status_code) == (b"RIFF", 403)
    assert said(exchange)[-1] == "The caller asked for a person."


@served()
async def test_twilios_caller_is_asked_for_a_number_if_the_person_does_not_answer(exchange):
    handset = await asks_for_a_person(exchange)
    await handset.routed()
    assert await handset.dialled("no-answer") == "Connect"
    await handset.follow()
    assert "Shall we ring you back on 15005550006?" in said(exchange)


@served(NO_CALL_BACK)
async def test_twilios_caller_hears_a_message_unless_the_person_answered(exchange):
    handset = await asks_for_a_person(exchange)
    await handset.routed()
    assert await handset.dialled("completed") == "Hangup"
    for count, status in enumerate(["busy", "no-answer", "failed"], 1):
        await (handset := await asks_for_a_person(exchange, f"CA{status}")).routed()
        assert await handset.dialled(status) == "Connect"
        await handset.follow()
        assert said(exchange).count(NOBODY_FREE) == count


@pytest.mark.parametrize("ending", ["aborted", "closed", "stopped"])
@served()
async def test_a_caller_whom_twilio_still_has_was_cut_off_however_the_stream_ended(exchange, ending):
    handset = await TwilioClient(exchange.client).dial()
    await handset.open()
    await turn(exchange, handset, 1)
    if ending == "aborted":
        handset.socket.transport.abort()
    else:
        await (handset.close() if ending == "stopped" else handset.socket.close())
    assert await handset.routed() == ("Dial", PERSON)
    await turn(exchange, handset, 2)
    assert taught(exchange) == []


@served()
async def test_only_twilios_stop_is_a_hang_up_that_teaches(exchange, monkeypatch):
    monkeypatch.setattr(twilio, "WORD_SECONDS", 0.1)
    left, lost = [await TwilioClient(exchange.client, sid).dial() for sid in "AB"]
    async with left.connected(), lost.connected():
        await lost.prompt()
        await lost.socket.close()
    for handset in (left, lost):
        await turn(exchange, handset, 2)
    assert taught(exchange) == [left.call]


@served(NO_CALL_BACK, person=None)
async def test_twilio_with_no_person_promises_none_and_tells_a_caller_who_was_cut_off(exchange):
    assert await (await asks_for_a_person(exchange)).routed() == ("Hangup", None)
    assert said(exchange)[-3:] == [NO_PERSON, "Nothing is booked.", "Goodbye."]
    async with (await TwilioClient(exchange.client, "lost").dial()).connected() as lost:
        await lost.prompt()
        lost.socket.transport.abort()
    assert await lost.routed() == ("Connect", None)
    await lost.follow()
    assert NOBODY_FREE in said(exchange)


@served(NO_CALL_BACK)
async def test_the_page_and_a_call_that_was_not_announced_promise_no_person(exchange):
    async with connect(f"ws://127.0.0.1:{exchange.client.base_url.port}/v1/audio", proxy=None) as page:
        await page.send(json.dumps({"rate": 8000, "token": TOKENS.caller}))
        await page.send(json.dumps({"turn": 1, "text": "a person, please"}))
        await until(lambda: NO_PERSON in said(exchange))
    async with AsteriskClient(exchange.port, uuid4()).connected() as handset:
        await handset.prompt()
        handset.write(0x03, b"0")
        await until(handset.closed.is_set)
    assert said(exchange).count(NO_PERSON) == 2
