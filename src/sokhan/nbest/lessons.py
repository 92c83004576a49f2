"""What confirmed bookings have taught of callers' words. `learn/vocabulary/` finds these lessons."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import DICTATED, Slot

LessonKind = Literal["name", "marker", "wish", "mishearing", "popularity", "pair", "horizon"]
PHRASES = ("name", "marker", "wish")
"""The kinds that hold whatever the recogniser does, and whatever callers want."""


@dataclass(frozen=True)
class Lesson:
    """A `name` is `words` for a value, a `marker` words that show which slot a value is for, and a `wish` words
    that ask for the task. Their `weight` is the chance that they mean it.

    A `mishearing` has the value that the recogniser gives in `words`, and weighs how often `value` was said in truth.
    A `popularity` weighs the odds that a value was heard rightly, and so does a `pair`, while the slot `beside` holds
    `words`. With no `value`, they stand for all that have no lesson of their own. A `horizon` is the number of
    days ahead within which nearly all of a slot's dates fall.
    """

    kind: LessonKind
    slot: str
    value: str | None
    words: str
    weight: float
    calls: tuple[str, ...]  # some of those that taught it, each by another caller
    needs: int  # of them, to stand
    beside: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        """What it is, apart from how well it is known."""
        return self.kind, "" if self.kind == "name" else self.slot, self.value or "", self.words, self.beside

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "calls": tuple(stored["calls"])})


def teachable(task: FormTask) -> dict[str, Slot]:
    """The slots that anything may be learned about. The rest may hold what is a caller's own."""
    own = (*DICTATED, "digits")
    slots = task.slots.items()
    return {name: s for name, s in slots if not (s.private or s.kind in own or name in task.identifying)}


def listed(task: FormTask) -> dict[str, set[str]]:
    """The values of those that take one name from a list."""
    slots = teachable(task).items()
    return {name: {each.value for each in s.values} for name, s in slots if s.kind == "list" and not s.several}


def fitting(lessons: Iterable[Lesson], task: FormTask) -> list[Lesson]:
    """Those that still apply, after any edit of the task."""
    slots, values = teachable(task), listed(task)

    def fits(lesson: Lesson) -> bool:
        if lesson.kind == "horizon":
            return lesson.slot in slots and slots[lesson.slot].kind == "date"
        if lesson.kind in ("wish", "marker"):
            return bool(task.part_of) if lesson.slot == TASK_SLOT else lesson.slot in slots
        named = {lesson.value, lesson.words if lesson.kind == "mishearing" else None} - {None}
        is_beside = not lesson.beside or lesson.words in values.get(lesson.beside, ())
        return lesson.slot in values and named <= values[lesson.slot] and is_beside

    return [*filter(fits, lessons)]
