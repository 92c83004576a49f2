"""How calls have gone: in all, and stretch by stretch."""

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

    # Stepping along the index takes a fraction of the time that numbering every call with a window function does.
    size = max(FEWEST_IN_A_STRETCH, -(-overall.calls // MOST_STRETCHES))
    count = max(1, round(overall.calls / size))
    start, stretches = overall.first, list[Figures]()
    while True:
        later = select(calls.c.started).where(ended_since(start)).order_by(calls.c.started)
        end = connection.scalar(later.offset(size).limit(1)) if len(stretches) < count - 1 else None
        if end is None or end == start:
            stretches.append(Figures(*connection.execute(figures.where(ended_since(start))).one()))
            return Performance(overall, [stretch for stretch in stretches if stretch.calls])
        stretches.append(Figures(*connection.execute(figures.where(ended_since(start), calls.c.started < end)).one()))
        start = end
