"""A language's words for spelling, naming and correcting: its `dictation.yaml`."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import permutations
from typing import Literal

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import Language, load_language
from sokhan.language.text import HALF_SPACE
from sokhan.language.word_keys import phrase_pattern, word_key

Table = dict[str, tuple[str, ...]]
"""Symbols, each with the ways to say it."""
EditKind = Literal["place", "start", "end", "swap", "double", "single", "without", "with"]
Unit = Literal["letter", "digit", "any"]

_SAME, _ALIKE, _RHYMES = 0.12, 0.04, 0.01  # the chance that one is heard for the other


class NameWords(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    plain_labels: tuple[str, ...]
    first: tuple[str, ...]
    last: tuple[str, ...]
    cues: str
    weak_cues: str
    faint_cues: str
    cues_after: str
    not_after: tuple[str, ...]
    titles: tuple[str, ...]
    particles: tuple[str, ...]
    suffixes: tuple[str, ...]
    capitals: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()
    also_names: str
    not_names: str
    not_name_forms: str = "(?!)"


class DictationPack(BaseModel):
    """The fields are explained in docs/dictation.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    letters: Table
    alphabet: Table
    own_letters: Table = {}
    misheard: Table
    sound_same: tuple[str, ...]
    sound_alike: tuple[str, ...]
    rhyme: tuple[str, ...]
    spelt_alike: tuple[str, ...]
    as_in: tuple[str, ...]
    zeros: tuple[str, ...]
    copies: dict[str, int]
    word_breaks: tuple[str, ...]
    silent: tuple[str, ...]
    not_codes: str
    apart: tuple[str, ...] = ()
    lead_in: str
    refusal: str
    approval: str
    negation: str
    tail: str
    stand_in: str
    nothing: str
    no_change: str
    leaving: str
    labelled: tuple[str, ...]
    labelled_text: tuple[str, ...]
    code_labels: tuple[str, ...]
    names: NameWords
    ordinals: dict[str, int]
    units: dict[str, Unit]
    counts: dict[str, int]
    corrections: dict[EditKind, tuple[str, ...]]

    def __hash__(self) -> int:
        return hash(self.code)

    @property
    def language(self) -> Language:
        return load_language(self.code)

    def key(self, text: str) -> str:
        """Case, accents and spaces folded away, with none of the language's rewrites."""
        return word_key(self.code, text)

    def phrase(self, source: str) -> re.Pattern[str]:
        """A regular expression for whole words, to be run on their keys."""
        return phrase_pattern(self.code, source)

    def either(self, phrases: Iterable[str]) -> str:
        """The source of a regular expression for any of these, longest first."""
        keyed = {" ?".join(filter(None, map(self.key, re.split(rf"[\s{HALF_SPACE}_-]", each)))) for each in phrases}
        return "|".join(sorted(filter(None, keyed), key=lambda each: (-len(each), each))) or "(?!)"

    def listed(self, words: tuple[str, ...] | str) -> frozenset[str]:
        return _listed(self.code, words)

    @cached_property
    def not_names(self) -> frozenset[str]:
        language = self.language
        dates = map(self.key, (*language.weekdays, *language.months))
        return self.listed(self.names.not_names).union(dates, language.number_words) - self.also_names

    @cached_property
    def also_names(self) -> frozenset[str]:
        return self.listed(self.names.also_names)

    @cached_property
    def confusions(self) -> dict[str, dict[str, float]]:
        """For each symbol, the chance of hearing each of those that are like it."""
        table: dict[str, dict[str, float]] = {}
        for groups, chance in ((self.rhyme, _RHYMES), (self.sound_alike, _ALIKE), (self.sound_same, _SAME)):
            for meant, heard in (pair for group in groups for pair in permutations(group, 2)):
                table.setdefault(meant, {})[heard] = chance
        return table


@cache
def load_dictation(code: str) -> DictationPack:
    return DictationPack(code=code, **YAML(typ="safe").load(load_language(code).folder / "dictation.yaml"))


@cache
def _listed(code: str, words: tuple[str, ...] | str) -> frozenset[str]:
    return frozenset(word_key(code, word) for word in (words.split() if isinstance(words, str) else words))
