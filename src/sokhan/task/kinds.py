"""The two kinds of task, and telling them apart."""

from collections.abc import Collection

from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask

Task = FormTask | ConversationTask


def task_model(keys: Collection[str]) -> type[FormTask] | type[ConversationTask]:
    """The kind of task that has these top-level keys."""
    conversation = "slots" not in keys and any(key in keys for key in ("kind", "acts", "situations"))
    return ConversationTask if conversation else FormTask
