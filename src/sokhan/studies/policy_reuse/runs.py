"""The study's raw runs, kept on disk as they finish so that an interrupted study goes on where it stopped."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sokhan.callers.simulation import Progress
from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.learn.learner import Fixed
from sokhan.learn.saving import SavedPolicy, load_policy, save_policy
from sokhan.reuse.method import Method
from sokhan.reuse.methods import METHODS
from sokhan.studies.policy_reuse.protocol import KS, Protocol

REWARDS = "+rewards"
SIX = ("default", "dpra-regression", "dpra-mdn", "action-embedding", "from-scratch", "clone")
SHORT = ("action-embedding-2k", "from-scratch-2k")
TUNED = ("dpra-regression-tuned", "dpra-mdn-tuned")
RETRAINED = ("action-embedding", "from-scratch", *SHORT)


@dataclass(frozen=True)
class Plan:
    methods: Sequence[str]
    draws: int
    runs: int
    ks: Sequence[int] = KS

    def cells(self) -> list[tuple[str, int, int, int]]:
        """Run by run, so that a study cut short has every method, k and draw."""
        order = product(range(self.runs), range(self.draws), self.ks, self.methods)
        return [(method, k, draw, run) for run, draw, k, method in order]


QUICK = Plan((*SIX, *SHORT, f"default{REWARDS}"), draws=2, runs=1)
FULL = Plan((*QUICK.methods, *TUNED, *(name + REWARDS for name in RETRAINED)), draws=5, runs=10)


class Run(BaseModel):
    method: str
    k: int
    draw: int
    run: int
    reward: float
    disjoint_reward: float
    accuracy: float
    seconds: float


class _Kept(BaseModel):
    seed: int
    runs: list[Run] = []


def variant(name: str) -> tuple[Method, bool]:
    """The method, and whether it is given the declared rewards."""
    return METHODS[name.removesuffix(REWARDS)], name.endswith(REWARDS)


class Logbook:
    def __init__(self, folder: Path, seed: int) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: this is a file. Name a folder for the report.")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.file, self.kept = folder, folder / "runs.json", _Kept(seed=seed)
        if self.file.exists():
            try:
                self.kept = _Kept.model_validate_json(self.file.read_bytes())
            except ValidationError:
                raise InputError(
                    f"{self.file}: these are not this study's runs. Remove the file to start again."
                ) from None
        if self.kept.seed != seed:
            raise InputError(f"{self.file}: these runs have seed {self.kept.seed}. Use that seed, or another folder.")

    @cached_property
    def protocol(self) -> Protocol:
        file = self.folder / "source.policy"
        if file.exists() and self.file.exists():
            return Protocol.prepare(self.kept.seed, policy=load_policy(file).learner.policy)
        protocol = Protocol.prepare(self.kept.seed)
        save_policy(file, SavedPolicy(protocol.source_task, Fixed(protocol.policy)))
        self._write()
        return protocol

    def complete(self, plan: Plan, progress: Progress) -> list[Run]:
        """The plan's runs, of which only those that are missing are made."""
        done = {(run.method, run.k, run.draw, run.run): run for run in self.kept.runs}
        for cell in plan.cells():
            if cell not in done:
                name, k, draw, run = cell
                method, rewards = variant(name)
                score = self.protocol.score(method, k, draw, run, rewards)
                done[cell] = Run(method=name, k=k, draw=draw, run=run, **asdict(score))
                self.kept.runs.append(done[cell])
                self._write()
            progress(1)
        return [done[cell] for cell in plan.cells()]

    def _write(self) -> None:
        with write_atomically(self.file) as file:
            file.write(self.kept.model_dump_json().replace("},", "},\n").encode())
