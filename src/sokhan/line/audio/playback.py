"""Playing prompts, and knowing how far the caller has heard them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from itertools import count

from sokhan.language.wording.segments import Segments, text_of
from sokhan.line.audio.assent import least_seconds
from sokhan.line.audio.audio_input import Gone
from sokhan.line.audio.channel import STALL_SECONDS, WORK_SECONDS, Channel
from sokhan.line.audio.echo import EchoGate
from sokhan.speech.sound import Sound
from sokhan.speech.tts.voice import Piece, Voice

_TICK = 0.1

log = logging.getLogger("sokhan")


class Finished:
    """A prompt has been played to its end."""


class Playback:
    def __init__(
        self, channel: Channel, echo: EchoGate, voice: Voice, threads: Executor, report: Callable[[object], None]
    ) -> None:
        self._channel, self._echo, self._voice, self._threads, self._report = channel, echo, voice, threads, report
        self.heard_turn = 0  # the latest reply that has been played far enough
        self._turn = 0  # the one that is being said
        self._speaking: asyncio.Task[None] | None = None
        self._names, self._marks = map(str, count(1)), dict[str, Callable[[], None]]()
        self._prepared: tuple[Segments, Iterator[Piece], asyncio.Future[Piece | None]] | None = None
        self._ends = 0.0  # when what has been sent should have been played
        self._ahead: Segments | None = None  # begun before its turn was taken
        self._far_enough = False  # what is being said, or was last

    @property
    def busy(self) -> bool:
        return self._speaking is not None

    def prepare(self, segments: Segments) -> None:
        """Begin to synthesise what will probably be said next."""
        if self._prepared is None or self._prepared[0] != segments:
            pieces = self._voice.say(segments)
            self._prepared = segments, pieces, self._next(pieces)

    async def say(self, segments: Segments, turn: int = 0, enough: int | None = None) -> None:
        """Returns at once. Reply `turn` has been heard when `enough` of the characters have been played."""
        if self._ahead == segments:
            self._ahead, self._turn = None, turn
            self.heard_turn = max(self.heard_turn, turn * self._far_enough)
            return
        await self.stop()
        enough, self._far_enough = enough or len(text_of(segments)), False
        self._turn, self._speaking = turn, asyncio.create_task(self._speak(segments, enough))

    async def say_ahead(self, segments: Segments, enough: int) -> None:
        """Begin a reply while its turn can still be taken back. If `say` is then given the same, it goes on."""
        await self.say(segments, enough=enough)
        self._ahead = segments

    async def take_back(self) -> None:
        if self._ahead:
            await self.stop()

    def take_back_soon(self) -> None:
        if self._ahead:
            self._taking_back = asyncio.create_task(self.take_back())

    def unhear(self) -> None:
        """The caller was away, so nothing that has begun to be said counts as heard."""
        self.heard_turn, self._turn, self._ahead = 0, 0, None

    async def stop(self) -> None:
        self._ahead = None
        if self.busy:
            self.close()
            await self.send(self._channel.clear())

    def close(self) -> None:
        if self._speaking:
            self._speaking.cancel()
        self._speaking = None
        self._marks.clear()  # Twilio returns the marks of audio that it never played
        self._echo.stopped()
        self._ends = 0.0

    def played(self, mark: str) -> None:
        if then := self._marks.pop(mark, None):
            then()

    async def send(self, sending: Awaitable[None]) -> None:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await sending
        except TimeoutError:
            log.warning("a spoken call was cut off: the peer stopped reading")
            self._report(Gone(cut_off=True))

    async def _speak(self, segments: Segments, enough: int) -> None:
        def heard() -> None:
            self.heard_turn, self._far_enough = max(self.heard_turn, self._turn), True

        def finished() -> None:
            heard()
            self.close()
            self._report(Finished())

        try:
            self.prepare(segments)
            assert self._prepared
            (_, pieces, coming), self._prepared = self._prepared, None
            while piece := await _in_time(coming):
                sound = piece.sound.at(self._channel.rate)
                if 0 < enough <= len(piece.text):
                    cut = max(len(sound.samples) - round(least_seconds(piece.text[enough:]) * sound.rate), 0)
                    await self._play(Sound(sound.samples[:cut], sound.rate))
                    await self._mark(heard)
                    sound = Sound(sound.samples[cut:], sound.rate)
                await self._play(sound)
                enough, coming = enough - len(piece.text), self._next(pieces)
            await self._mark(finished)
            left = max(self._ends - asyncio.get_running_loop().time(), 0)
            for _ in range(round((left + STALL_SECONDS) / _TICK)):  # in ticks, so that our own stall is not the peer's
                await asyncio.sleep(_TICK)
            log.warning("a spoken call was cut off: its prompt was never played")
        except Exception:
            log.exception("a prompt could not be played")
        self._report(Gone(cut_off=True))

    def _next(self, pieces: Iterator[Piece]) -> "asyncio.Future[Piece | None]":
        return asyncio.get_running_loop().run_in_executor(self._threads, next, pieces, None)

    async def _play(self, sound: Sound) -> None:
        if sound.seconds:
            self._ends = max(self._ends, asyncio.get_running_loop().time()) + sound.seconds
            self._echo.playing(sound)
            await self.send(self._channel.play(sound.samples))

    async def _mark(self, then: Callable[[], None]) -> None:
        self._marks[name := next(self._names)] = then
        await self.send(self._channel.mark(name))


async def _in_time(coming: Awaitable[Piece | None]) -> Piece | None:
    async with asyncio.timeout(WORK_SECONDS):  # `wait_for` can swallow a cancellation, and the prompt would go on
        return await coming
