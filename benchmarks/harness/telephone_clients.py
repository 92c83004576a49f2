"""The caller's end of a telephone line, in real time, for benchmarks and tests. Every caller here is synthetic."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol, Self
from uuid import UUID

import httpx
import numpy as np

from sokhan.speech.sound import TELEPHONE_RATE, Sound, from_pcm, to_pcm
from sokhan.speech.tts.caller import Utterance

AUDIBLE = 0.01
_PROMPT_IS_OVER = 0.7  # seconds of quiet
_PATIENCE = 60.0


class Caller(Protocol):
    def answer(self, reply: Mapping[str, Any]) -> Utterance: ...

    def speak(self, text: str) -> Sound: ...


class TelephoneClient(ABC):
    """Sends a frame of speech or silence on the beat for as long as it is `connected`."""

    frame = 160  # samples

    def __init__(self) -> None:
        self.closed = asyncio.Event()  # by the line
        self.audible: list[float] = []  # when each frame of the line's speech was played
        self._speech, self._said = np.zeros(0, np.float32), asyncio.Event()
        self._spoke_at = 0.0

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Self]:
        await self.open()
        tasks = [asyncio.create_task(self._send_frames()), receiving := asyncio.create_task(self.receive())]
        receiving.add_done_callback(self._line_closed)
        try:
            yield self
        finally:
            for task in tasks:
                task.cancel()
            await self.close()
            for task in tasks:
                with suppress(asyncio.CancelledError):
                    await task

    async def say(self, sound: Sound) -> float:
        """When its last audible sample was sent."""
        samples = sound.at(TELEPHONE_RATE).samples
        self._speech = samples[: np.flatnonzero(np.abs(samples) > AUDIBLE)[-1] + 1]
        self._said.clear()
        if not self.closed.is_set():
            await self._said.wait()
        return self._spoke_at

    async def prompt(self, after: float = 0.0) -> float | None:
        """Wait for the line to speak and to stop. Gives when it began, or None if it closed without a word."""
        async with asyncio.timeout(_PATIENCE):
            while not self.closed.is_set():
                if self.audible and after < self.audible[-1] < time.monotonic() - _PROMPT_IS_OVER:
                    break
                await asyncio.sleep(0.02)
        return next((when for when in self.audible if when > after), None)

    def played(self, samples: np.ndarray) -> None:
        if np.abs(samples).max(initial=0) > AUDIBLE:
            self.audible.append(time.monotonic())

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def send(self, samples: np.ndarray) -> None: ...

    @abstractmethod
    async def receive(self) -> None:
        """Pass the line's audio to `played`, until the line closes."""

    @abstractmethod
    async def close(self) -> None: ...

    def _line_closed(self, _: object) -> None:
        self.closed.set()
        self._said.set()

    async def _send_frames(self) -> None:
        due = time.monotonic()
        while not self.closed.is_set():
            due += self.frame / TELEPHONE_RATE
            await asyncio.sleep(due - time.monotonic())
            speech, self._speech = self._speech[: self.frame], self._speech[self.frame :]
            await self.send(np.pad(speech, (0, self.frame - len(speech))))
            if len(speech) and not len(self._speech):
                self._spoke_at = due - (self.frame - len(speech)) / TELEPHONE_RATE
                self._said.set()


class AsteriskClient(TelephoneClient):
    """As Asterisk 20 was seen to behave: frames of 480 bytes, and a bare end of stream for a hang-up."""

    frame = 240

    def __init__(self, port: int, uuid: UUID) -> None:
        super().__init__()
        self._port, self._uuid, self.call = port, uuid, uuid.hex

    async def open(self) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        self.write(0x01, self._uuid.bytes)

    def write(self, kind: int, payload: bytes = b"") -> None:
        if not self._writer.is_closing():
            self._writer.write(bytes([kind]) + len(payload).to_bytes(2, "big") + payload)

    async def send(self, samples: np.ndarray) -> None:
        self.write(0x10, to_pcm(samples))

    async def receive(self) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while (header := await self._reader.readexactly(3))[0] == 0x10:
                self.played(from_pcm(await self._reader.readexactly(int.from_bytes(header[1:], "big"))))

    async def close(self) -> None:
        self._writer.close()


@dataclass(frozen=True)
class Rung:
    reply: dict[str, Any] | None  # the last, or None if the line was busy
    delays: list[float]  # seconds from the end of each answer to the line's first audio
    talked_over: int = 0  # answers during which the line began to speak


async def ring(phone: TelephoneClient, caller: Caller, client: httpx.AsyncClient, call: str, turns: int = 25) -> Rung:
    """A call of at most so many `turns`. The caller speaks aloud, but reads the line's replies over HTTP."""
    delays, talked_over = list[float](), 0
    async with phone.connected():
        await phone.prompt()
        while (response := await client.get(f"/v1/calls/{call}")).status_code != 404:
            if (reply := response.raise_for_status().json())["done"] or phone.closed.is_set():
                await asyncio.wait_for(phone.closed.wait(), _PATIENCE)
                return Rung(reply, delays, talked_over)
            if len(delays) == turns:
                return Rung(reply, delays, talked_over)
            sound, frames = await asyncio.to_thread(caller.speak, caller.answer(reply).text), len(phone.audible)
            ended = await phone.say(sound)
            talked_over += any(moment < ended for moment in phone.audible[frames:])
            if began := await phone.prompt(after=ended):
                delays.append(began - ended)
    return Rung(None, delays)


async def ring_asterisk(
    caller: Caller, client: httpx.AsyncClient, port: int, number: str = "", turns: int = 25
) -> Rung:
    """As the dialplan does it."""
    form = {"caller": number, "reports_hangup": 1}
    uuid = UUID((await client.post("/v1/asterisk/calls", data=form)).raise_for_status().text)
    rung = await ring(AsteriskClient(port, uuid), caller, client, uuid.hex, turns)
    (await client.post(f"/v1/asterisk/calls/{uuid}/hangup")).raise_for_status()
    return rung
