"""Finding rows. A lookup starts from the fewest rows that any one condition leaves, so it need not read the table."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sokhan.task.ranges import NEAR, Bound, bounds_of
from sokhan.task.rows import EMPTY, Rows
from sokhan.task.schedule import a_day_later
from sokhan.task.search import ORDERED_KINDS, Cell, Row, SearchTask
from sokhan.task.search_order import distinguishing_columns, offering_order

Runs = list[tuple[int, int]]
"""Stretches of a column's codes, each from its first to just past its last."""


class Condition(NamedTuple):
    column: str
    value: Cell  # or a range
    negated: bool = False


class Order(NamedTuple):
    column: str
    descending: bool = False
    near: Cell | None = None


class RowIndex:
    """Rows are numbered in the order in which they are offered: by their dates and times, then as in the file.

    A row is known by what it holds, so it is the same row in a later table only if nothing in it has changed.
    What is left of it to book is no part of that. An arrival on the next day is compared as a time past 24:00.
    """

    def __init__(
        self,
        task: SearchTask,
        rows: Rows,
        key: Callable[[str], str],
        timings: Rows | None = None,
        withheld: Rows | None = None,
    ) -> None:
        self._kinds, self._key = {name: column.kind for name, column in task.columns.items()}, key
        self._content, places = distinguishing_columns(task), offering_order(task, rows, timings)
        self._numbers = {content: number for number, content in enumerate(places)}
        kept = np.array(list(places.values()), np.intp)
        self.rows, self.timings = rows.at(kept), None if timings is None else timings.at(kept)
        self.withheld = Rows({}, {}) if withheld is None else withheld.at(kept)
        self._codes = {name: {value: code for code, value in enumerate(rows.values[name])} for name in task.columns}
        self._arrives, self._compared = None, self.rows
        if (when := task.schedule) and when.leaves and when.arrives and self._kinds.get(when.arrives) == "time":
            self._arrives, self._compared = when.arrives, self._with_overnight(when.leaves, when.arrives)
        named = [name for name in task.searched if self._kinds[name] not in ORDERED_KINDS]
        self._spellings = {name: self._by_spelling(name) for name in named}
        self._sorted = {
            name: np.argsort(codes, kind="stable").astype(np.int32) for name, codes in self._compared.codes.items()
        }
        self._starts = {
            name: np.searchsorted(codes[self._sorted[name]], np.arange(EMPTY, len(self._compared.values[name]) + 1))
            for name, codes in self._compared.codes.items()
        }
        self.matching = lru_cache(64)(self._matching)

    def number(self, row: Row) -> int | None:
        """None if the table no longer has the row."""
        codes = [self._codes[name].get(row[name]) if name in row else EMPTY for name in self._content]
        return None if None in codes else self._numbers.get(np.array(codes, np.int32).tobytes())

    def timing(self, number: int) -> Row:
        return {} if self.timings is None else self.timings[number]

    def sharing(self, row: Row, columns: Iterable[str]) -> list[int]:
        """The rows that have what this one has in these columns."""
        named = row.keys() & self._codes.keys() & set(columns)
        numbers = self.matching(tuple(Condition(name, row[name]) for name in sorted(named & self._spellings.keys())))
        for name in named - self._spellings.keys():
            numbers = numbers[self.rows.codes[name][numbers] == self._codes[name].get(row[name])]
        return numbers.tolist()

    def best(self, numbers: np.ndarray, order: Order | None) -> int | None:
        if not len(numbers):
            return None
        if order is None:
            return int(numbers[0])
        codes = self._compared.codes[order.column][numbers]
        targets = [] if order.near is None else self._on_any_day(order.column, order.near)
        if (nearest := self._nearest(order.column, codes, targets)) is not None:
            return int(numbers[np.argmax(codes == nearest)])
        return int(numbers[np.argmax(codes) if order.descending else np.argmin(codes.view(np.uint32))])  # empty last

    def splits(self, numbers: np.ndarray, column: str) -> bool:
        codes = self._compared.codes[column]
        return len(numbers) > 1 and any((codes[part] != codes[numbers[0]]).any() for part in (numbers[:64], numbers))

    def options(self, numbers: np.ndarray, column: str, wanted: Cell | None, most: int) -> list[Cell]:
        """What these rows hold: the nearest to what was wanted if the column has an order, and else the commonest."""
        codes, values, kind = self._compared.codes[column][numbers], self._compared.values[column], self._kinds[column]
        if kind in ORDERED_KINDS and wanted is not None:
            limits = [bound.value for bound in bounds_of(kind, wanted)]
            nearest = self._nearest(column, codes, limits or self._on_any_day(column, wanted))
            return [] if nearest is None else [values[nearest]]
        counts = np.bincount(codes[codes != EMPTY])
        ranked = np.flatnonzero(counts) if kind in ORDERED_KINDS else np.argsort(-counts, kind="stable")
        return [values[code] for code in ranked[:most].tolist() if counts[code]]

    def among(self, numbers: np.ndarray, condition: Condition) -> np.ndarray:
        codes, holds = self._compared.codes[condition.column][numbers], np.zeros(len(numbers), bool)
        for first, end in self._runs(condition):
            holds |= (codes >= first) & (codes < end)
        return numbers[holds != condition.negated]

    def _matching(self, conditions: tuple[Condition, ...]) -> np.ndarray:
        """The numbers of the rows that meet them all, ascending."""
        numbers, rest = np.arange(0), list(conditions)
        if stretches := {each: self._stretches(each) for each in conditions if not each.negated}:
            rest.sort(key=lambda each: sum(map(len, stretches[each])) if each in stretches else len(self.rows) + 1)
            numbers = np.sort(np.concatenate([numbers, *stretches[rest.pop(0)]]), kind="stable")
        else:
            numbers = np.arange(len(self.rows))
        for condition in rest:
            numbers = self.among(numbers, condition)
        return numbers

    def _stretches(self, condition: Condition) -> list[np.ndarray]:
        numbers, starts = self._sorted[condition.column], self._starts[condition.column]
        return [numbers[starts[first + 1] : starts[end + 1]] for first, end in self._runs(condition)]

    def _runs(self, condition: Condition) -> Runs:
        column, value, _ = condition
        if column in self._spellings:
            return [(code, code + 1) for code in self._spellings[column].get(self._spelling(column, value), ())]
        values: Sequence = self._compared.values[column]
        if not (bounds := bounds_of(self._kinds[column], value)):
            return [(bisect_left(values, each), bisect_right(values, each)) for each in self._on_any_day(column, value)]
        if self._kinds[column] != "time" or len(bounds) == 1:
            return [_run(values, bounds)]
        # A stretch of the clock comes round every day, and may span midnight.
        (above, low), (below, high) = bounds
        days = [(day - (str(low) > str(high)), day) for day in range(3)]
        shifted = [
            (a_day_later(str(low), first) if first >= 0 else "", a_day_later(str(high), last)) for first, last in days
        ]
        return [_run(values, [Bound(above, first), Bound(below, last)]) for first, last in shifted]

    def _on_any_day(self, column: str, value: Cell) -> list[Cell]:
        return [value, a_day_later(str(value))] if column == self._arrives else [value]

    def _with_overnight(self, leaves: str, arrives: str) -> Rows:
        """The rows, with each arrival that is before its departure put a day later."""
        times, codes = [*map(str, self.rows.values[arrives])], self.rows.codes[arrives]
        if self.timings is not None:
            firsts = np.array([*(bisect_left(times, str(time)) for time in self.timings.values[leaves]), 0], np.int32)
            overnight = (codes != EMPTY) & (codes < firsts[self.timings.codes[leaves]])
            codes = np.where(overnight, codes + len(times), codes)
        return Rows(
            self.rows.values | {arrives: [*times, *map(a_day_later, times)]}, self.rows.codes | {arrives: codes}
        )

    def _spelling(self, column: str, value: Cell) -> str:
        key = self._key(str(value))
        return "".join(filter(str.isdecimal, key)) if self._kinds[column] == "digits" else key

    def _by_spelling(self, column: str) -> dict[str, list[int]]:
        codes = defaultdict(list)
        for code, value in enumerate(self._compared.values[column]):
            codes[self._spelling(column, value)].append(code)
        return dict(codes)

    def _nearest(self, column: str, codes: np.ndarray, targets: Iterable[Cell]) -> int | None:
        """The code among these whose value is closest to any target. Of two as close, the higher."""
        values: Sequence = self._compared.values[column]
        kind, found = self._kinds[column], []
        for target in targets:
            at = bisect_left(values, target)
            above, below = codes[codes >= at], codes[(codes < at) & (codes != EMPTY)]
            sides = [*([int(above.min())] if len(above) else []), *([int(below.max())] if len(below) else [])]
            found += [(abs(_measure(kind, values[code]) - _measure(kind, target)), -code) for code in sides]
        return -min(found)[1] if found else None


def _run(values: Sequence, bounds: Iterable[Bound]) -> tuple[int, int]:
    first, end = 0, len(values)
    for sign, limit in bounds:
        if sign != NEAR:
            at = (bisect_left if sign in (">=", "<") else bisect_right)(values, limit)
            first, end = (at, end) if sign[0] == ">" else (first, at)
    return first, max(first, end)


def _measure(kind: str, value: Cell) -> float:
    if kind == "time":
        return int(str(value)[:2]) * 60 + int(str(value)[3:])
    return date.fromisoformat(str(value)).toordinal() if kind == "date" else float(str(value))
