"""Finds a grammar's words and a task's names in a sentence, in time that hardly depends on their number."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sokhan.language.parsing.grammar import Mark, Reading, Tag

PLAIN: Reading = (0.0, ())
DOUBT_COSTS = {"loose": 0.5, "weak": 0.7}


Match = tuple[str, int, int, Reading]
"""A symbol, the start and end of its words, and its reading."""


class _Entry(NamedTuple):
    symbol: str
    spelling: Sequence[str]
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
        ordinary: Container[str],
    ) -> None:
        entries = defaultdict(list)
        for symbol, words in terminals.items():
            entries["".join(words)].append(_Entry(symbol, words, None))
        for symbol, spellings in names.items():
            for words, name in spellings.items():
                entries["".join(words)].append(_Entry(symbol, words, name))
        self._entries = dict(entries)
        self._sorted = [*sorted(entries), chr(0x10FFFF)]
        self._ordinary = ordinary
        self._patterns = [(symbol, re.compile(pattern)) for symbol, pattern in patterns.items()]
        self._any_pattern = re.compile("|".join(f"(?:{pattern})" for pattern in patterns.values()))
        self._suffixes = tuple(suffixes)

    def matches(self, words: Sequence[str], pauses: Set[int] = frozenset()) -> list[Match]:
        found: list[Match] = []
        long_names: list[tuple[str, int, int]] = []
        for start, word in enumerate(words):
            if self._any_pattern.fullmatch(word) and not (word.isalpha() and self._has(word, names=True)):
                found += [(symbol, start, start + 1, PLAIN) for symbol, form in self._patterns if form.fullmatch(word)]
            key = ""
            for end in range(start + 1, len(words) + 1):
                key += words[end - 1]
                if key in self._entries:
                    self._add_spelt(found, long_names, key, words[start:end], start, end)
                elif key.endswith(self._suffixes):
                    found += self._suffixed(key, words[start:end], start, end)
                if not self._sorted[bisect_right(self._sorted, key)].startswith(key):
                    break  # no longer spelling begins so
        return _without_inner_names(found, long_names, pauses) if long_names else found

    def _add_spelt(
        self,
        found: list[Match],
        long_names: list[tuple[str, int, int]],
        key: str,
        words: Sequence[str],
        start: int,
        end: int,
    ) -> None:
        for symbol, spelling, name in self._entries[key]:
            as_listed = len(words) == 1 or words == spelling or _gaps(words) <= _gaps(spelling)
            if name is None:
                if as_listed:
                    found.append((symbol, start, end, PLAIN))
            elif as_listed or not self._is_name_and_word(words):
                # Ordinary words can be a name ("Fine", "To Go"), or spell one by accident, as "a man" spells Aman.
                weak = words[0] in self._ordinary and (not as_listed or all(map(self._ordinary.__contains__, words)))
                found.append((symbol, start, end, _name(name, "weak" if weak else None)))
                if len(words) > 1 and (as_listed or not weak):
                    long_names.append((symbol, start, end))

    def _suffixed(self, key: str, words: Sequence[str], start: int, end: int) -> Iterator[Match]:
        for suffix in self._suffixes:
            if key.endswith(suffix) and len(words[-1]) > len(suffix):
                for symbol, spelling, name in self._entries.get(key.removesuffix(suffix), ()):
                    if name is not None and (_gaps(words) <= _gaps(spelling) or not self._is_name_and_word(words)):
                        yield symbol, start, end, _name(name, "loose")

    def _is_name_and_word(self, words: Sequence[str]) -> bool:
        """True of "to Ledo" where Ledo is listed, which is then no way to write Toledo."""
        splits = ((words[0], words[1:]), (words[-1], words[:-1]))
        return any(self._has(word, names=False) and self._has("".join(rest), names=True) for word, rest in splits)

    def is_glued(self, word: str, cue: str) -> bool:
        """True of "fromYazd"."""
        return word not in self._entries and word.startswith(cue) and self._has(word[len(cue) :], names=True)

    def _has(self, key: str, names: bool) -> bool:
        return any((entry.name is not None) == names for entry in self._entries.get(key, ()))


def _without_inner_names(found: list[Match], long_names: list[tuple[str, int, int]], pauses: Set[int]) -> list[Match]:
    """In "New York" there is no York."""
    outer = defaultdict(list)
    for symbol, start, end in long_names:
        for place in range(start, end) if pauses.isdisjoint(range(start + 1, end)) else ():
            outer[symbol, place].append((start, end))
    return [
        (symbol, start, end, reading)
        for symbol, start, end, reading in found
        if not any(end <= last and (start, end) != (first, last) for first, last in outer.get((symbol, start), ()))
    ]


def _gaps(words: Sequence[str]) -> set[int]:
    return set(accumulate(map(len, words[:-1])))


@lru_cache(maxsize=4096)
def _name(name: str, doubt: str | None) -> Reading:
    mark = Mark(Tag("", "name", name), 0, 0, ())
    return (DOUBT_COSTS[doubt], (mark, Mark(Tag("", doubt, ""), 0, 0, ()))) if doubt else (0.0, (mark,))
