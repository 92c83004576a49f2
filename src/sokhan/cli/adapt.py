"""`sokhan adapt`: improve the recogniser from recordings."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, TaskArgument, fields_of, print_json
from sokhan.cli.progress import progress_bar
from sokhan.cli.transcribe import Model


def adapt(
    task: TaskArgument,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Recordings of short answers, with labels.csv.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The adaptation to write.")],
    model: Model = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Improve the recogniser from your own recordings, and show the gain on speakers who are left out."""
    adapted = sokhan.adapt(task, folder, output, model=model, progress_bar=progress_bar)
    if as_json:
        print_json(fields_of(adapted))
        return
    for name, counts in adapted.speakers.items():
        print(f"{name}: {counts['before']:,} right before and {counts['after']:,} after, of {counts['recordings']:,}")
    before, after = adapted.before / adapted.recordings, adapted.after / adapted.recordings
    print(f"On speakers who were left out, it goes from {before:.1%} right to {after:.1%}.")
    if adapted.output:
        print(f"Name it in the task: speech: {{adaptation: {adapted.output}}}")
    else:
        print("That is no gain, so nothing was written.")
