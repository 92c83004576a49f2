"""`sokhan ring`: ring a task with synthetic voices, and write how they were heard."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, PolicyOption, Seed, Started, TaskArgument, fields_of, print_json
from sokhan.cli.progress import progress_bar


def ring(
    task: TaskArgument,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="CSV", help="The hearings file to write, for --errors.")
    ] = None,
    calls: Annotated[int, typer.Option(min=1, max=100_000, metavar="N", help="How many calls to make.")] = 30,
    wanted: Annotated[
        str | None, typer.Option("--task", metavar="NAME", help="The one of a line's tasks to ask for. [default: any]")
    ] = None,
    voice: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A caller's voice. Repeat it for several. [default: the language's]"),
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="A Whisper model. [default: the task's]")] = None,
    policy: PolicyOption = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder for each call's transcript and audio.")
    ] = None,
    started: Started = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Make whole calls in synthetic voices over 8 kHz μ-law, and report how they ended. Nothing is booked."""
    rung = sokhan.simulate_speech(
        task,
        calls,
        output=output,
        wanted=wanted,
        voices=voice or (),
        model=model,
        policy=policy,
        keep=keep,
        started=started,
        seed=seed,
        progress_bar=progress_bar,
    )
    if rung.interrupted:
        print("sokhan: interrupted, so this covers only the calls that had ended", file=sys.stderr)
    if as_json:
        print_json(fields_of(rung, "interrupted"))
    else:
        _report(rung, output)


def _report(rung: "sokhan.SpokenCalls", output: Path | None) -> None:
    print(f"{rung.calls:,} calls in synthetic voices, {rung.turns / rung.calls:.1f} turns each")
    endings = {"right": rung.right, "wrong": rung.wrong, "unfinished": rung.unfinished}
    print(", ".join(f"{count:,} {ending} ({count / rung.calls:.0%})" for ending, count in endings.items()))
    for slot, counts in rung.slots.items():
        said = sum(counts.values())
        print(f"  {slot}, said {said:,} times: {', '.join(f'{n / said:.0%} {name}' for name, n in counts.items())}")
    if output:
        print(f"Wrote {rung.hearings:,} hearings to {output}. Give it to `sokhan learn` as --errors.")
