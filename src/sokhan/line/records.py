"""Finished calls: their results, and erasing one."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, func, select

from sokhan.errors import InputError
from sokhan.line import journal
from sokhan.line.call_store import OutOfTurn, call_row
from sokhan.line.scrubbing import note_deletion
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, submissions
from sokhan.line.vocabularies import forget_call

MAX_RESULTS = 100_000


def results(db: Database, limit: int, before: int | None = None) -> list[dict[str, Any]]:
    """The latest completed tasks, oldest first. `before` is the `number` of one of them, to page back from."""
    query = select(submissions, calls.c.caller).join(calls).where(submissions.c.status == "accepted")
    query = query.where(submissions.c.number < before) if before else query
    with db.read() as connection:
        rows = connection.execute(query.order_by(submissions.c.number.desc()).limit(limit)).all()
    return [
        {
            "call": row.call,
            "task": row.task_name,
            "result": row.result,
            "reference": row.reference,
            "caller": row.caller,
            "number": row.number,
            "created": row.created,
        }
        for row in reversed(rows)
    ]


def count_pending(db: Database) -> int:
    with db.read() as connection:
        return connection.execute(select(func.count()).where(submissions.c.due > 0)).scalar_one()


def among(rows: Sequence[Row], task: str | None, number: int | None) -> list[Row]:
    """Those of a call's submissions that a request may mean."""
    return [row for row in rows if task in (None, row.task_name) and number in (None, row.number)]


def the_one(rows: Sequence[Row], what: str) -> Row:
    if len(rows) > 1:
        listed = ", ".join(f"{row.task_name} (number {row.number})" for row in rows)
        key = "'task'" if len({row.task_name for row in rows}) == len(rows) else "'number'"
        raise InputError(f"the call has {len(rows)} {what}: {listed}. Say which with {key}.")
    return rows[0]


def erase(db: Database, call_id: str) -> None:
    """Remove a call's transcript, caller, result and words. Its episode stays, as it holds nothing of the caller's."""
    with db.write() as connection:
        call_row(connection, call_id)
        # On PostgreSQL this waits for a submission that is being stored, which the delete alone would not see.
        connection.execute(select(calls.c.id).where(calls.c.id == call_id).with_for_update())
        waiting = select(submissions.c.number).where(submissions.c.call == call_id, submissions.c.status == "pending")
        if not connection.execute(delete(calls).where(calls.c.id == call_id, ~waiting.exists())).rowcount:
            raise OutOfTurn("the call may have booked: settle it before erasing it")
        forget_call(connection, call_id)
        journal.note_erasure(connection, call_id)
    note_deletion(db)
    db.empty_the_log()
