"""Finding the task and the slots that a user has named. A name that is not there raises `ProblemsFound`."""

from collections.abc import Iterable, Sequence

from sokhan.files.spelling import suggest
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.problems import Problem, ProblemsFound, refuse


def task_of(line: FormTask, name: str) -> FormTask:
    if not line.subtasks:
        refuse([Problem((), f"this has no 'tasks' to choose '{name}' from", "Leave that name out.")])
    if name not in line.subtasks:
        refuse([Problem((), f"there is no task '{name}'", suggest(name, line.subtasks))])
    return line.subtasks[name]


def asked_slots(task: FormTask, asking: Sequence[str], in_hand: str | None) -> tuple[str | None, tuple[str, ...]]:
    """A question's task and slots. On a line a slot may be TASK.SLOT, and the question for a task has neither."""
    if in_hand:
        task_of(task, in_hand)
    if not task.subtasks:
        refuse(unknown_slots(asking, task))
        return None, tuple(asking)
    if not in_hand and set(asking) <= {TASK_SLOT}:
        return None, ()
    named = {slot.partition(".")[0] for slot in asking if "." in slot} | ({in_hand} if in_hand else set())
    slots = tuple(slot.split(".", 1)[-1] for slot in asking)
    if len(named) > 1:
        refuse([Problem((), f"one question cannot be of the tasks {' and '.join(sorted(named))}", "Name one.")])
    name = named.pop() if named else _task_with(task, slots)
    refuse(unknown_slots(slots, task_of(task, name)))
    return name, slots


def _task_with(line: FormTask, slots: Sequence[str]) -> str:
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
