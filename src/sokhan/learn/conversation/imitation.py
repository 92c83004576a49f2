"""Learning to take the actions that a corpus took, by logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from jaxtyping import Float
from scipy.special import log_softmax

from sokhan.corpus.dialogues import Dialogue, all_turns, feature_widths, sampled
from sokhan.corpus.words import WORDS, worded
from sokhan.dialogue.conversation.domain import LatestActs
from sokhan.dialogue.conversation.linear import LinearPolicy, RecentActs, RecentTurns
from sokhan.learn.conversation.columns import Standardised, action_columns, earlier_actions, history_columns
from sokhan.regression import logistic, on_one_thread, pooled
from sokhan.task.conversation import ConversationTask

BIAS = 0.5
ENOUGH_TO_TUNE = 10
TUNING_TURNS = 3_000
CLEAR_GAIN, SOME_GAIN = 0.9, 0.995
"""The share to which the held-out loss must fall: for the user's earlier acts to count, and for any other input."""
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Imitation:
    """Each kind of input is scaled beside the latest acts, so 0 leaves it out and a small scale trusts it little."""

    penalty: float = 0.3
    previous: float = 0.0  # the user's acts in the turn before
    earlier: float = 0.0  # and in any before that
    features: float = 0.0
    last_action: float = 0.0
    recent_actions: float = 0.0
    words: float = 0.0


@dataclass(frozen=True)
class Design:
    """A corpus as the columns that some settings use, and the way back from their weights to a policy."""

    task: ConversationTask
    inputs: Float[np.ndarray, "turns used"]
    scales: Float[np.ndarray, " columns"]
    standardised: Standardised

    @classmethod
    def of(cls, task: ConversationTask, dialogues: Sequence[Dialogue], settings: Imitation, taken: np.ndarray) -> Self:
        modalities = dict.fromkeys(task.features, settings.features) | {WORDS: settings.words}
        dialogues = worded(task, dialogues)[1] if settings.words else dialogues
        turns = list(all_turns(dialogues))
        standardised = Standardised.over(turns, [name for name, scale in modalities.items() if scale])
        blocks = [
            *((scale, len(task.acts) + 1) for scale in (1, settings.previous, settings.earlier)),
            *((scale, len(task.actions) + 1) for scale in (*[settings.last_action] * 2, settings.recent_actions)),
            *((modalities[name], len(centre)) for name, centre in standardised.centres.items()),
            (BIAS, 1),
        ]
        scales = np.concatenate([np.full(size, scale) for scale, size in blocks])
        history = history_columns(task.acts, dialogues), earlier_actions(task.acts, dialogues, taken)
        inputs = np.hstack([*history, standardised.columns(turns), np.ones((len(turns), 1))])
        return cls(task, inputs[:, scales > 0] * scales[scales > 0], scales, standardised)

    def fitted(self, counts: np.ndarray, penalty: float, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return logistic(*pooled(self.inputs[rows], counts[rows]), penalty, tolerance=_TOLERANCE)

    def on_history(self, weights: Float[np.ndarray, "history actions"]) -> Float[np.ndarray, "used actions"]:
        """From weights on the columns of `earlier_actions`."""
        whole, first = np.zeros((len(self.scales), weights.shape[1])), 3 * (len(self.task.acts) + 1)
        whole[first : first + len(weights)] = weights
        return whole[self.scales > 0] / self.scales[self.scales > 0, None]

    def policy(self, used: Float[np.ndarray, "used actions"]) -> LinearPolicy:
        task, weights = self.task, np.zeros((len(self.scales), used.shape[1]))
        weights[self.scales > 0] = used
        sizes = np.cumsum([3 * (len(task.acts) + 1), 3 * (len(task.actions) + 1)])
        on_acts, on_actions, on_features = np.split((weights * self.scales[:, None])[:-1], sizes)
        user = RecentActs(LatestActs(task.acts), self.standardised.projection(on_features))
        on_state = np.hstack([on_acts.T, np.eye(len(task.actions)), on_actions.T]).astype(np.float32)
        return LinearPolicy(RecentTurns(user, tuple(task.actions)), on_state, (BIAS * weights[-1]).astype(np.float32))


@on_one_thread
def imitate(task: ConversationTask, dialogues: Sequence[Dialogue], settings: Imitation) -> LinearPolicy:
    design = Design.of(task, dialogues, settings, taken := action_columns(list(task.actions), dialogues))
    return design.policy(design.fitted(taken, settings.penalty))


@on_one_thread
def tuned(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> Imitation:
    """Each kind of input is tried in turn, and kept if a held-out quarter of the dialogues is then better predicted."""
    if len(dialogues) < ENOUGH_TO_TUNE:
        return Imitation(features=1.0)
    sample = sampled(dialogues, TUNING_TURNS, seed, least=ENOUGH_TO_TUNE)
    held_out = sum(len(dialogue.turns) for dialogue in sample[: len(sample) // 4])
    taken = action_columns(list(task.actions), sample)

    def at_its_best(settings: Imitation) -> tuple[float, Imitation]:
        design = Design.of(task, sample, settings, taken)

        def loss(penalty: float) -> float:
            weights = design.fitted(taken, penalty, slice(held_out, None))
            return -(taken[:held_out] * log_softmax(design.inputs[:held_out] @ weights, axis=1)).sum()

        least, penalty = min((loss(penalty), penalty) for penalty in (0.3, 3.0))
        return least, replace(settings, penalty=penalty)

    additions = [
        ({"features": 2.0}, 1.0 if feature_widths(sample) else 0.0),
        ({"last_action": 0.5, "recent_actions": 2.0}, SOME_GAIN),
        ({"previous": 0.5, "earlier": 0.5}, CLEAR_GAIN),
        ({"words": 1.0}, SOME_GAIN if any(turn.text for turn in all_turns(sample)) else 0.0),
    ]
    best = at_its_best(Imitation())
    for addition, gain in additions:
        if gain and (fuller := at_its_best(replace(best[1], **addition)))[0] < gain * best[0]:
            best = fuller
    return best[1]
