"""`sokhan compare`: reuse methods side by side."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Folder, Json, Seed, print_report
from sokhan.cli.progress import progress_bar


def compare(
    policy: Annotated[Path, typer.Argument(metavar="POLICY", help="The saved policy to carry over.")],
    source: Annotated[Path, typer.Option(metavar="CORPUS", help="Dialogues with the policy's actions.")],
    target: Annotated[Path, typer.Option(metavar="CORPUS", help="Dialogues with the new actions.")],
    folder: Folder,
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A method's name, or FILE.py:FUNCTION_OR_CLASS. Repeatable. [clone, default]"
        ),
    ] = None,
    examples: Annotated[
        list[int] | None, typer.Option(min=1, metavar="K", help="Dialogues to adapt from. Repeatable. [1, 2, 4, 8]")
    ] = None,
    draws: Annotated[int, typer.Option(min=2, max=1_000, metavar="N", help="How often examples are drawn.")] = 10,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Compare reuse methods on your corpora: adapt from a few target dialogues, and test on the others."""
    with redirect_stdout(sys.stderr):  # whatever outside code prints
        report = sokhan.compare(
            policy,
            source,
            target,
            folder,
            methods=method,
            examples=examples,
            draws=draws,
            seed=seed,
            progress_bar=progress_bar,
        )
    print_report(report, folder, as_json)
