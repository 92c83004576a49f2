"""Which of a task's versions is the best so far and which is on trial, as stored, and how that came about."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, Self

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from sokhan.line import journal
from sokhan.line.store.schema import rulings, standings

GUARDED = "default"
"""The other learners learn from their own choices alone, so their newest version takes every call."""
KEPT_RULINGS = 1000
UNDOABLE_PROMOTIONS = 8
"""Of a task's latest, whose versions are kept."""

Kind = Literal["trial", "promoted", "withdrawn", "alarm", "recovered"]
Cause = Literal["confidences", "callers", "verdicts", "model"]

_ALL = select(standings)
_UPDATE = update(standings).where(standings.c.lineage == bindparam("whose"))


@dataclass(frozen=True)
class Standing:
    """Positions are places in the log of episodes."""

    best: int
    trial: int | None = None
    share: float = 0.0  # of the calls, that `trial` takes
    displaced: bool = False  # `trial` was the best until lately, and takes a few calls in case outcomes turn
    since: int = 0  # the position at which the comparison began
    proposed: int = 0  # and that of the learner's last proposal
    tried: int | None = None  # that proposal
    watched: int = 0  # the position from which calls are taken to be alike
    doubting: bool = False  # verdicts are not believed
    position: int = 0  # that the learner has reached

    @classmethod
    def anew(cls, best: int, position: int, doubting: bool = False) -> Self:
        return cls(best, since=position, proposed=position, watched=position, doubting=doubting, position=position)


@dataclass(frozen=True)
class Ruling:
    kind: Kind
    version: int
    why: str
    cause: Cause | None = None  # of an alarm
    figures: dict[str, float] | None = None  # of the comparison that promoted it


def read_standings(connection: Connection) -> dict[int, Standing]:
    """By lineage."""
    rows = [row._asdict() for row in connection.execute(_ALL)]
    return {row.pop("lineage"): Standing(**row) for row in rows}


def store_standing(connection: Connection, lineage: int, standing: Standing, made: Sequence[Ruling] = ()) -> None:
    if not connection.execute(_UPDATE, asdict(standing) | {"whose": lineage}).rowcount:
        connection.execute(insert(standings), asdict(standing) | {"lineage": lineage})
    for ruling in made:
        added = connection.execute(insert(rulings), asdict(ruling) | {"lineage": lineage, "created": time.time()})
        if ruling.kind != "trial":
            journal.note(connection, ruling.kind, version=ruling.version, why=ruling.why)
        connection.execute(delete(rulings).where(rulings.c.number <= added.inserted_primary_key[0] - KEPT_RULINGS))  # type: ignore[index]


def latest_rulings(connection: Connection, lineages: Iterable[int], limit: int) -> Sequence[Row]:
    """Newest first."""
    query = select(rulings).where(rulings.c.lineage.in_(lineages)).order_by(rulings.c.number.desc())
    return connection.execute(query.limit(limit)).all()


def latest_promotions(connection: Connection, lineage: int) -> Sequence[Row]:
    """Newest first."""
    query = select(rulings).where(rulings.c.lineage == lineage, rulings.c.figures.is_not(None))
    return connection.execute(query.order_by(rulings.c.number.desc()).limit(UNDOABLE_PROMOTIONS)).all()
