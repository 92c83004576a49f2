"""How like a value a phrase is, in meaning or in spelling. Such a name takes fewer callers to learn."""

from collections.abc import Collection
from functools import cache

import numpy as np

from sokhan.language.pack import COMMON_CENTIBELS, Language
from sokhan.language.vectors import load_vectors, unit

_NEAR, _RIVALS = 0.3, 0.05  # a cosine, and the share of the list that may be nearer
_SHARED_START = 3  # letters


class Likeness:
    def __init__(self, language: Language, values: Collection[str]) -> None:
        self._language, self._vectors = language, load_vectors(language)
        self._words = {value: language.normaliser.words(value) for value in values}
        self._rows = {value: row for row, value in enumerate(self._words)}
        self._table = np.array([self._vector(words) for words in self._words.values()])
        self._cosines = cache(lambda phrase: self._table @ self._vector(tuple(phrase.split())))

    def rarity(self, phrase: str) -> float:
        """From 0 to 1."""
        centibels = [self._language.centibels.get(word, COMMON_CENTIBELS) for word in phrase.split()]
        return sum(centibels) / len(centibels) / COMMON_CENTIBELS

    def score(self, phrase: str, value: str) -> float:
        """For choosing among the words of one sentence."""
        return self.rarity(phrase) + float(self._cosines(phrase)[self._rows[value]]) + self.resembles(phrase, value)

    def resembles(self, phrase: str, value: str) -> bool:
        cosines, words = self._cosines(phrase), self._words[value]
        own = cosines[self._rows[value]]
        is_clipped = len(first := phrase.split()[0]) >= _SHARED_START and "".join(words).startswith(first)
        are_initials = len(words) > 1 and "".join(word[0] for word in words).endswith(phrase) and len(phrase) > 1
        return bool(own >= _NEAR and (cosines > own).mean() <= _RIVALS) or is_clipped or are_initials

    def _vector(self, words: tuple[str, ...]) -> np.ndarray:
        return unit(self._vectors.of(words).sum(axis=0))
