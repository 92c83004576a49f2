"""Learning on line for each of a line's tasks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sokhan.api import Learning, PolicyLike, learn, policies_by_task, shares
from sokhan.callers.simulated import Errors
from sokhan.callers.simulation import Progress
from sokhan.errors import InputError
from sokhan.inputs import TaskLike, check_output, load, name_of
from sokhan.learn.intervals import half_width
from sokhan.learn.learners import kind_of
from sokhan.learn.saving import save_policies
from sokhan.task.line import LineTask


@dataclass(frozen=True)
class LineLearning:
    """Each of a line's `tasks`' own `Learning`, and the figures of all their calls together."""

    tasks: dict[str, Learning]

    @property
    def score(self) -> float:
        """The mean over all calls and runs, while learning."""
        return self._mean([each.score for each in self.tasks.values()])

    @property
    def success(self) -> float:
        """The share of those calls that succeeded."""
        return self._mean([each.success for each in self.tasks.values()])

    @property
    def interval(self) -> float | None:
        """Half the 95% interval of `score` over the runs, if there are several."""
        by_run = np.hstack([each.scores for each in self.tasks.values()]).mean(axis=1)
        return float(half_width(by_run)) if len(by_run) > 1 else None

    @property
    def best_score(self) -> float | None:
        """The exact optimum, where it can be worked out for every task."""
        known = [each.best_score for each in self.tasks.values() if each.best_score is not None]
        return self._mean(known) if len(known) == len(self.tasks) else None

    def _mean(self, figures: list[float]) -> float:
        return float(np.average(figures, weights=[each.scores.size for each in self.tasks.values()]))


def learn_line(
    line: TaskLike,
    calls: int,
    learner: str = "default",
    errors: Errors = None,
    runs: int = 1,
    seed: int = 0,
    resume: PolicyLike | None = None,
    settings: dict[str, float] | None = None,
    progress: Progress | None = None,
    output: str | Path | None = None,
) -> LineLearning:
    """As `learn`, for a line with several tasks, which share the calls equally. Choosing a task is not learned.

    A task that cannot have the `learner` gets `default`. `output` is one file with all their policies.
    """
    check_output(output, line, errors)
    if not isinstance(loaded := load(line), LineTask):
        raise InputError(f"{name_of(line, loaded.name)} has no 'tasks', so use 'learn'")
    resumed, learned = policies_by_task(resume, loaded), {}
    able = [name for name, task in loaded.tasks.items() if learner in kind_of(task).learners] or loaded.tasks
    for name, share in shares(calls, loaded).items():
        own, its_settings = (learner, settings) if name in able else ("default", None)
        task = loaded.tasks[name]
        learned[name] = learn(task, share, own, errors, runs, seed, resumed.get(name), its_settings, progress)
    if output:
        save_policies(output, (resumed | {name: each.policy for name, each in learned.items()}).values())
    return LineLearning(learned)
