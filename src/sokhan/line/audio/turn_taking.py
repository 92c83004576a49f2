"""One spoken answer, from its first sound until it is taken.

It is recognised at each pause. If it is complete, the reply begins at once, but the turn is taken only after the full
wait. So a caller who goes on stops the reply, and has lost nothing.
"""

import asyncio
import math
from collections.abc import Callable

import numpy as np

from sokhan.line.audio.answers import Answer
from sokhan.line.audio.channel import WORK_SECONDS, CutOff
from sokhan.line.audio.playback import Playback
from sokhan.speech.sound import Sound
from sokhan.speech.vad.endpointing import PATIENCE, PAUSE, Ended, Paused, Resumed, Started

SHORT_PAUSE = 0.4
"""No reply begins sooner after the last sound, or it would talk over the "please" of "to Shiraz, please"."""
_LONGEST_TO_JOIN = 13.5  # seconds, which with the longest utterance is within what the recogniser takes

Recognise = Callable[[Sound, bool], "asyncio.Future[Answer] | None"]
"""Told that the caller has only perhaps finished, it may decline."""


class Speech:
    """`in_time` says whether the question had been heard as it began."""

    def __init__(self, recognise: Recognise, playback: Playback, in_time: bool) -> None:
        self._recognise, self._playback, self._in_time = recognise, playback, in_time
        self._clock = asyncio.get_running_loop().time
        self._earlier: Sound | None = None  # ended, but the caller went on before it was taken
        self._latest: Sound | None = None  # up to the present pause
        self._hearing: asyncio.Future[Answer] | None = None
        self._paused = self._ended = math.inf  # when
        self._replying = False

    @property
    def has_paused(self) -> bool:
        return self._latest is not None

    @property
    def being_answered(self) -> Answer | None:
        return self._answer if self._replying else None

    @property
    def seconds_to_wait(self) -> float | None:
        due = min(self._reply_at, self._taken_at)
        return None if due == math.inf else max(due - self._clock(), 0)

    async def settled(self) -> Answer | None:
        """Does what is due by now. Gives the answer once it is to be taken."""
        answer, now = self._answer, self._clock() + 1e-6
        if answer and answer.likely_reply and not self._replying:
            self._playback.prepare(answer.likely_reply)
            if answer.ahead and now >= self._reply_at:
                self._replying = True
                await self._playback.say_ahead(answer.likely_reply, answer.ahead)
        if now >= self._taken_at and not answer:
            raise CutOff("recognition has hung")
        return answer if now >= self._taken_at else None

    async def take(self, event: object) -> None:
        talking = self._ended == math.inf
        match event:
            case Paused(sound) if talking:
                self._latest, self._paused = sound, self._clock()
                self._hearing = self._recognise(self._whole(), True)
            case Ended(sound) if talking:
                self._ended = self._clock()
                if self._hearing is None or sound is not self._latest:
                    self._latest = sound
                    self._hearing = self._recognise(self._whole(), False)
            case Resumed() if talking:
                await self.go_on()
            case Started() if self._latest and self._whole().seconds < _LONGEST_TO_JOIN:
                self._earlier = self._whole()
                await self.go_on()

    async def go_on(self) -> None:
        if self._hearing:
            self._hearing.cancel()
        self._latest = self._hearing = None
        self._paused = self._ended = math.inf
        self._replying = False
        await self._playback.take_back()

    async def last_words(self) -> Answer:
        hearing = self._hearing or self._recognise(self._whole(), False)
        assert hearing
        return await asyncio.wait_for(hearing, WORK_SECONDS)

    @property
    def _answer(self) -> Answer | None:
        return self._hearing.result() if self._hearing and self._hearing.done() else None

    @property
    def _reply_at(self) -> float:
        answer = self._answer
        begins = answer and answer.ahead and (self._in_time or not answer.needs_hearing) and not self._replying
        return self._paused + SHORT_PAUSE - PAUSE if begins else math.inf

    @property
    def _taken_at(self) -> float:
        return self._ended + (answer.patience - PATIENCE if (answer := self._answer) else WORK_SECONDS)

    def _whole(self) -> Sound:
        assert self._latest
        earlier, latest = self._earlier, self._latest
        return Sound(np.concatenate([earlier.samples, latest.samples]), latest.rate) if earlier else latest
