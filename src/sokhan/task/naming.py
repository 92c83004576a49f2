"""Finding the task and the slots that a user has named. Each function raises or gives problems with suggestions."""

from collections.abc import Iterable, Sequence

from sokhan.files.spelling import suggest
from sokhan.task.form import FormTask
from sokhan.task.problems import Problem, ProblemsFound, refuse


def task_of(line: FormTask, name: str) -> FormTask:
    if not line.subtasks:
        refuse([Problem((), f"this has no 'tasks' to choose '{name}' from", "Leave that name out.")])
    if name not in line.subtasks:
        refuse([Problem((), f"there is no task '{name}'", suggest(name, line.subtasks))])
    return line.subtasks[name]


def task_with(line: FormTask, slots: Sequence[str]) -> str:
    """The only one of a line's tasks that has all of these slots."""
    refuse(unknown_slots(slots, *line.subtasks.values()))
    names = [name for name, task in line.subtasks.items() if task.slots.keys() >= set(slots)]
    if len(names) == 1:
        return names[0]
    listed = " and ".join(f"'{slot}'" for slot in slots)
    if not names:
        raise ProblemsFound([Problem((), f"no one task has {listed}", "Name slots of one task.")])
    hint = f"Say which, as in {names[0]}.{slots[0]}."
    raise ProblemsFound([Problem((), f"the tasks {' and '.join(names)} each have {listed}", hint)])


def unknown_slots(names: Iterable[str], *tasks: FormTask) -> list[Problem]:
    known = dict.fromkeys(slot for task in tasks for slot in task.slots)
    return [Problem((), f"there is no slot '{name}'", suggest(name, known)) for name in names if name not in known]
