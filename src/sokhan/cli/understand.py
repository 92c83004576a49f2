"""`sokhan understand` and `sokhan score`: try a task's grammar on sentences."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Asking, InHand, Json, Seed, Started, TaskArgument, fields_of, print_json

MAX_LINE_BYTES = 1 << 16


def understand(
    task: TaskArgument,
    asking: Asking = None,
    in_hand: InHand = None,
    started: Started = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Read a sentence a line from standard input, and print what each means as a line of JSON."""
    lines = _input_lines()
    for understood in sokhan.understand_each(
        task, lines, asking=asking or (), in_hand=in_hand, started=started, source="standard input"
    ):
        print_json(fields_of(understood))


def score(
    task: TaskArgument,
    sentences: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Labelled sentences, as .txt or a table. [default: the test sentences]"),
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Score a task on labelled sentences, and list those that it misunderstands."""
    result = sokhan.score(task, sentences)
    if as_json:
        print_json(fields_of(result, "file") | {"accuracy": result.accuracy})
        return
    for miss in result.misses:
        print(f"{result.file}:{miss.line}: {miss}")
    for slot, tally in result.slots.items():
        print(f"{slot}: {', '.join(f'{number:,} {how}' for how, number in fields_of(tally).items())}")
    print(f"{result.right:,} of {result.sentences:,} sentences are wholly right ({result.accuracy:.1%}).")


def _input_lines() -> Iterator[str]:
    """Read as bytes, so that the locale does not decide what Persian looks like."""
    for number in count(1):
        line = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        if not line:
            return
        if len(line) == MAX_LINE_BYTES:
            raise sokhan.InputError(f"standard input, line {number}: far too long for a sentence")
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise sokhan.InputError(f"standard input, line {number}: this is not UTF-8 text") from None
        yield text.rstrip("\r\n")
