"""The likeliest names, given every try at one, said or spelt.

What was said gives a prior over a first and a last part, with word frequencies for what was not.
Spellings are the evidence.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from sokhan.language.dictation.channel import support
from sokhan.language.dictation.name_forms import ALIKE, capitalised, completed, letters_of, likeness, parts
from sokhan.language.dictation.pack import DictationPack
from sokhan.language.dictation.spelling import Readings, likeliest

CLEARLY_SPELT = 0.8
"""A spelling that is so sure is taken letter for letter, however unusual."""
_OLDER, _UNRELATED = 0.6, 0.1  # what a try counts for beside the next, if that is like it and if it is not
_AS_HEARD, _NOISE, _TO_THE_LETTER = 0.7, 0.01, 30.0
_SHORTEST_PART, _SPELLINGS, _NEAR_WORDS, _MOST_CANDIDATES = 2, 3, 6, 80


class Try(NamedTuple):
    readings: Readings  # each weight is a confidence
    spelt: bool = True


def decode_name(tries: Sequence[Try], refused: Collection[str], pack: DictationPack, whole: bool) -> Readings:
    """Names with their chances. A `whole` name may have a first and a last part, and any other has one."""
    said = _said([each.readings for each in tries if not each.spelt], pack, whole)
    firsts, lasts = _by_part(said, pack, whole)
    if spellings := [each.readings for each in tries if each.spelt]:
        scores = _Spelt(firsts, lasts, pack, whole).scores(spellings, tries[-1].spelt, refused)
    else:
        crossed = {f"{first} {last}".strip(): a * b for first, a in firsts.items() for last, b in lasts.items()}
        scores = {name: chance + said.get(name, 0) for name, chance in crossed.items()}
    scores = {name: score for name, score in scores.items() if name not in refused and score > 0}
    total = sum(scores.values())
    return likeliest({name: score / total for name, score in scores.items()}, len(scores))


def _said(tries: Sequence[Readings], pack: DictationPack, whole: bool) -> Readings:
    """All tries as one list, in which a lone part has been given the rest of the name from another hypothesis."""
    found, weight = defaultdict[str, float](float), 1.0
    for index in reversed(range(len(tries))):
        top, total = next(iter(tries[index])), sum(tries[index].values())
        for name, confidence in tries[index].items():
            found[name] += weight * confidence / total
        if index:
            earlier = next(iter(tries[index - 1]))
            related = max(likeness(top, part, pack) for part in (earlier, *earlier.split())) >= ALIKE
            weight *= _OLDER if related or top in earlier or earlier in top else _UNRELATED
    fullest = max((name for name in found if " " in name), key=found.__getitem__, default="") if whole else ""
    merged = defaultdict[str, float](float)
    for name, chance in found.items():
        merged[completed(name, fullest, pack) if fullest else name] += chance / sum(found.values())
    return likeliest(merged, 12)


def _by_part(said: Readings, pack: DictationPack, whole: bool) -> tuple[Readings, Readings]:
    firsts, lasts = defaultdict[str, float](float), defaultdict[str, float](float)
    for name, chance in said.items():
        first, last = parts(name, pack) if whole else ("", name)
        firsts[first] += chance
        lasts[last] += chance
    return dict(firsts), dict(lasts)


class _Spelt:
    def __init__(self, firsts: Readings, lasts: Readings, pack: DictationPack, whole: bool) -> None:
        self._pack, self._whole = pack, whole
        self._written: dict[str, str] = {"": ""}  # by their letters, the parts as they were said or spelt
        self._heard = [self._by_letters(firsts), self._by_letters(lasts)]
        if self._heard[0].get("", 0) > 0.5:  # a lone word may be either part
            self._heard[0] = {**{part: chance / 2 for part, chance in self._heard[1].items()}, **self._heard[0]}
        self._marked: set[tuple[str, str]] = set()  # split where the caller paused or said so

    def scores(self, spellings: Sequence[Readings], latest: bool, refused: Collection[str]) -> Readings:
        pack = self._pack
        tries = [self._by_letters(each, spelt=True) for each in spellings]
        top, sureness = next(iter(tries[-1].items()))
        priors = {pair: self._prior(pair) for pair in self._pairs(spellings)}
        named = {pair: name for pair in priors if (name := self._name(pair)) not in refused}
        exact = {pair for pair in named if top in (*pair, "".join(pair))}
        if latest and sureness >= CLEARLY_SPELT and exact:
            named = {pair: named[pair] for pair in exact}

        def promise(pair: tuple[str, str]) -> float:
            return log(priors[pair]) - 4 * min(Levenshtein.distance(top, each) for each in (*pair, "".join(pair)))

        if not (pairs := sorted(sorted(named), key=promise, reverse=True)[:_MOST_CANDIDATES]):
            return {}
        belief = np.array([priors[pair] * (_TO_THE_LETTER if pair in exact else 1) for pair in pairs])
        for readings in tries:
            belief *= support(["".join(pair) for pair in pairs], readings, pack.confusions) + _NOISE
            belief /= belief.sum()
        scores = defaultdict[str, float](float)
        for pair, chance in zip(pairs, belief.tolist(), strict=True):
            scores[named[pair]] += chance
        return scores

    def _by_letters(self, readings: Readings, spelt: bool = False) -> Readings:
        found = defaultdict[str, float](float)
        for written, chance in readings.items():
            found[letters := letters_of(written, self._pack)] += chance
            if not spelt:
                self._written.setdefault(letters, written)
        return likeliest(found, len(found))

    def _pairs(self, spellings: Sequence[Readings]) -> set[tuple[str, str]]:
        firsts, lasts = ({*likeliest(each, 5), ""} for each in self._heard)
        for reading in (reading for each in spellings[-2:] for reading in list(each)[:_SPELLINGS]):
            letters = self._note(reading)
            near = {letters, *self._near(letters)}
            as_first, as_last = (_likest(letters, each) for each in self._heard)
            lasts |= near if as_first < max(ALIKE, as_last) or as_first == as_last else set()
            if self._whole:
                firsts |= near if as_last < max(ALIKE, as_first) else set()
                for first, last in self._splits(reading, letters):
                    firsts |= {first, *self._near(first)}
                    lasts |= {last, *self._near(last)}
        return {(first, last) for first in firsts for last in lasts if last and first != last}

    def _note(self, spelt: str) -> str:
        letters = letters_of(spelt, self._pack)
        self._written.setdefault(letters, capitalised(spelt.lower(), self._pack))
        return letters

    def _splits(self, reading: str, letters: str) -> Iterator[tuple[str, str]]:
        if " " in reading:
            first, last = map(self._note, reading.split(maxsplit=1))
            self._marked.add((first, last))
            yield first, last
            return

        def fit(part: str, heard: Readings) -> float:
            return max(_likest(part, heard), 0.8 * (len(part) > 2 and part.lower() in _known(self._pack)))

        places = range(_SHORTEST_PART, len(letters) - _SHORTEST_PART + 1)
        fits = {at: fit(letters[:at], self._heard[0]) + fit(letters[at:], self._heard[1]) for at in places}
        for at in sorted(fits, key=lambda at: -fits[at])[:2]:
            yield self._note(reading[:at]), self._note(reading[at:])

    def _near(self, letters: str) -> list[str]:
        if len(letters) <= _SHORTEST_PART:
            return []
        words, most = _words(self._pack), 1 + (len(letters) > 4)
        near = process.extract(
            letters.lower(), words, scorer=Levenshtein.distance, score_cutoff=most, limit=_NEAR_WORDS
        )
        return [word.upper() for word, _, _ in near]

    def _prior(self, pair: tuple[str, str]) -> float:
        first, last = pair
        if not first:
            alone = self._heard[0].get("", 0) if self._heard[0] else 1
            return max(alone, 1e-4) * self._of_part(last, 1)
        return max(self._of_part(first, 0) * self._of_part(last, 1), 1e-6 * (pair in self._marked))

    def _of_part(self, letters: str, place: int) -> float:
        unheard = name_prior(letters.lower(), self._pack)
        heard = self._heard[place]
        return _AS_HEARD * heard.get(letters, 0) + unheard * (1 - _AS_HEARD if heard else 1)

    def _name(self, pair: tuple[str, str]) -> str:
        written = (self._written.get(part) or capitalised(part.lower(), self._pack) for part in pair)
        return " ".join(written).strip()


def _likest(letters: str, heard: Readings) -> float:
    return max((Indel.normalized_similarity(letters, each) for each in heard), default=0)


def name_prior(key: str, pack: DictationPack) -> float:
    """Roughly, the share of people who are called this."""
    unknown = 0.01 * 0.25 ** max(len(key), 5)
    rarity = _known(pack).get(key)
    return (
        unknown if rarity is None or len(key) <= _SHORTEST_PART else max(min(10 ** (1 - rarity / 100), 2e-3), unknown)
    )


@cache
def _known(pack: DictationPack) -> dict[str, int]:
    """The language's common words that could be names, commonest first, with their rarity in centibels."""
    words = sorted(pack.language.centibels.items(), key=lambda entry: entry[1])
    return {word: rarity for word, rarity in words if word.isalpha() and word not in pack.not_names}


@cache
def _words(pack: DictationPack) -> list[str]:
    return list(_known(pack))
