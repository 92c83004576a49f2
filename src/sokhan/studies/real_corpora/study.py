"""The study's tables and picture."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from sokhan.callers.simulation import Progress
from sokhan.files.writing import write_atomically
from sokhan.learn.intervals import half_width
from sokhan.studies.draws import percent, plot_errors
from sokhan.studies.real_corpora.experiment import KS, RECURRENT, RECURRENT_KS, RECURRENT_PAIRS, WORDINGS, run
from sokhan.studies.real_corpora.pairs import Pairs
from sokhan.studies.report import Report, Row, markdown_table, save_figure

QUICK_DRAWS = 2
MEASURES = {"shown_error": "turns whose action the examples show", "error": "all turns"}
GUESSES = {
    "commonest_error": "The commonest action",
    "bigram_error": "A bigram on the last action",
    "unshown_error": "Right wherever the examples show the action",
}
_INTRODUCTION = """# Coarse actions to fine ones

Each figure is the percentage of all test turns with a wrong action, with its 95% interval over draws of the examples.
Every method is given the source policy and corpus, and the k dialogues, with their words and with numbers for their
actions' names. A policy sees the user's acts and words, and the logged actions so far. `clone` has the settings that
did best at each k on the development corpora. `+wordings` also has a task file, with one sentence for each action.

![Errors by k](errors.png)"""


def reproduce(corpora: Sequence[Pairs], folder: Path, seed: int, progress: Progress) -> Report:
    folder.mkdir(parents=True, exist_ok=True)
    runs = [row for pairs in corpora for row in run(pairs, seed, progress)]
    with write_atomically(folder / "runs.json") as file:
        file.write(json.dumps(runs).encode())
    rows = [_summary(runs, *cell) for cell in dict.fromkeys((row["corpus"], row["k"], row["method"]) for row in runs)]
    save_figure(_picture(rows, [pairs.name for pairs in corpora]), folder / "errors.png")
    report = Report(rows, "\n\n".join([_INTRODUCTION, *(_section(pairs, rows) for pairs in corpora)]) + "\n")
    report.write(folder)
    return report


def _summary(runs: Sequence[Row], corpus: str, k: int, method: str) -> Row:
    def of(name: str) -> list[Row]:
        return [row for row in runs if (row["corpus"], row["k"], row["method"]) == (corpus, k, name)]

    def by_draw(name: str, measure: str) -> np.ndarray:
        draws = sorted({row["draw"] for row in of(name)})
        return np.array([np.mean([row[measure] for row in of(name) if row["draw"] == draw]) for draw in draws])

    series = {measure: by_draw(method, measure) for measure in (*MEASURES, *GUESSES)}
    cloned = by_draw("clone" + RECURRENT * method.endswith(RECURRENT), "error")
    series["beyond_clone"] = series["error"] - cloned
    series["lead"] = min(cloned, series["commonest_error"], series["bigram_error"], key=np.mean) - series["error"]
    row = {"corpus": corpus, "k": k, "method": method, "accuracy": 1 - float(series["error"].mean())}
    for name, values in series.items():
        row |= {name: float(values.mean()), f"{name}_interval": float(half_width(values))}
    return row | {"draws": len(cloned), "settings": of(method)[0]["settings"]}


def _section(pairs: Pairs, rows: Sequence[Row]) -> str:
    methods: dict[str, list[Row]] = {}
    for row in (row for row in rows if row["corpus"] == pairs.name):
        methods.setdefault(row["method"], []).append(row)
    recurrent = {name.removesuffix(RECURRENT): methods.pop(name) for name in [*methods] if name.endswith(RECURRENT)}
    clone = methods["clone"]

    def fewer(name: str) -> list[str]:
        shares = (1 - row["error"] / max(rival["error"], 1e-9) for row, rival in zip(methods[name], clone, strict=True))
        return [f"Fewer errors than `clone`: `{name}`", *(f"{share:.0%}" for share in shares)]

    lines = [
        *([words, *(percent(row, name, 1) for row in clone)] for name, words in GUESSES.items()),
        *([f"`{name}`", *(percent(row, "error", 1) for row in own)] for name, own in methods.items()),
        [
            "Lead of `default` over the best of `clone` and the guesses",
            *(percent(row, "lead", 1) for row in methods["default"]),
        ],
        *(fewer(name) for name in ("default", f"default{WORDINGS}") if name in methods),
        ["`clone`'s settings", *(row["settings"] for row in clone)],
    ]
    others = ([f"`{name}`", *(f"{100 * row['error']:.1f}" for row in own)] for name, own in recurrent.items())
    listed = [f"{source} to {target}" for source, target in pairs.reported]
    return f"""## {pairs.name}

{markdown_table(["Method", *(f"k = {k}" for k in KS)], lines)}

{clone[0]["draws"]} draws. Development: {", ".join(pairs.development)}. Reported pairs: {"; ".join(listed)}.

From a recurrent source policy, which DPRA needs, on {" and ".join(listed[:RECURRENT_PAIRS])}, with \
{recurrent["clone"][0]["draws"]} draws:

{markdown_table(["Method", *(f"k = {k}" for k in RECURRENT_KS)], others)}"""


def _picture(rows: Sequence[Row], corpora: Sequence[str]) -> Figure:
    figure = Figure(figsize=(9, 3.2 * len(corpora)), layout="constrained")
    for corpus, panels in zip(corpora, figure.subplots(len(corpora), 2, squeeze=False), strict=True):
        own = [row for row in rows if row["corpus"] == corpus and not row["method"].endswith(RECURRENT)]
        for (measure, title), axes in zip(MEASURES.items(), panels, strict=True):
            plot_errors(axes, own, measure)
            axes.set_title(f"{corpus}:\n{title}", fontsize=10)
    figure.axes[0].legend(frameon=False)
    return figure
