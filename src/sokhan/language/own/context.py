"""What the function is told of a turn, as plain JSON data."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from typing import Any

from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.given_acts import ACT_NAMES
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask, private_slots
from sokhan.task.search import SearchTask
from sokhan.task.slots import Slot


class Describer:
    """For one task of a line, or for the line itself between its tasks."""

    def __init__(self, line: FormTask, task: FormTask, sees_private: bool) -> None:
        self._line, self._task = line, task
        self._private = frozenset() if sees_private else private_slots(line)
        leaders = [line.tasks[name] for name in line.leading_to(task.name)] if isinstance(line, LineTask) else []
        # Free text may quote a private value, and what a lookup found by one may fill any slot of a task that follows.
        self._hides_all = any(not self._private.isdisjoint(each.slots) for each in leaders)
        texts = {name for name, slot in task.slots.items() if slot.kind == "text" and self._private}
        found = task.columns if isinstance(task, SearchTask) and self._private.intersection(task.searched) else ()
        self._hidden = self._private.union(texts, found)

    def is_private(self, prompt: Prompt, acts: Sequence[Act]) -> bool:
        """Whether the sentence is likely to hold a private value."""
        checked = prompt.check if prompt.kind == "confirm" or prompt.changing else ()
        return not self._private.isdisjoint([*prompt.ask, *checked, *(act.slot for act in acts)])

    def context(
        self, hypotheses: Sequence[Hypothesis], prompt: Prompt, now: datetime, acts: Sequence[Act]
    ) -> dict[str, Any]:
        """Made afresh, so the function may change it."""
        choices = () if self._hides_all or self._hidden.intersection(prompt.ask) else prompt.alternatives
        return {
            "language": self._line.language,
            "today": now.date().isoformat(),
            "time": f"{now:%H:%M}",
            "task": prompt.task,
            "question": prompt.kind,
            "ask": list(prompt.ask),
            "check": self._shown(prompt.check),
            "choices": [*map(_plain, choices)],
            "offer": self._shown(prompt.offer) if prompt.offer else None,
            "held": self._shown(prompt.held),
            **self._outline(self._task, now),
            "tasks": {name: self._summary(task, now) for name, task in self._line.subtasks.items()},
            "heard": [{"text": each.text, "confidence": each.confidence} for each in hypotheses],
            "understood": [_as_given(act) for act in acts if act.kind in ACT_NAMES],
        }

    def _shown(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: _plain(each) for name, each in values.items() if not (self._hides_all or name in self._hidden)}

    def _summary(self, task: FormTask, now: datetime) -> dict[str, Any]:
        return {"description": task.description, **self._outline(task, now)}

    def _outline(self, task: FormTask, now: datetime) -> dict[str, Any]:
        unlisted = self._private.union(task.identifying)
        columns = task.columns if isinstance(task, SearchTask) else {}
        return {
            "slots": {name: _slot(name, slot, now, unlisted) for name, slot in task.slots.items()},
            "fields": [name for name in columns if name not in task.slots],
            "side_requests": {
                name: side.description or ", ".join(side.phrases or side.examples)
                for name, side in task.side_requests.items()
            },
        }


def _slot(name: str, slot: Slot, now: datetime, unlisted: Set[str]) -> dict[str, Any]:
    told: dict[str, Any] = {"kind": slot.kind, "label": slot.label, "description": slot.description}
    told |= {key: getattr(slot, key) for key in ("several", "optional", "pattern", "length") if getattr(slot, key)}
    if slot.kind == "list" and name not in unlisted:
        told["values"] = [entry.value for entry in slot.values]
    elif slot.kind == "number":
        told["min"], told["max"] = slot.number_range
    elif slot.kind == "date":
        told["min"], told["max"] = (day and day.isoformat() for day in slot.date_range(now.date()))
    return told


def _as_given(act: Act) -> dict[str, Any]:
    parts = {"act": act.kind, "slot": act.slot, "value": _plain(act.value), "task": act.task}
    return {key: part for key, part in parts.items() if part is not None} | {"confidence": act.confidence}


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
