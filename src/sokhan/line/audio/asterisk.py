"""Taking Asterisk's calls: the AudioSocket listener, and the routes for the dialplan in deploy/asterisk.conf."""

import asyncio
import logging
import re
import socket
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address
from urllib.parse import parse_qsl
from uuid import UUID, uuid4

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import PlainTextResponse

from sokhan.line.audio.audiosocket import ID, AudioSocket, read_message
from sokhan.line.audio.channel import OPENING_SECONDS
from sokhan.line.audio.endings import ending, is_left_open
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.web.access import CallersLine
from sokhan.line.web.calls import caller_number

CLOSING_SECONDS = 1.0
"""Asterisk closes the socket on another thread, so the dialplan's question may come this far ahead."""
_ANNOUNCED_SECONDS, _MOST_ANNOUNCED = 60, 10_000
_UNSAFE, _LONGEST_BRIEF = re.compile(r"[^\w .,:/+\u060c\u200c-]"), 250

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class _Announced:
    caller: str | None = None
    transfers: bool = False
    reports_hang_up: bool = False
    farewell_to: str | None = None  # a call that is over, whose caller is to hear some last words
    expires: float = field(default_factory=lambda: time.monotonic() + _ANNOUNCED_SECONDS)


class Asterisk:
    """AudioSocket has no authentication, so it answers only loopback and the `allowed` networks."""

    def __init__(self, board: Switchboard, allowed: Sequence[IPv4Network | IPv6Network] = ()) -> None:
        self._board, self._allowed = board, allowed
        self._announced: dict[UUID, _Announced] = {}
        self._connections: dict[AudioSocket, asyncio.Task[None]] = {}
        self._calls: dict[UUID, AudioSocket] = {}  # the announced ones among them

    def admits(self, host: str) -> bool:
        address = ip_address(host)
        address = getattr(address, "ipv4_mapped", None) or address
        return address.is_loopback or any(address in network for network in self._allowed)

    def router(self, listener: socket.socket) -> APIRouter:
        """The dialplan's routes. `listener` is served for as long as they are."""

        @asynccontextmanager
        async def serving(_: FastAPI) -> AsyncIterator[None]:
            # A small buffer, so that a peer that has stopped reading is noticed within seconds.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
            server = await asyncio.start_server(self._connected, sock=listener)
            log.info("AudioSocket is on port %d", listener.getsockname()[1])
            yield
            server.close()
            for channel in self._connections:
                channel.cut("the server is stopping")
            await asyncio.gather(*self._connections.values())

        router = APIRouter(
            prefix="/v1/asterisk/calls", tags=["telephone"], lifespan=serving, default_response_class=PlainTextResponse
        )
        router.add_api_route("", self.announce_call, methods=["POST"])
        router.add_api_route("/{uuid}", self.call_outcome)
        router.add_api_route("/{uuid}/watch", self.watch_call, methods=["POST"])
        router.add_api_route("/{uuid}/hangup", self.report_hang_up, methods=["POST"])
        router.add_api_route("/{uuid}/brief", self.brief_the_person, methods=["POST"])
        router.add_api_route("/{uuid}/farewell", self.announce_farewell, methods=["POST"])
        return router

    async def announce_call(self, _: CallersLine, request: Request) -> str:
        """Takes a form with `caller`, `transfers` and `reports_hangup`, and gives the UUID to dial."""
        form = await _form(request)
        caller = caller_number(form.get("caller", ""))
        return self._announce(_Announced(caller, form.get("transfers") != "0", form.get("reports_hangup") == "1"))

    async def call_outcome(self, line: CallersLine, uuid: UUID) -> str:
        """One word: the outcome, or `busy`, `open` or `cut_off`. Asking says that the caller is still there."""
        if channel := self._calls.get(uuid):
            carrying = self._connections[channel]
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSING_SECONDS):
                    await channel.ended.wait()
                    channel.explain(hung_up=False)
                    await asyncio.wait([carrying])
            if not channel.ended.is_set():
                return "open"
        return await to_thread.run_sync(ending, line.db, uuid.hex)

    async def watch_call(self, _: CallersLine, uuid: UUID, request: Request) -> str:
        """Takes a form with `held`, 1 while the caller has the line on hold. Any answer shows that it is not frozen."""
        held = (await _form(request)).get("held") == "1"
        if channel := self._calls.get(uuid):
            channel.hold(held)
        return "ok"

    async def report_hang_up(self, _: CallersLine, uuid: UUID) -> str:
        """The caller has hung up."""
        if channel := self._calls.get(uuid):
            channel.explain(hung_up=True)
        return "ok"

    async def brief_the_person(self, _: CallersLine, uuid: UUID) -> str:
        """A person is about to be rung. Gives why and what is known, with no mark that a dialplan or SIP reads."""
        return _UNSAFE.sub("", await self._board.brief(uuid.hex))[:_LONGEST_BRIEF]

    async def announce_farewell(self, _: CallersLine, uuid: UUID) -> str:
        """Gives a UUID to dial when no person could take the call, at which the line says so and takes a number."""
        return self._announce(_Announced(farewell_to=uuid.hex))

    def _announce(self, call: _Announced) -> str:
        now, waiting = time.monotonic(), self._announced
        while waiting and (waiting[oldest := next(iter(waiting))].expires < now or len(waiting) > _MOST_ANNOUNCED):
            del waiting[oldest]
        waiting[uuid := uuid4()] = call
        return str(uuid)

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task, peer = asyncio.current_task(), writer.get_extra_info("peername")
        assert task
        self._connections[channel := AudioSocket(reader, writer)] = task
        try:
            if not peer or not self.admits(peer[0]):
                return log.warning("AudioSocket refused %s, which --audiosocket-from does not list", peer and peer[0])
            kind, payload = await asyncio.wait_for(read_message(reader), OPENING_SECONDS)
            if kind == ID and len(payload) == 16:
                writer.transport.set_write_buffer_limits(0)
                async with channel.running():
                    await self._carry(UUID(bytes=payload), channel)
        except TimeoutError:
            pass
        finally:
            del self._connections[channel]
            writer.transport.abort()
        return None

    async def _carry(self, uuid: UUID, channel: AudioSocket) -> None:
        announced = self._announced.pop(uuid, None)
        left_open = not announced and await to_thread.run_sync(is_left_open, self._board.line.db, uuid.hex)
        match announced:
            case None if left_open and uuid not in self._calls:  # dialled again, after its server was killed
                with self._carrying(uuid, channel):
                    await self._board.resume(channel, uuid.hex)
            case None:  # it may be a UUID that the dialplan uses for every call, and has no outcome to route by
                channel.explain(hung_up=True)
                await self._board.answer(channel)
            case _Announced(farewell_to=str(call_id)):
                await self._board.bid_farewell(channel, call_id)
            case _Announced() as call:
                channel.reports_hang_up = call.reports_hang_up
                with self._carrying(uuid, channel):
                    await self._board.answer(channel, call.caller, uuid.hex, call.transfers)

    @contextmanager
    def _carrying(self, uuid: UUID, channel: AudioSocket) -> Iterator[None]:
        self._calls[uuid] = channel
        try:
            yield
        finally:
            del self._calls[uuid]


async def _form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))
