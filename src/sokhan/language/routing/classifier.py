"""Which of some groups of example sentences a new one belongs to, if any, by kernel ridge regression."""

from collections.abc import Sequence

import numpy as np

PENALTY = 0.5
CLAIMED = 0.6
"""A language's own sentence is left out if it is this like one of the line's, which come first."""
FAR_BEHIND = 0.6
_NONE_SCORE, _OWN_SCORE = 2, 4  # columns of the evidence


def ruled_out(evidence: np.ndarray) -> np.ndarray:
    """The groups whose score is far behind that of "none". The calibration has seen few sentences as plain as "yes"."""
    return evidence[:, _OWN_SCORE] < evidence[:, _NONE_SCORE] - FAR_BEHIND


class Classifier:
    """It sees only similarities, so one calibration serves every line."""

    def __init__(self, similarities: np.ndarray, sizes: Sequence[int], built_in: int) -> None:
        """`similarities` are between all the sentences, group by group. The last `built_in` are the language's."""
        from sokhan.regression import kernel_ridge  # SciPy is slow to import

        groups = np.repeat(np.arange(len(sizes)), sizes)
        own = groups < len(sizes) - built_in
        first = np.diff(groups, prepend=-1) > 0  # so that no group is left empty
        self._kept = np.flatnonzero(own | first | (similarities[:, own].max(axis=1) < CLAIMED))
        kernel, members = similarities[np.ix_(self._kept, self._kept)], np.eye(len(sizes))[groups[self._kept]]
        self._weights = kernel_ridge(kernel, members, PENALTY)
        self._sizes = counts = members.sum(axis=0)
        self._starts = (counts.cumsum() - counts).astype(int)
        within = np.add.reduceat(np.add.reduceat(kernel, self._starts), self._starts, axis=1).diagonal()
        self._lengths = np.sqrt(within.clip(1e-6))
        self._tightness = (within - counts).clip(0) / (counts * (counts - 1)).clip(1)

    def evidence(self, similarities: np.ndarray) -> np.ndarray:
        """From a sentence's likeness to each example, a row of figures for each group but the last, which is "none"."""
        likeness = similarities[self._kept]
        score, nearest = likeness @ self._weights, np.maximum.reduceat(likeness, self._starts)
        centre = np.add.reduceat(likeness, self._starts) / self._lengths
        shared = 1, np.log(len(score)), score[-1], nearest[-1]
        figures = np.array(np.broadcast_arrays(*shared, score, nearest, centre, self._tightness))
        return np.vstack([figures, figures / np.sqrt(self._sizes)]).T[:-1]  # they mean less with few examples
