"""Turning a stored call into a test conversation, by saying its caller's sentences to the line as it is now."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Row, select

from sokhan.call.call import Call
from sokhan.call.manager import manager_of
from sokhan.errors import InputError
from sokhan.learn.saving import SavedPolicy, misfits, save_policies
from sokhan.line import call_store
from sokhan.line.caller_id import known_from, telephone_number
from sokhan.line.line import Line
from sokhan.line.lineages import tasks_of
from sokhan.line.privacy import MASK
from sokhan.line.store.schema import turns
from sokhan.line.testing.conversations import FOLDER, write_conversation
from sokhan.line.testing.writing import Scribe
from sokhan.task.additions import editing

_KEYED = re.compile(r"[0-9]{0,64}[*#]")  # digits alone mean the same typed


class Kept(NamedTuple):
    file: Path
    differs_at: int | None  # the first reply in which the line now asks or says back something else


def keep_as_test(line: Line, call_id: str) -> Kept:
    """On the starting rules, as tests are played. If only the call's own policies ask as it did, they go beside it."""
    with line.db.read() as connection:
        call = call_store.call_row(connection, call_id)
        query = select(turns).where(turns.c.call == call_id, turns.c.action != "call_back")
        rows = connection.execute(query.order_by(turns.c.number)).all()
    if not any(row.heard for row in rows):
        raise InputError("the call has no sentence of the caller's, or its transcript has expired")
    number = line.masks.caller(call.task, call.caller)
    if number == MASK or any(MASK in (row.heard or "") for row in rows):
        raise InputError("the call has private values, which are masked. Make one up with 'sokhan chat --save'.")
    with editing(line.task_file) as task_file:
        if (file := task_file.with_name(FOLDER) / f"call-{call_id[:8]}.yaml").exists():
            raise InputError(f"that call is a test already, in {FOLDER}/{file.name}")
        tries = [(policies, *_replayed(line, call, rows, policies)) for policies in _candidates(line, call)]
        policies, scribe, differs_at = max(tries, key=lambda tried: tried[2] or len(rows) + 1)
        file.parent.mkdir(exist_ok=True)
        if policies:
            save_policies(beside := file.with_suffix(".policy"), policies.values())
        write_conversation(file, file.stem, ({"policy": beside.name} if policies else {}) | scribe.conversation)
    return Kept(file, differs_at)


def _candidates(line: Line, call: Row) -> Iterator[dict[str, SavedPolicy]]:
    yield {}
    tasks = tasks_of(line.serving.operator.script.task)
    with suppress(InputError):  # they have been pruned
        saved = {name: line.registry.saved(version) for name, version in (call.policies or {}).items()}
        yield {name: each for name, each in saved.items() if name in tasks and not misfits(each.task, tasks[name])}


def _replayed(line: Line, call: Row, rows: Sequence[Row], saved: dict[str, SavedPolicy]) -> tuple[Scribe, int | None]:
    """It stops where the line's question differs, as the caller's next sentence did not answer that."""
    script = line.registry.script(line.serving.task)
    manager = manager_of(script, {name: each.learner.policy for name, each in saved.items()})
    started = line.clock.then(call.started).replace(second=0, microsecond=0)
    known = known_from(call.caller, script, started)
    begun = Call.start(manager, started, call.seed, known, number=telephone_number(call.caller) if known else None)
    scribe = Scribe(begun, line.submitter.courier, call.caller if known else None)
    for row in (row for row in rows if row.heard is not None):
        keyed = row.confidence == 1 and _KEYED.fullmatch(row.heard)
        reply = scribe.press(row.heard) if keyed else scribe.hear(row.heard, row.confidence)
        if row.action == "handed_off" and reply["outcome"] == "handed_off":
            break
        if any(reply.get(key) != row.reply.get(key) for key in ("task", "ask", "check", "done")):
            return scribe, row.number
    return scribe, None
