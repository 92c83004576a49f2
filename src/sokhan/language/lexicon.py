"""Finds a grammar's words and a task's names in a sentence, in time that hardly depends on their number."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from sokhan.language.grammar import Mark, Reading, Tag

PLAIN = Reading(0.0, ())
LOOSE = Mark(Tag("", "loose", ""), 0, 0, ())
LOOSE_COST = 0.5


class Match(NamedTuple):
    symbol: str
    start: int
    end: int
    reading: Reading


class _Entry(NamedTuple):
    symbol: str
    gaps: frozenset[int]  # where its spelling has spaces
    name: str | None


class Lexicon:
    """Spellings are kept without their spaces, and matched against runs of words.

    A name matches however it is spaced. A grammar's words may lose spaces but not gain them, or "no on"
    would be "noon".
    """

    def __init__(
        self,
        terminals: Mapping[str, Sequence[str]],
        names: Mapping[str, Mapping[tuple[str, ...], str]],
        patterns: Mapping[str, str],
        suffixes: Sequence[str],
    ) -> None:
        entries = defaultdict(list)
        for symbol, words in terminals.items():
            entries["".join(words)].append(_Entry(symbol, _gaps(words), None))
        for symbol, spellings in names.items():
            for words, name in spellings.items():
                entries["".join(words)].append(_Entry(symbol, _gaps(words), name))
        self._entries = dict(entries)
        self._sorted = sorted(entries)
        self._ordinary = {word for words in terminals.values() for word in words}
        self._patterns = [(symbol, re.compile(pattern)) for symbol, pattern in patterns.items()]
        self._suffixes = tuple(suffixes)

    def matches(self, words: Sequence[str]) -> Iterator[Match]:
        for start, word in enumerate(words):
            for symbol, pattern in self._patterns:
                if pattern.fullmatch(word):
                    yield Match(symbol, start, start + 1, PLAIN)
            key = ""
            for end in range(start + 1, len(words) + 1):
                key += words[end - 1]
                if key in self._entries:
                    yield from self._spelt(key, words[start:end], start, end)
                elif key.endswith(self._suffixes):
                    yield from self._suffixed(key, words[end - 1], start, end)
                if not self._continues(key):
                    break

    def _spelt(self, key: str, words: Sequence[str], start: int, end: int) -> Iterator[Match]:
        gaps = _gaps(words)
        for entry in self._entries[key]:
            as_listed = gaps <= entry.gaps
            if entry.name is not None:
                # Ordinary words can spell a name by accident, as "a man" spells Aman.
                loose = not as_listed and words[0] in self._ordinary
                yield Match(entry.symbol, start, end, _name(entry.name, loose))
            elif as_listed:
                yield Match(entry.symbol, start, end, PLAIN)

    def _suffixed(self, key: str, last_word: str, start: int, end: int) -> Iterator[Match]:
        for suffix in self._suffixes:
            if key.endswith(suffix) and len(last_word) > len(suffix):
                for entry in self._entries.get(key.removesuffix(suffix), ()):
                    if entry.name is not None:
                        yield Match(entry.symbol, start, end, _name(entry.name, loose=True))

    def _continues(self, key: str) -> bool:
        place = bisect_left(self._sorted, key + "\0")
        return place < len(self._sorted) and self._sorted[place].startswith(key)


def _gaps(words: Sequence[str]) -> frozenset[int]:
    return frozenset(accumulate(map(len, words[:-1])))


def _name(name: str, loose: bool) -> Reading:
    mark = Mark(Tag("", "name", name), 0, 0, ())
    return Reading(LOOSE_COST, (mark, LOOSE)) if loose else Reading(0.0, (mark,))
