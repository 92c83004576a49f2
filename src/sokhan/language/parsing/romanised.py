"""Reads a sentence that was typed in Latin letters as the words that it stands for: "az tehran" as «از تهران»."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from sokhan.language.acts import Hypothesis
from sokhan.language.pack import COMMON_CENTIBELS, Language, load_language, word_bands
from sokhan.language.parsing.chart import Budget
from sokhan.language.parsing.grammar import Reading
from sokhan.language.parsing.lexicon import Lexicon, Match
from sokhan.language.parsing.misheard import sound_reading
from sokhan.language.parsing.sounds import MAX_NAME_WORDS, Near
from sokhan.language.parsing.transliteration import MAX_COST, LatinLetters, Spellings
from sokhan.language.text import Sentence

# Readings are weighed in centibels, as word frequencies are: 100 more is ten times less likely.
A_COST = 500  # what a way of typing that costs 1 adds
EXPECTED, EXPECTED_BONUS = 450, 100  # a task's own word is no rarer than the first, and gains the second
UNKNOWN, FIXED = 700, 150
HOME_BONUS = 250  # callers mostly write the line's language
VARIETY = 80  # a word's frequency is shared among the ways of typing it
COST_A_LETTER = 0.1  # short words have many neighbours, so they must be typed more exactly
PLAIN_COST = 0.1  # up to which a reading is not in doubt
TIE = 0.15  # names that are this close in cost are offered as a choice
MAX_WORD_LETTERS, MAX_NUMBER_LETTERS = 24, 12
LETTER_STEPS = 300  # what reading a letter costs, beside a step of parsing

_LATIN = re.compile(r"[A-Za-z]")
_APOSTROPHE = re.compile(r"(?<=[a-z])['`‘’ʻʼ](?=[a-z])")
_WORD = re.compile(r"(?<![^\W\d])[a-z]+(?!\w)")  # the "ta" of "3ta", but not the "ab" of "ab12"
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}|([ae])\2$")
_GAP = re.compile(r"[ -]+")


class _Reading(NamedTuple):
    rarity: float
    cost: float
    written: str
    rivalled: bool = False  # a commoner word is typed just so: "ali" is «علی» more often than «عالی»


class _Piece(NamedTuple):
    words: Sequence[re.Match[str]]
    reading: _Reading | None
    spellings: Sequence[tuple[str, float]] = ()  # of the listed names that it may be, each with its cost
    homophone: str | None = None  # a word that is no name, and is typed so too


class RomanisedReader:
    """Nothing is worked out until a sentence needs it."""

    def __init__(
        self,
        names: Mapping[str, Mapping[tuple[str, ...], str]],
        terminals: Mapping[str, tuple[str, ...]],
        lexicon: Lexicon,
        language: Language,
    ) -> None:
        self._names, self._terminals, self._lexicon, self._language = names, terminals, lexicon, language
        self._word = lru_cache(maxsize=4096)(self._best_word)

    def applies(self, text: str) -> bool:
        return self._language.has_latin and _LATIN.search(text) is not None

    def written(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """In the language's own script, as far as they can be read."""
        budget = Budget()
        return [
            replace(one, text=self._rewrite(one.text, budget)[0]) if self.applies(one.text) else one
            for one in hypotheses
        ]

    def read(self, text: str, budget: Budget) -> tuple[Sentence, list[Match], list[Match]]:
        """The sentence, its matches, and apart from them the names that are in doubt, as if matched by sound."""
        written, pieces = self._rewrite(text, budget)
        guessed = not all(map(self._is_sure, pieces)) or self._is_all_rival(pieces)
        sentence = replace(self._language.normaliser.sentence(written), guessed=guessed)
        named = {piece.reading.written.replace(" ", ""): piece for piece in pieces if piece.reading and piece.spellings}
        as_typed, sure, doubtful = set(self._language.normaliser.words(text)), [], []
        for match in self._lexicon.matches(sentence.words, sentence.pauses):
            symbol, start, end, (_, marks) = match
            doubt, words = None, sentence.words[start:end]
            if symbol in self._names and (piece := named.get("".join(words))):
                doubt = self._doubted(piece, self._names[symbol])
            elif symbol in self._names and guessed and not as_typed.issuperset(words):  # other words add up to it
                doubt = sound_reading([Near(MAX_COST, 1, marks[0].tag.value)], real=True)
            if doubt:
                doubtful.append((symbol, start, end, doubt))
            else:
                sure.append(match)
        return sentence, sure, doubtful

    def _is_sure(self, piece: _Piece) -> bool:
        """Some word of the language fits most letters, so only one that the task expects is beyond doubt."""
        if not piece.reading or piece.reading.cost > PLAIN_COST or piece.reading.rivalled:
            return False
        return bool(piece.spellings) or self._expected.issuperset(piece.reading.written.split())

    def _is_all_rival(self, pieces: Sequence[_Piece]) -> bool:
        letters, typed = self._letters, {word[0] for piece in pieces for word in piece.words}
        listed = letters.shared.union(letters.words, letters.alone)
        return typed <= _rival_words(letters.rival).keys() and bool(typed) and typed.isdisjoint(listed)

    def _doubted(self, piece: _Piece, listed: Mapping[tuple[str, ...], str]) -> Reading | None:
        spelt = [(name, cost) for each, cost in piece.spellings if (name := listed.get(tuple(each.split())))]
        close = [(name, cost) for name, cost in spelt if cost - spelt[0][1] <= TIE]
        if not close or (close[0][1] <= PLAIN_COST and len(dict(close)) == 1 and not piece.homophone):
            return None
        near = [Near(cost, cost / MAX_COST, name) for name, cost in close]
        return sound_reading(near, real=piece.homophone in self._expected)

    def _rewrite(self, text: str, budget: Budget) -> tuple[str, list[_Piece]]:
        as_typed = self._language.normaliser.words(text)
        own = {word for _, start, end, _ in self._lexicon.matches(as_typed) for word in as_typed[start:end]}
        text = _APOSTROPHE.sub("", self._language.normaliser.folded(text))
        runs = _runs(text, own)
        if (steps := LETTER_STEPS * sum(len(word[0]) for run in runs for word in run)) > budget.left / 2:
            return text, [_Piece(run, None) for run in runs]
        budget.spend(steps)
        pieces = [piece for run in runs for piece in self._pieces(run)]
        if runs and len(runs[0]) == 1 and not runs[0][0].start() and (alone := self._letters.alone.get(runs[0][0][0])):
            pieces[0] = _Piece(runs[0], _Reading(FIXED, 0, alone))
        rival = _rival_words(self._letters.rival)
        as_rival = sum(rival.get(word[0], UNKNOWN) for piece in pieces for word in piece.words)
        as_own = sum(piece.reading.rarity + VARIETY if piece.reading else UNKNOWN for piece in pieces)
        if as_rival + HOME_BONUS < as_own:  # the "do" of "do you have any" is no «دو»
            pieces = [_in_rival(piece, rival) for piece in pieces]
        for piece in reversed(pieces):
            if piece.reading:
                text = text[: piece.words[0].start()] + piece.reading.written + text[piece.words[-1].end() :]
        return text, pieces

    def _pieces(self, run: Sequence[re.Match[str]]) -> list[_Piece]:
        """The likeliest way to cut a run of words into names and other words."""
        best: dict[int, tuple[float, list[_Piece]]] = {0: (0, [])}
        for start, word in enumerate(run):
            rarity, pieces = best[start]
            for piece in (_Piece([word], self._word(word[0])), *self._names_from(run[start : start + MAX_NAME_WORDS])):
                end, total = start + len(piece.words), rarity + (piece.reading.rarity if piece.reading else UNKNOWN)
                if end not in best or total <= best[end][0]:
                    best[end] = total, [*pieces, piece]
        return best[len(run)][1]

    def _names_from(self, words: Sequence[re.Match[str]]) -> Iterator[_Piece]:
        typed = " ".join(word[0] for word in words)
        found = (each for each in self._listed.beginning(typed) if _is_near(typed[: each[0]], each[2]))
        for end, group in groupby(sorted(found, key=lambda each: each[0]), lambda each: each[0]):
            spellings = [(spelling, cost) for _, spelling, cost in group]
            (spelling, cost), count = spellings[0], typed[:end].count(" ") + 1
            reading = _Reading(self._rarity(spelling, expected=True) + A_COST * cost, cost, spelling)
            other = self._word(typed[:end]) if count == 1 else None
            if other and other.written.replace(" ", "") in {each.replace(" ", "") for each, _ in spellings}:
                other = None
            homophone = other.written if other and other.cost <= cost else None
            if other and homophone and homophone not in self._expected and cost <= PLAIN_COST:
                reading = reading._replace(rarity=min(reading.rarity, other.rarity))  # or it could never be typed
            yield _Piece(words[:count], reading, spellings, homophone)

    def _best_word(self, typed: str) -> _Reading | None:
        if (short := _DRAWN_OUT.sub(r"\1\2", typed)) != typed:  # "baleee"
            plain = self._word(short)
            if plain and plain.cost <= PLAIN_COST and plain.written in self._expected:
                return plain
        if typed in self._letters.words:
            return _Reading(FIXED, 0, self._letters.words[typed])
        if not 1 < len(typed) <= MAX_WORD_LETTERS:
            return None
        found = (each for spellings in (self._own, _common(self._code)) for each in spellings.beginning(typed))
        costs: dict[str, float] = {}
        for _, spelling, cost in sorted(found, key=lambda each: each[2]):
            if _is_near(typed, cost):
                costs.setdefault(spelling.replace(" ", ""), cost)
        # Of the task's own words the closest wins, however common: "doroste" is «درسته», not «درست» with an ezafe.
        closest = min((cost for word, cost in costs.items() if word in self._expected), default=MAX_COST)
        others = [self._rarity(word, False) for word, cost in costs.items() if not cost and word not in self._expected]
        commonest = min(others, default=COMMON_CENTIBELS)
        readings = [
            _Reading(self._rarity(word, own) + A_COST * cost, cost, word, commonest < self._rarity(word, False))
            for word, cost in costs.items()
            if not (own := word in self._expected) or cost == closest
        ]
        return min([*readings, *(self._joined(typed) if closest > PLAIN_COST else ())], default=None)

    def _joined(self, typed: str) -> Iterator[_Reading]:
        """A number is often typed as one word with what follows it: "dota", "bisto panj"."""
        counted, numbers = self._language.words_of_numbers.union(self._letters.counted), _numbers(self._code)
        heads = (typed[:end] for end in range(2, len(typed[:MAX_NUMBER_LETTERS])))
        for cut, number, cost in (each for head in heads for each in numbers.beginning(head, PLAIN_COST)):
            rests = [(self._word(typed[cut:]), "")]
            if link := self._letters.links.get(typed[cut]):
                rests.append((self._word(typed[cut + 1 :]), link))
            for rest, link in rests:
                if rest and cost + rest.cost <= PLAIN_COST and counted.issuperset(rest.written.split()):
                    yield _Reading(EXPECTED, cost + rest.cost, " ".join(filter(None, (number, link, rest.written))))

    def _rarity(self, word: str, expected: bool) -> float:
        rarity = self._language.centibels.get(word, COMMON_CENTIBELS)
        return min(rarity, EXPECTED) - EXPECTED_BONUS if expected else rarity

    @property
    def _code(self) -> str:
        return self._language.folder.name

    @property
    def _letters(self) -> LatinLetters:
        return self._language.latin

    @cached_property
    def _own_spellings(self) -> set[str]:
        """The grammars' words, and those that are written with a half space and typed as one."""
        phrases = [*self._terminals.values(), *((word,) for word in self._language.reply_words)]
        return {" ".join(words) for words in phrases} | {word for words in phrases for word in words}

    @cached_property
    def _expected(self) -> frozenset[str]:
        return frozenset(spelling.replace(" ", "") for spelling in self._own_spellings)

    @cached_property
    def _own(self) -> Spellings:
        return Spellings(self._own_spellings, self._letters)

    @cached_property
    def _listed(self) -> Spellings:
        return Spellings((" ".join(words) for listed in self._names.values() for words in listed), self._letters)


def _runs(text: str, own: Container[str]) -> list[list[re.Match[str]]]:
    """The Latin words that only spaces and hyphens part. Those that the task has as they are stay out."""
    runs: list[list[re.Match[str]]] = []
    for word in (each for each in _WORD.finditer(text) if each[0] not in own):
        if not (runs and _GAP.fullmatch(text, runs[-1][-1].end(), word.start())):
            runs.append([])
        runs[-1].append(word)
    return runs


def _is_near(typed: str, cost: float) -> bool:
    return cost <= COST_A_LETTER * (len(typed) - 1) + 1e-9


def _in_rival(piece: _Piece, rival: Mapping[str, int]) -> _Piece:
    """In a sentence of the other language only a name is read, as in "Yazd please", and that with doubt."""
    is_plain = bool(piece.spellings) and piece.spellings[0][1] <= PLAIN_COST
    if is_plain and all(rival.get(word[0], UNKNOWN) > EXPECTED for word in piece.words):
        return piece._replace(homophone=piece.words[0][0])
    return _Piece(piece.words, None)


@cache
def _rival_words(code: str) -> dict[str, int]:
    return {word.replace("'", ""): rarity for rarity, band in reversed([*enumerate(word_bands(code))]) for word in band}


@cache
def _common(code: str) -> Spellings:
    language = load_language(code)
    return Spellings(language.common_words, language.latin)


@cache
def _numbers(code: str) -> Spellings:
    language = load_language(code)
    return Spellings(language.number_words, language.latin)
