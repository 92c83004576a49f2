"""`sokhan reproduce`: one command a study."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sokhan
from sokhan.cli.common import Folder, Json, Seed, print_report
from sokhan.cli.progress import progress_bar

app = typer.Typer(help="Run a study and write its report.", no_args_is_help=True, rich_markup_mode=None)

Quick = Annotated[bool, typer.Option("--quick", help="Fewer runs, and so wider intervals.")]
Processes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Local processes. [one a core]")]


def _run(name: str, folder: Path, quick: bool, as_json: bool, seed: int, **options: Any) -> None:
    report = sokhan.reproduce(name, folder, quick=quick, seed=seed, progress_bar=progress_bar, **options)
    print_report(report, folder, as_json)


@app.command()
def persian_online(
    folder: Folder,
    quick: Quick = False,
    errors: Annotated[
        list[Path] | None, typer.Option(metavar="CSV", help="Add a hearings file as a level of noise.")
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """On-line learning on the Persian ticket line, beside the other learners and the exact optimum."""
    _run("persian-online", folder, quick, as_json, seed, errors=errors)


@app.command()
def real_corpora(
    folder: Folder,
    data: Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds sgd/ and annomi/.")],
    quick: Quick = False,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Reuse from coarse actions to fine ones on Schema-Guided Dialogue and AnnoMI, beside cloning."""
    _run("real-corpora", folder, quick, as_json, seed, data=data)


@app.command()
def policy_reuse(
    folder: Folder,
    quick: Quick = False,
    runs: Annotated[
        int | None, typer.Option(min=1, max=1_000, metavar="R", help="Runs for each draw. [default: 10, or 1 if quick]")
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Policy reuse from health to health-new, beside the published tables. Run it again to resume."""
    _run("policy-reuse", folder, quick, as_json, seed, runs=runs)


@app.command()
def reuse_sweep(
    folder: Folder, quick: Quick = False, workers: Processes = None, as_json: Json = False, seed: Seed = 0
) -> None:
    """Where each reuse method wins, by the logger's skill and the number of examples. Run it again to resume."""
    _run("reuse-sweep", folder, quick, as_json, seed, workers=workers)


@app.command()
def benchmark(
    folder: Folder,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="PyDial's ontologies and tables. [default: tool.sokhan.pydial in pyproject.toml, or ./pydial]",
        ),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="One seed in place of ten.")] = False,
    tasks: Annotated[
        list[str] | None, typer.Option("--task", metavar="NAME", help="Only this one, such as Laptops11-3. Repeatable.")
    ] = None,
    workers: Processes = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """The 18 PyDial tasks on a rebuilt simulator: the default learner beside plain rules. Run it again to resume."""
    _run("benchmark", folder, quick, as_json, seed, data=data, tasks=tasks, workers=workers)


@app.command()
def logs(
    folder: Folder,
    data: Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds dstc2/ and letsgo/.")],
    quick: Annotated[bool, typer.Option("--quick", help="A fifth of the calls, and so lower figures.")] = False,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Learning from the DSTC2 and Let's Go logs: tracking beside the baselines, and the simulator beside real calls."""
    _run("logs", folder, quick, as_json, seed, data=data)
