"""Static word vectors, distilled from a sentence encoder by training/vectors.py and shipped in each language's pack."""

import json
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from sokhan.language.pack import Language, load_language

FILE = "vectors.safetensors"
DIMENSIONS = 128
SHORTEST_STEM = 3  # letters
LONGEST_WORD = 30
LONGEST_NUMERAL = 4
# Half of a joined word is one of this many commonest words, or any name would be two rare ones.
HALVES, SHORT_HALVES = 5000, 60

Ending = tuple[str, str]
"""What an inflected word ends in, and what its stem ends in: ("ies", "y")."""


class WordVectors:
    """`words` are as the language's normaliser writes them, commonest first. `table` has a row for each."""

    def __init__(self, words: Sequence[str], table: NDArray[np.int8], endings: Sequence[Ending]) -> None:
        self.ranks = dict(zip(words, range(len(words)), strict=True))
        self._table = table
        self._endings: dict[str, list[str]] = {}
        for ending, restored in endings:
            self._endings.setdefault(ending, []).append(restored)
        self._longest_ending = max(map(len, self._endings), default=0)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A unit row for each word, its dimensions in order of importance. Zeros where nothing is known of one."""
        if not self.ranks:
            return np.zeros((len(words), DIMENSIONS), np.float32)
        ranks = [self.ranks.get(word, -1) for word in words]
        rows = self._table.take(ranks, axis=0).astype(np.float32)
        for place, rank in enumerate(ranks):
            if rank < 0:
                parts = self._table.take(self._parts(words[place]), axis=0)
                rows[place] = unit(parts.astype(np.float32)).sum(axis=0)
        return unit(rows)

    def stems(self, word: str) -> Iterator[str]:
        """The listed words that it may be an inflection of, nearest in spelling first."""
        for cut in range(1, min(self._longest_ending, len(word) - SHORTEST_STEM) + 1):
            for restored in self._endings.get(word[-cut:], ()):
                if (stem := word[:-cut] + restored) in self.ranks:
                    yield stem

    def _parts(self, word: str) -> list[int]:
        """What stands in for an unlisted word: a numeral as long, its stem, or the two words that it joins."""
        if word.isdecimal():
            return [self.ranks["1".ljust(min(len(word), LONGEST_NUMERAL), "0")]]
        if len(word) > LONGEST_WORD:
            return []
        if stem := next(self.stems(word), None):
            return [self.ranks[stem]]
        splits = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
        joined = ([self.ranks[half] for half in halves] for halves in splits if all(map(self._may_be_half, halves)))
        return min(joined, key=max, default=[])

    def _may_be_half(self, word: str) -> bool:
        return self.ranks.get(word, HALVES) < (HALVES if len(word) >= SHORTEST_STEM else SHORT_HALVES)


def unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row at length 1, but for rows of zeros."""
    return rows / np.maximum(np.sqrt((rows * rows).sum(axis=-1, keepdims=True)), np.float32(1e-9))


def load_vectors(language: Language | str) -> WordVectors:
    """A language whose pack has no vectors knows no word."""
    return _load(str((load_language(language) if isinstance(language, str) else language).folder / FILE))


@cache
def _load(path: str) -> WordVectors:
    try:
        with safe_open(path, "numpy") as file:
            words = file.get_tensor("words").tobytes().decode().split()
            return WordVectors(words, file.get_tensor("table"), json.loads(file.metadata()["endings"]))
    except FileNotFoundError:
        return WordVectors((), np.zeros((0, DIMENSIONS), np.int8), ())
