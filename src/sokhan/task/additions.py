"""Adding aliases and test sentences to a task, without rewriting what its author wrote."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from sokhan.errors import InputError
from sokhan.files.writing import check_writable
from sokhan.task.bundled import EXAMPLES, find_task
from sokhan.task.loading import Check, load_task
from sokhan.task.problems import ProblemsFound, listing
from sokhan.task.side_files import ALIASES, SENTENCES, read_expectation, with_aliases
from sokhan.task.slots import SlotValue


def add_alias(
    task_file: str | Path, slot: str, value: str, alias: str, *, check: Check, task: str | None = None
) -> None:
    """Make `alias` one more way to say a listed value, unless that would spoil the task.

    Pass `sokhan.language.checking.problems` as `check`: only a language knows which spellings are alike.
    On a line, `task` is the one whose slot this is.
    """
    row = {"slot": slot, "value": value, "alias": " ".join(alias.split()), "task": task or ""}
    with editing(task_file) as file:
        loaded = load_task(file, check)
        changed, mistakes = with_aliases(loaded, {0: row}, file)
        if problems := [mistake.problem for mistake in mistakes] or list(check(changed)):
            raise InputError(f"{file}: the alias was not added. {problems[0]}")
        if changed != loaded:
            ALIASES.write(file, [*ALIASES.rows(file, loaded.language).values(), row])


def remove_alias(task_file: str | Path, slot: str, value: str, alias: str, language: str) -> None:
    """One that was added. It reads no more of the task, which that alias may have spoilt."""
    with editing(task_file) as file:
        rows = [*ALIASES.rows(file, language).values()]
        kept = [row for row in rows if (row["slot"], row["value"], row["alias"]) != (slot, value, alias)]
        if kept == rows:
            raise InputError(f"'{alias}' is not among the aliases that were added")
        if kept:
            ALIASES.write(file, kept)
        else:
            ALIASES.beside(file).unlink()


def add_sentence(
    task_file: str | Path,
    text: str,
    slots: Mapping[str, SlotValue],
    answer: str | None = None,
    asking: Sequence[str] = (),
    started: datetime | None = None,
    task: str | None = None,
) -> None:
    """Keep a sentence for `sokhan check` to try. It replaces an earlier one with the same text and question.

    On a line, `task` is the one that the sentence asks for or goes on with.
    """
    row = {
        "text": " ".join(text.split()),
        "slots": json.dumps(dict(slots), ensure_ascii=False),
        "answer": answer or "",
        "asking": " ".join(asking),
        "started": (started or datetime.now(UTC)).isoformat(timespec="seconds"),
        "task": task or "",
    }
    with editing(task_file) as file:
        loaded = load_task(file)
        try:
            read_expectation(row, loaded)
        except ProblemsFound as found:
            reasons = listing([str(problem) for problem in found.problems])
            raise InputError(f"{file}: the sentence was not added. {reasons}") from None
        rows = [*SENTENCES.rows(file, loaded.language).values(), row]
        SENTENCES.write(file, {_question(each): each for each in rows}.values())


def _question(row: dict[str, str]) -> tuple[str, str, str]:
    """Two tasks may ask for slots of one name. With no slot asked for, the task is part of the answer."""
    return row["text"], row["asking"], row["asking"] and row["task"]


@contextmanager
def editing(task_file: str | Path) -> Iterator[Path]:
    """Gives the task's file, while nobody else adds anything beside it."""
    file = find_task(task_file)
    if file.resolve().is_relative_to(EXAMPLES.resolve()):
        example = file.resolve().parent.name
        raise InputError(
            f"{example} is a bundled example, which cannot be changed. "
            f"Make your own copy with 'sokhan init DIR --from {example}', and serve that."
        )
    check_writable(lock := file.with_name(f".{file.name}.lock"))
    with FileLock(lock):
        yield file
