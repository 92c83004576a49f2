"""Reading a Q curve as the paper's section 5 does."""

from dataclasses import dataclass

import numpy as np

MARGIN = 0.1
"""By how much the winning action's probability must lead every other's."""
SETTLED_FOR = 20
"""A lead that begins in a run's last calls may be chance, so it must last at least this long."""
EARLY = 20
"""The call at which the paper's "few training dialogues" is read."""


@dataclass(frozen=True)
class Convergence:
    calls: int  # the first call after which one action stays ahead by the margin, or the run's length if none does
    converged: bool
    winner: int  # the most probable action at the end
    dip: float  # how far the winner's Q fell below its start, before converging
    misled: bool  # another action led early on


def convergence(q: np.ndarray, initial_q: float, floor: float) -> Convergence:
    """`q` has a row after each call and a column an action."""
    counted = np.maximum(q, floor)
    shares = counted / counted.sum(axis=1, keepdims=True)
    winner = int(shares[-1].argmax())
    lead = shares[:, winner] - np.delete(shares, winner, axis=1).max(axis=1)
    calls = int(np.flatnonzero(lead < MARGIN).max(initial=-1)) + 2
    converged = calls + SETTLED_FOR <= len(q)
    calls = calls if converged else len(q)
    dip = max(initial_q - float(q[:calls, winner].min()), 0.0)
    return Convergence(calls, converged, winner, dip, bool(lead[min(EARLY, len(q)) - 1] < 0))
