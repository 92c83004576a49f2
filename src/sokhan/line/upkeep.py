"""A line's background work, each chore on a thread of its own so that none holds up a reply or another chore."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from sokhan.errors import InputError
from sokhan.line import call_store, records
from sokhan.line.call_store import NoSuchCall
from sokhan.line.digests import digest
from sokhan.line.line import Line
from sokhan.line.people import hand_offs
from sokhan.line.people.notifying import notify
from sokhan.line.retention import Retention
from sokhan.line.store.database import Unavailable
from sokhan.line.trainer import hold_lease

LEASE_SECONDS = 10
_REVISE_SECONDS = 0.25, 5.0  # verdicts are gathered, as each batch means learning again from the earliest of them
_REST_AFTER_REVISING = 4  # times as long as it took
_RETRIES_AT_ONCE = 16

log = logging.getLogger("sokhan")


class Upkeep:
    """A line's learning, retries and expiry. They run while it is entered, and leaving closes the line's database."""

    def __init__(self, line: Line) -> None:
        self._line, self._name, self._stopping = line, secrets.token_hex(8), threading.Event()
        self._teaches_until = self._revise_at = 0.0
        self._threads, self._retention = list[threading.Thread](), Retention(line.db, line.registry)
        self._unclosable = set[str]()

    def __enter__(self) -> Self:
        self._line.trainer.warm_up()
        chores = {self.renew_lease: 2.0, self.learn: 0.02, self.retry: 0.5, self.tidy: 1.0}
        chores |= {self.await_edits: 0.5, self.reload_functions: 0.5, self.notify: 0.25}
        for chore, pause in chores.items():
            self._threads.append(
                threading.Thread(target=self._repeat, args=(chore, pause), name=chore.__name__, daemon=True)
            )
            self._threads[-1].start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._line.lesson_ready.set()
        for thread in self._threads:
            thread.join()
        with suppress(Unavailable):
            hold_lease(self._line.db, self._name, time.time(), 0)
        self._line.db.close()

    def renew_lease(self) -> None:
        """SQLite has only this server. On PostgreSQL the servers agree on one to run the learner."""
        now, db = time.time(), self._line.db
        db.attend()
        if db.is_sqlite or hold_lease(db, self._name, now, LEASE_SECONDS):
            self._teaches_until = now + LEASE_SECONDS

    def learn(self) -> None:
        line = self._line
        line.lesson_ready.wait(0.5)  # other servers' calls are found by looking
        line.lesson_ready.clear()
        if time.time() < self._teaches_until and not self._stopping.is_set():
            if (began := time.time()) > self._revise_at:
                line.trainer.revise()
                least, most = _REVISE_SECONDS
                self._revise_at = time.time() + min(max(_REST_AFTER_REVISING * (time.time() - began), least), most)
            if line.trainer.teach():
                line.lesson_ready.set()
        line.refresh()
        # Each round has a fixed cost, and a learner that has seen many calls gains little from the very latest.
        self._stopping.wait(min(line.serving.calls / 5000, 0.25))

    def retry(self) -> None:
        submitter = self._line.submitter
        if due := submitter.due(_RETRIES_AT_ONCE):
            with ThreadPoolExecutor(len(due)) as pool:
                list(pool.map(submitter.attempt, due))

    def tidy(self) -> None:
        line, now = self._line, time.time()
        idle_since = now - line.settings.idle_seconds
        line.count_open_calls()
        line.guesses.expire()
        line.metrics.pending.set(records.count_pending(line.db))
        # After an outage, callers get the whole idle time to come back.
        for call_id, number in call_store.silent_calls(line.db, idle_since) if line.db.last_outage < idle_since else ():
            if self._stopping.is_set():
                return
            if call_id not in self._unclosable:
                self._close_silent(call_id, number)
        hand_offs.lapse(line.db, line.serving.operator.script.task.hand_off.wait)
        digest(line.db, line.normaliser, line.masks)
        expired = now - line.settings.keep_days * 86_400
        while not self._stopping.is_set() and self._retention.sweep(line.serving.task, idle_since, expired):
            time.sleep(0.01)

    def notify(self) -> None:
        line = self._line
        notify(line.db, line.submitter.courier, line.serving.operator.script.task.hand_off.notify)

    def _close_silent(self, call_id: str, number: int) -> None:
        """One call that cannot be rebuilt must not hold up the others, nor their masking and expiry."""
        try:
            with suppress(NoSuchCall):
                self._line.hang_up(call_id, idle_at=number)
        except Unavailable:
            raise
        except Exception:
            log.exception("call %s is silent, and could not be closed", call_id)
            self._unclosable.add(call_id)

    def watch_task(self, patient: bool = False) -> None:
        """Take up an edit: now, or if `patient` once its files have settled."""
        script = self._line.serving.operator.script
        catalogues = [each.catalogue for each in (script, *script.compiled_subtasks.values()) if each.catalogue]
        for catalogue in catalogues:
            catalogue.current()
        if not any(catalogue.outdated for catalogue in catalogues):  # a table may be half written
            self._line.edits.look(patient)

    def await_edits(self) -> None:
        self.watch_task(patient=True)

    def reload_functions(self) -> None:
        if self._line.submitter.courier.functions.reload():
            self._line.submitter.hurry()

    def _repeat(self, chore: Callable[[], None], pause: float) -> None:
        while not self._stopping.is_set():
            try:
                chore()
            except Exception as error:
                log.error(
                    "%s failed, and will be tried again: %s",
                    chore.__name__,
                    error,
                    exc_info=not isinstance(error, Unavailable | InputError),
                )
                self._stopping.wait(2)
            self._stopping.wait(pause)
