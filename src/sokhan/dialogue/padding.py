"""Padding a form to 2, 4, 8 or 12 slots, so that an edit or another task seldom compiles.

It happens on the way into a compiled program, and is undone on the way out. Nothing that is stored or shown is padded,
and no result depends on it. What does not say how it is `resized` runs in a program of its exact shape.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import Any, Self

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Int

from sokhan.dialogue.axes import AnyArray, row_at
from sokhan.dialogue.compiling import Tree
from sokhan.dialogue.form import NOTHING, Form, Kind, Rule
from sokhan.dialogue.packing import Packer
from sokhan.task.form import MAX_SLOTS

WIDTHS = (1, 2, 4, 8, MAX_SLOTS)
"""One slot is left alone, as an exact plan has an axis a slot."""
_RULE_ROOM = 32  # the constraints are padded to a multiple of this
_CHOICES = ("choice", "previous")  # the fields that hold a place in the action space


class PaddedForm(Form):
    """The number of the task's slots, and its constraints, as arrays."""

    slot_count: Int[np.ndarray, ""]
    rule_count: Int[np.ndarray, ""]
    rule_rows: Int[np.ndarray, "room 4"]

    @classmethod
    def around(cls, form: Form, width: int, steps: int) -> Self:
        count = len(form.rules)
        rows = np.zeros(((count // _RULE_ROOM + 1) * _RULE_ROOM, len(Rule._fields)), np.int32)
        rows[:count] = np.array(form.rules).reshape(count, len(Rule._fields))
        kept: dict[str, Any] = {field.name: getattr(form, field.name) for field in fields(form)}
        shapes: dict[str, Any] = {
            "slots": width,
            "steps": steps,
            "constraints": (),
            "keyable": resized_slots(form.keyable, width),
            "needs": jax.tree.map(lambda rows: resized_slots(rows, width), form.needs),
        }
        counts: dict[str, Any] = {"slot_count": np.array(form.slots, np.int32), "rule_count": np.array(count, np.int32)}
        return cls(**kept | shapes | counts, rule_rows=rows)

    @property
    def own_slots(self) -> AnyArray:
        return self.slot_count

    def own_factors(self, chances: Array) -> Array:
        return jnp.where(self.own, chances, 1)

    @property
    def may_conflict(self) -> bool:
        return True

    def fold_rules(self, step: Callable[[Tree, Rule], Tree], carried: Tree, repeat: bool = False) -> Tree:
        def take(number: Array, carried: Tree) -> Tree:
            return step(carried, Rule(*row_at(self.rule_rows, jax.lax.rem(number, self.rule_count))))

        return jax.lax.fori_loop(0, jnp.asarray(self.rule_count * (self.rule_count if repeat else 1)), take, carried)


class _FixedShape(Exception):
    pass


def padded(domain: Any, *parts: Any, records: bool = False) -> tuple[Any, ...]:
    """All of them padded, or else all as they are. Only a program that `records` episodes is told the most steps."""
    if type(domain) is Form:
        width = next(width for width in WIDTHS if width >= domain.slots)
        with suppress(_FixedShape):
            form = PaddedForm.around(domain, width, domain.steps if records else 0)
            return form, *(resized(part, width) for part in parts)
    return domain, *parts


def padded_like(part: Tree, given: Any) -> Tree:
    """Fit for a program that is `given` this domain, as `padded` gave it."""
    return resized(part, given.slots) if isinstance(given, PaddedForm) else part


def trimmed(part: Tree, given: Any) -> Tree:
    """Without the padding, if the program that it came from was `given` a padded form."""
    grew = isinstance(given, PaddedForm) and given.own_slots < given.slots
    return resized(part, int(given.own_slots)) if grew else part


def resized(part: Tree, slots: int) -> Tree:
    """A subclass may read its slots in some other way, so it does not inherit `resized`."""
    if "resized" not in vars(type(part)):
        raise _FixedShape
    return part.resized(slots)  # type: ignore[attr-defined]


def resized_slots(array: AnyArray, slots: int, fill: int = 0) -> AnyArray:
    """Cut or filled along the last axis but one."""
    *leading, held, last = array.shape
    if held == slots:
        return array
    result = np.full((*leading, slots, last), fill, array.dtype)
    result[..., :held, :] = np.asarray(array)[..., :slots, :]
    return result


def resized_rows(array: AnyArray, slots: int) -> AnyArray:
    """For a row a slot, and a last one for yes or no."""
    if len(array) == slots + 1:
        return array
    array = np.asarray(array)
    blank = np.zeros((max(slots + 1 - len(array), 0), *array.shape[1:]), array.dtype)
    return np.concatenate([array[:-1][:slots], blank, array[-1:]])


def resized_calls(tree: Tree, old: int, new: int, leading: int = 0) -> Tree:
    """For a form's states, decisions and observations, behind so many `leading` axes. A new slot holds nothing."""

    def resize(path: tuple[Any, ...], leaf: AnyArray) -> AnyArray:
        if _is_choice(path):
            return _renumbered(np.asarray(leaf), old, new)
        return resized_slots(leaf, new, NOTHING if leaf.dtype.kind == "i" else 0) if leaf.ndim > leading + 1 else leaf

    return tree if old == new else jax.tree.map_with_path(resize, tree)


def _is_choice(path: tuple[Any, ...]) -> bool:
    return getattr(path[-1], "name", None) in _CHOICES


def _renumbered(choices: np.ndarray, old: int, new: int) -> np.ndarray:
    return choices + np.minimum(choices // old, int(Kind.READ_BACK)) * (new - old)


class PaddingPacker(Packer[Tree]):
    """`resized_calls` for a live turn, as a few steps on the host's packed words."""

    def __init__(self, example: Tree, slots: int, width: int) -> None:
        super().__init__(example)
        self._slots, self._width = slots, width
        wide = resized_calls(example, slots, width)
        self._blank = Packer(wide).pack(wide)
        leaves = jax.tree.leaves_with_path(example)
        own = [np.ones(leaf.shape, bool) for _, leaf in leaves]
        self._own = np.concatenate([resized_slots(mask, width) if mask.ndim > 1 else mask for mask in own], axis=None)
        self._choices = np.flatnonzero(np.concatenate([np.full(leaf.size, _is_choice(at)) for at, leaf in leaves]))

    def pack(self, tree: Tree) -> np.ndarray:
        words, wide = super().pack(tree), self._blank.copy()
        words[self._choices] = _renumbered(words[self._choices], self._slots, self._width)
        wide[self._own] = words
        return wide

    def unpack(self, words: np.ndarray) -> Tree:
        words = words[self._own]
        words[self._choices] = _renumbered(words[self._choices], self._width, self._slots)
        return super().unpack(words)
