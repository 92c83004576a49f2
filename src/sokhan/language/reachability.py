"""What `check` looks for in a task that loads: parts that no call can reach or fill, and parts that look like slips."""

from collections.abc import Iterator
from datetime import date, timedelta

from sokhan.files.spelling import did_you_mean
from sokhan.language.checking import as_judged, brings_facts_to, shared_answers
from sokhan.language.prompt_checking import Template, templates
from sokhan.language.routing_checks import encoder_doubts, routing_doubts, routing_mistakes
from sokhan.language.search.checking import row_templates
from sokhan.task.form import FormTask
from sokhan.task.limits import is_within
from sokhan.task.line import LineTask
from sokhan.task.problems import Problem
from sokhan.task.search import SearchTask

_SEASON = timedelta(days=2 * 365)
"""A range that is longer, and ended longer ago, was surely meant to be past, as for a date of birth."""


def dead_ends(task: FormTask, today: date) -> Iterator[Problem]:
    if not isinstance(task, LineTask):
        yield from _unfillable(task, today)
        return
    for name, each in task.tasks.items():
        yield from (problem.under("tasks", name) for problem in _unfillable(each, today))
    yield from routing_mistakes(task)


def doubts(task: FormTask, today: date) -> Iterator[Problem]:
    yield from encoder_doubts(task)
    if not isinstance(task, LineTask):
        yield from (*_passed(task, today), *_misspelt_facts(_templates(task, brought=False)))
        return
    yield from _misspelt_facts(shared_answers(task))
    for name in task.tasks:
        each, brought = as_judged(task.tasks[name], task), brings_facts_to(task, name)
        found = [*_passed(each, today), *_misspelt_facts(_templates(each, brought))]
        if brought and name in task.offered:
            found += _facts_of_others(each)
        yield from (problem.under("tasks", name) for problem in found)
    yield from routing_doubts(task)


def _unfillable(task: FormTask, today: date) -> Iterator[Problem]:
    dated = {name: slot for name, slot in task.slots.items() if slot.kind == "date" and name not in task.searched}
    ranges = {name: slot.date_range(today) for name, slot in dated.items()}
    for name, (first, last) in ranges.items():
        default = dated[name].default_value(today)
        if first and last and first > last:
            message = f"no date can fill this today, as its first day is {first} and its last {last}"
            yield Problem(("slots", name, "max"), message, "Move 'min' or 'max'.")
        elif default and not is_within(date.fromisoformat(str(default)), (first, last)):
            yield Problem(("slots", name, "default"), f"{default} is outside the slot's range today", "Change it.")
    for index, constraint in enumerate(task.constraints):
        earlier, later = constraint.in_order or ("", "")
        first, last = ranges.get(earlier, (None, None))[0], ranges.get(later, (None, None))[1]
        if first and last and first > last:
            message = f"this can never be met, as {earlier} begins on {first} and {later} ends on {last}"
            yield Problem(("constraints", index), message, "Swap the two, or move their limits.")


def _passed(task: FormTask, today: date) -> Iterator[Problem]:
    for name, slot in task.slots.items():
        if not isinstance(slot.max, date) or slot.max >= today:
            continue
        if today - slot.max < _SEASON or (isinstance(slot.min, date) and slot.max - slot.min < _SEASON):
            message = f"{slot.max} has passed, so only days in the past can fill this"
            yield Problem(("slots", name, "max"), message, "Move it on, unless that is meant.")


def _templates(task: FormTask, brought: bool) -> list[Template]:
    if not isinstance(task, SearchTask):
        return list(templates(task, brought))
    of_slots = (each for each in templates(task, brought) if each.place[0] in ("slots", "side_requests"))
    return [*of_slots, *row_templates(task, brought)]


def _misspelt_facts(sentences: list[Template]) -> Iterator[Problem]:
    for template in sentences:
        for name in template.others:
            if hint := did_you_mean(name, template.allowed):
                yield Problem(template.place, f"{{{name}}} is taken for a fact that a lookup brings", hint)


def _facts_of_others(task: FormTask) -> Iterator[Problem]:
    for template in _templates(task, brought=False):
        if template.others and not template.after_lookup:
            message = f"{{{template.others[0]}}} comes from an earlier task, and callers can also ask for this directly"
            yield Problem(template.place, message, "If they should not, remove its 'description' and 'examples'.")
