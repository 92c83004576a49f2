"""Which slot a value is for, judged from the words around it: a logistic regression on a task's examples."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sokhan.language.parsing.chart import Span

REACH = 4  # words on each side
PENALTY = 0.1  # on the squared weights
STEPS = 60


class Sample(NamedTuple):
    features: list[str]
    kind: str
    slot: str | None


def features(words: Sequence[str], values: Mapping[Span, str], span: Span, kind: str) -> list[str]:
    """`values` has the kind of each value in the sentence, which stands in for its words."""
    before = [*reversed([*_tokens(words, values, 0, span[0])]), "^"]
    after = [*_tokens(words, values, span[1], len(words)), "$"]
    found = []
    for side, tokens in (("<", before), (">", after)):
        found += [f"{side}1 {tokens[0]}", f"{side}2 {' '.join(tokens[:2])}", f"{side}3 {' '.join(tokens[:3])}"]
        found += [f"{side}stem {tokens[0][:4]}", f"{side}others {min(tokens.count(f'<{kind}>'), 2)}"]
        for token in tokens[:REACH]:
            if token == f"<{kind}>":  # the words beyond it are its own
                break
            found.append(f"{side} {token[:5]}")
    return [f"{kind} {feature}" for feature in dict.fromkeys([*found, f"between {before[0]} {after[0]}"])]


def _tokens(words: Sequence[str], values: Mapping[Span, str], start: int, end: int) -> Iterator[str]:
    starts = {first: (last, kind) for (first, last), kind in values.items()}
    while start < end:
        start, token = (starts[start][0], f"<{starts[start][1]}>") if start in starts else (start + 1, words[start])
        yield token


def _is_a_neighbour(feature: str) -> bool:
    """The word before a value, or the word that a number counts."""
    kind, side, word = feature.split(" ", 2)
    return word not in ("^", "$") and (side == "<1" or (side == ">1" and kind == "number"))


class ContextModel:
    """The last class is "no slot". A value competes only for the slots of its kind."""

    def __init__(self, samples: Sequence[Sample], kinds: Mapping[str, str], cued: Container[str] = ()) -> None:
        """`cued` are the slots that the language's own cues tell apart, better than examples would."""
        # These are slow to import, and only a task with examples needs them.
        from scipy import sparse

        from sokhan.regression import BARRED, FINE_TOLERANCE, logistic, on_one_thread

        self._slots = [*kinds, None]
        self._bars = {
            kind: np.array([0 if slot is None or kinds[slot] == kind else BARRED for slot in self._slots])
            for kind in kinds.values()
        }
        self._cued = cued
        self._marked = {sample.slot for sample in samples}
        self._cues = {(sample.slot, each) for sample in samples for each in sample.features if _is_a_neighbour(each)}
        self._rows: dict[str, int] = {}
        columns = [self._rows.setdefault(name, len(self._rows)) for sample in samples for name in sample.features]
        starts = np.cumsum([0, *(len(sample.features) for sample in samples)])
        inputs = sparse.csr_array((np.ones(len(columns)), columns, starts))
        bars = np.array([self._bars[sample.kind] for sample in samples])
        right = np.array([[slot == sample.slot for slot in self._slots] for sample in samples])
        self._weights = on_one_thread(logistic)(inputs, right, PENALTY, bars, STEPS, FINE_TOLERANCE)

    def can_tell(self, slot: str, rivals: Iterable[str], features: Sequence[str]) -> bool:
        """Examples of only one slot make every value look like that one's, so a word just beside it must match."""
        contrasted = len(rivals := set(rivals)) > 1 and rivals <= self._marked
        return slot not in self._cued and (contrasted or any((slot, each) in self._cues for each in features))

    def chances(self, features: Sequence[str], kind: str) -> dict[str | None, float]:
        scores = self._weights[[self._rows[name] for name in features if name in self._rows]].sum(0) + self._bars[kind]
        odds = np.exp(scores - scores.max())
        return dict(zip(self._slots, (odds / odds.sum()).tolist(), strict=True))
