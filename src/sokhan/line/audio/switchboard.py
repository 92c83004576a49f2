"""Answers a server's spoken calls: whom to let in, and with which version of the task's models."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial

import joblib
import numpy as np
from sqlalchemy import exc

from sokhan.call.kinds import compile_task
from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.language.acts import Prompt
from sokhan.language.wording.segments import Segment, Segments
from sokhan.line.audio.channel import STALL_SECONDS, Channel, CutOff
from sokhan.line.audio.endings import asking_for_a_number, brief_in_words, unheard_booking
from sokhan.line.audio.loop import SpokenCall
from sokhan.line.audio.workers import Kit, Workers
from sokhan.line.line import Busy, Line
from sokhan.line.replies import Reply
from sokhan.line.store.database import Unavailable
from sokhan.speech.sound import TELEPHONE_RATE, Sound

CALLS_A_CORE = 8
_MOST_REFUSALS = 100  # being told so at once. Any more are simply closed
_LOOKUP_SECONDS = 2.0

log = logging.getLogger("sokhan")


class Switchboard:
    def __init__(
        self, line: Line, load: Callable[[CompiledTask], Kit] = Kit.load, most_calls: int | None = None
    ) -> None:
        self._cores = joblib.cpu_count()  # which heeds a container's quota
        self.line, self.most_calls = line, most_calls or CALLS_A_CORE * self._cores
        self.workers = Workers(line, self._cores, self.most_calls)
        self._load, self._loading = load, threading.Lock()
        self._kit = load(line.serving.operator.script)
        self._speech = self._kit.script.task.speech  # the latest that worked
        self._calls = self._refusals = 0

    async def answer(
        self, channel: Channel, caller: str | None = None, call_id: str | None = None, transfers: bool = False
    ) -> None:
        """Carry a call to its end, or say that the line is busy. The channel is left for its owner to close.

        `transfers` says whether the exchange has a person to pass the call to.
        """
        await self._admit(channel, partial(self.line.start, caller, call_id, transfers=transfers, spoken=True))

    async def resume(self, channel: Channel, call_id: str) -> None:
        """As `answer`, for a call that its server left open. It goes on from its latest reply."""
        await self._admit(channel, partial(self.line.final_reply, call_id))

    async def bid_farewell(self, channel: Channel, call_id: str) -> None:
        """A caller whom no person could take is asked for a number. One who has booked hears that instead."""
        with _faults_logged():
            booking = asking = None
            with suppress(TimeoutError):  # it may be the database that cut them off
                async with asyncio.timeout(_LOOKUP_SECONDS):
                    booking = await self.workers.ask(unheard_booking, self.line, call_id)
                    asking = None if booking else await self.workers.ask(asking_for_a_number, self.line, call_id)
            if not (asking and await self._converse(channel, lambda: asking)):
                await self._tell(channel, booking or self._kit.script.prompter.utter(Prompt("nobody_free")).segments)

    async def brief(self, call_id: str) -> str:
        """What the person who takes a call is told. It is empty rather than late, as the caller is waiting."""
        with suppress(TimeoutError, CutOff):
            async with asyncio.timeout(_LOOKUP_SECONDS):
                return await self.workers.ask(brief_in_words, self.line, call_id)
        return ""

    async def aloud(self, text: str) -> Sound:
        """In the line's voice, or a moment's silence if that takes too long."""

        def say() -> list[np.ndarray]:
            return [piece.sound.at(TELEPHONE_RATE).samples for piece in self._kit.voice.say([Segment(text, "free")])]

        pieces = []
        with suppress(TimeoutError):
            pieces = await asyncio.wait_for(asyncio.wrap_future(self.workers.synthesis.submit(say)), STALL_SECONDS)
        return Sound(np.concatenate([np.zeros(TELEPHONE_RATE // 4, np.float32), *pieces]), TELEPHONE_RATE)

    async def _admit(self, channel: Channel, start: Callable[[], Reply]) -> None:
        with _faults_logged():
            saturated = self._calls >= self._cores and self.workers.recognition.saturated
            full = self._calls >= self.most_calls or saturated
            if full or not await self._converse(channel, start):
                self.line.metrics.busy.inc()
                await self._tell(channel, self._kit.script.prompter.utter(Prompt("busy")).segments)

    async def _converse(self, channel: Channel, start: Callable[[], Reply]) -> bool:
        async with AsyncExitStack() as afterwards:  # waiting for the exchange's word keeps no other caller out
            self._calls += 1
            try:
                with self.line.metrics.spoken_calls.track_inprogress():
                    call = SpokenCall(self.workers, await self.workers.ask(self._current_kit), channel)
                    try:
                        reply = await self.workers.ask(start)
                    except Busy:
                        return False
                    except exc.IntegrityError:
                        raise InputError("its id has been used already") from None
                    afterwards.push_async_callback(call.end)
                    await call.converse(reply)
            finally:
                self._calls -= 1
        return True

    async def _tell(self, channel: Channel, segments: Segments) -> None:
        self._refusals += 1
        try:
            if self._refusals <= _MOST_REFUSALS:
                await SpokenCall(self.workers, self._kit, channel).tell(segments)
        finally:
            self._refusals -= 1

    def _current_kit(self) -> Kit:
        """An edited task is made ready by the first call that needs it."""
        with self._loading:
            if self._kit.script is not (script := self.line.serving.operator.script):
                try:
                    self._kit = self._load(script)
                except InputError as error:
                    log.error("the edited task's `speech` was not taken up: %s", error)
                    as_before = script.task.model_copy(update={"speech": self._speech})
                    self._kit = replace(self._load(compile_task(as_before)), script=script)
                else:
                    self._speech = script.task.speech
            return self._kit


@contextmanager
def _faults_logged() -> Iterator[None]:
    try:
        yield
    except (CutOff, InputError, Unavailable) as error:
        log.error("a spoken call was cut off: %s", error)
    except Exception:
        log.exception("a spoken call was cut off")
