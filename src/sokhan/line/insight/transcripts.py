"""Stored calls as the operator sees them. Turns were masked as they were written, and results are masked here."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, select, tuple_

from sokhan.line.call_store import call_row
from sokhan.line.masking import masked_result
from sokhan.line.privacy import Privacy
from sokhan.line.store.schema import calls, lessons, submissions, turns

PAGE = 10

_ABOUT_CALL = ("id", "started", "ended", "task", "policy", "policies", "outcome", "turns", "score", "verdict")
_ABOUT_TURN = ("number", "created", "heard", "confidence", "acts", "said", "action", "probability")
_SUBMITTED = select(submissions).where(submissions.c.status != "refused").order_by(submissions.c.number)


def latest_calls(
    connection: Connection,
    outcome: str | None = None,
    before: tuple[float, str] | None = None,
    limit: int = PAGE,
    task: tuple[str, int] | None = None,
) -> dict[str, Any]:
    """Newest first. `before` is the `started` and the `id` of the last call on the previous page.

    With a `task`'s name and lineage, they are the calls that submitted it or were scored on it.
    """
    query = select(*calls.c[_ABOUT_CALL]).order_by(calls.c.started.desc(), calls.c.id.desc()).limit(limit + 1)
    if outcome:
        query = query.where(calls.c.outcome == outcome)
    if before:
        query = query.where(calls.c.started <= before[0], tuple_(calls.c.started, calls.c.id) < before)
    if task:
        submitted = select(submissions).where(submissions.c.call == calls.c.id, submissions.c.task_name == task[0])
        scored = select(lessons).where(lessons.c.call == calls.c.id, lessons.c.lineage == task[1])
        query = query.where(submitted.exists() | scored.exists())
    rows, tasks = connection.execute(query).all(), defaultdict(list)
    for each in connection.execute(_SUBMITTED.where(submissions.c.call.in_([row.id for row in rows]))):
        tasks[each.call].append(each.task_name)
    return {"calls": [row._asdict() | {"tasks": tasks[row.id]} for row in rows[:limit]], "more": len(rows) > limit}


def results(connection: Connection, call_id: str, privacy: Privacy) -> list[dict[str, Any]]:
    """Of a call's completed and pending tasks."""
    return [
        {"number": row.number, "task": row.task_name, "verdict": row.verdict}
        | {"outcome": "pending" if row.status == "pending" else "completed"}
        | masked_result(privacy, row.task_name, row.result, row.reference)
        for row in connection.execute(_SUBMITTED.where(submissions.c.call == call_id))
    ]


def transcript(connection: Connection, call_id: str) -> dict[str, Any]:
    """It has no turns once it has expired."""
    call = call_row(connection, call_id)
    rows = connection.execute(select(*turns.c[_ABOUT_TURN]).where(turns.c.call == call_id).order_by(turns.c.number))
    return {"call": {name: getattr(call, name) for name in _ABOUT_CALL}, "turns": [row._asdict() for row in rows]}
