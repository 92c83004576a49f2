"""What a task's examples add to the general model: a regression on its errors, from the words beside a value."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sokhan.language.parsing.chart import Span

REACH = 4  # words on each side
PENALTY = 0.1  # on the squared weights
STEPS = 60


class Sample(NamedTuple):
    features: list[str]
    logits: Mapping[str, float]  # the general model's, for each slot that fits
    slot: str | None


def features(words: Sequence[str], values: Mapping[Span, str], span: Span, kind: str) -> list[str]:
    """`values` has the kind of each value in the sentence, which stands in for its words."""
    before = [*reversed([*_tokens(words, values, 0, span[0])]), "^"]
    after = [*_tokens(words, values, span[1], len(words)), "$"]
    found = []
    for side, tokens in (("<", before), (">", after)):
        found += [f"{side}1 {tokens[0]}", f"{side}2 {' '.join(tokens[:2])}", f"{side}3 {' '.join(tokens[:3])}"]
        found += [f"{side}stem {tokens[0][:4]}"]
        for token in tokens[:REACH]:
            if token == f"<{kind}>":  # the words beyond it are its own
                break
            found.append(f"{side} {token[:5]}")
    # A sentence's edge says nothing of a slot, and would only make the examples' commonest slot the likeliest.
    found = [feature for feature in found if feature.split(" ")[1] not in ("^", "$")]
    return [f"{kind} {feature}" for feature in dict.fromkeys([*found, f"between {before[0]} {after[0]}"])]


def _tokens(words: Sequence[str], values: Mapping[Span, str], start: int, end: int) -> Iterator[str]:
    starts = {first: (last, kind) for (first, last), kind in values.items()}
    while start < end:
        start, token = (starts[start][0], f"<{starts[start][1]}>") if start in starts else (start + 1, words[start])
        yield token


class Refinement:
    """An example that the general model already gets right changes next to nothing."""

    def __init__(self, samples: Sequence[Sample], slots: Sequence[str]) -> None:
        # These are slow to import, and only a task with examples needs them.
        from scipy import sparse

        from sokhan.regression import BARRED, FINE_TOLERANCE, logistic, on_one_thread

        self._slots = list(slots)
        self._rows: dict[str, int] = {}
        columns = [self._rows.setdefault(name, len(self._rows)) for sample in samples for name in sample.features]
        starts = np.cumsum([0, *(len(sample.features) for sample in samples)])
        inputs = sparse.csr_array((np.ones(len(columns)), columns, starts))
        offsets = np.array([[*(sample.logits.get(slot, BARRED) for slot in slots), 0] for sample in samples])
        right = np.array([[slot == sample.slot for slot in (*slots, None)] for sample in samples])
        weights = on_one_thread(logistic)(inputs, right, PENALTY, offsets, STEPS, FINE_TOLERANCE)
        self._weights = weights[:, :-1] - weights[:, -1:]

    def shifts(self, features: Sequence[str]) -> dict[str, float]:
        """What to add to each slot's log-odds."""
        total = self._weights[[self._rows[name] for name in features if name in self._rows]].sum(0)
        return dict(zip(self._slots, total.tolist(), strict=True))
