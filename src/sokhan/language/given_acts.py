"""Acts that come ready-made, from a recogniser or from a task's own function."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Literal, Protocol, cast, get_args

from pydantic import Field, StrictBool

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.files.text import storable
from sokhan.language.acts import Act, ActKind, Prompt, SearchAct
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.shapes import Sentence, Shape
from sokhan.task.line import TASK_SLOT
from sokhan.task.ranges import Bound, bound_texts, written
from sokhan.task.search import ORDERED_KINDS, ORDERINGS, SearchTask
from sokhan.task.slots import SlotValue

MAX_GIVEN = 50
"""Acts in one hypothesis."""

OwnName = Literal["inform", "deny", "yes", "no", "repeat", "help", "restart", "person", "drop", "side", SearchAct]
ACT_NAMES = frozenset(get_args(OwnName))
OtherName = Literal["affirm", "negate", "hello", "reqalts", "thankyou", "ack", "confirm"]
_USUAL_NAMES = dict(
    zip(get_args(OtherName), ("yes", "no", "opening", "alternatives", "thanks", "thanks", "request"), strict=True)
)
"""As the dialogue state tracking challenges name acts."""


class GivenAct(Shape):
    act: Literal[OwnName, OtherName]
    slot: Sentence | None = None
    value: Sentence | StrictBool | Annotated[list[Sentence], Field(max_length=100)] | None = None
    task: Sentence | None = Field(default=None, description="Whose slot it is, on a line with several tasks.")

    @property
    def texts(self) -> list[str]:
        return self.value if isinstance(self.value, list) else [] if self.value is None else [str(self.value)]


class ValueReader(Protocol):
    """As an `Understander` is."""

    grammar: TaskGrammar

    def in_hand(self, task: str | None) -> "ValueReader": ...

    def value(self, slot: str, text: str, started: datetime) -> SlotValue | None: ...


@dataclass(frozen=True)
class Receiver:
    """The line, its question, with the task in hand, and the time, which together decide what given acts mean."""

    line: ValueReader
    prompt: Prompt
    now: datetime

    def ready_made(self, given: Sequence[GivenAct]) -> list[Act]:
        """One hypothesis."""
        return list(dict.fromkeys(act for each in given for act in self.meant(each, given)))

    def meant(self, given: GivenAct, beside: Sequence[GivenAct]) -> list[Act]:
        """Nothing for a value that its slot cannot hold, or for an act that the task has no use for."""
        acts = ((task, self._act(self.line.in_hand(task), given)) for task in self._owners(given, beside))
        return [replace(act, task=None if task == self.prompt.task else task) for task, act in acts if act]

    def _owners(self, act: GivenAct, beside: Sequence[GivenAct]) -> list[str | None]:
        """The tasks that it is for: the one that it names, or is wished for beside it, or is in hand, or else any."""
        tasks, in_hand = self.line.grammar.task.subtasks, self.prompt.task
        if act.task is not None and act.task not in tasks:
            raise InputError(f"the line has no task '{act.task}'. {suggest(act.task, tasks)}")
        having = [name for name, task in tasks.items() if act.slot in task.slots and act.act in ("inform", "dontcare")]
        if act.task and act.slot:
            return [act.task]
        wished = [name for name in having if any((each.slot, each.value) == (TASK_SLOT, name) for each in beside)]
        return [*(wished or (() if in_hand in having else having))] or [in_hand]

    def _act(self, owner: ValueReader, given: GivenAct) -> Act | None:
        line, task = self.line.grammar.task, owner.grammar.task
        kind = cast(ActKind, _USUAL_NAMES.get(given.act, given.act))
        if kind in ("inform", "deny") and line.subtasks and given.slot == TASK_SLOT and given.texts:
            wish = line.slots[TASK_SLOT].typed(given.texts[0])
            return Act(kind, TASK_SLOT, wish) if wish else None
        if kind == "inform" and isinstance(task, SearchTask) and given.slot in task.fields and given.texts:
            return Act("previous", given.slot, storable(given.texts[0]))
        if kind in ("inform", "deny"):
            return _value_act(owner, kind, given, self.now)
        if kind == "side":
            if (name := str(given.value)) not in task.side_requests:
                raise InputError(f"'side' needs a side request as its value. {suggest(name, task.side_requests)}")
            return Act(kind, value=name)
        if kind == "dontcare" and not isinstance(task, SearchTask):
            meant = [given.slot] if given.slot else [*self.prompt.ask, *self.prompt.check]
            return next((Act(kind, name) for name in meant if name in task.slots and task.slots[name].optional), None)
        if kind in get_args(SearchAct) and kind != "bye":
            return (
                _search_act(self.prompt, self.now, owner, task, kind, given) if isinstance(task, SearchTask) else None
            )
        return Act(kind) if kind != "drop" or line.subtasks else None


def _value_act(owner: ValueReader, kind: ActKind, given: GivenAct, now: datetime) -> Act | None:
    name, slots = given.slot, owner.grammar.task.slots
    if name is None or name not in slots or given.value is None:
        raise InputError(f"'{kind}' needs a value and one of the task's slots. {suggest(name or '', slots)}")
    slot, searched = slots[name], name in owner.grammar.task.searched
    if isinstance(given.value, list) and not slot.several:
        raise InputError(f"the slot '{name}' takes one value, not a list")
    if kind == "inform" and given.value in ("dontcare", []) and (searched or slot.optional):
        return Act("dontcare", name)
    if searched and slot.kind in ORDERED_KINDS and (bounds := bound_texts(given.texts[0])):
        limits = [Bound(sign, owner.value(name, text, now)) for sign, text in bounds]  # type: ignore[arg-type]
        return None if any(limit.value is None for limit in limits) else Act(kind, name, written(limits))
    value = _value(owner, name, given.texts, now)
    return None if value is None else Act(kind, name, value)


def _value(owner: ValueReader, name: str, texts: Sequence[str], now: datetime) -> SlotValue | None:
    slot, read = owner.grammar.task.slots[name], owner.value
    if slot.several:
        parts = [read(name, text, now) for text in texts]
        chosen = {value for part in parts for value in (part if isinstance(part, tuple) else [part])}
        return None if None in chosen else tuple(entry.value for entry in slot.values if entry.value in chosen) or None
    if slot.kind == "yes_no" and (truth := slot.typed(texts[0])) is not None:
        return truth
    return read(name, storable(texts[0]), now)


def _search_act(
    prompt: Prompt, now: datetime, owner: ValueReader, task: SearchTask, kind: ActKind, given: GivenAct
) -> Act:
    slot = given.slot
    if kind == "request" and given.texts and slot in task.searched:
        return Act(kind, slot, owner.value(slot, given.texts[0], now))
    if kind not in ("request", "dontcare", *ORDERINGS):
        return Act(kind)
    optional = [name for name, each in task.slots.items() if each.optional]
    known = [*task.searched, *optional] if kind == "dontcare" else list(task.columns)
    if kind in ORDERINGS:
        known = [name for name in known if task.columns[name].kind in ORDERED_KINDS]
    elif slot is None:  # the whole row, or the slot in question
        asked = (name for name in (*prompt.ask, *prompt.check) if name in known and kind == "dontcare")
        return Act(kind, next(asked, None))
    if slot not in known:
        raise InputError(f"'{kind}' cannot be about '{slot}'. {suggest(slot or '', known)}")
    return Act(kind, slot)
