"""Noticing that calls have suddenly changed, by likelihood ratios on shares.

The ratio is that of Bernoulli trials. It is only more cautious for anything else between 0 and 1 (Hoeffding, 1963).
"""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float
from scipy.special import rel_entr

_STRETCHES = np.unique(np.geomspace(10, 2000, 24).astype(int))  # of the latest calls, in which a change is looked for
_FEWEST_BEFORE = 15
_SURE_CHANGE, _SURE_EXCESS = 13.0, 8.0  # log-likelihood ratios
_LEAST_CHANGE = 0.1  # in nats a call. A smaller one is left to the learner, whose evidence fades


class Change(NamedTuple):
    signal: int
    calls: int  # since it
    before: float
    after: float


def sudden_change(signals: Float[np.ndarray, "calls signals"]) -> Change | None:
    """The clearest change of level in any of the signals, oldest call first."""
    recent = _STRETCHES[len(signals) - _FEWEST_BEFORE >= _STRETCHES]
    if not len(recent):
        return None
    sums, late, early = signals[::-1].cumsum(axis=0), recent[:, None], len(signals) - recent[:, None]
    after, before, whole = sums[recent - 1] / late, (sums[-1] - sums[recent - 1]) / early, sums[-1] / len(signals)
    ratios = late * _divergence(after, whole) + early * _divergence(before, whole)
    ratios = np.where(_divergence(after, before) >= _LEAST_CHANGE, ratios, 0)
    at = np.unravel_index(ratios.argmax(), ratios.shape)
    if ratios[at] < _SURE_CHANGE:
        return None
    return Change(int(at[1]), int(recent[at[0]]), float(before[at]), float(after[at]))


def excess(happened: Bool[np.ndarray, " calls"], usual: float) -> Change | None:
    """The stretch of the latest calls in which something has most clearly happened more often than is `usual`."""
    recent = _STRETCHES[len(happened) >= _STRETCHES]
    if not len(recent):
        return None
    shares = happened[::-1].cumsum()[recent - 1] / recent
    ratios = recent * _divergence(shares, np.array(usual)) * (shares > usual)
    at = ratios.argmax()
    return Change(0, int(recent[at]), usual, float(shares[at])) if ratios[at] >= _SURE_EXCESS else None


def _divergence(share: np.ndarray, other: np.ndarray) -> np.ndarray:
    share, other = share.clip(0, 1), other.clip(1e-6, 1 - 1e-6)
    return rel_entr(share, other) + rel_entr(1 - share, 1 - other)
