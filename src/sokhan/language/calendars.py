"""The calendars that a language can count its dates in."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from persiantools.jdatetime import JalaliDate


class Calendar(NamedTuple):
    to_date: Callable[[int, int, int], date]
    """From year, month and day. Raises ValueError for a day that does not exist."""
    from_date: Callable[[date], tuple[int, int, int]]


def _jalali_parts(day: date) -> tuple[int, int, int]:
    jalali = JalaliDate(day)
    return jalali.year, jalali.month, jalali.day


CALENDARS = {
    "gregorian": Calendar(date, lambda day: (day.year, day.month, day.day)),
    "jalali": Calendar(lambda year, month, day: JalaliDate(year, month, day).to_gregorian(), _jalali_parts),
}
