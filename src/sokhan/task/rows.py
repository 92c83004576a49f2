"""A search task's table in memory: each column as its distinct cells, and a code for each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.task.cells import may_be
from sokhan.task.search import ORDERED_KINDS, Cell, Row, SearchTask
from sokhan.task.search_stand_in import stand_in_sheet
from sokhan.task.sheet import Sheet, column_name, folded, read_sheet
from sokhan.task.slots import Value

EMPTY = -1


@dataclass(frozen=True, eq=False)
class Rows:
    values: dict[str, list[Cell]]
    """A list slot's are its values in the task's order. Numbers, dates and times ascend."""
    codes: dict[str, np.ndarray]
    """For each row its cell's place in `values`, or EMPTY."""

    def __len__(self) -> int:
        return len(next(iter(self.codes.values())))

    def at(self, places: np.ndarray) -> "Rows":
        return Rows(self.values, {name: codes[places] for name, codes in self.codes.items()})

    def __getitem__(self, index: int) -> Row:
        return {name: self.values[name][codes[index]] for name, codes in self.codes.items() if codes[index] != EMPTY}


def read_rows(task: SearchTask, sheet: Sheet | None = None) -> Rows:
    """The task's columns as the file has them now. Raises `InputError` with the line of a cell that is wrong."""
    columns = {name: (column.kind, getattr(column, "values", ())) for name, column in task.columns.items()}
    return _read(sheet or sheet_of(task), columns)


def read_timings(task: SearchTask, sheet: Sheet) -> Rows | None:
    """The columns that say when each row leaves, which callers need not be told."""
    if not (schedule := task.schedule):
        return None
    kinds = {schedule.leaves: "time"}
    days = sheet.columns.get(column_name(schedule.day or ""), ())
    kinds[schedule.day] = "date" if any(may_be("date", cell) for cell in set(days)) else "text"
    return _read(sheet, {name: (kind, ()) for name, kind in kinds.items() if name})


def sheet_of(task: SearchTask) -> Sheet:
    """A backend's rows exist only in mid-call, so for simulation there are made-up ones."""
    if (table := task.table).backend:
        return stand_in_sheet(task)
    return read_sheet(Path(table.file), table.name, tuple(task.searched), task.language).stated(
        table.decimal, table.dates
    )


def _read(sheet: Sheet, columns: Mapping[str, tuple[str, Sequence[Value]]]) -> Rows:
    """Each column comes with its kind, and the values that the task lists for it."""
    values, codes = {}, {}
    for name, (kind, listed) in columns.items():
        if column_name(name) not in sheet.columns:
            raise InputError(f"{sheet.path}:1: there is no column '{name}'. {suggest(name, sheet.columns)}")
        lines = sheet.first_lines(column_name(name))
        meant: dict[str, Cell]
        if kind in ORDERED_KINDS:
            meant = {}
            for text, value in sheet.read_as(kind, lines).items():
                if value is None:
                    raise InputError(sheet.mistake(kind, text, lines[text]))
                meant[text] = value
            values[name] = sorted(set(meant.values()))
        else:
            names = {folded(alias): entry.value for entry in listed for alias in entry.aliases}
            names |= {folded(entry.value): entry.value for entry in listed}
            meant = {text: names.get(folded(text), text) if names else text for text in lines}
            values[name] = list(dict.fromkeys([*(entry.value for entry in listed), *meant.values()]))
        places = {value: place for place, value in enumerate(values[name])}
        by_text = {text: places[value] for text, value in meant.items()}
        codes[name] = np.array([by_text.get(text, EMPTY) for text in sheet.columns[column_name(name)]], np.int32)
    return Rows(values, codes)
