"""Dropping the content of old policy versions. Their rows stay, as calls name them."""

from collections.abc import Sequence

from sqlalchemy import Row, func, select, update

from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, pins, policies
from sokhan.line.trials.standings import latest_promotions, read_standings
from sokhan.line.vocabularies import drop_unused

LATEST = 40
"""So many of a task's versions are always kept. Before them, fewer and fewer are."""
_STRETCH, _CLOSELY = 100, 1000  # one is kept in each stretch of the log, this far back, for verdicts to start from
_ROOTS = 5


def prune(db: Database, lineage: int) -> None:
    held = select(*policies.c["version", "position", "root", "stale"])
    held = held.where(policies.c.lineage == lineage, ~policies.c.pruned).order_by(policies.c.version.desc())
    with db.read() as connection:
        if len(rows := connection.execute(held).all()) <= LATEST:
            return
        resumable = connection.execute(select(calls.c.policy, calls.c.policies).where(calls.c.kept == "all")).all()
    used = {version for row in resumable for version in (row.policy, *(row.policies or {}).values())}
    with db.write() as connection:
        standing = read_standings(connection)[lineage]
        used |= {standing.best, standing.trial, standing.tried, *connection.scalars(select(pins.c.version))}
        used |= {each for row in latest_promotions(connection, lineage) for each in (row.version, row.figures["rival"])}
        # Another server may still be starting calls on what was served a moment ago.
        used |= set(connection.scalars(select(func.max(calls.c.policy)).where(calls.c.ended.is_(None))))
        dropped = {row.version for row in rows} - _landmarks(rows) - used
        connection.execute(update(policies).where(policies.c.version.in_(dropped)).values(pruned=True, content=b""))
        drop_unused(connection, lineage)


def _landmarks(rows: Sequence[Row]) -> set[int]:
    """`rows` are newest first. The oldest in each stretch stays, so that a later pruning agrees with this one."""
    last, sound = rows[0].position, [row for row in rows if not row.stale]
    recent = {row.position // _STRETCH: row for row in sound if row.position > last - _CLOSELY}
    doublings = {row.position.bit_length(): row for row in sound}
    roots = [row for row in rows if row.root][:_ROOTS]
    return {row.version for row in (*rows[:LATEST], *recent.values(), *doublings.values(), *roots, rows[-1])}
