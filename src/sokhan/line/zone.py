"""Whether a line knows where its callers are. A server's own time zone says nothing about that."""

from sokhan.language.checking import problems
from sokhan.language.pack import languages
from sokhan.language.understanding import machine_zone, zone_is_known
from sokhan.line.lineages import tasks_of
from sokhan.task.form import FormTask
from sokhan.task.problems import Problem
from sokhan.task.search import SearchTask


def serving_problems(task: FormTask) -> list[Problem]:
    """All that stops a task from being served."""
    return [*problems(task), *zone_problems(task)]


def zone_problems(line: FormTask) -> list[Problem]:
    unplaced = (task for task in tasks_of(line).values() if task.language in languages() and not zone_is_known(task))
    if not (timed := [name for task in unplaced for name in _timed(task)]):
        return []
    message = f"'{timed[0]}' depends on the day and the time where the callers are, and the task has no 'timezone'"
    hint = f"Name their time zone on a line of its own. For this machine's, write 'timezone: {machine_zone()}'."
    return [Problem(("timezone",), message, hint)]


def _timed(task: FormTask) -> list[str]:
    timed = [name for name, slot in task.slots.items() if slot.kind == "date"]
    timed += ["hand_off"] * bool(task.hand_off.hours or task.hand_off.closed)
    if isinstance(task, SearchTask):
        timed += [name for name, field in task.fields.items() if field.kind == "date"]
        timed += task.schedule.columns if task.schedule else []
    return timed
