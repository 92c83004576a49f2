"""Simulating a task, learning on line, and beginning a call. `import sokhan` gives these with the rest."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import manager_of
from sokhan.callers.search.benchmark import NAMES
from sokhan.callers.simulated import Errors
from sokhan.callers.simulation import Progress, Summary, check_calls, run_calls
from sokhan.errors import InputError
from sokhan.inputs import Moment, TaskLike, check_output, load, name_of, open_one, open_task, start_of_call
from sokhan.language.understanding import task_zone
from sokhan.learn.environment import Environment
from sokhan.learn.intervals import half_width
from sokhan.learn.learners import describe, kind_of
from sokhan.learn.practice import practise, run_seeds
from sokhan.learn.saving import SavedPolicy, check_fit, load_policies, load_policy, save_policy
from sokhan.task.kinds import Task
from sokhan.task.line import LineTask

PolicyLike = SavedPolicy | str | Path

MAX_LEARNING_CALLS = 50_000_000
"""Over all runs. Each call's score is kept, for the curve."""


def open_policy(policy: PolicyLike, task: Task) -> SavedPolicy:
    if isinstance(policy, str | Path):
        return load_policy(policy, task)
    check_fit(policy, task, "the policy")
    return policy


def open_environment(task: TaskLike, errors: Errors = None) -> Environment:
    """For one task, or one of the benchmark's. A line with several is refused."""
    return Environment.of(task if _is_benchmark(task) else open_one(task), errors)


def _is_benchmark(task: TaskLike) -> bool:
    return isinstance(task, str) and task in NAMES


def policies_by_task(policy: PolicyLike | None, line: LineTask) -> dict[str, SavedPolicy]:
    """A policy is for the task that it was learned on, and the line's others follow the rules."""
    if not policy:
        return {}
    policies = load_policies(policy) if isinstance(policy, str | Path) else [policy]
    source = name_of(policy, "the policy")
    for saved in policies:
        if (name := saved.task.name) not in line.tasks:
            known = ", ".join(line.tasks)
            raise InputError(f"{source} was learned on '{name}', which is not one of this line's tasks: {known}.")
        check_fit(saved, line.tasks[name], source)
    return {saved.task.name: saved for saved in policies}


def shares(calls: int, line: LineTask) -> dict[str, int]:
    """Each task's equal share of the calls, where it gets any."""
    check_calls(calls)
    each, extra = divmod(calls, len(line.tasks))
    return {name: share for place, name in enumerate(line.tasks) if (share := each + (place < extra))}


@dataclass(frozen=True)
class LineSummary(Summary):
    """The totals of a line's simulated calls, with each of its `tasks`' own. Choosing a task is not simulated."""

    tasks: dict[str, Summary]


def simulate(
    task: TaskLike,
    calls: int,
    policy: PolicyLike | None = None,
    errors: Errors = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Summary:
    """Score a policy, or else the hand-written rules, on so many calls from the task's user simulator.

    `task` may also be a benchmark task, such as CamRestaurants-1. `policy` is a saved policy or its file. `errors` is
    how the recogniser errs: `clean`, `quiet`, `typical` or `noisy`, a share of wrong hearings, or a hearings file. By
    default it is as the task says. `progress` is told how many more calls are done.

    A line's tasks share the calls equally, which gives a `LineSummary`. A policy serves the one that it was learned on.
    """
    if not _is_benchmark(task) and isinstance(task := load(task), LineTask):
        return _simulate_line(task, calls, policy, errors, seed, progress)
    environment = open_environment(task, errors)
    learner = open_policy(policy, environment.task).learner if policy else environment.learner("rules")
    return run_calls(environment.domain, learner.policy, environment.caller, calls, seed, progress)


def _simulate_line(
    line: LineTask, calls: int, policy: PolicyLike | None, errors: Errors, seed: int, progress: Progress | None
) -> LineSummary:
    policies = policies_by_task(policy, line)
    tasks = {
        name: simulate(line.tasks[name], share, policies.get(name), errors, seed, progress)
        for name, share in shares(calls, line).items()
    }
    success = sum(one.success * one.calls for one in tasks.values()) / calls
    score = sum(one.score * one.calls for one in tasks.values()) / calls
    return LineSummary(calls, sum(one.turns for one in tasks.values()), success, score, tasks)


@dataclass(frozen=True)
class Learning:
    """The `policy` as the first run left it, and the `scores` of every call, a row for each run.

    `success` is the share of those calls that succeeded. `best_score` is the exact optimum, where it can be worked out.
    """

    policy: SavedPolicy
    scores: np.ndarray
    success: float
    best_score: float | None
    environment: Environment

    @property
    def score(self) -> float:
        """The mean over all calls and runs, while learning."""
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
        """The policy in plain words."""
        return describe(self.policy.task, self.policy.learner, (self.environment.domain, self.environment.caller))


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
    output: str | Path | None = None,
) -> Learning:
    """Learn on line from so many simulated calls, in each of several independent `runs`.

    `learner` is a name, such as `default` or `ppo`, and `settings` are its own, such as `{"gamma": 0.8}`. `resume` is a
    saved policy whose learner goes on in their place. The first run's policy is saved in any `output`. The rest are as
    for `simulate`. Each of a line's tasks has its own policy, so name one, as in `coach:book`, or use
    `learn_line`.
    """
    check_output(output, task, errors)
    if runs < 1 or calls * runs > MAX_LEARNING_CALLS:
        raise InputError(f"learning takes at least one run, and at most {MAX_LEARNING_CALLS:,} calls over all runs")
    environment = open_environment(task, errors)
    resumed = open_policy(resume, environment.task).learner if resume else None
    first, scores, success = None, [], 0.0
    for run_seed in run_seeds(seed, runs):
        start = resumed or environment.learner(learner, run_seed, **settings or {})
        run = practise(environment.domain, start, environment.caller, calls, run_seed, progress=progress)
        first, success = first or run.learner, success + run.successes.mean(dtype=float) / runs
        scores.append(run.scores)
    assert first is not None
    best = kind_of(environment.task).best_score(environment.task, errors)
    policy = SavedPolicy(environment.task, first)
    if output:
        save_policy(output, policy)
    return Learning(policy, np.array(scores), float(success), best, environment)


def ring(task: TaskLike, policy: PolicyLike | None = None, started: Moment = None, seed: int = 0) -> Call:
    """Begin one call to a form, a search or a line, as `sokhan chat` does. Nothing is stored, booked or learned.

    `policy` is a saved policy or its file, by default the hand-written rules. `started` is the call's start, by default
    now; with no offset it is in the task's time zone. For many calls, pass one's `line` to `Call.start`.

    On a line, the policy serves the task that it was learned on. A task such as `coach:book` is rung as if alone.
    """
    task = open_task(task)
    start = start_of_call(started, task_zone(task)) if started else None
    if isinstance(task, LineTask):
        saved = policies_by_task(policy, task)
    else:
        task = task.alone()
        saved = {task.name: open_policy(policy, task)} if policy else {}
    policies = {name: each.learner.policy for name, each in saved.items()}
    return Call.start(manager_of(compile_task(task), policies), start, seed)
