"""What the library's functions take, opened and checked. Nothing here loads JAX."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from pathlib import Path

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.files.writing import check_writable
from sokhan.language.acts import Prompt
from sokhan.language.asking import question_for
from sokhan.language.checking import problems
from sokhan.task.bundled import split_choice
from sokhan.task.conversation_line import as_served
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.loading import load_any_task, one_task
from sokhan.task.problems import ProblemsFound

TaskLike = Task | str | Path
"""A task, its file, its folder, or the name of a bundled example. `simulate` and `learn` take benchmark tasks too.

`coach:book` is the task `book` of the line `coach`.
"""
Moment = datetime | str | None
"""A time, or one in ISO form such as 2027-03-05T09:30. With no offset it is in the task's time zone. None is now."""

_FIRST_YEAR, _LAST_YEAR = 1900, 2200


def load(task: TaskLike) -> Task:
    """Read a task from its file, its folder or a bundled example's name. A loaded task comes back as it is.

    Every function that takes a task does this itself, so load one only to look inside it or to use it many times.
    Raises `TaskError`, which lists every mistake with its line.
    """
    return load_any_task(task, problems) if isinstance(task, str | Path) else task


def open_task(task: TaskLike) -> FormTask:
    """To be talked to."""
    return as_served(load(task), name_of(task, ""))


def open_with_slots(task: TaskLike) -> FormTask:
    """For work that only a form or a search can do."""
    if not isinstance(loaded := load(task), FormTask):
        raise InputError(
            f"{name_of(task, loaded.name)}: this is a conversation, and this needs a form, with slots to fill"
        )
    return loaded


def open_one(task: TaskLike) -> Task:
    """For work on one task's policy. A line with several is refused, with how to name one of them."""
    return one_task(load(task), task)


def name_of(given: object, otherwise: str) -> str:
    """What an error calls something that may have come from a file or from memory."""
    return str(given) if isinstance(given, str | Path) else otherwise


def check_output(output: str | Path | None, *inputs: object) -> None:
    """Before long work, refuse an output that cannot be written or would replace one of the inputs."""
    if output:
        check_writable(output, *(split_choice(given)[0] for given in inputs if isinstance(given, str | Path)))


def check_range(name: str, number: float | None, least: float, most: float | None = None) -> None:
    if number is not None and not (least <= number and (most is None or number <= most)):
        wanted = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{name} must be {wanted}, not {number:,}")


def listed(names: str | Sequence[str]) -> tuple[str, ...]:
    """One name may stand for a list of one, and must not be taken for its letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def question(asking: str | Sequence[str], slots: Sequence[str], task: str) -> Prompt | None:
    """The prompt that asks for these slots, as the context for understanding its answer."""
    asked = listed(asking)
    for slot in asked:
        if slot not in slots:
            raise InputError(f"--asking: {task} has no slot '{slot}'. {suggest(slot, slots)}")
    return Prompt("ask", asked) if asked else None


def asked_of(task: FormTask, asking: str | Sequence[str], name: str, in_hand: str | None = None) -> Prompt | None:
    """As `question`, for any form, search or line. On a line a slot is `TASK.SLOT`, or bare if that is clear."""
    if not (task.subtasks or in_hand):
        return question(asking, list(task.slots), name)
    try:
        return question_for(task, listed(asking), in_hand)
    except ProblemsFound as found:
        raise InputError(f"{name}: {found}") from None


def start_of_call(started: Moment, zone: tzinfo) -> datetime:
    if not started:
        return datetime.now(zone)
    moment = _parsed(started) if isinstance(started, str) else started
    return moment.replace(tzinfo=moment.tzinfo or zone)


def _parsed(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(f"--started: '{text}' is not a date. Write it like 2027-03-05 or 2027-03-05T09:30.") from None
    if not _FIRST_YEAR <= moment.year <= _LAST_YEAR:
        raise InputError(f"--started: give a Gregorian year from {_FIRST_YEAR} to {_LAST_YEAR}, not {moment.year}.")
    return moment
