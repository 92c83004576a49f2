"""Any reuse methods, side by side on the user's own corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from sokhan.callers.simulation import Progress
from sokhan.corpus.dialogues import Dialogue
from sokhan.learn.intervals import half_width
from sokhan.learn.saving import SavedPolicy
from sokhan.reuse.method import AnyMethod, Chooser, Known, Reused
from sokhan.reuse.methods import checked
from sokhan.studies.draws import Draw, percent, plot_errors
from sokhan.studies.report import Report, Row, markdown_table, save_figure


@dataclass(frozen=True)
class Comparison:
    saved: SavedPolicy
    source: Sequence[Dialogue]
    target: Sequence[Dialogue]
    methods: Mapping[str, AnyMethod]  # the first is the others' rival
    draws: int
    seed: int

    def report(self, ks: Sequence[int], folder: Path, progress: Progress) -> Report:
        folder.mkdir(parents=True, exist_ok=True)
        rows = [row for k in ks for row in self._rows(k, progress)]
        figure = Figure(figsize=(6.5, 4), layout="constrained")
        plot_errors(figure.subplots(), rows, "error")
        for name in figure.legend(loc="outside upper center", ncols=3, frameon=False).get_texts():
            name.set_parse_math(False)
        save_figure(figure, folder / "errors.png")
        report = Report(rows, self._markdown(rows))
        report.write(folder)
        return report

    def _rows(self, k: int, progress: Progress) -> list[Row]:
        draws = [Draw.of(self.target, k, number, self.seed) for number in range(self.draws)]
        errors: dict[str, list[float]] = {name: [] for name in self.methods}
        for number, draw in enumerate(draws):
            for name in self.methods:
                errors[name].append(draw.errors(partial(self._run, name, number), self.saved, self.source)[1])
                progress(1)
        rows, simple = [], [draw.baselines() for draw in draws]
        guessing = {name: float(np.mean([each[name] for each in simple])) for name in simple[0]}
        for name, own in errors.items():
            row = {"k": k, "method": name, "accuracy": 1 - float(np.mean(own))} | guessing
            for measure, values in {"error": own, "difference": np.subtract(own, next(iter(errors.values())))}.items():
                row |= {measure: float(np.mean(values)), f"{measure}_interval": float(half_width(values))}
            rows.append(row)
        return rows

    def _run(self, name: str, draw: int, known: Known) -> Reused | Chooser:
        return checked(self.methods[name](replace(known, seed=self.seed + draw)), known, name)

    def _markdown(self, rows: Sequence[Row]) -> str:
        rival = next(iter(self.methods))
        lines = [
            [
                row["k"],
                f"`{row['method']}`",
                percent(row, "error", 1),
                "" if row["method"] == rival else percent(row, "difference", 1),
                *(f"{100 * row[name]:.1f}" for name in ("commonest_error", "bigram_error")),
            ]
            for row in rows
        ]
        header = [
            "k",
            "Method",
            "Errors",
            f"Difference from `{rival}`",
            "Errors of the commonest action",
            "Of a bigram",
        ]
        return (
            f"# Reuse methods\n\nEach method gets the same k of the {len(self.target):,} target dialogues, and is "
            "tested on the others.\nFigures are the percentage of turns with a wrong action, with 95% intervals over "
            f"{self.draws} draws.\nEach method was given the source policy and corpus, and the k dialogues with "
            "numbers for their actions' names. The bigram reads only the system's last action.\n\n"
            f"{markdown_table(header, lines)}\n\n![Errors by k](errors.png)\n"
        )
