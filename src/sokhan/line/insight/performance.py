"""How calls have gone: in all, and stretch by stretch."""

import math
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Double, Subquery, and_, case, cast, func, select

from sokhan.line.store.schema import calls, lessons, submissions

MOST_STRETCHES = 30
FEWEST_IN_A_STRETCH = 5


@dataclass(frozen=True)
class Figures:
    """Means over some ended calls. `score` leaves out the calls that have none."""

    calls: int
    first: float  # when the first of them started
    last: float
    success: float
    turns: float | None
    score: float | None
    scored: int  # of the calls


@dataclass(frozen=True)
class Performance:
    overall: Figures | None
    stretches: list[Figures]


def ended_calls(lineage: int | None = None) -> Subquery:
    """Whole calls, or each episode of one task in them."""
    if lineage is None:
        succeeded = and_(calls.c.outcome == "completed", calls.c.verdict.is_not(False))
        query = select(calls.c.turns, calls.c.score)
    else:
        succeeded = and_(lessons.c.submission.is_not(None), submissions.c.verdict.is_not(False))
        query = select(lessons.c.turns, lessons.c.score).join_from(lessons, calls).where(lessons.c.lineage == lineage)
        query = query.outerjoin(submissions, submissions.c.number == lessons.c.submission)
    more = calls.c.started, calls.c.policy, case((succeeded, 1), else_=0).label("succeeded")
    return query.add_columns(*more).where(calls.c.ended.is_not(None)).subquery()


def started_since(ended: Subquery, since: float | None) -> ColumnElement[bool]:
    return ended.c.started >= (since or 0)


def performance(connection: Connection, since: float | None = None, lineage: int | None = None) -> Performance:
    """Stretches hold equally many calls, so that a quiet night is not drawn as loudly as a busy day."""
    ended = ended_calls(lineage)
    means = [cast(func.avg(column), Double) for column in ended.c["succeeded", "turns", "score"]]
    figures = select(func.count(), func.min(ended.c.started), func.max(ended.c.started), *means)
    figures = figures.add_columns(func.count(ended.c.score))
    overall = Figures(*connection.execute(figures.where(started_since(ended, since))).one())
    if not overall.calls:
        return Performance(None, [])

    count = min(math.isqrt(overall.calls), overall.calls // FEWEST_IN_A_STRETCH or 1, MOST_STRETCHES)
    # Stepping along the index spares numbering every call, as a window function would.
    starts = [overall.first]
    for _ in range(count - 1):
        later = select(ended.c.started).where(started_since(ended, starts[-1])).order_by(ended.c.started)
        starts.append(connection.scalar(later.offset(round(overall.calls / count)).limit(1)) or overall.last)
    bounds = zip(starts, [*starts[1:], overall.last + 1], strict=True)
    stretches = (figures.where(started_since(ended, start), ended.c.started < end) for start, end in bounds)
    rows = [connection.execute(stretch).one() for stretch in stretches]
    return Performance(overall, [Figures(*row) for row in rows if row[0]])
