"""Carrying a learner over to a changed form, or to a search of another table. Slots are matched by name and kind."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np

from sokhan.callers.ranges import Ranges
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.tables import Table
from sokhan.dialogue.turn import Domain
from sokhan.errors import InputError
from sokhan.learn.default import DefaultLearner
from sokhan.learn.evidence import Evidence
from sokhan.learn.gp_sarsa import GpSarsa
from sokhan.learn.learner import Learner
from sokhan.learn.learners import kind_of, start_learner
from sokhan.learn.monte_carlo import MonteCarloLearner
from sokhan.learn.networks.learner import SlotLearner
from sokhan.learn.paper import PaperLearner
from sokhan.learn.saving import SavedPolicy
from sokhan.learn.search.default import SearchLearner
from sokhan.task.form import FormTask

Sources = list[int | None]
"""For each new slot, the old one that it continues."""


class _Change(NamedTuple):
    old: FormTask
    task: FormTask
    domain: Any  # the new task's
    sources: Sources


class _Carried(NamedTuple):
    learner: Learner
    how: str
    new_slots: str  # completes "The new slot seats ..."


def carry_over(saved: SavedPolicy, task: FormTask, domain: Domain | None = None) -> tuple[SavedPolicy, list[str]]:
    """The learner for the new task, and what was done, in sentences. A benchmark task brings its own `domain`."""
    kind, learner = kind_of(task), saved.learner
    if kind.domain is None or kind_of(saved.task) is not kind:
        raise InputError(
            f"a policy for '{saved.task.name}' cannot carry over to '{task.name}', which is another kind of task"
        )
    old = cast(FormTask, saved.task)
    places = {(name, slot.kind, slot.several): place for place, (name, slot) in enumerate(old.slots.items())}
    sources = [places.get((name, slot.kind, slot.several)) for name, slot in task.slots.items()]
    carry = next(_CARRIERS[base] for base in type(learner).__mro__ if base in _CARRIERS)
    carried, how, new_slots = carry(learner, _Change(old, task, domain or kind.domain(task), sources))

    kept = [name for name, source in zip(task.slots, sources, strict=True) if source is not None]
    added, gone = ([name for name in slots if name not in kept] for slots in (task.slots, old.slots))
    calls = "1 call" if learner.calls == 1 else f"{int(learner.calls):,} calls"
    done = [f"Carried over what {calls} taught, for {', '.join(kept) or 'no slot by name'}.", how]
    done += [f"The new slot {name} {new_slots}." for name in added] + [f"The slot {name} was dropped." for name in gone]
    done += [f"It can now use {action}." for action in task.actions if action not in old.actions]
    done += [f"It no longer uses {action}." for action in old.actions if action not in task.actions]
    return SavedPolicy(task, carried), done


def _replanned(learner: DefaultLearner, change: _Change) -> _Carried:
    _, task, form, sources = change

    def rows(counts: np.ndarray) -> np.ndarray:
        counts = np.asarray(counts)
        slots = [np.zeros_like(counts[0]) if source is None else counts[source] for source in sources]
        return np.stack([*slots, counts[-1]])

    def moved_rows(old: Evidence) -> Evidence:
        return replace(old, heard=rows(old.heard), right=rows(old.right), missed=rows(old.missed))

    borrowed = learner.borrowed and replace(learner.borrowed, alike=moved_rows(learner.borrowed.alike))
    rules, tracker = Rules.usual(form), learner.policy.tracker
    # What logs taught the tracker is kept by the slots' names, so it carries over as it is.
    rules = replace(rules, tracker=replace(rules.tracker, changes=tracker.changes, rescorer=tracker.rescorer))
    start = (
        replace(learner.policy, tracker=rules.tracker, offers_keys=rules.offers_keys)
        if isinstance(learner.policy, Rules)
        else rules
    )
    moved = replace(
        learner, policy=start, evidence=moved_rows(learner.evidence), ranges=Ranges.of(task), borrowed=borrowed
    )
    return _Carried(
        moved.plan(form) if learner.calls or borrowed else replace(moved, policy=rules),
        "The model of the callers was kept, and the policy planned again from it.",
        "starts from what the other slots showed of the recogniser",
    )


def _same_tuning(learner: SearchLearner, change: _Change) -> _Carried:
    how = "The tuned rules were kept, and what is known of how callers speak and are heard."
    return _Carried(learner.carried(change.domain), how, "follows those rules")


def _same_network(learner: SlotLearner, change: _Change) -> _Carried:
    how = "The network was kept: its weights are the same for every slot."
    return _Carried(learner.carried(change.task), how, "is handled by that network")


def _from_nothing(learner: GpSarsa, change: _Change) -> _Carried:
    how = "Its Q function has weights for each slot, so it begins again."
    return _Carried(learner.afresh(change.task), how, "starts with no weights")


def _same_rules(learner: Learner, change: _Change) -> _Carried:
    rules = start_learner("rules", change.task, change.domain, None, 0).policy
    return _Carried(replace(learner, policy=rules), "The rules stay.", "follows the same rules")


def _retabled(learner: PaperLearner | MonteCarloLearner, change: _Change) -> _Carried:
    sources, old_slots = change.sources, len(change.old.slots)
    tracker = SlotTracker.usual(len(sources), remembers=False)
    policy = replace(learner.policy, tracker=tracker, q=_table(learner.policy.q, sources, old_slots))
    if isinstance(learner, MonteCarloLearner):
        learner = replace(learner, counts=_table(learner.counts, sources, old_slots))
    return _Carried(
        replace(learner, policy=policy),  # type: ignore[arg-type]
        "Each state took its values from the nearest old one.",
        f"starts like {list(change.old.slots)[-1]}",
    )


def _table(table: Table, sources: Sources, old_slots: int) -> Table:
    """A dropped slot counts as confirmed. Confirming a new slot is valued as confirming the last old one was."""
    old = np.asarray(table).reshape((3,) * old_slots + (-1,))
    marks = np.indices((3,) * len(sources), np.int8).reshape(len(sources), -1)
    nearest = [
        marks[sources.index(slot)] if slot in sources else np.full(marks.shape[1], 2) for slot in range(old_slots)
    ]
    borrowed = old[(*nearest[:-1], np.ones(marks.shape[1], int), old_slots - 1)]
    columns = [borrowed if source is None else old[(*nearest, source)] for source in sources]
    return np.stack([*columns, old[(*nearest, -1)]], axis=1)


_CARRIERS: dict[type, Callable[[Any, _Change], _Carried]] = {
    DefaultLearner: _replanned,
    SearchLearner: _same_tuning,
    SlotLearner: _same_network,
    GpSarsa: _from_nothing,
    PaperLearner: _retabled,
    MonteCarloLearner: _retabled,
    Learner: _same_rules,
}
