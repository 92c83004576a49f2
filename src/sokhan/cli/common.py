"""Options and output that the commands share."""

import json
from collections.abc import Mapping
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any

import typer

from sokhan.errors import InputError

TaskArgument = Annotated[
    str, typer.Argument(metavar="TASK", help="A task file, its folder, or a bundled example's name.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]
Started = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="The call's start, such as 2027-03-05T09:30, in the task's time zone. [now]"),
]
PolicyOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A saved policy. [default: the rules]")]
ErrorsOption = Annotated[
    str | None,
    typer.Option(metavar="CSV", help="A hearings file; or clean, quiet, typical, noisy; or a share of wrong hearings."),
]


def start_of_call(text: str | None, zone: tzinfo) -> datetime:
    if not text:
        return datetime.now(zone)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(f"--started: '{text}' is not a date. Write it like 2027-03-05 or 2027-03-05T09:30.") from None
    if not 1900 <= moment.year <= 2200:
        raise InputError(f"--started: give a Gregorian year from 1900 to 2200, not {moment.year}.")
    return moment.replace(tzinfo=moment.tzinfo or zone)


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False, allow_nan=False), flush=True)
