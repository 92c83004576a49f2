"""Simulated callers ring a copy of the line's learner, so that learning can be watched. Nothing is stored."""

import logging
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from sokhan.callers.model import CallerModel
from sokhan.callers.ranges import Ranges
from sokhan.callers.recogniser import Recogniser
from sokhan.callers.rollout import Caller
from sokhan.callers.search.world import search_world
from sokhan.callers.simulation import Summary, run_calls
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.search.rules import SearchRules
from sokhan.dialogue.turn import Domain, Policy
from sokhan.errors import InputError
from sokhan.learn.habits import changes
from sokhan.learn.learner import Learner
from sokhan.learn.learners import habits
from sokhan.learn.practice import practise, run_seeds
from sokhan.line.insight.q_curves import QCurves, q_curves
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask

MAX_CALLS = 1000
TEST_CALLS = 4096
_CHECKPOINTS = 12

Callers = Literal["low", "high", "noisy", "task"]
log = logging.getLogger(__name__)


def _bent(task: FormTask, errors: str, power: float) -> CallerModel:
    """A recogniser that errs as the preset does, and whose confidence in each value is raised to `power`."""
    model = CallerModel.of(task, errors)
    *values, answers = model.rows
    bent = [replace(alone, confidences=alone.confidences**power) for alone, _ in values]
    return replace(model, rows=[*((row, row) for row in bent), answers])


_MODELS: dict[Callers, Callable[[FormTask], CallerModel]] = {
    "low": lambda task: _bent(task, "quiet", 3),
    "high": lambda task: _bent(task, "noisy", 1 / 4),
    "noisy": lambda task: CallerModel.of(task, "noisy"),
    "task": CallerModel.of,
}


@dataclass(frozen=True)
class Checkpoint:
    calls: int  # learned from so far
    test: Summary


@dataclass(frozen=True)
class Rehearsal:
    """As far as it has got. Every score is over the same test callers, from whom nothing is learned."""

    callers: Callers
    calls: int
    status: Literal["running", "done", "failed"] = "running"
    problem: str | None = None
    rules: Summary | None = None
    curve: list[Checkpoint] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    changes: list[dict[str, Any]] = field(default_factory=list)
    q: QCurves | None = None
    task: str | None = None


def _setting(task: FormTask, model: CallerModel) -> tuple[Domain, Caller, Policy]:
    """The task's callers, heard as `model` says, and the rules to compare with."""
    if not isinstance(task, SearchTask):
        return (form := Form.of(task)), model.caller(Ranges.of(task)), Rules.usual(form)
    world, rows = search_world(task), dict(zip([*task.slots, ""], model.rows, strict=True))
    confusions = replace(
        world.caller.confusions, recogniser=Recogniser.of([rows[name] for name in (*task.searched, "")])
    )
    return world.domain, replace(world.caller, confusions=confusions), SearchRules.usual(world.domain.slots)


def rehearse(task: FormTask, learner: Learner, callers: Callers, calls: int, seed: int = 0) -> Iterator[Rehearsal]:
    """A report at each checkpoint. Learners are values, so the one given stays as it was."""
    domain, caller, usual = _setting(task, _MODELS[callers](task))
    learning_seed, test_seed = run_seeds(seed, 2)
    rules = run_calls(domain, usual, caller, TEST_CALLS, test_seed)
    before = habits(task, learner)
    report = Rehearsal(callers, calls, rules=rules, before=[each.words for each in before], task=task.name)
    # Most is learned early, so the checkpoints are closest there.
    marks = np.unique(np.ceil(np.linspace(0, 1, _CHECKPOINTS + 1) ** 2 * calls).astype(int)).tolist()
    stages = []
    for reached, mark in zip([0, *marks], marks, strict=False):
        if mark:
            learner = practise(domain, learner, caller, mark - reached, learning_seed).learner
        stages.append(learner)
        checkpoint = Checkpoint(mark, run_calls(domain, learner.policy, caller, TEST_CALLS, test_seed))
        report = replace(report, curve=[*report.curve, checkpoint])
        yield report
    after = habits(task, learner)
    report = replace(report, after=[each.words for each in after], changes=changes(before, after))
    yield replace(report, status="done", q=q_curves(task, stages))


class Stage:
    """Runs one rehearsal at a time in a thread of its own, and keeps the latest."""

    def __init__(self) -> None:
        self.latest: Rehearsal | None = None
        self._starting, self._closing = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, task: FormTask, learner: Learner, callers: Callers, calls: int, seed: int) -> bool:
        """False if one is running already."""
        with self._starting:
            if self.latest and self.latest.status == "running":
                return False
            self.latest = Rehearsal(callers, calls)
            reports = rehearse(task, learner, callers, calls, seed)
            self._thread = threading.Thread(target=self._follow, args=(self.latest, reports), name="rehearsal")
            self._thread.start()
            return True

    def close(self) -> None:
        """Stop at the next checkpoint. Compiled code cannot be left running while Python exits."""
        self._closing.set()
        if self._thread:
            self._thread.join()

    def _follow(self, report: Rehearsal, reports: Iterator[Rehearsal]) -> None:
        try:
            for report in reports:
                self.latest = report
                if self._closing.is_set():
                    return
        except InputError as error:
            self.latest = replace(report, status="failed", problem=str(error))
        except Exception:
            log.exception("The simulated calls failed")
            self.latest = replace(report, status="failed", problem="The simulation failed. The server's log says why.")
