"""The stored versions of the task and the policy, and which of them new calls get."""

import json
import time
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache

from sqlalchemy import Connection, Row, func, insert, select, update

from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import CompiledTask, DialogueManager
from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis
from sokhan.learn.saving import SavedPolicy, misfits, policy_bytes, policy_from_bytes
from sokhan.line.sales import Sales
from sokhan.line.store.database import Database
from sokhan.line.store.schema import policies, settings, tasks
from sokhan.task.backend import Backend
from sokhan.task.form import FormTask
from sokhan.task.kinds import task_model
from sokhan.task.search import SearchTask

_NO_WORD = "qzxv"
_NEWEST_TASK = select(func.max(tasks.c.version))
ABOUT_POLICY = [column for column in policies.c if column is not policies.c.content]
_HEAD = select(*ABOUT_POLICY).order_by(policies.c.version.desc()).limit(1)
_PINNED = select(settings.c.pinned)


@dataclass(frozen=True)
class Serving:
    task: int
    policy: int
    pinned: int | None
    operator: DialogueManager


class PolicyRegistry:
    """A version never changes once stored, so each is prepared once."""

    def __init__(self, db: Database) -> None:
        self._db, self.sales = db, Sales(db)
        self.task = lru_cache(8)(self._task)
        self._ordering = cache(self._read_ordering)
        self.script = lru_cache(8)(self._script)
        self.saved = lru_cache(16)(self._saved)
        self.operator = lru_cache(64)(self._operator)

    def head(self) -> Row | None:
        """The newest policy's row. Its task is the current one."""
        with self._db.read() as connection:
            return connection.execute(_HEAD).first()

    def current_task(self) -> int:
        with self._db.read() as connection:
            return connection.execute(_NEWEST_TASK).scalar_one()

    def backend_for(self, connection: Connection, task: int) -> Backend | None:
        """The newest that takes this version's slots: a mended address frees what is pending, but gets no old names."""
        slots, _ = self._ordering(task)
        versions = range(connection.execute(_NEWEST_TASK).scalar_one(), task - 1, -1)
        return next((backend for takes, backend in map(self._ordering, versions) if backend and takes == slots), None)

    def serving(self) -> Serving:
        head = self.head()
        assert head
        with self._db.read() as connection:
            pinned = connection.scalar(_PINNED)
        if pinned and misfits(self.saved(pinned).task, self.script(head.task).task):
            pinned = None  # the task has changed shape under it
        return Serving(head.task, pinned or head.version, pinned, self.operator(head.task, pinned or head.version))

    def pin(self, version: int | None) -> None:
        """Give new calls this version while learning goes on behind it. None goes back to the newest."""
        head = self.head()
        if head and version is not None and (found := misfits(self.saved(version).task, self.script(head.task).task)):
            raise InputError(f"policy {version} does not fit the task: {'; '.join(found)}. Roll back to it instead.")
        with self._db.write() as connection:
            connection.execute(update(settings).values(pinned=version))

    def _task(self, version: int) -> FormTask:
        with self._db.read() as connection:
            body = connection.execute(select(tasks.c.body).where(tasks.c.version == version)).scalar_one()
        return stored_task(body)

    def _read_ordering(self, version: int) -> tuple[dict[str, str], Backend | None]:
        """The names and kinds in a version's results, and where it sends them."""
        task = self.task(version)
        parts = task.parts if isinstance(task, SearchTask) else task.slots
        return {name: part.kind for name, part in parts.items()}, task.backend

    def _script(self, version: int) -> CompiledTask:
        return self.sales.counting(compile_task(self.task(version)))

    def _saved(self, version: int) -> SavedPolicy:
        with self._db.read() as connection:
            content = connection.scalar(select(policies.c.content).where(policies.c.version == version))
        if content is None:
            raise InputError(f"there is no policy version {version}")
        return policy_from_bytes(zlib.decompress(content), f"policy version {version}")

    def _operator(self, task: int, policy: int | None) -> DialogueManager:
        operator = DialogueManager(self.script(task), self.saved(policy).learner.policy if policy else None)
        # Compile its turn, and index the names for misspellings, now rather than while a caller waits.
        Call.start(operator).understand([Hypothesis(_NO_WORD)])
        return operator


def stored_task(body: str) -> FormTask:
    given = json.loads(body)
    task = task_model(given).model_validate(given)
    assert isinstance(task, FormTask)
    return task


def store_task(connection: Connection, version: int, task: FormTask) -> None:
    connection.execute(insert(tasks).values(version=version, created=time.time(), body=task.model_dump_json()))


def store_policy(connection: Connection, saved: SavedPolicy, **about: object) -> None:
    """Two servers that both store the next version collide on its number, and one of them starts again."""
    content = zlib.compress(policy_bytes(saved), 1)
    row = {"created": time.time(), "calls": int(saved.learner.calls), "stale": False, "content": content}
    connection.execute(insert(policies).values(row | about))
