"""Carrying orders and queries to a webhook or a function, without waiting past the task's time limit."""

import asyncio
import inspect
import logging
import runpy
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sokhan.errors import InputError
from sokhan.line.backend import Answer, NoAnswer, Order, read_answer
from sokhan.line.settling import Settling
from sokhan.task.backend import Backend
from sokhan.task.form import FormTask
from sokhan.task.lookups import backends_of

PATIENCE = 4
"""Time limits for which a function may run before it is called again. It doubles, as no thread can be stopped."""
MAX_HUNG = 16
"""Calls of one lookup's function that may be running past their time limit."""

Function = Callable[[dict[str, Any]], Any]
Read = TypeVar("Read")

log = logging.getLogger("sokhan")


class Module:
    """A backend's Python file, as it last stood whole. Its functions share its variables."""

    def __init__(self, path: str, name: str) -> None:
        self._path, self._needed = path, {name}
        self._source = Settling(self._read)
        self._tried, self._names = self._source.settled, self._load()

    def function(self, name: str) -> Function:
        function = self._function_in(self._names, name)
        self._needed = self._needed | {name}
        return function

    def reload(self) -> bool:
        """True if its file has changed. One that cannot be loaded leaves the function as it was."""
        if not self._source.look() or self._source.settled == self._tried:
            return False
        self._tried = self._source.settled
        try:
            self._names = self._load()
        except InputError as error:
            log.error("The edited function was not taken up, and the last good one stays in service. %s", error)
            return False
        log.info("%s changed, and was loaded again.", self._path)
        return True

    def _read(self) -> bytes | None:
        with suppress(OSError):
            return Path(self._path).read_bytes()
        return None

    def _load(self) -> dict[str, Any]:
        try:
            names = runpy.run_path(self._path)
        except (Exception, SystemExit) as error:
            raise InputError(
                f"{self._path}: cannot load the backend function '{min(self._needed)}': {error!r}"
            ) from error
        for name in self._needed:
            self._function_in(names, name)
        return names

    def _function_in(self, names: dict[str, Any], name: str) -> Function:
        if name not in names:
            raise InputError(f"{self._path}: cannot load the backend function '{name}': the file has no such name")
        if not callable(names[name]):
            raise InputError(f"{self._path}: '{name}' is not a function")
        return names[name]


@dataclass(frozen=True)
class _Overrun:
    """A call of a function that has passed its time limit."""

    function: Function
    running: Future[Any]
    started: float
    patience: float


class Courier:
    def __init__(self) -> None:
        self._modules: dict[str, Module] = {}
        self._overruns: dict[str, _Overrun] = {}  # by an order's key, or a lookup's function
        self._hung: dict[Future[Any], Function] = {}  # the lookups that are past their time limits
        self._loading, self._counting = threading.Lock(), threading.Lock()

    def prepare(self, backend: Backend | None) -> None:
        """Refuse now what would otherwise fail with a caller waiting."""
        if backend and backend.function:
            self._function(backend.function)
        elif backend:
            from sokhan.line import webhook  # httpx is slow to import, and only a webhook needs it

            webhook.prepare(backend)

    def prepare_all(self, task: FormTask) -> None:
        """Every backend and lookup of a task, or of a line and its tasks."""
        for each in (task, *task.subtasks.values()):
            for backend in backends_of(each):
                self.prepare(backend)

    def reload(self) -> bool:
        """Load again the functions whose files have changed. True if there were any."""
        return any([module.reload() for module in list(self._modules.values())])  # noqa: C419

    def deliver(self, backend: Backend, order: Order, late: Callable[[Answer], object]) -> Answer:
        """`late` gets an answer that comes after this has raised `NoAnswer`."""
        with _faults():
            if backend.function:
                return self._submit(self._function(backend.function), backend.timeout, order, late)
            from sokhan.line import webhook

            return webhook.post(backend, order)

    def ask(self, backend: Backend, body: dict[str, Any]) -> object:
        """A lookup's answer, as yet unread. Raises `NoAnswer`."""
        with _faults():
            if backend.function:
                return self._look_up(backend.function, backend.timeout, body)
            from sokhan.line import webhook

            return webhook.ask(backend, body)

    def _function(self, named: str) -> Function:
        path, _, name = named.rpartition(":")
        if path not in self._modules:
            with self._loading:
                self._modules[path] = self._modules.get(path) or Module(path, name)
        return self._modules[path].function(name)

    def _submit(self, function: Function, limit: float, order: Order, late: Callable[[Answer], object]) -> Answer:
        key, started = order["key"], time.time()
        patience = self._patience(key, function, limit)
        running = _start(function, order, lambda returned: read_answer({} if returned is None else returned))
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

    def _look_up(self, name: str, limit: float, body: dict[str, Any]) -> object:
        """A function with too many calls hanging is only tried now and then, until it answers in time."""
        function = self._function(name)
        with self._counting:
            is_stuck = sum(each is function for each in list(self._hung.values())) >= MAX_HUNG
            patience = self._patience(name, function, limit) if is_stuck else PATIENCE * limit
            running = _start(function, body, lambda returned: returned)
            overrun = _Overrun(function, running, time.time(), patience)
            if is_stuck and name in self._overruns:  # while it is being tried, no other call tries it
                self._overruns[name] = overrun
        if wait([running], limit).done:
            self._overruns.pop(name, None)
            return running.result()
        self._overruns[name], self._hung[running] = overrun, function
        running.add_done_callback(self._hung.pop)
        raise NoAnswer(f"no answer within {limit:g} s")

    def _patience(self, key: str, function: Function, limit: float) -> float:
        """How long a call that starts now may run before the next. Raises `NoAnswer` if it is too soon for one."""
        last = self._overruns.get(key)
        if not last or last.function is not function:
            return PATIENCE * limit
        if (waited := time.time() - last.started) < last.patience:
            raise NoAnswer(f"the function has been running for {waited:.0f} s")
        return 2 * last.patience


@contextmanager
def _faults() -> Iterator[None]:
    try:
        yield
    except NoAnswer:
        raise
    except Exception as error:
        raise NoAnswer(str(error) if isinstance(error, InputError) else type(error).__name__) from None


def _start(function: Function, body: dict[str, Any], read: Callable[[Any], Read]) -> Future[Read]:
    running = Future[Read]()

    def run() -> None:
        try:
            returned = function(body)
            running.set_result(read(asyncio.run(returned) if inspect.iscoroutine(returned) else returned))
        except NoAnswer as error:
            running.set_exception(error)
        except BaseException as error:  # the user's code can raise anything, and its message may quote a private value
            running.set_exception(NoAnswer(type(error).__name__))

    threading.Thread(target=run, daemon=True).start()
    return running
