"""What a server's spoken calls share: the ASR, TTS and VAD models, and the threads that run them and the line."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar

from sokhan.call.call import Call
from sokhan.call.manager import CompiledTask
from sokhan.line.audio.channel import WORK_SECONDS, CutOff
from sokhan.line.audio.dictating import Dictating
from sokhan.line.hearing import steering_of
from sokhan.line.line import Line
from sokhan.line.store.database import Unavailable
from sokhan.speech.asr.abandoning import abandoned_when
from sokhan.speech.asr.recognisers import Recogniser, own_recogniser, recogniser_for
from sokhan.speech.tts.voice import Voice
from sokhan.speech.vad.endpointing import Endpointer
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.lookups import lookups_of

Result = TypeVar("Result")

_SATURATED, _WINDOW_SECONDS = 0.6, 10.0  # the share of this long that recognition's threads were at work
_TRIES = 3


@dataclass(frozen=True)
class Kit:
    """Hearing and speaking for one version of the task."""

    script: CompiledTask
    transcriber: Recogniser | Dictating
    voice: Voice
    endpointer: Callable[[int], Endpointer]
    for_numbers: Callable[[], Recogniser] | None = None  # to ring back, which few calls come to
    hears_elsewhere: bool = False  # by the user's own function, which may be paid for by the request

    @classmethod
    def load(cls, script: CompiledTask, model: str | None = None) -> "Kit":
        task = script.task
        transcriber = (
            Dictating(task.conversation, model)
            if isinstance(task, ConversationLine)
            else recogniser_for(task, model, script.understander)
        )
        for_numbers = cache(lambda: recogniser_for(script.call_back.task, model, script.call_back.understander))
        kit = cls(script, transcriber, Voice(task), Endpointer, for_numbers, bool(own_recogniser(task.speech, model)))
        kit.voice.warm()
        return kit

    def transcriber_for(self, call: Call) -> Recogniser | Dictating:
        return self.for_numbers() if call.call_back and self.for_numbers else self.transcriber


class Recognition:
    """A thread for each core. Its work is timed by the clock, so other programs' load counts as well as ours."""

    def __init__(self, line: Line, cores: int) -> None:
        self._metrics, self.cores, self._threads = line.metrics, cores, ThreadPoolExecutor(cores, "recognition")
        self._waiting, self._recent = 0, deque[tuple[float, float]]()
        self._running = set[int]()  # threads, as work that is no longer wanted runs on for a step

    @property
    def has_room(self) -> bool:
        return max(self._waiting, len(self._running)) < self.cores

    @property
    def saturated(self) -> bool:
        worked = sum(seconds for ended, seconds in list(self._recent) if ended > time.monotonic() - _WINDOW_SECONDS)
        return self._waiting > 2 * self.cores or worked > _SATURATED * _WINDOW_SECONDS * self.cores

    def run(self, work: Callable[..., Result], *arguments: Any) -> "asyncio.Future[Result]":
        def timed() -> Result:
            began = time.monotonic()
            self._running.add(threading.get_ident())
            try:
                with abandoned_when(unwanted.is_set):
                    result = work(*arguments)
            finally:
                self._running.discard(threading.get_ident())
                self._recent.append((ended := time.monotonic(), ended - began))
            self._metrics.recognition.observe(ended - asked)
            return result

        def done(_: object) -> None:
            self._waiting -= 1
            unwanted.set()
            while self._recent and self._recent[0][0] < time.monotonic() - _WINDOW_SECONDS:
                self._recent.popleft()

        asked, self._waiting, unwanted = time.monotonic(), self._waiting + 1, threading.Event()
        future = asyncio.get_running_loop().run_in_executor(self._threads, timed)
        future.add_done_callback(done)
        return future


class Workers:
    def __init__(self, line: Line, cores: int, most_calls: int) -> None:
        self.line, self.recognition = line, Recognition(line, cores)
        self.synthesis = ThreadPoolExecutor(2 * cores, "synthesis")  # most of it is only a look in the cache
        self._threads = ThreadPoolExecutor(most_calls + 1, "spoken")  # each call may wait on the backend

    def run_elsewhere(self, work: Callable[..., Result], *arguments: Any) -> "asyncio.Future[Result]":
        """Recognition that only waits for another system takes no core."""
        return asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def prepare(self, kit: Kit, call: Call) -> None:
        """Make ready to hear the answer, while the question is being played."""
        if call.call_back:
            self.synthesis.submit(kit.transcriber_for, call)
        elif call.task is None or call.task in kit.script.task.subtasks:
            self.synthesis.submit(kit.transcriber.prepare, call.task, steering_of(call))

    async def ask(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Have the line do something, off the event loop. It is safe to ask again while the database is away.

        Work that hangs is left to finish on its thread, so that the caller can be passed on.
        """
        loop, script = asyncio.get_running_loop(), self.line.serving.operator.script
        try:
            async with asyncio.timeout(seconds := WORK_SECONDS + _backend_seconds(script)):
                for _ in range(_TRIES - 1):
                    with suppress(Unavailable):
                        return await loop.run_in_executor(self._threads, work, *arguments)
                    await asyncio.sleep(1)
                return await loop.run_in_executor(self._threads, work, *arguments)
        except TimeoutError:
            raise CutOff(f"the line did not answer within {seconds:g} s") from None


@lru_cache(maxsize=1)
def _backend_seconds(script: CompiledTask) -> float:
    """How long one turn may wait: to be understood, and for the lookups and submissions of a task and its sequels."""

    def seconds(task: FormTask, passed: Collection[str] = ()) -> float:
        own = sum(backend.timeout for backend in (*lookups_of(task), task.backend) if backend)
        following = line.subtasks.get(task.then) if task.then and task.then not in passed else None
        return own + (seconds(following, {*passed, following.name}) if following else 0)

    line = script.task
    limits = [each.understanding.timeout for each in (line, *line.subtasks.values()) if each.understanding]
    return max(limits, default=0) + seconds(line) + max(map(seconds, line.subtasks.values()), default=0)
