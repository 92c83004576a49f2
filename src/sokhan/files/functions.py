"""The Python functions that a task names: loading them, and running them without waiting past a time limit."""

import asyncio
import inspect
import logging
import runpy
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sokhan.errors import InputError
from sokhan.files.settling import Settling

PATIENCE = 4
"""Time limits for which a function may run before it is called again. It doubles, as no thread can be stopped."""
MAX_HUNG = 16
"""Calls of one function that may be running past their time limit before it is rested."""
_MODULE = "<run_path>"  # as runpy names a file

Function = Callable[..., Any]
Read = TypeVar("Read")

log = logging.getLogger("sokhan")


class NoAnswer(Exception):
    """The user's system has failed to answer. An order may or may not have been taken."""


class TooSlow(NoAnswer):
    """The function has passed its time limit, or was not called as it is still busy with others."""


class Module:
    """A user's Python file, as it last stood whole. Its functions share its variables."""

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
            raise InputError(f"{self._path}: cannot load the function '{min(self._needed)}': {error!r}") from error
        for name in self._needed:
            self._function_in(names, name)
        return names

    def _function_in(self, names: dict[str, Any], name: str) -> Function:
        if name not in names:
            raise InputError(f"{self._path}: cannot load the function '{name}': the file has no such name")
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


class Functions:
    """Each is named as path:name. Its file is run when it is first needed, and no sooner."""

    def __init__(self) -> None:
        self._modules: dict[str, Module] = {}
        self._overruns: dict[str, _Overrun] = {}  # by a delivery's key, or the name of a function that is asked
        self._hung: dict[Future[Any], Function] = {}  # the questions that are past their time limits
        self._awaited = Counter[str]()
        self._loading, self._counting = threading.Lock(), threading.Lock()

    def load(self, named: str) -> Function:
        path, _, name = named.rpartition(":")
        if path not in self._modules:
            with self._loading:
                self._modules[path] = self._modules.get(path) or Module(path, name)
        return self._modules[path].function(name)

    def reload(self) -> bool:
        """Load again those whose files have changed. True if there were any."""
        return any([module.reload() for module in list(self._modules.values())])  # noqa: C419

    def deliver(
        self, named: str, limit: float, key: str, body: object, read: Callable[[Any], Read], late: Callable[[Read], Any]
    ) -> Read:
        """Hand over what must not be lost. `late` gets an answer that comes after this has raised `NoAnswer`."""
        function, started = self.load(named), time.time()
        patience = self._patience(key, function, limit)
        running = _start(function, (body,), read)
        with suppress(TimeoutError):
            return running.result(limit)

        def returned(_: object) -> None:
            if (last := self._overruns.get(key)) and last.running is running:
                self._overruns.pop(key, None)
            if not running.exception():
                late(running.result())

        self._overruns[key] = _Overrun(function, running, started, patience)
        running.add_done_callback(returned)
        raise TooSlow(f"no answer within {limit:g} s")

    def ask(
        self,
        named: str,
        limit: float,
        *arguments: object,
        read: Callable[[Any], Any] = lambda returned: returned,
        cancel: bool = False,
    ) -> Any:
        """A function with too many calls hanging is only tried now and then, until it answers in time.

        `read` runs within the time limit too. With `cancel`, an async function is stopped at that limit.
        """
        function = self.load(named)
        with self._counting:
            is_stuck = sum(each is function for each in list(self._hung.values())) >= MAX_HUNG
            patience = self._patience(named, function, limit) if is_stuck else PATIENCE * limit
            running = _start(function, arguments, read, limit if cancel else None)
            overrun = _Overrun(function, running, time.time(), patience)
            if is_stuck and named in self._overruns:  # while it is being tried, no other call tries it
                self._overruns[named] = overrun
        if wait([running], limit).done:
            self._overruns.pop(named, None)
            return running.result()
        self._overruns[named], self._hung[running] = overrun, function
        running.add_done_callback(self._hung.pop)
        raise TooSlow(f"no answer within {limit:g} s")

    @contextmanager
    def one_of(self, most: int, named: str) -> Iterator[None]:
        """Raises `TooSlow`, and so makes no queue, if so many are waiting for the function already."""
        with self._counting:
            if self._awaited[named] >= most:
                raise TooSlow(f"{most} calls are waiting for it already")
            self._awaited[named] += 1
        try:
            yield
        finally:
            with self._counting:
                self._awaited[named] -= 1

    def _patience(self, key: str, function: Function, limit: float) -> float:
        """How long a call that starts now may run before the next. Raises `TooSlow` if it is too soon for one."""
        last = self._overruns.get(key)
        if not last or last.function is not function:
            return PATIENCE * limit
        if (waited := time.time() - last.started) < last.patience:
            raise TooSlow(f"the function has been running for {waited:.0f} s")
        return 2 * last.patience


def _start(
    function: Function, arguments: tuple[object, ...], read: Callable[[Any], Read], limit: float | None = None
) -> Future[Read]:
    running = Future[Read]()

    def run() -> None:
        try:
            returned = function(*arguments)
            if inspect.iscoroutine(returned):
                returned = asyncio.run(_within(limit, returned))
            running.set_result(read(returned))
        except NoAnswer as error:
            running.set_exception(error)
        except BaseException as error:  # the user's code can raise anything, and its message may quote a private value
            running.set_exception(NoAnswer(_without_message(error)))

    threading.Thread(target=run, daemon=True).start()
    return running


async def _within(limit: float | None, work: Coroutine[Any, Any, Any]) -> Any:
    try:
        async with asyncio.timeout(limit) as timer:
            return await work
    except TimeoutError:
        if timer.expired():
            raise TooSlow(f"no answer within {limit:g} s") from None
        raise


def _without_message(error: BaseException) -> str:
    """Its type, and the line of the user's function that it came through."""
    frames = ((frame.f_globals.get("__name__"), line) for frame, line in traceback.walk_tb(error.__traceback__))
    lines = [line for module, line in frames if module == _MODULE]
    return type(error).__name__ + (f" on line {lines[-1]}" if lines else "")
