"""Telling the task's `hand_off.notify` of each hand-off, until it has answered."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sqlalchemy import Row, update

from sokhan.files.functions import NoAnswer
from sokhan.line.courier import Courier
from sokhan.line.people.briefs import BRIEFED, brief_of
from sokhan.line.store.database import Database
from sokhan.line.store.schema import hand_offs
from sokhan.line.submitting import LONGEST_WAIT
from sokhan.task.backend import Backend

_AT_ONCE = 16

log = logging.getLogger("sokhan")


def notify(db: Database, courier: Courier, backend: Backend | None) -> None:
    due = hand_offs.c.due <= time.time()
    with db.read() as connection:
        rows = connection.execute(BRIEFED.where(due).order_by(hand_offs.c.due).limit(_AT_ONCE)).all()
    if rows and backend:
        with ThreadPoolExecutor(len(rows)) as pool:
            list(pool.map(partial(_tell, db, courier, backend), rows))
    elif rows:
        with db.write() as connection:
            connection.execute(update(hand_offs).where(due).values(due=None))


def _tell(db: Database, courier: Courier, backend: Backend, row: Row) -> None:
    """A hand-off that moves on meanwhile is told of anew."""
    as_read = update(hand_offs).where(hand_offs.c.call == row.call, hand_offs.c.status == row.status)
    again = {"due": time.time() + backend.timeout + min(2 ** min(row.attempts, 20), LONGEST_WAIT)}
    with db.write() as connection:
        untried = as_read.where(hand_offs.c.attempts == row.attempts)
        if not connection.execute(untried.values(again | {"attempts": row.attempts + 1})).rowcount:
            return None  # another server has it
        brief = brief_of(connection, row, masks=None)
    try:
        courier.ask(backend, {"key": f"{row.call}-{row.status}", **brief})
    except NoAnswer as problem:
        return log.warning("call %s: telling of its hand-off failed, and will be tried again: %s", row.call, problem)
    with db.write() as connection:
        connection.execute(as_read.values(due=None))
    return None
