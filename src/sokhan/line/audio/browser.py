"""The web page's microphone and speaker: 16-bit audio both ways in binary messages, and the rest in JSON."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import numpy as np
from fastapi import APIRouter, WebSocket
from pydantic import Field, ValidationError

from sokhan.line.audio.channel import OPENING_SECONDS, CutOff, Incoming, Key, Played, Typed, Typing
from sokhan.line.audio.switchboard import Switchboard
from sokhan.line.audio.websocket import REFUSED, WebSocketChannel
from sokhan.line.hearing import Sentence, Shape
from sokhan.line.web.access import Tokens
from sokhan.speech.sound import Sound, from_pcm, to_pcm


class Opening(Shape):
    rate: int = Field(ge=8000, le=192_000)
    token: Sentence | None = None  # here, as a page cannot give a WebSocket a header, and addresses get logged


class FromPage(Shape):
    played: str | None = None
    key: str | None = None
    text: Sentence | None = None
    turn: int = 0
    typing: bool = False
    hang_up: bool = False  # rather than close, so that the page learns how the call ended


class Browser(WebSocketChannel):
    def __init__(self, socket: WebSocket, tokens: Tokens) -> None:
        super().__init__(socket)
        self._tokens = tokens

    async def opened(self) -> str | None:
        """The token that it gives, or None if it does not open as it should."""
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                opening = Opening.model_validate_json(await self.receive() or "")
        except (ValidationError, TimeoutError, CutOff):
            return None
        self.rate = opening.rate
        return opening.token or ""

    async def incoming(self) -> AsyncIterator[Incoming]:
        while (content := await self.receive()) is not None:
            if isinstance(content, bytes):
                yield Sound(from_pcm(content), self.rate)
            elif (sent := _read(content)).hang_up:
                return
            elif sent.text is not None:
                yield Typed(sent.turn, sent.text)
            elif sent.typing:
                yield Typing()
            else:
                yield Played(sent.played) if sent.played else Key(sent.key or "")

    async def play(self, samples: np.ndarray) -> None:
        for start in range(0, len(samples), self.rate):
            await self.send(to_pcm(samples[start : start + self.rate]))

    async def mark(self, name: str) -> None:
        await self.send({"mark": name})

    async def clear(self) -> None:
        await self.send({"clear": True})

    async def show(self, message: dict[str, Any]) -> None:
        if reply := message.get("reply"):
            message = message | {"reply": self._tokens.added_to(reply)}
        await self.send(message)


class VisitorsBrowser(Browser):
    """A voice for a chat. Its page reads the chat itself, and is only told when to."""

    is_all_of_the_call = False

    async def show(self, message: dict[str, Any]) -> None:
        await self.send({"moved": True} if "reply" in message else message)


def _read(content: str) -> FromPage:
    try:
        return FromPage.model_validate_json(content)
    except ValidationError:
        return FromPage()


def browser_router(board: Switchboard) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/audio")
    async def speak(socket: WebSocket) -> None:
        await socket.accept()
        channel = Browser(socket, socket.app.state.tokens)
        if (token := await channel.opened()) is None or not socket.app.state.tokens.may_ring(token):
            return await channel.close(REFUSED)
        await board.answer(channel)
        return await channel.close()

    @router.websocket("/v1/chat/audio")
    async def speak_in_chat(socket: WebSocket) -> None:
        await socket.accept()
        tokens, visitors = socket.app.state.tokens, socket.app.state.visitors
        channel = VisitorsBrowser(socket, tokens)
        if not (visitors and (call_id := tokens.call_of_pass(await channel.opened() or ""))):
            return await channel.close(REFUSED)
        with visitors.speaking(socket) as allowed:
            if allowed:
                await board.resume(channel, call_id)
        return await channel.close(1000 if allowed else REFUSED)

    return router
