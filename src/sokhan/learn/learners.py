"""The learners by name. A new one is a file and a line here."""

import inspect
from collections.abc import Callable

from sokhan.callers.corpus_caller import Simulator
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.default import DefaultLearner
from sokhan.learn.learner import Fixed, Learner
from sokhan.learn.monte_carlo import MonteCarloLearner
from sokhan.learn.paper import PaperLearner
from sokhan.learn.reinforce import Reinforce
from sokhan.task.form import FormTask

LEARNERS: dict[str, Callable[..., Learner]] = {
    "default": DefaultLearner.start,
    "rules": lambda task: Fixed(Rules.usual(Form.of(task))),
    "paper": PaperLearner.start,
    "monte-carlo": MonteCarloLearner.start,
}
CONVERSATION_LEARNERS: dict[str, Callable[..., Learner]] = {
    "default": Reinforce.start,
    "rules": lambda simulator, seed: Fixed(simulator.rules()),
    "reinforce": Reinforce.start,
}


def new_learner(name: str, task: FormTask, /, **settings: float) -> Learner:
    return _start(LEARNERS, "form", name, (task,), settings)


def learner_name(learner: Learner) -> str:
    """The name under which a form's learner was started."""
    names = {DefaultLearner: "default", PaperLearner: "paper", MonteCarloLearner: "monte-carlo"}
    return names.get(type(learner), "rules")


def new_conversation_learner(name: str, simulator: Simulator, seed: int, /, **settings: float) -> Learner:
    return _start(CONVERSATION_LEARNERS, "conversation", name, (simulator, seed), settings)


def _start(
    table: dict[str, Callable[..., Learner]],
    kind: str,
    name: str,
    given: tuple[object, ...],
    settings: dict[str, float],
) -> Learner:
    if name not in table:
        raise InputError(f"there is no learner '{name}' for a {kind}. {suggest(name, table)}")
    parameters = list(inspect.signature(table[name]).parameters.values())[len(given) :]
    known = [parameter.name for parameter in parameters if parameter.default is not None]
    for setting in settings.keys() - known:
        raise InputError(f"the learner '{name}' has no setting '{setting}'. It has {', '.join(known) or 'none'}.")
    return table[name](*given, **settings)
