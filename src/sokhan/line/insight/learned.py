"""What a line has learned: how each promoted version differs from the one before, and what that gained."""

from functools import lru_cache
from typing import Any

from sqlalchemy import func, select

from sokhan.errors import InputError
from sokhan.learn.habits import Habit, changes
from sokhan.learn.learners import habits
from sokhan.learn.saving import misfits
from sokhan.line.policy_registry import PolicyRegistry, Serving
from sokhan.line.store.database import Database
from sokhan.line.store.schema import policies
from sokhan.line.trials.standings import latest_promotions


@lru_cache(64)
def habits_of(registry: PolicyRegistry, version: int, line_version: int, name: str) -> list[Habit]:
    """On the task as it is now, if that fits, since the table that it was learned on may have been moved."""
    saved, now = registry.saved(version), registry.compiled(line_version, name).task
    return habits(saved.task if misfits(saved.task, now) else now, saved.learner)


def learned(db: Database, registry: PolicyRegistry, serving: Serving, task: str | None) -> list[dict[str, Any]]:
    """For each task, what is served against its first version, and then its latest promotions, newest first.

    Going back to an entry's `since` undoes it. Its `changes` are None if either version has been pruned.
    """
    entries = []
    for name, lineage in registry.lineages(serving.task).items():
        if task not in (None, name):
            continue
        with db.read() as connection:
            first = connection.execute(select(func.min(policies.c.version)).where(policies.c.lineage == lineage))
            steps: list[dict[str, Any]] = [{"version": serving.policies[name], "since": first.scalar_one()}]
            for row in latest_promotions(connection, lineage):
                steps += [{"version": row.version, "since": row.figures["rival"], "created": row.created} | row.figures]
        if any(steps[0].items() <= step.items() for step in steps[1:]):  # one promotion is all that has happened
            del steps[0]
        told = (_told(registry, serving.task, name, step) for step in steps if step["version"] != step["since"])
        entries += [each for each in told if "created" in each or each["changes"] or each["words"]]
    return entries


def _told(registry: PolicyRegistry, line_version: int, name: str, step: dict[str, Any]) -> dict[str, Any]:
    version, since, step = step["version"], step["since"], step | {"task": name}
    try:
        found = changes(*(habits_of(registry, each, line_version, name) for each in (since, version)))
    except InputError:
        return step | {"changes": None, "words": 0}
    new, old = ({lesson.key for lesson in registry.lessons(each)} for each in (version, since))
    return step | {"changes": found, "words": len(new - old)}
