"""A line with several tasks. Choosing among them is a form too, whose one slot is `task`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, SerializeAsAny, model_validator

from sokhan.task.form import FormTask
from sokhan.task.problems import Problem, refuse
from sokhan.task.search import SearchTask
from sokhan.task.slots import Slot

TASK_SLOT = "task"
MAX_TASKS = 100
_MOST_KEYED = 9
_INHERITED = ("language", "timezone", "speech", "actions", "max_failures", "callers")


def _form_or_search(given: Any) -> Any:
    return (SearchTask if "table" in given else FormTask).model_validate(given) if isinstance(given, dict) else given


class LineTask(FormTask):
    """Each of its `tasks` is whole, with what it inherits from the line filled in."""

    slots: dict[str, Slot] = Field(exclude=True, description="Made from the tasks' names.")
    tasks: dict[str, Annotated[SerializeAsAny[FormTask], BeforeValidator(_form_or_search)]] = Field(
        min_length=1, max_length=MAX_TASKS, description="What the line does, by name."
    )

    @model_validator(mode="before")
    @classmethod
    def _with_its_tasks_filled_in(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("tasks"), dict):
            return given
        if "slots" in given:
            refuse([Problem(("slots",), "a line has either 'tasks' or 'slots'", "Move these into one of its tasks.")])
        tasks = {
            name: _inheriting(name, task, given) if isinstance(task, dict) else task
            for name, task in given["tasks"].items()
        }
        return given | {"tasks": tasks, "slots": {TASK_SLOT: _menu(tasks)}}

    @property
    def subtasks(self) -> Mapping[str, FormTask]:
        return self.tasks

    @property
    def offered(self) -> list[str]:
        """The tasks that a caller can ask for. The others only follow one of these."""
        return [entry.value for entry in self.slots[TASK_SLOT].values]


def _inheriting(name: str, task: dict[str, Any], line: dict[str, Any]) -> dict[str, Any]:
    def merged(key: str, but: str = "") -> Any:
        shared, own = line.get(key, {}), task.get(key, {})
        if not (isinstance(shared, dict) and isinstance(own, dict)):
            return own
        return {each: shared[each] for each in shared if each != but} | own

    inherited = {key: line[key] for key in _INHERITED if key in line}
    both = {"side_requests": merged("side_requests"), "prompts": merged("prompts", but="greeting")}
    return inherited | task | both | {"name": name, "part_of": line.get("name")}


def _menu(tasks: Mapping[str, Any]) -> dict[str, Any]:
    written = {name: task if isinstance(task, dict) else {} for name, task in tasks.items()}
    following = [task.get("then") for task in written.values()]
    names = [
        name
        for name, task in written.items()
        if task.get("description") or task.get("examples") or name not in following
    ]
    keyed = len(names) <= _MOST_KEYED
    return {"values": [{"value": name, "keypad": str(key) if keyed else None} for key, name in enumerate(names, 1)]}
