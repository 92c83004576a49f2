"""A sentence outside any call: the question that it answers, and the task and the values that it comes to."""

from collections.abc import Sequence

from sokhan.language.acts import Act, Prompt
from sokhan.language.routing.wishes import wish_in
from sokhan.language.understanding import best_values
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.naming import asked_slots
from sokhan.task.slots import SlotValue


def question_for(task: FormTask, asking: Sequence[str], in_hand: str | None = None) -> Prompt:
    """The prompt that asks for these slots. On a line, with none and no task in hand, it is the opening question.

    Raises `ProblemsFound`.
    """
    name, slots = asked_slots(task, asking, in_hand)
    if task.subtasks and not name:
        return Prompt("ask", (TASK_SLOT,), note="greeting")
    return Prompt("ask", slots, task=name)


def meant_by(task: FormTask, acts: Sequence[Act], prompt: Prompt | None) -> tuple[str | None, dict[str, SlotValue]]:
    """On a line, the task that the acts ask for, or else the one in hand, and its values. Otherwise just the values."""
    if not task.subtasks:
        return None, best_values(acts)
    in_hand, wish = prompt.task if prompt else None, wish_in(acts)
    name = str(wish.value) if wish else in_hand
    own = [act for act in acts if (act.task or in_hand) == name and act.slot != TASK_SLOT]
    return name, best_values(own) if name else {}
