"""The bundled studies by name. A new one is a function and a line here, and a command in `cli/reproduce.py`."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.inputs import check_range, listed
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.studies.report import Report


@dataclass(frozen=True)
class _Run:
    """What every study is given. Its own options are the other parameters of its function."""

    folder: Path
    quick: bool
    seed: int
    progress_bar: ProgressBar


def reproduce(
    name: str,
    folder: str | Path,
    *,
    quick: bool = False,
    data: str | Path | None = None,
    errors: Sequence[str | Path] | None = None,
    runs: int | None = None,
    tasks: Sequence[str] | None = None,
    workers: int | None = None,
    seed: int = 0,
    progress_bar: ProgressBar = no_bar,
) -> Report:
    """Run a bundled study, and write its report and data in `folder`. `quick` makes fewer runs.

    | `name` | What it studies | Its options |
    |---|---|---|
    | `persian-online` | On-line learning on the Persian ticket line | `errors`: hearings files, as further noise |
    | `policy-reuse` | Reuse from `health` to `health-new` | `runs`: for each draw |
    | `reuse-sweep` | The same, by the logger's skill and up to 256 examples | `workers`: processes |
    | `real-corpora` | Reuse from coarse actions to fine ones | `data`: the folder of sgd/ and annomi/ |
    | `benchmark` | The 18 PyDial tasks | `data`: PyDial's tables; `tasks`: only these; `workers`: processes |
    | `logs` | Learning from the DSTC2 and Let's Go logs | `data`: the folder of dstc2/ and letsgo/ |
    """
    if name not in _STUDIES:
        raise InputError(f"there is no study '{name}'. {suggest(name, _STUDIES)}")
    check_range("runs", runs, 1)
    check_range("workers", workers, 1)
    offered = {"data": data and Path(data), "errors": errors, "runs": runs, "tasks": tasks, "workers": workers}
    given = {option: value for option, value in offered.items() if value}
    _, *options = inspect.signature(_STUDIES[name]).parameters.values()
    for unknown in given.keys() - {option.name for option in options}:
        raise InputError(f"'{unknown}' is not an option of the study '{name}'.")
    for needed in {option.name for option in options if option.default is option.empty} - given.keys():
        raise InputError(f"the study '{name}' needs '{needed}'.")
    return _STUDIES[name](_Run(Path(folder), quick, seed, progress_bar), **given)


def _persian_online(run: _Run, errors: Sequence[str | Path] = ()) -> Report:
    from sokhan.studies.persian_online import experiment, study

    files = [errors] if isinstance(errors, str | Path) else errors
    tasks, runs = experiment.noise_levels([*map(Path, files)]), study.QUICK_RUNS if run.quick else study.RUNS
    with run.progress_bar("Learning", len(tasks) * len(experiment.METHODS) * runs * experiment.CALLS) as progress:
        return study.reproduce(tasks, run.folder, runs, run.seed, progress)


def _real_corpora(run: _Run, data: Path) -> Report:
    from sokhan.studies.real_corpora import experiment, pairs, study

    corpora = [pairs.sgd_pairs(data / "sgd"), pairs.annomi_pairs(data / "annomi")]
    corpora = [replace(each, draws=study.QUICK_DRAWS) if run.quick else each for each in corpora]
    with run.progress_bar("Adapting", sum(map(experiment.steps, corpora))) as progress:
        return study.reproduce(corpora, run.folder, run.seed, progress)


def _reuse_sweep(run: _Run, workers: int | None = None) -> Report:
    from sokhan.studies.policy_reuse import sweep

    plan = sweep.QUICK if run.quick else sweep.FULL
    with run.progress_bar("Adapting", len(plan.cells())) as progress:
        return sweep.reproduce(plan, run.folder, run.seed, progress, workers)


def _policy_reuse(run: _Run, runs: int | None = None) -> Report:
    from sokhan.studies.policy_reuse import study
    from sokhan.studies.policy_reuse.runs import FULL, QUICK

    plan = QUICK if run.quick else FULL
    plan = replace(plan, runs=runs or plan.runs)
    with run.progress_bar("Adapting", len(plan.cells())) as progress:
        return study.reproduce(plan, run.folder, run.seed, progress)


def _benchmark(run: _Run, data: Path | None = None, tasks: Sequence[str] = (), workers: int | None = None) -> Report:
    from sokhan.callers.search.benchmark import pydial_folder
    from sokhan.studies.benchmark import study

    plan = study.QUICK if run.quick else study.FULL
    plan = replace(plan, tasks=tuple(dict.fromkeys(listed(tasks) or plan.tasks)))
    with run.progress_bar("Learning", len(plan.tasks) * plan.seeds) as progress:
        return study.reproduce(plan, data or pydial_folder(), run.folder, run.seed, progress, workers)


def _logs(run: _Run, data: Path) -> Report:
    from sokhan.studies.logs import study

    with run.progress_bar("Fitting", study.STAGES) as progress:
        return study.reproduce(data, run.folder, run.quick, run.seed, progress)


_STUDIES: dict[str, Callable[..., Report]] = {
    "persian-online": _persian_online,
    "real-corpora": _real_corpora,
    "policy-reuse": _policy_reuse,
    "reuse-sweep": _reuse_sweep,
    "benchmark": _benchmark,
    "logs": _logs,
}
