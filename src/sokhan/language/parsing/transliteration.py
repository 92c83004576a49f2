"""Which spellings in a language's own script some Latin letters may stand for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush

from pydantic import BaseModel, ConfigDict

MAX_COST, STRAY_SPACE = 0.75, 0.1
MAX_PREFIXES = 800  # tried in one search: a string of vowels fits very many

Typings = dict[str, float]
"""Ways of typing something, each with its cost: 0 for a usual one."""


class LatinLetters(BaseModel):
    """A pack's latin.yaml. The fields are explained in docs/adding-a-language.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    rival: str
    consonants: dict[str, Typings]
    vowels: dict[str, Typings]
    unwritten: Typings
    endings: Typings
    words: dict[str, str]
    alone: dict[str, str]
    shared: frozenset[str]
    small_words: dict[str, str]
    links: dict[str, str]
    counted: frozenset[str]

    def small_word(self, typed: str) -> str | None:
        """One in capitals is rather a code."""
        return None if typed.isupper() else self._small_words.get(typed.lower())

    @cached_property
    def _small_words(self) -> dict[str, str]:
        return {typed: word for word, typings in self.small_words.items() for typed in typings.split()}

    @cached_property
    def _rules(self) -> dict[str, list[tuple[str, float]]]:
        """By what is typed. A consonant may be typed twice."""
        rules = defaultdict[str, list[tuple[str, float]]](list)
        for letters, typings in self.consonants.items():
            for typed, cost in typings.items():
                for form in {typed, typed * 2}:
                    rules[form] += [(letter, cost) for letter in letters.split()]
        for written, typings in (*self.vowels.items(), (" ", {"": 0.0, **self.endings})):
            for typed, cost in typings.items():
                rules[typed].append((written, cost))
        return dict(rules)

    def steps(self, typed: str) -> list[list[tuple[int, str, float, bool]]]:
        """From each place: where a step ends, what it writes, its cost, and whether it skips an unwritten vowel."""
        longest, places = max(map(len, self._rules)), range(len(typed) + 1)
        plain = [
            [
                (end, *rule)
                for end in places[start : start + longest + 1]
                for rule in self._rules.get(typed[start:end], ())
            ]
            for start in places
        ]
        steps = [[(*step, False) for step in each] for each in plain]
        for start, letter in enumerate(typed):
            if (more := self.unwritten.get(letter)) is not None:
                inner = (step for step in plain[start + 1] if step[1][:1].strip())
                steps[start] += [(end, written, cost + more, True) for end, written, cost in inner]
        return steps


class Spellings:
    """Searched as a trie, so a search's time hardly depends on their number. Each has spaces between its words."""

    def __init__(self, spellings: Iterable[str], letters: LatinLetters) -> None:
        self._sorted, self._letters = [*sorted({f" {each} " for each in spellings}), chr(0x10FFFF)], letters

    def beginning(self, typed: str, most: float = MAX_COST) -> Iterator[tuple[int, str, float]]:
        """Those that the first words of `typed` may be, cheapest first, each with where it ends and its cost."""
        steps, seen = self._letters.steps(typed), set[tuple[int, str]]()
        agenda = [(0.0, 0, " ")]
        while agenda and len(seen) < MAX_PREFIXES:
            cost, place, prefix = heappop(agenda)
            if (place, prefix) in seen:
                continue
            seen.add((place, prefix))
            at_edge, at_space = prefix[-1] == " ", typed[place : place + 1] == " "
            if at_edge and (at_space or place == len(typed)) and self._first_from(prefix) == prefix:
                yield place, prefix.strip(), cost
            if at_space and (spaced := cost + STRAY_SPACE * (not at_edge)) <= most:
                heappush(agenda, (spaced, place + 1, prefix))
            for end, written, more, skips in steps[place]:
                opens = written.startswith(" ") and written != " "
                if cost + more <= most and not (skips if at_edge else opens):
                    longer = prefix + written[opens:]
                    if self._first_from(longer).startswith(longer):
                        heappush(agenda, (cost + more, end, longer))

    def _first_from(self, prefix: str) -> str:
        return self._sorted[bisect_left(self._sorted, prefix)]
