"""Finds a grammar's words and a task's names in a sentence, in time that hardly depends on their number."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sokhan.language.grammar import Mark, Reading, Tag

PLAIN: Reading = (0.0, ())
DOUBTFUL_NAME_COST = 0.5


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

    def matches(self, words: Sequence[str]) -> list[Match]:
        found: list[Match] = []
        for start, word in enumerate(words):
            if self._any_pattern.fullmatch(word):
                found += [(symbol, start, start + 1, PLAIN) for symbol, form in self._patterns if form.fullmatch(word)]
            key = ""
            for end in range(start + 1, len(words) + 1):
                key += words[end - 1]
                if key in self._entries:
                    self._add_spelt(found, key, words[start:end], start, end)
                elif key.endswith(self._suffixes):
                    found += self._suffixed(key, words[end - 1], start, end)
                if not self._sorted[bisect_right(self._sorted, key)].startswith(key):
                    break  # no longer spelling begins so
        return found

    def _add_spelt(self, found: list[Match], key: str, words: Sequence[str], start: int, end: int) -> None:
        for symbol, spelling, name in self._entries[key]:
            as_listed = len(words) == 1 or words == spelling or _gaps(words) <= _gaps(spelling)
            if name is not None:
                # Ordinary words can be a name ("Fine"), or spell one by accident, as "a man" spells Aman.
                weak = words[0] in self._ordinary and (len(words) == 1 or not as_listed)
                found.append((symbol, start, end, _name(name, "weak" if weak else None)))
            elif as_listed:
                found.append((symbol, start, end, PLAIN))

    def _suffixed(self, key: str, last_word: str, start: int, end: int) -> Iterator[Match]:
        for suffix in self._suffixes:
            if key.endswith(suffix) and len(last_word) > len(suffix):
                for symbol, _, name in self._entries.get(key.removesuffix(suffix), ()):
                    if name is not None:
                        yield symbol, start, end, _name(name, "loose")


def _gaps(words: Sequence[str]) -> set[int]:
    return set(accumulate(map(len, words[:-1])))


@lru_cache(maxsize=4096)
def _name(name: str, doubt: str | None) -> Reading:
    mark = Mark(Tag("", "name", name), 0, 0, ())
    return (DOUBTFUL_NAME_COST, (mark, Mark(Tag("", doubt, ""), 0, 0, ()))) if doubt else (0.0, (mark,))
