"""`sokhan test`: play written conversations against a line."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, PolicyOption, Seed, TaskArgument, print_json


def test(
    task: TaskArgument,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Conversations, or folders of them. [default: tests beside TASK]"),
    ] = None,
    policy: PolicyOption = None,
    show: Annotated[bool, typer.Option("--show", help="Print the calls that pass too.")] = False,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Play test conversations, with canned backend answers. Exits 1 if the line's part differs in any."""
    tested = sokhan.run_tests(task, files or (), policy)
    failed = len(tested.failed)
    passed = len(tested.conversations) - failed
    if as_json:
        print_json({"ok": not failed, "passed": passed, "failed": failed, "conversations": tested.conversations})
    else:
        for played in tested.conversations if show else tested.failed:
            print(f"{played.file}:{played.line}: {'FAILED' if played.differences else 'passed'}: {played.name}")
            print(textwrap.indent("\n".join(played.transcript), "    "))
            print(textwrap.indent("\n".join([*played.differences, ""]), "  "))
        print(f"{passed:,} passed, {failed:,} failed.")
    raise typer.Exit(1 if failed else 0)
