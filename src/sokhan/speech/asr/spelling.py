"""What is expected of a name, a code or text: any words, letters by their names, and spelling alphabets."""

import re
from string import ascii_uppercase

from sokhan.language.dictation.pack import load_dictation
from sokhan.language.dictation.slots import Part
from sokhan.speech.asr.heard_language import HeardLanguage
from sokhan.speech.asr.names import load_common_names
from sokhan.speech.asr.rules import UNKNOWN, Body, Options, Rules, scaled, sharing
from sokhan.task.codes import shape_of
from sokhan.task.patterns import Pattern
from sokhan.task.slots import Slot

SPELT_NAMES, NAMING = 0.15, 0.15
SHAPELESS = 0.05  # beside a given name and a family name: any words, or any letters
IN_ORDER = 0.8  # how often a code is said from its start. The rest are later breaths, and corrections
BREATH = 0.05  # the chance of stopping short, at each place
GOES_ON = 0.8


def dictated(rules: Rules, slot: Slot, language: str, heard: HeardLanguage, part: Part = "whole") -> Options:
    """The ways to say the slot's value. What they need is added to `rules`."""
    if slot.kind == "text":
        return [(("*unknowns",), 1)]
    letters = _add_letters(rules, language, heard)
    if slot.kind == "name":
        spelt = rules.repeated("*letters", sharing(((f"*letter {each}",) for each in letters), 1), GOES_ON)
        said: Options = [(("*unknowns",), 1)]
        spelling: Options = [((spelt,), 1)]
        if names := load_common_names(language):
            rules |= names.rules
            said, spelling = (
                [*names.said(part), *scaled(said, SHAPELESS)],
                [*names.spelt(part), *scaled(spelling, SHAPELESS)],
            )
        name = rules.define(f"*{part} name", said)
        spelt = rules.define(f"*{part} name spelt", spelling)
        return [((name,), 1 - SPELT_NAMES), (("*naming", name), NAMING * ("*naming" in rules)), ((spelt,), SPELT_NAMES)]
    pattern = shape_of(slot.kind, slot.pattern, slot.length, slot.check).pattern
    name, groups = f"*code {pattern.source}", [(("*group_of_2",), 0.1), (("*group_of_3",), 0.03)]
    parts = [*scaled([((_one_of(rules, pattern.symbols),), 1), *groups], 1 - heard.stray), ((UNKNOWN,), heard.stray)]
    return [((_in_order(rules, name, pattern),), IN_ORDER), ((rules.repeated(name, parts, GOES_ON),), 1 - IN_ORDER)]


def _add_letters(rules: Rules, language: str, heard: HeardLanguage) -> list[str]:
    """Gives those in which the language's names are spelt."""
    pack, written = load_dictation(language), re.compile(f"[{heard.alphabet}]").search

    def words(ways: tuple[str, ...]) -> list[Body]:
        return [(f'"{way}',) for way in ways if written(way)]

    rules.define("*as_in", sharing(words(pack.as_in)[:3], 1))
    for letter in (*ascii_uppercase, *pack.own_letters):
        names, key_words = (
            words((pack.letters | pack.own_letters).get(letter, ())),
            words(pack.alphabet.get(letter, ())),
        )
        # The first is the usual one. Whisper writes a Latin letter as itself, and any other by its name.
        ways = [*names, *words((letter,))] if letter in pack.own_letters else [*words((letter,)), *names]
        bare = rules.define(f"*bare {letter}", [*sharing(ways[:1], 1), *sharing(ways[1:], 0.2)])
        key = rules.define(f"*key {letter}", [*sharing(key_words, 1), ((UNKNOWN,), 1)])
        rules.define(f"*letter {letter}", [((bare,), 1), ((bare, "*as_in", key), 0.15), *sharing(key_words, 0.15)])
    return [*(pack.own_letters or ascii_uppercase)]


def _one_of(rules: Rules, symbols: str) -> str:
    letters = sharing(((f"*letter {symbol}",) for symbol in symbols if symbol.isalpha()), 1)
    return rules.define(f"*one of {symbols}", [*letters, (("*digit",), any(map(str.isdecimal, symbols)))])


def _in_order(rules: Rules, name: str, pattern: Pattern) -> str:
    """Each place takes whatever any code has there."""
    state, places = pattern.start, list[str]()
    while len(places) < pattern.lengths[-1]:
        moves = pattern.moves(state)
        state, places = frozenset[int]().union(*moves.values()), [*places, "".join(moves)]
    rules.define(f"{name} {len(places)}", [((), 1)])
    for place, symbols in enumerate(places):
        options: Options = [((_one_of(rules, symbols), f"{name} {place + 1}"), 1)]
        for size, weight in ((2, 0.3), (3, 0.1)):
            if sum(any(map(str.isdecimal, each)) for each in places[place : place + size]) == size:
                options.append(((f"*group_of_{size}", f"{name} {place + size}"), weight))
        rules.define(f"{name} {place}", [*options, ((), 0.3 if place in pattern.lengths else BREATH * bool(place))])
    return f"{name} 0"
