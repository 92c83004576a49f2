"""A table policy's Q values as they moved: Figures 4 and 5 of Habibi, Sameti and Setareh."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection, func, select

from sokhan.dialogue.tables import TablePolicy
from sokhan.learn.learner import Learner
from sokhan.learn.saving import misfits
from sokhan.line.policy_registry import PolicyRegistry, Serving
from sokhan.line.store.schema import policies
from sokhan.task.form import FormTask

MOST_STATES = 27
MOST_VERSIONS = 40


@dataclass(frozen=True)
class StateCurves:
    marks: list[int]  # a slot: 0 unknown, 1 known or 2 confirmed
    confirm: dict[str, list[float]]  # by slot
    go_on: list[float]


@dataclass(frozen=True)
class QCurves:
    calls: list[int]
    states: list[StateCurves]


def q_curves(task: FormTask, learners: Sequence[Learner]) -> QCurves | None:
    """The curves through these stages of one learner, if it keeps a table, for the states whose values moved most."""
    stages = [(int(stage.calls), stage.policy.q) for stage in learners if isinstance(stage.policy, TablePolicy)]
    if not stages:
        return None
    q = np.stack([table for _, table in stages])
    marks = np.array(np.unravel_index(np.arange(q.shape[1]), (3,) * len(task.slots))).T
    with_a_choice = np.flatnonzero((marks == 1).any(axis=1))
    moved = np.ptp(q[:, with_a_choice], axis=0).sum(axis=1)
    states = [
        StateCurves(
            marks[row].tolist(),
            {name: q[:, row, slot].tolist() for slot, name in enumerate(task.slots) if marks[row, slot] == 1},
            q[:, row, -1].tolist(),
        )
        for row in with_a_choice[np.argsort(-moved, kind="stable")[:MOST_STATES]]
    ]
    return QCurves([count for count, _ in stages], states)


def stored_q_curves(connection: Connection, registry: PolicyRegistry, serving: Serving, name: str) -> QCurves | None:
    """Through an even sample of the versions that led to a task's serving one, since the last start or rollback."""
    lineage, last = registry.lineages(serving.task)[name], serving.policies[name]
    if not isinstance(registry.saved(last).learner.policy, TablePolicy):
        return None
    version, task, own = policies.c.version, registry.subtask(serving.task, lineage), policies.c.lineage == lineage
    own &= ~policies.c.pruned
    roots = select(version).where(own, policies.c.root, version <= last)
    root = connection.execute(roots.order_by(version.desc()).limit(1)).scalar_one()
    marks = np.unique(np.linspace(root, last, MOST_VERSIONS).round().astype(int)).tolist()
    sample = {connection.execute(select(func.min(version)).where(own, version >= mark)).scalar_one() for mark in marks}
    fitting = [saved.learner for saved in map(registry.saved, sorted(sample)) if not misfits(saved.task, task)]
    # Learning again from the same calls, as after a verdict, replaces the earlier point.
    by_calls = {int(learner.calls): learner for learner in fitting}
    return q_curves(task, [by_calls[count] for count in sorted(by_calls)])
