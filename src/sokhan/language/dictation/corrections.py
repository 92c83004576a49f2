"""Corrections a letter at a time: "with a K", "B not D", "the last digit is 5", "double L"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from sokhan.language.dictation.name_decoding import name_prior
from sokhan.language.dictation.name_forms import capitalised, likeness
from sokhan.language.dictation.pack import DictationPack, EditKind, Unit
from sokhan.language.dictation.spelling import Readings, Spelling
from sokhan.language.dictation.words import Span, Words

_MOST_SYMBOLS = 4
_OF_A_UNIT = {"letter": str.isalpha, "digit": str.isdecimal, "any": str.isalnum}


class Edit(NamedTuple):
    kind: EditKind
    span: Span
    new: str = ""
    old: str = ""
    place: int = 0  # from 1, or from -1 at the end
    unit: Unit = "any"


def find_edit(words: Words, for_names: bool) -> Edit | None:
    pack = words.pack
    for kind, source in _templates(pack, for_names):
        for match in words.matches(source):
            named = {name: text for name, text in match.groupdict().items() if text}
            new, old = (_symbols(words, match, group, for_names) for group in ("new", "old"))
            if new is None or old is None or _runs_on(words, words.span(match)[1]):
                continue
            place, unit = (pack.key(named.get(group, "")) for group in ("place", "unit"))
            return Edit(
                kind,
                words.span(match),
                new or named.get("plural", "")[:1].upper(),
                old,
                next((number for name, number in pack.ordinals.items() if pack.key(name) == place), 0),
                next((each for name, each in pack.units.items() if pack.key(name) == unit), "any"),
            )
    return None


def _runs_on(words: Words, end: int) -> bool:
    """Whether the last letter is the start of a phrase instead, as in "with a child"."""
    goes_on = end < len(words) and not words[end].after_pause and not words.end_of(words.pack.tail, end)
    return goes_on and words[end - 1].key in words.pack.not_names and not words[end - 1].raw.isupper()


def _symbols(words: Words, match: re.Match[str], group: str, for_names: bool) -> str | None:
    if not match.groupdict().get(group):
        return ""
    said = Words(words.written(*words.span(match, group)), words.pack)
    if len(said) == 1 and len(said[0].key) == 1 and said[0].raw not in words.pack.own_letters:
        symbol = said[0].key.upper()
        return symbol if symbol.isascii() or for_names else None
    return next(iter(Spelling(said, for_names).readings((0, len(said)))), None)


@cache
def _templates(pack: DictationPack, for_names: bool) -> list[tuple[EditKind, str]]:
    tables = [pack.own_letters] if for_names and pack.own_letters else [pack.letters, pack.alphabet]
    names = pack.either(name for table in tables for names in table.values() for name in names)
    letter = rf"(?:{names}|[^\W\d_])(?: (?:{pack.either(pack.as_in)}) [^\W\d_]{{3,}})?"
    if for_names:
        pairs = {each for group in pack.spelt_alike for each in group.split() if len(each) > 1}
        symbol = f"{letter}|{pack.either(pairs)}"
    else:
        symbol = rf"{letter}|\d{{1,{_MOST_SYMBOLS}}}|(?:{pack.either([*pack.language.number_words, *pack.zeros])})\w?"
    symbols = f"(?:{symbol})(?: (?:{symbol})){{0,{_MOST_SYMBOLS - 1}}}"
    groups = {
        "new": symbols,
        "old": symbols,
        "plural": r"[^\W\d_] ?s?",
        "place": pack.either(pack.ordinals),
        "unit": pack.either(pack.units),
        "count": pack.either(pack.counts),
    }
    kinds = [kind for kind in pack.corrections if for_names or kind in ("place", "start", "end", "swap")]
    return [
        (kind, re.sub(r"\{([a-z]+)\}", lambda name: f"(?P<{name[1]}>{groups[name[1]]})", template))
        for kind in kinds
        for template in pack.corrections[kind]
    ]


def edited_code(edit: Edit, code: str) -> list[str]:
    """Each code that the edit could mean."""
    return list(dict.fromkeys(_replaced(edit, code)))


def edited_name(edit: Edit, name: str, pack: DictationPack, may_stand: bool) -> Readings:
    """Each name that the edit could mean, with a score. If it `may_stand`, the name may be right as it is."""
    words, scores = name.split(), dict[str, float]()
    for index in [len(words) - 1 if edit.place < 0 else 0] if edit.kind == "place" else range(len(words)):
        word = words[index]
        for spelt, weight in _respelt(edit, word.upper(), pack):
            if spelt and (may_stand or spelt != word.upper()):
                written = word if spelt == word.upper() else capitalised(spelt.lower(), pack)
                gain = name_prior(pack.key(spelt), pack) / name_prior(pack.key(word), pack) ** 0.5
                whole = " ".join([*words[:index], written, *words[index + 1 :]])
                scores[whole] = max(scores.get(whole, 0), weight * gain * likeness(word, spelt, pack) ** 6)
    return scores


def _replaced(edit: Edit, text: str) -> Iterator[str]:
    new = edit.new
    if edit.kind == "swap":
        starts = (at for at in range(len(text)) if text.startswith(edit.old, at))
        yield from (text[:at] + new + text[at + len(edit.old) :] for at in starts)
        return
    unit = edit.unit if all(map(_OF_A_UNIT[edit.unit], new)) else "any"
    places = [at for at, symbol in enumerate(text) if _OF_A_UNIT[unit](symbol)]
    place = {"start": 1, "end": -1}.get(edit.kind, edit.place)
    first = place - 1 if place > 0 else len(places) + place + 1 - len(new)
    if 0 <= first <= len(places) - len(new):
        yield text[: places[first]] + new + text[places[first] + len(new) :]


def _respelt(edit: Edit, word: str, pack: DictationPack) -> Iterator[tuple[str, float]]:
    new = edit.new
    if edit.kind in ("place", "start", "end", "swap"):
        yield from ((each, 1) for each in _replaced(edit, word))
    if edit.kind == "end" and not word.endswith(new) and not edit.old:
        yield word + new, 1
    if edit.kind in ("double", "single"):
        for run in re.finditer(f"(?:{re.escape(new)})+", word):
            at_the_start = 1e-3 if run.start() == 0 else 1
            yield word[: run.start()] + new * (1 + (edit.kind == "double")) + word[run.end() :], at_the_start
    if edit.kind == "without":
        yield from ((each, 1) for each in _replaced(edit._replace(kind="swap"), word))
    if edit.kind == "with":
        if new in word:
            yield word, 3
        alike = {old for group in pack.spelt_alike for old, other in permutations(group.split(), 2) if other == new}
        for old in sorted(alike):
            for each in _replaced(edit._replace(kind="swap", old=old), word):
                yield each, 1.2 if each.startswith(new) else 1
        for at in range(1, len(word) + 1):
            if new not in (word[at - 1], word[at : at + 1]):
                yield word[:at] + new + word[at:], 0.2 if at == len(word) else 0.05
