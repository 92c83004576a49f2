"""A table file, be it CSV, xlsx or SQLite, as columns of text."""

import re
import sqlite3
import time
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.files.tables import MAX_BYTES, MAX_ROWS, PADDING, NoHeader, read_table
from sokhan.files.text import MEGABYTE
from sokhan.task.cells import Notation
from sokhan.task.layout import with_dates_apart, without_margins
from sokhan.task.search import Cell

MAX_CELL_CHARACTERS = 2_000
MAX_SQLITE_SECONDS = 20
_SQLITE = b"SQLite format 3\0"
_SAYABLE = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Sheet:
    """A table as text, before any task has said what its columns hold."""

    path: Path
    lines: Sequence[int]  # of each row; in SQLite, its place in the table
    columns: dict[str, list[str]]
    notation: Notation

    def stated(self, decimal: str | None, dates: str | None) -> "Sheet":
        """With the notation that a task states."""
        notation = Notation(decimal) if decimal in (".", ",") else self.notation
        return replace(self, notation=replace(notation, date_order=dates or None))

    def first_lines(self, name: str) -> dict[str, int]:
        """A column's distinct cells other than blanks such as '-', each with the line where it first stands."""
        cells = self.columns[name]
        lines = dict(zip(reversed(cells), reversed(self.lines), strict=True))
        return {cell: lines[cell] for cell in dict.fromkeys(cells) if _SAYABLE.search(cell)}

    def read_as(self, kind: str, cells: Collection[str]) -> Mapping[str, Cell | None]:
        return self.notation.read(kind, cells)

    def mistake(self, kind: str, text: str, line: int) -> str:
        return f"{self.path}:{line}: '{text[:60]}' is not clearly a {kind}. {self.notation.hint(kind, text)}"


def column_name(header: str) -> str:
    """'Seats left' is the column `seats_left`."""
    return re.sub(r"\W+", "_", header.casefold()).strip("_")


def folded(text: str) -> str:
    """What two cells share when they differ only in case and spacing. Empty for a cell such as '-'."""
    return "".join(unicodedata.normalize("NFC", text).casefold().split()) if _SAYABLE.search(text) else ""


class Stamp(NamedTuple):
    inode: int
    modified: int  # nanoseconds
    size: int


def stamp(path: Path) -> tuple[Stamp, ...]:
    """Differs whenever the table may have. SQLite can keep its latest changes in a log beside the file."""
    found = []
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            if (status := file.stat()).st_size:
                found.append(Stamp(status.st_ino, status.st_mtime_ns, status.st_size))
    return tuple(found)


def read_sheet(path: Path, name: str | None, wanted: tuple[str, ...], language: str) -> Sheet:
    """`wanted` are columns that help to find the header, or the table among several."""
    return _sheet(path, name, wanted, language, stamp(path))


@lru_cache(1)  # a task is loaded and then its rows are read
def _sheet(path: Path, name: str | None, wanted: tuple[str, ...], language: str, _: object) -> Sheet:
    if is_sqlite(path):
        header, rows = _from_sqlite(path, name, wanted)
        return _sheet_of(path, header, rows, range(1, len(rows) + 1), Notation())
    if name:
        raise InputError(f"{path}: this is not a SQLite file, so it has no table '{name}'. Remove 'name'.")
    return _from_cells(path, wanted, language)


def _sheet_of(
    path: Path, header: Sequence[str], rows: list[list[str]], lines: Sequence[int], notation: Notation
) -> Sheet:
    names = [column_name(title) for title in header]
    if twice := next((title for title in names if title and names.count(title) > 1), None):
        raise InputError(f"{path}:1: two columns are called '{twice}'. Remove or rename one.")
    columns = {title: _tidied([row[place] for row in rows]) for place, title in enumerate(names) if title}
    columns, lines = without_margins(columns, lines)
    return Sheet(path, lines, with_dates_apart(columns), notation)


def _tidied(cells: Sequence[str]) -> list[str]:
    tidy = {cell: " ".join(cell[:MAX_CELL_CHARACTERS].replace("\0", " ").split()).strip(PADDING) for cell in set(cells)}
    return [tidy[cell] for cell in cells]


def is_sqlite(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:  # the other reader says why a file cannot be read
        return file.read(len(_SQLITE)) == _SQLITE
    return False


def _from_cells(path: Path, wanted: Sequence[str], language: str) -> Sheet:
    try:
        table = read_table(path, [name.casefold() for name in wanted], None, language)
    except NoHeader:  # the top row is the header, and the task's mistake is reported against it
        table = read_table(path, (), None, language)
    rows = [row for row in table.rows if not row.empty]
    usual_width = min((row.width for row in rows[:-1]), default=len(table.header))
    if not table.is_workbook and rows and rows[-1].width < min(usual_width, len(table.header)):
        raise InputError(f"{path}:{rows[-1].line}: the last row stops short, as if the file were cut off. Complete it.")
    cells = [[row.cells[name] for name in table.header] for row in rows]
    notation = Notation(table.usual_marks, typed=not table.is_workbook)
    return _sheet_of(path, table.header, cells, [row.line for row in rows], notation)


def _from_sqlite(path: Path, name: str | None, wanted: Sequence[str]) -> tuple[Sequence[str], list[list[str]]]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            # A view can run for ever, or make cells of any size.
            deadline = time.monotonic() + MAX_SQLITE_SECONDS
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 16 * MEGABYTE)
            cursor = connection.execute(f"SELECT * FROM {_quoted(_table_in(connection, path, name, wanted))}")
            rows, size = [], 0
            for row in islice(cursor, MAX_ROWS + 1):
                rows.append(list(_texts(row)))
                if (size := size + sum(map(len, rows[-1]))) > MAX_BYTES:
                    raise InputError(f"{path}: the table holds over the limit of {MAX_BYTES // MEGABYTE} MB of text.")
    except sqlite3.Error as error:
        slow = str(error) == "interrupted"
        cause = f"reading it takes over the limit of {MAX_SQLITE_SECONDS} s" if slow else error
        raise InputError(f"{path}: cannot be read as a SQLite table ({cause}).") from None
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path}: the table is over the limit of {MAX_ROWS:,} rows.")
    return [column[0] for column in cursor.description], rows


def _table_in(connection: sqlite3.Connection, path: Path, name: str | None, wanted: Iterable[str]) -> str:
    listing = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
    tables: list[str] = [table for (table,) in connection.execute(listing)]
    if name is not None:
        if name not in tables:
            raise InputError(f"{path}: there is no table '{name}'. {suggest(name, tables)}")
        return name

    def columns(table: str) -> set[str]:
        return {column_name(title) for (title,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])}

    fitting = [table for table in tables if columns(table) >= set(map(column_name, wanted))] or tables
    if len(fitting) != 1:
        hint = f"Write 'table: {{file: {path.name}, name: {fitting[0]}}}'." if fitting else "Add one."
        raise InputError(f"{path}: it holds {'the tables ' + ', '.join(fitting) if fitting else 'no table'}. {hint}")
    return fitting[0]


def _quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def _texts(row: Iterable[object]) -> Iterator[str]:
    for cell in row:
        yield (
            "" if cell is None or isinstance(cell, bytes) else f"{cell:.15g}" if isinstance(cell, float) else str(cell)
        )
