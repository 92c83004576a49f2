"""The record of all that has changed the line or a booking. It holds nothing of a caller's, so it is kept for good."""

import time
from typing import Any, Literal, get_args

from sqlalchemy import Connection, insert, select, update

from sokhan.line.store.database import Database
from sokhan.line.store.schema import journal

OfTheLine = Literal[
    "edit",
    "alias_added",
    "alias_removed",
    "sentence_added",
    "test_added",
    "learner",
    "pinned",
    "unpinned",
    "pin_lapsed",
    "pin_returned",
    "rollback",
    "rebuild",
    "lesson_removed",
    "correction",
    "promoted",
    "withdrawn",
    "alarm",
    "recovered",
]
OfABooking = Literal[
    "settled", "answered", "conflict", "dismissed", "verdict", "erased", "export", "chat_taken", "hand_off_closed"
]
Kind = Literal[OfTheLine, OfABooking]
PARTS = {"line": get_args(OfTheLine), "bookings": get_args(OfABooking)}


def note(connection: Connection, kind: Kind, call: str | None = None, **about: object) -> None:
    """In the transaction that makes the change."""
    connection.execute(insert(journal), {"created": time.time(), "kind": kind, "call": call, "about": about})


def note_done(db: Database, kind: Kind, call: str | None = None, **about: object) -> None:
    """Of a change that was made outside the database, or in several steps."""
    with db.write() as connection:
        note(connection, kind, call, **about)


def note_erasure(connection: Connection, call: str) -> None:
    """What was done about the call stays, without its id."""
    connection.execute(update(journal).where(journal.c.call == call).values(call=None))
    note(connection, "erased")


def entries(
    connection: Connection, limit: int, before: int | None = None, part: str | None = None, call: str | None = None
) -> list[dict[str, Any]]:
    """Newest first. `before` is the `number` of one of them, to page back from."""
    query = select(journal).order_by(journal.c.number.desc()).limit(limit)
    query = query.where(journal.c.number < before) if before else query
    query = query.where(journal.c.kind.in_(PARTS[part])) if part else query
    query = query.where(journal.c.call == call) if call else query
    return [row._asdict() for row in connection.execute(query)]
