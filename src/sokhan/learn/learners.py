"""The learners by name, and what each kind of task has for simulating, learning and describing.

A new learner is a file and a line here.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sokhan.callers.conversation.caller import Simulator
from sokhan.callers.model import CallerModel
from sokhan.callers.rollout import Caller
from sokhan.callers.search.world import search_world, table_index
from sokhan.callers.simulated import Errors, Simulated, simulated_conversation, simulated_form, simulated_search
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.rules import SearchRules
from sokhan.dialogue.turn import Domain, Policy
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.conversation.on_line import LineLearner, describe_on_line
from sokhan.learn.conversation.reinforce import Reinforce
from sokhan.learn.conversation.starting import starting_policy
from sokhan.learn.conversation.words import describe_conversation
from sokhan.learn.default import DefaultLearner
from sokhan.learn.gp_sarsa import GpSarsa
from sokhan.learn.habits import Habit
from sokhan.learn.learner import Fixed, Learner
from sokhan.learn.monte_carlo import MonteCarloLearner
from sokhan.learn.networks.dqn import Dqn
from sokhan.learn.networks.learner import SlotLearner
from sokhan.learn.networks.ppo import Ppo
from sokhan.learn.networks.reinforce import SlotReinforce
from sokhan.learn.paper import PaperLearner
from sokhan.learn.planner import best_score
from sokhan.learn.search.default import SearchLearner
from sokhan.learn.search.words import describe_search
from sokhan.learn.words import describe_form
from sokhan.task.conversation import ConversationTask
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.search import SearchTask

Starts = dict[str, Callable[..., Learner]]
"""A start is given whichever of `task`, `simulator`, `domain` and `seed` it names. The rest are its settings."""
Simulation = tuple[Any, Caller]
"""A task's domain and its user simulator."""

_FROM_REWARDS: Starts = {
    "reinforce": SlotReinforce.start,
    "ppo": Ppo.start,
    "dqn": Dqn.start,
    "gp-sarsa": GpSarsa.start,
}
LEARNERS: Starts = {
    "default": DefaultLearner.start,
    "rules": lambda domain: Fixed(Rules.usual(domain)),
    "paper": PaperLearner.start,
    "monte-carlo": MonteCarloLearner.start,
    **_FROM_REWARDS,
}
SEARCH_LEARNERS: Starts = {
    "default": SearchLearner.start,
    "rules": lambda domain: Fixed(SearchRules.usual(domain.slots)),
    **_FROM_REWARDS,
}
CONVERSATION_LEARNERS: Starts = {
    "default": Reinforce.start,
    "rules": lambda simulator: Fixed(simulator.rules()),
    "reinforce": Reinforce.start,
    **{name: _FROM_REWARDS[name] for name in ("ppo", "dqn", "gp-sarsa")},
}


@dataclass(frozen=True)
class TaskKind:
    name: str
    simulated: Callable[[Any, Errors], Simulated]
    learners: Starts
    words: Callable[[Any, Learner, Simulation | None], list[Habit]]
    domain: Callable[[Any], Domain] | None = None
    """Where the task alone gives one, a learner can start from the task, and carry over to another of its kind."""
    best_score: Callable[[Any, Errors], float | None] = lambda task, errors: None
    """The exact optimum, where it can be worked out."""


def _best_form_score(task: FormTask, errors: Errors) -> float | None:
    return best_score(Form.of(task), CallerModel.of(task, errors))


def _search_words(task: SearchTask, learner: Learner, simulation: Simulation | None) -> list[Habit]:
    if simulation is None:
        world = search_world(task)
        simulation = world.domain, world.caller
    domain, caller = simulation
    return describe_search(task, domain, learner.policy, caller)


def served(policy: Policy, line: ConversationLine) -> Learner:
    return LineLearner.over(policy, list(line.conversation.actions), line.conversation)


KINDS: dict[type, TaskKind] = {
    FormTask: TaskKind(
        "form",
        simulated_form,
        LEARNERS,
        lambda task, learner, _: describe_form(task, learner),
        Form.of,
        _best_form_score,
    ),
    SearchTask: TaskKind(
        "search", simulated_search, SEARCH_LEARNERS, _search_words, lambda task: Search.of(task, table_index(task))
    ),
    ConversationLine: TaskKind(
        "conversation",
        lambda line, errors: simulated_conversation(line.conversation, errors),
        {
            "default": lambda task: served(starting_policy(task.conversation), task),
            "rules": lambda task: Fixed(starting_policy(task.conversation)),
        },
        lambda line, learner, _: describe_on_line(line.conversation, learner.policy),
        Form.of,
    ),
    ConversationTask: TaskKind(
        "conversation",
        simulated_conversation,
        CONVERSATION_LEARNERS,
        lambda task, learner, _: describe_conversation(task, learner.policy),
    ),
}


def kind_of(task: Task) -> TaskKind:
    return next(KINDS[model] for model in type(task).__mro__ if model in KINDS)


def new_learner(name: str, task: FormTask, seed: int = 0, /, **settings: float) -> Learner:
    """A learner for a form or a search, before its first call."""
    kind = kind_of(task)
    if kind.domain is None:
        raise InputError(f"the task '{task.name}' is a {kind.name}, whose learners start from its simulated users")
    return start_learner(name, task, kind.domain(task), None, seed, **settings)


def afresh(name: str, task: FormTask, learner: Learner) -> Learner:
    """With nothing learned from callers. A conversation keeps the policy that it was given, and its corrections."""
    if isinstance(task, ConversationLine) and isinstance(learner, LineLearner):
        return learner.unrated(task.conversation)
    return new_learner(name, task)


def start_learner(
    name: str, task: Task, domain: Domain, simulator: Simulator | None, seed: int, /, **settings: float
) -> Learner:
    """For any task whose domain is at hand. `simulator` is a conversation's, and stands in for its task."""
    kind, offered = kind_of(task), {"task": simulator or task, "simulator": simulator, "domain": domain, "seed": seed}
    if name not in kind.learners:
        raise InputError(f"there is no learner '{name}' for a {kind.name}. {suggest(name, kind.learners)}")
    parameters = inspect.signature(kind.learners[name]).parameters
    known = [key for key, parameter in parameters.items() if key not in offered and parameter.default is not None]
    for setting in settings.keys() - known:
        raise InputError(f"the learner '{name}' has no setting '{setting}'. It has {', '.join(known) or 'none'}.")
    return kind.learners[name](**{key: offered[key] for key in offered.keys() & parameters.keys()}, **settings)


def habits(task: Task, learner: Learner, simulation: Simulation | None = None) -> list[Habit]:
    """What the policy does. A search's is watched in `simulation`, or else with the task's own simulated callers."""
    return kind_of(task).words(task, learner, simulation)


def describe(task: Task, learner: Learner, simulation: Simulation | None = None) -> list[str]:
    """The policy in words."""
    return [habit.words for habit in habits(task, learner, simulation)]


def learner_name(learner: Learner) -> str:
    """The name under which a form's or a search's learner was started."""
    if isinstance(learner, SlotLearner | GpSarsa):
        return learner.name
    names = {Fixed: "rules", PaperLearner: "paper", MonteCarloLearner: "monte-carlo"}
    return names.get(type(learner), "default")
