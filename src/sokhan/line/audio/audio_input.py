"""From a channel's messages to what the caller did: began to speak, paused, finished, pressed a key or left."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sokhan.line.audio.channel import KEYS, Channel, CutOff, Held, Key, Played, Typed, Typing
from sokhan.line.audio.echo import EchoGate
from sokhan.speech.sound import TELEPHONE_RATE, Sound
from sokhan.speech.vad.endpointing import Endpointer

FROZEN_SECONDS = 4.0
"""A server that stands still for this long has frozen. It is less than the dialplan waits for one."""
_TICK, _TICKS_OF_A_GAP = 0.1, 4
# So that no peer starves the others, audio is read at twice its own speed at most, once it is well ahead.
_FASTEST, _AHEAD_SECONDS, _LEAST_SECONDS = 2, 5.0, 0.002

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class Gone:
    cut_off: bool


class AudioInput:
    """Reports the endpointer's events and the channel's own in the order that they came, and last `Gone`."""

    def __init__(
        self,
        channel: Channel,
        echo: EchoGate,
        endpointer: Callable[[int], Endpointer],
        report: Callable[[object], None],
    ) -> None:
        self._channel, self._echo, self._new_endpointer, self._report = channel, echo, endpointer, report
        self._endpointer: Endpointer | None = None  # until the first audio gives its rate
        self._rate, self._empty_ticks = TELEPHONE_RATE, 0
        self._unheard: list[np.ndarray] = []
        self._ticked, self._froze = 0.0, False
        self.held = False

    @property
    def has_audio(self) -> bool:
        """Without any, a silent caller cannot be told from one who has the line on hold, or has been lost."""
        return self._empty_ticks < _TICKS_OF_A_GAP

    async def listen(self, to_speech: bool = True) -> None:
        loop, cut_off = asyncio.get_running_loop(), True
        filling, due, self._ticked = asyncio.create_task(self._fill_gaps()), loop.time(), loop.time()
        try:
            async for message in self._channel.incoming():
                if self._has_frozen() and not self._channel.waits_out_a_freeze:
                    raise CutOff("the server froze")  # a yes in the backlog must not book what a person has booked
                match message:
                    case Held(on) if on != self.held:
                        self.held = on
                        self._report(message)
                    case Sound() if to_speech and message.seconds and not self.held:
                        if self._endpointer is None:
                            self._rate, self._endpointer = message.rate, self._new_endpointer(message.rate)
                        if not self._unheard:  # frames that came together cost little more than one
                            loop.call_soon(self._catch_up)
                        self._unheard.append(message.at(self._rate).samples)
                        self._empty_ticks = 0
                    case Key() | Typed() | Typing() | Played() if not isinstance(message, Key) or message.key in KEYS:
                        self._catch_up()
                        self._report(message)
                seconds = message.seconds / _FASTEST if isinstance(message, Sound) else 0
                due = max(due, loop.time()) + max(seconds, _LEAST_SECONDS)
                if due > loop.time() + _AHEAD_SECONDS:
                    await asyncio.sleep(due - loop.time() - _AHEAD_SECONDS)
            cut_off = self._has_frozen()  # a caller who gives up on that says nothing of the policy
        except CutOff as cause:
            log.warning("a spoken call was cut off: %s", cause)
        finally:
            filling.cancel()
            self._catch_up()
            self._report(Gone(cut_off))

    def _has_frozen(self) -> bool:
        return self._froze or asyncio.get_running_loop().time() > self._ticked + FROZEN_SECONDS

    async def _fill_gaps(self) -> None:
        """Some lines send nothing while the caller is silent. Ticks are counted, as our own stall is no such gap."""
        while True:
            await asyncio.sleep(_TICK)
            self._froze, self._ticked = self._has_frozen(), asyncio.get_running_loop().time()
            self._empty_ticks += 1
            if self._empty_ticks >= _TICKS_OF_A_GAP:
                ticks = _TICKS_OF_A_GAP - 1 if self._empty_ticks == _TICKS_OF_A_GAP else 1
                self._hear(np.zeros(round(ticks * _TICK * self._rate), np.float32))

    def _catch_up(self) -> None:
        unheard, self._unheard = self._unheard, []
        if unheard:
            self._hear(np.concatenate(unheard))

    def _hear(self, samples: np.ndarray) -> None:
        samples = self._echo.filter(Sound(samples, self._rate))
        for event in self._endpointer.feed(samples) if self._endpointer else ():
            self._report(event)
