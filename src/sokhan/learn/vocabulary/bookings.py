"""A confirmed booking as lessons are drawn from it, and counting by caller."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from sokhan.language.acts import Act
from sokhan.task.slots import SlotValue

CALLERS = 6
"""So many different callers must agree before any words are given a meaning."""
CALLERS_IF_ALIKE = 3
"""Or so many, for a name that is like its value in meaning or in spelling."""
CALLERS_FOR_ODDS = 3
"""And so many before a value is taken to be likelier than others. That puts no words in anyone's mouth."""


@dataclass(frozen=True)
class Exchange:
    """One of the caller's turns."""

    words: tuple[str, ...]  # of the likeliest hypothesis; none if they may hold something of the caller's own
    confidence: float
    acts: Sequence[Act]  # as the line took them, likeliest first
    asked: tuple[str, ...]  # or said back
    recognised: Mapping[str, SlotValue] = field(default_factory=dict)  # each list's value before any lesson
    between_tasks: bool = False

    def informed(self, slot: str) -> Act | None:
        return next((act for act in self.acts if act.kind == "inform" and act.slot == slot), None)


@dataclass(frozen=True)
class Booking:
    call: str
    caller: str | None  # all who are not known count as one
    task: str
    values: Mapping[str, SlotValue]
    exchanges: Sequence[Exchange]
    day: date  # on which it was made, by the callers' calendar


class Witnesses(NamedTuple):
    """One call of each caller."""

    by_caller: dict[str | None, str]

    @classmethod
    def of(cls, bookings: Iterable[Booking] = ()) -> "Witnesses":
        return cls({booking.caller: booking.call for booking in bookings})

    def add(self, booking: Booking) -> None:
        self.by_caller.setdefault(booking.caller, booking.call)

    @property
    def callers(self) -> int:
        return len(self.by_caller)

    def calls(self, needs: int) -> tuple[str, ...]:
        """Enough of them that a lesson outlives the erasing of a few."""
        return tuple(self.by_caller.values())[: 2 * needs]
