"""The library behind `simulate`, `learn` and `chat`. docs/library.md shows it in use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path

import numpy as np

from sokhan.callers.corpus_caller import Simulator
from sokhan.callers.form_caller import Ranges
from sokhan.callers.model import CallerModel, form_caller
from sokhan.callers.rollout import Caller
from sokhan.callers.simulation import Progress, Summary, run_calls
from sokhan.callers.synthetic import corpus_of
from sokhan.corpus.tasks import widened
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.turn import Domain
from sokhan.errors import InputError
from sokhan.language.checking import load_checked, problems
from sokhan.learn import planner
from sokhan.learn.conversation_words import describe_conversation
from sokhan.learn.learner import Learner
from sokhan.learn.learners import new_conversation_learner, new_learner
from sokhan.learn.practice import practise, run_seeds
from sokhan.learn.saving import SavedPolicy, check_fit, load_policy
from sokhan.learn.words import describe
from sokhan.line.call import Call
from sokhan.line.script import Operator, Script
from sokhan.studies.intervals import half_width
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.loading import load_any_task

TaskLike = Task | str | Path
"""A task, its file, its folder, or the name of a bundled example."""
PolicyLike = SavedPolicy | str | Path
Errors = str | float | Path | None
"""A preset, a share of wrong hearings or a hearings file. None leaves it to the task."""

MAX_LEARNING_CALLS = 50_000_000
"""Over all runs. Each call's score is kept, for the curve."""


def open_task(task: TaskLike) -> FormTask:
    if isinstance(task, ConversationTask):
        raise InputError(f"the task '{task.name}' is a conversation, and this needs a form, with slots to fill")
    return load_checked(task) if isinstance(task, str | Path) else task


def open_any_task(task: TaskLike) -> Task:
    return load_any_task(task, problems) if isinstance(task, str | Path) else task


def _users(task: ConversationTask, errors: Errors) -> tuple[ConversationTask, Simulator]:
    """The task with all that its corpus shows, and the users fitted to that corpus."""
    if errors is not None:
        raise InputError(f"--errors is for forms. The users of '{task.name}' are heard as its corpus has them")
    dialogues = corpus_of(task)
    task = widened(task, dialogues)
    return task, Simulator.fit(task, dialogues)


def open_policy(policy: PolicyLike, task: Task) -> SavedPolicy:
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
    task = open_any_task(task)
    if isinstance(task, ConversationTask):
        task, users = _users(task, errors)
        chosen = open_policy(policy, task).learner.policy if policy else users.rules()
        return run_calls(users.domain, chosen, users.caller, calls, seed, progress)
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
        task, learner = self.policy.task, self.policy.learner
        return describe(task, learner) if isinstance(task, FormTask) else describe_conversation(task, learner.policy)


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
    task, settings = open_any_task(task), settings or {}

    def run_all(task: Task, domain: Domain, caller: Caller, fresh: Callable[[int], Learner]) -> Learning:
        resumed = open_policy(resume, task).learner if resume else None
        first, scores, success = None, [], 0.0
        for run_seed in run_seeds(seed, runs):
            run = practise(domain, resumed or fresh(run_seed), caller, calls, run_seed, progress=progress)
            first, success = first or run.learner, success + run.successes.mean(dtype=float) / runs
            scores.append(run.scores)
        assert first is not None
        return Learning(SavedPolicy(task, first), np.array(scores), float(success), None)

    if isinstance(task, ConversationTask):
        task, users = _users(task, errors)
        return run_all(task, users.domain, users.caller, partial(new_conversation_learner, learner, users, **settings))
    form, model = Form.of(task), CallerModel.of(task, errors)
    start = cache(partial(new_learner, learner, task, **settings))
    learning = run_all(task, form, model.caller(Ranges.of(task)), lambda _: start())
    return replace(learning, best_score=planner.best_score(form, model))


def ring(task: TaskLike, policy: PolicyLike | None = None, started: datetime | None = None, seed: int = 0) -> Call:
    """Begin one call. For many, keep its `operator` and pass that to `Call.start`."""
    task = open_task(task)
    chosen = open_policy(policy, task).learner.policy if policy else None
    return Call.start(Operator(Script(task), chosen), started, seed)
