"""Intent classification: which of a line's tasks a sentence asks for, from its words and their character n-grams."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt

import numpy as np

from sokhan.language.marking import read_marked
from sokhan.language.pack import COMMON_CENTIBELS, load_language
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.routing.topics import load_topics, spans_of
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.slots import Slot

NOTHING_MORE = ""
"""Stands for "that is all", which no task can be called."""

GRAMS = (3, 4, 5)
PENALTY = 0.5
SHARPNESS = 12.0
NO_TASK_SCORE = 0.18  # what a task has to beat, where the sentence is like no example at all
LESSER_TRUST = 0.7
"""Has a wish confirmed if it is negated, or of a topic that no task has, such as changing on a line that cannot."""
PAIR_WEIGHT, LIST_WEIGHT, TOPIC_WEIGHT = 0.3, 0.5, 1.0
_COMMONEST, _LEAST_WEIGHT = 100, 0.2
_LISTED = range(10, 5_001)  # a shorter list's values have meanings of their own, and a longer one is slow to read

_CLAUSE = re.compile(r"[,.;!?،؛؟]")

Words = Sequence[str]


class Router:
    """One-against-all ridge regression. Its language's sentences for no task show it what to refuse."""

    def __init__(self, line: LineTask) -> None:
        from scipy.sparse import csr_array  # SciPy is slow to import, and a line of one task needs none of it

        from sokhan.regression import sparse_ridge

        self._language = language = load_language(line.language)
        self.words = language.normaliser.words
        self.names = [*line.offered, NOTHING_MORE]
        self.pack = load_routing_pack(line.language)
        self._lists = self._value_lists([line.tasks[name] for name in line.offered])
        self._spaced = cache(lambda phrase: f" {' '.join(self.words(phrase))} ")
        self._topics = load_topics(line.language)
        sides = [phrase for side in line.side_requests.values() for phrase in side.phrases]
        groups = [
            *([*sentences_for(line.tasks[name]), *_samples(line.tasks[name])] for name in line.offered),
            self.pack.nothing_more,
            [*self.pack.no_task, *sides],
        ]
        own = (self.words(text) for group in groups[: len(line.offered)] for text in group)
        self._own_topics = {topic for words in own for topic in self._topics.of(words)}
        rows = [self._features(self.words(text)) for group in groups for text in group]
        self._columns = {feature: column for column, feature in enumerate({each: 0 for row in rows for each in row})}
        columns = [self._columns[feature] for row in rows for feature in row]
        starts = np.cumsum([0, *map(len, rows)])
        inputs = csr_array(([value for row in rows for value in row.values()], columns, starts))
        labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        self._weights = sparse_ridge(inputs, np.eye(len(groups))[labels, :-1], PENALTY)

    def chances(self, text: str, refused: str | None = None) -> dict[str, float]:
        """Of the likeliest two tasks, or `NOTHING_MORE`, likeliest first. What is left of 1 is the chance of neither.

        Only those two compete, so that a chance means the same on a line of any size.
        """
        words, is_plain = self._wanted(text)
        features = self._features(words)
        known = {self._columns[each]: value for each, value in features.items() if each in self._columns}
        scores = np.fromiter(known.values(), float) @ self._weights[list(known)]
        trust = 1 if is_plain and self._own_topics.issuperset(self._topics.of(words)) else LESSER_TRUST
        best = [place for place in np.argsort(-scores).tolist() if self.names[place] != refused][:2]
        odds = np.exp(SHARPNESS * (scores[best] - NO_TASK_SCORE))
        shares = (odds / (1 + odds.sum())).tolist()
        return {self.names[place]: trust * share for place, share in zip(best, shares, strict=True)}

    def holds(self, text: str, phrases: Sequence[str]) -> bool:
        said = f" {' '.join(self.words(text))} "
        return any(self._spaced(phrase) in said for phrase in phrases)

    def _wanted(self, text: str) -> tuple[Words, bool]:
        """The words of "I don't want to cancel, I want to book" that say what is wanted, and if none is negated."""
        if not self.holds(text, self.pack.negations):
            return self.words(text), True
        wanted = [clause for clause in _CLAUSE.split(text) if not self.holds(clause, self.pack.negations)]
        words = self.words(" ".join(wanted))
        return (words, True) if any(self._topics.of(words)) else (self.words(text), False)

    def _features(self, words: Words) -> dict[str, float]:
        """Of length 1, with rare words counting for most. One of many listed values counts only as its list."""
        features, plain = defaultdict[str, float](float), list(words)
        for start, end in spans_of(words):
            if listed := self._lists.get(tuple(words[start:end])):
                features[listed], plain[start:end] = LIST_WEIGHT, [listed] * (end - start)
        features.update(dict.fromkeys(self._topics.of(words), TOPIC_WEIGHT))
        weights = [0 if word in features else self._weight(word) for word in plain]
        for word, weight in zip(plain, weights, strict=True):
            for gram in (grams := _grams(word)) if weight else ():
                features[gram] += weight / sqrt(len(grams))
        for (first, second), both in zip(pairwise(plain), pairwise(weights), strict=True):
            features[f"{first}+{second}"] += PAIR_WEIGHT * sum(both) / 2
        length = sqrt(sum(value * value for value in features.values())) or 1
        return {feature: value / length for feature, value in features.items()}

    def _weight(self, word: str) -> float:
        rarity = _COMMONEST if word.isdecimal() else self._language.centibels.get(word, COMMON_CENTIBELS)
        return max((rarity - _COMMONEST) / (COMMON_CENTIBELS - _COMMONEST), _LEAST_WEIGHT)

    def _value_lists(self, tasks: Sequence[FormTask]) -> dict[tuple[str, ...], str]:
        """For each listed value, a feature that it shares with the others of its list."""
        lists = {slot.values: None for task in tasks for slot in _listed(task)}
        return {
            words: f"<{number}>"
            for number, values in enumerate(lists)
            for entry in values
            for name in (entry.value, *entry.aliases)
            if not self._language.everyday_words.issuperset(words := self.words(name))
        }


def sentences_for(task: FormTask) -> Iterator[str]:
    """All that a task says of how callers ask for it."""
    yield task.name.replace("_", " ")
    yield from filter(None, [task.description])
    yield from (read_marked(example)[0] for example in task.examples)


def _samples(task: FormTask) -> Iterator[str]:
    """A caller may give no more than a value, such as the name of a concert."""
    for name, slot in task.slots.items():
        if slot.values and name not in task.identifying:
            yield ", ".join(entry.value for entry in slot.values[: _LISTED.start])


def _listed(task: FormTask) -> list[Slot]:
    return [slot for name, slot in task.slots.items() if len(slot.values) in _LISTED and name not in task.identifying]


@lru_cache(8192)
def _grams(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    return tuple({padded: 0} | {padded[at : at + n]: 0 for n in GRAMS for at in range(len(padded) - n + 1)})
