"""The bookings of a period as an Excel workbook. Unlike CSV it can say that a cell is text, and keep a leading zero."""

from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter
from sqlalchemy import Row, func, select

from sokhan.errors import InputError
from sokhan.language.desk import desk_words
from sokhan.language.pack import load_language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.understanding import task_zone
from sokhan.line.insight.description import describe_line
from sokhan.line.insight.finding import Period
from sokhan.line.insight.masks import Masks
from sokhan.line.insight.transcripts import SUBMITTED, result_of
from sokhan.line.store.database import Database
from sokhan.line.store.schema import submissions
from sokhan.task.cells import day_in_figures
from sokhan.task.form import FormTask

MOST_ROWS = 100_000
_BATCH, _WIDTH = 2000, 18
_FIRST = ("created", "task", "outcome", "reference", "caller")


class BookingsSheet:
    """`language` is that of its headings and its calendar."""

    def __init__(self, db: Database, line: FormTask, masks: Masks, language: str) -> None:
        self._db, self._masks, self._zone = db, masks, task_zone(line)
        self._language, self._words, described = load_language(language), desk_words(language), describe_line(line)
        tasks = described["tasks"]
        self._tasks = {task["name"]: task["label"] for task in tasks}
        parts = [part for task in tasks or [described] for part in (*task["slots"], *task["fields"])]
        self._parts = {part["name"]: part for part in reversed(parts)}

    def write(self, path: Path, period: Period, task: str | None = None) -> int:
        """Gives the number of rows."""
        rows = [*self._rows(period, task)]
        names = [*dict.fromkeys(name for row in rows for name in row.result)]  # an edit may have dropped some
        book, words = Workbook(write_only=True), self._words.sheet
        sheet = book.create_sheet(words["title"])
        headings = [*map(words.get, _FIRST), *(self._parts.get(name, {"label": name})["label"] for name in names)]
        sheet.sheet_view.rightToLeft, sheet.freeze_panes = self._words.right_to_left, "A2"
        for column in range(len(headings) + 1):
            sheet.column_dimensions[get_column_letter(column + 1)].width = _WIDTH
        sheet.append([_cell(sheet, heading) for heading in (*headings, words["call"])])
        for row in rows:
            sheet.append([_cell(sheet, value) for value in self._values(row, names)])
        book.save(path)
        return len(rows)

    def _rows(self, period: Period, task: str | None) -> Iterator[Row]:
        query = SUBMITTED.where(*period.holds(submissions.c.created), *[submissions.c.task_name == task] * bool(task))
        with self._db.read() as connection:
            if (count := connection.scalar(select(func.count()).select_from(query.subquery())) or 0) > MOST_ROWS:
                raise InputError(f"that is {count:,} bookings, and a sheet may have {MOST_ROWS:,}. Choose fewer days.")
        last = 0
        while True:  # a query for each batch, so that no long read keeps SQLite from emptying its log
            with self._db.read() as connection:
                later = query.where(submissions.c.number > last).order_by(submissions.c.number)
                if not (batch := connection.execute(later.limit(_BATCH)).all()):
                    return
            yield from batch
            last = batch[-1].number

    def _values(self, row: Row, names: list[str]) -> Iterator[object]:
        told, words = result_of(row, self._masks), self._words.sheet
        yield self._dated(datetime.fromtimestamp(int(row.created), self._zone).replace(tzinfo=None))
        yield self._tasks.get(row.task_name, row.task_name)
        yield words["wrong" if row.verdict is False else told["outcome"]]
        yield from (told["reference"], self._masks.caller(row.task, row.caller))
        yield from (self._value(name, told["result"].get(name)) for name in names)
        yield row.call

    def _value(self, name: str, value: Any) -> object:
        if isinstance(value, bool):
            return self._language.prompts["true" if value else "false"][0]
        if isinstance(value, list):
            return self._language.comma.join(value)
        day = self._parts.get(name, {}).get("kind") == "date" and isinstance(value, str) and day_in_figures(value)
        return self._dated(day) if day else value

    def _dated(self, when: date) -> date | str:
        """Spreadsheets keep only Gregorian dates. Another calendar's are text that sorts rightly."""
        if self._language.calendar == "gregorian":
            return when
        year, month, day = CALENDARS[self._language.calendar].from_date(date(when.year, when.month, when.day))
        return f"{year}/{month:02}/{day:02}{f' {when:%H:%M}' if isinstance(when, datetime) else ''}"


def _cell(sheet: Any, value: object) -> object:
    """Text stays text, though it may look like a formula or an error."""
    if not isinstance(value, str):
        return value
    text = ILLEGAL_CHARACTERS_RE.sub("", value).replace("\ufffe", "").replace("\uffff", "")
    if not text.startswith(("=", "+", "-", "@", "#")):
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
