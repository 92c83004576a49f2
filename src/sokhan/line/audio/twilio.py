"""Twilio Media Streams: a webhook that answers with TwiML, then JSON messages of μ-law audio over a WebSocket.

No server remembers anything between the requests of a call, as its id follows from Twilio's own.
"""

import asyncio
import hmac
import logging
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from anyio import move_on_after, to_thread
from fastapi import APIRouter, HTTPException, Request, Response, WebSocket
from pydantic_core import from_json
from starlette.requests import HTTPConnection

from sokhan.line.audio.channel import OPENING_SECONDS, WORD_SECONDS, CutOff, Incoming, Key, Played
from sokhan.line.audio.endings import BOOKED, ending
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.audio.websocket import REFUSED, WebSocketChannel
from sokhan.line.call_store import NoSuchCall
from sokhan.line.caller_id import telephone_number
from sokhan.line.store.database import Unavailable
from sokhan.line.web.access import CallId
from sokhan.line.web.calls import caller_number
from sokhan.speech.sound import Sound, from_mulaw, to_mulaw, to_wav

PATH = "/v1/twilio"
_OVER = (*BOOKED, "hung_up")  # any other outcome goes to a person
_UNFINISHED = ("busy", "cut_off")  # the caller has heard no goodbye
_ANSWERED = ("completed", "answered")
_STORING_SECONDS = 1.0
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError)

log = logging.getLogger("sokhan")


def signature(token: str, url: str, form: Iterable[tuple[str, str]] = ()) -> str:
    """What Twilio puts in X-Twilio-Signature."""
    signed = url + "".join(name + value for name, value in sorted(set(form)))
    return b64encode(hmac.digest(token.encode(), signed.encode(), "sha1")).decode()


class MediaStream(WebSocketChannel):
    _stream = ""

    async def started(self) -> dict[str, str] | None:
        """The stream's parameters, or None if it does not start as it should."""
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                sent = from_json(await self.receive() or "")
                start = (from_json(await self.receive() or "") if sent["event"] == "connected" else sent)["start"]
            self._stream = str(start["streamSid"])
            return {name: str(value) for name, value in start.get("customParameters", {}).items()}
        except (*_MALFORMED, TimeoutError, CutOff):
            return None

    async def incoming(self) -> AsyncIterator[Incoming]:
        while (content := await self.receive()) is not None:
            try:
                sent = from_json(content)
                if sent["event"] == "stop":
                    return
                meaning = self._meaning(sent["event"], sent[sent["event"]])
            except _MALFORMED:
                meaning = None
            yield meaning
        raise CutOff("its WebSocket closed with no `stop`")

    async def hung_up(self) -> bool:
        """If the caller is still there, Twilio meanwhile asks for the outcome, which ends the call as cut off."""
        await asyncio.sleep(WORD_SECONDS)
        return True

    async def play(self, samples: np.ndarray) -> None:
        for start in range(0, len(samples), self.rate):
            payload = b64encode(to_mulaw(samples[start : start + self.rate])).decode()
            await self._tell("media", media={"payload": payload})

    async def mark(self, name: str) -> None:
        await self._tell("mark", mark={"name": name})

    async def clear(self) -> None:
        await self._tell("clear")

    def _meaning(self, event: str, body: dict[str, Any]) -> Incoming:
        if event == "media" and body.get("track", "inbound") == "inbound":
            return Sound(from_mulaw(b64decode(body["payload"], validate=True)), self.rate)
        if event == "dtmf":
            return Key(str(body["digit"]))
        return Played(str(body["name"])) if event == "mark" else None

    async def _tell(self, event: str, **body: dict[str, str]) -> None:
        await self.send({"event": event, "streamSid": self._stream, **body})


class Twilio:
    """`url` is this server as Twilio reaches it. Signatures are checked against that, whatever a proxy rewrites."""

    def __init__(self, board: Switchboard, url: str, token: str, person: str | None = None) -> None:
        assert token
        self._board, self._url, self._token, self._person = board, url.rstrip("/"), token, person

    def router(self) -> APIRouter:
        router = APIRouter(prefix=PATH, include_in_schema=False)
        router.add_api_route("", self._ring, methods=["POST"])
        router.add_api_route("/outcome", self._route, methods=["POST"])
        router.add_api_route("/brief/{call}", self._brief, methods=["POST"])
        router.add_api_route("/brief/{call}/{key}", self._spoken_brief)
        router.add_api_route("/dialled", self._dialled, methods=["POST"])
        router.add_api_websocket_route("/stream/{call}", self._stream)
        router.add_api_websocket_route("/farewell/{call}", self._farewell)
        return router

    async def _ring(self, request: Request) -> Response:
        form, twiml = await self._signed_form(request), Element("Response")
        stream = self._connect(twiml, "stream", form)
        SubElement(stream, "Parameter", name="caller", value=caller_number(form.get("From", "")) or "")
        SubElement(twiml, "Redirect", method="POST").text = f"{self._url}{PATH}/outcome"
        return _answer(twiml)

    async def _stream(self, socket: WebSocket, call: str) -> None:
        channel = MediaStream(socket)
        if (parameters := await self._opened(socket, channel)) is not None:
            await self._board.answer(channel, caller_number(parameters.get("caller", "")), call, bool(self._person))
        await channel.close()

    async def _route(self, request: Request) -> Response:
        """Twilio comes here only while it has the caller, so a call that is still open was cut off."""
        form, twiml, line = await self._signed_form(request), Element("Response"), self._board.line
        call_id = self._call_id(form)
        with suppress(NoSuchCall, Unavailable), move_on_after(_STORING_SECONDS):
            await to_thread.run_sync(line.hang_up, call_id, True, abandon_on_cancel=True)
        outcome = await to_thread.run_sync(ending, line.db, call_id)
        if self._person and outcome not in _OVER:
            # Left to itself, Twilio passes on a withheld number or a client's name, and the call may be refused.
            shown = next(filter(_is_dialable, (form.get("From", ""), form.get("To", ""))), self._person)
            dial = SubElement(twiml, "Dial", callerId=shown, action=f"{self._url}{PATH}/dialled")
            brief = {"url": f"{self._url}{PATH}/brief/{call_id}"} if await self._board.brief(call_id) else {}
            SubElement(dial, "Number", brief).text = self._person
        elif outcome in _UNFINISHED:
            self._connect(twiml, "farewell", form)
        else:
            SubElement(twiml, "Hangup")
        return _answer(twiml)

    async def _brief(self, request: Request, call: CallId) -> Response:
        """The person hears this as they answer, before they are joined to the caller."""
        await self._signed_form(request)
        twiml = Element("Response")
        SubElement(twiml, "Play").text = f"{self._url}{PATH}/brief/{call}/{self._keyed(f'brief {call}')}"
        return _answer(twiml)

    async def _spoken_brief(self, call: CallId, key: str) -> Response:
        """Twilio's voices have no Persian. It need not sign a request for audio, so the address holds a key."""
        if not hmac.compare_digest(key.encode(), self._keyed(f"brief {call}").encode()):
            raise HTTPException(403, "this needs the address that Twilio was given")
        return Response(to_wav(await self._board.aloud(await self._board.brief(call))), media_type="audio/wav")

    async def _dialled(self, request: Request) -> Response:
        form, twiml = await self._signed_form(request), Element("Response")
        if form.get("DialCallStatus") in _ANSWERED:
            SubElement(twiml, "Hangup")
        else:
            self._connect(twiml, "farewell", form)
        return _answer(twiml)

    async def _farewell(self, socket: WebSocket, call: str) -> None:
        channel = MediaStream(socket)
        if await self._opened(socket, channel) is not None:
            await self._board.bid_farewell(channel, call)
        await channel.close()

    def _connect(self, twiml: Element, route: str, form: dict[str, str]) -> Element:
        """The call is in the address, so a signature opens one stream and no other."""
        url = f"{_as_websocket(self._url)}{PATH}/{route}/{self._call_id(form)}"
        return SubElement(SubElement(twiml, "Connect"), "Stream", url=url)

    async def _opened(self, socket: WebSocket, channel: MediaStream) -> dict[str, str] | None:
        if not self._is_signed(socket, _as_websocket(self._url)):
            await channel.close(REFUSED)
            return None
        await socket.accept()
        return await channel.started()

    def _call_id(self, form: dict[str, str]) -> str:
        if not form.get("CallSid"):
            raise HTTPException(422, "CallSid: it is missing")
        return self._keyed(form["CallSid"])

    def _keyed(self, text: str) -> str:
        return hmac.digest(self._token.encode(), text.encode(), "sha256").hex()[:32]

    async def _signed_form(self, request: Request) -> dict[str, str]:
        form = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
        if not self._is_signed(request, self._url, form):
            raise HTTPException(403, "this needs Twilio's signature")
        return dict(form)

    def _is_signed(self, request: HTTPConnection, base: str, form: Iterable[tuple[str, str]] = ()) -> bool:
        """Twilio may leave the port out of what it signs, or add a slash to a stream's address."""
        parts, given = urlsplit(base), request.headers.get("x-twilio-signature", "").encode()
        bare = parts.netloc.removesuffix(f":{parts.port}")
        query = request.scope["query_string"].decode("latin-1")
        urls = [
            f"{parts.scheme}://{host}{parts.path}{request.scope['path']}{ending}"
            for host in (parts.netloc, bare, f"{bare}:443")
            for ending in ([f"?{query}"] if query else ["", "/"])
        ]
        if any(hmac.compare_digest(given, signature(self._token, url, form).encode()) for url in urls):
            return True
        if given:
            log.warning("a Twilio signature did not match. Check --twilio and the auth token")
        return False


def _is_dialable(number: str) -> bool:
    return number == f"+{telephone_number(number)}"


def _as_websocket(url: str) -> str:
    return url.replace("http", "ws", 1)


def _answer(twiml: Element) -> Response:
    return Response(tostring(twiml, "utf-8", xml_declaration=True), media_type="application/xml")
