"""Carrying orders to a webhook or a function, without waiting past the task's time limit."""

import asyncio
import inspect
import logging
import runpy
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sokhan.errors import InputError
from sokhan.line.backend import Answer, NoAnswer, Order, read_answer
from sokhan.line.settling import Settling
from sokhan.task.backend import Backend

PATIENCE = 4
"""Time limits for which a function may run before it is called again. It doubles, as no thread can be stopped."""

log = logging.getLogger("sokhan")


class Function:
    """A backend's function, as its file last stood whole."""

    def __init__(self, name: str) -> None:
        self._path, _, self._name = name.rpartition(":")
        self._source = Settling(self._read)
        self._tried, self.call = self._source.settled, self._load()

    def reload(self) -> bool:
        """True if its file has changed. One that cannot be loaded leaves the function as it was."""
        if not self._source.look() or self._source.settled == self._tried:
            return False
        self._tried = self._source.settled
        try:
            self.call = self._load()
        except InputError as error:
            log.error("The edited function was not taken up, and the last good one stays in service. %s", error)
            return False
        log.info("%s changed, and was loaded again.", self._path)
        return True

    def _read(self) -> bytes | None:
        with suppress(OSError):
            return Path(self._path).read_bytes()
        return None

    def _load(self) -> Callable[[Order], Any]:
        try:
            function = runpy.run_path(self._path)[self._name]
        except (Exception, SystemExit) as error:
            raise InputError(f"{self._path}: cannot load the backend function '{self._name}': {error!r}") from error
        if not callable(function):
            raise InputError(f"{self._path}: '{self._name}' is not a function")
        return function


@dataclass(frozen=True)
class _Overrun:
    """A call of a function that has passed its time limit."""

    function: Callable[[Order], Any]
    running: Future[Answer]
    started: float
    patience: float


class Courier:
    def __init__(self) -> None:
        self._functions: dict[str, Function] = {}
        self._overruns: dict[str, _Overrun] = {}
        self._loading = threading.Lock()

    def prepare(self, backend: Backend | None) -> None:
        """Refuse now what would otherwise fail with a caller waiting."""
        if backend and backend.function:
            self._function(backend.function)
        elif backend:
            from sokhan.line import webhook  # httpx is slow to import, and only a webhook needs it

            webhook.prepare(backend)

    def reload(self) -> bool:
        """Load again the functions whose files have changed. True if there were any."""
        return any([function.reload() for function in list(self._functions.values())])  # noqa: C419

    def deliver(self, backend: Backend, order: Order, late: Callable[[Answer], object]) -> Answer:
        """`late` gets an answer that comes after this has raised `NoAnswer`."""
        try:
            if backend.function:
                return self._call(self._function(backend.function).call, backend.timeout, order, late)
            from sokhan.line import webhook

            return webhook.post(backend, order)
        except NoAnswer:
            raise
        except Exception as error:
            raise NoAnswer(str(error) if isinstance(error, InputError) else type(error).__name__) from None

    def _function(self, name: str) -> Function:
        if name not in self._functions:
            with self._loading:
                self._functions[name] = self._functions.get(name) or Function(name)
        return self._functions[name]

    def _call(
        self, function: Callable[[Order], Any], limit: float, order: Order, late: Callable[[Answer], object]
    ) -> Answer:
        key, patience, started = order["key"], PATIENCE * limit, time.time()
        if (last := self._overruns.get(key)) and last.function is function:
            if started < last.started + last.patience:
                raise NoAnswer(f"the function has been running for {started - last.started:.0f} s")
            patience = 2 * last.patience
        running = Future[Answer]()
        threading.Thread(target=_run, args=(running, function, order), daemon=True).start()
        with suppress(TimeoutError):
            return running.result(limit)

        def returned(_: object) -> None:
            if (last := self._overruns.get(key)) and last.running is running:
                self._overruns.pop(key, None)
            if not running.exception():
                late(running.result())

        self._overruns[key] = _Overrun(function, running, started, patience)
        running.add_done_callback(returned)
        raise NoAnswer(f"no answer within {limit:g} s")


def _run(running: Future[Answer], function: Callable[[Order], Any], order: Order) -> None:
    try:
        returned = function(order)
        returned = asyncio.run(returned) if inspect.iscoroutine(returned) else returned
        running.set_result(read_answer({} if returned is None else returned))
    except NoAnswer as error:
        running.set_exception(error)
    except BaseException as error:  # the user's code can raise anything, and its message may quote a private value
        running.set_exception(NoAnswer(type(error).__name__))
