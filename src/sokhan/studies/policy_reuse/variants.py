"""The study's methods, each with what it is given."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sokhan.corpus.dialogues import Dialogue
from sokhan.dialogue.conversation.domain import LatestActs
from sokhan.dialogue.conversation.linear import Projection, RecentActs, RefinedPolicy
from sokhan.learn.conversation.liking import behind_siblings
from sokhan.reuse.default import default
from sokhan.reuse.method import Known, Method, Reused
from sokhan.reuse.methods import METHODS

REWARDS, BARE, TRUE_RELATION = "+rewards", "default-bare", "true-relation"
_SHARED = "The source policy, and both corpora's acts, features and actions"
_GIVEN = {
    "default": f"{_SHARED}; hidden labels, the source's and the logged rewards, parents and descriptions",
    BARE: _SHARED,
    "dpra": _SHARED,
    TRUE_RELATION: "The source policy, and the best-paid heir of each old action after each act. No examples",
    "action-embedding": "The source policy, and users simulated from the k dialogues, with their labels and rewards",
    "from-scratch": "Users simulated from the k dialogues, with their labels and rewards",
    "clone": "The k dialogues' acts, features and actions",
}


class Variant(NamedTuple):
    method: Method
    has_rewards: bool  # those that the target task declares
    given: str


def variant(name: str) -> Variant:
    given = _GIVEN[max((start for start in _GIVEN if name.startswith(start)), key=len)]
    if name.endswith(REWARDS):
        return Variant(METHODS[name.removesuffix(REWARDS)], True, f"{given}; the declared rewards")
    own: dict[str, Method] = {BARE: lambda known: default(bare(known)), TRUE_RELATION: true_relation}
    return Variant((METHODS | own)[name], name == TRUE_RELATION, given)


def bare(known: Known) -> Known:
    """With only what DPRA reads."""

    def plain(dialogue: Dialogue) -> Dialogue:
        return replace(dialogue, turns=tuple(replace(turn, labels={}, reward=None) for turn in dialogue.turns))

    task = known.source_task.without_rewards().model_copy(update={"labels": {}, "situations": {}})
    source, examples = ([*map(plain, corpus)] for corpus in (known.source, known.examples))
    return replace(known, source_task=task, source=source, examples=examples, target_task=None)


def true_relation(known: Known) -> Reused:
    """Equation 1 with the relation that DPRA looks for, which shows what the source policy allows."""
    task, sources = known.task, list(known.source_task.actions)
    heirs = np.array([[name in action.parent for action in task.actions.values()] for name in sources])
    weights = np.zeros((*heirs.shape, 3 * (len(task.acts) + 1)), np.float32)
    weights[:, :, : len(task.acts) + 1] = np.where(behind_siblings(task, heirs).T < 0, -100, 0)
    own = RecentActs(LatestActs(task.acts), Projection({}, {}, 0))
    parts = known.policy, own, heirs.T.astype(np.float32) + 1e-9, weights, np.zeros(heirs.shape, np.float32)
    return Reused(RefinedPolicy(*parts))  # type: ignore[call-arg, arg-type]
