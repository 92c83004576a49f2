"""A task in a few lines, so that its author can see how it was read."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from sokhan.task.conversation import ConversationTask
from sokhan.task.form import ERROR_PRESETS, FormTask
from sokhan.task.hearings import read_hearings
from sokhan.task.kinds import Task
from sokhan.task.search import SearchTask
from sokhan.task.search_summary import describe_search
from sokhan.task.slots import Slot

SHOWN_VALUES = 3


def describe(task: Task) -> Iterator[str]:
    return _form(task) if isinstance(task, FormTask) else _conversation(task)


def _conversation(task: ConversationTask) -> Iterator[str]:
    yield f"The conversation '{task.name}' has {task.max_turns} turns at most, and these actions:"
    for name, action in task.actions.items():
        notes = [f"from {' and '.join(action.parent)}"] * bool(action.parent) + ["ends the call"] * action.ends
        rewards = ", ".join(f"{key} {reward:+g}" for key, reward in action.rewards.items())
        yield f"  {name}: {'; '.join([*notes, rewards or 'no rewards'])}"
    yield f"Acts: {', '.join(task.acts) or 'those of the corpus'}."
    yield f"Hidden labels: {', '.join(task.labels) or 'none'}."
    yield f"Features: {', '.join(f'{width:,} {name}' for name, width in task.features.items()) or 'none'}."
    recipe = task.callers.synthetic
    corpus = f"{recipe.dialogues:,} synthetic dialogues" if recipe else task.callers.corpus
    yield f"Simulated users: {f'fitted to {corpus}' if corpus else 'none, as it names no corpus'}."


def _form(task: FormTask) -> Iterator[str]:
    searched = task.searched
    if isinstance(task, SearchTask):
        yield from describe_search(task)
    else:
        yield f"The line '{task.name}' (language {task.language}) asks for:"
    for name, slot in task.slots.items():
        if name in searched:
            continue
        notes = ", from the caller's number" * slot.from_caller + ", private" * slot.private
        yield f"  {name}: {_contents(slot)}{notes}"
    for constraint in task.constraints:
        if constraint.differ:
            yield "Constraint: {} differs from {}.".format(*constraint.differ)
        if constraint.in_order:
            yield "Constraint: {} is not after {}.".format(*constraint.in_order)
    if task.side_requests:
        yield f"Side requests: {', '.join(task.side_requests)}."
    if backend := task.backend:  # an address may hold a secret, so only its host is shown
        where = backend.function or f"a webhook at {urlsplit(backend.webhook or '').hostname}"
        yield f"Backend: {where}, given {backend.timeout:g} s."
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
    return f"a time from {' to '.join(slot.hours)}" if slot.hours else f"a {slot.kind}"


def _errors(source: str | float) -> str:
    if not isinstance(source, str):
        return f"{100 * source:g}% of hearings wrong"
    if source in ERROR_PRESETS:
        return source
    hearings = read_hearings(source)
    wrong = sum(not hearing[1] for hearing in hearings if hearing)
    return f"{len(hearings):,} hearings from {source}, {wrong:,} wrong and {hearings.count(None):,} not understood"
