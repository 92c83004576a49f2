"""Filling a line's database with copies of the calls that it has."""

import secrets
from contextlib import closing
from pathlib import Path

from sqlalchemy import Column, Integer, MetaData, Table, Text, cast, func, insert, literal, null, select

from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, questions, submissions, turns

FIRST_CALLER, FIRST_REFERENCE = 912_000_000, 70_000_000

_COPIES = Table(
    "copies",
    MetaData(),
    Column("number", Integer),
    Column("original", Text),
    Column("copy", Text),
    prefixes=["TEMPORARY"],
)


def store_copies(data: Path | str, total: int, as_upgraded: bool = False) -> None:
    """Copy finished calls, as an hour old and already learned from, until there are `total`.

    Each has its own caller and reference. They are found by those only once the server has read them, `as_upgraded`.
    """
    copy, number = _COPIES.c["copy"], _COPIES.c.number
    older = {"started": calls.c.started - 3600 - number, "ended": calls.c.ended - 3600 - number}
    unread = {"terms": null(), "changed": calls.c.ended} if as_upgraded else {"changed": null()}
    changes = {
        calls: {"id": copy, "kept": literal("masked"), "caller": cast(FIRST_CALLER + number, Text)} | older | unread,
        turns: {"call": copy, "moves": null()},
        questions: {"call": copy},
        submissions: {"call": copy, "reference": cast(FIRST_REFERENCE + number, Text)},
        lessons: {"call": copy, "position": -number},
    }
    with closing(Database(data)) as db, db.write() as connection:
        missing = total - connection.execute(select(func.count()).select_from(calls)).scalar_one()
        finished = connection.scalars(select(lessons.c.call)).all()
        _COPIES.create(connection)
        for start in range(0, missing, 10_000):
            numbers = range(start + 1, min(start + 10_000, missing) + 1)
            rows = [
                {"number": n, "original": finished[n % len(finished)], "copy": secrets.token_hex(16)} for n in numbers
            ]
            connection.execute(insert(_COPIES), rows)
        for table, changed in changes.items():
            own = {column.name: column for column in table.c if column is not table.autoincrement_column} | changed
            source = _COPIES.join(table, table.c[next(iter(changed))] == _COPIES.c.original)
            connection.execute(insert(table).from_select(list(own), select(*own.values()).select_from(source)))
