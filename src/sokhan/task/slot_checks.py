"""Whether a slot's keys fit its kind and each other."""

import unicodedata
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import cast, get_args

from pydantic import AfterValidator

from sokhan.errors import InputError
from sokhan.files.spelling import did_you_mean
from sokhan.task.codes import CHECKS, Shape
from sokhan.task.limits import day_of, is_within
from sokhan.task.patterns import State
from sokhan.task.problems import Problem, refuse
from sokhan.task.slots import Slot, Written

KINDS_OF_KEY = {
    "values": ("list",),
    "min": ("number", "date"),
    "max": ("number", "date"),
    "hours": ("time",),
    "length": ("digits",),
    "from_caller": ("digits",),
    "several": ("list",),
    "pattern": ("code",),
    "check": ("digits", "code"),
    "yes": ("yes_no",),
    "no": ("yes_no",),
}
_SHOWN_VALUES = 12
_MOST_TRIED = 2_000
_CHECKED_STARTS = {"iran_mobile": "09"}


def _consistent(slot: Slot) -> Slot:
    found = [*_kind_problems(slot), *_limit_problems(slot), *_repeated_values(slot), *_side_problems(slot)]
    refuse(found or list(_code_problems(slot)) or list(_default_problems(slot)))  # each needs what is before it sound
    return slot


CONSISTENT = AfterValidator(_consistent)
"""For the annotation of a task's slots."""


def how_to_write(slot: Slot, written: Written) -> str:
    """For the author of a value that `typed` does not take."""
    checked = f", passing the check {slot.check}" if slot.check else ""
    match slot.kind:
        case "list":
            names = [entry.value for entry in slot.values]
            shown = ", ".join([*names[:_SHOWN_VALUES], *["..."] * (len(names) > _SHOWN_VALUES)])
            return did_you_mean(str(written), names) or f"Choose from: {shown}."
        case "yes_no":
            return "Write true or false."
        case "number":
            return "Write a whole number from {:,} to {:,}.".format(*slot.number_range)
        case "date":
            return "Write a date like 2027-03-21, or days from today, within the slot's 'min' and 'max'."
        case "time":
            return "Write a time from {} to {}.".format(*slot.hours or ("00:00", "23:59"))
        case "digits":
            return f"Write {slot.length or 'only'} digits{checked}."
        case "code":
            return f"Write letters and digits{f' that match {slot.pattern}' if slot.pattern else ''}{checked}."
    return "Write some text."


def _default_problems(slot: Slot) -> Iterator[Problem]:
    if slot.default is None:
        return
    if slot.optional:
        message = "a slot with a default is never asked for, so there is nothing to decline"
        yield Problem(("optional",), message, "Keep one of 'default' and 'optional'.")
    if isinstance(slot.default, tuple) and not slot.several:
        hint = "Give one value" + (", or add 'several: true'." if slot.kind == "list" else ".")
        yield Problem(("default",), "this is a list, and the slot holds one value", hint)
        return
    days = slot.default_days
    for written in slot.default if isinstance(slot.default, tuple) else (slot.default,):
        if slot.typed(written) is None and (days is None or not _takes_days(slot, days)):
            yield Problem(("default",), f"the slot cannot hold '{written}'", how_to_write(slot, written))


def _takes_days(slot: Slot, days: int) -> bool:
    """Only limits that move with today can rule out so many days from it."""
    today = date.today()  # any day would do
    first, last = slot.date_range(today)
    moving = (None if isinstance(slot.min, date) else first, None if isinstance(slot.max, date) else last)
    return is_within(day_of(days, today), moving)


def _side_problems(slot: Slot) -> Iterator[Problem]:
    for index, phrase in enumerate(slot.no):
        if phrase.casefold() in map(str.casefold, slot.yes):
            yield Problem(("no", index), f"'{phrase}' is under 'yes' too", "Keep it on one side.")


def _kind_problems(slot: Slot) -> Iterator[Problem]:
    if slot.kind == "list" and not slot.values:
        kind = next((kinds[0] for key, kinds in KINDS_OF_KEY.items() if slot.has(key) and "list" not in kinds), None)
        others = ", ".join(get_args(type(slot).model_fields["kind"].annotation)[1:])
        hint = f"Add 'kind: {kind}'." if kind else f"Give it 'values', or a 'kind': {others}."
        yield Problem(("values",), "this slot has no values and no other kind", hint)
        return
    for key, kinds in KINDS_OF_KEY.items():
        if slot.has(key) and slot.kind not in kinds:
            message = f"only a {' or '.join(kinds)} slot takes '{key}', and this is a {slot.kind} slot"
            yield Problem((key,), message, "Remove it, or change the slot's kind.")


def _limit_problems(slot: Slot) -> Iterator[Problem]:
    for key, limit in {"min": slot.min, "max": slot.max}.items() if slot.kind == "number" else ():
        if not isinstance(limit, int) or limit < 0:
            yield Problem((key,), f"{limit} cannot limit a number", "Give a whole number, 0 or more.")
    # Days from today and a fixed date may cross on one day and not on another.
    if type(slot.min) is type(slot.max) and cast(int, slot.min) > cast(int, slot.max):
        yield Problem(("min",), f"min ({slot.min}) is above max ({slot.max})", "Lower min, or raise max.")


def _repeated_values(slot: Slot) -> Iterator[Problem]:
    seen, coded = set[str](), dict[str, str]()
    for index, entry in enumerate(slot.values):
        name = unicodedata.normalize("NFC", entry.value).casefold()
        if name in seen:
            hint = "Keep one, or tell them apart by name."
            yield Problem(("values", index), f"'{entry.value}' is listed twice", hint)
        seen.add(name)
        if entry.keypad and coded.setdefault(entry.keypad, entry.value) != entry.value:
            message = f"'{coded[entry.keypad]}' and '{entry.value}' both have the code {entry.keypad}"
            yield Problem(("values", index, "keypad"), message, "Give each its own.")


def _code_problems(slot: Slot) -> Iterator[Problem]:
    if not (slot.pattern or slot.check):
        return
    try:
        shape = slot.shape
    except InputError as error:
        yield Problem(("pattern",), str(error), 'Write it like "[A-Z]{2}[0-9]{4}".')
        return
    if slot.check and slot.length not in (None, length := CHECKS[slot.check].length):
        yield Problem(("length",), f"the check {slot.check} is for {length} digits", "Remove it.")
    elif slot.check and slot.pattern and _never_passes(shape, slot.check):
        message = f"nothing that matches this passes the check {slot.check}, which is for {length} digits"
        yield Problem(("pattern",), message, "Remove one of 'pattern' and 'check'.")


def _never_passes(shape: Shape, check: str) -> bool:
    """A search that runs too long gives the slot the benefit of the doubt."""

    if CHECKS[check].length not in shape.pattern.lengths:
        return True

    def codes(code: str, state: State, left: int) -> Iterator[str]:
        """Each one that matches, and "" for each step of the search."""
        yield "" if left else code
        for symbol, after in shape.pattern.moves(state).items() if left else ():
            if symbol.isdecimal():
                yield from codes(code + symbol, after, left - 1)

    start = _CHECKED_STARTS.get(check, "")
    search = codes(start, shape.pattern.after(start), CHECKS[check].length - len(start))
    return not any(map(shape.takes, islice(search, _MOST_TRIED))) and next(search, None) is None
