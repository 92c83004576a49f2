"""What the operator is told of trials: what is on trial, and what was promoted or withdrawn, and why."""

import math
import time
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from sokhan.line.lineages import names_among
from sokhan.line.policy_registry import PolicyRegistry, Serving
from sokhan.line.store.database import Database
from sokhan.line.store.schema import rulings
from sokhan.line.trials.outcomes import Outcomes
from sokhan.line.trials.referee import stake_of
from sokhan.line.trials.standings import latest_rulings, read_standings
from sokhan.line.trials.trial import Trial

NOTICE_HOURS = 48


def on_trial(db: Database, registry: PolicyRegistry, serving: Serving, name: str) -> dict[str, Any]:
    """`gain` is over the best version, a call. `expected` is the model's score for it, and `score` the real one."""
    lineage, (version, share) = registry.lineages(serving.task)[name], serving.trials[name]
    with db.read() as connection:
        standing = read_standings(connection)[lineage]
    outcomes, expected = Outcomes(db, lineage, standing.since).latest(), registry.expected(version)
    own = Trial(standing, outcomes, stake_of(registry.subtask(serving.task, lineage)), expected).own
    scores = outcomes["score"][outcomes["policy"] == version]
    figures = {"gain": own.gain if math.isfinite(own.error) else math.nan, "error": own.error, "expected": expected}
    figures["score"] = scores.mean() if len(scores) else math.nan
    about = {"task": name, "version": version, "share": share, "displaced": standing.displaced}
    about |= {"calls": own.calls, "best": standing.best, "best_calls": own.rival_calls}
    return about | {key: figure if math.isfinite(figure) else None for key, figure in figures.items()}


def rulings_made(db: Database, names: Mapping[int, str], limit: int) -> list[dict[str, Any]]:
    with db.read() as connection:
        rows = latest_rulings(connection, names, limit)
    told = ("created", "kind", "version", "why", "cause", "figures")
    return [{"task": names[row.lineage]} | {key: getattr(row, key) for key in told} for row in rows]


def recent_alarms(db: Database, registry: PolicyRegistry) -> list[str]:
    """Each task's last of each cause. One about verdicts stands for as long as they are doubted."""
    names, since = names_among(registry.lineages(registry.current_task())), time.time() - NOTICE_HOURS * 3600
    query = select(rulings).where(rulings.c.kind == "alarm", rulings.c.lineage.in_(names)).order_by(rulings.c.number)
    with db.read() as connection:
        last, standings = (
            {(row.lineage, row.cause): row for row in connection.execute(query)},
            read_standings(connection),
        )
    return [
        f"{names[row.lineage]}: {row.why}" if len(names) > 1 else row.why
        for row in last.values()
        if (standings[row.lineage].doubting if row.cause == "verdicts" else row.created > since)
    ]
