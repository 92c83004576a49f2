"""What a task file alone says of which action suits each act."""

import re

import numpy as np
from jaxtyping import Bool, Float
from rapidfuzz.distance import Prefix

from sokhan.callers.conversation.behaviour import UserState, declared_rewards
from sokhan.learn.conversation.columns import act_columns
from sokhan.task.conversation import START, ConversationTask

STEM = 5


def liking(task: ConversationTask) -> Float[np.ndarray, "acts+1 actions"]:
    """From 0 to 1: by the declared rewards, or else by what the actions' names and descriptions mention."""
    if not task.has_rewards:
        mentioned = mentions(task)
        return np.where(mentioned > 0, 1.0, 0.5 - 0.5 * mentioned.max(axis=0))  # one that is for an act is for no other
    states = [*map(UserState.of_situation, task.situations.values()), UserState((), ())]
    states += [UserState((act,), ()) for act in task.acts if not any(act in state.acts for state in states)]
    having = act_columns(task.acts, [state.acts for state in states])
    worth = (having / having.sum(axis=0)).T @ declared_rewards(task, states)
    return (worth - worth.min()) / (np.ptp(worth) or 1)


def behind_siblings(
    task: ConversationTask, heirs: Bool[np.ndarray, "sources actions"]
) -> Float[np.ndarray, "acts+1 actions"]:
    """How much less each action is liked than the best that shares a parent with it, so no family gains on another."""
    liked, siblings = liking(task), heirs.T @ heirs | np.eye(heirs.shape[1], dtype=bool)
    return liked - np.where(siblings, liked[:, None], -np.inf).max(axis=2)


def mentions(task: ConversationTask) -> Float[np.ndarray, "acts+1 actions"]:
    """1 where an action's name or description mentions an act. Having no act counts as `start`."""
    texts, acts = [words_of(task, action) for action in task.actions], [words_in(act) for act in [*task.acts, START]]
    return np.array([[bool(act) and shared(act, text) == len(act) for text in texts] for act in acts], float)


def words_of(task: ConversationTask, action: str) -> set[str]:
    return words_in(f"{action} {task.actions[action].description or ''}")


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))


def shared(words: set[str], text: set[str]) -> int:
    return sum(any(word == other or Prefix.similarity(word, other) >= STEM for other in text) for word in words)
