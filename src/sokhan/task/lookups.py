"""What a task asks of the user's own system in mid-call, and which of those questions are guesses at a reference."""

from collections.abc import Iterator, Mapping

from sokhan.task.backend import Backend
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask
from sokhan.task.slots import Slot


def lookups_of(task: FormTask) -> Iterator[Backend]:
    """Its slots', its side requests' and its table's. A line's tasks have their own."""
    yield from (each.lookup for each in task.slots.values() if each.lookup)
    yield from (each.lookup for each in task.side_requests.values() if each.lookup)
    if isinstance(task, SearchTask) and task.table.backend:
        yield task.table.backend


def backends_of(task: FormTask) -> list[Backend]:
    """Its lookups, where its result goes, and what is told of a hand-off."""
    return [*lookups_of(task), *filter(None, [task.backend, task.hand_off.notify])]


def functions_of(task: FormTask) -> list[str]:
    """All that it names, each as path:name."""
    return [each.function for each in (*backends_of(task), task.understanding) if each and each.function]


def is_reference(slot: Slot) -> bool:
    """Whether it may pick out somebody's record."""
    return slot.kind in ("code", "digits") or slot.private


def is_guessable(slot: Slot, earlier: Mapping[str, Slot]) -> bool:
    """Whether its lookup tries a reference, or a detail that proves whose one is. `earlier` are sent with it."""
    if is_reference(slot):
        return True
    if slot.kind == "name" or (slot.kind == "date" and isinstance(slot.max, int) and slot.max <= 0):
        return any(is_reference(other) or other.kind == "name" for other in earlier.values())
    return has_unchecked_code(earlier)


def has_unchecked_code(slots: Mapping[str, Slot]) -> bool:
    """Whether a code comes after the last of these with a lookup, so that the next lookup is the first to try it."""
    unchecked = False
    for slot in slots.values():
        unchecked = not slot.lookup and (unchecked or (slot.kind == "code" and not slot.optional))
    return unchecked
