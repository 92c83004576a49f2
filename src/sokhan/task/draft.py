"""Building a task from its outline so that every mistake is found at once, each at the line where it was written."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import ValidationError

from sokhan.files.outline import Node
from sokhan.files.spelling import closest
from sokhan.task.attachments import attach_files
from sokhan.task.form import MAX_SLOTS, FormTask
from sokhan.task.kinds import Task, task_model
from sokhan.task.line import (
    DEFAULTS,
    MAX_EXAMPLES,
    MAX_TASKS,
    MERGED,
    WHOLE_LINE,
    LineTask,
    layout_problems,
    subtask_model,
    too_many_examples,
)
from sokhan.task.problems import Mistake, Problem, TaskError
from sokhan.task.search_columns import attach_table
from sokhan.task.slots import MAX_VALUES
from sokhan.task.wording import Keys, Parts, meant_key, problems_in

MAX_MISTAKES = 500
MAX_LINE_VALUES = MAX_SLOTS * MAX_VALUES
"""A line may be as large as the largest form."""
STAND_IN_VALUES = [f"unread {letter}" for letter in "abcdefghijkl"]
STAND_IN_LOOKUP = {"webhook": "https://unread.invalid"}


class Draft:
    """Sets each wrong part of a task aside and tries again, so that one mistake does not hide the next."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.model = task_model({key: node.content for key, node in root.entries().items()})
        if self.model is FormTask and not root.get("slots") and closest("tasks", root.entries()):
            self.model = LineTask
        self.mistakes: list[Mistake] = []
        self.damaged: set[Node] = set()
        """Nodes with something set aside inside them. Later complaints about these are only echoes."""
        self.absent: set[Keys] = set()
        self.said: set[tuple[Node, Keys, str, int | None]] = set()

    def build(self) -> Task | None:
        if (part_of := self.root.get("part_of")) and part_of.content is not None:
            self.set_aside([Problem(("part_of",), "Sokhan sets this itself", "Remove it.")])
        if self.model is LineTask:
            self.refuse_if_too_large()
            self.set_aside(list(layout_problems(self.root.plain())))
        self.mend_spelling()
        self.attach()
        while len(self.mistakes) < MAX_MISTAKES:
            task, problems = self.validate(self.with_stand_ins())
            if task or not self.set_aside(problems):
                return task
        return None

    def tasks(self) -> dict[tuple[str, ...], Node]:
        """The whole, and each of a line's tasks that still stands, by their paths."""
        tasks = self.root.get("tasks")
        named = tasks.entries() if tasks and not tasks.set_aside else {}
        return {(): self.root} | {("tasks", name): node for name, node in named.items() if not node.set_aside}

    def parts(self) -> Parts:
        return {place: subtask_model(node.content) for place, node in self.tasks().items() if place}

    def validate(self, data: dict[str, Any]) -> tuple[Task | None, list[Problem]]:
        try:
            return self.model.model_validate(data), []
        except ValidationError as error:
            problems = islice(problems_in(error, self.model, self.parts()), MAX_MISTAKES)
            return None, list(map(self.where_written, problems))

    def attach(self) -> None:
        language = self.root.trail(("language",))[-1].content
        code = language.lower() if isinstance(language, str) else "en"
        self.set_aside(list(attach_files(self.root, self.tasks(), code)))
        for place, node in self.tasks().items():
            if place or self.model is not LineTask:
                self.set_aside([each.under(*place) for each in attach_table(node, code)])
        if self.model is LineTask:
            self.refuse_if_too_large()

    def refuse_if_too_large(self) -> None:
        """Counted on the outline, as building a line costs a copy of a shared list for each slot that has it."""
        tasks = [node for place, node in self.tasks().items() if place]
        slots = [slot for task in tasks for slot in _section(task, "slots").values()]
        if len(tasks) > MAX_TASKS:
            problem = Problem(("tasks",), f"there are {len(tasks):,} tasks, and the limit is {MAX_TASKS}")
        elif (examples := sum(_length(task.get("examples")) for task in tasks)) > MAX_EXAMPLES:
            problem = too_many_examples(examples)
        elif (values := sum(_length(slot.get("values")) for slot in slots)) > MAX_LINE_VALUES:
            message = f"the tasks' slots have {values:,} values in all, and the limit is {MAX_LINE_VALUES:,}"
            problem = Problem(("tasks",), message, "A list counts once for each slot that has it.")
        else:
            return
        self.mistakes.append(Mistake(str(self.root.file), self.root.trail(("tasks",))[-1].line, problem))
        raise TaskError(self.mistakes)

    def mend_spelling(self) -> None:
        """Report each misspelt key, and carry on as if it were the key that was meant."""
        mended = True
        while mended:
            mended, parts = False, self.parts()
            for problem in self.validate(self.root.plain())[1]:
                if problem.path == ("format",):  # the rest of a newer file cannot be judged
                    self.record([problem])
                    raise TaskError(self.mistakes)
                meant = meant_key(self.model, problem.path, parts)
                siblings = self.root.trail(problem.path[:-1])[-1].entries()
                if meant and meant not in siblings and problem.path[-1] in siblings:
                    self.record([problem])
                    siblings[meant] = siblings.pop(str(problem.path[-1]))
                    mended = True

    def with_stand_ins(self) -> dict[str, Any]:
        whole: dict[str, Any] = self.root.plain()
        if ("name",) in self.absent or (self.root.get("name") and "name" not in whole):
            whole["name"] = "unnamed"
        for place, task in self.tasks().items():
            data = whole["tasks"][place[1]] if place else whole
            for name, slot in _section(task, "slots").items():
                if self.is_unreadable(place, name):
                    data["slots"][name] = {"values": STAND_IN_VALUES}
                elif _is_set_aside(slot, "values") and not slot.get("kind"):
                    data["slots"][name]["values"] = STAND_IN_VALUES
            for section in ("slots", "side_requests"):  # without a lookup, each use of its facts would be a mistake
                for name, part in _section(task, section).items():
                    if _is_set_aside(part, "lookup") and name in data[section]:
                        data[section][name]["lookup"] = STAND_IN_LOOKUP
        return whole

    def is_unreadable(self, place: Keys, name: object) -> bool:
        """Whether nothing is known of a slot of the task at `place`."""
        slot = _section(self.root.trail(place)[-1], "slots").get(name) if isinstance(name, str) else None
        absent = (*place, "slots", str(name), "values") in self.absent
        return slot is not None and (slot.set_aside or absent or _is_set_aside(slot, "kind"))

    def where_written(self, problem: Problem) -> Problem:
        """A mistake in what a task inherits is the line's."""
        match problem.path:
            case ("tasks", str(name), str(key), *rest) if key in (*WHOLE_LINE, *DEFAULTS, *MERGED):
                entry = (key, *rest[:1]) if key in MERGED else (key,)
                if self.is_written(entry) and not self.is_written(("tasks", name, *entry)):
                    return replace(problem, path=problem.path[2:])
        return problem

    def is_written(self, path: Keys) -> bool:
        return len(self.root.trail(path)) > len(path)

    def record(self, problems: Iterable[Problem]) -> None:
        for problem in map(self.where_written, problems):
            trail = self.root.trail(problem.path)
            node = trail[-1]
            said = (node, problem.path, problem.message, problem.line)  # tasks may each suggest another way out
            if self.is_echo(problem, trail) or said in self.said:
                continue
            self.said.add(said)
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
        place = problem.path[:2] if problem.path[:1] == ("tasks",) else ()
        match problem.path[len(place) :]:
            case ("constraints", *_):
                return any(self.is_unreadable(place, item.content) for item in trail[-1].items())
            case ("slots", name, "when", other) if self.has_unknown_values(place, other):
                return True
            case ("slots", name, "default") if self.has_unknown_values(place, name):
                return True
            case ("slots", name, *_):
                return self.is_unreadable(place, name)
            case ("then",) if place:
                return _is_set_aside(trail[1], str(trail[-1].content))
        return False

    def has_unknown_values(self, place: Keys, name: str | int) -> bool:
        slot = _section(self.root.trail(place)[-1], "slots").get(str(name))
        return self.is_unreadable(place, name) or (slot is not None and _is_set_aside(slot, "values"))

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


def _section(task: Node, key: str) -> dict[str, Node]:
    return section.entries() if (section := task.get(key)) and not section.set_aside else {}


def _is_set_aside(node: Node, key: str) -> bool:
    return (entry := node.get(key)) is not None and entry.set_aside


def _length(node: Node | None) -> int:
    return len(node.content) if node and isinstance(node.content, list) else 0
