"""A line with several tasks. Choosing among them is a form too, whose one slot is `task`."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, SerializeAsAny, model_validator

from sokhan.files.spelling import suggest
from sokhan.task.form import FormTask
from sokhan.task.problems import Problem, refuse
from sokhan.task.search import SearchTask
from sokhan.task.slots import Slot

TASK_SLOT = "task"
MAX_TASKS = 100
MAX_EXAMPLES = 3_000
"""Over all tasks, as routing solves one system of equations with a row for each."""
MAX_NAME = 64

WHOLE_LINE = ("language", "timezone", "encoder", "speech", "hand_off")
"""Keys that are the same for every task."""
DEFAULTS = ("actions", "max_turns", "max_failures", "give_reference", "backend", "understanding")
"""Keys that hold for each task that does not give its own."""
MERGED = ("side_requests", "prompts", "rewards", "callers")
"""Sections in which a task's own entries go over the line's."""
_OWN = ("format", "name", "description", "part_of", "tasks")
_TASKS_ONLY = SearchTask.model_fields.keys() - {*_OWN, *WHOLE_LINE, *DEFAULTS, *MERGED}
_NAME = re.compile(r"[\w\u200c-]+")
_MOST_KEYED = 9


def subtask_model(given: Any) -> type[FormTask]:
    return SearchTask if isinstance(given, dict) and "table" in given else FormTask


def _form_or_search(given: Any) -> Any:
    return subtask_model(given).model_validate(given) if isinstance(given, dict) else given


class LineTask(FormTask):
    """A line with several `tasks`, by name. Each is a whole form or search, with what it inherits filled in."""

    slots: dict[str, Slot] = Field(exclude=True, description="Made from the tasks' names.")
    tasks: dict[str, Annotated[SerializeAsAny[FormTask], BeforeValidator(_form_or_search)]] = Field(
        min_length=1, max_length=MAX_TASKS, description="What the line does, by name."
    )

    @model_validator(mode="before")
    @classmethod
    def _with_its_tasks_filled_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        refuse(layout_problems(given))
        if not (given.get("tasks") and isinstance(given["tasks"], dict)):
            return given | {"slots": {TASK_SLOT: _menu({"none": {}})}}  # so that only 'tasks' is complained of
        tasks = {
            name: _inheriting(name, task, given) if isinstance(task, dict) else task
            for name, task in given["tasks"].items()
        }
        return given | {"tasks": tasks, "slots": {TASK_SLOT: _menu(tasks)}}

    @model_validator(mode="after")
    def _tasks_fit_together(self) -> Self:
        refuse([*self._then_problems(), *self._taken_names()])
        if (count := sum(len(task.examples) for task in self.tasks.values())) > MAX_EXAMPLES:
            refuse([too_many_examples(count)])
        return self

    @property
    def subtasks(self) -> Mapping[str, FormTask]:
        return self.tasks

    @property
    def offered(self) -> list[str]:
        """The tasks that a caller can ask for. The others only follow one of these."""
        return [entry.value for entry in self.slots[TASK_SLOT].values]

    def following(self, name: str) -> list[str]:
        """The tasks that `then` leads through from this one, each once."""
        chain: list[str] = []
        while (then := self.tasks[name].then) in self.tasks and then not in chain:
            chain.append(name := then)
        return chain

    def leading_to(self, name: str) -> list[str]:
        """The tasks from which `then` leads to this one, in any number of steps."""
        return [other for other in self.tasks if name in self.following(other)]

    def _simulated_slots(self) -> Collection[str]:
        return dict.fromkeys(slot for task in (*self.tasks.values(), self) for slot in task.slots)

    def _then_problems(self) -> Iterator[Problem]:
        circled = set[str]()
        for name, task in self.tasks.items():
            place = ("tasks", name, "then")
            if task.then and task.then not in self.tasks:
                yield Problem(place, f"there is no task '{task.then}'", suggest(task.then, self.tasks))
            elif task.then and isinstance(task, SearchTask) and task.book is None:
                message = "a search that books nothing goes on until the caller leaves it, so nothing can follow it"
                yield Problem(place, message, "Add 'book: true', or remove this.")
            elif name not in circled and name in (chain := self.following(name)):
                circled.update(chain)
                message = f"this goes round in a circle with no way out: {', '.join([name, *chain])}"
                yield Problem(place, message, "Remove one 'then'. The caller is then asked what else they want.")

    def _taken_names(self) -> Iterator[Problem]:
        for name, task in self.tasks.items():
            for section in ("slots", "fields"):
                if TASK_SLOT in getattr(task, section, ()):
                    message = f"on a line with several tasks, '{TASK_SLOT}' names the caller's choice among them"
                    yield Problem(("tasks", name, section, TASK_SLOT), message, "Choose another name, such as 'job'.")


def private_slots(task: FormTask) -> frozenset[str]:
    """Values pass between a line's tasks by their slots' names, and a person's name to any slot that takes one."""
    slots = [entry for each in task.subtasks.values() or [task] for entry in each.slots.items()]
    private = {name for name, slot in slots if slot.private}
    names = {name for name, slot in slots if slot.kind == "name" and task.subtasks}
    return frozenset(private | names if private & names else private)


def too_many_examples(count: int) -> Problem:
    message = f"the tasks have {count:,} examples in all, and the limit is {MAX_EXAMPLES:,}"
    return Problem(("tasks",), message, "Keep those of each task that differ most.")


def layout_problems(line: Mapping[str, Any]) -> Iterator[Problem]:
    """Keys on the wrong level, and names that no task can have. A stored line spells out both levels, and passes."""
    for key, given in line.items():
        if key in _TASKS_ONLY and given and (key, given) != ("ending", "read_back"):
            yield Problem((key,), "this belongs to a task, and the line has several", "Move it into one of 'tasks'.")
    seen: dict[str, str] = {}
    for name, task in line["tasks"].items() if isinstance(line.get("tasks"), dict) else ():
        if not (_NAME.fullmatch(name) and any(map(str.isalnum, name)) and len(name) <= MAX_NAME):
            hint = f"Use up to {MAX_NAME} letters, digits, underscores and hyphens, such as 'opening_hours'."
            yield Problem(("tasks", name), f"'{name:.{MAX_NAME}}' cannot name a task", hint)
        elif (twin := seen.setdefault(name.casefold(), name)) != name:
            yield Problem(("tasks", name), f"this differs from '{twin}' only in its capitals", "Choose another name.")
        elif isinstance(task, dict):
            yield from _misplaced(name, task, line)


def _misplaced(name: str, task: Mapping[str, Any], line: Mapping[str, Any]) -> Iterator[Problem]:
    for key in WHOLE_LINE:
        if key in task and task[key] != line.get(key, FormTask.model_fields[key].default):
            yield Problem(("tasks", name, key), "this is the same for the whole line", "Move it to the file's top.")
    if task.get("name", name) != name:
        hint = "Remove it, or make it the task's 'description'."
        yield Problem(("tasks", name, "name"), f"a task is named by its key, here '{name}'", hint)
    if task.get("part_of") not in (None, line.get("name")):
        yield Problem(("tasks", name, "part_of"), "Sokhan sets this itself", "Remove it.")
    if "tasks" in task:
        hint = "List them beside it, and lead from one to the next with 'then'."
        yield Problem(("tasks", name, "tasks"), "a task cannot hold tasks", hint)


def _inheriting(name: str, task: dict[str, Any], line: dict[str, Any]) -> dict[str, Any]:
    whole = {key: line[key] for key in (*WHOLE_LINE, *DEFAULTS) if key in line}
    if "table" in task and str(task.get("book")).casefold() in ("none", "false"):
        whole.pop("backend", None)  # it has nothing to submit
    whole |= task
    for key in MERGED:
        shared, own = line.get(key), task.get(key, {})
        if isinstance(shared, dict) and isinstance(own, dict):
            whole[key] = _for_a_task(key, shared, task) | own
    return whole | {"name": name, "part_of": line["name"] if isinstance(line.get("name"), str) else "unnamed"}


def _for_a_task(key: str, shared: dict[str, Any], task: dict[str, Any]) -> dict[str, Any]:
    if key == "prompts":
        return {name: given for name, given in shared.items() if name != "greeting"}
    if key == "callers" and isinstance(errors := shared.get("errors"), dict) and isinstance(task.get("slots"), dict):
        return shared | {"errors": {slot: source for slot, source in errors.items() if slot in task["slots"]}}
    return shared


def _menu(tasks: Mapping[str, Any]) -> dict[str, Any]:
    written = {name: task if isinstance(task, dict) else {} for name, task in tasks.items()}
    following = [task.get("then") for task in written.values()]
    names = [
        name
        for name, task in written.items()
        if task.get("description") or task.get("examples") or name not in following
    ] or list(tasks)  # a circle, which is refused later
    keyed = len(names) <= _MOST_KEYED
    return {"values": [{"value": name, "keypad": str(key) if keyed else None} for key, name in enumerate(names, 1)]}
