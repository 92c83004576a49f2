"""A live line rung by scripted callers that were written apart from it, beside hand-written rules on the same calls.

Run it as `python -m benchmarks.accuracy.scripted_callers DIR`.
DIR has `tools/callers.py` and the hearings in `data/`.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sokhan.learn.intervals import half_width
from sokhan.line.hearing import Guess, Said
from sokhan.line.line import Line
from sokhan.line.replies import Reply
from sokhan.line.upkeep import Upkeep
from sokhan.studies.report import markdown_table

LEARNING_CALLS, SCORED_CALLS = 100, 2000

CASES: dict[str, tuple[dict[str, float], Callable[[float], float]]] = {
    "As scripted": ({}, lambda confidence: confidence),
    "Confidences run high (c^¼)": ({}, lambda confidence: confidence**0.25),
    "Confidences run low (c / 2)": ({}, lambda confidence: confidence / 2),
    "Terse and inattentive": ({"volunteers": 0, "answers_both": 0.2, "corrects": 0.1, "notices": 0.2}, lambda c: c),
    "Long sentences are lost": ({"answers_both": 0.95, "long_is_lost": 0.7, "answer_flips": 0.06}, lambda c: c),
}
"""The callers' habits, and what the recogniser does to each confidence."""


class Receiver:
    """A line, as the script expects to ring one."""

    def __init__(self, line: Line) -> None:
        self._line = line

    @property
    def call(self) -> str:
        return self._reply["call"]

    def start(self) -> Reply:
        self._reply = self._line.start()
        return self._reply

    def hear(self, heard: Any) -> Reply:
        said = Said(heard=[Guess(text=heard.text, confidence=heard.confidence)])
        self._reply = self._line.turn(self._reply["call"], self._reply["turn"], said)
        return self._reply

    def hang_up(self) -> None:
        self._line.hang_up(self._reply["call"])


def compare(script: Any, hearings_file: Path, case: str) -> list[str]:
    """The line's score after its first calls, and its lead over the tuned rule and over the best usual one."""
    changes, warp = CASES[case]
    habits, scored = script.Habits(**changes), range(LEARNING_CALLS, LEARNING_CALLS + SCORED_CALLS)
    hearings = [row and (warp(row[0]), row[1]) for row in script.read_hearings(hearings_file)]
    with TemporaryDirectory() as folder:
        Path(folder, "task.yaml").write_text(script.task_file())
        line = Line(folder, Path(folder, "data"))
        with Upkeep(line):
            ours = np.array(script.scores(Receiver(line), range(scored.stop), hearings, habits)[scored.start :])
    tuned = script.scores(script.tuned_rule(hearings, habits), scored, hearings, habits)
    usual = max((script.scores(rule, scored, hearings, habits) for rule in script.USUAL_RULES.values()), key=sum)
    leads = [f"{lead.mean():+.2f} ± {half_width(lead):.2f}" for lead in (ours - tuned, ours - usual)]
    return [f"{ours.mean():.2f}", *leads]


def main(folder: Path) -> None:
    sys.path.append(str(folder / "tools"))
    script = import_module("callers")
    rows = [
        [calls, case, *compare(script, folder / "data" / calls / "hearings.csv", case)]
        for calls in ("letsgo", "dstc2")
        for case in CASES
    ]
    print(markdown_table(["Hearings", "Callers", "Score", "Over the tuned rule", "Over the best usual rule"], rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
