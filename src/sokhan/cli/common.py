"""Options and output that the commands share."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

import typer

TaskArgument = Annotated[str, typer.Argument(metavar="TASK", help="A task file, its folder, or a bundled example's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False, allow_nan=False), flush=True)
