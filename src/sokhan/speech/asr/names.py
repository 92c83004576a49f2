"""What is expected of a person's name, said or spelt: the common ones in a language's `names.yaml`, or any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.dictation.slots import Part
from sokhan.language.pack import load_language
from sokhan.language.text import HALF_SPACE
from sokhan.speech.asr.rules import UNKNOWN, Body, Options, Rules, scaled, sharing

Chances = dict[str, float]

UNLISTED = 0.2  # how often a part of a name is on no list
DERIVED = 0.1  # how often a listed family name is a commoner one with another ending
AFFIXED = 0.04
SMOOTHING = 0.1  # how often a letter of an unlisted name is any at all
_STEM_BANDS = 2
_SHAPES: dict[Part, dict[tuple[str, ...], float]] = {
    "whole": {("given", "family"): 0.8, ("family",): 0.14, ("given",): 0.04, ("given", "given", "family"): 0.02},
    "first": {("given",): 0.8, ("given", "family"): 0.17, ("given", "given"): 0.03},
    "last": {("family",): 0.85, ("given", "family"): 0.15},
}


class NamesFile(BaseModel):
    """The fields are explained in docs/adding-a-language.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    given: tuple[str, ...]
    family: tuple[str, ...]
    endings: tuple[tuple[str, str], ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


class CommonNames:
    """`lists` and `rules` serve every name slot in the language. The rules for letters must be added to them."""

    def __init__(self, file: NamesFile) -> None:
        given, family = _by_band(file.given), _by_band(file.family)
        as_listed = {name.replace(HALF_SPACE, ""): name for name in family}
        stems = _by_band(file.family[:_STEM_BANDS])
        derived = [re.sub(old, new, stem) for stem in stems for old, new in file.endings if re.search(old, stem)]
        for name in derived:
            name = as_listed.get(name.replace(HALF_SPACE, ""), name)
            family[name] = family.get(name, 0) + DERIVED / len(derived)
        self.lists = {"*listed given": given, "*listed family": family}
        self.rules = rules = Rules()
        for part, names in (("given", given), ("family", family)):
            rules.define(f"*bare {part}", [((f"*listed {part}",), 1 - UNLISTED), ((UNKNOWN,), UNLISTED)])
            spelt = self._listed_letters(part, names), self._any_letters(part, names)
            rules.define(f"*spelt {part}", [((spelt[0],), 1 - UNLISTED), ((spelt[1],), UNLISTED)])
        before = sharing(((f'"{word}', "*bare given") for word in file.before), AFFIXED)
        after = sharing((("*bare family", f'"{word}') for word in file.after), AFFIXED)
        rules.define("*given", [(("*bare given",), 1), *before])
        rules.define("*family", [(("*bare family",), 1), *after, (("*bare family", "*bare family"), AFFIXED)])

    def said(self, part: Part) -> Options:
        return [(tuple(f"*{each}" for each in shape), chance) for shape, chance in _SHAPES[part].items()]

    def spelt(self, part: Part) -> Options:
        return [(tuple(f"*spelt {each}" for each in shape), chance) for shape, chance in _SHAPES[part].items()]

    def _listed_letters(self, part: str, names: Chances) -> str:
        """A rule for each way that a listed name begins."""
        following = defaultdict[str, defaultdict[Body, float]](lambda: defaultdict(float))
        for letters, chance in _spellings(names):
            for place, letter in enumerate(letters):
                following[letters[:place]][f"*letter {letter}", f"*{part} from {letters[: place + 1]}"] += chance
            following[letters][()] += chance
        for start, ways in following.items():
            self.rules.define(f"*{part} from {start}", ways.items())
        return f"*{part} from "

    def _any_letters(self, part: str, names: Chances) -> str:
        """Each letter follows the one before it as often as it does on the list."""
        following = defaultdict[str, Counter[str]](Counter)
        for letters, _ in _spellings(names):
            for letter, after in pairwise(["", *letters, ""]):
                following[letter][after] += 1
        going_on = {letter: (f"*letter {letter}", f"*{part} after {letter}") for letter in following if letter}
        for letter, counts in following.items():
            seen = scaled(((going_on.get(after, ()), count) for after, count in counts.items()), 1 - SMOOTHING)
            self.rules.define(f"*{part} after {letter}", [*seen, *sharing(going_on.values(), SMOOTHING)])
        return f"*{part} after "


@cache
def load_common_names(language: str) -> CommonNames | None:
    """None for a language whose names Whisper knows by itself."""
    file = load_language(language).folder / "names.yaml"
    return CommonNames(NamesFile(**YAML(typ="safe").load(file.read_text("utf-8")))) if file.exists() else None


def _by_band(bands: tuple[str, ...]) -> Chances:
    return {name: 1 / len(bands) / len(names) for names in map(str.split, reversed(bands)) for name in names}


def _spellings(names: Chances) -> Iterable[tuple[str, float]]:
    return ((name.replace(HALF_SPACE, ""), chance) for name, chance in names.items())
