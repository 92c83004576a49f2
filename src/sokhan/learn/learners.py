"""The learners by name. A new one is a file and a line here."""

import inspect
from collections.abc import Callable

from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.default import DefaultLearner
from sokhan.learn.learner import Fixed, Learner
from sokhan.learn.monte_carlo import MonteCarloLearner
from sokhan.learn.paper import PaperLearner
from sokhan.task.form import FormTask

LEARNERS: dict[str, Callable[..., Learner]] = {
    "default": DefaultLearner.start,
    "rules": lambda task: Fixed(Rules.usual(Form.of(task))),
    "paper": PaperLearner.start,
    "monte-carlo": MonteCarloLearner.start,
}


def new_learner(name: str, task: FormTask, **settings: float) -> Learner:
    if name not in LEARNERS:
        raise InputError(f"there is no learner '{name}'. {suggest(name, LEARNERS)}")
    known = list(inspect.signature(LEARNERS[name]).parameters)[1:]
    for setting in settings.keys() - known:
        raise InputError(f"the learner '{name}' has no setting '{setting}'. It has {', '.join(known) or 'none'}.")
    return LEARNERS[name](task, **settings)
