"""A conversation's policy in words."""

import numpy as np

from sokhan.callers.conversation.behaviour import fit_behaviour
from sokhan.callers.conversation.synthetic import corpus_of
from sokhan.corpus.dialogues import all_turns
from sokhan.corpus.episodes import read_through
from sokhan.dialogue.turn import Policy
from sokhan.learn.habits import Habit
from sokhan.task.conversation import ConversationTask

_MOST_LINES = 12
_WORTH_SAYING = 0.05


def describe_conversation(task: ConversationTask, policy: Policy) -> list[Habit]:
    """What the policy does after the commonest acts of the task's corpus."""
    dialogues, actions = corpus_of(task), list(task.actions)
    after: dict[tuple[str, ...], list[np.ndarray]] = {}
    for turn, chances in zip(all_turns(dialogues), read_through(policy, task, dialogues).probabilities, strict=True):
        after.setdefault(tuple(sorted(turn.acts)), []).append(chances)
    lines = []
    for acts in sorted(after, key=lambda acts: (bool(acts), -len(after[acts])))[:_MOST_LINES]:
        shares = np.mean(after[acts], axis=0)
        likely = [index for index in np.argsort(-shares) if shares[index] >= min(_WORTH_SAYING, shares.max())]
        when = f"After {' and '.join(acts)}" if acts else "At the start"
        lines.append(f"{when}: {', '.join(f'{actions[index]} {shares[index]:.0%}' for index in likely)}.")
    best = fit_behaviour(task, dialogues).best_score(task.max_turns)
    users = "the synthetic corpus" if task.callers.synthetic else "the corpus"
    lines.append(f"With users fitted to {users} and nothing hidden, the best policy would score {best:.2f}.")
    return [Habit(line, "in_corpus") for line in lines]
