"""The terms that a call is found by, and those that a search asks for. Both are spelt alike, with a space each side."""

import re
from collections.abc import Iterable, Iterator

from sokhan.call.call_back import DIGITS
from sokhan.language.text import Normaliser
from sokhan.line.caller_id import telephone_number
from sokhan.line.privacy import MASK
from sokhan.task.cells import day_in_figures

Wanted = list[list[str]]
"""A call is found if it holds each of the parts in any one of these."""

MOST_WORDS = 10
_NOT_A_SYMBOL, _BREAK = re.compile(r"[\W_]+"), re.compile(r"[\s,;/|]+|(?<=[^\W\d])[-\u200c](?=[^\W\d])")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def terms_of(normaliser: Normaliser, references: Iterable[str], values: Iterable[object]) -> str:
    """`values` include the caller's number."""
    texts = [*_texts(values)]
    folded = [normaliser.folded(text) for text in (*references, *texts)]
    terms = [symbols for text in folded for symbols in (_symbols(text), *_words(text))]
    terms += [f"#{number}#" for text in texts if (number := _number(normaliser.folded(text)))]
    return f" {' '.join(filter(None, dict.fromkeys(terms)))} "


def wanted_by(normaliser: Normaliser, query: str) -> Wanted:
    """One number may have a country's code or an area's that the other lacks, so either may be the other's end."""
    text = normaliser.folded(query).strip()
    if day := day_in_figures(text):
        return [[f" {day:%Y%m%d} "]]
    ways = [[f" {symbols} "] for symbols in [_symbols(text)] if symbols]
    if number := _number(text):
        local = f"{number[-DIGITS.start :]}# "
        ends = (number[start:] for start in range(1, len(number) - DIGITS.start + 1))
        return [*ways, [local, f"{number}# "], *([local, f" #{end}# "] for end in ends)]
    words = [f" {word} " for word in _words(text)[:MOST_WORDS]]
    return [*ways, words] if len(words) > 1 else ways


def _texts(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list):
            yield from _texts(value)
        elif value not in (None, MASK) and not isinstance(value, bool):
            yield str(value)


def _symbols(text: str) -> str:
    return _NOT_A_SYMBOL.sub("", text)


def _words(text: str) -> list[str]:
    return [symbols for word in _BREAK.split(text) if (symbols := _symbols(word))]


def _number(text: str) -> str | None:
    """Without the zeros that are dialled first."""
    digits = None if _ISO_DATE.fullmatch(text) else telephone_number(text.replace("(0)", ""))
    return digits.lstrip("0") if digits and len(digits.lstrip("0")) in DIGITS else None
