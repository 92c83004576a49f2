"""A sentence outside any call: the question that it answers, and the task and the values that it comes to."""

from collections.abc import Sequence

from sokhan.language.acts import Act, Prompt
from sokhan.language.routing.wishes import wish_in
from sokhan.language.understanding import best_values
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.naming import task_of, task_with, unknown_slots
from sokhan.task.problems import Problem, refuse
from sokhan.task.slots import SlotValue


def question_for(task: FormTask, asking: Sequence[str], in_hand: str | None = None) -> Prompt:
    """The prompt that asks for these slots. On a line, with none and no task in hand, it is the opening question.

    Raises `ProblemsFound`.
    """
    if in_hand:
        task_of(task, in_hand)
    if not task.subtasks:
        refuse(unknown_slots(asking, task))
        return Prompt("ask", tuple(asking))
    if not in_hand and set(asking) <= {TASK_SLOT}:
        return Prompt("ask", (TASK_SLOT,), note="greeting")
    named = {slot.partition(".")[0] for slot in asking if "." in slot} | {in_hand or ""}
    slots = tuple(slot.split(".", 1)[-1] for slot in asking)
    if len(named := named - {""}) > 1:
        refuse([Problem((), f"one question cannot be of the tasks {' and '.join(sorted(named))}", "Name one.")])
    name = named.pop() if named else task_with(task, slots)
    refuse(unknown_slots(slots, task_of(task, name)))
    return Prompt("ask", slots, task=name)


def meant_by(task: FormTask, acts: Sequence[Act], prompt: Prompt | None) -> tuple[str | None, dict[str, SlotValue]]:
    """On a line, the task that the acts ask for, or else the one in hand, and its values. Otherwise just the values."""
    if not task.subtasks:
        return None, best_values(acts)
    in_hand, wish = prompt.task if prompt else None, wish_in(acts)
    name = str(wish.value) if wish else in_hand
    own = [act for act in acts if (act.task or in_hand) == name and act.slot != TASK_SLOT]
    return name, best_values(own) if name else {}
