"""Values and facts, written as their language writes them."""

import re
from collections.abc import Mapping
from datetime import date, time

from sokhan.language.pack import Language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.wording.slot_names import load_slot_names

_MOMENT = re.compile(r"(?P<date>\d{4}-\d\d-\d\d)?(?:(?(date)[T ])(?P<time>\d\d:\d\d)(?::00)?)?", re.ASCII)
_GROUPED_FROM = 10_000  # so that a year is not
_FIGURE = re.compile(r"[\d.,]+")


class Writer:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.digits = str.maketrans("0123456789", language.digits)

    def value(self, kind: str, value: object) -> str:
        match kind:
            case "date":
                return self.date(date.fromisoformat(str(value)))
            case "time":
                return self._time(time.fromisoformat(str(value)))
            case "number" | "digits":
                return str(value).translate(self.digits)
            case "code" if str(value).isdecimal():
                return str(value).translate(self.digits)
        return str(value)

    def date(self, day: date, weekday: bool = True) -> str:
        language = self._language
        year, month, number = CALENDARS[language.calendar].from_date(day)
        names = {"weekday": language.weekdays[day.weekday()] if weekday else "", "month": language.months[month - 1]}
        return language.date_format.format(day=number, year=year, **names).strip(" ,").translate(self.digits)

    def fact(self, fact: object) -> str:
        """Text stays as it is, unless it is just a figure, an ISO date, a time or both."""
        if isinstance(fact, float) and fact.is_integer():
            fact = int(fact)
        if isinstance(fact, int | float) and abs(fact) >= _GROUPED_FROM:
            return f"{fact:,}".replace(",", load_slot_names(self._language.folder.name).thousands).translate(
                self.digits
            )
        text = str(fact).strip()
        if moment := _MOMENT.fullmatch(text):
            try:
                parts = [self.value(kind, part) for kind, part in moment.groupdict().items() if part]
            except (ValueError, OverflowError):  # it only looks like one, or the calendar has no such year
                return text
            return self._language.comma.join(parts)
        return text.translate(self.digits) if _FIGURE.fullmatch(text) else text

    def _time(self, clock: time) -> str:
        template = time_format(self._language.time_formats, clock)
        text = template.format(hour=clock.hour, hour12=clock.hour % 12 or 12, minute=f"{clock.minute:02}")
        return text.replace(":00", self._language.on_the_hour).translate(self.digits)


def time_format(formats: Mapping[int, str], clock: time) -> str:
    """The one of a language's that holds at this hour."""
    return formats[max(hour for hour in formats if hour <= clock.hour)]
