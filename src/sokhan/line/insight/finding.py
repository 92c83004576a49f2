"""Finding calls: by a reference, a number, a name or a value, and by what became of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo

from sqlalchemy import ColumnElement, Connection, and_, or_, select

from sokhan.errors import InputError
from sokhan.language.text import Normaliser
from sokhan.line.call_store import OPEN
from sokhan.line.digests import UNDIGESTED, terms_now
from sokhan.line.insight.masks import Masks
from sokhan.line.store.schema import calls, lessons, questions, submissions
from sokhan.line.terms import wanted_by
from sokhan.task.cells import day_in_figures

_PART_OF_AN_ID = re.compile("[0-9a-f]{8,32}")

Condition = ColumnElement[bool]
STARTED = calls.c.started


@dataclass(frozen=True)
class Period:
    """From one moment up to another. Either end may be open."""

    since: float | None = None
    until: float | None = None

    @classmethod
    def of(cls, first: str | None, last: str | None, zone: tzinfo) -> "Period":
        """From the start of one day to the end of another, where the callers are."""
        period = cls(_midnight(first, zone, 0), _midnight(last, zone, 1))
        if period.since and period.until and period.since >= period.until:
            raise InputError("the period ends before it begins")
        return period

    def holds(self, moment: ColumnElement[float]) -> Iterator[Condition]:
        yield from [moment >= self.since] if self.since else []
        yield from [moment < self.until] if self.until else []


def _midnight(written: str | None, zone: tzinfo, days_on: int) -> float | None:
    if not written:
        return None
    if not (day := day_in_figures(written)):
        raise InputError(f"'{written}' is not a date. Write it like 2027-03-21 or 1406/01/01.")
    return datetime.combine(day + timedelta(days_on), time(), zone).timestamp()


def holding(connection: Connection, normaliser: Normaliser, masks: Masks, query: str) -> Condition:
    """The terms hold only letters, digits, spaces and #, so none is a wildcard."""
    ways, fresh = wanted_by(normaliser, query), terms_now(connection, normaliser, masks, OPEN | UNDIGESTED)
    found = [call for call, terms in fresh.items() if any(all(part in terms for part in way) for way in ways)]
    if _PART_OF_AN_ID.fullmatch(start := query.strip().replace("-", "")) and not start.isdecimal():
        found += connection.scalars(select(calls.c.id).where(calls.c.id.between(start, start.ljust(33, "f"))))
    return or_(calls.c.id.in_(found), *(and_(*(calls.c.terms.like(f"%{part}%") for part in way)) for way in ways))


def ending_as(outcome: str) -> Condition:
    return calls.c.ended.is_(None) if outcome == "open" else calls.c.outcome == outcome


def of_task(name: str, lineage: int) -> Condition:
    """The calls that submitted it, were scored on it or were asked any of its questions."""
    submitted = select(submissions).where(submissions.c.call == calls.c.id, submissions.c.task_name == name)
    scored = select(lessons).where(lessons.c.call == calls.c.id, lessons.c.lineage == lineage)
    asked = select(questions).where(questions.c.call == calls.c.id, questions.c.task_name == name)
    return submitted.exists() | scored.exists() | asked.exists()


def stumbling(task: str, question: str, trouble: str) -> Condition:
    met = questions.c.task_name == task, questions.c.question == question, questions.c[trouble]
    return select(questions).where(questions.c.call == calls.c.id, *met).exists()
