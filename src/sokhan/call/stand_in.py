"""An answer to any query, for rehearsals that must not reach the backend."""

from typing import Any

from sokhan.call.call import Call
from sokhan.task.rows import read_rows
from sokhan.task.search import SearchTask

MOST_EXCHANGES = 100  # each task limits its turns, but a misheard caller may go from one to another


def stand_in(call: Call) -> dict[str, Any]:
    """It accepts every value, and gives a table's made-up rows."""
    task = call.operator.script.task
    if not (call.query and call.query.purpose == "rows" and isinstance(task, SearchTask)):
        return {"status": "accepted"}
    rows = read_rows(task)
    return {"rows": [rows[number] for number in range(len(rows))]}


def past_the_backend(call: Call) -> Call:
    while call.query or call.submitting:
        call = call.answered(stand_in(call)) if call.query else call.accepted()
    return call
