"""`sokhan simulate`: score a policy on simulated callers."""

from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import (
    ErrorsOption,
    Json,
    PolicyOption,
    Seed,
    TaskArgument,
    TaskName,
    chosen,
    fields_of,
    print_json,
)
from sokhan.cli.progress import progress_bar
from sokhan.threads import use_one_thread


def simulate(
    task: TaskArgument,
    calls: Annotated[int, typer.Option(min=1, metavar="N", help="How many calls to simulate.")] = 10_000,
    name: TaskName = None,
    policy: PolicyOption = None,
    errors: ErrorsOption = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Ring a line with simulated callers, and report its success and score. A line's tasks share the calls."""
    use_one_thread()
    with progress_bar("Simulating", calls) as progress:
        summary = sokhan.simulate(chosen(task, name), calls, policy, errors, seed, progress)
    if as_json:
        print_json(fields_of(summary))
    else:
        print(f"{summary.calls:,} simulated calls, {summary.turns / summary.calls:.2f} turns each")
        print(f"Success {summary.success:.1%}, score {summary.score:.2f}")
        if isinstance(summary, sokhan.LineSummary):
            print("\n    Calls   Turns  Success   Score  Task (choosing it is not simulated)")
            for each, one in summary.tasks.items():
                print(f"{one.calls:9,}{one.turns / one.calls:8.2f}{one.success:9.1%}{one.score:8.2f}  {each}")
