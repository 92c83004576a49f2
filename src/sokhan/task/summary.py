"""A task in a few lines, so that its author can see how it was read."""

from collections.abc import Iterator

from sokhan.task.form import ERROR_PRESETS, FormTask, Slot
from sokhan.task.hearings import read_hearings

SHOWN_VALUES = 3


def describe(task: FormTask) -> Iterator[str]:
    yield f"The line '{task.name}' (language {task.language}) asks for:"
    for name, slot in task.slots.items():
        yield f"  {name}: {_contents(slot)}"
    for constraint in task.constraints:
        if constraint.differ:
            yield "Constraint: {} differs from {}.".format(*constraint.differ)
        if constraint.in_order:
            yield "Constraint: {} is not after {}.".format(*constraint.in_order)
    yield f"Actions: {', '.join(task.actions)}. Ending: {task.ending}."
    success, wrong, turn = task.rewards.success, task.rewards.wrong, task.rewards.turn
    yield f"Score: {success:+g} right, {wrong:+g} wrong, {turn:g} a turn, {task.max_turns} turns at most."
    errors = task.callers.errors
    for subject, source in errors.items() if isinstance(errors, dict) else [("every slot", errors)]:
        yield f"Simulated errors for {subject}: {_errors(source)}."


def _contents(slot: Slot) -> str:
    match slot.kind:
        case "list":
            names = [entry.value for entry in slot.values[:SHOWN_VALUES]] + ["..."] * (len(slot.values) > SHOWN_VALUES)
            return f"one of {len(slot.values):,} ({', '.join(names)})"
        case "number":
            return f"a number from {slot.min:,} to {slot.max:,}"
        case "digits":
            return f"{slot.length or 'any number of'} digits"
    return f"a {slot.kind}"


def _errors(source: str | float) -> str:
    if not isinstance(source, str):
        return f"{100 * source:g}% of hearings wrong"
    if source in ERROR_PRESETS:
        return source
    hearings = read_hearings(source)
    wrong = sum(not hearing[1] for hearing in hearings if hearing)
    return f"{len(hearings):,} hearings from {source}, {wrong:,} wrong and {hearings.count(None):,} not understood"
