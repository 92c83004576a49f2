"""A search task: a table whose columns are slots to constrain and fields to ask about."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from sokhan.files.spelling import suggest
from sokhan.task.backend import Backend
from sokhan.task.form import MAX_SLOTS, FormTask
from sokhan.task.problems import Problem, refuse
from sokhan.task.schedule import Schedule
from sokhan.task.section import Section, Text, Variants, listed
from sokhan.task.slot_checks import CONSISTENT
from sokhan.task.slots import Name, Slot, SlotValue

MAX_COLUMNS = 30
"""Slots and fields together, as a call keeps a bit for each."""
ORDERED_KINDS = ("number", "date", "time")
ORDERINGS = ("least", "most", "less", "more")

Cell = SlotValue | float
"""Text, a number, an ISO Gregorian date or a time as HH:MM. In a result it is any slot's value."""
Row = dict[str, Cell]
"""Without its empty cells."""

CellKind = Literal["text", "number", "date", "time"]
Phrases = Annotated[tuple[Name, ...], BeforeValidator(listed), Field(max_length=200)]


class Table(Backend):
    """A file, or a backend that is asked for the rows in mid-call."""

    file: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        default="", description="A CSV, xlsx or SQLite file."
    )
    name: Text | None = Field(default=None, description="The table or view, in a SQLite file that has several.")
    decimal: Literal[".", ","] | None = Field(default=None, description="The decimal mark, where no cell shows it.")
    dates: Literal["day-first", "month-first"] | None = Field(
        default=None, description="The order of a date such as 05/03/2027, where no cell shows it."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str) else given

    @property
    def backend(self) -> Backend | None:
        return None if self.file else self

    def _destination_problems(self) -> Iterator[Problem]:
        if sum(map(bool, (self.file, self.webhook, self.function))) != 1:
            yield Problem((), "a table is exactly one of 'file', 'webhook' and 'function'", "Give one of the three.")
        for key in ("token_env",) if self.file else ("name", "decimal", "dates"):
            if getattr(self, key):
                yield Problem((key,), f"only a {'webhook' if self.file else 'file'} takes this", "Remove it.")


class Column(Section):
    """How callers ask about a column, and how the line answers."""

    label: Text | None = Field(default=None, description="What the default prompts call it.")
    unit: Text | None = Field(default=None, description="What the default prompts say after its numbers.")
    identifies: bool = Field(default=False, description="It tells whose a row is, as a reference or a name does.")
    questions: Phrases = Field(default=(), description="Words that ask for it, besides its label.")
    tell: Variants = Field(default=(), description="The answer, with {} for the value.")
    least: Phrases = Field(default=(), description="Words that ask for the row where it is lowest.")
    most: Phrases = Field(default=(), description="Words that ask for the row where it is highest.")
    less: Phrases = Field(default=(), description="Words that ask for a row where it is lower.")
    more: Phrases = Field(default=(), description="Words that ask for a row where it is higher.")


class TableField(Column):
    kind: CellKind = Field(default="text", description="What the column holds.")


class WithheldColumn(Section):
    kind: CellKind = Field(default="text", description="What the column holds.")


class SearchSlot(Slot, Column):
    asked: bool = Field(default=True, description="If false, the line takes the slot but never asks for it.")
    required: bool = Field(default=False, description="No row is offered until the caller names a value.")
    up_to: Text | None = Field(default=None, description="The column that a booked number may not exceed.")


def _booking(given: Any) -> Any:
    if isinstance(given, str | bool) and str(given).casefold() in ("true", "false"):
        return () if str(given).casefold() == "true" else None
    return listed(given)


def _unless_false(given: Any) -> Any:
    return None if isinstance(given, str | bool) and str(given).casefold() == "false" else given


class SearchTask(FormTask):
    """It holds its slots' values, but no rows: `task.rows.read_rows` gives those as they are now."""

    table: Table = Field(description="The rows to search.")
    slots: dict[str, Annotated[SearchSlot, CONSISTENT]] = Field(  # type: ignore[assignment]
        min_length=1, max_length=MAX_SLOTS, description="The columns to search by, and what a booking needs."
    )
    fields: dict[str, TableField] = Field(default={}, description="The other columns that callers may ask about.")
    withheld: dict[str, WithheldColumn] = Field(
        default={}, description="The columns that the backend and the results get, and callers are not told."
    )
    offer: Variants = Field(default=(), description="The sentence that presents a row.")
    book: Annotated[tuple[str, ...] | None, BeforeValidator(_booking)] = Field(
        default=None, description="True if a row can be booked, or the slots that only a booking needs."
    )
    schedule: Annotated[Schedule | None, BeforeValidator(_unless_false)] = Field(
        default=None, description="The columns that say when a row leaves, or false if none does."
    )

    @property
    def searched(self) -> dict[str, SearchSlot]:
        """The slots that are columns, in asking order."""
        return {name: slot for name, slot in self.slots.items() if name not in (self.book or ())}

    @property
    def parts(self) -> dict[str, SearchSlot | TableField]:
        """Every slot and field."""
        return {**self.slots, **self.fields}

    @property
    def columns(self) -> dict[str, SearchSlot | TableField]:
        """All that a caller may ask about a row: the searched slots, then the fields."""
        return {**self.searched, **self.fields}

    @property
    def reads_back(self) -> bool:
        return self.book is not None

    @property
    def identifying(self) -> list[str]:
        """The searched slots that tell whose a row is. Only a caller who gives one is told of a row."""
        return [name for name, slot in self.searched.items() if slot.identifies or slot.private]

    @property
    def listed(self) -> list[str]:
        """The searched slots whose values the line may read out."""
        return [name for name, slot in self.searched.items() if slot.kind == "list" and name not in self.identifying]

    @property
    def free_time(self) -> str | None:
        """The slot whose values the line lists unasked. A backend's times change, so no caller can know them."""
        if self.table.file or self.identifying:
            return None
        return next((name for name, slot in self.searched.items() if slot.kind == "time" and slot.asked), None)

    @property
    def least_booked(self) -> dict[str, int]:
        """For each of `stocks`, how much of it the smallest booking takes."""
        return {slot.up_to: max(slot.number_range[0], 1) for slot in self.slots.values() if slot.up_to}

    @property
    def stocks(self) -> list[str]:
        """The columns that say how much of a row is left to book."""
        return list(self.least_booked)

    @model_validator(mode="after")
    def _searchable(self) -> Self:
        refuse([*self._column_problems(), *self._identity_problems(), *self._booking_problems()])
        return self

    def _column_problems(self) -> Iterator[Problem]:
        if not self.searched:
            yield Problem(("book",), "no slot is left to search by", "List here only the slots that are not columns.")
        if len(self.columns) > MAX_COLUMNS:
            message = f"slots and fields come to {len(self.columns)} columns, and the limit is {MAX_COLUMNS}"
            yield Problem(("table",), message, "List the ones that callers need under 'fields'.")
        for name in self.fields.keys() & self.slots.keys():
            yield Problem(("fields", name), f"'{name}' is also a slot", "Remove it: callers can ask about slots too.")
        for name in self.withheld.keys() & self.parts.keys():
            yield Problem(("withheld", name), f"'{name}' is also a slot or field", "Remove it from one of the two.")
        for name, column in self.columns.items():
            place = ("fields" if name in self.fields else "slots", name)
            for key in ORDERINGS:
                if getattr(column, key) and column.kind not in ORDERED_KINDS:
                    yield Problem((*place, key), "this column has no order", "Use it on numbers, dates or times.")
        for name, slot in self.searched.items():
            if slot.required and not slot.asked:
                yield Problem(("slots", name, "asked"), "a required slot must be asked for", "Remove one of the two.")
            if slot.lookup:
                hint = "Remove it, or list the slot under 'book'. A 'table' can be a webhook or a function itself."
                yield Problem(("slots", name, "lookup"), "a column's values are looked up in the table", hint)
            if slot.hours and not self.table.backend:
                hint = "Remove it, or list the slot under 'book'."
                yield Problem(("slots", name, "hours"), "a column's times come from the table", hint)
        if self.ending != "read_back":
            yield Problem(("ending",), "a search has no other ending", "Remove it.")

    def _identity_problems(self) -> Iterator[Problem]:
        for name in self.identifying:
            if any(entry.keypad for entry in self.slots[name].values):
                message = "keypad codes are read out, and this column tells whose a row is"
                yield Problem(("slots", name, "values"), message, "Remove the codes.")
        for name, field in self.fields.items():
            if field.identifies and not self.identifying:
                hint = "Make it a slot, so that callers must give it. If anyone may hear it, write 'identifies: false'."
                yield Problem(("fields", name), "this tells whose a row is, and any caller could ask for it", hint)

    def _booking_problems(self) -> Iterator[Problem]:
        for index, name in enumerate(self.book or ()):
            if name not in self.slots:
                yield Problem(("book", index), f"there is no slot '{name}'", suggest(name, self.slots))
        for key in ("backend", "read_back"):
            if self.book is None and getattr(self, key):
                yield Problem((key,), "this is for bookings, and the task makes none", "Add 'book: true'.")
        numbers = [name for name, column in self.columns.items() if column.kind == "number"]
        for name, slot in self.slots.items():
            if slot.up_to and (name in self.searched or slot.kind != "number"):
                yield Problem(("slots", name, "up_to"), "only a number slot under 'book' takes this", "Remove it.")
            elif slot.up_to and slot.up_to not in numbers:
                message = f"'{slot.up_to}' is not a slot or field that holds numbers"
                yield Problem(("slots", name, "up_to"), message, suggest(slot.up_to, numbers))
        for index, constraint in enumerate(self.constraints):
            if not self.searched.keys().isdisjoint(constraint.differ or constraint.in_order or ()):
                hint = "Remove it: the rows say which values go together."
                yield Problem(("constraints", index), "a search takes constraints only between a booking's slots", hint)
