"""Confidence intervals over independent runs."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit


def half_width(runs: ArrayLike) -> np.ndarray:
    """Half the 95% Student interval of the mean over the first axis. NaN for a single run."""
    runs = np.asarray(runs, float)
    if len(runs) < 2:
        return np.full(runs.shape[1:], np.nan)
    return np.asarray(stdtrit(len(runs) - 1, 0.975) * runs.std(axis=0, ddof=1) / np.sqrt(len(runs)))
