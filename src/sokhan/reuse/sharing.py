"""Sharing what a line's tasks have learned about the callers and the recogniser."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np

from sokhan.dialogue.form import Form
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.counting import MEMORY, summed
from sokhan.learn.default import DefaultLearner
from sokhan.learn.evidence import Evidence
from sokhan.learn.learner import Learner
from sokhan.learn.learners import kind_of
from sokhan.learn.networks.learner import SlotLearner
from sokhan.learn.saving import SavedPolicy
from sokhan.learn.search.default import SearchLearner
from sokhan.learn.search.evidence import SearchEvidence
from sokhan.task.form import FormTask
from sokhan.task.slots import DICTATED, Slot

WORTH = 300
"""The other tasks count for at most so many calls, so that a task's own callers come to outweigh them."""
_GROWTH, _FEWEST = 0.7, 8  # of the others' calls, before it is worth planning again
_COMMON_HABITS = ("hangs_up", "corrects")  # which forms and searches count alike
_ROWS = ("heard", "right", "missed")


class _Lender(NamedTuple):
    task: FormTask
    calls: int
    evidence: Evidence  # a search's has one row for all of its slots
    manners: dict[str, Any]


def informed(learner: Learner, task: FormTask, others: Sequence[SavedPolicy]) -> tuple[Learner, list[str]]:
    """The learner with what the other tasks' own calls show, in place of any that it had, and that in sentences."""
    if isinstance(learner, SlotLearner):
        return _with_a_network(learner, task, others)
    lenders = list(_lenders(others))
    if not lenders or not isinstance(learner, DefaultLearner | SearchLearner):
        return learner, []
    borrowed, matched = _borrowed(task, lenders)
    names = ", ".join(lender.task.name for lender in lenders)
    heard = "the recogniser's confidences" if borrowed.rest.heard[0].any() or matched else "a yes or a no as heard"
    said = [
        f"Carried over what {_calls(borrowed.calls)} to {names} showed of the callers' habits, "
        f"and of how far to trust {heard}."
    ]
    said += [f"The slot {name} starts from what was heard for {' and '.join(like)}." for name, like in matched.items()]
    if isinstance(learner, DefaultLearner):
        return replace(learner, borrowed=borrowed).plan(Form.of(task)), said
    # A search's rules and its tracker are tuned together, so it takes up the evidence only at its next plan.
    learner = replace(learner, borrowed=borrowed)
    best = _most_practised(learner, task, [other for other in others if getattr(other.learner, "tuned", False)])
    if best is None:
        return learner, said
    policy = replace(cast(SearchLearner, best.learner).policy, wanted=learner.policy.wanted)
    return replace(learner, policy=policy), [*said, f"It starts with {best.task.name}'s rules."]


def outdated(learner: Learner, others: Sequence[SavedPolicy]) -> bool:
    """Whether the other tasks have learned enough, since the learner was last `informed`, to be worth a new plan."""
    if not isinstance(learner, DefaultLearner | SearchLearner):
        return False
    had = int(learner.borrowed.calls) if learner.borrowed else 0
    calls = sum(
        int(other.learner.calls) for other in others if isinstance(other.learner, DefaultLearner | SearchLearner)
    )
    return calls - had >= min(max(_GROWTH * had, _FEWEST), MEMORY) and int(learner.calls) < MEMORY


def _lenders(others: Sequence[SavedPolicy]) -> Iterator[_Lender]:
    for other in others:
        task, learner = cast(FormTask, other.task), other.learner
        if isinstance(learner, DefaultLearner) and learner.calls:
            own = learner.evidence
            habits = own.habits | {"backend_refuses": np.zeros(2, np.float32)}  # that is the task's, not the callers'
            manners = SearchEvidence.none(1).habits | {name: own.habits[name] for name in _COMMON_HABITS}
            yield _Lender(task, int(learner.calls), replace(own, habits=habits), manners)
        elif isinstance(learner, SearchLearner) and learner.calls:
            hearing, manners = learner.evidence.hearing, learner.evidence.habits
            habits = hearing.habits | {name: manners[name] for name in _COMMON_HABITS}
            yield _Lender(task, int(learner.calls), replace(hearing, habits=habits), manners)


def _borrowed(task: FormTask, lenders: Sequence[_Lender]) -> tuple[Borrowed, dict[str, list[str]]]:
    """And for each slot that others are like, their names."""
    slots = {} if task.searched else task.slots
    alike, rest = (summed([Evidence.none(count)]) for count in (len(slots), 1))
    matched: dict[str, list[str]] = {}
    for lender in lenders:
        theirs = [("", None)] if lender.task.searched else list(lender.task.slots.items())
        # A search counts the best of ranked values for any slot, so its confidences mean something else than a form's.
        for row, (name, slot) in enumerate(theirs if kind_of(lender.task) is kind_of(task) else ()):
            if slot and (own := _like(name, slot, slots)):
                _add_row(alike, list(slots).index(own), lender.evidence, row)
                matched.setdefault(own, []).append(f"{lender.task.name}'s {name}")
            elif not slot or slot.kind not in DICTATED:  # dictation says little of how other words are heard
                _add_row(rest, 0, lender.evidence, row)
        _add_row(rest, 1, lender.evidence, -1)
    rest = replace(rest, habits=summed([lender.evidence.habits for lender in lenders]))
    manners = summed([lender.manners for lender in lenders])
    remembered = sum(MEMORY * -np.expm1(-lender.calls / MEMORY) for lender in lenders)
    alike, rest, manners = summed([(alike, rest, manners)], min(WORTH / remembered, 1))
    return Borrowed(alike, rest, manners, np.array(sum(lender.calls for lender in lenders), np.int32)), matched


def _like(name: str, slot: Slot, slots: dict[str, Slot]) -> str | None:
    """The slot of the same name and kind. One that is dictated is also like the first of its kind."""
    same = [own for own, other in slots.items() if (other.kind, other.several) == (slot.kind, slot.several)]
    return name if name in same else same[0] if same and slot.kind in DICTATED else None


def _add_row(evidence: Evidence, row: int, source: Evidence, source_row: int) -> None:
    for name in _ROWS:
        getattr(evidence, name)[row] += np.asarray(getattr(source, name))[source_row]


def _with_a_network(learner: SlotLearner, task: FormTask, others: Sequence[SavedPolicy]) -> tuple[Learner, list[str]]:
    """A network keeps no counts to pool, but its weights serve any slots. So a new one starts as the most practised."""
    best = _most_practised(learner, task, others)
    if best is None or best.learner.calls < best.learner.batch:
        return learner, []
    network = cast(SlotLearner, best.learner).policy.network
    said = f"Carried over the network that {_calls(best.learner.calls)} to {best.task.name} trained."
    return replace(learner, policy=replace(learner.policy, network=network)), [said]


def _most_practised(learner: Learner, task: FormTask, others: Sequence[SavedPolicy]) -> SavedPolicy | None:
    """The one whose policy a learner may start with, if it has taken no calls of its own."""
    alike = [other for other in others if type(other.learner) is type(learner) and kind_of(other.task) is kind_of(task)]
    return None if learner.calls else max(alike, key=lambda other: int(other.learner.calls), default=None)


def _calls(count: np.ndarray) -> str:
    return "1 call" if count == 1 else f"{int(count):,} calls"
