"""A guess at the listed value that some unread words stand for, and the guesses that go by what the words mean."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from sokhan.language.text import Sentence
from sokhan.language.thesaurus import FUNCTION_WORD, Term, Thesaurus
from sokhan.language.vectors import unit

MOST_CATEGORIES = 100  # values; in a longer list, anything is like something
MAX_TERM_WORDS = 2
LEAST_KINDS = 0.6  # of the values; many titles are made of plain words too
NEAR, NEARER = 0.55, 0.3  # a word's least cosine with a value, and its least lead over every other value


class Guess(NamedTuple):
    start: int
    end: int
    value: str
    close: bool  # if not, it needs the slot's question or one of its phrases
    short: bool  # a form of the value's own name, and not another word for it


def shared_words(spellings: Mapping[Term, str]) -> set[str]:
    """Those that a third of the values have, as "Airlines" may be."""
    uses = Counter(word for word, _ in {(word, value) for name, value in spellings.items() for word in name})
    least = max(2, len(set(spellings.values())) / 3)
    return {word for word, count in uses.items() if count >= least}


class Categories:
    """For a short list of kinds of thing. A list of names has none, or "shower" would be the city of Bath.

    `general` are the words that speak of every value at once.
    """

    def __init__(self, spellings: Mapping[Term, str], general: Set[str], thesaurus: Thesaurus) -> None:
        self._thesaurus, values = thesaurus, set(spellings.values())
        self._linked: dict[Term, dict[str, bool]] = defaultdict(dict)
        self._values: list[str] = []
        if len(values) > MOST_CATEGORIES:
            return
        cores = {name: tuple(word for word in name if word not in general) or name for name in spellings}
        kinds = (name for name, core in cores.items() if len(core) <= MAX_TERM_WORDS and thesaurus.is_category(core))
        if len({spellings[name] for name in kinds}) < LEAST_KINDS * len(values):
            return
        self._general = {form for word in general for form in thesaurus.forms((word,))}
        self._values = list(spellings.values())
        self._rows = unit(np.array([thesaurus.vectors.of(core).sum(axis=0) for core in cores.values()]))
        for name, value in spellings.items():
            for term, close in (thesaurus.standing_for(cores[name]) | thesaurus.standing_for(name)).items():
                self._linked[term][value] = close or self._linked[term].get(value, False)

    def guesses(self, sentence: Sentence, unread: Sequence[int]) -> Iterator[Guess]:
        if not self._values:
            return
        words = sentence.words
        spans = {
            (start, start + width)
            for at in unread
            for width in range(1, MAX_TERM_WORDS + 1)
            for start in range(max(at - width + 1, 0), min(at, len(words) - width) + 1)
        }
        nearest = self._nearest(words, unread)
        for start, end in sorted(spans):
            *rest, last = words[start:end]
            forms = [(*rest, *form) for form in self._thesaurus.forms((last,))]
            if not rest and self._thesaurus.rarity(last) < FUNCTION_WORD:  # "out" is no take-out
                continue
            if self._general.isdisjoint(forms) and sentence.pauses.isdisjoint(range(start + 1, end)):
                form = next((form for form in forms if form in self._linked), None)
                fitting = self._linked[form] if form else nearest.get((start, end), {})
                closest = [value for value, close in fitting.items() if close] or list(fitting)
                if len(closest) == 1:  # a word that fits several picks none
                    close = fitting[closest[0]] and self._thesaurus.is_same_noun((last,), form or ())
                    yield Guess(start, end, closest[0], close, short=False)

    def _nearest(self, words: Term, unread: Sequence[int]) -> dict[tuple[int, int], dict[str, bool]]:
        """An unlisted thing of the list's own kind is near to several values, so it needs a wide lead."""
        cosines = self._thesaurus.vectors.of([words[at] for at in unread]) @ self._rows.T
        return {
            (at, at + 1): {self._values[each]: False for each in np.flatnonzero(row > row.max() - NEARER)}
            for at, row in zip(unread, cosines, strict=True)
            if row.max() >= NEAR
        }
