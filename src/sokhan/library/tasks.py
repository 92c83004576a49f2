"""Starting a task file, and checking one."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from sokhan.callers.conversation.dragging import dragging_warnings
from sokhan.language.checking import problems
from sokhan.language.pack import languages, load_language
from sokhan.language.reachability import dead_ends, doubts
from sokhan.language.sentences import try_sentences
from sokhan.language.understanding import machine_zone, task_zone
from sokhan.line.zone import zone_problems
from sokhan.task.bundled import TASK_FILE, copy_example, find_task, set_timezone
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.line import LineTask
from sokhan.task.loading import load_any_task
from sokhan.task.problems import Problem, TaskError
from sokhan.task.search import SearchTask
from sokhan.task.search_summary import untold_columns
from sokhan.task.summary import describe


@dataclass(frozen=True)
class Scaffold:
    """What `init` wrote: the task file, all the files, and notes on what to look at first."""

    task: Path
    files: list[Path]
    notes: list[str]


def init(folder: str | Path, example: str = "ticket") -> Scaffold:
    """Copy a bundled example into `folder`, as a task to edit. If any of its files is there, none is written."""
    files, file, notes = copy_example(example, folder), Path(folder, TASK_FILE), []
    task = load_any_task(file)
    if isinstance(task, FormTask) and task.timezone:
        set_timezone(file, zone := load_language(task.language).timezone or machine_zone())
        notes.append(f"Its callers are in the time zone {zone}. If yours are not, change 'timezone'.")
    if isinstance(task, SearchTask):
        notes.append("Callers hear only the columns that it names. 'sokhan check' lists others, to add under 'fields'.")
    return Scaffold(file, files, notes)


@dataclass(frozen=True)
class Checked:
    """A task with no mistakes, with any warnings, and the number of its test sentences, which were all understood."""

    task: Task
    warnings: list[str]
    sentences: int

    def words(self) -> list[str]:
        """The task in plain words."""
        return list(describe(self.task))

    def outline(self) -> dict[str, Any]:
        """The task's name, its kind, and its slots, actions or tasks, ready for JSON."""
        task = self.task
        if isinstance(task, ConversationTask):
            return {"name": task.name, "kind": task.kind, "acts": task.acts, "actions": list(task.actions)}
        whole = {"name": task.name, "language": task.language, "sentences": self.sentences}
        whole |= _understanding(task)
        if isinstance(task, LineTask):
            return whole | {"kind": "line", "tasks": {name: _task_outline(task, name) for name in task.tasks}}
        return whole | _outline(task)


def _task_outline(line: LineTask, name: str) -> dict[str, Any]:
    task = line.tasks[name]
    reached = {"offered": name in line.offered, "examples": len(task.examples), "then": task.then}
    return {"description": task.description, **reached, **_outline(task), **_understanding(task)}


def _understanding(task: FormTask) -> dict[str, Any]:
    return {"understanding": task.understanding.model_dump()} if task.understanding else {}


def _outline(task: FormTask) -> dict[str, Any]:
    outline: dict[str, Any] = {"kind": "form", "slots": {name: slot.kind for name, slot in task.slots.items()}}
    outline["slot_keys"] = {name: keys for name in task.slots if (keys := _slot_keys(task, name))}
    if isinstance(task, SearchTask):
        outline |= {"kind": "search", "fields": list(task.fields), "untold": untold_columns(task)}
    return outline


def _slot_keys(task: FormTask, name: str) -> dict[str, Any]:
    """Those that it sets of the keys that say whether and how it is filled. A lookup's address may hold a secret."""
    slot = task.slots[name]
    keys = {key: getattr(slot, key) for key in ("optional", "several", "pattern", "check")}
    keys |= {"when": task.conditions(name), "default": slot.default_value(_today(task)), "lookup": True}
    return {key: value for key, value in keys.items() if slot.has(key)}


def _today(task: FormTask) -> date:
    return datetime.now(task_zone(task)).date()


def check(task: str | Path) -> Checked:
    """Load a task, find what can never be reached or filled, try its test sentences, and warn of what is doubtful.

    Raises `TaskError`, whose `mistakes` each have a file, a line and a suggestion.
    """
    file = find_task(task)
    loaded = load_any_task(file, _mistakes)
    if isinstance(loaded, ConversationTask):
        return Checked(loaded, dragging_warnings(loaded), 0)
    warnings = [f"it cannot be served, as {each.message}. {each.suggestion}" for each in zone_problems(loaded)]
    warnings += map(str, doubts(loaded, _today(loaded)))
    sentences, misunderstood = try_sentences(loaded, file)
    if misunderstood:
        raise TaskError(misunderstood)
    return Checked(loaded, warnings, sentences)


def _mistakes(task: FormTask) -> list[Problem]:
    """More than stop a task from loading: a line that has begun to fail some calls must still start for the others."""
    return [*problems(task), *(dead_ends(task, _today(task)) if task.language in languages() else ())]
