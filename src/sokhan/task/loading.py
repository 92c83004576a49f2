"""From a task file to a validated task, or to a list of everything that is wrong with it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from sokhan.errors import InputError, SeveralTasksError
from sokhan.files.outline import read_outline
from sokhan.files.text import MEGABYTE, decode, read_bytes
from sokhan.task.bundled import find_task, split_choice
from sokhan.task.conversation_line import as_served
from sokhan.task.draft import Draft
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.naming import task_of
from sokhan.task.problems import Mistake, Problem, ProblemsFound, TaskError
from sokhan.task.side_files import ALIASES, with_aliases

MAX_TASK_BYTES = 2 * MEGABYTE

Check = Callable[[FormTask], Iterable[Problem]]


def load_task(name_or_path: str | Path, check: Check | None = None) -> FormTask:
    """Load a task to be talked to."""
    return as_served(load_any_task(name_or_path, check), name_or_path)


def load_any_task(name_or_path: str | Path, check: Check | None = None) -> Task:
    """Load a task file, a folder that holds task.yaml, or a bundled example. `coach:book` is one task of a line.

    Raises one `InputError` that lists every mistake, with those that `check` finds in a built form.
    """
    whole, chosen = split_choice(name_or_path)
    task = _load(find_task(whole), check)
    return task if chosen is None else task_named(task, chosen, str(whole))


def task_named(line: Task, name: str, source: str) -> FormTask:
    """One of a line's tasks. `source` is what an error calls the line."""
    if not isinstance(line, FormTask):
        raise InputError(f"{source}: a conversation has no 'tasks' to choose '{name}' from. Leave that name out.")
    try:
        return task_of(line, name)
    except ProblemsFound as found:
        raise InputError(f"{source}: {found}") from None


def one_task(task: Task, source: object = None) -> Task:
    """For work on a single task's policy, which must not be done on a line's choice of task by mistake."""
    if not (isinstance(task, FormTask) and task.subtasks):
        return task
    first, *others = names = list(task.subtasks)
    if not others:
        return task.subtasks[first]
    given = isinstance(source, str | Path)
    name, example = (source, f"{source}:{first}") if given else (task.name, f"line.tasks['{first}']")
    raise SeveralTasksError(
        f"{name} has several tasks, and this works on one: {', '.join(names)}. Name it, as in {example}"
    )


def _load(file: Path, check: Check | None) -> Task:
    content = read_bytes(file, MAX_TASK_BYTES)
    root, repeated = read_outline(decode(content, file, _declared_language(content)), file)
    if root is None:
        raise InputError(f"{file}:1: the file is empty. Run 'sokhan init DIR' for a task to start from.")
    if not isinstance(root.content, dict):
        raise InputError(f"{file}:{root.line}: a task file is 'key: value' lines, such as 'name: coach'.")

    draft = Draft(root)
    for key in repeated:
        problem = Problem((), f"'{key.key}' is given twice, first on line {key.first_line}", "Keep one.")
        draft.mistakes.append(Mistake(str(file), key.line, problem))
    task = draft.build()
    if isinstance(task, FormTask):
        task, mistakes = with_aliases(task, ALIASES.rows(file, task.language), ALIASES.beside(file))
        if not draft.mistakes:  # a list that could not be read would fail each of its aliases
            draft.mistakes += mistakes
        if check:
            draft.record(check(task))
    if task is None or draft.mistakes:
        raise TaskError(draft.mistakes)
    return task


def _declared_language(content: bytes) -> str:
    """A file that is not in Unicode can only be decoded once its language is known."""
    declared = re.search(rb"""\blanguage["']? *:[ \xa0]*["']?([a-zA-Z]+)""", content)
    return declared[1].decode().lower() if declared else "en"
