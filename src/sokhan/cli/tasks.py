"""Commands for writing and checking task files."""

from pathlib import Path
from typing import Annotated

import typer

from sokhan.cli.common import Json, Seed, TaskArgument, print_json


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write task.yaml and its data.")],
    example: Annotated[str, typer.Option("--from", metavar="EXAMPLE", help="The bundled example to copy.")] = "ticket",
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Write an example task to edit. Nothing is overwritten."""
    from sokhan.task.bundled import TASK_FILE, copy_example

    files = copy_example(example, folder)
    if as_json:
        print_json({"example": example, "task": str(folder / TASK_FILE), "files": [str(file) for file in files]})
    else:
        print(f"Wrote {', '.join(file.name for file in files)} in {folder}.")
        print(f"Edit {folder / TASK_FILE}, then try it with 'sokhan check' and 'sokhan chat'.")
