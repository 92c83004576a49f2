"""Scores a task on labelled sentences."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis
from sokhan.language.asking import meant_by, question_for
from sokhan.language.marking import read_marked
from sokhan.language.understanding import Understander, best_answer
from sokhan.task.form import FormTask
from sokhan.task.language_files import sentence_lines
from sokhan.task.line import TASK_SLOT
from sokhan.task.problems import Mistake, Problem, ProblemsFound, TaskError, refuse
from sokhan.task.side_files import SENTENCES, Expectation, read_expectation, slot_problems
from sokhan.task.slots import Slot, SlotValue

MAX_SENTENCES = 50_000


@dataclass(frozen=True)
class Meaning:
    slots: dict[str, str]  # as text, since a form on a page or a spreadsheet gives "2" for 2
    answer: str | None
    task: str | None = None  # on a line with several

    @property
    def tallied(self) -> dict[str, str]:
        """On a line, the choice of task counts as a slot, and any other slot is TASK.SLOT."""
        chosen = {TASK_SLOT: self.task} if self.task else {}
        return chosen | {_tallied(self.task, slot): value for slot, value in self.slots.items()}

    def __str__(self) -> str:
        parts = [
            self.task and f"the task {self.task}",
            self.answer,
            json.dumps(self.slots, ensure_ascii=False) if self.slots else None,
        ]
        return " with ".join(filter(None, parts)) or "nothing"


@dataclass(frozen=True)
class Miss:
    line: int
    text: str
    understood: Meaning
    meant: Meaning

    def __str__(self) -> str:
        return f"{self.text!r} is understood as {self.understood}, and should be {self.meant}"


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    missed: int = 0
    invented: int = 0

    def count(self, understood: str | None, meant: str | None) -> None:
        if meant is None:
            self.invented += understood is not None
        elif understood is None:
            self.missed += 1
        else:
            self.right += understood == meant
            self.wrong += understood != meant


@dataclass
class Score:
    slots: dict[str, Tally]
    sentences: int = 0
    right: int = 0
    misses: list[Miss] = field(default_factory=list)

    @property
    def accuracy(self) -> float:
        return self.right / self.sentences

    def add(self, line: int, text: str, understood: Meaning, meant: Meaning) -> None:
        self.sentences += 1
        self.right += understood == meant
        if understood != meant:
            self.misses.append(Miss(line, text, understood, meant))
        found, wanted = understood.tallied, meant.tallied
        for slot in found | wanted:
            self.slots[slot].count(found.get(slot), wanted.get(slot))


def score_file(task: FormTask, path: Path) -> Score:
    """A text file has a sentence a line, and a table has the test sentences' columns. A miswritten one is refused."""
    if path.suffix == ".txt":
        rows = {line: _row(task, text) for line, text in sentence_lines(path, task.language).items()}
    else:
        rows = SENTENCES.read(path, task.language)
    if not rows:
        raise InputError(f"{path}: there are no sentences to score.")
    score, mistakes = _score(task, rows, path)
    if mistakes:
        raise TaskError(mistakes)
    return score


def _row(task: FormTask, line: str) -> dict[str, str]:
    """On a line with several tasks, `book: a ticket please` says which one a sentence is for."""
    name, _, text = line.partition(":")
    cells = {"task": name.strip(), "text": text} if text and name.strip() in task.subtasks else {"text": line}
    return dict.fromkeys(SENTENCES.optional, "") | cells


def try_sentences(task: FormTask, task_file: Path) -> tuple[int, list[Mistake]]:
    """How many test sentences there are, and those that are misunderstood or miswritten."""
    if not (rows := SENTENCES.rows(task_file, task.language)):
        return 0, []
    path, hint = SENTENCES.beside(task_file), "Add an alias or a phrase, or correct this row."
    score, mistakes = _score(task, rows, path)
    mistakes += [Mistake(str(path), miss.line, Problem((), str(miss), hint)) for miss in score.misses]
    return len(rows), sorted(mistakes, key=lambda mistake: mistake.line)


def _score(task: FormTask, rows: Mapping[int, dict[str, str]], path: Path) -> tuple[Score, list[Mistake]]:
    if len(rows) > MAX_SENTENCES:
        raise InputError(f"{path}: {len(rows):,} sentences; the limit is {MAX_SENTENCES:,}.")
    slots = [_tallied(name, slot) for name, each in task.subtasks.items() for slot in each.slots]
    understander, score = Understander(task), Score({slot: Tally() for slot in [*task.slots, *slots]})
    mistakes = []
    for line, cells in rows.items():
        try:
            expected = read_expectation(cells, task)
            text, meant = _labelled(understander, task, expected)
            prompt = question_for(task, expected.asking, expected.in_hand)
            acts = understander.understand([Hypothesis(text)], prompt, expected.started)
        except ProblemsFound as found:
            mistakes += [Mistake(str(path), line, problem) for problem in found.problems]
        except InputError as error:
            mistakes.append(Mistake(str(path), line, Problem((), str(error))))
        else:
            name, values = meant_by(task, acts, prompt)
            score.add(line, text, _meaning(task, name, values, best_answer(acts)), meant)
    return score, mistakes


def _labelled(understander: Understander, task: FormTask, expected: Expectation) -> tuple[str, Meaning]:
    """Marked words that are no value stay as they are, so that the sentence is listed as a miss."""
    text, marks = read_marked(expected.text)
    refuse(slot_problems([mark.slot for mark in marks], task, expected))
    own, values = understander.subtask(expected.task) if expected.task else understander, dict[str, SlotValue]()
    for slot, words, *_ in marks:
        value = own.value(slot, words, expected.started)
        value = words if value is None else value
        values[slot] = (
            (*_members(values.get(slot, ())), *_members(value)) if own.grammar.task.slots[slot].several else value
        )
    return text, _meaning(task, expected.task, values | expected.slots, expected.answer)


def _meaning(task: FormTask, name: str | None, values: Mapping[str, SlotValue], answer: str | None) -> Meaning:
    slots = task.subtasks.get(name or "", task).slots
    return Meaning(
        {slot: _as_text(slots[slot], value) for slot, value in values.items() if slot in slots}, answer, name
    )


def _as_text(slot: Slot, value: SlotValue) -> str:
    if slot.kind == "yes_no" and (truth := slot.typed(str(value))) is not None:
        return json.dumps(truth)
    return ", ".join(sorted(_members(value))) if slot.several else str(value)


def _members(value: SlotValue) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else (str(value),)


def _tallied(task: str | None, slot: str) -> str:
    return f"{task}.{slot}" if task else slot
