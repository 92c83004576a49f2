"""A column's cells as numbers, dates or times. Where a cell could mean two things, the rest of its column decides."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sokhan.files.numbers import decimal_marks, readings
from sokhan.task.table_words import table_words, words_in

Reading = str | int | float
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
_PLAIN = "plain"  # the order of a date that leaves no doubt

_DIGIT, _WHOLE = re.compile(r"\d"), re.compile(r"[1-9][0-9]{0,14}")
_CODE = re.compile(r"[+]|[0۰]\d")  # as telephone numbers and references are
_AMOUNT = re.compile(r"([-−]?)([^\d.,٫+\-−]*)([-−+.,٫]?\d(?:[\d.,٫٬'’ ]*\d)?(?:[eE][-+]\d\d?)?)(?:[.,]-+)?(\D*)")
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::\d\d)?)?(\D*?)(?: ?\(?\+\d\)?)?")  # "+1" marks the next day
_BARE_TIME = re.compile(r"\d\d?\.\d\d|\d{4}")
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?$")
_FIGURES = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?")
_ZONED = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*")
_DAY_NUMBER = re.compile(r"[3-6]\d{4}|(1[34]|20)\d{6}")  # a spreadsheet's count of days, or 20270321
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_JALALI_YEARS, _GREGORIAN_YEARS = range(1250, 1500), range(1801, 3000)
_EXAMPLES = {"number": "12 or 12.50", "date": "2027-03-21", "time": "08:30"}


class Amount(NamedTuple):
    figures: str
    scale: int = 1
    unit: str | None = None


@dataclass(frozen=True)
class Notation:
    """How a table writes what its cells leave open."""

    usual_marks: str = "."  # what a number's decimal mark may be
    typed: bool = False  # numbers are text, so the point of 1.200 may set off thousands
    date_order: str | None = None

    def read(self, kind: str, cells: Collection[str]) -> dict[str, Reading | None]:
        """None for a cell that is not of the kind, or not clearly. One with no digit, such as "n/a", is left out."""
        figured = [text for text in cells if _DIGIT.search(text)]
        if kind == "time":
            return {text: _time(text) for text in figured}
        if kind == "date":
            return self._dates(figured)
        free = {text: 0 for text in cells if text.casefold() in table_words().free}
        return self._numbers(figured) | free

    def hint(self, kind: str, text: str) -> str:
        """How to mend a cell that could not be read."""
        if kind == "date" and _date_readings(text):
            return f"Write it like 2027-03-21, or give the table 'dates: {DAY_FIRST}' or 'dates: {MONTH_FIRST}'."
        if kind == "number" and (amount := _amount(text)):
            if len(meanings := sorted(readings(amount.figures))) > 1:
                return f"Write {meanings[0]:g} or {meanings[1]:g}, or give the table its 'decimal' mark."
            return "Give the whole column one unit, and one decimal mark."
        return f"Write it like {_EXAMPLES[kind]}."

    def _numbers(self, cells: Collection[str]) -> dict[str, Reading | None]:
        whole = {text: int(text) for text in cells if _WHOLE.fullmatch(text)}  # by far the commonest, and quick
        amounts = {text: amount for text in cells if text not in whole and (amount := _amount(text))}
        shown, unit = decimal_marks((each.figures for each in amounts.values()), ""), _usual_unit(amounts.values())

        def number(amount: Amount | None) -> Reading | None:
            if amount is None or amount.unit not in (None, unit):
                return None
            usual = ".," if self.typed and "." in amount.figures else self.usual_marks
            meanings = readings(amount.figures, shown or usual)
            if len(meanings) != 1:
                return None
            value = round(meanings.pop() * amount.scale, 9)
            return int(value) if value.is_integer() else value

        return {text: whole.get(text) or number(amounts.get(text)) for text in cells}

    def _dates(self, cells: Collection[str]) -> dict[str, Reading | None]:
        found = {text: _date_readings(_spelt_out(text)) for text in cells}
        shown = {order for days in found.values() if len(days) == 1 for order in days}
        orders = {self.date_order} if self.date_order else shown - {_PLAIN}

        def day(days: dict[str, date]) -> str | None:
            meant = {each for order, each in days.items() if order in orders or order == _PLAIN or not orders}
            return meant.pop().isoformat() if len(meant) == 1 else None

        return {text: day(days) for text, days in found.items()}


def resembles(kind: str, text: str) -> bool:
    """Whether a cell is meant as a number, date or time, even if it is not clear which one."""
    if kind == "number":
        return bool(_WHOLE.fullmatch(text) or _amount(text))
    if kind == "date":
        return bool(_FIGURES.fullmatch(_MIDNIGHT.sub("", text)) or _ZONED.fullmatch(text) or _date_readings(text))
    return _time(text) is not None and not readings(text)


def may_be(kind: str, text: str) -> bool:
    """Under a header that says what they are, 8.30 is a time and 20270321 a date."""
    return resembles(kind, text) or bool((_BARE_TIME if kind == "time" else _DAY_NUMBER).fullmatch(text))


def units_of(cells: Collection[str]) -> set[str]:
    amounts = (_amount(text) for text in cells if not _WHOLE.fullmatch(text))
    return {amount.unit for amount in amounts if amount and amount.unit}


def unit_named(text: str) -> str | None:
    sign = text.strip(" .()[]")
    if known := table_words().unit_names.get(sign.casefold()):
        return known
    is_currency = len(sign) <= 3 and any(unicodedata.category(letter) == "Sc" for letter in sign)
    return sign if is_currency else None


def _usual_unit(amounts: Collection[Amount]) -> str | None:
    return next((unit for unit, _ in Counter(amount.unit for amount in amounts if amount.unit).most_common(1)), None)


def _amount(text: str) -> Amount | None:
    """A number with any currency before it, and any "thousand" or unit after it."""
    if len(text) > 40 or not (parts := _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text))):
        return None
    figures, (first, _, rest) = parts[1] + parts[3], parts[4].strip().partition(" ")
    scale = table_words().scales.get(first.casefold(), 1)
    written = [each for each in (parts[2].strip(), rest if scale > 1 else parts[4].strip()) if each]
    units = [unit_named(each) for each in written]
    if parts[2].strip() and units[0] in table_words().measures:  # "Day 2" and "Seat 12" are names
        return None
    if None in units or _CODE.match(figures) or not readings(figures):
        return None
    return Amount(figures, scale, next(iter(units), None))


def _time(text: str) -> str | None:
    if not (clock := _TIME.fullmatch(text)):
        return None
    hour, minute, suffix = int(clock[1]), int(clock[2] or 0), "".join(words_in(clock[3]))
    half = table_words().halves.get(suffix)
    if half is None:
        plain = clock[2] and hour <= 24 and suffix in ("", "h")
        return f"{hour % 24:02}:{minute:02}" if plain and minute < 60 else None
    return f"{hour % 12 + half:02}:{minute:02}" if 1 <= hour <= 12 and minute < 60 else None


def _spelt_out(text: str) -> str:
    if not _DAY_NUMBER.fullmatch(text):
        return text
    return f"{text[:4]}-{text[4:6]}-{text[6:]}" if text[5:] else str(_SPREADSHEET_EPOCH + timedelta(int(text)))


def _date_readings(text: str) -> dict[str, date]:
    """The days that a cell could mean, by the order that each takes it to be in."""
    text = _MIDNIGHT.sub("", text)
    if figures := _FIGURES.fullmatch(text):
        first, second, third = int(figures[1]), int(figures[3]), int(figures[4])
        if len(figures[1]) == 4:
            ways = {_PLAIN: (first, second, third)}
        else:
            year = third if len(figures[4]) == 4 else 2000 + third
            ways = {DAY_FIRST: (year, second, first), MONTH_FIRST: (year, first, second)}
        days = {order: day for order, parts in ways.items() if (day := _day(*parts))}
        # With a short year, 05/12/13 may also begin with its year, so no such cell settles the order.
        return days | {"year-first": date.min} if days and max(len(figures[1]), len(figures[4])) < 4 else days
    words = re.findall(r"\d+|[^\W\d]+", " ".join(words_in(text))) if len(text) < 50 else []
    numbers, months = [word for word in words if word.isdecimal()], list(filter(None, map(table_words().month, words)))
    if len(numbers) != 2 or len(months) != 1 or len(words) > 7:
        return {}
    number, year = map(int, sorted(numbers, key=lambda figures: len(figures) == 4))
    is_jalali = not set(table_words().months[-1]).isdisjoint(words)
    year += 0 if year > 99 else 1400 if is_jalali else 2000
    day = _day(year, months[0], number) if is_jalali == (year in _JALALI_YEARS) else None
    return {_PLAIN: day} if day else {}


def day_in_figures(text: str) -> date | None:
    """One that is written year first, in the Gregorian or the Jalali calendar."""
    figures = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip())
    return _day(*map(int, figures.groups())) if figures else None


def _day(year: int, month: int, day: int) -> date | None:
    try:
        if year in _JALALI_YEARS:
            from persiantools.jdatetime import JalaliDate  # few tables need it

            return JalaliDate(year, month, day).to_gregorian()
        return date(year, month, day) if year in _GREGORIAN_YEARS else None
    except ValueError:
        return None
