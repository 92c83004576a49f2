"""What in a task's latest calls says that its learning can no longer be trusted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sokhan.learn.changes import excess, sudden_change
from sokhan.learn.comparing import radius, standard_error
from sokhan.line.trials.outcomes import OF_ANY_POLICY, SIGNALS
from sokhan.line.trials.standings import Cause

WRONG_YESES, WRONG_GOODBYES = 0.04, 0.3
"""At most about so many results are truly wrong: after a yes to a read-back, and after a search that has none."""
MODEL_GAP = 0.15
"""Of the reward for success: how far calls may score below the model's prediction."""
_BOOKINGS_TO_RECOVER = 150
_LATEST_SCORES = 80


class Alarm(NamedTuple):
    cause: Cause
    why: str
    position: int  # of the last episode before the change


def untrue_verdicts(outcomes: np.ndarray, usual: float) -> Alarm | None:
    """Verdicts that go against callers' own yeses far more often than those are wrong."""
    completed = outcomes[outcomes["completed"] & ~outcomes["doubted"]]
    if not (found := excess(completed["wrong"], usual)):
        return None
    why = f"Verdicts call {found.after:.0%} of the last {found.calls:,} results wrong, though callers agreed to them."
    return Alarm("verdicts", why, int(completed["position"][-min(2 * found.calls, len(completed))]) - 1)


def verdicts_are_sound(outcomes: np.ndarray, usual: float) -> bool:
    wrong = outcomes["wrong"][outcomes["completed"]][-_BOOKINGS_TO_RECOVER:]
    return len(wrong) == _BOOKINGS_TO_RECOVER and wrong.mean() <= 1.25 * usual


def changed_calls(outcomes: np.ndarray, versions: set[int]) -> Alarm | None:
    """Calls are compared only with their like: typed or heard, and under one policy."""
    for alike, signals in _streams(outcomes, versions):
        # A call in which nothing was heard tells nothing of confidences.
        usual = np.nansum(signals, axis=0) / np.maximum((~np.isnan(signals)).sum(axis=0), 1)
        if change := sudden_change(np.where(np.isnan(signals), usual, signals)):
            cause, words = SIGNALS[change.signal]
            subject = "The recogniser's confidences have" if cause == "confidences" else "The callers have"
            why = f"{subject} changed: {words} has gone from {change.before:.2f} to {change.after:.2f}."
            return Alarm(cause, why, int(alike["position"][-change.calls]) - 1)
    return None


def _streams(outcomes: np.ndarray, versions: set[int]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    heard = outcomes[~outcomes["typed"]]
    yield heard, heard["signals"][:, :OF_ANY_POLICY]
    for version in sorted(versions):
        own = outcomes[outcomes["policy"] == version]
        for alike in (own[own["typed"]], own[~own["typed"]]):
            yield alike, alike["signals"]


def falls_short(scores: np.ndarray, expected: float, stake: float) -> bool:
    """Whether calls surely score well below what the model predicted. Never, if it predicted nothing."""
    if not len(scores):
        return False
    return bool(scores.mean() + radius(standard_error(scores, stake), stake) < expected - MODEL_GAP * stake)


def failing_model(outcomes: np.ndarray, expected: float, stake: float) -> Alarm | None:
    """One version's calls, which its model predicted once, and no longer does."""
    earlier, latest = outcomes[:-_LATEST_SCORES], outcomes[-_LATEST_SCORES:]
    if len(earlier) < _LATEST_SCORES or earlier["score"].mean() < expected - MODEL_GAP * stake / 2:
        return None
    if not falls_short(latest["score"], expected, stake):
        return None
    scored = f"its last {len(latest)} calls scored {latest['score'].mean():.1f}"
    why = f"The model no longer predicts the calls: it expects {expected:.1f} of this policy, and {scored}."
    return Alarm("model", why, int(earlier["position"][-1]))
