"""The runs: every learner and setting, on the same callers at each level of noise."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import jax.numpy as jnp
import numpy as np
from jax import Array

from sokhan.callers.model import CallerModel
from sokhan.callers.ranges import Ranges
from sokhan.callers.simulation import Progress
from sokhan.dialogue.form import Form
from sokhan.learn.learners import new_learner
from sokhan.learn.paper import FLOOR, INITIAL_Q, PaperLearner
from sokhan.learn.planner import best_score
from sokhan.learn.practice import practise, run_seeds
from sokhan.studies.persian_online.convergence import Convergence, convergence
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task

CALLS = 200
GAMMAS = (0.5, 0.8, 0.85, 1.0)
WRONG_SHARES = ((0.03, 0.03), (0.15, 0.15), (0.35, 0.35), (0.03, 0.35))
ACTIONS = ("confirm origin", "confirm destination", "go to goal")
_BOTH_KNOWN = 4  # the row of state (1, 1)

METHODS: dict[str, tuple[str, dict[str, float]]] = {
    **{f"paper-gamma-{gamma:g}": ("paper", {"gamma": gamma}) for gamma in GAMMAS if gamma != 0.85},
    **{name: (name, {}) for name in ("paper", "monte-carlo", "rules", "default")},
    **{f"paper-start-{q:g}": ("paper", {"initial_q": q}) for q in (5.0, 100.0)},
    **{f"paper-floor-{floor:g}": ("paper", {"floor": floor}) for floor in (0.1, 10.0)},
}


def paper_at(gamma: float) -> str:
    return "paper" if gamma == 0.85 else f"paper-gamma-{gamma:g}"


@dataclass(frozen=True)
class Runs:
    """One method at one level of noise. Arrays are runs by calls; `q` adds the actions of state (1, 1)."""

    settings: dict[str, float]
    scores: np.ndarray
    q: np.ndarray

    @cached_property
    def readings(self) -> list[Convergence]:
        return [
            convergence(q, self.settings.get("initial_q", INITIAL_Q), self.settings.get("floor", FLOOR)) for q in self.q
        ]

    def each(self, name: str) -> np.ndarray:
        return np.array([getattr(reading, name) for reading in self.readings], float)


@dataclass(frozen=True)
class Level:
    name: str
    best_score: float
    methods: dict[str, Runs] = field(default_factory=dict)


def noise_levels(hearings: Sequence[Path]) -> dict[str, FormTask]:
    task = load_task("ticket-paper")
    errors: dict[str, object] = {
        f"{a:.0%}, {b:.0%}": dict(zip(task.slots, (a, b), strict=True)) for a, b in WRONG_SHARES
    }
    errors |= {"/".join(path.resolve().parts[-2:]): path for path in hearings}
    return {
        name: task.model_copy(update={"callers": task.callers.model_copy(update={"errors": source})})
        for name, source in errors.items()
    }


def run_levels(tasks: dict[str, FormTask], runs: int, seed: int, progress: Progress) -> list[Level]:
    models = {name: CallerModel.of(task) for name, task in tasks.items()}  # a bad file is refused before any run
    levels = []
    for name, task in tasks.items():
        form, caller = Form.of(task), models[name].caller(Ranges.of(task))
        best = best_score(form, models[name])
        assert best is not None
        levels.append(Level(name, best))
        for method, (learner, settings) in METHODS.items():
            start, watch = (
                new_learner(learner, task, **settings),
                {"watch": _q_of_both_known} if learner == "paper" else {},
            )
            done = [
                practise(form, start, caller, CALLS, each, progress=progress, **watch) for each in run_seeds(seed, runs)
            ]
            levels[-1].methods[method] = Runs(
                settings, np.array([run.scores for run in done]), np.array([run.watched for run in done])
            )
    return levels


def _q_of_both_known(learner: PaperLearner) -> Array:
    return jnp.asarray(learner.policy.q)[_BOTH_KNOWN]
