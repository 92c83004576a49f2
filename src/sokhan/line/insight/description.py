"""A line's tasks and slots, as the page labels them."""

from typing import Any

from sokhan.language.nlu.task_grammar import label
from sokhan.language.search.pack import column_label, column_unit
from sokhan.language.understanding import task_zone
from sokhan.language.wording.terms import terms_of
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask


def describe_line(line: FormTask) -> dict[str, Any]:
    """`tasks` is empty on a line of one. A conversation also has its `actions`."""
    tasks = [
        {"name": name, "label": (task.description or name.replace("_", " ")).rstrip("."), **_parts(task)}
        for name, task in line.subtasks.items()
    ]
    actions = {"actions": list(line.conversation.actions)} if isinstance(line, ConversationLine) else {}
    about = {"name": line.name, "language": line.language, "timezone": task_zone(line).key}
    return {**about, **_parts(line), "tasks": tasks, **actions}


def _parts(task: FormTask) -> dict[str, Any]:
    if isinstance(task, SearchTask):
        parts = [
            {"name": name, "label": column_label(task, name), "kind": part.kind, "unit": column_unit(task, name)}
            for name, part in task.parts.items()
        ]
    else:
        is_worded = task.part_of or task.language != "en"  # a slot's own name is seldom in any other language
        labels = (
            {name: terms.label for name, terms in terms_of(task).items()} if is_worded and not task.subtasks else {}
        )
        parts = [
            {"name": name, "label": labels.get(name) or label(name, slot), "kind": slot.kind}
            for name, slot in task.slots.items()
        ]
    return {
        "slots": [part for part in parts if part["name"] in task.slots],
        "fields": [part for part in parts if part["name"] not in task.slots],
    }
