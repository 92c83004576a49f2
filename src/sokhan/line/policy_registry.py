"""The stored versions of the line and of its tasks' policies, and which of them new calls get.

Policy versions are numbered across the whole line, so a version's number also says whose it is.
"""

import json
import time
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet, WeakValueDictionary

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select

from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import CompiledTask, DialogueManager
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import Hypothesis
from sokhan.learn.saving import SavedPolicy, misfits, policy_bytes, policy_from_bytes
from sokhan.line import journal
from sokhan.line.clock import Clock
from sokhan.line.lineages import Lineages, names_among, tasks_of
from sokhan.line.sales import Sales
from sokhan.line.store.database import Database
from sokhan.line.store.schema import pins, policies, settings, tasks
from sokhan.line.trials.standings import GUARDED, read_standings
from sokhan.line.vocabularies import forgettings, read_vocabulary
from sokhan.nbest.lessons import Lesson, fitting
from sokhan.task.backend import Backend
from sokhan.task.conversation_line import as_served
from sokhan.task.form import FormTask
from sokhan.task.kinds import task_model
from sokhan.task.search import SearchTask

Prepared = TypeVar("Prepared")
Versions = Mapping[str, int]
"""Policy versions by task. A task that has none follows the starting rules."""

ABOUT_POLICY = [column for column in policies.c if column is not policies.c.content]
_NO_WORD = "qzxv"
_PREPARED_AT_ONCE = 20
_ARMS = 10  # shares are in tenths, and nested, so that a line with many tasks has few mixtures of versions
_NEWEST_TASK = select(func.coalesce(func.max(tasks.c.version), 0))
_NEWEST_POLICY = select(func.coalesce(func.max(policies.alias().c.version), 0))
_NEWEST = select(_NEWEST_TASK.scalar_subquery(), _NEWEST_POLICY.scalar_subquery())
_HEAD = select(*ABOUT_POLICY, _NEWEST_POLICY.scalar_subquery().label("newest"))
_HEAD = _HEAD.order_by(policies.c.version.desc()).limit(1)
_HEAD_OF = _HEAD.where(policies.c.lineage == bindparam("lineage"))
_LAST_OF_EACH = select(func.max(policies.c.version)).where(policies.c.version <= bindparam("newest"))
_HEADS = select(*ABOUT_POLICY).where(policies.c.version.in_(_LAST_OF_EACH.group_by(policies.c.lineage)))
_PINS = select(pins.c.lineage, pins.c.version).order_by(pins.c.lineage)


class Arm(NamedTuple):
    """What one call gets."""

    versions: Versions
    operator: DialogueManager


class OnTrial(NamedTuple):
    version: int
    share: float


@dataclass(frozen=True)
class Serving:
    task: int  # the version of the line's file
    policies: Versions  # the best so far, or those pinned
    pinned: Versions
    pins: Versions  # also those that do not fit their tasks just now
    trials: Mapping[str, OnTrial]
    doubting: frozenset[str]  # the tasks whose verdicts are not believed
    arms: Sequence[Arm]  # equally likely. The last has no trial in it
    calls: int  # that the tasks' newest versions have learned from

    @property
    def operator(self) -> DialogueManager:
        return self.arms[-1].operator

    def drawn(self, random: Random) -> Arm:
        return random.choice(self.arms) if self.trials else self.arms[-1]

    @property
    def policy(self) -> int:
        """The newest of its tasks' versions."""
        return max(self.policies.values())

    def named(self, task: str | None) -> str:
        """The task that a request names, or else the first."""
        if task is not None and task not in self.policies:
            raise InputError(f"the line has no task '{task}'. {suggest(task, self.policies)}")
        return task or next(iter(self.policies))


class PolicyRegistry:
    """A version never changes once stored, so each is prepared once."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self.clock = db, clock
        self.task = lru_cache(8)(self._task)
        self.lineages = cache(self._lineages)
        self._ordering = cache(self._read_ordering)
        self._sales = cache(lambda sellers: Sales(db, sellers))
        self.script = _kept(8, self._script)
        self.saved = lru_cache(16)(self._saved)
        self._lessons = lru_cache(128)(self._read_lessons)
        self._manager = _kept(64, self._task_manager)
        self._operator = _kept(64, self._line_manager)
        self._forgettings = 0  # part of each key, so that what was prepared with a forgotten word is not used again
        self._ready = WeakSet[DialogueManager]()
        self._serving: tuple[object, Serving] | None = None

    def newest(self) -> tuple[int, int]:
        """The versions of the line and of any policy. They are 0 in a new database."""
        with self._db.read() as connection:
            task, policy = connection.execute(_NEWEST).one()
        return task, policy

    def current_task(self) -> int:
        return self.newest()[0]

    def head(self, lineage: int | None = None) -> Row | None:
        """The row of a task's newest policy, or of any task's. Its `newest` is the last version of the whole line."""
        with self._db.read() as connection:
            return connection.execute(_HEAD if lineage is None else _HEAD_OF, {"lineage": lineage}).first()

    def heads(self, newest: int) -> dict[int, Row]:
        """By lineage, as they were when `newest` was the line's last version."""
        with self._db.read() as connection:
            return {row.lineage: row for row in connection.execute(_HEADS, {"newest": newest})}

    def lineage_named(self, name: str) -> int:
        serving = self.serving()
        return self.lineages(serving.task)[serving.named(name)]

    def owner(self, version: int, task: str | None = None) -> int:
        """The lineage of a policy version. Its task must still be on the line, and be `task` if that is given."""
        with self._db.read() as connection:
            kept = select(policies.c.lineage).where(policies.c.version == version, ~policies.c.pruned)
            lineage = connection.scalar(kept)
        if lineage is None:
            raise InputError(f"there is no policy version {version}, or it is old and has been pruned")
        if (name := names_among(self.lineages(self.current_task())).get(lineage)) is None:
            raise InputError(f"policy {version} is of a task that the line no longer has")
        if task not in (None, name):
            raise InputError(f"policy {version} is of the task '{name}', not '{task}'")
        return lineage

    def subtask(self, version: int, lineage: int) -> FormTask:
        return tasks_of(self.task(version))[names_among(self.lineages(version))[lineage]]

    def compiled(self, version: int, name: str) -> CompiledTask:
        """One of the line's tasks."""
        script = self.script(version)
        return script.subtask(name) if script.task.subtasks else script

    def sales(self, version: int, name: str) -> Sales:
        """Tasks that search one table sell the same rows."""
        each, lineages = tasks_of(self.task(version)), self.lineages(version)
        table = getattr(each[name], "table", None)
        return self._sales(frozenset(lineages[other] for other in each if getattr(each[other], "table", None) == table))

    def backend_for(self, connection: Connection, task: int, name: str) -> Backend | None:
        """The newest that takes this version's slots: a mended address frees what is pending, but gets no old names."""
        lineage = self.lineages(task)[name]
        slots, _ = self._ordering(task)[lineage]
        versions = range(connection.execute(_NEWEST_TASK).scalar_one(), task - 1, -1)
        later = (each[lineage] for each in map(self._ordering, versions) if lineage in each)
        return next((backend for takes, backend in later if backend and takes == slots), None)

    def serving(self) -> Serving:
        """With all its tasks ready. Only those that have changed since the last time cost anything."""
        task, newest = self.newest()
        with self._db.read() as connection:
            standings, self._forgettings = read_standings(connection), forgettings(connection)
        if self.current_task() != task:  # those standings may be of an edit that has just been stored
            return self.serving()
        pinned = self.pins()
        ruled = {lineage: (each.best, each.trial, each.share, each.doubting) for lineage, each in standings.items()}
        state, last = (task, newest, pinned, ruled, self._forgettings), self._serving
        if last and last[0] == state:
            return last[1]
        heads, lineages = self.heads(newest), self.lineages(task)
        # A task may have changed shape under its pin.
        wanted = {name: pinned[lineage] for name, lineage in lineages.items() if lineage in pinned}
        held = {
            name: version
            for name, version in wanted.items()
            if not misfits(self.saved(version).task, self.subtask(task, lineages[name]))
        }
        guarded = {name: standings[lineage] for name, lineage in lineages.items() if heads[lineage].learner == GUARDED}
        versions = {name: heads[lineage].version for name, lineage in lineages.items()}
        versions |= {name: standing.best for name, standing in guarded.items()} | held
        trials = {
            name: OnTrial(each.trial, each.share) for name, each in guarded.items() if each.trial and name not in held
        }
        mixtures = (
            versions | {name: version for name, (version, share) in trials.items() if arm < round(share * _ARMS)}
            for arm in range(_ARMS if trials else 1)
        )
        arms = [Arm(mixture, self.prepared(task, mixture)) for mixture in mixtures]
        doubting = frozenset(name for name, standing in guarded.items() if standing.doubting)
        calls = sum(heads[lineage].calls for lineage in lineages.values())
        self._serving = state, (serving := Serving(task, versions, held, wanted, trials, doubting, arms, calls))
        return serving

    def expected(self, version: int) -> float:
        """The score that a version's own model of the callers gives it. It is minus infinity if there is none."""
        return float(getattr(self.saved(version).learner, "expected", "-inf"))

    def lessons(self, version: int | None) -> Sequence[Lesson]:
        """The words that go with a version."""
        return self._lessons(version, self._forgettings) if version else ()

    def _read_lessons(self, version: int, forgettings: int) -> list[Lesson]:
        with self._db.read() as connection:
            number = connection.scalar(select(policies.c.vocabulary).where(policies.c.version == version))
            return read_vocabulary(connection, number)

    def pins(self) -> dict[int, int]:
        """Versions by lineage."""
        with self._db.read() as connection:
            return {row.lineage: row.version for row in connection.execute(_PINS)}

    def operator(self, task: int, versions: Versions) -> DialogueManager:
        """What a call is started with. Each of a line's tasks is prepared when it is first needed."""
        return self._operator(task, tuple(versions.items()), self._forgettings)

    def prepared(self, task: int, versions: Versions) -> DialogueManager:
        """The same, with nothing left to prepare."""
        if not self.is_ready(operator := self.operator(task, versions)):
            names, is_new = operator.script.task.subtasks, not operator.script.compiled_subtasks
            for name in names:
                self.sales(task, name)  # made here, so that no two threads make one that their tasks share
            # Turns of different shapes compile side by side, and the tasks of one shape wait for the first.
            with ThreadPoolExecutor(_PREPARED_AT_ONCE if is_new else 1) as pool:
                list(pool.map(operator.subtask, names))
            self._ready.add(operator)
        return operator

    def is_ready(self, operator: DialogueManager) -> bool:
        return not operator.script.task.subtasks or operator in self._ready

    def pin(self, version: int, task: str | None = None) -> None:
        """Give new calls this version for its task, while learning goes on behind it."""
        lineage = self.owner(version, task)
        if found := misfits(self.saved(version).task, self.subtask(self.current_task(), lineage)):
            raise InputError(f"policy {version} does not fit the task: {'; '.join(found)}. Roll back to it instead.")
        with self._db.write() as connection:
            connection.execute(select(settings.c.id).with_for_update())  # one server at a time
            connection.execute(delete(pins).where(pins.c.lineage == lineage))
            connection.execute(insert(pins).values(lineage=lineage, version=version))
            journal.note(connection, "pinned", version=version)

    def unpin(self, lineage: int | None = None) -> None:
        """One task, or all."""
        with self._db.write() as connection:
            chosen = delete(pins) if lineage is None else delete(pins).where(pins.c.lineage == lineage)
            for version in connection.scalars(chosen.returning(pins.c.version)).all():
                journal.note(connection, "unpinned", version=version)

    def _task(self, version: int) -> FormTask:
        with self._db.read() as connection:
            body = connection.execute(select(tasks.c.body).where(tasks.c.version == version)).scalar_one()
        return stored_task(body)

    def _lineages(self, version: int) -> Lineages:
        with self._db.read() as connection:
            stored = connection.execute(select(tasks.c.lineages).where(tasks.c.version == version)).scalar_one()
        return stored or {self.task(version).name: 0}

    def _read_ordering(self, version: int) -> dict[int, tuple[dict[str, str], Backend | None]]:
        """By lineage, the names and kinds in a version's results, and where it sends them."""
        ordering: dict[int, tuple[dict[str, str], Backend | None]] = {}
        for name, task in tasks_of(self.task(version)).items():
            parts = task.parts if isinstance(task, SearchTask) else task.slots
            ordering[self.lineages(version)[name]] = {key: part.kind for key, part in parts.items()}, task.backend
        return ordering

    def _script(self, version: int) -> CompiledTask:
        return compile_task(self.task(version))

    def _saved(self, version: int) -> SavedPolicy:
        with self._db.read() as connection:
            content = connection.scalar(select(policies.c.content).where(policies.c.version == version))
        if content is None:
            raise InputError(f"there is no policy version {version}")
        if not content:
            raise InputError(f"policy version {version} is old, and has been pruned")
        saved = policy_from_bytes(zlib.decompress(content), f"policy version {version}")
        return replace(saved, task=as_served(saved.task))

    def _task_manager(self, task: int, name: str, policy: int | None, forgettings: int) -> DialogueManager:
        script = self.sales(task, name).counting(self.compiled(task, name))
        lessons = [each for each in fitting(self.lessons(policy), script.task) if each.kind != "wish"]
        manager = DialogueManager(script, self.saved(policy).learner.policy if policy else None, lessons=lessons)
        return _warmed(manager, self.clock)

    def _line_manager(self, task: int, versions: tuple[tuple[str, int], ...], forgettings: int) -> DialogueManager:
        script, chosen = self.script(task), dict(versions)
        manager = cache(lambda name: self._manager(task, name, chosen.get(name), forgettings))
        if not script.task.subtasks:
            return manager(script.task.name)
        taught = ((name, lesson) for name, version in versions for lesson in self.lessons(version))
        wishes = [replace(lesson, value=name) for name, lesson in taught if lesson.kind == "wish"]
        return _warmed(DialogueManager(script, subtask=manager, lessons=wishes), self.clock)


def _kept(size: int, make: Callable[..., Prepared]) -> Callable[..., Prepared]:
    """Remembers the latest, and any that is still in use, so that busy tasks cannot push an idle one out."""
    in_use = WeakValueDictionary[tuple[Hashable, ...], Any]()
    return lru_cache(size)(lambda *key: in_use.get(key) or in_use.setdefault(key, make(*key)))


def _warmed(manager: DialogueManager, clock: Clock) -> DialogueManager:
    """Compile its turn, index the names and load the placer now, rather than while a caller waits."""
    call = Call.start(manager, clock=clock)  # the line's own, as this also reads the sales from today on
    manager.script.understander.parse([Hypothesis(_NO_WORD)], call.context, call.now)
    manager.script.understander.placer.warm_up()
    return manager


def stored_task(body: str) -> FormTask:
    given = json.loads(body)
    return as_served(task_model(given).model_validate(given))


def store_task(connection: Connection, version: int, task: FormTask, lineages: Lineages | None = None) -> None:
    row = {"version": version, "created": time.time(), "body": task.model_dump_json(), "lineages": lineages}
    connection.execute(insert(tasks), row)


def store_policy(connection: Connection, saved: SavedPolicy, **about: object) -> None:
    """Two servers that both store the next version collide on its number, and one of them starts again."""
    content = zlib.compress(policy_bytes(saved), 1)
    row = {"created": time.time(), "calls": int(saved.learner.calls), "stale": False, "content": content}
    connection.execute(insert(policies), row | about)
