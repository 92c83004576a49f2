"""A side request that is to be answered, and what its lookup is sent."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from sokhan.language.acts import Act, leading_acts
from sokhan.task.form import FormTask, SideRequest
from sokhan.task.lookups import has_unchecked_code, is_reference


class Aside(NamedTuple):
    name: str
    request: SideRequest
    said: Mapping[str, Any]  # values that came with it while no task was in hand

    @classmethod
    def of(cls, task: FormTask, name: str, acts: Sequence[Act]) -> "Aside":
        """ "How much is it to Shiraz?" has a value for a task that is not yet chosen. Only harmless ones count."""
        said: dict[str, Any] = {}
        for act in reversed(leading_acts(acts)):
            if act.kind == "inform" and act.slot and act.task and act.task in task.subtasks:
                slot = task.subtasks[act.task].slots[act.slot]
                said |= {} if slot.lookup or is_reference(slot) else {act.slot: act.value}
        return cls(name, task.side_requests[name], said)

    def values(self, task: FormTask, held: Mapping[str, Any], unaccepted: Container[str]) -> dict[str, Any]:
        """A value that its own lookup has yet to accept stays out, or this would be a way round that lookup."""
        return dict(self.said) if task.subtasks else {name: held[name] for name in held if name not in unaccepted}


def tries_a_reference(task: FormTask, values: Container[str]) -> bool:
    return has_unchecked_code({name: slot for name, slot in task.slots.items() if name in values})
