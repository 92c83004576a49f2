"""How well each candidate explains what was heard of a spelling: a stochastic edit distance, summed over alignments."""

from collections.abc import Mapping, Sequence

import numpy as np

from sokhan.language.dictation.spelling import Readings

_RIGHT, _ANY_OTHER, _DROPPED = 0.85, 0.001, 0.03
_ADDED, _ECHOED = 0.001, 0.03  # a symbol from nowhere, and the one before it again
_CUT_SHORT, _BEGUN_LATE = 0.03, 0.01  # recognisers stop at a pause, and miss a start
_BY_CHANCE = 1 / 30
_MOST_ADDED_RUNNING = 3


def support(candidates: Sequence[str], heard: Readings, confusions: Mapping[str, Mapping[str, float]]) -> np.ndarray:
    """For each candidate, how much likelier the readings are if it was meant than if they are random symbols."""
    symbols = {symbol: index for index, symbol in enumerate({*"".join(candidates), *"".join(heard)})}
    chance = np.full((len(symbols), len(symbols)), _ANY_OTHER)
    for symbol, index in symbols.items():
        for other, confused in confusions.get(symbol, {}).items():
            if other in symbols:
                chance[index, symbols[other]] = confused
    np.fill_diagonal(chance, _RIGHT)
    (meant, lengths), (said, ends) = _as_array(candidates, symbols), _as_array(list(heard), symbols)
    emitted = chance[:, said] / _BY_CHANCE  # symbol, reading, place
    added = np.where(said == np.roll(said, 1, axis=1), _ECHOED, _ADDED) / _BY_CHANCE

    # The forward algorithm, over all candidates and readings at once: one step for each of a candidate's symbols.
    row = np.zeros((len(candidates), len(heard), said.shape[1] + 1))
    total = np.zeros(row.shape[:2])
    row[..., 0] = 1
    for place in range(meant.shape[1] + 1):
        if place:
            before, row = row, row * _DROPPED
            row[..., 1:] += before[..., :-1] * emitted[meant[:, place - 1]]
            row[..., 0] += _BEGUN_LATE
        extra = row
        for count in range(1, min(_MOST_ADDED_RUNNING, said.shape[1]) + 1):
            extra = extra[..., :-1] * added[:, count - 1 :]
            row[..., count:] += extra
        ending = np.where(lengths == place, 1, np.where(lengths > place, _CUT_SHORT, 0))
        total += ending[:, None] * row[:, np.arange(len(heard)), ends]
    weights = np.array(list(heard.values()))
    return total @ (weights / weights.sum())


def _as_array(texts: Sequence[str], symbols: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    longest = max(map(len, texts))
    rows = [[symbols[symbol] for symbol in text] + [0] * (longest - len(text)) for text in texts]
    return np.array(rows), np.array([len(text) for text in texts])
