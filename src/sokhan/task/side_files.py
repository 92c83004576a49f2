"""The two tables beside a task file that hold what an operator has added: aliases and test sentences."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, StringConstraints, ValidationError

from sokhan.files.sheets import unquoted, write_sheet
from sokhan.files.spelling import suggest
from sokhan.files.tables import read_table
from sokhan.task.form import FormTask
from sokhan.task.problems import Mistake, Problem, ProblemsFound, refuse
from sokhan.task.section import Section
from sokhan.task.slots import SlotValue, Value
from sokhan.task.wording import problems_in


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
        columns = (*self.required, *self.optional)
        write_sheet(self.beside(task_file), [columns, *([row[name] for name in columns] for row in rows)])


ALIASES = SideFile("aliases", ("slot", "value", "alias"))
SENTENCES = SideFile("sentences", ("text",), ("slots", "answer", "asking", "started"))


class Expectation(Section):
    """A test sentence, and all that it should mean."""

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1_000)]
    slots: dict[str, SlotValue]
    answer: Literal["yes", "no"] | None = None
    asking: tuple[str, ...] = ()
    started: AwareDatetime
    """When it was said, which fixes what "tomorrow" means."""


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
    refuse(_unknown_slots([*expected.slots, *expected.asking], task))
    return expected


def with_aliases(task: FormTask, rows: dict[int, dict[str, str]], file: Path) -> tuple[FormTask, list[Mistake]]:
    """An alias also reaches the other slots that hold the same list, as an origin and a destination do."""
    if not rows:
        return task, []
    entries = {name: {entry.value: entry for entry in slot.values} for name, slot in task.slots.items()}
    alike = {name: [other for other in entries.values() if other.keys() == own.keys()] for name, own in entries.items()}
    mistakes = []
    for line, row in rows.items():
        slot, value = row["slot"], row["value"]
        problems = _unknown_slots([slot], task)
        if not problems and value not in entries[slot]:
            if slot in task.searched:
                continue  # the table no longer has it
            problems = [Problem((), f"'{value}' is not a listed value of {slot}", suggest(value, entries[slot]))]
        try:
            for values in () if problems else alike[slot]:
                aliases = tuple(dict.fromkeys((*values[value].aliases, row["alias"])))
                values[value] = Value(value=value, aliases=aliases, keypad=values[value].keypad)
        except ValidationError as error:
            problems = list(problems_in(error, Value))
        mistakes += [Mistake(str(file), line, problem) for problem in problems]
    slots = {
        name: slot.model_copy(update={"values": tuple(entries[name].values())}) for name, slot in task.slots.items()
    }
    return task.model_copy(update={"slots": slots}), mistakes


def _unknown_slots(names: Sequence[str], task: FormTask) -> list[Problem]:
    return [
        Problem((), f"there is no slot '{name}'", suggest(name, task.slots)) for name in names if name not in task.slots
    ]
