"""Reading each ended call once more, beside the line, for the terms that find it and the questions that it met."""

import time
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Row, Select, Text, bindparam, delete, insert, select, update

from sokhan.language.text import Normaliser
from sokhan.line.call_store import changed
from sokhan.line.insight.masks import Masks
from sokhan.line.replies import Reply
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, hand_offs, questions, submissions, turns
from sokhan.line.stumbles import TROUBLES, stumbles
from sokhan.line.terms import terms_of
from sokhan.task.line import TASK_SLOT

BATCH = 100  # calls in one transaction, so that turns do not wait long behind it
UNDIGESTED = calls.c.changed > 0
_SECONDS = 1.0

_CALLS = select(*calls.c["id", "task", "started", "caller", "changed"], hand_offs.c.number).outerjoin(hand_offs)
_IDS = bindparam("ids", type_=Text, expanding=True)
_TURNS = select(*turns.c["call", "reply", "acts", "confidence", "action"]).where(turns.c.call.in_(_IDS))
_RESULTS = select(*submissions.c["call", "task_name", "result", "reference"]).where(
    submissions.c.call.in_(_IDS), submissions.c.status != "refused"
)
_STORE = update(calls).where(calls.c.id == bindparam("this")).values(changed=None)


def digest(db: Database, normaliser: Normaliser, masks: Masks) -> None:
    """The latest first. A long backlog, as after an upgrade, is left for the next time."""
    deadline = time.monotonic() + _SECONDS
    while _digest_a_batch(db, normaliser, masks) and time.monotonic() < deadline:
        pass


def _digest_a_batch(db: Database, normaliser: Normaliser, masks: Masks) -> bool:
    """True if there may be more."""
    with db.read() as connection:
        ended = _CALLS.where(UNDIGESTED, calls.c.ended.is_not(None))
        if not (rows := connection.execute(ended.order_by(calls.c.changed.desc()).limit(BATCH)).all()):
            return False
        transcripts = _by_call(connection, _TURNS.order_by(turns.c.call, turns.c.number), rows)
        terms = _terms(connection, normaliser, masks, rows, transcripts)
    met = {row.id: _questions(row, transcripts[row.id]) for row in rows}
    with db.write() as connection:
        held = select(calls.c.id, calls.c.changed).where(calls.c.id.in_(terms)).with_for_update(skip_locked=True)
        # One that has changed meanwhile may have lost a private value, which these terms would bring back.
        ids = [call for call, _ in {*map(tuple, connection.execute(held))} & {(row.id, row.changed) for row in rows}]
        if ids:
            connection.execute(_STORE, [{"this": call, "terms": terms[call]} for call in ids])
        if asked := [call for call in ids if met[call]]:  # an expired call keeps those that it had
            connection.execute(delete(questions).where(questions.c.call.in_(asked)))
            connection.execute(insert(questions), [each for call in asked for each in met[call]])
    return len(rows) == BATCH


def forget_terms(connection: Connection) -> None:
    """Of every call, as a slot has become private."""
    connection.execute(update(calls).where(calls.c.ended.is_not(None)).values(changed()))


def terms_now(
    connection: Connection, normaliser: Normaliser, masks: Masks, which: ColumnElement[bool]
) -> dict[str, str]:
    """By call, for those that are open or have yet to be digested."""
    rows, terms = connection.execute(_CALLS.where(which)).all(), dict[str, str]()
    for start in range(0, len(rows), BATCH):
        terms |= _terms(connection, normaliser, masks, rows[start : start + BATCH], defaultdict(list))
    return terms


def _terms(
    connection: Connection, normaliser: Normaliser, masks: Masks, rows: Sequence[Row], transcripts: dict[str, list[Row]]
) -> dict[str, str]:
    """Only of what the desk would show, so that no private value is kept twice or can be guessed at."""
    results, terms = _by_call(connection, _RESULTS, rows), {}
    for row in rows:
        last: Reply = next((turn.reply for turn in reversed(transcripts[row.id])), {})
        known = masks.values(row.task, last.get("task"), last.get("known") or {})
        shown = [masks.result(row.task, each.task_name, each.result, each.reference or "") for each in results[row.id]]
        values = [value for each in shown for value in each["result"].values()]
        values += [
            masks.caller(row.task, row.caller),
            row.number,
            *(known[slot] for slot in known.keys() - {TASK_SLOT}),
        ]
        terms[row.id] = terms_of(normaliser, [each["reference"] or "" for each in shown], values)
    return terms


def _questions(call: Row, transcript: Sequence[Row]) -> list[dict[str, object]]:
    return [
        {"call": call.id, "started": call.started, "task_name": task, "question": question}
        | {trouble: trouble in met for trouble in TROUBLES}
        for (task, question), met in stumbles(transcript).items()
    ]


def _by_call(connection: Connection, query: Select, rows: Sequence[Row]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in connection.execute(query, {"ids": [row.id for row in rows]}):
        found[row.call].append(row)
    return found
