"""Options and output that the commands share."""

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

import sokhan

TaskArgument = Annotated[
    str, typer.Argument(metavar="TASK", help="A task file, its folder, or a bundled example's name.")
]
TaskName = Annotated[
    str | None, typer.Option("--task", metavar="NAME", help="One of a line's tasks. The same as writing TASK:NAME.")
]
InHand = Annotated[
    str | None, typer.Option("--task", metavar="NAME", help="On a line with several tasks, the one in hand.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]
Started = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="The call's start, such as 2027-03-05T09:30, in the task's time zone. [now]"),
]
PolicyOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A saved policy. [default: the rules]")]
Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where the report and its data go.")]
Asking = Annotated[
    list[str] | None,
    typer.Option(metavar="SLOT", help="The slot just asked for, or TASK.SLOT. Repeat it for a double question."),
]
ErrorsOption = Annotated[
    str | None,
    typer.Option(metavar="CSV", help="A hearings file; or clean, quiet, typical, noisy; or a share of wrong hearings."),
]


def chosen(task: str, name: str | None) -> str:
    """A TASK argument with its --task option."""
    return f"{task}:{name}" if name else task


def fields_of(result: Any, *left_out: str) -> dict[str, Any]:
    """A result's fields, for `print_json`."""
    return {field.name: getattr(result, field.name) for field in fields(result) if field.name not in left_out}


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False, allow_nan=False, default=_plain), flush=True)


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Path) else fields_of(value)


def print_report(report: "sokhan.Report", folder: Path, as_json: bool) -> None:
    if as_json:
        print_json({"rows": report.rows, "folder": folder})
    else:
        print(report.markdown, f"Written to {folder / 'report.md'}.", sep="\n")
