"""The two tables beside a task file that hold what an operator has added: aliases and test sentences."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, StringConstraints, ValidationError

from sokhan.files.sheets import unquoted, write_sheet
from sokhan.files.spelling import suggest
from sokhan.files.tables import read_table
from sokhan.task.form import FormTask
from sokhan.task.naming import asked_slots, task_of, unknown_slots
from sokhan.task.problems import Mistake, Problem, ProblemsFound, refuse
from sokhan.task.section import Section
from sokhan.task.slots import SlotValue, Value
from sokhan.task.wording import problems_in

TASK_COLUMN = "task"


@dataclass(frozen=True)
class SideFile:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def beside(self, task_file: Path) -> Path:
        return task_file.with_name(f"{task_file.stem}.{self.name}.csv")

    def rows(self, task_file: Path, language: str) -> dict[int, dict[str, str]]:
        """Each row's cells by its line. There are none if the file is absent."""
        return self.read(path, language) if (path := self.beside(task_file)).exists() else {}

    def read(self, path: Path, language: str) -> dict[int, dict[str, str]]:
        rows = read_table(path, self.required, self.optional, language).rows
        return {row.line: {name: unquoted(cell) for name, cell in row.cells.items()} for row in rows if not row.empty}

    def write(self, task_file: Path, rows: Iterable[dict[str, str]]) -> None:
        rows = list(rows)
        of_a_line = any(row[TASK_COLUMN] for row in rows)
        columns = [name for name in (*self.required, *self.optional) if of_a_line or name != TASK_COLUMN]
        write_sheet(self.beside(task_file), [columns, *([row[name] for name in columns] for row in rows)])


ALIASES = SideFile("aliases", ("slot", "value", "alias"), (TASK_COLUMN,))
SENTENCES = SideFile("sentences", ("text",), ("slots", "answer", "asking", "started", TASK_COLUMN))


class Expectation(Section):
    """A test sentence, and all that it should mean."""

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1_000)]
    slots: dict[str, bool | SlotValue]
    answer: Literal["yes", "no"] | None = None
    asking: tuple[str, ...] = ()
    started: AwareDatetime
    """When it was said, which fixes what "tomorrow" means."""
    task: str | None = None
    """On a line, the task that it asks for or goes on with. `slots` are that task's."""
    in_hand: str | None = None
    """The task whose slots `asking` names."""


def read_expectation(cells: dict[str, str], task: FormTask) -> Expectation:
    """Raises `ProblemsFound`."""
    try:
        slots = json.loads(cells["slots"] or "{}")
    except (ValueError, RecursionError):
        raise ProblemsFound([Problem(("slots",), "this is not JSON", 'Write it like {"seats": 2}.')]) from None
    given = {"text": cells["text"], "slots": slots, "answer": cells["answer"] or None}
    given |= {"asking": cells["asking"].split(), "started": cells["started"] or datetime.now(UTC)}
    try:
        expected = Expectation.model_validate(given)
    except ValidationError as error:
        raise ProblemsFound(list(problems_in(error, Expectation))) from None
    named = cells.get(TASK_COLUMN) or None
    meant = task_of(task, named) if named else None
    is_its_own = meant is not None and expected.asking and meant.slots.keys() >= set(expected.asking)
    in_hand, asking = asked_slots(task, expected.asking, named if is_its_own else None)
    expected = expected.model_copy(update={"task": named or in_hand, "in_hand": in_hand, "asking": asking})
    refuse(slot_problems(expected.slots, task, expected))
    return expected


def slot_problems(names: Collection[str], task: FormTask, expected: Expectation) -> list[Problem]:
    """Whether these can be slots that a test sentence fills."""
    if task.subtasks and not expected.task and names:
        hint = f"Name it in the column '{TASK_COLUMN}', or write TASK: before the sentence in a text file."
        return [Problem((), "this gives values, and not the task that they are for", hint)]
    return unknown_slots(names, task.subtasks.get(expected.task or "", task))


def with_aliases(task: FormTask, rows: dict[int, dict[str, str]], file: Path) -> tuple[FormTask, list[Mistake]]:
    """An alias also reaches the other slots that hold the same list, in any task, as an origin and a destination do."""
    if not rows:
        return task, []
    tasks = dict(task.subtasks) or {"": task}
    lists = {
        (name, slot): {entry.value: entry for entry in each.slots[slot].values}
        for name, each in tasks.items()
        for slot in each.slots
    }
    alike = defaultdict[frozenset[str], list[dict[str, Value]]](list)
    groups = {place: alike[frozenset(entries)] for place, entries in lists.items()}
    for place, entries in lists.items():
        groups[place].append(entries)
    mistakes = []
    for line, row in rows.items():
        slot, value, problems = row["slot"], row["value"], []
        try:
            for name in _holders(task, row, lists):
                for values in groups[name, slot]:
                    aliases = tuple(dict.fromkeys((*values[value].aliases, row["alias"])))
                    values[value] = Value(value=value, aliases=aliases, keypad=values[value].keypad)
        except ValidationError as error:
            problems = list(problems_in(error, Value))
        except ProblemsFound as found:
            problems = found.problems
        mistakes += [Mistake(str(file), line, problem) for problem in problems]
    for name, each in tasks.items():
        slots = {
            key: slot.model_copy(update={"values": tuple(lists[name, key].values())})
            for key, slot in each.slots.items()
        }
        tasks[name] = each.model_copy(update={"slots": slots})
    return task.model_copy(update={"tasks": tasks}) if task.subtasks else tasks[""], mistakes


def _holders(task: FormTask, row: dict[str, str], lists: Mapping[tuple[str, str], Collection[str]]) -> list[str]:
    """The tasks whose slot lists the row's value. A row that names no task is for any of them."""
    slot, value, named = row["slot"], row["value"], row.get(TASK_COLUMN)
    tasks = {named: task_of(task, named)} if named else dict(task.subtasks) or {"": task}
    refuse(unknown_slots([slot], *tasks.values()))
    holders = [name for name in tasks if value in lists.get((name, slot), ())]
    if not (holders or any(slot in each.searched for each in tasks.values())):  # a table may no longer have it
        known = dict.fromkeys(each for name in tasks for each in lists.get((name, slot), ()))
        refuse([Problem((), f"'{value}' is not a listed value of {slot}", suggest(value, known))])
    return holders
