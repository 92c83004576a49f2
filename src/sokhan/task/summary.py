"""A task in a few lines, so that its author can see how it was read."""

from collections.abc import Iterator, Mapping
from datetime import date
from urllib.parse import urlsplit

from sokhan.task.backend import Backend
from sokhan.task.codes import CHECKS
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import ERROR_PRESETS, FormTask, SideRequest
from sokhan.task.hearings import read_hearings
from sokhan.task.kinds import Task
from sokhan.task.line import LineTask
from sokhan.task.search import SearchTask
from sokhan.task.search_summary import describe_search
from sokhan.task.slots import Slot, SlotValue

SHOWN_VALUES = 3
_CHECKED = {
    "iran_national_id": "an Iranian national ID",
    "iran_mobile": "an Iranian mobile number",
    "card": "a card number",
}


def describe(task: Task) -> Iterator[str]:
    if isinstance(task, LineTask):
        return _line(task)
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


def _line(line: LineTask) -> Iterator[str]:
    yield f"{_heading(line)} has these tasks: {', '.join(line.tasks)}."
    yield from _side_requests(line.side_requests)
    for name, task in line.tasks.items():
        yield f"{name}: {task.description}" if task.description else f"{name}:"
        after = " or ".join(other for other in line.tasks if line.tasks[other].then == name)
        if name in line.offered:
            examples = f"{len(task.examples):,} example{'s' * (len(task.examples) != 1)}"
            yield f"  Callers can ask for it ({examples}){f', and it follows {after}' * bool(after)}."
        else:
            yield f"  Callers cannot ask for it. It follows {after}."
        own = {key: request for key, request in task.side_requests.items() if line.side_requests.get(key) != request}
        if line.understanding and not task.understanding:
            yield "  It does without the line's own understanding."
        inherited = set(_settings(line))
        for sentence in [*_work(task), *_side_requests(own), *_settings(task)]:
            if sentence not in inherited:
                yield "  " + sentence.replace(_heading(task), "It")
    yield "Unless a task says otherwise:"
    yield from (f"  {sentence}" for sentence in _settings(line))


def _form(task: FormTask) -> Iterator[str]:
    yield from (*_work(task), *_settings(task))


def _heading(task: FormTask) -> str:
    return f"The line '{task.name}' (language {task.language})"


def _work(task: FormTask) -> Iterator[str]:
    yield from describe_search(task) if isinstance(task, SearchTask) else [f"{_heading(task)} asks for:"]
    for name, slot in task.slots.items():
        if name not in task.searched:
            yield f"  {name}: {', '.join([_contents(slot), *_notes(task, name)])}"
    for constraint in task.constraints:
        if constraint.differ:
            yield "Constraint: {} differs from {}.".format(*constraint.differ)
        if constraint.in_order:
            yield "Constraint: {} is not after {}.".format(*constraint.in_order)
    if not task.part_of:
        yield from _side_requests(task.side_requests)
    if task.backend:
        yield f"Backend: {_where(task.backend)}, given {task.backend.timeout:g} s."
    if task.then:
        yield f"Once completed, it leads into {task.then}."


def _side_requests(requests: Mapping[str, SideRequest]) -> Iterator[str]:
    if requests:
        named = (f"{name} (asks {_where(each.lookup)})" if each.lookup else name for name, each in requests.items())
        yield f"Side requests: {', '.join(named)}."


def _settings(task: FormTask) -> Iterator[str]:
    if task.part_of or task.subtasks or not task.give_reference:
        yield f"The caller is told {'the' if task.give_reference else 'no'} reference of a result."
    if own := task.understanding:
        yield f"Understanding: {own.function}, given {own.timeout:g} s{' and private values' * own.sees_private}."
    yield f"Actions: {', '.join(task.actions)}. Ending: {task.ending}."
    success, wrong, turn = task.rewards.success, task.rewards.wrong, task.rewards.turn
    yield f"Score: {success:+g} right, {wrong:+g} wrong, {turn:g} a turn, {task.max_turns} turns at most."
    errors = task.callers.errors
    for subject, source in errors.items() if isinstance(errors, dict) else [("every slot", errors)]:
        yield f"Simulated errors for {subject}: {_errors(source)}."


def _where(backend: Backend) -> str:
    """An address may hold a secret, so only its host is shown."""
    return backend.function or f"a webhook at {urlsplit(backend.webhook or '').hostname}"


def _contents(slot: Slot) -> str:
    match slot.kind:
        case "list":
            names = [entry.value for entry in slot.values[:SHOWN_VALUES]] + ["..."] * (len(slot.values) > SHOWN_VALUES)
            return f"{'any' if slot.several else 'one'} of {len(slot.values):,} ({', '.join(names)})"
        case "number":
            return "a number from {:,} to {:,}".format(*slot.number_range)
        case "digits":
            return f"{CHECKS[slot.check].length if slot.check else slot.length or 'any number of'} digits"
        case "date" if slot.has("min") or slot.has("max"):
            first = f" from {_day(slot.min or 0)}" if slot.date_range(date.today())[0] else ""
            return f"a date{first}" + (f" up to {_day(slot.max)}" if slot.has("max") else " on")
        case "code" if slot.pattern:
            return f"a code that matches {slot.pattern}" + f", such as {slot.shape.pattern.example()}" * (
                not slot.check
            )
        case "yes_no":
            return "yes or no"
        case "text":
            return "free text"
    return f"a time from {' to '.join(slot.hours)}" if slot.hours else f"a {slot.kind}"


def _day(limit: int | date) -> str:
    if isinstance(limit, date):
        return limit.isoformat()
    return f"{abs(limit):,} day{'s' * (abs(limit) > 1)} {'ahead' if limit > 0 else 'ago'}" if limit else "today"


def _notes(task: FormTask, name: str) -> Iterator[str]:
    slot = task.slots[name]
    if slot.check:
        yield f"checked as {_CHECKED[slot.check]}"
    if slot.when:
        conditions = (
            f"{other} {'has' if task.slots[other].several else 'is'} {' or '.join(map(_said, values))}"
            for other, values in task.conditions(name).items()
        )
        yield f"only when {' and '.join(conditions)}"
    if slot.default is not None:
        usual = _said(slot.default_value(date.today())) if slot.default_days is None else _day(slot.default_days)
        yield f"{usual} unless the caller says otherwise"
    yield from (
        ["optional"] * slot.optional + ["from the caller's number"] * slot.from_caller + ["private"] * slot.private
    )
    if slot.lookup:
        yield f"looked up with {_where(slot.lookup)}"


def _said(value: SlotValue | None) -> str:
    if isinstance(value, tuple):
        return " and ".join(value) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _errors(source: str | float) -> str:
    if not isinstance(source, str):
        return f"{100 * source:g}% of hearings wrong"
    if source in ERROR_PRESETS:
        return source
    hearings = read_hearings(source)
    wrong = sum(not hearing[1] for hearing in hearings if hearing)
    return f"{len(hearings):,} hearings from {source}, {wrong:,} wrong and {hearings.count(None):,} not understood"
