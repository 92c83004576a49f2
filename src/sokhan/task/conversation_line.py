"""A conversation as a line serves it. Hearing its user is like filling one slot, `act`, again and again."""

from typing import Any, Self

from pydantic import Field, ValidationError, model_serializer

from sokhan.errors import InputError
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask, Rewards
from sokhan.task.kinds import Task
from sokhan.task.wording import problems_in

ACT_SLOT = "act"
MOST_MISSES = 3
"""Turns running with nothing understood, after which the call ends."""


class ConversationLine(FormTask):
    """It is stored as its `conversation`. A call scores only by its rating or its verdict."""

    conversation: ConversationTask = Field(description="What it serves.")

    @classmethod
    def of(cls, task: ConversationTask, source: object = None) -> Self:
        """`source` is what an error calls it."""
        place = f"{source or task.name}: to be talked to, a conversation needs"
        if unworded := [name for name, action in task.actions.items() if not action.say]:
            raise InputError(f"{place} the words of each action under 'say'. These have none: {', '.join(unworded)}.")
        if not task.examples:
            raise InputError(f"{place} 'examples': some sentences for each of the user's acts.")
        shared = {key: getattr(task, key) for key in ("name", "language", "encoder", "speech")}
        try:
            slots = {ACT_SLOT: {"values": list(task.acts)}}
            return cls.model_validate(shared | {"slots": slots, "rewards": Rewards(turn=0), "conversation": task})
        except ValidationError as error:
            raise InputError(f"{place} other names for its acts: {next(problems_in(error, FormTask))}") from None

    @property
    def reads_back(self) -> bool:
        return False

    @model_serializer
    def _as_its_conversation(self) -> dict[str, Any]:
        return self.conversation.model_dump(mode="json")


def as_served(task: Task, source: object = None) -> FormTask:
    return task if isinstance(task, FormTask) else ConversationLine.of(task, source)


def as_written(task: Task) -> Task:
    return task.conversation if isinstance(task, ConversationLine) else task
