"""Where calls fail: for each task and each of its questions, how many callers met it and how many stumbled there."""

from typing import Any

from sqlalchemy import Connection, func, select

from sokhan.line.insight.finding import Period
from sokhan.line.store.schema import questions
from sokhan.line.stumbles import TROUBLES


def troubles(connection: Connection, period: Period, task: str | None = None) -> list[dict[str, Any]]:
    """The most troubled first. A row with no `question` is for the whole task, and counts each call once."""
    counts = [func.count().filter(questions.c[name]).label(name) for name in TROUBLES]
    query = select(questions.c.task_name.label("task"), questions.c.question, func.count().label("calls"), *counts)
    query = query.where(*period.holds(questions.c.started), *([questions.c.task_name == task] if task else []))
    rows = [row._asdict() for row in connection.execute(query.group_by(*questions.c["task_name", "question"]))]
    return sorted(rows, key=lambda row: (-sum(row[name] for name in TROUBLES), row["task"], row["question"]))
