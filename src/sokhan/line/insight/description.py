"""A line's tasks and slots, as the page labels them."""

from typing import Any

from sokhan.language.nlu.task_grammar import label
from sokhan.language.search.pack import column_label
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
    return {"name": line.name, "language": line.language, **_parts(line), "tasks": tasks, **actions}


def _parts(task: FormTask) -> dict[str, Any]:
    if isinstance(task, SearchTask):
        labels = {name: column_label(task, name) for name in task.parts}
    elif task.part_of:
        labels = {name: terms.label for name, terms in terms_of(task).items()}
    else:
        labels = {name: label(name, slot) for name, slot in task.slots.items()}
    slots = [{"name": name, "label": labels[name], "kind": slot.kind} for name, slot in task.slots.items()]
    fields = [{"name": name, "label": labels[name]} for name in labels if name not in task.slots]
    return {"slots": slots, "fields": fields}
