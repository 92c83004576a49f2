"""The rows that a backend has given in place of a table's file. They stay in memory, and only findings are stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from sokhan.call.queries import QueryAnswer, as_cell, read_query_answer
from sokhan.call.table.availability import Availability
from sokhan.call.table.finding import Conditions, Enquiry, Finding, find
from sokhan.call.table.lookup import Condition, RowIndex
from sokhan.call.table.stock import Stock
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import MOST_OPTIONS
from sokhan.language.pack import load_language
from sokhan.language.understanding import task_zone
from sokhan.task.cells import Notation
from sokhan.task.lookups import is_reference
from sokhan.task.ranges import NEAR, bounds_of
from sokhan.task.rows import read_rows, read_timings
from sokhan.task.search import SearchTask
from sokhan.task.search_withheld import read_withheld
from sokhan.task.sheet import MAX_CELL_CHARACTERS, Sheet, column_name
from sokhan.task.slots import SlotValue

MAX_ROWS = 5_000


@dataclass(frozen=True)
class Fetched:
    task: SearchTask
    index: RowIndex
    asked: Mapping[str, Any] | None = None  # what the backend was asked for

    @classmethod
    def of(cls, task: SearchTask, rows: Sequence[Mapping[str, object]], asked: Mapping[str, Any] | None = None) -> Self:
        """Raises `InputError` for a cell that is not of its column's kind."""
        columns = {name: [_text(row.get(name)) for row in rows] for name in _headers(task)}
        sheet = Sheet(Path("rows"), range(1, len(rows) + 1), columns, Notation())
        key = load_language(task.language).normaliser.key
        index = RowIndex(task, read_rows(task, sheet), key, read_timings(task, sheet), read_withheld(task, sheet))
        return cls(task, index, asked)

    def find(self, enquiry: Enquiry, now: datetime) -> Finding:
        local = now.astimezone(task_zone(self.task))
        finding = find(Availability(self.task.schedule, Stock(self.task, self.index, local.date()), local), enquiry)
        if enquiry.row and enquiry.slots and finding["row"] is None:
            # The backend was asked for other rows than the one on offer, which is no sign that it has gone.
            offered = Fetched.of(self.task, [{column_name(name): cell for name, cell in enquiry.row.items()}])
            finding["row"] = None if len(offered.index.matching(enquiry.wanted)) else enquiry.row
        return finding


def asked_for(task: SearchTask, wanted: Conditions, held: Mapping[str, SlotValue]) -> dict[str, Any]:
    """`values` has only what the caller named exactly. `ranges` has each range's ends, which it includes.

    Of a booking's slots, the rows are not taken to depend on those that say who the caller is.
    """
    values, ranges = dict[str, Any](), dict[str, Any]()
    for name, value, _ in (each for each in wanted if not each.negated):
        bounds = bounds_of(task.slots[name].kind, value)
        if not bounds:
            values[name] = value
        elif ends := {"min" if sign[0] == ">" else "max": end for sign, end in bounds if sign != NEAR}:
            ranges[name] = ends
    for name, slot in task.slots.items():
        if name in held and name not in task.searched and not (is_reference(slot) or slot.kind in ("name", "text")):
            values[name] = held[name]
    return {"values": values} | ({"ranges": ranges} if ranges else {})


def is_unready(task: SearchTask, enquiry: Enquiry) -> bool:
    """No row can be offered yet, so there is nothing to ask a backend."""
    named = {each.column for each in enquiry.wanted if not each.negated}
    lacking = any(slot.required and name not in named for name, slot in task.searched.items())
    return bool(enquiry.slots) and (lacking or enquiry.anonymous)


def find_unasked(task: SearchTask, enquiry: Enquiry, now: datetime) -> Finding:
    """As if the row on offer were the only one, and with the task's own lists of values."""
    row = {column_name(name): cell for name, cell in (enquiry.row or {}).items()}
    finding = Fetched.of(task, [row] if row else []).find(replace(enquiry, listing=()), now)
    listed = [name for name in enquiry.listing if name in task.listed]
    finding["options"] = {
        name: [entry.value for entry in task.slots[name].values[: MOST_OPTIONS + 1]] for name in listed
    }
    return finding


def read_rows_answer(task: SearchTask, body: object, values: Mapping[str, Any]) -> QueryAnswer:
    """It is refused if none of its rows is that of the person whom `values` name."""
    parts: Any = {"rows": body} if isinstance(body, list | tuple) else body
    answer = read_query_answer(parts, implied_by=("rows",))
    given = parts.get("rows") if answer["status"] == "accepted" else ()
    if not isinstance(given, list | tuple) or not all(isinstance(row, Mapping) for row in given[:MAX_ROWS]):
        raise InputError('"rows" is not a list of objects')
    if len(given) > MAX_ROWS:
        raise InputError(f"the answer is over the limit of {MAX_ROWS:,} rows")
    headers, found = _headers(task), {key: column_name(str(key)) for row in given for key in row}
    for name in map(column_name, task.searched) if given else ():
        if name not in found.values():
            raise InputError(f"no row has the column '{name}'. {suggest(name, found.values())}")
    answer["rows"] = [{found[key]: _text(row[key]) for key in row if found[key] in headers} for row in given]
    whose = tuple(Condition(name, values[name]) for name in task.identifying if name in values)
    if not len(Fetched.of(task, answer["rows"]).index.matching(whose)):
        answer |= {"status": "refused", "rows": []}
    answer.pop("facts", None)
    return answer


def _headers(task: SearchTask) -> set[str]:
    return set(map(column_name, (*task.columns, *task.withheld, *(task.schedule.columns if task.schedule else ()))))


def _text(part: object) -> str:
    cell = as_cell(part)
    text = "" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return text.lower() if isinstance(cell, bool) else text[:MAX_CELL_CHARACTERS]
