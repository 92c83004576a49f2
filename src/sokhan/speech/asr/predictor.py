"""Follows a sentence through the expected ones a token at a time, and gives each next token's chance."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache

import numpy as np

from sokhan.language.text import HALF_SPACE
from sokhan.speech.asr.biasing import Biasing
from sokhan.speech.asr.rules import UNKNOWN, Body
from sokhan.speech.asr.whisper import Tokens, Vocabulary

KEPT_PROSPECTS = 2000
NEGLIGIBLE = 1e-7
FAINT = 1e-5  # a reading with less of a sentence's chance than this is dropped
_ACCENTS = re.compile("[\u0300-\u036f]")

_Entry = tuple[Tokens, float, Body]
"""Some words' tokens, their chance, and the symbols that must follow."""


class Branch:
    """The words that share their first `depth` tokens. It splits when first asked, so a long list costs little."""

    def __init__(self, entries: list[_Entry], depth: int = 0) -> None:
        self._entries, self._depth = entries, depth

    @cached_property
    def children(self) -> dict[int, "Branch"]:
        groups = defaultdict(list)
        for entry in self._entries:
            if len(entry[0]) > self._depth:
                groups[entry[0][self._depth]].append(entry)
        return {token: Branch(entries, self._depth + 1) for token, entries in groups.items()}

    @cached_property
    def chance(self) -> float:
        return sum(chance for _, chance, _ in self._entries)

    @cached_property
    def offers(self) -> tuple[np.ndarray, np.ndarray]:
        return np.array(list(self.children), int), np.array([child.chance for child in self.children.values()])

    @cached_property
    def finished(self) -> list[tuple[Body, float]]:
        return [(after, chance) for tokens, chance, after in self._entries if len(tokens) == self._depth]


class Predictor:
    """The expectations, spelt in one model's tokens."""

    def __init__(self, expectations: Biasing, vocabulary: Vocabulary, endings: Container[str]) -> None:
        self.vocabulary, self._expectations = vocabulary, expectations
        self._endings = endings
        self.after = lru_cache(KEPT_PROSPECTS)(Prospect.after)  # callers keep saying the same things
        self._lists = {
            (symbol, space): _spelt_list(vocabulary, tuple(names.items()), space)
            for symbol, names in expectations.lists.items()
            for space in {" ", vocabulary.first_space}
        }
        self._starts: dict[str, Prospect] = {}
        self._firsts: dict[str, dict[tuple[str, Body], float]] = {}
        self._openings: dict[tuple[str, str], tuple[list[tuple[Branch | None, Body, float]], float]] = {}

    def start(self, symbol: str) -> "Prospect":
        if symbol not in self._starts:
            self._starts[symbol] = Prospect(self, {}, {}, {(symbol,): 1.0}, False, self.vocabulary.first_space)
        return self._starts[symbol]

    def opening(self, symbol: str, space: str) -> tuple[list[tuple[Branch | None, Body, float]], float]:
        """The ways that a symbol can begin, with None for an unknown word; and the chance that it is empty."""
        if (symbol, space) not in self._openings:
            firsts = self._first(symbol, frozenset())
            ways: list[tuple[Branch | None, Body, float]] = []
            entries: list[_Entry] = []
            for (first, after), chance in firsts.items():
                if first.startswith('"') and first[1:] in self._endings:
                    entries.append((self.vocabulary.spell(first[1:]), chance, after))
                elif first.startswith('"'):
                    entries += [
                        (tokens, chance * share, after) for tokens, share in _spelt(self.vocabulary, first[1:], space)
                    ]
                elif first:
                    ways.append((self._lists.get((first, space)), after, chance))
            self._openings[symbol, space] = [*ways, (Branch(entries), (), 1.0)], firsts.get(("", ()), 0.0)
        return self._openings[symbol, space]

    def _first(self, symbol: str, within: frozenset[str]) -> dict[tuple[str, Body], float]:
        """By the first words or list and the symbols after it. The empty string stands for no words at all."""
        if symbol.startswith('"') or symbol in self._expectations.lists or symbol == UNKNOWN:
            return {(symbol, ()): 1.0}
        if symbol in within:  # a rule that begins with itself by way of others
            return {}
        if symbol not in self._firsts:
            found: dict[tuple[str, Body], float] = defaultdict(float)
            for body, chance in self._expectations.rules.get(symbol, ()):
                for place, part in enumerate(body):
                    firsts = self._first(part, within | {symbol})
                    for (first, after), share in firsts.items():
                        if first and chance * share > NEGLIGIBLE:
                            found[first, after + body[place + 1 :]] += chance * share
                    chance *= firsts.get(("", ()), 0.0)
                    if not chance:
                        break
                found["", ()] += chance
            self._firsts[symbol] = dict(found)
        return self._firsts[symbol]


class Prospect:
    """Every reading of the tokens so far, each with its chance and the symbols that it has still to see.

    A reading is within a known word, within an unknown one, or between words.
    """

    def __init__(
        self,
        predictor: Predictor,
        known: dict[tuple[Branch, Body], float],
        unknown: dict[Body, float],
        between: dict[Body, float],
        may_mark: bool,
        space: str = " ",
    ) -> None:
        self._space = space  # before the next word
        self._predictor, self._known, self._unknown = predictor, defaultdict(float, known), unknown
        self._between = between
        self.pause = sum(between.values()) * may_mark  # the chance that a mark can come here
        self._next_unknown: dict[Body, float] = defaultdict(float)
        self._ending = 0.0
        for pending, chance in between.items():
            self._open(pending, chance)

    @cached_property
    def offers(self) -> tuple[np.ndarray, np.ndarray]:
        """The tokens that the grammar can take next, and their chances."""
        weights: dict[Branch, float] = defaultdict(float)
        for (branch, _), weight in self._known.items():
            weights[branch] += weight
        offered = np.concatenate([[self._predictor.vocabulary.end], *(branch.offers[0] for branch in weights)])
        chances = np.concatenate([[self._ending], *(weight * branch.offers[1] for branch, weight in weights.items())])
        tokens, places = np.unique(offered, return_inverse=True)
        return tokens, np.bincount(places, chances)

    def unknown_shares(self, tokens: np.ndarray) -> np.ndarray:
        """For each token, the chance of the readings that can take it as part of an unknown word."""
        vocabulary = self._predictor.vocabulary
        begun, going_on = sum(self._next_unknown.values()), sum(self._unknown.values())
        return (
            np.where(vocabulary.begins_word[tokens] | (not self._space), begun, going_on) * ~vocabulary.closes[tokens]
        )

    def after(self, token: int, as_unknown: float, total: float) -> "Prospect":
        """`as_unknown` is the token's chance within an unknown word, and `total` its chance over all readings."""
        predictor = self._predictor
        if predictor.vocabulary.closes[token]:  # a mark changes nothing, except that the word is over
            between = {pending: weight / self.pause for pending, weight in self._between.items()}
            return Prospect(predictor, {}, {}, between, may_mark=False)
        known: dict[tuple[Branch, Body], float] = {}
        between = defaultdict(float)
        for (branch, pending), weight in self._known.items():
            if (child := branch.children.get(token)) and weight * child.chance > FAINT * total:
                if child.children:
                    known[child, pending] = weight / total
                for rest, chance in child.finished:
                    between[rest + pending] += weight * chance / total
        words = self._next_unknown if predictor.vocabulary.begins_word[token] or not self._space else self._unknown
        unknown = {
            pending: share for pending, weight in words.items() if (share := weight * as_unknown / total) > FAINT
        }
        for pending, weight in unknown.items():
            between[pending] += weight
        return Prospect(predictor, known, unknown, between, may_mark=True)

    def _open(self, pending: Body, chance: float) -> None:
        for place, symbol in enumerate(pending):
            if chance < FAINT:
                return
            ways, empty = self._predictor.opening(symbol, self._space)
            rest = pending[place + 1 :]
            for branch, after, share in ways:
                if branch:
                    self._known[branch, after + rest] += chance * share
                else:
                    self._next_unknown[after + rest] += chance * share
            chance *= empty
        self._ending += chance


@lru_cache(maxsize=24)
def _spelt_list(vocabulary: Vocabulary, names: tuple[tuple[str, float], ...], space: str) -> Branch:
    """Shared by the slots that have one list, and kept when a task is edited."""
    return Branch(
        [
            (tokens, chance * share, ())
            for name, chance in names
            for tokens, share in _spellings(vocabulary, name, space)
        ]
    )


@lru_cache(maxsize=20_000)
def _spelt(vocabulary: Vocabulary, words: str, space: str) -> list[tuple[Tokens, float]]:
    return list(_spellings(vocabulary, words, space))


def _spellings(vocabulary: Vocabulary, words: str, space: str) -> Iterator[tuple[Tokens, float]]:
    """The ways that Whisper may write some words."""
    words = " ".join(words.split())
    unaccented = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", words)))
    cases = words, unaccented, words[:1].upper() + words[1:]
    ways = dict.fromkeys(case.replace(HALF_SPACE, gap) for case in cases for gap in (" ", ""))
    for way in ways:
        yield vocabulary.spell(space + way), 1 / len(ways)
