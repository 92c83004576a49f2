"""A server with all three channels on loopback, with tones for speech."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from inspect import signature as parameters_of
from types import SimpleNamespace
from uuid import UUID

import httpx
import uvicorn
from line.ringing import TRIP
from sqlalchemy import select
from telephone.stand_ins import tone, tone_kit
from telephone.wires import AUTH_TOKEN, PUBLIC, until

from benchmarks.harness.telephone_clients import AsteriskClient
from sokhan.line import call_store, records
from sokhan.line.audio.asterisk import Asterisk
from sokhan.line.audio.browser import browser_router
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.audio.twilio import Twilio
from sokhan.line.store.schema import lessons
from sokhan.line.web.access import Tokens
from sokhan.line.web.app import bind, create_app

TOKENS = Tokens(operator="o" * 16, caller="c" * 16)
PERSON = "+15005550009"
NO_CALL_BACK = {"hand_off": {"call_back": False}}


@asynccontextmanager
async def serving(line, pace=0.004, most_calls=20, tokens=TOKENS, person=PERSON):
    board = Switchboard(line, tone_kit(pace), most_calls)
    with bind("127.0.0.1", 0) as http, bind("127.0.0.1", 0) as tcp:
        asterisk = Asterisk(board)
        routers = [browser_router(board), asterisk.router(tcp), Twilio(board, PUBLIC, AUTH_TOKEN, person).router()]
        server = uvicorn.Server(uvicorn.Config(create_app(line, tokens, 0, routers), log_config=None))
        running = asyncio.create_task(server.serve([http]))
        await until(lambda: server.started)
        url, headers = f"http://127.0.0.1:{http.getsockname()[1]}", {"Authorization": f"Bearer {TOKENS.caller}"}
        try:
            async with httpx.AsyncClient(base_url=url, headers=headers, trust_env=False, timeout=60) as client:
                yield SimpleNamespace(
                    board=board, client=client, port=tcp.getsockname()[1], server=server, asterisk=asterisk
                )
        finally:
            server.should_exit = True
            await running


def served(task=None, **how):
    """The test is a coroutine whose first argument is a running server. It fails if the server logs an exception."""

    def decorate(test):
        @wraps(test)
        def run(open_line, caplog, **fixtures):
            async def main():
                async with serving(open_line(**task or {}), **how) as exchange:
                    await test(exchange, **fixtures)

            asyncio.run(main())
            assert not [record for record in caplog.records if record.exc_info]

        own = list(parameters_of(test).parameters.values())[1:]
        ours = list(parameters_of(run, follow_wrapped=False).parameters.values())[:2]
        run.__signature__ = parameters_of(test).replace(parameters=[*ours, *own])
        return run

    return decorate


async def announced(exchange, caller=""):
    response = await exchange.client.post("/v1/asterisk/calls", data={"caller": caller})
    return AsteriskClient(exchange.port, UUID(response.raise_for_status().text))


async def outcome(exchange, handset):
    return (await exchange.client.get(f"/v1/asterisk/calls/{UUID(handset.call)}")).raise_for_status().text


def latest(exchange, handset):
    return call_store.stored_turn(exchange.board.line.db, handset.call) and exchange.board.line.final_reply(
        handset.call
    )


async def turn(exchange, handset, number):
    return await until(lambda: (reply := latest(exchange, handset)) and reply["turn"] == number and reply)


async def read_back_heard(exchange, handset):
    await handset.prompt()
    spoke = await handset.say(tone("from Tehran to Shiraz"))
    assert (await turn(exchange, handset, 2))["check"] == TRIP
    await handset.prompt(after=spoke)


def bookings(exchange):
    return [(each["result"], each["caller"]) for each in records.results(exchange.board.line.db, 100)]


def taught(exchange):
    """The calls that the learner is given."""
    with exchange.board.line.db.read() as connection:
        return list(connection.scalars(select(lessons.c.call)))


def said(exchange):
    return exchange.board._kit.voice.said
