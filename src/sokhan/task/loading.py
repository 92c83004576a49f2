"""From a task file to a validated task, or to a list of everything that is wrong with it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sokhan.errors import InputError
from sokhan.files.outline import Node, read_outline
from sokhan.files.text import MEGABYTE, decode, read_bytes
from sokhan.task.attachments import attach_files
from sokhan.task.bundled import find_task
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task, task_model
from sokhan.task.problems import Mistake, Problem, TaskError
from sokhan.task.search_columns import attach_table
from sokhan.task.side_files import ALIASES, with_aliases
from sokhan.task.wording import meant_key, problems_in

MAX_TASK_BYTES = 2 * MEGABYTE
MAX_MISTAKES = 500
STAND_IN_VALUES = [f"unread {letter}" for letter in "abcdefghijkl"]

Check = Callable[[FormTask], Iterable[Problem]]


def load_task(name_or_path: str | Path, check: Check | None = None) -> FormTask:
    """Load a task for work that only a form or a search can do."""
    task = load_any_task(name_or_path, check)
    if not isinstance(task, FormTask):
        raise InputError(
            f"{name_or_path}: this task is a conversation, and this needs a form, with slots to fill. "
            "A conversation works with check, simulate, learn, reuse, evaluate, synthesise, transcribe and study."
        )
    return task


def load_any_task(name_or_path: str | Path, check: Check | None = None) -> Task:
    """Load a task file, a folder that holds task.yaml, or a bundled example.

    Raises one `InputError` that lists every mistake, with those that `check` finds in a built form.
    """
    file = find_task(name_or_path)
    content = read_bytes(file, MAX_TASK_BYTES)
    root, repeated = read_outline(decode(content, file, _declared_language(content)), file)
    if root is None:
        raise InputError(f"{file}:1: the file is empty. Run 'sokhan init DIR' for a task to start from.")
    if not isinstance(root.content, dict):
        raise InputError(f"{file}:{root.line}: a task file is 'key: value' lines, such as 'name: coach'.")

    draft = _Draft(root)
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


def _validate(model: type[Task], data: dict[str, Any]) -> tuple[Task | None, list[Problem]]:
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        return None, list(islice(problems_in(error, model), MAX_MISTAKES))


class _Draft:
    """Sets each wrong part of a task aside and tries again, so that one mistake does not hide the next."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.model = task_model({key: node.content for key, node in root.entries().items()})
        self.mistakes: list[Mistake] = []
        self.damaged: set[Node] = set()
        """Nodes with something set aside inside them. Later complaints about these are only echoes."""
        self.absent: set[tuple[str | int, ...]] = set()

    def build(self) -> Task | None:
        self.mend_spelling()
        language = self.root.trail(("language",))[-1].content
        code = language.lower() if isinstance(language, str) else "en"
        tasks = self.root.get("tasks")
        parts = {("tasks", name): node for name, node in tasks.entries().items()} if tasks else {}
        for place, node in [((), self.root), *parts.items()]:
            problems = [*attach_files(node, code), *attach_table(node, code)]
            self.set_aside([replace(problem, path=(*place, *problem.path)) for problem in problems])
        while len(self.mistakes) < MAX_MISTAKES:
            task, problems = _validate(self.model, self.with_stand_ins())
            if task or not self.set_aside(problems):
                return task
        return None

    def mend_spelling(self) -> None:
        """Report each misspelt key, and carry on as if it were the key that was meant."""
        mended = True
        while mended:
            mended = False
            for problem in _validate(self.model, self.root.plain())[1]:
                if problem.path == ("format",):  # the rest of a newer file cannot be judged
                    self.record([problem])
                    raise TaskError(self.mistakes)
                meant = meant_key(self.model, problem.path)
                siblings = self.root.trail(problem.path[:-1])[-1].entries()
                if meant and meant not in siblings and problem.path[-1] in siblings:
                    self.record([problem])
                    siblings[meant] = siblings.pop(str(problem.path[-1]))
                    mended = True

    def with_stand_ins(self) -> dict[str, Any]:
        data: dict[str, Any] = self.root.plain()
        if ("name",) in self.absent or (self.root.get("name") and "name" not in data):
            data["name"] = "unnamed"
        if isinstance(data.get("slots"), dict):
            for name, slot in self.root.trail(("slots",))[-1].entries().items():
                if self.is_unreadable(name, slot):
                    data["slots"][name] = {"values": STAND_IN_VALUES}
                elif (values := slot.get("values")) and values.set_aside and not slot.get("kind"):
                    data["slots"][name]["values"] = STAND_IN_VALUES
        return data

    def is_unreadable(self, name: str, slot: Node) -> bool:
        return slot.set_aside or ("slots", name, "values") in self.absent or slot.trail(("kind",))[-1].set_aside

    def record(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            trail = self.root.trail(problem.path)
            if self.is_echo(problem, trail):
                continue
            node = trail[-1]
            line = node.text_line + problem.line - 1 if problem.line and node.text_line else node.line
            if node.file != self.root.file:  # slots that share a list would each report its mistakes
                problem = replace(problem, path=problem.path[-1:])
            self.mistakes.append(Mistake(str(node.file), line, problem))

    def is_echo(self, problem: Problem, trail: list[Node]) -> bool:
        """Whether a problem only comes of what was set aside."""
        if any(node.set_aside for node in trail) or problem.path in self.absent:
            return True
        if len(trail) > len(problem.path) and trail[-1] in self.damaged:
            return True
        slots = self.root.trail(("slots",))[-1].entries()
        if problem.path[:1] == ("constraints",):
            named = [item.content for item in trail[-1].items()]
        else:
            named = [str(step) for step in problem.path[1:2] if problem.path[0] == "slots"]
        return any(self.is_unreadable(name, slot) for name, slot in slots.items() if name in named)

    def set_aside(self, problems: list[Problem]) -> bool:
        """Record problems and take out what they point at. False if that changes nothing."""
        self.record(problems)
        wrong, absent = set(), len(self.absent)
        for problem in problems:
            trail = self.root.trail(problem.path)
            if len(trail) <= len(problem.path) and problem.path not in self.absent and trail[-1].entries():
                self.absent.add(problem.path)
                continue
            while len(trail) > 1 and trail[-1].set_aside:  # what held it cannot do without it
                trail.pop()
            wrong.update(trail[1:][-1:])
            self.damaged.update(trail)
        changed = len(self.absent) > absent or any(not node.set_aside for node in wrong)
        for node in wrong:
            node.set_aside = True
        return changed
