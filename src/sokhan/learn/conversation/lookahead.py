"""Planning a conversation from logged rewards and moves, by point-based value iteration (Pineau et al., 2003)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from jaxtyping import Float
from scipy.special import gammaln

from sokhan.callers.conversation.behaviour import declared_rewards, ending_actions
from sokhan.corpus.dialogues import Dialogue, all_turns
from sokhan.dialogue.conversation.domain import LatestActs
from sokhan.dialogue.conversation.lookahead import HiddenBeliefs, LookaheadPolicy
from sokhan.learn.conversation.columns import action_columns, last_turns
from sokhan.learn.conversation.situations import Detector, Situations
from sokhan.regression import on_one_thread
from sokhan.task.conversation import ConversationTask

HORIZON = 30
DISCOUNT = 0.995
"""Just enough to prefer the sooner of two equal rewards."""
BELIEFS = 13
READINGS = 9
SMOOTHINGS = (1.0, 4.0, 16.0, 64.0)
"""How many turns a guess at the users' moves may count for. The one that best explains the counts is used."""


def logs_rewards(dialogues: Sequence[Dialogue]) -> bool:
    """Whether some turns earned more than others. A missing reward is 0."""
    return len({turn.reward or 0 for turn in all_turns(dialogues)}) > 1


def can_plan(task: ConversationTask, dialogues: Sequence[Dialogue]) -> bool:
    return task.has_rewards or logs_rewards(dialogues)


@dataclass(frozen=True)
class Experience:
    """What a corpus shows of each action in each situation."""

    tries: Float[np.ndarray, "situations actions"]
    rewards: Float[np.ndarray, "situations actions"]
    usual: np.ndarray  # the rewards that are known, of actions that carry the call on
    moves: Float[np.ndarray, "2 situations actions situations"]  # after a poor reward, and after a good one
    openings: Float[np.ndarray, " situations"]

    @classmethod
    def of(cls, situations: Situations, task: ConversationTask, dialogues: Sequence[Dialogue]) -> Self:
        """Rewards are those that the task declares, or else the mean logged."""
        here, taken = situations.membership(dialogues), action_columns(list(task.actions), dialogues)
        tries, ends, last = here.T @ taken, ending_actions(task), last_turns(dialogues)
        if task.has_rewards:
            rewards = declared_rewards(task, situations.states)
        else:
            logged = np.array([turn.reward or 0 for turn in all_turns(dialogues)], float)
            means = here.T @ (taken * logged[:, None]) / np.maximum(tries, 1e-9)
            rewards = np.where(tries > 0, means, _untried(logged))
        usual = rewards[((tries > 0) | task.has_rewards) & ~ends]
        good = ((here @ goodness(rewards, usual)) * taken).sum(axis=1, keepdims=True)
        following, moves = np.roll(here, -1, axis=0) * ~last[:, None], np.zeros((2, *tries.shape, len(tries)))
        for action in np.flatnonzero(taken.any(axis=0)):
            rows = taken[:, action] > 0
            moves[:, :, action] = [(here[rows] * share[rows]).T @ following[rows] for share in (1 - good, good)]
        return cls(tries, rewards, usual, moves, here[np.roll(last, 1)].sum(axis=0))


def _untried(logged: np.ndarray) -> float:
    """Far worse than anything tried: where it would lead is a guess, and a plan would seek out lucky guesses."""
    return logged.min(initial=0) - np.ptp(np.append(logged, 0))


def goodness(rewards: Float[np.ndarray, "situations actions"], usual: np.ndarray) -> np.ndarray:
    """From 0 for the poorest of the usual rewards to 1 for the best. If they are all alike, all count as poor."""
    if not len(usual) or not np.ptp(usual):
        return np.zeros_like(rewards)
    return np.clip((rewards - usual.min()) / np.ptp(usual), 0, 1)


def smoothed_moves(
    situations: Situations,
    by_action: Float[np.ndarray, "2 situations actions situations"],
    overall: Float[np.ndarray, "2 situations situations"],
    good: Float[np.ndarray, "situations actions"],
) -> Float[np.ndarray, "situations actions situations"]:
    """Users are taken to move alike after equally well paid actions, until the counts for one action say otherwise."""
    possible, stay = situations.prior.ravel() / len(situations.prior), np.eye(overall.shape[1])
    anywhere = _estimate(overall.sum(axis=1, keepdims=True), possible)
    # How much more often users stay put than they would by chance.
    surplus = (overall * stay).sum(axis=(1, 2)) - (overall.sum(axis=2) * anywhere[:, 0]).sum(axis=1)
    staying = np.clip(surplus / (overall.sum(axis=(1, 2)) + SMOOTHINGS[1]), 0, 1)[:, None, None]
    poor, well = _estimate(by_action, _estimate(overall, staying * stay + (1 - staying) * anywhere)[:, :, None])
    return poor + good[..., None] * (well - poor)


def _estimate(counts: np.ndarray, guess: np.ndarray) -> np.ndarray:
    """The mean of a Dirichlet posterior, over the last axis."""
    totals, seen = counts.sum(axis=-1, keepdims=True), counts > 0
    expected = np.broadcast_to(guess, counts.shape)[seen] + 1e-12

    def evidence(weight: float) -> float:
        cells = gammaln(counts[seen] + weight * expected) - gammaln(weight * expected)
        return cells.sum() - (gammaln(totals + weight) - gammaln(weight)).sum()

    weight = max(SMOOTHINGS, key=evidence)
    return (counts + weight * guess) / (totals + weight)


def plan(
    task: ConversationTask,
    situations: Situations,
    detector: Detector,
    rewards: Float[np.ndarray, "situations actions"],
    moves: Float[np.ndarray, "situations actions situations"],
    openings: Float[np.ndarray, " situations"],
) -> LookaheadPolicy:
    (sets, hidden), action_count = situations.prior.shape, len(task.actions)
    moves = moves.reshape(sets, hidden, action_count, sets, hidden).transpose(2, 0, 3, 1, 4)
    plans = _plans(
        rewards.reshape(sets, hidden, action_count).swapaxes(1, 2),
        DISCOUNT * ~ending_actions(task)[:, None, None, None, None] * moves,
        detector.readings(READINGS),
        min(task.max_turns, HORIZON),
    )
    opening = openings.reshape(sets, hidden) + situations.prior
    with_unknown = np.concatenate([moves, moves.mean(axis=0, keepdims=True)]) + 1e-9 * situations.prior[:, None]
    act_sets, opening, with_unknown = (
        part.astype(np.float32) for part in (situations.set_columns, opening, with_unknown)
    )
    tracker = HiddenBeliefs(
        LatestActs(situations.acts), tuple(task.actions), act_sets, detector.evidence, opening, with_unknown
    )
    return LookaheadPolicy(tracker, plans.astype(np.float32), task.max_turns)


@on_one_thread
def plan_from_corpus(task: ConversationTask, dialogues: Sequence[Dialogue]) -> LookaheadPolicy:
    situations = Situations.of(task, dialogues)
    seen = Experience.of(situations, task, dialogues)
    good = goodness(seen.rewards, seen.usual)
    moves = smoothed_moves(situations, seen.moves, seen.moves.sum(axis=2), good)
    return plan(task, situations, Detector.fit(task, situations, dialogues), seen.rewards, moves, seen.openings)


def _plans(
    rewards: Float[np.ndarray, "sets actions hidden"],
    moves: Float[np.ndarray, "actions sets next_sets hidden next_hidden"],
    readings: Float[np.ndarray, "readings hidden"],
    horizon: int,
) -> Float[np.ndarray, "horizon sets beliefs actions hidden"]:
    """For each belief and first action, the return from each hidden state of the best way to go on."""
    sets, _, hidden = rewards.shape
    beliefs = _beliefs(hidden)
    # The chance of each next set of acts, reading and hidden state, from each belief.
    reached = np.einsum("bh,msthn,rn->tsbmrn", beliefs, moves, readings, optimize=True)
    reached = np.ascontiguousarray(reached, np.float32)
    plans = [np.repeat(rewards[:, None], len(beliefs), axis=1)]
    for _ in range(horizon - 1):
        favourite = np.einsum("sbmh,bh->sbm", plans[-1], beliefs).argmax(axis=2)
        best = np.take_along_axis(plans[-1], favourite[:, :, None, None], axis=2)[:, :, 0].astype(np.float32)
        chosen = (reached.reshape(sets, -1, hidden) @ best.swapaxes(1, 2)).argmax(axis=2)
        onward = (best[np.arange(sets)[:, None], chosen].reshape(reached.shape) * readings).sum(axis=4)
        plans.append(rewards[:, None] + np.einsum("msthn,tsbmn->sbmh", moves, onward))
    return np.array(plans)


def _beliefs(hidden: int) -> Float[np.ndarray, "beliefs hidden"]:
    if hidden == 1:
        return np.ones((1, 1))
    if hidden == 2:
        first = (1 - np.cos(np.linspace(0, np.pi, BELIEFS))) / 2  # closer together near certainty
        return np.column_stack([first, 1 - first])
    return np.vstack([np.eye(hidden), np.random.default_rng(0).dirichlet(np.full(hidden, 0.7), BELIEFS)])
