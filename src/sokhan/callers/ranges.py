"""The ids that stand for a form's values in simulation."""

from dataclasses import replace
from datetime import date

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Int

from sokhan.dialogue.axes import looked_up, positions
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.needs import Needs, opened_by
from sokhan.dialogue.padding import resized_slots
from sokhan.dialogue.turn import Stored
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot, SlotValue

NEIGHBOURS = 4
"""A value is misheard as one of this many others, so that mistakes repeat as real ones do."""
_VALUES_IN_USE = {"date": 60, "time": 96, "yes_no": 2}  # two months, and each quarter of an hour
_OPEN_ENDED = 10_000  # digits, names, codes and text
_MEMBERS = 6  # a `several` slot's values are taken in so many groups, and its ids are their subsets
_PERIOD = 2**_MEMBERS  # values this far apart meet the same conditions, so that a long list's branches are met too
_ANY_DAY = date(2000, 1, 1)

Goal = Int[Array, "slots calls"]


class Ranges(Stored):
    """The ids that each slot's values have in simulation. Slots with the same values share them."""

    lowest: Int[np.ndarray, "slots 1"]
    sizes: Int[np.ndarray, "slots 1"]
    # A plain form has neither of these.
    opens: Int[np.ndarray, "slots period"] | None = None  # the dependents whose `when` each value meets
    defaults: Int[np.ndarray, "slots 1"] | None = None

    @classmethod
    def of(cls, task: FormTask) -> "Ranges":
        lowest, sizes, free = [], [], 0
        lists: dict[tuple[frozenset[str], bool], int] = {}
        least = min((slot.number_range[0] for slot in task.slots.values() if slot.kind == "number"), default=0)
        for slot in task.slots.values():
            sizes.append(_size(slot))
            if slot.kind == "list":
                lowest.append(lists.setdefault((frozenset(value.value for value in slot.values), slot.several), free))
                free += sizes[-1]
            else:
                lowest.append(slot.number_range[0] - least if slot.kind == "number" else 0)
        ranges = cls(np.array(lowest, np.int32)[:, None], np.array(sizes, np.int32)[:, None])
        if Needs.of(task).plain:
            return ranges
        defaults = [
            NOTHING if (value := slot.default_value(_ANY_DAY)) is None else start + _place(slot, value)
            for start, slot in zip(lowest, task.slots.values(), strict=True)
        ]
        opens = np.array([_opens(task, name) for name in task.slots])
        return replace(ranges, opens=opens, defaults=np.array(defaults, np.int32)[:, None])

    def resized(self, slots: int) -> "Ranges":
        ranges = Ranges(resized_slots(self.lowest, slots), resized_slots(self.sizes, slots, fill=1))
        if self.plain:
            return ranges
        return replace(
            ranges, opens=resized_slots(self.opens, slots), defaults=resized_slots(self.defaults, slots, NOTHING)
        )

    @property
    def plain(self) -> bool:
        return self.opens is None

    def draw(self, draws: Array) -> Goal:
        return self.lowest + jnp.minimum((draws * self.sizes).astype(jnp.int32), self.sizes - 1)

    def shift(self, values: Goal, by: Array | int) -> Goal:
        """Move each value along its slot's range, going round at the end. `by` is less than the range's size."""
        moved = values + by
        return jnp.where(moved >= self.lowest + self.sizes, moved - self.sizes, moved)

    def neighbour(self, values: Goal, draws: Array) -> Goal:
        others = jnp.minimum(self.sizes - 1, NEIGHBOURS)
        return self.shift(values, jnp.minimum(1 + (draws * others).astype(jnp.int32), others))

    def opened_by(self, values: Goal) -> Int[Array, "slots calls"]:
        return looked_up(self.opens, positions(self.sizes) * _PERIOD + ((values - self.lowest) & (_PERIOD - 1)))

    @property
    def movable(self) -> Int[Array, "slots 1"]:
        """1 where a slot has another value, and otherwise 0."""
        return jnp.minimum(self.sizes - 1, 1)


def _size(slot: Slot) -> int:
    if slot.kind == "number":
        least, most = slot.number_range
        return most - least + 1
    if slot.several:  # the last subset is the empty one, which only a slot with a default can hold
        return 2 ** min(len(slot.values), _MEMBERS) - (slot.default is None)
    return len(slot.values) if slot.kind == "list" else _VALUES_IN_USE.get(slot.kind, _OPEN_ENDED)


def _place(slot: Slot, value: SlotValue) -> int:
    """In the slot's range."""
    names = [entry.value for entry in slot.values]
    if isinstance(value, tuple):
        subset = sum({1 << names.index(name) % _MEMBERS for name in value})
        return (subset or _size(slot)) - 1
    match slot.kind:
        case "list":
            return names.index(str(value))
        case "yes_no":
            return int(value)
        case "number":
            return int(value) - slot.number_range[0]
        case "time":
            hours, minutes = map(int, str(value).split(":"))
            return hours * 4 + minutes // 15
        case "date":
            days = (date.fromisoformat(str(value)) - _ANY_DAY).days
            return days if 0 <= days < _size(slot) else 0
    return 0


def _opens(task: FormTask, name: str) -> Int[np.ndarray, " period"]:
    slot, opens = task.slots[name], np.zeros(_PERIOD, np.int32)
    for value in {value for other in task.slots for value in task.conditions(other).get(name, ())}:
        assert value is not None
        if slot.several:
            meets = (np.arange(_PERIOD) + 1) & (_place(slot, (str(value),)) + 1) > 0
        else:
            meets = np.arange(_PERIOD) == _place(slot, value) % _PERIOD
        opens[meets] |= opened_by(task, name, value)
    return opens
