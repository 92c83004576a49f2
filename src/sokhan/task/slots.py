"""A slot: what it holds, when it is asked for, and how it is worded."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal, cast

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sokhan.task.backend import Backend
from sokhan.task.codes import Shape, shape_of
from sokhan.task.limits import EARLIEST_YEAR, DateRange, Limit, day_of, is_within
from sokhan.task.problems import Problem, refuse
from sokhan.task.section import Section, Text, Variants, listed

MAX_VALUES = 100_000
DEFAULT_MAX = 999_999
DAMAGE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd]|\?\w|[\u0600-\u06ff]\?")
"""Saving in a code page turns each letter that it lacks into a question mark."""
_CLOCK = re.compile(r"(\d\d?):(\d\d)")

_DAYS = re.compile(r"[-+]?\d{1,5}")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}

SlotKind = Literal["list", "number", "date", "time", "digits", "yes_no", "name", "code", "text"]
DICTATED = ("name", "code", "text")
"""The kinds whose values no grammar lists."""
SlotValue = str | int | tuple[str, ...]
"""A listed value's name, a number, an ISO Gregorian date, a time as HH:MM, digits, a name, a code or text.

A `yes_no` slot holds True or False, and a `several` slot its values in the list's order.
"""
Written = bool | int | str
"""A value as a task file gives it. `Slot.typed` says what it stands for."""


def _sayable(name: str) -> str:
    name = " ".join(name.split())
    if not any(character.isalnum() for character in name):
        refuse([Problem((), f"{name!r} has no letter or digit, so nobody can say it", "Remove it, or spell it out.")])
    if DAMAGE.search(name):
        refuse([Problem((), f"{name!r} has a lost letter or a control character", "Retype it, and save as UTF-8.")])
    return name


def _keyable(code: str) -> str:
    if not code.isdecimal() or len(code) > 20:
        refuse([Problem((), f"the code '{code}' cannot be keyed in", "Give 1 to 20 digits.")])
    return _latin(code)


def _hours(given: Any) -> Any:
    if given is None:
        return None
    clocks = [_CLOCK.fullmatch(str(each)) for each in given] if isinstance(given, list | tuple) else []
    hours = [f"{int(clock[1]):02}:{int(clock[2]):02}" for clock in clocks if clock and int(clock[2]) < 60]
    if not len(clocks) == len(hours) == 2 or max(hours) > "23:59":
        hint = "Give them on the 24-hour clock, as in [09:00, 17:30]."
        refuse([Problem((), "these are not an earliest and a latest time", hint)])
    return hours


def _one_or_more(given: Any) -> Any:
    values = given if isinstance(given, list | tuple) else (given,)
    if not all(isinstance(each, bool | int | str) for each in values):
        refuse([Problem((), "this is not a value or a list of values", "Write it like 2, true, Yazd or [Qom, Yazd].")])
    return values


def _default(given: Any) -> Any:
    if given is not None:
        _one_or_more(given)
    return given


def _date_or_none(text: str) -> date | None:
    with suppress(ValueError):
        return day if (day := date.fromisoformat(text)).year >= EARLIEST_YEAR else None
    return None


def _latin(text: str) -> str:
    return "".join(str(int(character)) if character.isdecimal() else character for character in text)


Name = Annotated[Text, AfterValidator(_sayable)]
Names = Annotated[tuple[Name, ...], BeforeValidator(listed), Field(max_length=200)]
Code = Annotated[Text, AfterValidator(_keyable)]


class Value(Section):
    value: Name = Field(description="The name that is said back and submitted.")
    aliases: Annotated[tuple[Name, ...], BeforeValidator(listed)] = Field(
        default=(), description="Other ways that callers say it."
    )
    keypad: Code | None = Field(default=None, description="Its code on the keypad.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"value": given} if isinstance(given, str) else given


class Slot(Section):
    kind: SlotKind = Field(default="list", description="What the slot holds.")
    values: tuple[Value, ...] = Field(default=(), max_length=MAX_VALUES, description="A list slot's values.")
    label: Text | None = Field(default=None, description="What the default prompts call the slot.")
    description: Text | None = Field(default=None, description="What the slot is for, in a few words.")
    ask: Variants = Field(default=(), description="The question that asks for it.")
    confirm: Variants = Field(default=(), description="The yes-or-no question on its value.")
    echo: Variants = Field(default=(), description="Its value, said ahead of the next question.")
    choose: Variants = Field(default=(), description="The question that offers two values.")
    phrases: Variants = Field(default=(), description="How callers mark the slot, with {} for the value.")
    min: Limit | None = Field(default=0, description="The least number, or the first date: ISO, or days from today.")
    max: Limit = Field(default=DEFAULT_MAX, description="The greatest number, or the last date.")
    hours: Annotated[tuple[str, str] | None, BeforeValidator(_hours)] = Field(
        default=None, description="A time slot's earliest and latest values, which may span midnight."
    )
    length: Annotated[int, Field(ge=1, le=64)] | None = Field(
        default=None, description="How many digits a digits slot takes."
    )
    private: bool = Field(default=False, description="Whether its values are masked in logs and transcripts.")
    from_caller: bool = Field(default=False, description="Whether the caller's number fills this digits slot.")
    pattern: Text | None = Field(default=None, description="The regular expression that a code matches.")
    check: Literal["iran_national_id", "iran_mobile", "card"] | None = Field(
        default=None, description="The built-in check that a digits or code slot's value must pass."
    )
    yes: Names = Field(default=(), description="What callers call a yes_no slot's true side. The first is said back.")
    no: Names = Field(default=(), description="What callers call its false side. The first is said back.")
    several: bool = Field(default=False, description="Whether a list slot takes several values at once.")
    optional: bool = Field(default=False, description="Whether the caller may decline it.")
    default: Annotated[Written | tuple[Written, ...] | None, BeforeValidator(_default)] = Field(
        default=None, description="Its value unless the caller says another. It is then not asked for."
    )
    when: dict[str, Annotated[tuple[Written, ...], BeforeValidator(_one_or_more)]] = Field(
        default={}, description="The earlier slots on which it depends, each with the values for which it applies."
    )
    lookup: Backend | None = Field(default=None, description="What checks its value, and brings facts for prompts.")

    @model_validator(mode="before")
    @classmethod
    def _unstated_min(cls, given: Any) -> Any:
        """A saved task spells out its defaults, so a `min` that a date's `max` may lift is kept as None."""
        liftable = isinstance(given, dict) and given.get("kind") == "date" and "max" in given
        return {"min": None, **given} if liftable else given

    @property
    def number_range(self) -> tuple[int, int]:
        """A number slot's least and greatest values."""
        return cast(int, self.min or 0), cast(int, self.max)

    def date_range(self, today: date) -> DateRange:
        """A date slot's first and last days. With no `min` the past is refused, unless `max` asks for it."""
        last = None if self.max == DEFAULT_MAX else day_of(self.max, today)
        if self.min is not None:
            return day_of(self.min, today), last
        lifted = self.max < today if isinstance(self.max, date) else self.max <= 0
        return None if lifted else today, last

    @property
    def shape(self) -> Shape:
        """What a code or digits slot accepts."""
        return shape_of(self.kind, self.pattern, self.length, self.check)

    def typed(self, written: Written) -> SlotValue | None:
        """The one value that a task file means by this, if the slot can hold it."""
        text = str(written).strip()
        match self.kind:
            case "list":
                return next((entry.value for entry in self.values if entry.value.casefold() == text.casefold()), None)
            case "yes_no":
                return _TRUTHS.get(text.casefold())
            case "number":
                return int(text) if text.isdecimal() and len(text) < 20 and self.takes_number(int(text)) else None
            case "date":  # limits in days from today move, so only fixed ones rule a date out
                first, last = (limit if isinstance(limit, date) else None for limit in (self.min, self.max))
                day = _date_or_none(_latin(text))
                return day.isoformat() if day and is_within(day, (first, last)) else None
            case "time":
                clock = _CLOCK.fullmatch(_latin(text))
                time = f"{int(clock[1]):02}:{clock[2]}" if clock and int(clock[1]) < 24 and int(clock[2]) < 60 else None
                return time if time and self.is_open_at(time) else None
            case "digits" | "code":
                code = self.shape.usual("".join(filter(str.isalnum, _latin(text))).upper())
                return code if self.shape.takes(code) else None
        return text or None

    def default_value(self, today: date) -> SlotValue | None:
        """Its `default` as a result has it."""
        if self.default is None:
            return None
        if (days := self.default_days) is not None:
            return day_of(days, today).isoformat()
        chosen = [self.typed(each) for each in _one_or_more(self.default)]
        return tuple(entry.value for entry in self.values if entry.value in chosen) if self.several else chosen[0]

    @property
    def keyable(self) -> bool:
        """Whether every value that it may hold can be given on the keypad."""
        if self.kind == "code":
            return self.shape.pattern.digits_only
        return self.kind not in ("date", *DICTATED) and all(entry.keypad for entry in self.values)

    @property
    def bounded(self) -> bool:
        """Whether it has a range or a length to tell a caller who misses it."""
        return self.kind in ("number", "date", "digits") or self.hours is not None

    def candidates(self, linked: Sequence["Slot"]) -> Sequence[str | int]:
        """Enough values to meet constraints with `linked`, if any can: n slots never need more than n from a start."""
        enough = len(linked)
        if self.kind == "list":
            return [entry.value for entry in self.values[:enough]]
        if self.kind == "number":
            near_starts = {other.number_range[0] + step for other in linked for step in range(enough)}
            return sorted(filter(self.takes_number, near_starts))
        if self.kind == "digits" and self.length:
            return [str(number).zfill(self.length) for number in range(min(enough, 10**self.length))]
        return range(min(enough, 2) if self.kind == "yes_no" else enough)

    def takes_number(self, number: int) -> bool:
        least, most = self.number_range
        return least <= number <= most

    def is_open_at(self, time: str) -> bool:
        first, last = self.hours or ("00:00", "23:59")
        return first <= time <= last if first <= last else not last < time < first

    def has(self, key: str) -> bool:
        """Whether a key is set. A saved task spells out its defaults, so being present is not enough."""
        return bool(getattr(self, key) != type(self).model_fields[key].default)

    @property
    def default_days(self) -> int | None:
        """A date's default, if that is in days from today."""
        return int(str(self.default)) if self.kind == "date" and _DAYS.fullmatch(str(self.default)) else None
