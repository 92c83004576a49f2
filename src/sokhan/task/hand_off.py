"""When there is a person to take a call, and who is told of it."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sokhan.task.backend import Backend
from sokhan.task.cells import day_in_figures
from sokhan.task.problems import Problem, ProblemsFound, refuse
from sokhan.task.section import Section, Text, Variants, listed

CALL_BACK = "call_back"
"""The slot that is asked for when nobody can take a call: the number to ring."""

_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DASH = r"\s*[-–]\s*"
_SPAN = re.compile(rf"(\d\d?)(?::(\d\d))?{_DASH}(\d\d?):(\d\d)")
_DAYS_AHEAD = 60


def _day(written: str) -> str:
    if not (day := day_in_figures(written)):
        raise ProblemsFound([Problem((), f"'{written}' is not a date", "Write it like 2027-03-21 or 1406/01/01.")])
    return day.isoformat()


class HandOff(Section):
    hours: dict[Text, Variants] = Field(
        default={}, max_length=7, description="When people are there, as in mon-fri: 09:00-17:00. By default always."
    )
    closed: Annotated[tuple[Annotated[Text, AfterValidator(_day)], ...], BeforeValidator(listed)] = Field(
        default=(), max_length=1000, description="Dates on which they are not."
    )
    call_back: bool = Field(default=True, description="Whether a number is taken when nobody is there.")
    wait: float = Field(default=120, ge=1, le=3600, description="Seconds that a chat waits for an operator.")
    notify: Backend | None = Field(default=None, description="What is told of each hand-off and each number to ring.")

    @model_validator(mode="after")
    def _readable_hours(self) -> Self:
        refuse(self._problems())
        return self

    def is_open(self, now: datetime) -> bool:
        return not (self.hours or self.closed) or self._opens(now) == now

    def reopens(self, now: datetime) -> datetime | None:
        """Outside the hours: when they next begin, if that is within two months."""
        return None if self.is_open(now) else self._opens(now)

    def _opens(self, now: datetime) -> datetime | None:
        for day in (now.date() + timedelta(days) for days in range(-1, _DAYS_AHEAD)):
            for start, end in sorted(self._spans(day)):
                midnight = datetime.combine(day, time(), now.tzinfo)
                if now < midnight + end:
                    return max(now, midnight + start)
        return None

    def _spans(self, day: date) -> Iterator[tuple[timedelta, timedelta]]:
        for days, spans in (self.hours or {"mon-sun": ("0-24:00",)}).items():
            if day.weekday() in _weekdays(days) and day.isoformat() not in self.closed:
                yield from filter(None, map(_span, spans))

    def _problems(self) -> Iterator[Problem]:
        for days, spans in self.hours.items():
            if not _weekdays(days):
                yield Problem(("hours", days), f"'{days}' are not days", "Write them like sat, mon-fri or 'mon, wed'.")
            for place, span in enumerate(spans):
                if not _span(span):
                    hint = "Write it on the 24-hour clock, like 09:00-17:00."
                    yield Problem(("hours", days, place), f"'{span}' is not a span of hours", hint)


def _weekdays(written: str) -> set[int]:
    """Empty if any is unknown. A range may pass the week's end, as sat-wed does."""
    days = set[int]()
    for part in written.lower().split(","):
        names = re.split(_DASH, part.strip(), maxsplit=1)
        ends = [place for name in names for place, day in enumerate(_WEEK) if name[2:] and day.startswith(name)]
        if len(ends) != len(names):
            return set()
        days |= {(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)}
    return days


def _span(written: str) -> tuple[timedelta, timedelta] | None:
    """From midnight. One that ends no later than it starts runs into the next day."""
    if not (found := _SPAN.fullmatch(written)):
        return None
    first, first_minute, last, last_minute = (int(part or 0) for part in found.groups())
    start, end = timedelta(hours=first, minutes=first_minute), timedelta(hours=last, minutes=last_minute)
    # "9:00-5:00" is far likelier a day on the 12-hour clock than twenty hours.
    is_twelve_hour = last < first <= 12 and found[3][0] not in "0۰"
    if max(first_minute, last_minute) > 59 or max(start, end) > timedelta(1) or is_twelve_hour:
        return None
    return start, end + timedelta(end <= start)
