"""Cross-validation by caller: every call is tracked and predicted by what was learned from other callers."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sokhan.callers.model import CallerModel
from sokhan.callers.ranges import Ranges
from sokhan.callers.simulation import Progress
from sokhan.corpus.dialogues import Dialogue
from sokhan.corpus.heard import ALTERNATIVES
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.form import Form
from sokhan.learn.fitting import fit_callers
from sokhan.learn.logs.learning import calibrated, fit_logs
from sokhan.learn.logs.reading import LoggedCall, Reader
from sokhan.learn.logs.replaying import Steps, best_values, replay_steps
from sokhan.nbest.features import ACTS, TEXT
from sokhan.studies.logs import baselines
from sokhan.studies.logs.exchanges import Exchanges, simulate
from sokhan.task.form import FormTask

FOLDS = 5
DEVELOPMENT = (0, 1)
"""The folds whose scores and errors guided the design. The others were scored only by this study."""
LATEST, FOCUS, LEARNED = "latest top hypothesis", "focus", "learned"
REAL, FITTED, USUAL = "real", "fitted", "unfitted"

Tally = list[tuple[str, float, float]]
"""A fraction in parts: a caller, and what they add above and below its line."""


def fold_of(caller: str) -> int:
    return zlib.crc32(caller.encode()) % FOLDS


@dataclass(frozen=True)
class Results:
    joint: dict[str, Tally]  # by method
    said: dict[str, Tally]  # the same for single slots, where the label has a value
    behaviour: dict[tuple[str, str], Tally]  # by measure, and whose callers

    @classmethod
    def of(
        cls, task: FormTask, dialogues: Sequence[Dialogue], slots: Sequence[str], seed: int, progress: Progress
    ) -> Self:
        """`slots` are those that are scored."""
        results, reader = cls(defaultdict(list), defaultdict(list), defaultdict(list)), Reader(task)
        calls, scored = reader.read(dialogues, task.name), [list(task.slots).index(slot) for slot in slots]
        for name, baseline in ((LATEST, baselines.latest), (FOCUS, baselines.focus)):
            for call, dialogue in zip(calls, dialogues, strict=True):
                hits = [
                    [held.get(slot, "") in str(turn.labels.get(slot, "")).split(ALTERNATIVES) for slot in slots]
                    for turn, held in zip(dialogue.turns, baseline(dialogue), strict=True)
                ]
                results._count(name, call, slots, np.array(hits).T)
        for fold in sorted({fold_of(call.caller) for call in calls}):
            progress(1)
            train, test = (
                [call for call in calls if (fold_of(call.caller) == fold) == held_out] for held_out in (False, True)
            )
            fitted = fit_logs(reader, train, seed)
            trials = {
                "no logs": (SlotTracker.usual(len(task.slots)), test),
                "calibrated without labels": (
                    calibrated(reader, [replace(call, goals=()) for call in train]).tracker,
                    test,
                ),
                "calibrated": (calibrated(reader, train).tracker, test),
                f"{LEARNED}, given only acts": (fitted.tracker, _only(ACTS, test)),
                f"{LEARNED}, given only text": (fitted.tracker, _only(TEXT, test)),
                LEARNED: (fitted.tracker, test),
            }
            for name, (tracker, given) in trials.items():
                steps = _steps(reader, tracker, given)
                right = steps.right(best_values(replay_steps(Form.of(task), tracker, steps)))[scored]
                for call, part in zip(test, np.split(right, steps.lengths.cumsum()[:-1], axis=1), strict=True):
                    results._count(name, call, slots, part)
            like = Exchanges.logged(_steps(reader, fitted.tracker, train))
            results._predict(_steps(reader, fitted.tracker, test), like, fit_callers(fitted.evidence), seed + fold)
        return results

    def _count(self, method: str, call: LoggedCall, slots: Sequence[str], right: np.ndarray) -> None:
        said = np.array([[slot in goal for goal in call.goals] for slot in slots])
        self.joint[method].append((call.caller, right.all(axis=0).sum(), len(call.goals)))
        self.said[method].append((call.caller, (right & said).sum(), said.sum()))

    def _predict(self, test: Steps, like: Exchanges, model: CallerModel, seed: int) -> None:
        real, task = Exchanges.logged(test), test.task
        for measure, parts in real.tallies().items():
            sums = (np.bincount(real.call, part, len(test.calls)) for part in parts)
            self.behaviour[measure, REAL] += zip((call.caller for call in test.calls), *sums, strict=True)
        for whose, callers in ((FITTED, model), (USUAL, CallerModel.of(task))):
            simulated = simulate(Form.of(task), callers.caller(Ranges.of(task)), like, seed)
            weight = real.first.sum() / simulated.first.sum()
            for measure, (above, below) in simulated.tallies().items():
                self.behaviour[measure, whose].append(("", weight * above.sum(), weight * below.sum()))


def _only(source: str, calls: Sequence[LoggedCall]) -> list[LoggedCall]:
    return [replace(call, answers=tuple(answer.only(source) for answer in call.answers)) for call in calls]


def _steps(reader: Reader, tracker: SlotTracker, calls: Sequence[LoggedCall]) -> Steps:
    return Steps.of(reader.task, calls, [reader.rescoring(tracker.rescorer)] * len(calls))


def fraction(tally: Tally, minus: Tally | None = None) -> tuple[float, float]:
    """With half its 95% interval, from the spread between callers. `minus` is another count of the same turns."""
    parts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2))
    for caller, above, below in [*tally, *((caller, -above, 0) for caller, above, _ in minus or ())]:
        parts[caller] += above, below
    above, below = np.array(list(parts.values())).reshape(-1, 2).T
    total = max(below.sum(), 1e-9)
    mean = above.sum() / total
    return float(mean), float(1.96 * np.sqrt(((above - mean * below) ** 2).sum()) / total)
