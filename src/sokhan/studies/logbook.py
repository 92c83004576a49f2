"""Raw runs, a file each, kept as they finish so that a study that is cut short goes on where it stopped.

A run's file is named for all that its result depends on, so a result whose inputs or code changed is never reused.
"""

import hashlib
import json
import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jax
import numpy as np

from sokhan.callers.simulation import Progress
from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.studies.timing import cpu_seconds
from sokhan.studies.workers import Cluster, Workers, spread

FORMAT = 1
_LIBRARIES = ("sokhan", "jax", "jaxlib", "numpy", "scipy", "optax", "equinox")
_CODE = ("dialogue", "language", "corpus", "callers", "learn", "reuse", "call", "studies")

Json = dict[str, Any]


@dataclass(frozen=True)
class Job:
    about: Json  # all that the result depends on, besides Sokhan and its libraries
    work: Callable[[], Json]


def digest(*parts: Any) -> str:
    """A short hash of trees of arrays and plain values, such as a domain and its callers."""
    leaves, structure = jax.tree.flatten(parts)
    hashed = hashlib.sha256(str(structure).encode())
    for leaf in map(np.asarray, leaves):
        hashed.update(f"{leaf.dtype}{leaf.shape}".encode() + leaf.tobytes())
    return hashed.hexdigest()[:20]


@cache
def versions() -> dict[str, str]:
    """`code` is a hash of Sokhan's source, which changes more often than its version does."""
    files = sorted(file for folder in _CODE for file in (Path(__file__).parents[1] / folder).rglob("*.py"))
    return {name: version(name) for name in _LIBRARIES} | {"code": digest([file.read_bytes() for file in files])}


def _perform(work: Callable[[], Json]) -> Json:
    seconds, result = cpu_seconds(work)
    machine = {"python": platform.python_version(), "device": jax.devices()[0].device_kind, "cpu": platform.machine()}
    return {"result": result, "cpu_seconds": seconds, "versions": versions(), "machine": machine}


class Logbook:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: this is a file. Name a folder for the report.")
        self.folder = folder / "runs"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.made = 0  # as opposed to found

    def complete(self, jobs: Sequence[Job], progress: Progress | None = None, workers: Workers = None) -> list[Json]:
        """Each job's result. Only those that are missing are run."""
        results = [self.kept(job.about) for job in jobs]
        missing = [place for place, result in enumerate(results) if result is None]
        progress = progress or (lambda count: None)
        progress(len(jobs) - len(missing))
        for index, run in spread([partial(_perform, jobs[place].work) for place in missing], workers):
            if isinstance(workers, Cluster) and run["versions"] != versions():
                others = ", ".join(name for name, ours in versions().items() if run["versions"].get(name) != ours)
                raise InputError(f"{workers.address}: a node differs from this machine in {others}. Install the same.")
            about = jobs[missing[index]].about
            with write_atomically(self.path(about)) as file:
                file.write(json.dumps({"format": FORMAT, "about": about} | run, indent=1).encode())
            results[missing[index]], self.made = self.kept(about), self.made + 1
            progress(1)
        return [result for result in results if result is not None]

    def path(self, about: Json, suffix: str = ".json") -> Path:
        return self.folder / (digest(json.dumps([FORMAT, about, versions()], sort_keys=True)) + suffix)

    def kept(self, about: Json) -> Json | None:
        """A file that is damaged counts as missing."""
        try:
            return dict(json.loads(self.path(about).read_bytes())["result"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None
