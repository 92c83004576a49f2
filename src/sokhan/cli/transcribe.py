"""`sokhan transcribe`: try a task's recogniser on audio files."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Asking, InHand, Json, Seed, Started, TaskArgument, fields_of, print_json

Files = Annotated[list[Path], typer.Argument(metavar="WAV...", help="Audio files, at any rate or channel count.")]
Model = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A Whisper model's hub name or folder. [default: the task's, or its language's]"),
]


def transcribe(
    task: TaskArgument,
    files: Files,
    asking: Asking = None,
    in_hand: InHand = None,
    model: Model = None,
    started: Started = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Recognise each file as one turn, and print what it means as a line of JSON."""
    for transcript in sokhan.transcribe_each(
        task, files, asking=asking or (), in_hand=in_hand, model=model, started=started
    ):
        absent = [name for name in ("acts", "heard", "features") if getattr(transcript, name) is None]
        print_json(fields_of(transcript, *absent))
