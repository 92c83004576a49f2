"""A language's folder of data: `language.yaml`, `prompts.yaml` and its JSGF grammars."""

import gzip
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from importlib.metadata import distribution
from pathlib import Path

import msgpack
from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.errors import InputError
from sokhan.language.nlu.context import Context
from sokhan.language.nlu.topics import Topics
from sokhan.language.parsing.grammar import Compiled, compile_source
from sokhan.language.parsing.jsgf import VOID, Choice, Expansion, Rule, Source, Tagged, Words, read_jsgf, walk
from sokhan.language.parsing.sounds import SoundRules
from sokhan.language.parsing.transliteration import LatinLetters
from sokhan.language.text import Normaliser
from sokhan.task.section import Variants

MODEL_RULES = ("as_", "subject")
"""How the names begin of the rules in assent.jsgf that only the assent model reads."""
PACKS = Path(__file__).parent / "packs"
PATTERNS, PARTY = "patterns", "party.party"
COMMON_CENTIBELS = 550  # a common word is said three times in a million or more

Rewrites = tuple[tuple[str, str], ...]


class Sounds(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    alike: Rewrites = ()
    faint: Rewrites = ()
    close: Rewrites = ()


class Language(BaseModel):
    """The fields are explained in docs/adding-a-language.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    folder: Path
    timezone: str | None = None
    calendar: str
    week_starts: int
    letters: dict[str, str] = {}
    rewrites: Rewrites = ()
    patterns: dict[str, str]
    sounds: Sounds = Sounds()
    name_suffixes: tuple[str, ...] = ()
    item_endings: tuple[str, ...] = ()
    label_phrases: tuple[str, ...] = ()
    label_forms: tuple[str, ...] = ("{label}",)
    kind_labels: dict[str, tuple[str, ...]] = {}
    swap_phrases: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    digits: str = "0123456789"
    weekdays: tuple[str, ...]
    months: tuple[str, ...]
    figure_orders: tuple[str, ...] = ("dmy",)
    date_format: str
    time_formats: dict[int, str]
    on_the_hour: str = ":00"
    comma: str
    last_comma: str
    after_one: Rewrites = ()
    prompts: dict[str, Variants]

    @cached_property
    def normaliser(self) -> Normaliser:
        return Normaliser(self.letters, self.rewrites)

    @cached_property
    def sound_rules(self) -> SoundRules:
        return SoundRules((self.sounds.alike, self.sounds.faint, self.sounds.close))

    @cached_property
    def common_words(self) -> frozenset[str]:
        """Words that are likelier meant as they stand than as a misspelt name."""
        return frozenset(self.centibels)

    @cached_property
    def centibels(self) -> dict[str, int]:
        """How rare each common word is: 300 for one word in a thousand, and 400 for one in ten thousand."""
        rarest_first = reversed([*enumerate(word_bands(self.folder.name))])
        return {word: rarity for rarity, band in rarest_first for word in self.normaliser.words(" | ".join(band))}

    @cached_property
    def grammars(self) -> dict[str, Source]:
        """By name. The rules of `patterns` are empty here, because the lexicon matches them."""
        files = {path.stem: read_jsgf(path.read_text("utf-8")) for path in sorted(self.folder.glob("*.gram"))}
        return files | {PATTERNS: Source(PATTERNS, (), tuple(Rule(name, VOID, True) for name in self.patterns))}

    @cached_property
    def compiled(self) -> dict[str, Compiled]:
        return {name: compile_source(name, self.grammars, self.normaliser) for name in self.grammars}

    @property
    def beside_values(self) -> tuple[str, ...]:
        """The rules that are no value of a kind, and help to read one."""
        return "times.part_of_day", "dates.part", "numbers.position", PARTY

    @cached_property
    def ordinary_words(self) -> frozenset[str]:
        return self._words_of(source for name, source in self.grammars.items() if name != "party")

    @cached_property
    def everyday_words(self) -> frozenset[str]:
        """Those that a listed name may be by accident: the grammars' own, and the ones in everyday.txt."""
        listed = re.sub("#.*", "", (self.folder / "everyday.txt").read_text("utf-8"))
        return self.ordinary_words | set(self.normaliser.words(listed))

    @cached_property
    def date_words(self) -> frozenset[str]:
        return self._words_of([self.grammars["dates"]])

    @cached_property
    def words_of_numbers(self) -> frozenset[str]:
        return self._words_of([self.grammars["numbers"]])

    @cached_property
    def number_words(self) -> frozenset[str]:
        """Those that are a number by themselves."""
        nodes = (node for rule in self.grammars["numbers"].rules for node, _ in walk(rule.expansion))
        adding = (node for node in nodes if isinstance(node, Tagged) and node.name in ("add", "times"))
        texts = (node.text for tagged in adding for node in _alternatives(tagged.item) if isinstance(node, Words))
        return frozenset(self.normaliser.key(text) for text in texts if len(text) > 1 and " " not in text)

    @cached_property
    def counting_words(self) -> list[str]:
        """What a misspelt word beside a number may have been meant for."""
        words = self.number_words.union(map(self.normaliser.key, (*self.months, *self.weekdays)))
        return sorted(word for word in words if len(word) > 2)

    @cached_property
    def context(self) -> Context:
        return Context(self.folder / "context.yaml", self.normaliser.words)

    @cached_property
    def topics(self) -> Topics:
        return Topics(self.folder / "cues.yaml", self.normaliser.words, self.context.counts)

    @cached_property
    def answers(self) -> Source:
        return read_jsgf((self.folder / "answers.jsgf").read_text("utf-8"))

    @cached_property
    def assent(self) -> Source:
        return read_jsgf((self.folder / "assent.jsgf").read_text("utf-8"))

    @cached_property
    def reply_words(self) -> frozenset[str]:
        """Those of the grammars that are compiled apart from a task's, less the rare ones of the assent model."""
        usual = tuple(rule for rule in self.assent.rules if not rule.name.startswith(MODEL_RULES))
        return self._words_of([self.answers, replace(self.assent, rules=usual)])

    @cached_property
    def has_latin(self) -> bool:
        """Whether it has a script of its own, and is also typed in Latin letters."""
        return (self.folder / "latin.yaml").exists()

    @cached_property
    def latin(self) -> LatinLetters:
        return LatinLetters(**YAML(typ="safe").load(self.folder / "latin.yaml"))

    def _words_of(self, sources: Iterable[Source]) -> frozenset[str]:
        """Holidays are names: "Martin" is no everyday word, and "Levin" is no slip for "Halloween"."""
        rules = (rule for source in sources for rule in source.rules if rule.name != "feast")
        texts = (node.text for rule in rules for node, _ in walk(rule.expansion) if isinstance(node, Words))
        return frozenset(self.normaliser.words(" | ".join(texts)))


def word_bands(code: str) -> list[list[str]]:
    """A language's common words, in a list for each centibel. Importing wordfreq's code would take half a second."""
    file = distribution("wordfreq").locate_file(f"wordfreq/data/small_{code}.msgpack.gz")
    return list(msgpack.loads(gzip.decompress(Path(str(file)).read_bytes()))[1 : COMMON_CENTIBELS + 1])


def _alternatives(expansion: Expansion) -> tuple[Expansion, ...]:
    return expansion.alternatives if isinstance(expansion, Choice) else (expansion,)


def languages() -> list[str]:
    return sorted(path.parent.name for path in PACKS.glob("*/language.yaml"))


@cache
def load_language(code: str) -> Language:
    if code not in languages():
        raise InputError(f"unknown language '{code}'; the languages are {', '.join(languages())}")
    folder = PACKS / code
    settings, prompts = (YAML(typ="safe").load(folder / f"{name}.yaml") for name in ("language", "prompts"))
    return Language(folder=folder, prompts=prompts, **settings)
