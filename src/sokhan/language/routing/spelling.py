"""A sentence as a sparse vector of its words' character n-grams, which needs no model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import sqrt
from typing import NamedTuple

from sokhan.language.pack import COMMON_CENTIBELS, load_language
from sokhan.language.routing.topics import load_topics, spans_of
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot

GRAMS = (3, 4, 5)
PAIR_WEIGHT, LIST_WEIGHT, TOPIC_WEIGHT = 0.3, 0.5, 1.0
LISTED = range(10, 5_001)  # a shorter list's values have meanings of their own, and a longer one is slow to read
_COMMONEST, _LEAST_WEIGHT = 100, 0.2


class _List(NamedTuple):
    feature: str  # which all its values share
    first: str


class Spelling:
    def __init__(self, language: str, tasks: Sequence[FormTask]) -> None:
        self._language, self._topics = load_language(language), load_topics(language)
        self._lists = self._value_lists(tasks)

    def features(self, text: str) -> dict[str, float]:
        """Of length 1, with rare words counting for most. One of many listed values counts only as its list."""
        words = self._language.normaliser.words(text)
        features, plain = defaultdict[str, float](float), list(words)
        for start, end in spans_of(words):
            if listed := self._lists.get(tuple(words[start:end])):
                features[listed.feature], plain[start:end] = LIST_WEIGHT, [listed.feature] * (end - start)
        features.update(dict.fromkeys(self._topics.of(words), TOPIC_WEIGHT))
        weights = [0 if word in features else self._weight(word) for word in plain]
        for word, weight in zip(plain, weights, strict=True):
            for gram in (grams := _grams(word)) if weight else ():
                features[gram] += weight / sqrt(len(grams))
        for (first, second), both in zip(pairwise(plain), pairwise(weights), strict=True):
            features[f"{first}+{second}"] += PAIR_WEIGHT * sum(both) / 2
        length = sqrt(sum(value * value for value in features.values())) or 1
        return {feature: value / length for feature, value in features.items()}

    def without_names(self, text: str) -> str:
        """With each listed value as the first of its list. To an encoder, all sentences about one city are alike."""
        tokens, done = text.split(), 0
        words = [self._language.normaliser.words(token) for token in tokens] if self._lists else []
        for start, end in sorted(spans_of(words), key=lambda span: (span[0], -span[1])):
            if start >= done and (listed := self._lists.get(tuple(chain(*words[start:end])))):
                tokens[start:end], done = [listed.first, *[""] * (end - start - 1)], end
        return " ".join(filter(None, tokens))

    def _weight(self, word: str) -> float:
        rarity = _COMMONEST if word.isdecimal() else self._language.centibels.get(word, COMMON_CENTIBELS)
        return max((rarity - _COMMONEST) / (COMMON_CENTIBELS - _COMMONEST), _LEAST_WEIGHT)

    def _value_lists(self, tasks: Sequence[FormTask]) -> dict[tuple[str, ...], _List]:
        lists = {slot.values: None for task in tasks for slot in _listed(task)}
        return {
            words: _List(f"<{number}>", values[0].value)
            for number, values in enumerate(lists)
            for entry in values
            for name in (entry.value, *entry.aliases)
            if not self._language.everyday_words.issuperset(words := self._language.normaliser.words(name))
        }


def _listed(task: FormTask) -> Iterator[Slot]:
    return (slot for name, slot in task.slots.items() if len(slot.values) in LISTED and name not in task.identifying)


@lru_cache(8192)
def _grams(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    return tuple({padded: 0} | {padded[at : at + n]: 0 for n in GRAMS for at in range(len(padded) - n + 1)})
