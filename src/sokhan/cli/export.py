"""`sokhan export`: write a line's stored calls as a corpus."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, fields_of, print_json


def export(
    data: Annotated[
        str, typer.Option(metavar="DIR_OR_URL", envvar="SOKHAN_DATA", help="The line's folder or postgresql:// URL.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The corpus; gzipped if named .gz.")],
    task: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this task of a line, in place of whole calls.")
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Write a line's stored calls as a corpus, with private slots masked."""
    exported = sokhan.export_calls(data, output, task)
    if as_json:
        print_json(fields_of(exported))
        return
    print(f"Wrote {output}: {exported.dialogues:,} dialogues, {exported.turns:,} turns.")
    if exported.left_out:
        print(f"Left out as still open, cut short or expired: {exported.left_out:,}.")
