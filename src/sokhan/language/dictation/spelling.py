"""Reads words as spelt letters and digits: "T for Tommy", "double seven", "bee", "whiskey", "twenty one"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from sokhan.language.dictation.pack import DictationPack, Table
from sokhan.language.dictation.words import Span, Word, Words
from sokhan.language.pack import PATTERNS
from sokhan.language.parsing.chart import Budget, parse
from sokhan.language.parsing.grammar import Grammar
from sokhan.language.parsing.lexicon import Lexicon
from sokhan.language.quantities.figures import digit_strings

Readings = dict[str, float]
"""What some words may spell, likeliest first, each with its chance."""

MAX_SPELT_WORDS = 100
_DIGITS = "numbers.digits"
_BEAM, _FAINTEST = 12, 0.01
_LONGEST_PHRASE, _LONGEST_CHUNK, _LONGEST_GAP, _LONGEST_NUMBER = 3, 3, 2, 40
_EVERYDAY = 430  # centibels: a short word that is commoner than this is seldom a run of letters
_SKIPPED_AT_AN_END, _SKIPPED_WITHIN = 0.6, 0.15
_PREFERRED = 30.0  # a phrase, over its words one by one


class Edge(NamedTuple):
    """One way to read the words from some word up to `end`."""

    end: int
    symbols: str
    weight: float
    firm: bool  # the words are hardly anything but spelling


class Speller:
    """For codes, or else for names, which have no digits and may be in the language's own letters."""

    def __init__(self, pack: DictationPack, for_names: bool) -> None:
        self.pack, self.for_names = pack, for_names
        self.own = for_names and bool(pack.own_letters)
        self.named = self._by_phrase(pack.own_letters if self.own else pack.letters)
        self.alphabet = self._by_phrase({} if self.own else pack.alphabet)
        self.misheard = self._by_phrase(pack.misheard)
        self.unsaid = self._by_phrase({" " if for_names else "": pack.word_breaks})
        self.unsaid |= self._by_phrase({"": pack.silent})
        self.letters = frozenset(ascii_uppercase).union(pack.own_letters if self.own else ())
        # Folding loses the marks that tell some names of letters apart.
        self.as_written = self._by_spelling(pack.own_letters if self.own else pack.letters)
        self.as_in, self.copies = pack.either(pack.as_in), {pack.either([k]): n for k, n in pack.copies.items()}

    def _by_phrase(self, table: Table) -> dict[tuple[str, bool], list[str]]:
        """By key, and whether it may be several words."""
        found = defaultdict[tuple[str, bool], list[str]](list)
        for symbols, phrases in table.items():
            for phrase in phrases if not (self.for_names and any(map(str.isdecimal, symbols))) else ():
                for several in {False, " " in phrase or "\u200c" in phrase}:
                    if symbols not in (known := found[self.pack.key(phrase) or phrase, several]):
                        known.append(symbols)
        return dict(found)

    @staticmethod
    def _by_spelling(table: Table) -> dict[str, list[str]]:
        spellings = {phrase for phrases in table.values() for phrase in phrases}
        return {phrase: [symbol for symbol in table if phrase in table[symbol]] for phrase in spellings}

    @cached_property
    def numbers(self) -> tuple[Grammar, Lexicon]:
        language = self.pack.language
        grammar = Grammar(language.grammars, [_DIGITS], language.normaliser)
        patterns = {f"{PATTERNS}.{name}": pattern for name, pattern in language.patterns.items()}
        return grammar, Lexicon(grammar.terminals, {}, patterns, (), ())


@cache
def speller_for(pack: DictationPack, for_names: bool) -> Speller:
    return Speller(pack, for_names)


class Spelling:
    """A sentence as a lattice of letters and digits."""

    def __init__(self, words: Words, for_names: bool) -> None:
        self.words, self._pack = words, words.pack
        self._speller = speller_for(words.pack, for_names)
        self._shouted = words.text.isupper() and any(len(word.key) > 1 and self._is_plain(word) for word in words)
        self.edges: list[list[Edge]] = [[] for _ in range(len(words) + 1)]
        for at in reversed(range(len(words))):
            self.edges[at] = [*self._of_word(at), *self._of_phrases(at)]
            self.edges[at] += [*self._with_example(at), *self._copied(at)]
        for start, edge in () if for_names else self._numbers():
            self.edges[start].append(edge)
        self.firm = [False] * len(words)
        for start, edges in enumerate(self.edges):
            for edge in filter(lambda edge: edge.firm, edges):
                self.firm[start : edge.end] = [True] * (edge.end - start)

    def runs(self, start: int = 0) -> list[Span]:
        """The stretches from one firm word to another, across short gaps that can be read."""
        runs: list[Span] = []
        for at in (at for at in range(start, len(self.words)) if self.firm[at]):
            if runs and at - runs[-1][0] < MAX_SPELT_WORDS and self._bridged(runs[-1][1], at):
                runs[-1] = runs[-1][0], at + 1
            else:
                runs.append((at, at + 1))
        return runs

    def widened(self, span: Span, limit: int = 0, longest: int = 99) -> Span:
        """With the doubtful words at either end, back to `limit`, which may be spelling too."""
        start, end = span

        def joins(at: int, border: int) -> bool:
            spells = any(edge.symbols.strip() for edge in self.edges[at]) and len(self.words[at].key) <= longest
            return spells and not self.firm[at] and not self.words[border].after_pause

        while start > max(limit, span[0] - _LONGEST_GAP) and joins(start - 1, start):
            start -= 1
        while end < min(len(self.words), span[1] + _LONGEST_GAP) and joins(end, end):
            end += 1
        return start, end

    def readings(self, span: Span) -> Readings:
        start, end = span
        firm = [at for at in range(start, end) if self.firm[at]] or [end]
        paths: dict[int, Readings] = defaultdict(lambda: defaultdict(float), {start: {"": 1.0}})
        for at in range(start, end):
            within = firm[0] < at < firm[-1] or len(self.words[at].key) == 1
            skipped = _SKIPPED_WITHIN if within else _SKIPPED_AT_AN_END
            edges = [*self.edges[at], *([] if self.firm[at] else [Edge(at + 1, "", skipped, False)])]
            for symbols, weight in likeliest(paths.pop(at, {}), _BEAM).items():
                for edge in edges:
                    paths[edge.end][symbols + edge.symbols] += weight * edge.weight
        found = likeliest({symbols.strip(): weight for symbols, weight in paths[end].items() if symbols.strip()}, _BEAM)
        total = sum(found.values())
        return {symbols: weight / total for symbols, weight in found.items() if weight >= _FAINTEST * total}

    def _bridged(self, start: int, end: int) -> bool:
        doubtful = 0
        while start < end and self.edges[start]:
            unsaid = [edge.end for edge in self.edges[start] if not edge.symbols.strip()]
            start, doubtful = max(unsaid, default=start + 1), doubtful + (not unsaid)
        return start >= end and doubtful <= _LONGEST_GAP

    def _of_word(self, at: int) -> Iterator[Edge]:
        word, speller = self.words[at], self._speller
        symbols, end = word.key.upper(), at + 1
        misheard = speller.misheard.get((word.key, False), ())
        glued = not word.gap or (end < len(self.words) and not self.words[end].gap)
        if word.key.isdecimal():
            if not speller.for_names:
                yield Edge(end, symbols, 1, True)
                yield from (Edge(end, each, 0.05, False) for each in misheard if not glued)
            if symbols == "0":
                yield Edge(end, "O", 0.05, False)
            return
        named = speller.as_written.get(word.raw) or (speller.named.get((word.key, False), []) if symbols[1:] else [])
        everyday = self._is_everyday(word)
        for rank, each in enumerate(named):
            yield Edge(end, each, 0.9 / (1 + rank), not everyday or not word.key.isascii())
        yield from (Edge(end, each, 1, True) for each in speller.alphabet.get((word.key, False), ()))
        known = bool(named) or (word.key, False) in speller.alphabet
        if not glued:
            yield from (Edge(end, each, 0.05 if len(symbols) == 1 else 0.4, False) for each in misheard)
        no_chunk = word.key in self._pack.language.number_words or self.words.end_of(self._pack.negation, at)
        if not speller.letters.issuperset(symbols) or (no_chunk and not glued):
            return
        capitals = word.raw.isupper() and word.raw != "I" and not (self._shouted and self._is_plain(word))
        if len(symbols) == 1:
            yield from [Edge(end, symbols, 1, glued or capitals or not self._is_plain(word))] * (not named)
            yield from [Edge(end, "0", 0.1, False)] * (symbols == "O" and not speller.for_names)
        elif (glued and word.key.isascii()) or (capitals and (word.key, False) not in speller.alphabet):
            yield Edge(end, symbols, 3 if known else 1, True)
        elif len(symbols) <= _LONGEST_CHUNK and word.raw.isalpha():
            firm = not (everyday or known or misheard or speller.own)
            yield Edge(end, symbols, 1 if firm else 0.1 if known or self._is_plain(word) else 0.4, firm)
        elif not known and not self._is_plain(word):
            yield Edge(end, symbols[0], 0.2, False)  # any word may stand for its first letter
            yield Edge(end, symbols, 0.3 if speller.for_names or not everyday else 0.02, False)

    def _of_phrases(self, at: int) -> Iterator[Edge]:
        speller, key = self._speller, ""
        for end in range(at + 1, min(at + _LONGEST_PHRASE + 1, len(self.words)) + 1):
            key += self.words[end - 1].key
            several = end > at + 1
            yield from (Edge(end, each, 2, False) for each in speller.unsaid.get((key, several), ()))
            if several:
                for table in (speller.named, speller.alphabet):
                    yield from (Edge(end, each, 4 * _PREFERRED, True) for each in table.get((key, True), ()))
                yield from (Edge(end, each, 1, False) for each in speller.misheard.get((key, True), ()))

    def _with_example(self, at: int) -> Iterator[Edge]:
        """In "B for Peter" it is the letter that was misheard."""
        letters = [edge for edge in self.edges[at] if edge.symbols in self._speller.letters and edge.weight > 0.3]
        for edge in letters:
            example = self.words.end_of(self._speller.as_in, edge.end)
            if not example or example == len(self.words) or len(key := self.words[example].key) < 2:
                continue
            initial, by_digit = key[0].upper(), self.words[edge.end].key.isdecimal()
            if key.isdecimal() or key in self._pack.language.number_words or (by_digit and len(key) <= 2):
                continue
            if initial == edge.symbols:
                yield Edge(example + 1, initial, 3 if by_digit else _PREFERRED, True)
            elif initial not in self._speller.letters:
                yield Edge(example + 1, edge.symbols, _PREFERRED * edge.weight, True)
            elif initial in self._pack.confusions.get(edge.symbols, ()) and len(key) > _LONGEST_CHUNK:
                yield Edge(
                    example + 1,
                    initial,
                    0.3 if any(each.firm for each in self.edges[example]) and by_digit else 3,
                    True,
                )

    def _copied(self, at: int) -> Iterator[Edge]:
        for phrase, count in self._speller.copies.items():
            if after := self.words.end_of(phrase, at):
                for edge in self.edges[after]:
                    is_a_word = len(edge.symbols) > 1 and not edge.firm  # as in "double bed"
                    if edge.symbols.strip() and edge.weight > 0.3 and not is_a_word:
                        copied = edge.symbols[0] * (count - 1) + edge.symbols
                        yield Edge(edge.end, copied, _PREFERRED * edge.weight, True)

    def _numbers(self) -> Iterator[tuple[int, Edge]]:
        """Number words, as the language's grammar of digits groups them. The longest group is preferred."""
        language = self._pack.language
        if not any(word.key.isalpha() and len(word.key) > 1 for word in self.words):
            return
        parts = [
            (at, part)
            for at, word in enumerate(self.words)
            for part in ([word.key] if word.key.isascii() else language.normaliser.words(word.raw))
        ]
        borders = [index for index, (_, part) in enumerate(parts) if not self._may_count(part)]
        for before, after in pairwise([-1, *borders, len(parts)]):
            stretch = parts[before + 1 : after][:_LONGEST_NUMBER]
            keys = [part for _, part in stretch]
            if all(key.isdecimal() or len(key) == 1 for key in keys):
                continue
            grammar, lexicon = self._speller.numbers
            pauses = frozenset(index for index, (at, _) in enumerate(stretch) if self.words[at].after_pause)
            chart = parse(grammar, lexicon.matches(keys, pauses), Budget()).get(_DIGITS, {})
            lettered = {index for index, (at, _) in enumerate(stretch) if self._names_a_letter(at)}
            for start, end in chart:
                grows = (start - 1 not in lettered and any((earlier, end) in chart for earlier in range(start))) or (
                    end not in lettered and any((start, later) in chart for later in range(end + 1, len(keys) + 1))
                )
                if not grows and not (end - start == 1 and start in lettered and keys[start].isascii()):
                    for digits in digit_strings(chart[start, end][1], keys):
                        weight = 0.7 if end - start == 1 and start in lettered else min(end - start, 3) ** 2
                        yield stretch[start][0], Edge(stretch[end - 1][0] + 1, digits, weight, True)

    def _may_count(self, key: str) -> bool:
        language = self._pack.language
        return key.isdecimal() or key in language.words_of_numbers or key in language.number_words

    def _names_a_letter(self, at: int) -> bool:
        return any(edge.symbols.isalpha() and edge.weight > 0.5 and edge.end == at + 1 for edge in self.edges[at])

    def _is_plain(self, word: Word) -> bool:
        return word.key in self._pack.not_names

    def _is_everyday(self, word: Word) -> bool:
        return self._is_plain(word) or self._pack.language.centibels.get(word.key, _EVERYDAY) < _EVERYDAY


def likeliest(readings: Readings, count: int) -> Readings:
    return dict(sorted(readings.items(), key=lambda entry: -entry[1])[:count])
