"""How calls have gone: in all, and stretch by stretch."""

import math
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Double, and_, case, cast, func, select

from sokhan.line.store.schema import calls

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


@dataclass(frozen=True)
class Performance:
    overall: Figures | None
    stretches: list[Figures]


def ended_since(since: float | None) -> ColumnElement[bool]:
    ended = calls.c.ended.is_not(None)
    return ended if since is None else and_(ended, calls.c.started >= since)


def performance(connection: Connection, since: float | None = None) -> Performance:
    """Stretches hold equally many calls, so that a quiet night is not drawn as loudly as a busy day."""
    succeeded = case((and_(calls.c.outcome == "completed", calls.c.verdict.is_not(False)), 1), else_=0)
    means = [cast(func.avg(column), Double) for column in (succeeded, calls.c.turns, calls.c.score)]
    figures = select(func.count(), func.min(calls.c.started), func.max(calls.c.started), *means)
    overall = Figures(*connection.execute(figures.where(ended_since(since))).one())
    if not overall.calls:
        return Performance(None, [])

    count = min(math.isqrt(overall.calls), overall.calls // FEWEST_IN_A_STRETCH or 1, MOST_STRETCHES)
    # Stepping along the index spares numbering every call, as a window function would.
    starts = [overall.first]
    for _ in range(count - 1):
        later = select(calls.c.started).where(ended_since(starts[-1])).order_by(calls.c.started)
        starts.append(connection.scalar(later.offset(round(overall.calls / count)).limit(1)) or overall.last)
    bounds = zip(starts, [*starts[1:], overall.last + 1], strict=True)
    rows = [connection.execute(figures.where(ended_since(start), calls.c.started < end)).one() for start, end in bounds]
    return Performance(overall, [Figures(*row) for row in rows if row[0]])
