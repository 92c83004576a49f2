"""A backend's late answers that go against how their submissions were settled. Only a person can put these right."""

import logging
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, delete, exc, insert, select

from sokhan.line import journal
from sokhan.line.backend import Answer
from sokhan.line.call_store import NoSuchCall
from sokhan.line.records import among, the_one
from sokhan.line.store.database import Database
from sokhan.line.store.schema import conflicts, submissions

log = logging.getLogger("sokhan")


def note(db: Database, submission: Row, answer: Answer) -> None:
    with db.read() as connection:
        settled = connection.scalar(select(submissions.c.status).where(submissions.c.number == submission.number))
    if answer.status != (settled or "refused"):  # a refused submission is not kept for long
        conflict = {"call": submission.call, "number": submission.number, "task_name": submission.task_name}
        conflict |= {"created": time.time(), "answer": answer.status}
        conflict["reference"] = answer.reference or submission.reference
        log.error("%s", in_words(conflict | {"reference": "a submission"}))  # a reference may be private
        with suppress(exc.IntegrityError), db.write() as connection:  # it is noted already, or the call is erased
            connection.execute(insert(conflicts).values(conflict))
            journal.note(connection, "conflict", submission.call, task=submission.task_name, status=answer.status)


def listed(db: Database) -> list[dict[str, Any]]:
    shown = select(
        *conflicts.c["call", "created", "answer", "reference", "number"], conflicts.c.task_name.label("task")
    )
    with db.read() as connection:
        return [row._asdict() for row in connection.execute(shown.order_by(conflicts.c.created))]


def dismiss(db: Database, call_id: str, task: str | None = None, number: int | None = None) -> None:
    with db.write() as connection:
        rows = connection.execute(select(conflicts).where(conflicts.c.call == call_id)).all()
        if not (rows := among(rows, task, number)):
            raise NoSuchCall("there is no conflict about that call")
        this = conflicts.c.number == the_one(rows, "conflicts").number
        connection.execute(delete(conflicts).where(conflicts.c.call == call_id, this))
        journal.note(connection, "dismissed", call_id)


def in_words(conflict: dict[str, Any]) -> str:
    return (
        f"The backend {conflict['answer']} {conflict['reference']} after call {conflict['call']} was settled the other "
        f"way. Put it right, then send DELETE /v1/operator/conflicts/{conflict['call']}."
    )
