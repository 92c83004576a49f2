"""Two policies' scores on calls taken side by side, compared by a bound that holds however often it is looked at.

The bound is the one-sided normal mixture of Howard, Ramdas, McAuliffe and Sekhon (2021), with estimated variances.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import ndtr

RISK = 0.1
"""The chance that the bound is ever above the true gain."""
_LIKELY_GAIN = 0.06  # of the reward for success. The bound is tightest for gains of about this size
# Most of a score's spread comes from rare failures, which a few calls may not show.
_USUAL_SPREAD, _WORTH = 0.25, 4


@dataclass(frozen=True)
class Comparison:
    gain: float  # of the first policy over the second
    error: float  # its standard error
    calls: int  # that the first has taken
    rival_calls: int
    stake: float  # the reward for success

    @classmethod
    def of(cls, scores: np.ndarray, rivals: np.ndarray, stake: float) -> Self:
        if not (len(scores) and len(rivals)):
            return cls(0.0, math.inf, len(scores), len(rivals), stake)
        # The side with fewer calls may simply not have met a failure yet, so neither is taken to be the steadier.
        both = standard_error(np.concatenate([scores - scores.mean(), rivals - rivals.mean()]), stake)
        pooled = both * math.sqrt(len(scores) + len(rivals))
        error = math.hypot(*(max(standard_error(each, stake), pooled / len(each) ** 0.5) for each in (scores, rivals)))
        return cls(float(scores.mean() - rivals.mean()), error, len(scores), len(rivals), stake)

    @property
    def at_least(self) -> float:
        """What the gain surely exceeds."""
        return self.gain - radius(self.error, self.stake)

    def chance_above(self, gain: float) -> float:
        return float(ndtr((self.gain - gain) / self.error))


def standard_error(scores: np.ndarray, stake: float) -> float:
    """Of their mean."""
    squares = scores.var() * len(scores) + _WORTH * (_USUAL_SPREAD * stake) ** 2
    return math.sqrt(squares / (len(scores) - 1 + _WORTH) / len(scores))


def radius(error: float, stake: float) -> float:
    """How far to one side of an estimate the truth may lie."""
    if math.isinf(error):
        return error
    information = (_LIKELY_GAIN * stake / error) ** 2
    return error * math.sqrt(2 * (1 + 1 / information) * math.log(1 + math.sqrt(1 + information) / (2 * RISK)))
