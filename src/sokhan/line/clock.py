"""The time on the callers' calendar. Idle timers, retries and expiry keep real time, and never ask it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_STOPPED_AT: ContextVar[float | None] = ContextVar("stopped_at", default=None)


class Clock:
    """It runs on from `start`, or tells the real time."""

    def __init__(self, start: datetime | None = None) -> None:
        self._ahead = start.timestamp() - time.time() if start else 0.0

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(self._seconds(), UTC)

    def then(self, real: float) -> datetime:
        """What it told at a stored time."""
        return datetime.fromtimestamp(real + self._ahead, UTC)

    @contextmanager
    def stopped(self, at: float | None = None) -> Iterator[float]:
        """Hold it still for this thread, so that a move happens at one moment, and at that moment when replayed."""
        at = self._seconds() if at is None else at
        before = _STOPPED_AT.set(at)
        try:
            yield at
        finally:
            _STOPPED_AT.reset(before)

    def _seconds(self) -> float:
        at = _STOPPED_AT.get()
        return time.time() + self._ahead if at is None else at
