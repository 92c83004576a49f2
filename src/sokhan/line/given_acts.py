"""Acts that a recogniser sends ready-made, in place of words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal, cast, get_args

from pydantic import Field, StrictBool

from sokhan.call.call import Call
from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import Act, ActKind, SearchAct
from sokhan.line.replies import storable
from sokhan.line.shapes import Sentence, Shape
from sokhan.task.line import TASK_SLOT
from sokhan.task.ranges import Bound, bound_texts, written
from sokhan.task.search import ORDERED_KINDS, ORDERINGS, SearchTask
from sokhan.task.slots import SlotValue

OtherName = Literal["affirm", "negate", "hello", "reqalts", "thankyou"]
_USUAL_NAMES = dict(zip(get_args(OtherName), ("yes", "no", "opening", "alternatives", "thanks"), strict=True))
"""As the dialogue state tracking challenges name acts."""


class GivenAct(Shape):
    act: Literal["inform", "deny", "yes", "no", "repeat", "help", "restart", "person", "drop", SearchAct, OtherName]
    slot: Sentence | None = None
    value: Sentence | StrictBool | Annotated[list[Sentence], Field(max_length=100)] | None = None
    task: Sentence | None = Field(default=None, description="Whose slot it is, on a line with several tasks.")

    @property
    def texts(self) -> list[str]:
        return self.value if isinstance(self.value, list) else [] if self.value is None else [str(self.value)]


def ready_made(call: Call, given: Sequence[GivenAct]) -> list[Act]:
    """One hypothesis. A value that its slot cannot hold, or an act that the task has no use for, is a mishearing."""
    acts: list[Act | None] = []
    for each in given:
        for task in _owners(call, each, given):
            script = call.operator.script if task == call.task else call.line.script.subtask(str(task))
            acts.append((act := _act(call, script, each)) and replace(act, task=None if task == call.task else task))
    return list(filter(None, dict.fromkeys(acts)))


def _owners(call: Call, act: GivenAct, beside: Sequence[GivenAct]) -> list[str | None]:
    """The tasks that an act is for: the one that it names, or is wished for beside it, or is in hand, or else any."""
    tasks = call.line.script.task.subtasks
    if act.task is not None and act.task not in tasks:
        raise InputError(f"the line has no task '{act.task}'. {suggest(act.task, tasks)}")
    having = [name for name, task in tasks.items() if act.slot in task.slots and act.act in ("inform", "dontcare")]
    if act.task and act.slot:
        return [act.task]
    wished = [name for name in having if any((each.slot, each.value) == (TASK_SLOT, name) for each in beside)]
    return [*(wished or (() if call.task in having else having))] or [call.task]


def _act(call: Call, script: CompiledTask, given: GivenAct) -> Act | None:
    task, kind = script.task, cast(ActKind, _USUAL_NAMES.get(given.act, given.act))
    line = call.line.script.task
    if kind in ("inform", "deny") and line.subtasks and given.slot == TASK_SLOT and given.texts:
        wish = line.slots[TASK_SLOT].typed(given.texts[0])
        return Act(kind, TASK_SLOT, wish) if wish else None
    if kind in ("inform", "deny"):
        return _value_act(script, kind, given, call.now)
    if kind == "dontcare" and not isinstance(task, SearchTask):
        meant = [given.slot] if given.slot else [*call.prompt.ask, *call.prompt.check]
        return next((Act(kind, name) for name in meant if name in task.slots and task.slots[name].optional), None)
    if kind in get_args(SearchAct) and kind != "bye":
        return _search_act(call, script, task, kind, given) if isinstance(task, SearchTask) else None
    return Act(kind) if kind != "drop" or line.subtasks else None


def _value_act(script: CompiledTask, kind: ActKind, given: GivenAct, now: datetime) -> Act | None:
    name = given.slot
    if name is None or name not in script.slots or given.value is None:
        raise InputError(f"'{kind}' needs a value and one of the task's slots. {suggest(name or '', script.slots)}")
    slot, searched = script.task.slots[name], name in script.task.searched
    if isinstance(given.value, list) and not slot.several:
        raise InputError(f"the slot '{name}' takes one value, not a list")
    if kind == "inform" and given.value in ("dontcare", []) and (searched or slot.optional):
        return Act("dontcare", name)
    if searched and slot.kind in ORDERED_KINDS and (bounds := bound_texts(given.texts[0])):
        limits = [Bound(sign, script.understander.value(name, text, now)) for sign, text in bounds]  # type: ignore[arg-type]
        return None if any(limit.value is None for limit in limits) else Act(kind, name, written(limits))
    value = _value(script, name, given.texts, now)
    return None if value is None else Act(kind, name, value)


def _value(script: CompiledTask, name: str, texts: Sequence[str], now: datetime) -> SlotValue | None:
    slot, read = script.task.slots[name], script.understander.value
    if slot.several:
        parts = [read(name, text, now) for text in texts]
        chosen = {value for part in parts for value in (part if isinstance(part, tuple) else [part])}
        return None if None in chosen else tuple(entry.value for entry in slot.values if entry.value in chosen) or None
    if slot.kind == "yes_no" and (truth := slot.typed(texts[0])) is not None:
        return truth
    return read(name, storable(texts[0]), now)


def _search_act(call: Call, script: CompiledTask, task: SearchTask, kind: ActKind, given: GivenAct) -> Act:
    slot = given.slot
    if kind == "request" and given.texts and slot in task.searched:
        return Act(kind, slot, script.understander.value(slot, given.texts[0], call.now))
    if kind not in ("request", "dontcare", *ORDERINGS):
        return Act(kind)
    optional = [name for name, each in task.slots.items() if each.optional]
    known = [*task.searched, *optional] if kind == "dontcare" else list(task.columns)
    if kind in ORDERINGS:
        known = [name for name in known if task.columns[name].kind in ORDERED_KINDS]
    elif slot is None:  # the whole row, or the slot in question
        asked = (name for name in (*call.prompt.ask, *call.prompt.check) if name in known and kind == "dontcare")
        return Act(kind, next(asked, None))
    if slot not in known:
        raise InputError(f"'{kind}' cannot be about '{slot}'. {suggest(slot or '', known)}")
    return Act(kind, slot)
