"""A slot's `when`: whether it makes sense, and can ever hold."""

from collections.abc import Iterator, Mapping, Sequence

from sokhan.files.spelling import suggest
from sokhan.task.constraints import Constraint
from sokhan.task.problems import Problem
from sokhan.task.slot_checks import how_to_write
from sokhan.task.slots import Slot, SlotValue

DECIDING_KINDS = ("list", "yes_no", "number")

Needs = dict[str, set[SlotValue | None]]
"""The values, for each of some slots, of which it must have one."""


def condition_problems(slots: Mapping[str, Slot], constraints: Sequence[Constraint]) -> Iterator[Problem]:
    needs: dict[str, Needs] = {}
    for name, slot in slots.items():
        problems = [each for other in slot.when for each in _one_condition(name, other, slots, needs)]
        needs[name] = {} if problems else _needs(slot, slots, needs)
        if reason := _never(needs[name], constraints):
            needs[name] = {}  # the slots that depend on it are not at fault
            hint = "Change a condition, or remove the slot."
            problems.append(Problem(("slots", name, "when"), f"this can never hold, as {reason}", hint))
        yield from problems


def _one_condition(name: str, other: str, slots: Mapping[str, Slot], earlier: Mapping[str, Needs]) -> Iterator[Problem]:
    place = ("slots", name, "when", other)
    if other == name:
        yield Problem(place, "a slot cannot depend on itself", "Name a slot above it.")
    elif other not in slots:
        hint = suggest(other, earlier or slots)
        yield Problem(place, f"there is no slot '{other}'", hint)
    elif other not in earlier:
        yield Problem(place, f"'{other}' is asked for after this slot", f"Move '{other}' above '{name}'.")
    elif slots[other].kind not in DECIDING_KINDS:
        message = f"'{other}' is a {slots[other].kind} slot, on which no other can depend"
        yield Problem(place, message, "Name a list, yes_no or number slot.")
    elif not slots[name].when[other]:
        yield Problem(place, "this is empty", "Give the values for which the slot applies.")
    else:
        for written in slots[name].when[other]:
            if slots[other].typed(written) is None:
                yield Problem(place, f"{other} can never be '{written}'", how_to_write(slots[other], written))


def _needs(slot: Slot, slots: Mapping[str, Slot], earlier: Mapping[str, Needs]) -> Needs:
    """Its own conditions, and those without which the slots that they name are absent."""
    own = {other: set(map(slots[other].typed, values)) for other, values in slot.when.items()}
    needs: Needs = {}
    for each in (own, *(earlier[other] for other in own)):
        for other, values in each.items():
            if not slots[other].several:  # which can meet two conditions with two values
                needs[other] = needs.get(other, values) & values
    return needs


def _never(needs: Needs, constraints: Sequence[Constraint]) -> str | None:
    for other, values in needs.items():
        if not values:
            return f"the slots that it names apply only for other values of {other}"
    for constraint in constraints:
        first, second = constraint.differ or constraint.in_order or ("", "")
        if first in needs and second in needs and not constraint.may_hold(needs[first], needs[second]):
            return f"a constraint rules out those values of {first} and {second}"
    return None
