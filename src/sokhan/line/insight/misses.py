"""The commonest sentences in which the line understood nothing, or found a question that it could not answer."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, Row, Text, cast, func, or_, select

from sokhan.call.manager import CompiledTask
from sokhan.language.acts import UNANSWERED, Hypothesis, Prompt, is_understood
from sokhan.line.privacy import MASK, privacy_of
from sokhan.line.store.schema import calls, turns

LATEST_CALLS = 5000
"""Older calls are left out, which bounds the work and lets mended sentences drop off the list."""
MOST_MISSES = 20
_MOST_SPELLINGS = 1000
_UNANSWERABLE = [f'"kind":"{kind}","slot":null' for kind in UNANSWERED]  # as the database writes such acts
_LONGEST_RETRIED = 200  # characters; a long sentence can take seconds to parse


@dataclass(frozen=True)
class Miss:
    text: str
    count: int
    asked: list[str]  # what the caller had most often been asked for
    understood: bool  # by the task as it has since been edited
    task: str | None = None  # the one in hand, on a line with several


def commonest_misses(
    connection: Connection, script: CompiledTask, task_version: int, task: str | None = None
) -> list[Miss]:
    """Sentences that differ only in case, spacing or closing punctuation count as one. `task` keeps only its own."""
    private, alike = privacy_of(script).slots, defaultdict(list)
    for row in _spellings(connection, task):
        words = " ".join(row.heard.casefold().split()).rstrip(".!?؟ ")
        # A slot may have been made private a moment ago.
        if words.replace(MASK, "").strip() and not private.intersection(json.loads(row.asked)):
            alike[words, row.in_hand if row.in_hand in script.task.subtasks else None].append(row)

    misses = []
    for (_, name), rows in sorted(alike.items(), key=lambda each: -sum(row.times for row in each[1]))[:MOST_MISSES]:
        slots = (script.task.subtasks[name] if name else script.task).slots
        text, asked = rows[0].heard, [slot for slot in json.loads(rows[0].asked) if slot in slots]
        edited_since = max(row.task for row in rows) < task_version
        understood = edited_since and _understands(script, text, Prompt("ask", tuple(asked), task=name))
        misses.append(Miss(text, sum(row.times for row in rows), asked, understood, name))
    return misses


def _spellings(connection: Connection, task: str | None) -> list[Row]:
    """Each sentence with each question that it answered, commonest first."""
    latest = select(calls.c.id, calls.c.task).order_by(calls.c.started.desc()).limit(LATEST_CALLS).subquery()
    # PostgreSQL can neither compare nor group JSON, but it can its text.
    asked, times = cast(turns.c.asked, Text).label("asked"), func.count().label("times")
    before, acts = turns.alias(), cast(turns.c.acts, Text)
    answered = (before.c.call == turns.c.call) & (before.c.number == turns.c.number - 1)
    in_hand = select(before.c.reply["task"].as_string()).where(answered).scalar_subquery().label("in_hand")
    missed = (
        select(turns.c.heard, asked, in_hand, turns.c.created, latest.c.task)
        .join_from(latest, turns, turns.c.call == latest.c.id)
        .where(or_(acts == "[]", *map(acts.contains, _UNANSWERABLE)), turns.c.heard.is_not(None))
        .subquery()
    )
    alike = missed.c["heard", "asked", "in_hand"]
    query = select(*alike, times, func.max(missed.c.task).label("task")).group_by(*alike)
    query = query.order_by(times.desc(), func.max(missed.c.created).desc())
    query = query.where(missed.c.in_hand == task) if task else query
    return list(connection.execute(query.limit(_MOST_SPELLINGS)))


def _understands(script: CompiledTask, text: str, prompt: Prompt) -> bool:
    if len(text) > _LONGEST_RETRIED:
        return False
    return is_understood(script.understander.parse([Hypothesis(text)], prompt, datetime.now(UTC)))
