"""Which runs the study makes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path

from pydantic import BaseModel

from sokhan.callers.simulation import Progress
from sokhan.learn.learner import Fixed
from sokhan.learn.saving import SavedPolicy, load_policy, save_policy
from sokhan.studies.logbook import Job, Json, Logbook, digest
from sokhan.studies.policy_reuse.protocol import KS, Protocol, bundled
from sokhan.studies.policy_reuse.variants import BARE, REWARDS, TRUE_RELATION, variant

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


QUICK = Plan((*SIX, *SHORT, f"default{REWARDS}", BARE, TRUE_RELATION), draws=2, runs=1)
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


class Runs:
    def __init__(self, folder: Path, seed: int) -> None:
        self.logbook, self.seed = Logbook(folder), seed
        tasks = [bundled(name).model_dump_json() for name in ("health", "health-new")]
        self.about = {"study": "policy-reuse", "tasks": digest(tasks), "seed": seed}

    @cached_property
    def protocol(self) -> Protocol:
        file = self.logbook.path(self.about, ".policy")
        if file.exists():
            return Protocol.prepare(self.seed, policy=load_policy(file).learner.policy)
        protocol = Protocol.prepare(self.seed)
        save_policy(file, SavedPolicy(protocol.source_task, Fixed(protocol.policy)))
        return protocol

    def complete(self, plan: Plan, progress: Progress) -> list[Run]:
        """In this process, since the runs are timed."""
        cells: list[Json] = [dict(zip(("method", "k", "draw", "run"), cell, strict=True)) for cell in plan.cells()]
        jobs = [Job(self.about | cell, partial(self._score, *cell.values())) for cell in cells]
        return [
            Run(**cell | score) for cell, score in zip(cells, self.logbook.complete(jobs, progress, 1), strict=True)
        ]

    def _score(self, name: str, k: int, draw: int, run: int) -> Json:
        method, rewards, _ = variant(name)
        return asdict(self.protocol.score(method, k, draw, run, rewards))
