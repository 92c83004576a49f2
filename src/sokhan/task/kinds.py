"""The kinds of task, and telling them apart."""

from collections.abc import Mapping

from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.search import SearchTask

Task = FormTask | ConversationTask
"""A `SearchTask` and a `LineTask` are each a `FormTask` too."""


def task_model(given: Mapping[str, object]) -> type[FormTask] | type[ConversationTask]:
    """The kind of task that a file is meant to be, however many mistakes it has."""
    if "tasks" in given:
        return LineTask
    if "table" in given:
        return SearchTask
    signs = any(key in given for key in ("kind", "acts", "situations")) or isinstance(given.get("actions"), dict)
    return ConversationTask if signs and "slots" not in given else FormTask
