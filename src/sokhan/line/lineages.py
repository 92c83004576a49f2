"""Which task of an edited line goes on from which. A lineage is one task through all its edits and names.

What is learned, pinned, sold and still to be delivered belongs to a lineage, so that renaming a task loses none of it.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sokhan.task.form import FormTask

Lineages = Mapping[str, int]
"""Each task's, by its name in one version of the line."""


def tasks_of(line: FormTask) -> Mapping[str, FormTask]:
    """By name. A line of one task has it under the line's name."""
    return line.subtasks or {line.name: line}


def predecessors(old: FormTask, new: FormTask) -> dict[str, str]:
    """For each task of `new` that goes on from one of `old`, that one's name."""
    before, after = tasks_of(old), tasks_of(new)
    found = {name: name for name, task in after.items() if name in before and same_kind(before[name], task)}
    pairs = [
        (_likeness(before[was], after[name]), name, was)
        for name in after
        for was in (() if name in found else before)
        if was not in found and _may_go_on(before[was], after[name])
    ]
    for _, name, was in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if name not in found and was not in found.values():
            found[name] = was
    return found


def same_kind(one: FormTask, other: FormTask) -> bool:
    return type(one) is type(other)


def names_among(lineages: Lineages) -> dict[int, str]:
    return {lineage: name for name, lineage in lineages.items()}


def without_folders(part: Any) -> Any:
    """A part of a task as any server has it, wherever it keeps its files."""
    if isinstance(part, dict):
        return {key: without_folders(inner) for key, inner in part.items()}
    return Path(part).name if isinstance(part, str) and Path(part).is_absolute() else part


def _may_go_on(old: FormTask, new: FormTask) -> bool:
    """Cancelling and telling a booking can have the same slots, so between a line's tasks those are not enough."""
    if not same_kind(old, new):
        return False
    if not (old.part_of and new.part_of):  # a line of one task has become one of several, or the other way
        return bool(_shape(old) & _shape(new))
    same_purpose = old.description == new.description if old.description else old.examples == new.examples
    return same_purpose and _same_backend(old, new) and _shape(old) <= _shape(new)


def _likeness(old: FormTask, new: FormTask) -> tuple[float, bool]:
    return len(_shape(old) & _shape(new)) / len(_shape(old) | _shape(new)), _same_backend(old, new)


def _shape(task: FormTask) -> set[tuple[str, str]]:
    return {(name, slot.kind) for name, slot in task.slots.items()}


def _same_backend(*tasks: FormTask) -> bool:
    one, other = (task.backend and without_folders(task.backend.model_dump()) for task in tasks)
    return bool(one == other)
