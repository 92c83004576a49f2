"""Which of a form's slots a call needs: `when`, `optional` and `default` as arrays, and how each kind may be asked.

To a policy, a slot that does not apply is simply known and confirmed, so every policy runs on such forms as it is.
"""

from datetime import date
from typing import Self

import equinox as eqx
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Int

from sokhan.dialogue.axes import AnyArray, first, positions, some
from sokhan.dialogue.compiling import once
from sokhan.task.form import FormTask
from sokhan.task.slots import DICTATED, SlotValue

# Three ids that no value has.
DEFAULT = 2**31 - 3
"""The slot's default, whether it was said or not. Its own id may change with the day."""
DECLINED = 2**31 - 2
ABSENT = 2**31 - 1
"""Held by a slot whose `when` does not hold, or is not settled yet."""

_ANY_DAY = date(2000, 1, 1)  # no `when` names a date

Flags = Bool[np.ndarray, "slots 1"]
SlotSets = Int[np.ndarray, "slots 1"]
"""For each slot some others, a bit each."""


class Needs(eqx.Module):
    dependents: SlotSets  # those whose `when` names it
    default_opens: SlotSets  # those of them that its default satisfies
    defaulted: Flags
    optional: Flags
    alone: Flags  # it is never half of a double question
    unechoed: Flags  # no echo rides on its question, as a no to that would be taken for the answer
    unchosen: Flags  # two of its values are never offered as a choice
    dictated: Flags

    @classmethod
    def of(cls, task: FormTask) -> Self:
        slots = task.slots.values()

        def flags(*kinds: str, several: bool = False, optional: bool = False) -> Flags:
            rows = [slot.kind in kinds or (several and slot.several) or (optional and slot.optional) for slot in slots]
            return np.array(rows)[:, None]

        dependents = [sum(1 << at for at, slot in enumerate(slots) if name in slot.when) for name in task.slots]
        default_opens = [opened_by(task, name, slot.default_value(_ANY_DAY)) for name, slot in task.slots.items()]
        return cls(
            np.array(dependents, np.int32)[:, None],
            np.array(default_opens, np.int32)[:, None],
            defaulted=np.array([[slot.default is not None] for slot in slots]),
            optional=flags(optional=True),
            alone=flags("yes_no", *DICTATED, several=True, optional=True),
            unechoed=flags("yes_no", "text", optional=True),
            unchosen=flags("yes_no", "text", several=True),
            dictated=flags(*DICTATED),
        )

    @property
    def plain(self) -> bool:
        """Every slot is always needed, and may be asked in every way."""
        return not (self.dependents.any() or self.defaulted.any() or self.alone.any())

    def applies(self, opens: Int[Array, "slots calls"]) -> Bool[Array, "slots calls"]:
        """`opens` has the dependents that each slot's value satisfies. A slot that does not apply satisfies none."""
        closed = jnp.zeros_like(opens[0])
        for slot in range(len(opens) - 1):  # a `when` names only earlier slots
            closed |= self.dependents[slot] & ~jnp.where((closed >> slot) & 1, 0, opens[slot])
        return (once(closed) >> positions(opens)) & 1 == 0

    def pairable(self, unknown: Bool[Array, "slots calls"]) -> Bool[Array, "slots calls"]:
        """The slots that can be asked for together with the first other one that is unknown."""
        earliest = first(unknown)
        following = first(unknown & ~earliest)
        return ~self.alone & jnp.where(earliest, some(following & ~self.alone), some(earliest & ~self.alone))


def is_tacit(ids: AnyArray) -> AnyArray:
    """A default or a decline, which the line leaves alone unless the read-back is turned down."""
    return (ids == DEFAULT) | (ids == DECLINED)


def opened_by(task: FormTask, name: str, value: SlotValue | None) -> int:
    """The dependents whose condition on this slot the value meets, a bit each."""
    held = value if isinstance(value, tuple) else (value,)
    return sum(
        1 << place
        for place, (other, slot) in enumerate(task.slots.items())
        if value is not None and name in slot.when and any(each in held for each in task.conditions(other)[name])
    )
