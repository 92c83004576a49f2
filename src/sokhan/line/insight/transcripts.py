"""Stored calls as the operator sees them. Turns were masked as they were written, and results are masked here."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select, tuple_

from sokhan.line import call_store
from sokhan.line.insight.masks import Masks
from sokhan.line.store.schema import calls, submissions, turns

PAGE = 20

_ABOUT_CALL = ("id", "started", "ended", "task", "policy", "policies", "outcome", "turns", "score", "verdict")
_ABOUT_TURN = ("number", "created", "heard", "confidence", "acts", "said", "action", "probability")
SUBMITTED = select(submissions, calls.c.task, calls.c.caller).join(calls).where(submissions.c.status != "refused")


def latest_calls(
    connection: Connection,
    masks: Masks,
    *which: ColumnElement[bool],
    before: tuple[float, str] | None = None,
    limit: int = PAGE,
) -> dict[str, Any]:
    """Newest first. `before` is the `started` and the `id` of the last call on the previous page."""
    query = select(calls).where(*which).order_by(calls.c.started.desc(), calls.c.id.desc()).limit(limit + 1)
    if before:
        query = query.where(calls.c.started <= before[0], tuple_(calls.c.started, calls.c.id) < before)
    rows = connection.execute(query).all()
    results = submitted(connection, [row.id for row in rows], masks)
    return {
        "calls": [_about(connection, row, results[row.id], masks) for row in rows[:limit]],
        "more": len(rows) > limit,
    }


def submitted(connection: Connection, ids: Sequence[str], masks: Masks | None) -> dict[str, list[dict[str, Any]]]:
    """By call, the tasks that were completed or are pending."""
    found = defaultdict(list)
    for row in connection.execute(SUBMITTED.where(submissions.c.call.in_(ids)).order_by(submissions.c.number)):
        found[row.call].append(result_of(row, masks))
    return found


def pending(connection: Connection, masks: Masks, limit: int | None = None) -> list[dict[str, Any]]:
    """The oldest first."""
    rows = connection.execute(SUBMITTED.where(submissions.c.due > 0).order_by(submissions.c.number).limit(limit))
    return [
        {
            "call": row.call,
            "attempts": row.attempts,
            "problem": row.problem,
            "caller": masks.caller(row.task, row.caller),
        }
        | result_of(row, masks)
        for row in rows.all()
    ]


def result_of(row: Row, masks: Masks | None) -> dict[str, Any]:
    about = {"number": row.number, "task": row.task_name, "verdict": row.verdict, "created": row.created}
    about |= {"outcome": "pending" if row.status == "pending" else "completed"}
    whole = {"result": row.result, "reference": row.reference}
    return about | (masks.result(row.task, row.task_name, row.result, row.reference) if masks else whole)


def transcript(connection: Connection, call_id: str, masks: Masks) -> dict[str, Any]:
    """It has no turns once it has expired, and still has its results."""
    call, results = call_store.call_row(connection, call_id), submitted(connection, [call_id], masks)[call_id]
    rows = connection.execute(select(*turns.c[_ABOUT_TURN]).where(turns.c.call == call_id).order_by(turns.c.number))
    spoken = [row._asdict() for row in rows]
    return {"call": _about(connection, call, results, masks), "turns": spoken, "results": results}


def _about(connection: Connection, call: Row, results: list[dict[str, Any]], masks: Masks) -> dict[str, Any]:
    """`known` is what a call with no result had heard, of `in_hand` if the line has several tasks."""
    last = None if results else call_store.turn_row(connection, call.id)
    in_hand, known = (last.reply.get("task"), last.reply.get("known")) if last else (None, None)
    about = {name: getattr(call, name) for name in _ABOUT_CALL} | {"caller": masks.caller(call.task, call.caller)}
    about |= {"tasks": [each["task"] for each in results], "results": results, "in_hand": in_hand}
    return about | {"known": known and masks.values(call.task, in_hand, known)}
