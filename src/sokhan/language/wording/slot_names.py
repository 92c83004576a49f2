"""A language's `slot_names.yaml`: the words for a slot's name, and the rules that say what such a slot means."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import PACKS, Rewrites
from sokhan.task.section import Variants

MAX_TERM_CHARACTERS = 120
"""Longer names, descriptions and questions are not matched, so no pattern can be slow."""

_WORD_EDGE = re.compile(r"_+|\s+|(?<=[a-z])(?=[A-Z])")
_ENDINGS = re.compile(r"('s|e?s)$")


class Clues(NamedTuple):
    """What a rule may ask of a slot."""

    name: str
    kind: str
    several: bool = False
    optional: bool = False
    description: str = ""
    question: str = ""
    values: str = ""  # of a list of two, with | between
    context: str = ""  # the words of its whole task


class Meaning(BaseModel):
    """A rule. Its patterns' named groups, and `label`, are placeholders in what it gives."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str | None = None
    description: str | None = None
    question: str | None = None
    values: str | None = None
    context: str | None = None
    unless: str | None = None
    kinds: tuple[str, ...] = ()
    several: bool = False
    optional: bool = False

    label: Variants = ()
    ask: Variants = ()
    phrases: Variants = ()
    say: Variants = ()
    none: Variants = ()
    yes: Variants = ()
    no: Variants = ()
    rank: int | None = None
    runs_on: bool = False
    weekday: bool = True

    def groups(self, clues: Clues) -> dict[str, str] | None:
        """None if the rule is not about this slot."""
        if (
            (self.kinds and clues.kind not in self.kinds)
            or self.several > clues.several
            or self.optional > clues.optional
        ):
            return None
        found: dict[str, str] = {}
        for key in ("name", "description", "question", "values"):
            if (pattern := getattr(self, key)) is None:
                continue
            text = getattr(clues, key)
            match = len(text) <= MAX_TERM_CHARACTERS and re.fullmatch(pattern, text, re.IGNORECASE)
            if not match or (self.unless and re.search(self.unless, text, re.IGNORECASE)):
                return None
            found |= match.groupdict("")
        return None if self.context and not re.search(self.context, clues.context, re.IGNORECASE) else found


class SlotNames(BaseModel):
    """The fields are explained in docs/prompts.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    names_in: str | None = None
    joins: tuple[str, ...] = ()
    words: dict[str, str] = {}
    kinds: dict[str, str] = {}
    rewrites: Rewrites = ()
    opaque: str | None = None
    described: str | None = None
    tidying: Rewrites = ()
    links: tuple[str, ...] = ()
    last_choice: str = ", "
    thousands: str = ""
    meanings: tuple[Meaning, ...] = ()

    def spelt_out(self, name: str) -> str:
        """As words, with no abbreviation: "number of passengers" for `num_pax`."""
        words = [word if word.isupper() and not name.isupper() else word.lower() for word in words_in(name)]
        if not self.names_in:
            words = [self.words.get(run.lower(), run) for run in _longest_runs(words, self.words)]
        return rewritten(" ".join(words), self.rewrites)

    def translated(self, label: str) -> str | None:
        """From the language of `names_in`, if every word is known. The last noun of a compound goes first."""
        parts: list[list[str]] = [[]]
        for run in _longest_runs(label.split(), self.words):
            spellings = (run, _ENDINGS.sub("", run), run.removesuffix("s"))
            if word := next((self.words[each] for each in spellings if each in self.words), None):
                parts[-1].insert(0, word)
            elif run not in self.joins:
                return None
            if run.split()[-1] in self.joins:
                parts.append([])
        return " ".join(word for part in parts for word in part)

    def in_description(self, description: str) -> str | None:
        """The label that it amounts to, if it is a few words that name a thing."""
        found = self.described and re.fullmatch(self.described, description[:MAX_TERM_CHARACTERS], re.IGNORECASE)
        if not found:
            return None
        label = found["label"]
        return label[0].lower() + label[1:] if label[1:2].islower() else label


def words_in(name: str) -> list[str]:
    return [word for word in _WORD_EDGE.split(name) if word] or [name]


def rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites if len(text) <= MAX_TERM_CHARACTERS else ():
        text = re.sub(pattern, replacement, text)
    return text


def _longest_runs(words: list[str], known: Mapping[str, str]) -> Iterable[str]:
    """The words in order, with those that are one entry together."""
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + 3), start + 1, -1)
        end = next((end for end in ends if " ".join(words[start:end]) in known), start + 1)
        yield " ".join(words[start:end])
        start = end


@cache
def load_slot_names(code: str) -> SlotNames:
    """A language with no such file calls each slot by its name."""
    file = PACKS / code / "slot_names.yaml"
    return SlotNames(**YAML(typ="safe").load(file.read_text("utf-8"))) if file.exists() else SlotNames()
