"""Princeton WordNet 3.0, read from its database files, and the words that one of its words may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

PARTS = {"noun": "n", "adj": "a", "verb": "v"}
BROADER, INSTANCE, OPPOSITE, SIMILAR, TOPIC, USAGE = "@", "@i", "!", "&", ";c", ";u"
OFFENSIVE = {"ethnic slur", "disparagement", "obscenity"}
DERIVED = ("+", "\\")
STEP, DEFINED = 0.75, 0.5  # what is left of a link's strength after a pointer, and after a definition
MOST_STEPS = 5
SUBJECTS = (4, 9, 10)  # the fields of acts, knowledge and communication
RARE_SENSE, VERB = 0.4, 0.6  # the least weight of a sense, and the most of a verb's
# A definition names what the word is not from here on: "someone who eats no meat", "from afternoon until nightfall".
_CONTRAST = re.compile(
    r"\b(no|not|non|without|than|oppos\w+|unlike|like|resembl\w+|similar|related|between|before|after|from|until|but|"
    r"except|instead|lack\w*|free|next|preced\w+|follow\w+|substitute|contrast\w*|distinguished|compar\w+)\b|[;(]"
)

Sense = str
"""Its part of speech and its place in that file."""


class Synset(NamedTuple):
    words: tuple[str, ...]  # with their capitals
    pointers: dict[str, list[Sense]]
    definition: str
    field: int  # of meaning, as the manual page lexnames(5) numbers them
    satellite: bool  # an adjective that is a shade of another, as "huge" is of "large"


class WordNet:
    def __init__(self, folder: Path) -> None:
        header = (line for line in (folder / "data.noun").read_text("utf-8").splitlines() if line.startswith(" "))
        self.licence = [line.strip().partition(" ")[2] for line in header]
        self.synsets: dict[Sense, Synset] = {}
        self.senses: dict[str, dict[Sense, float]] = defaultdict(dict)
        """By word in small letters, each with a weight that is 1 for the commonest in its part of speech."""
        for name, part in PARTS.items():
            for line in _lines(folder / f"data.{name}"):
                self.synsets[part + line[:8]] = _synset(line)
            for word, _, count, *rest in map(str.split, _lines(folder / f"index.{name}")):
                ranked, *places = rest[-int(count) - 1 :]  # the senses after these are in no order
                for rank, place in enumerate(places, 1):
                    weight = max(min(rank, int(ranked) + 1) ** -0.5, RARE_SENSE) * (VERB if part == "v" else 1)
                    self.senses[word.replace("_", " ")][part + place] = weight
        self.senses = dict(self.senses)
        self._near = cache(self._near_sense)
        self._kinds, self._families = cache(self._kinds_of), cache(self._families_of)

    def is_plain(self, word: str) -> bool:
        """Whether it is more than a name or an abbreviation."""
        return any(word in self.synsets[sense].words for sense in self._kinds(word))

    def links(self, word: str) -> dict[str, float]:
        """The words for the same thing, for its kind or for its subject, each with a strength up to 1."""
        found: dict[str, float] = {}
        for sense, weight in self._kinds(word).items():
            for other, strength, direct in self._near(sense):
                if weight * strength > found.get(other, 0) and (direct or not self._are_rivals(word, other)):
                    found[other] = weight * strength
        barred = {word, *self._opposites(word)}
        return {other: strength for other, strength in found.items() if other not in barred}

    def _are_rivals(self, word: str, other: str) -> bool:
        """Two of one kind, as Thai and Chinese are."""
        return not self._families(word).isdisjoint(self._families(other))

    def _kinds_of(self, word: str) -> dict[Sense, float]:
        """Its senses, but for names and insults."""
        return {
            sense: weight
            for sense, weight in self.senses.get(word, {}).items()
            if INSTANCE not in self.synsets[sense].pointers
            and all(OFFENSIVE.isdisjoint(self.synsets[usage].words) for usage in self._pointed(sense, USAGE))
        }

    def _families_of(self, word: str) -> set[Sense]:
        return {parent for sense in self._kinds(word) if sense[0] == "n" for parent in self._pointed(sense, BROADER)}

    def _opposites(self, word: str) -> set[str]:
        senses = (each for sense in self._kinds(word) for each in (sense, *self._heads(sense)))
        far = (other for each in senses for other in self._pointed(each, OPPOSITE))
        return {
            name for each in far for shade in (each, *self._pointed(each, SIMILAR)) for name, _ in self._words(shade)
        }

    def _near_sense(self, sense: Sense) -> list[tuple[str, float, bool]]:
        """Words with their strengths, and whether each is a name for this very sense or for its kind."""
        found = [(word, strength, True) for word, strength in self._broader(sense)]
        topics = [topic for topic in self._pointed(sense, TOPIC) if self.synsets[topic].field in SUBJECTS]
        for other in (*self._pointed(sense, *DERIVED), *topics):
            found += [(word, STEP * weight, False) for word, weight in self._words(other)]
        return found + [(word, DEFINED, False) for word in self._subjects(sense)]

    def _broader(self, sense: Sense) -> Iterator[tuple[str, float]]:
        """A name has none: a Canadian is a kind of American to WordNet, and to no caller."""
        level, named = [sense], self.synsets[sense].words[0].istitle()
        for steps in range(1 + (0 if named else MOST_STEPS if sense[0] == "n" else 1)):
            yield from ((word, STEP**steps * weight) for each in level for word, weight in self._words(each))
            level = [parent for each in level for parent in (*self._pointed(each, BROADER), *self._heads(each))]

    def _subjects(self, sense: Sense) -> Iterator[str]:
        """What its definition says that it belongs to. A pizza is Italian, but is no cheese."""
        for written in re.findall("[A-Za-z]{3,}", _CONTRAST.split(self.synsets[sense].definition)[0]):
            word = written.lower()
            if word != written:
                yield from [word] * any(each[0] == "a" for each in self._kinds(word))
            elif nouns := [each for each in self._kinds(word) or self._kinds(word.removesuffix("s")) if each[0] == "n"]:
                for each in (nouns[0], *self._pointed(nouns[0], *DERIVED)):
                    if self.synsets[each].field in SUBJECTS:
                        yield from (name for name, _ in self._words(each) if name[:4] == word[:4])

    def _words(self, sense: Sense) -> Iterator[tuple[str, float]]:
        return ((word.lower(), self.senses[word.lower()][sense]) for word in self.synsets[sense].words)

    def _heads(self, sense: Sense) -> list[Sense]:
        return self._pointed(sense, SIMILAR) if self.synsets[sense].satellite else []

    def _pointed(self, sense: Sense, *pointers: str) -> list[Sense]:
        return [other for each in pointers for other in self.synsets[sense].pointers.get(each, ())]


def _lines(file: Path) -> list[str]:
    return [line for line in file.read_text("utf-8").splitlines() if not line.startswith(" ")]  # that is its licence


def _synset(line: str) -> Synset:
    """The format is in the manual page wndb(5)."""
    head, _, definition = line.partition(" | ")
    fields = head.split()
    last = 4 + 2 * int(fields[3], 16)
    pointers = defaultdict(list)
    for at in range(last + 1, last + 1 + 4 * int(fields[last]), 4):
        if fields[at + 2] in PARTS.values():
            pointers[fields[at]].append(fields[at + 2] + fields[at + 1])
    words = tuple(word.partition("(")[0].replace("_", " ") for word in fields[4:last:2])
    return Synset(words, dict(pointers), re.sub(r"^\(|\)", "", definition), int(fields[1]), fields[2] == "s")
