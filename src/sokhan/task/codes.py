"""What a `code` or `digits` slot accepts: its pattern or length, and its built-in check."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sokhan.task.patterns import ANY_CODE, Pattern, compile_pattern


def _national_id(code: str) -> bool:
    """The last digit checks the other nine, modulo 11. One digit ten times over passes that, and is nobody's."""
    remainder = sum(int(digit) * (10 - place) for place, digit in enumerate(code[:9])) % 11
    return int(code[9]) == (remainder if remainder < 2 else 11 - remainder) and len(set(code)) > 1


def _luhn(code: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(code)))
    return sum(number // 10 + number % 10 for number in weighted) % 10 == 0 and len(set(code)) > 1


class Check(NamedTuple):
    length: int
    passes: Callable[[str], bool]


CHECKS = {
    "iran_national_id": Check(10, _national_id),
    "iran_mobile": Check(11, lambda code: code.startswith("09")),
    "card": Check(16, _luhn),
}
_MOBILE_FROM_ABROAD = re.compile(r"(?:0098|98)?(9\d{9})")


class Shape(NamedTuple):
    pattern: Pattern
    check: str | None = None

    def usual(self, symbols: str) -> str:
        """A mobile number as it is dialled within Iran, and anything else as it is."""
        abroad = self.check == "iran_mobile" and _MOBILE_FROM_ABROAD.fullmatch(symbols)
        return f"0{abroad[1]}" if abroad else symbols

    def takes(self, code: str) -> bool:
        if not self.pattern.matches(code):
            return False
        check = CHECKS.get(self.check or "")
        return not check or (len(code) == check.length and code.isdecimal() and check.passes(code))

    def begins(self, symbols: str) -> bool:
        """Whether a longer value may start so."""
        from_abroad = self.check == "iran_mobile" and re.fullmatch(r"009?|(?:00)?98(9\d{0,8})?", symbols)
        return bool(from_abroad) or self.pattern.may_go_on(symbols)


@lru_cache(maxsize=256)
def shape_of(kind: str, pattern: str | None, length: int | None, check: str | None) -> Shape:
    """From a slot's keys of those names."""
    length = CHECKS[check].length if check else length
    implied = f"[0-9]{{{length}}}" if length else "[0-9]+" if kind == "digits" else ANY_CODE
    return Shape(compile_pattern(pattern or implied), check)
