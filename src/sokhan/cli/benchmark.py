"""`sokhan benchmark`: speed, beside a baseline measured in the same run."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from sokhan.cli.common import Json, Seed, print_json
from sokhan.errors import InputError
from sokhan.files.spelling import suggest

PARTS = (
    *("commands", "scaling", "simulation", "search", "lookup", "understanding", "routing", "learning"),
    *("recurrent", "ppo", "serving", "desk", "tasks", "recognition", "telephone"),
)
"""The modules of `benchmarks/speed`."""


def benchmark(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Any of {', '.join(PARTS)}. [default: all]")] = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Another version's source, to time simulation and a served turn beside."),
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Time Sokhan on this machine. It needs a clone of the repository."""
    for part in parts or ():
        if part not in PARTS:
            raise InputError(f"there is no benchmark '{part}'. {suggest(part, PARTS)}")
    if parts and against:
        raise InputError("--against has workloads of its own, so name no part with it")
    sys.path.insert(0, str(_clone()))
    if against:
        _compare(against, as_json)
    else:
        _measure(parts, as_json)


def _compare(others: list[Path], as_json: bool) -> None:
    trees = import_module("benchmarks.speed.trees")
    rows = trees.compare(others)
    if as_json:
        print_json({"rows": rows})
    else:
        print(trees.table(rows))


def _measure(parts: list[str] | None, as_json: bool) -> None:
    figures = {}
    for part in parts or PARTS:
        try:
            figures[part] = import_module(f"benchmarks.speed.{part}").measure()
        except InputError as error:  # an extra, or the public data, is missing
            if parts:
                raise
            print(f"sokhan: leaving out {part}: {error}", file=sys.stderr)
            continue
        if not as_json:
            print(
                part,
                *(f"  {name:44}{value:14,.{0 if value >= 1000 else 2}f}" for name, value in figures[part].items()),
                sep="\n",
                flush=True,
            )
    if as_json:
        print_json(figures)


def _clone() -> Path:
    """The clone that this package runs from, or else the one that the command is run in."""
    for folder in (Path(__file__).parents[3], Path.cwd()):
        if (folder / "benchmarks/speed").is_dir() and (folder / "src/sokhan").is_dir():
            return folder
    raise InputError(
        "the benchmarks are in Sokhan's repository, and not in the installed package. "
        "Clone the repository, and run this command in the clone's top folder"
    )
