"""Commands for writing and checking task files."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, TaskArgument, fields_of, print_json


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write task.yaml and its data.")],
    example: Annotated[str, typer.Option("--from", metavar="EXAMPLE", help="The bundled example to copy.")] = "ticket",
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Write an example task to edit. Nothing is overwritten."""
    written = sokhan.init(folder, example)
    if as_json:
        print_json({"example": example} | fields_of(written, "notes"))
    else:
        print(
            f"Wrote {', '.join(str(file.relative_to(folder)) for file in written.files)} in {folder}.",
            *written.notes,
            sep="\n",
        )
        print(f"Edit {written.task}, then try it with 'sokhan check' and, if it has slots, 'sokhan chat'.")


def check(task: TaskArgument, as_json: Json = False, seed: Seed = 0) -> None:
    """Report every mistake in a task, each with its line and a suggestion."""
    try:
        checked = sokhan.check(task)
    except sokhan.InputError as error:
        if as_json:
            print_json({"ok": False, "mistakes": _mistakes(error, task)})
        raise
    if as_json:
        print_json({"ok": True, "mistakes": [], "warnings": checked.warnings} | checked.outline())
        return
    print(f"{task}: no mistakes.", *checked.words(), *(f"Warning: {text}" for text in checked.warnings), sep="\n")
    if checked.sentences:
        print(f"Test sentences: {checked.sentences:,}, all understood.")


def _mistakes(error: sokhan.InputError, task: str) -> list[dict[str, object]]:
    if not isinstance(error, sokhan.TaskError):
        return [{"file": task, "line": None, "path": [], "message": str(error), "suggestion": None}]
    return [fields_of(mistake.problem) | {"file": mistake.file, "line": mistake.line} for mistake in error.mistakes]
