"""What learning has been worth: the other calls' score against that of the calls left on the starting rules."""

import math
from dataclasses import dataclass

from scipy.special import stdtrit
from sqlalchemy import ColumnElement, Connection, func, select

from sokhan.line.insight.performance import ended_calls, started_since

FEWEST_CALLS = 50
"""On each side. Most of a score's spread comes from the few calls that fail, and fewer calls may hold none of those."""


@dataclass(frozen=True)
class Group:
    calls: int
    score: float | None
    variance: float | None


@dataclass(frozen=True)
class Gain:
    """`points` a call, with the ends of its 95% interval. All three are None while either side has too few calls."""

    learned: Group
    rules: Group
    points: float | None = None
    low: float | None = None
    high: float | None = None
    fewest_calls: int = FEWEST_CALLS


def gain(connection: Connection, since: float | None = None, lineage: int | None = None) -> Gain:
    """Welch's interval, as the two sides differ in size and in spread."""
    ended = ended_calls(lineage)
    learned = _group(connection, ended.c.score, started_since(ended, since) & ended.c.policy.is_not(None))
    rules = _group(connection, ended.c.score, started_since(ended, since) & ended.c.policy.is_(None))
    if min(learned.calls, rules.calls) < FEWEST_CALLS:
        return Gain(learned, rules)
    assert learned.score is not None and rules.score is not None
    errors = [((group.variance or 0) / group.calls, group.calls - 1) for group in (learned, rules)]
    points, variance, half = learned.score - rules.score, sum(error for error, _ in errors), 0.0
    if variance:
        freedom = variance**2 / sum(error**2 / degrees for error, degrees in errors)
        half = float(stdtrit(freedom, 0.975)) * math.sqrt(variance)
    return Gain(learned, rules, points, points - half, points + half)


def _group(connection: Connection, score: ColumnElement[float], which: ColumnElement[bool]) -> Group:
    moments = select(func.count(score), func.avg(score), func.avg(score * score)).where(which)
    count, mean, mean_square = connection.execute(moments).one()
    return Group(count, mean, max(mean_square - mean**2, 0) * count / (count - 1) if count > 1 else None)
