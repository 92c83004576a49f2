"""Made-up rows for a search whose table is a backend, so that it can be simulated. No live call is offered one."""

import random
from datetime import date, timedelta
from pathlib import Path

from sokhan.task.cells import Notation
from sokhan.task.search import SearchTask
from sokhan.task.sheet import Sheet, column_name

ROWS, DAYS = 200, 7


def stand_in_sheet(task: SearchTask) -> Sheet:
    """Each cell is drawn on its own, from what the task says that its column holds."""
    draws, columns = random.Random(0), {}
    for name, column in task.columns.items():
        cells = [entry.value for entry in getattr(column, "values", ())] or _cells_of(column.kind, name)
        if (slot := task.searched.get(name)) and slot.hours:
            cells = list(filter(slot.is_open_at, _half_hours(range(24)))) or list(slot.hours)
        columns[column_name(name)] = draws.choices(cells, k=ROWS)
    return Sheet(Path("rows"), range(1, ROWS + 1), columns, Notation())


def _cells_of(kind: str, name: str) -> list[str]:
    match kind:
        case "date":
            return [(date.today() + timedelta(days)).isoformat() for days in range(1, DAYS + 1)]
        case "time":
            return _half_hours(range(9, 17))
        case "number":
            return [str(number) for number in range(1, 10)]
        case "digits" | "code":
            return [str(number) for number in range(100_000, 100_000 + ROWS)]
    return [name.replace("_", " ")]


def _half_hours(hours: range) -> list[str]:
    return [f"{hour:02}:{minute}" for hour in hours for minute in ("00", "30")]
