"""What honest callers lose or gain beside the starting rules, while something goes wrong with a line and afterwards.

    python -m benchmarks.accuracy.upsets DIR [--runs N] [--only WORD] [--hearings letsgo] [--rulings]

DIR has `tools/callers.py`, whose scripted callers ring a line with default settings, and the hearings in `data/`.
The same callers ring a line that stays on the rules. The learner catches up after every few calls.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import typer

from benchmarks.accuracy.scripted_callers import Receiver
from sokhan.learn.intervals import half_width
from sokhan.line.insight.trials import rulings_made
from sokhan.line.line import Line, Settings
from sokhan.line.verdicts import give_verdict
from sokhan.studies.report import markdown_table

DURING = AFTER = 500
_BETWEEN_LESSONS = 5


class Conditions(NamedTuple):
    stuck: float | None = None  # every confidence
    scale: float = 1.0  # of each confidence
    habits: tuple[tuple[str, float], ...] = ()
    untrue: float = 0.0  # the share of right bookings that get the verdict "wrong"


class Upset(NamedTuple):
    before: int  # calls
    during: Conditions
    usual: Conditions = Conditions()


_TERSE = (("volunteers", 0.0), ("answers_both", 0.2), ("corrects", 0.1), ("notices", 0.2), ("long_is_lost", 0.7))
UPSETS = {
    "Nothing goes wrong": Upset(300, Conditions()),
    "Confidences stuck at 0 from the start": Upset(0, Conditions(stuck=0)),
    "Confidences stuck at 1 from the start": Upset(0, Conditions(stuck=1)),
    "Confidences stuck at 0": Upset(300, Conditions(stuck=0)),
    "Confidences stuck at 1": Upset(300, Conditions(stuck=1)),
    "Low confidences are put right": Upset(300, Conditions(), Conditions(scale=0.5)),
    "Untrue verdicts on 20%": Upset(300, Conditions(untrue=0.2)),
    "Untrue verdicts on 50%": Upset(300, Conditions(untrue=0.5)),
    "Untrue verdicts on 100% from the start": Upset(0, Conditions(untrue=1)),
    "Callers turn terse": Upset(300, Conditions(habits=_TERSE)),
}


class _Stuck(Receiver):
    conditions = Conditions()

    def hear(self, heard: Any) -> Any:
        stuck, scale = self.conditions.stuck, self.conditions.scale
        return super().hear(
            type(heard)(heard.answer, heard.values, heard.confidence * scale if stuck is None else stuck)
        )


class Bench:
    def __init__(self, script: Any, hearings: Path) -> None:
        self._script, self._hearings = script, script.read_hearings(hearings)
        self.by_rules = cache(self._by_rules)

    @contextmanager
    def line(self, settings: Settings) -> Iterator[Line]:
        with TemporaryDirectory() as folder:
            Path(folder, "task.yaml").write_text(self._script.task_file())
            line = Line(folder, Path(folder, "data"), settings)
            yield line
            line.db.close()

    def scores(self, line: Line, seeds: range, conditions: Conditions) -> np.ndarray:
        receiver, habits, scores = _Stuck(line), self._script.Habits(**dict(conditions.habits)), []
        receiver.conditions = conditions
        for seed in seeds:
            turns, booking = self._script.call(receiver, seed, self._hearings, habits)
            scores.append(20 * booking - turns)
            if booking and random.Random(-seed).random() < conditions.untrue:
                give_verdict(line.db, line.registry, receiver.call, right=False)
            if seed % _BETWEEN_LESSONS == 0:
                line.trainer.revise()
                while line.trainer.teach():
                    pass
                line.refresh()
        return np.array(scores)

    def _by_rules(self, seeds: range, conditions: Conditions) -> np.ndarray:
        with self.line(Settings(learner="rules")) as line:
            return self.scores(line, seeds, conditions)

    def run(self, upset: Upset, run: int) -> tuple[list[float], list[dict[str, Any]]]:
        """The gains during the upset and after it, and the line's rulings."""
        start, gains = 10_000 * (run + 1), []
        with self.line(Settings(seed=run)) as line:
            self.scores(line, range(start - upset.before, start), upset.usual)
            during, after = range(start, start + DURING), range(start + DURING, start + DURING + AFTER)
            for seeds, conditions in ((during, upset.during), (after, upset.usual)):
                plain = self.by_rules(seeds, conditions._replace(untrue=0))
                gains.append(float((self.scores(line, seeds, conditions) - plain).mean()))
            return gains, rulings_made(line.db, {0: ""}, 1000)[::-1]


def main(folder: Path, runs: int = 4, only: str = "", hearings: str = "letsgo", rulings: bool = False) -> None:
    sys.path.append(str(folder / "tools"))
    bench, rows = Bench(import_module("callers"), folder / "data" / hearings / "hearings.csv"), []
    for name in (name for name in UPSETS if only in name):
        gains, made = zip(*(bench.run(UPSETS[name], run) for run in range(runs)), strict=True)
        if rulings:
            print(name, *(f"  {each['kind']}: {each['why']}" for each in made[0] if each["kind"] != "trial"), sep="\n")
        alarms = Counter(each["cause"] for run in made for each in run if each["kind"] == "alarm")
        spans = [f"{mean:+.2f} ± {half:.2f}" for mean, half in zip(np.mean(gains, 0), half_width(gains), strict=True)]
        rows.append([name, *spans, f"{np.min(gains):+.2f}", ", ".join(f"{n} {cause}" for cause, n in alarms.items())])
    print(markdown_table(["Upset", "During", "After", "Worst", f"Alarms in {runs} runs"], rows))


if __name__ == "__main__":
    typer.run(main)
