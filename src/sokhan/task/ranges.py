"""What a caller may want of a column besides one value, written as text so that it travels as a value does.

`>08:00` and `<=20` are bounds, `>=08:00 <12:00` is two of them, and `~08:00` means the nearer the better.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sokhan.task.search import Cell
from sokhan.task.slots import SlotValue

ANY = "*"
"""The caller does not mind. No listed value can be this, as it has no letter or digit."""
NEAR = "~"
_BOUND = re.compile(r"([<>]=?|~)(\S+)")


class Bound(NamedTuple):
    sign: str
    value: Cell


def written(bounds: Iterable[Bound]) -> str:
    """The lower bound comes first."""
    return " ".join(f"{sign}{value}" for sign, value in sorted(bounds, key=lambda bound: bound.sign, reverse=True))


def bound_texts(text: str) -> list[tuple[str, str]]:
    """Each sign with what follows it. Empty unless the whole text is one bound, or a lower and an upper."""
    found = [_BOUND.fullmatch(part) for part in text.split()]
    bounds = [(each[1], each[2]) for each in found if each]
    fits = len(found) == 1 or sorted(sign[0] for sign, _ in bounds) == ["<", ">"]
    return bounds if fits and all(found) else []


def bounds_of(kind: str, value: SlotValue | Cell) -> list[Bound]:
    """Empty for a plain value."""
    if kind not in ("number", "date", "time") or not isinstance(value, str):
        return []
    return [Bound(sign, _number(text) if kind == "number" else text) for sign, text in bound_texts(value)]


def _number(text: str) -> int | float:
    return float(text) if "." in text else int(text)
