"""The names and versions under which a policy's parts are stored. They outlive Python's names for the classes.

A class may be renamed or moved freely. A change to its fields, or to what their arrays mean, needs an upgrade at the
end of its row. A part's version is one more than the count of its upgrades.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np

from sokhan.callers.ranges import Ranges
from sokhan.dialogue import beliefs, features, likeliest, plan, rescorer, rules, slot_network, tables
from sokhan.dialogue.conversation import domain, linear, lookahead, networks, reused
from sokhan.dialogue.gaussian_policy import GaussianPolicy
from sokhan.dialogue.search.beliefs import SearchTracker
from sokhan.dialogue.search.matches import Index
from sokhan.dialogue.search.rules import SearchRules
from sokhan.dialogue.turn import Stored
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.conversation.on_line import LineLearner
from sokhan.learn.conversation.reinforce import Reinforce
from sokhan.learn.default import DefaultLearner
from sokhan.learn.evidence import Evidence
from sokhan.learn.gp_sarsa import GpSarsa
from sokhan.learn.learner import UNPLANNED, Fixed
from sokhan.learn.monte_carlo import MonteCarloLearner
from sokhan.learn.networks.dqn import Dqn
from sokhan.learn.networks.ppo import Ppo
from sokhan.learn.networks.reinforce import SlotReinforce
from sokhan.learn.paper import PaperLearner
from sokhan.learn.search.default import SearchLearner
from sokhan.learn.search.evidence import SearchEvidence
from sokhan.task.kinds import Task

Members = dict[str, Any]
Upgrade = Callable[[Members, Task], Members]
"""From one version's fields to the next's. Parts inside them are already today's. It passes on fields that it does not
know, which a user's subclass may have."""


class Part:
    def __init__(self, name: str, kind: type[Stored], *upgrades: Upgrade) -> None:
        self.name, self.kind, self.upgrades = name, kind, upgrades
        self.version = 1 + len(upgrades)


def renamed(**names: str) -> Upgrade:
    """Each keyword is a field's old name, and its value the new one."""
    return lambda members, task: {names.get(name, name): member for name, member in members.items()}


def added(**values: Any) -> Upgrade:
    """Each keyword is a new field, with what it holds for a part that lacked it."""
    return lambda members, task: values | members


def _setting(value: float) -> np.ndarray:
    return np.array([value], np.float32)


def _judged_by_trials(members: Members, task: Task) -> Members:
    return {name: each for name, each in members.items() if name not in ("tuned", "record")} | {"expected": UNPLANNED}


def _more_habits(members: Members, task: Task) -> Members:
    """Thanks were counted by the call, and are now by the sentence."""
    kept = {name: tallied for name, tallied in members["habits"].items() if name != "thanks"}
    return members | {"habits": SearchEvidence.none(1).habits | kept}


PARTS = (
    Part("fixed-learner", Fixed),
    Part("likeliest-policy", likeliest.Likeliest),
    Part("dense-layer", networks.Dense),
    # Forms
    Part("form-tracker", beliefs.SlotTracker, renamed(ear="rescorer")),
    Part("n-best-rescorer", rescorer.Rescorer, renamed(clues="features")),
    Part("form-rules", rules.Rules),
    Part("form-plan", plan.Plan),
    Part("form-learner", DefaultLearner, added(borrowed=None), added(expected=UNPLANNED)),
    Part("form-evidence", Evidence),
    Part("borrowed-evidence", Borrowed),
    Part("value-ranges", Ranges, added(opens=None, defaults=None)),
    Part("proportional-table", tables.ProportionalTable),
    Part("paper-learner", PaperLearner),
    Part("epsilon-soft-table", tables.EpsilonSoftTable),
    Part("monte-carlo-learner", MonteCarloLearner),
    # Searches
    Part("search-tracker", SearchTracker, added(describes=_setting(0), strays=_setting(1))),
    Part("search-rules", SearchRules, added(offer_within=_setting(0))),
    Part("search-learner", SearchLearner, added(borrowed=None), _judged_by_trials),
    Part("search-evidence", SearchEvidence, _more_habits),
    Part("table-index", Index),
    # Networks over slots
    Part("turn-features-tracker", features.LatestTurn),
    Part("slot-network", slot_network.SlotNetwork),
    Part("slot-policy", slot_network.SlotPolicy),
    Part("ppo-learner", Ppo),
    Part("slot-reinforce-learner", SlotReinforce),
    Part("epsilon-greedy-policy", slot_network.EpsilonGreedy),
    Part("dqn-learner", Dqn),
    Part("gaussian-policy", GaussianPolicy),
    Part("gp-sarsa-learner", GpSarsa),
    # Conversations
    Part("conversation-tracker", domain.ConversationTracker),
    Part("latest-acts-tracker", domain.LatestActs),
    Part("act-rules", domain.ActRules),
    Part("feature-projection", linear.Projection),
    Part("recent-acts-tracker", linear.RecentActs),
    Part("recent-turns-tracker", linear.RecentTurns),
    Part("linear-policy", linear.LinearPolicy),
    Part("hidden-state-tracker", lookahead.HiddenBeliefs),
    Part("lookahead-policy", lookahead.LookaheadPolicy),
    Part("feature-encoder", networks.Encoder),
    Part("feature-fusion", networks.Fusion),
    Part("recurrent-tracker", networks.RecurrentTracker),
    Part("recurrent-policy", networks.NetworkPolicy),
    Part("conversation-reinforce-learner", Reinforce),
    Part("conversation-line-learner", LineLearner),
    # Reuse
    Part("beside-source-tracker", linear.BesideSource, added(parents=())),
    Part("refined-policy", linear.RefinedPolicy, added(parents=())),
    Part("reused-policy", reused.ReusedPolicy),
    Part("fixed-relation", reused.FixedRelation),
    Part("mixture-relation", reused.MixtureWeights),
    Part("mixture-networks", reused.Networks),
)
_BY_NAME = {part.name: part for part in PARTS}
_BY_KIND = {part.kind: part for part in PARTS}


class Unreadable(Exception):
    """A sound file that cannot be used here. The message says what it needs."""


def field_names(kind: type[Stored]) -> list[str]:
    return [field.name for field in fields(kind)]


def label(kind: type[Stored]) -> dict[str, Any]:
    """How a file names a part. A user's own class has only Python's name, and the version of what it inherits."""
    if part := _BY_KIND.get(kind):
        return {"part": part.name, "version": part.version}
    return {"class": kind.__name__, "module": kind.__module__, "version": 1 + len(_upgrades(kind))}


def built(label: dict[str, Any], members: Members, task: Task) -> Stored:
    name, version = label.get("part") or label["class"], label["version"]
    kind = listed_class(name) if "part" in label else own_class(name, label["module"])
    if kind is None and "class" in label:
        raise Unreadable(f"holds a '{name}', which is not one of Sokhan's parts. Import that class before loading it")
    if kind is None or version > 1 + len(_upgrades(kind)):
        raise Unreadable(f"its part '{name}', version {version}, needs a newer Sokhan")
    for upgrade in _upgrades(kind)[version - 1 :]:
        members = upgrade(members, task)
    return kind(**members)


def listed_class(name: str) -> type[Stored] | None:
    return _BY_NAME[name].kind if name in _BY_NAME else None


def own_class(name: str, module: str | None = None) -> type[Stored] | None:
    """A user's class, among those already defined, since a file imports nothing. It may have moved from its module."""
    found = [kind for kind in reversed(Stored.defined) if kind.__name__ == name and kind not in _BY_KIND]
    return min(found, key=lambda kind: kind.__module__ != module, default=None)


def _upgrades(kind: type[Stored]) -> tuple[Upgrade, ...]:
    return next((_BY_KIND[base].upgrades for base in kind.__mro__ if base in _BY_KIND), ())
