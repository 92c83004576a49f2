"""Learning on line. Each task has a learner of its own, and only those with new episodes or verdicts are looked at."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial

from sqlalchemy import bindparam, exc, func, or_, select, update

from sokhan.errors import InputError
from sokhan.learn.saving import SavedPolicy
from sokhan.line import journal
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.store.database import Database
from sokhan.line.store.schema import lessons, settings
from sokhan.line.succession import Succession
from sokhan.line.task_trainer import TaskTrainer, last_position
from sokhan.line.trials.referee import Referee, Told
from sokhan.line.trials.standings import read_standings
from sokhan.task.form import FormTask

_TRIES_TO_OPEN = 10

_UNPLACED = lessons.c.position.is_(None)
_WAITING = select(lessons.c.number).where(_UNPLACED).order_by(lessons.c.number)
_PLACE = update(lessons).where(lessons.c.number == bindparam("waiting"), _UNPLACED).values(position=bindparam("at"))
_WITH_EPISODES = select(lessons.c.lineage).where(lessons.c.position > bindparam("after")).distinct()
_WITH_VERDICTS = select(lessons.c.lineage).where(lessons.c.revised.is_(True)).distinct()


class Trainer:
    def __init__(self, db: Database, registry: PolicyRegistry, told: Told = lambda lineage, ruling: None) -> None:
        self._db, self._registry, self._lock = db, registry, threading.Lock()
        self._of = cache(lambda lineage: TaskTrainer(db, registry, lineage))
        self._referee = cache(lambda lineage: Referee(db, registry, self._of(lineage), lineage, told))
        self._seen = 0  # a position in the log
        self._behind: dict[int, None] = {}  # the lineages that may have episodes up to it, in the order of their turns
        self._taught: set[int] = set()  # an idle task is left alone
        self._revising = False

    def open(
        self, line: FormTask, learner: str | None = None, starts: Mapping[str, SavedPolicy] | None = None
    ) -> list[str]:
        """Make `line` the current version. `starts` are a new line's policies, by task. Gives what was done."""
        for _ in range(_TRIES_TO_OPEN):
            try:
                with self._lock:
                    self._number_episodes()
                    return Succession(self._db, self._registry, self._of, line, learner).open(starts or {})
            except exc.IntegrityError:
                continue  # another server stored a version first
        raise InputError(f"{self._db.name}: other servers keep changing the policy. Try again.")

    def warm_up(self) -> None:
        """For a line's only task. Each of several compiles with its first episode, for which no caller waits."""
        first, *others = self._current()
        if not others:
            self._of(first).warm_up(self._registry.current_task())

    def teach(self) -> bool:
        """Go through one batch of one task's new episodes, the tasks taking turns. True if there were any."""
        with self._changing():
            if (last := last_position(self._db)) > self._seen:
                with self._db.read() as connection:
                    self._behind |= dict.fromkeys(connection.scalars(_WITH_EPISODES, {"after": self._seen}))
                self._seen = last
            for lineage in list(self._behind):
                self._behind[lineage] = self._behind.pop(lineage)  # first, so that one that fails holds up no other
                if lineage in self._current() and self._of(lineage).teach(partial(self._others, lineage)):
                    self._referee(lineage).look()
                    self._taught.add(lineage)
                    self._behind |= dict.fromkeys(self._taught)  # which may now have more to borrow
                    return True
                del self._behind[lineage]
            return False

    def revise(self) -> None:
        """Learn again where verdicts have changed episodes."""
        with self._changing():
            with self._db.read() as connection:
                judged = set(connection.scalars(_WITH_VERDICTS))
            heads = self._registry.heads(self._registry.newest()[1])
            for lineage in self._current():
                if lineage in judged or (lineage in heads and heads[lineage].stale):
                    self._behind.setdefault(lineage)
                    self._revising = True
                    try:
                        self._referee(lineage).look(self._of(lineage).revise())
                    finally:
                        self._revising = False

    def behind(self) -> int:
        """How many ended tasks, and verdicts on them, the learners have yet to go through."""
        with self._db.read() as connection:
            reached = read_standings(connection)
            waiting = (
                (lessons.c.lineage == lineage) & each
                for lineage in self._current()
                for each in (_UNPLACED, lessons.c.position > reached[lineage].position, lessons.c.revised.is_(True))
            )
            count = connection.execute(select(func.count()).select_from(lessons).where(or_(*waiting))).scalar_one()
        return max(count, int(self._revising))

    def rebuild(self, task: str | None = None) -> int:
        """Learn one task or all again from the log, from the last start or rollback. Gives the last new version."""
        with self._changing():
            chosen = self._current() if task is None else [self._registry.lineage_named(task)]
            new = max(self._of(lineage).rebuild() for lineage in chosen)
        journal.note_done(self._db, "rebuild", task=task, version=new)
        return new

    def roll_back(self, version: int, task: str | None = None) -> int:
        """Its task goes back to this version and learns on from it, forgetting the calls since. Gives the new one."""
        with self._changing():
            lineage = self._registry.owner(version, task)
            new = self._of(lineage).roll_back(version)
        journal.note_done(self._db, "rollback", to=version, version=new)
        self._registry.unpin(lineage)
        return new

    def take_corrections(self, lineage: int) -> int:
        """Gives the version that has them."""
        self.revise()
        with self._changing():
            return self._of(lineage).take_corrections()

    def _others(self, lineage: int) -> list[SavedPolicy]:
        """The line's other tasks, as they stand."""
        version, newest = self._registry.newest()
        others = [each for each in self._registry.lineages(version).values() if each != lineage]
        heads = self._registry.heads(newest) if others else {}
        return [
            SavedPolicy(self._registry.subtask(version, each), self._of(each).learner(heads[each])) for each in others
        ]

    def _current(self) -> list[int]:
        return list(self._registry.lineages(self._registry.current_task()).values())

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                self._number_episodes()
                yield
            except exc.IntegrityError:
                raise InputError("another server changed the policy at the same moment. Try again.") from None

    def _number_episodes(self) -> None:
        """Servers commit episodes out of order, so the order of learning is fixed here, once."""
        with self._db.read() as connection:
            numbers = connection.scalars(_WAITING).all()
        if numbers:
            places = [{"waiting": number, "at": at} for at, number in enumerate(numbers, last_position(self._db) + 1)]
            with self._db.write() as connection:
                connection.execute(_PLACE, places)


def hold_lease(db: Database, server: str, now: float, seconds: float) -> bool:
    """Whether this server is the one that runs the learner for the next `seconds`."""
    free = (settings.c.trainer == server) | (settings.c.lease_ends < now)
    with db.write() as connection:
        return (
            connection.execute(update(settings).where(free).values(trainer=server, lease_ends=now + seconds)).rowcount
            > 0
        )
