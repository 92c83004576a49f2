"""Which source action each new action descends from, and what its words say of when to take it."""

import numpy as np
from jaxtyping import Float
from scipy.special import softmax

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.conversation import liking
from sokhan.reuse.method import Known

SOURCE_DOUBT = 0.05
"""How often an example may go against the source policy."""
SECOND_PARENT = 2.0
"""The examples that it takes to half believe in a further parent, as a merged action has."""


def descent(
    known: Known, source: Float[np.ndarray, "turns source"], taken: Float[np.ndarray, "turns actions"]
) -> Float[np.ndarray, "actions source"]:
    """From 0 to 1. Declared parents come first, then what the source policy does at the examples, then words."""
    together = taken.T @ source
    one_parent = softmax(taken.T @ np.log(source + SOURCE_DOUBT), axis=1)
    is_much = together >= np.minimum(together.sum(axis=1, keepdims=True) / 4, together.sum(axis=0) / 2)
    found = np.maximum(one_parent, is_much * together**2 / (together**2 + SECOND_PARENT**2))
    declared, shown = _declared(known), taken.sum(axis=0) > 0
    found = np.where(declared.any(axis=1, keepdims=True), declared, found * shown[:, None])
    unclaimed = found.max(axis=0) < 0.5
    for action in np.flatnonzero(~found.any(axis=1)):
        likeness = _likeness(known, known.actions[action])
        found[action] = likeness == likeness.max() if likeness.any() else unclaimed
    return found


def mentions(known: Known) -> Float[np.ndarray, "acts+1 actions"]:
    """1 where an action's name or description mentions an act. Having no act counts as `start`."""
    if known.target_task is None:  # a corpus's names may be mere codes
        return np.zeros((len(known.task.acts) + 1, len(known.actions)))
    return liking.mentions(known.task)


def _declared(known: Known) -> Float[np.ndarray, "actions source"]:
    sources = list(known.source_task.actions)
    parents = np.zeros((len(known.actions), len(sources)))
    for place, name in enumerate(known.actions):
        for parent in known.task.actions[name].parent:
            if parent not in sources:
                raise InputError(
                    f"the task '{known.task.name}' gives '{name}' the parent '{parent}', "
                    f"which is not an action of the source policy. {suggest(parent, sources)}"
                )
            parents[place, sources.index(parent)] = 1
    return parents


def _likeness(known: Known, action: str) -> Float[np.ndarray, " source"]:
    """The words that an action shares with each source action. Names count most, and common words not at all."""
    sources = list(known.source_task.actions)
    if action in sources:
        return np.array([name == action for name in sources], float)
    texts, named = (
        [liking.words_of(known.source_task, name) for name in sources],
        liking.words_in(" ".join([action, *sources])),
    )
    likeness = np.zeros(len(sources))
    for word in liking.words_of(known.task, action):
        found = np.array([liking.shared({word}, text) for text in texts])
        if found.sum() == 1:
            likeness += found * (3 if word in named else len(word) > 3)
    return likeness
