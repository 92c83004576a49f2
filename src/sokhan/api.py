"""The library behind `simulate`, `learn` and `chat`. docs/library.md shows it in use."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import numpy as np

from sokhan.callers.form_caller import Ranges
from sokhan.callers.model import CallerModel, form_caller
from sokhan.callers.simulation import Progress, Summary, run_calls
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.errors import InputError
from sokhan.language.checking import load_checked
from sokhan.learn import planner
from sokhan.learn.learners import new_learner
from sokhan.learn.practice import practise, run_seeds
from sokhan.learn.saving import SavedPolicy, check_fit, load_policy
from sokhan.learn.words import describe
from sokhan.line.call import Call
from sokhan.line.script import Operator, Script
from sokhan.studies.intervals import half_width
from sokhan.task.form import FormTask

TaskLike = FormTask | str | Path
"""A task, its file, its folder, or the name of a bundled example."""
PolicyLike = SavedPolicy | str | Path
Errors = str | float | Path | None
"""A preset, a share of wrong hearings or a hearings file. None leaves it to the task."""

MAX_LEARNING_CALLS = 50_000_000
"""Over all runs. Each call's score is kept, for the curve."""


def open_task(task: TaskLike) -> FormTask:
    return load_checked(task) if isinstance(task, str | Path) else task


def open_policy(policy: PolicyLike, task: FormTask) -> SavedPolicy:
    if isinstance(policy, str | Path):
        return load_policy(policy, task)
    check_fit(policy, task, "the policy")
    return policy


def simulate(
    task: TaskLike,
    calls: int,
    policy: PolicyLike | None = None,
    errors: Errors = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Summary:
    """Score a policy, or else the rules, on simulated callers."""
    task = open_task(task)
    form = Form.of(task)
    chosen = open_policy(policy, task).learner.policy if policy else Rules.usual(form)
    return run_calls(form, chosen, form_caller(task, errors), calls, seed, progress)


@dataclass(frozen=True)
class Learning:
    policy: SavedPolicy  # as the first run left it
    scores: np.ndarray  # runs by calls
    success: float
    best_score: float | None

    @property
    def score(self) -> float:
        return float(self.scores.mean(dtype=float))

    @property
    def interval(self) -> float | None:
        """Half the 95% interval of `score` over the runs, if there are several."""
        return float(half_width(self.scores.mean(axis=1))) if len(self.scores) > 1 else None

    def curve(self, points: int = 10) -> list[tuple[int, float]]:
        """The mean score over equal stretches of calls, each with the number of its last call."""
        stretches = np.array_split(self.scores.mean(axis=0), min(points, self.scores.shape[1]))
        ends = np.cumsum([len(stretch) for stretch in stretches]).tolist()
        return [(end, float(stretch.mean())) for end, stretch in zip(ends, stretches, strict=True)]

    def words(self) -> list[str]:
        return describe(self.policy.task, self.policy.learner)


def learn(
    task: TaskLike,
    calls: int,
    learner: str = "default",
    errors: Errors = None,
    runs: int = 1,
    seed: int = 0,
    resume: PolicyLike | None = None,
    settings: dict[str, float] | None = None,
    progress: Progress | None = None,
) -> Learning:
    """Learn on line from simulated callers: from the start, or with the learner that `resume` holds."""
    if runs < 1 or calls * runs > MAX_LEARNING_CALLS:
        raise InputError(f"learning takes at least one run, and at most {MAX_LEARNING_CALLS:,} calls over all runs")
    task = open_task(task)
    form, model = Form.of(task), CallerModel.of(task, errors)
    start = open_policy(resume, task).learner if resume else new_learner(learner, task, **(settings or {}))
    caller, first, scores, success = model.caller(Ranges.of(task)), None, [], 0.0
    for run_seed in run_seeds(seed, runs):
        run = practise(form, start, caller, calls, run_seed, progress=progress)
        first, success = first or run.learner, success + run.successes.mean(dtype=float) / runs
        scores.append(run.scores)
    assert first is not None
    return Learning(SavedPolicy(task, first), np.array(scores), float(success), planner.best_score(form, model))


def ring(task: TaskLike, policy: PolicyLike | None = None, started: datetime | None = None, seed: int = 0) -> Call:
    """Begin one call. For many, keep its `operator` and pass that to `Call.start`."""
    task = open_task(task)
    chosen = open_policy(policy, task).learner.policy if policy else None
    return Call.start(Operator(Script(task), chosen), started, seed)
