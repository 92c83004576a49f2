"""A search task's table in a few lines, so that its author can see how it was read."""

from collections.abc import Iterator
from pathlib import Path

from sokhan.task.rows import EMPTY, Rows, read_rows, sheet_of
from sokhan.task.search import ORDERED_KINDS, SearchTask
from sokhan.task.sheet import column_name

SHOWN_VALUES = 3


def describe_search(task: SearchTask) -> Iterator[str]:
    table, rows = task.table, read_rows(task)
    source = f"{len(rows):,} rows of {Path(table.file).name}"
    if table.backend:
        source = f"the rows that {Path(table.function).name if table.function else 'its webhook'} gives"
    yield f"The line '{task.name}' (language {task.language}) searches {source} by:"
    for name, slot in task.searched.items():
        notes = ", required" * slot.required + ", never asked for" * (not slot.asked)
        contents = "tells whose a row is" if name in task.identifying else _contents(rows, name, slot.kind)
        if table.backend and slot.kind in ORDERED_KINDS and name not in task.identifying:
            contents = f"a {slot.kind}, or a range"
        yield f"  {name}: {contents}{notes}"
    if task.identifying:
        yield f"A row is told only to a caller who gives its {' or '.join(task.identifying)} exactly."
    fields = [name if field.kind == "text" else f"{name} (a {field.kind})" for name, field in task.fields.items()]
    yield f"{'That' if task.identifying else 'Any'} caller can also ask for: {', '.join(fields) or 'nothing else'}."
    if untold := untold_columns(task):
        listed = ", ".join([*task.fields, *untold])
        yield f"Not told to callers: {', '.join(untold)}. To tell them, keep those you want of: fields: [{listed}]"
    if task.withheld:
        yield f"The backend and the results also get: {', '.join(task.withheld)}."
    if table.backend:
        yield "Only calls ask for rows. Simulation and learning use made-up ones, drawn from the slots' values."
    yield _schedule(task)
    for name in task.stocks:
        if unnumbered := int((rows.codes[name] == EMPTY).sum()):
            yield f"Rows that are never offered, as their {name} holds no number: {unnumbered:,}."
    yield (
        "It books nothing."
        if task.book is None
        else "It books the row" + (", and for that asks for:" if task.book else ".")
    )


def untold_columns(task: SearchTask) -> list[str]:
    told = set(map(column_name, task.columns))
    return [name for name in sheet_of(task).columns if name not in told]


def _schedule(task: SearchTask) -> str:
    if not (schedule := task.schedule):
        return "Rows never leave. If they do, name the columns under 'schedule'."
    when = " and ".join(schedule.columns)
    zone = task.timezone or "the default time zone, as the task names no 'timezone'"
    daily = " Every row leaves every day, and the line has only today's." * (not schedule.day)
    return f"A row is not offered once its {when} has passed in {zone}.{daily}"


def _contents(rows: Rows, name: str, kind: str) -> str:
    values = rows.values[name]
    if kind in ORDERED_KINDS and values:
        return f"a {kind} from {values[0]} to {values[-1]}, or a range"
    shown = [*map(str, values[:SHOWN_VALUES]), *["..."] * (len(values) > SHOWN_VALUES)]
    return f"one of {len(values):,} ({', '.join(shown)})"
