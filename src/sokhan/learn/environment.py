"""Any task made ready to simulate: a form, a search, a conversation, or one of the benchmark's."""

from pathlib import Path
from typing import Self

from sokhan.callers.search.benchmark import NAMES, benchmark_world
from sokhan.callers.simulated import (
    Errors,
    Simulated,
    simulated_world,
)
from sokhan.dialogue.turn import Tracker
from sokhan.errors import InputError
from sokhan.language.checking import problems
from sokhan.learn.learner import Learner
from sokhan.learn.learners import kind_of, start_learner
from sokhan.learn.networks.learner import Layout
from sokhan.task.kinds import Task
from sokhan.task.loading import load_any_task, one_task


class Environment(Simulated):
    """A simulated task, with what learning on it needs."""

    @classmethod
    def of(cls, task: Task | str | Path, errors: Errors = None, data: str | Path | None = None) -> Self:
        """`task` may be a file, a folder, an example's name, or that of a benchmark task with its files in `data`."""
        if isinstance(task, str) and task in NAMES:
            if errors is not None:
                raise InputError(f"the benchmark task {task} has its own errors, which cannot be changed")
            return cls(**vars(simulated_world(benchmark_world(task, data))))
        task = one_task(load_any_task(task, problems), task) if isinstance(task, str | Path) else task
        return cls(**vars(kind_of(task).simulated(task, errors)))

    @property
    def tracker(self) -> Tracker:
        """The one whose state `ppo` and the Gymnasium environments show."""
        return Layout.of(self.users or self.task).tracker  # type: ignore[arg-type]

    def learner(self, name: str, seed: int = 0, /, **settings: float) -> Learner:
        return start_learner(name, self.task, self.domain, self.users, seed, **settings)
