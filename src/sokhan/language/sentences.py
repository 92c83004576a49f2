"""Runs a task's test sentences."""

import json
from collections.abc import Iterator
from pathlib import Path

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander, best_answer, best_values
from sokhan.task.form import FormTask
from sokhan.task.problems import Mistake, Problem, ProblemsFound
from sokhan.task.side_files import SENTENCES, Expectation, read_expectation


def try_sentences(task: FormTask, task_file: Path) -> tuple[int, list[Mistake]]:
    """How many test sentences there are, and those that are misunderstood or miswritten."""
    if not (rows := SENTENCES.rows(task_file, task.language)):
        return 0, []
    understander, mistakes = Understander(task), []
    for line, cells in rows.items():
        try:
            problems = list(_misunderstandings(understander, read_expectation(cells, task)))
        except ProblemsFound as found:
            problems = found.problems
        mistakes += [Mistake(str(SENTENCES.beside(task_file)), line, problem) for problem in problems]
    return len(rows), mistakes


def _misunderstandings(understander: Understander, expected: Expectation) -> Iterator[Problem]:
    acts = understander.understand([Hypothesis(expected.text)], Prompt("ask", expected.asking), expected.started)
    # As text, since a form on a page or a spreadsheet gives "2" for 2.
    heard = {slot: str(value) for slot, value in best_values(acts).items()}, best_answer(acts)
    meant = {slot: str(value) for slot, value in expected.slots.items()}, expected.answer
    if heard != meant:
        message = f"{expected.text!r} is understood as {_shown(*heard)}, and should be {_shown(*meant)}"
        yield Problem((), message, "Add an alias or a phrase, or correct this row.")


def _shown(slots: dict[str, str], answer: str | None) -> str:
    return " with ".join(filter(None, [answer, json.dumps(slots, ensure_ascii=False) if slots else None])) or "nothing"
