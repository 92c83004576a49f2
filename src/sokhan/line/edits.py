"""Taking up an edited task: once its files have settled, and never losing part of the line by accident."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sokhan.errors import InputError
from sokhan.files.settling import Settling
from sokhan.line.lineages import predecessors, tasks_of, without_folders
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.task.form import FormTask
from sokhan.task.loading import Check, load_task
from sokhan.task.lookups import functions_of
from sokhan.task.search import SearchTask
from sokhan.task.sheet import Stamp, stamp

RELOAD = "POST /v1/operator/reload"
_NOT_TAKEN_UP = "was not taken up"
_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx", ".gram", ".jsgf")

log = logging.getLogger("sokhan")


class Reading(NamedTuple):
    saved: object  # when the task file and its function were. Other files may change all the time, and count by content
    task: FormTask | None
    mistakes: str = ""

    def checked(self) -> FormTask:
        if self.task is None:
            raise InputError(self.mistakes)
        return self.task

    def same(self, other: "Reading") -> bool:
        """A busy table's values never stand still, so they are no part of what must settle."""
        if self.task and other.task:
            return self.saved == other.saved and alike(self.task, other.task)
        return self == other


class TaskFiles:
    """A task's files, loaded again only when one of them has been written to."""

    def __init__(self, file: Path, check: Check) -> None:
        self._file, self._check, self._stamps = file, check, dict[Path, tuple[Stamp, ...]]()
        self._named: list[Path] = []  # its tables and its functions, which may lie in other folders

    def read(self) -> Reading:
        paths = [self._file, *self._named]
        with suppress(OSError):
            paths += [path for path in self._file.parent.iterdir() if path.suffix.lower() in _SUFFIXES]
        if (stamps := {path: stamp(path) for path in paths}) != self._stamps:
            self._stamps, self._reading = stamps, self._load()
        return self._reading

    def _load(self) -> Reading:
        saved = stamp(self._file)
        try:
            task = load_task(self._file, self._check)
        except (InputError, OSError) as error:
            return Reading(saved, None, str(error))
        tasks = tasks_of(task).values()
        tables = [Path(each.table.file) for each in tasks if isinstance(each, SearchTask) and each.table.file]
        functions = [function for each in (task, *tasks) for function in functions_of(each)]
        code = sorted({Path(function.rpartition(":")[0]) for function in functions})
        self._named = tables + code
        return Reading([saved, *map(stamp, code)], task)


class Edits:
    """`take_up` makes a task the one that new calls get, and says what it did."""

    def __init__(
        self,
        files: Settling[Reading],
        registry: PolicyRegistry,
        take_up: Callable[[FormTask], list[str]],
        notices: list[str],
    ) -> None:
        self._files, self._registry, self._take_up, self.notices = files, registry, take_up, notices
        self._lock, self._seen = threading.Lock(), files.settled
        self._own = files.settled.checked()  # this server's files, as they were when they were last in service
        self._held_against: int | None = None  # the task's version, while an edit waits for the operator

    @property
    def refusal(self) -> str | None:
        """Why the files as they stand are not in service, if they are not."""
        return next((notice for notice in self.notices if _NOT_TAKEN_UP in notice), None)

    def look(self, patient: bool = True) -> None:
        """An edit that has mistakes or needs the operator's word is reported, and the line goes on as it was."""
        with self._lock:
            if not self._files.look(patient):
                return
            reading = self._files.settled
            if reading == self._seen and self._held_against in (None, self._registry.current_task()):
                self._seen = reading  # so that the next comparison is by identity
                return
            try:
                notices = self._consider(reading.checked())
            except InputError as error:
                notices, self._held_against = [f"The edited task {_NOT_TAKEN_UP}. {error}"], None
            self._report(reading, notices)

    def accept(self) -> list[str]:
        """The operator's word: take up the files as they stand, whatever they drop."""
        with self._lock:
            reading = self._files.wait()
            self._report(reading, self._apply(reading.checked()))
            return self.notices

    def _consider(self, task: FormTask) -> list[str]:
        version = self._registry.current_task()
        current = self._registry.task(version)
        if dropped := list(losses(current, task)):
            why = f"it drops {', '.join(dropped)}"
        elif not alike(current, self._own) and not alike(current, task):
            why = "another server has changed the task since, and this file would undo that"
        else:
            return self._apply(task)
        self._held_against = version
        return [f"The task file {_NOT_TAKEN_UP}, as {why}. If that is meant, send {RELOAD}, or restart the line."]

    def _apply(self, task: FormTask) -> list[str]:
        done = self._take_up(task)
        self._own, self._held_against = task, None
        return done

    def _report(self, reading: Reading, notices: list[str]) -> None:
        for notice in notices:
            log.info("%s", notice)
        self._seen, self.notices = reading, notices


def starting_task(files: Settling[Reading], registry: PolicyRegistry, beside_others: bool) -> FormTask:
    """A start is the operator's word for an edit, unless the file is still being written or other servers disagree."""
    task, version = files.settled.checked(), registry.current_task()
    if not version or (current := registry.task(version)).name != task.name:
        return task
    if beside_others and not alike(current, task):
        dropped = ", ".join(losses(current, task))
        raise InputError(
            f"other servers on this database are serving a different '{task.name}'"
            f"{dropped and f', and this file would drop {dropped}'}. Give this server their files. "
            "To change the task, edit the files of a running server, or stop them all first."
        )
    return files.wait().checked() if any(losses(current, task)) else task


def losses(old: FormTask, new: FormTask) -> Iterator[str]:
    """What a file that is cut short can lose and still be a task, though a line can hardly do without it."""
    before, after = tasks_of(old), tasks_of(new)
    becomes = {was: name for name, was in predecessors(old, new).items()}
    for name, task in before.items():
        if name in becomes:
            yield from (f"{lost} of '{name}'" if old.subtasks else lost for lost in _lost(task, after[becomes[name]]))
        else:
            yield f"the task '{name}'"


def _lost(old: FormTask, new: FormTask) -> Iterator[str]:
    if old.backend and not new.backend:
        yield "the backend"
    elif isinstance(old, SearchTask) and old.book is not None and getattr(new, "book", None) is None:
        yield "booking"
    for name, slot in old.slots.items():
        if name not in new.slots:
            yield f"the slot '{name}'"
        elif slot.private and not new.slots[name].private:
            yield f"the privacy of '{name}'"
        elif slot.lookup and not new.slots[name].lookup:
            yield f"the lookup of '{name}'"


def alike(one: FormTask, other: FormTask) -> bool:
    """Whether two servers' tasks are one, wherever each keeps its files and whatever its table holds just now."""
    return one is other or one == other or _portable(one) == _portable(other)


def _portable(task: FormTask) -> Any:
    from_table = {name: {"values"} for name in task.searched}
    own = task.model_dump(exclude={"slots": from_table, "tasks": True})
    return without_folders(own), {name: _portable(each) for name, each in task.subtasks.items()}
