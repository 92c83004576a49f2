"""The policy that a conversation's line starts from, if it is given none."""

from dataclasses import replace

import numpy as np

from sokhan.callers.conversation.synthetic import corpus_of
from sokhan.corpus.tasks import widened
from sokhan.dialogue.conversation.domain import ActRules, LatestActs
from sokhan.dialogue.turn import Policy
from sokhan.learn.conversation.imitation import imitate, tuned
from sokhan.learn.conversation.liking import liking
from sokhan.learn.conversation.lookahead import can_plan, plan_from_corpus
from sokhan.task.conversation import ConversationTask


def starting_policy(task: ConversationTask) -> Policy:
    """Learned from the task's corpus, if it has one. A synthetic corpus's features are nothing like a real caller's."""
    if not (task.callers.corpus or task.callers.synthetic):
        return ActRules(LatestActs(task.acts), liking(task).T.astype(np.float32))
    corpus = corpus_of(task)
    if task.callers.synthetic:
        corpus = [replace(each, turns=tuple(replace(turn, features={}) for turn in each.turns)) for each in corpus]
    task = widened(task, corpus)
    return plan_from_corpus(task, corpus) if can_plan(task, corpus) else imitate(task, corpus, tuned(task, corpus, 0))
