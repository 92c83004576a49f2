"""Quick work on a SQLite line, done on the event loop, with one wait for the disk among all that arrived together.

Handing a turn to a thread and back would cost more than the turn does.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

from sokhan.line.store.database import Database, Unavailable

Result = TypeVar("Result")
MOST_IN_A_BATCH = 32


class Batcher:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []

    def run(self, work: Callable[[], Result]) -> "asyncio.Future[Result]":
        """Its result, once what it wrote is on disk."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._flush)
        self._waiting.append((work, done := loop.create_future()))
        return done

    def _flush(self) -> None:
        batch, self._waiting = self._waiting[:MOST_IN_A_BATCH], self._waiting[MOST_IN_A_BATCH:]
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        try:
            with self._db.together() if len(batch) > 1 else nullcontext():
                outcomes = [_outcome(work) for work, _ in batch]
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, done), outcome in zip(batch, outcomes, strict=True):
            if not done.cancelled():
                (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)


def _outcome(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Unavailable:
        raise  # SQLite may have undone the whole batch
    except Exception as error:
        return error
