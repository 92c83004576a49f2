"""One turn's question to the table, and its answer. Answers are stored, so a call replays after the table changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

import numpy as np

from sokhan.call.table.availability import Availability, Needs
from sokhan.call.table.lookup import Condition, Order
from sokhan.language.acts import MOST_OPTIONS
from sokhan.task.ranges import bound_texts
from sokhan.task.search import Cell, Row

Conditions = tuple[Condition, ...]


@dataclass(frozen=True)
class Enquiry:
    slots: Sequence[str] = ()
    wanted: Conditions = ()
    needs: Needs = ()  # never to be relaxed
    order: Order | None = None
    row: Row | None = None  # on offer
    row_may_stay: bool = True  # although another would now come first
    passed: Sequence[Row] = ()  # to be offered only if nothing else matches
    refused: Sequence[Row] = ()  # never to be offered
    beyond: Condition | None = None  # what the next row must also meet
    back_to: Row | None = None  # to come next if it still matches
    listing: Sequence[str] = ()  # the slots whose values the caller asked to hear
    identifying: Sequence[str] = ()  # the slots of which one must be given exactly
    day: str | None = None  # that the row on offer stood for, in a daily table
    whole: bool = False  # the row is being settled on, so its withheld cells are wanted too

    @property
    def anonymous(self) -> bool:
        """Whether it asks for people's rows without saying whose. A range or a denial would find other people's."""
        given = [each for each in self.wanted if each.column in self.identifying and not each.negated]
        return bool(self.identifying) and (not given or any(bound_texts(str(each.value)) for each in given))


class Finding(TypedDict):
    count: int
    first: Row | None
    row: Row | None  # the one on offer as the table has it now, or None if it has gone
    stands: bool
    following: Row | None
    splits: list[bool]
    without: list[int]
    options: dict[str, list[Cell]]
    day: NotRequired[str | None]
    withheld: NotRequired[Row]  # kept apart from the rows, which prompts are made of


def find(available: Availability, enquiry: Enquiry) -> Finding:
    index = available.index
    if enquiry.anonymous:
        splits, nothing = [name in enquiry.identifying for name in enquiry.slots], [0] * len(enquiry.slots)
        return Finding(
            count=0,
            first=None,
            row=enquiry.row,
            stands=False,
            following=None,
            splits=splits,
            without=nothing,
            options={},
        )

    def less(numbers: np.ndarray, rows: Sequence[Row]) -> np.ndarray:
        known = [number for row in rows if (number := index.number(row)) is not None]
        return numbers[~np.isin(numbers, known)] if known else numbers

    def matching(dropped: str | None = None) -> np.ndarray:
        kept = tuple(condition for condition in enquiry.wanted if condition.column != dropped)
        return less(available.matching(kept, enquiry.needs), enquiry.refused)

    def row_at(number: int | None) -> Row | None:
        return None if number is None else available.row(number)

    matches, order = matching(), enquiry.order
    fresh = less(matches, enquiry.passed)
    first = index.best(fresh if len(fresh) else matches, order)
    offered = available.number(enquiry.row) if enquiry.row and enquiry.day in (None, available.day) else None
    stands = offered is not None and (offered == first or (enquiry.row_may_stay and offered in matches))
    following = index.best(available.among(matches, enquiry.beyond) if enquiry.beyond else fresh, order)
    if enquiry.back_to:
        earlier = index.number(enquiry.back_to)
        following = earlier if earlier is not None and earlier in matches else offered

    values = {condition.column: condition.value for condition in enquiry.wanted if not condition.negated}
    constrained = {condition.column for condition in enquiry.wanted} - set(enquiry.identifying)
    loosened = {name: matching(name) if name in constrained else matches for name in enquiry.slots}
    listed = {name: values.get(name) for name in constrained if not len(matches)} | dict.fromkeys(enquiry.listing)
    among = loosened | {
        name: matches for name in enquiry.listing if len(matches) and bound_texts(str(values.get(name)))
    }
    options = {name: index.options(among[name], name, listed[name], MOST_OPTIONS + 1) for name in listed}
    finding = Finding(
        count=len(matches),
        first=row_at(first),
        row=row_at(offered),
        stands=stands,
        following=row_at(following) if stands else None,
        # An order singles a row out, so no question is needed to narrow the search.
        splits=[
            order is None and name not in enquiry.identifying and index.splits(matches, name) for name in enquiry.slots
        ],
        without=[len(loosened[name]) for name in enquiry.slots],
        options={name: found for name, found in options.items() if found},
        day=available.day,
    )
    if enquiry.whole and offered is not None and (withheld := index.withheld[offered]):
        finding["withheld"] = withheld
    return finding
