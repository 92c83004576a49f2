"""Where each method wins: by the logger's skill, the number of examples, and how far actions' effects differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from sokhan.callers.conversation.caller import Simulator
from sokhan.callers.conversation.synthetic import synthesise
from sokhan.callers.simulation import Progress, run_calls
from sokhan.dialogue.likeliest import likeliest
from sokhan.learn.intervals import half_width
from sokhan.studies.logbook import Job, Json, Logbook
from sokhan.studies.policy_reuse.protocol import TEST_EPISODES, Protocol, bundled, source_policy
from sokhan.studies.policy_reuse.variants import BARE, TRUE_RELATION, variant
from sokhan.studies.report import Report, Row, markdown_table, save_figure
from sokhan.studies.workers import Workers
from sokhan.task.conversation import ConversationTask

METHODS = ("default", BARE, "clone", "dpra-regression", "dpra-regression-tuned", TRUE_RELATION)
EFFECTS = ("alike", "distinct")
_DISTINCT = (  # after a changed offer, an answer and an argument, in the order of the recipes
    {"question": 0.7, "accept": 0.2, "false_reject": 0.1},
    {"hesitate": 0.6, "accept": 0.3, "false_accept": 0.1},
    {"accept": 0.5, "false_accept": 0.1, "reject": 0.4},
)
_TEST_DIALOGUES, _TEST_SKILL = 200, 0.5


@dataclass(frozen=True)
class Sweep:
    skills: Sequence[float]
    ks: Sequence[int]
    policies: int  # source policies, each with corpora of its own

    def cells(self) -> list[tuple[str, float, int]]:
        return list(product(EFFECTS, self.skills, range(self.policies)))


FULL, QUICK = Sweep((0.2, 0.5, 0.8), (1, 4, 16, 64, 256), 3), Sweep((0.2, 0.8), (1, 16), 1)


def varied(name: str, effects: str, skill: float) -> ConversationTask:
    task = bundled(name)
    recipe = task.callers.synthetic
    assert recipe
    changes: dict[str, object] = {"skill": skill}
    if effects == "distinct":
        moves = tuple(
            move.model_copy(update={"then": then}) for move, then in zip(recipe.rewarded, _DISTINCT, strict=True)
        )
        changes |= {"rewarded": moves, "stay": {"otherwise": 0.9}}
    return task.model_copy(
        update={"callers": task.callers.model_copy(update={"synthetic": recipe.model_copy(update=changes)})}
    )


def rewards(effects: str, skill: float, seed: int, ks: Sequence[int]) -> Json:
    """By method, for each k. The test's users are fitted to other dialogues than any method sees."""
    tasks = [varied(name, effects, skill) for name in ("health", "health-new")]
    source, target = synthesise(tasks[0], seed=10_000 + 3 * seed), synthesise(tasks[1], max(ks), 10_001 + 3 * seed)
    protocol = Protocol(tasks[0], tasks[1], source, target, source_policy(tasks[0], source, seed), seed)
    users = synthesise(varied("health-new", effects, _TEST_SKILL), _TEST_DIALOGUES, 10_002 + 3 * seed)
    test = Simulator.fit(tasks[1], users, least_rows=4_096)

    def reward(name: str, k: int) -> float:
        method, has_rewards, _ = variant(name)
        policy = likeliest(method(protocol.known(k, 0, rewards=has_rewards)).policy)
        return run_calls(test.domain, policy, test.caller, TEST_EPISODES, seed).score

    return {name: [reward(name, k) for k in ks] for name in METHODS}


def reproduce(sweep: Sweep, folder: Path, seed: int, progress: Progress, workers: Workers = None) -> Report:
    cells = [(effects, skill, seed * sweep.policies + number) for effects, skill, number in sweep.cells()]
    jobs = [
        Job({"study": "reuse-sweep", "cell": cell, "ks": sweep.ks}, partial(rewards, *cell, sweep.ks)) for cell in cells
    ]
    results, rows = Logbook(folder).complete(jobs, progress, workers), []
    for effects, skill, method in product(EFFECTS, sweep.skills, METHODS):
        own = np.array(
            [each[method] for cell, each in zip(cells, results, strict=True) if cell[:2] == (effects, skill)]
        )
        for k, earned in zip(sweep.ks, own.T, strict=True):
            figures = {"reward": float(earned.mean()), "least": float(earned.min()), "most": float(earned.max())}
            figures |= {"reward_interval": float(half_width(earned))} if len(earned) > 1 else {}
            rows.append({"effects": effects, "skill": skill, "method": method, "k": k} | figures)
    save_figure(_picture(sweep, rows), folder / "sweep.png")
    report = Report(rows, _markdown(sweep, rows))
    report.write(folder)
    return report


def _series(rows: Sequence[Row], *cell: object) -> list[Row]:
    return [row for row in rows if (row["effects"], row["skill"], row["method"]) == cell]


def _markdown(sweep: Sweep, rows: Sequence[Row]) -> str:
    lines = (
        [effects, skill, f"`{method}`", *(f"{row['reward']:.0f}" for row in _series(rows, effects, skill, method))]
        for effects, skill, method in product(EFFECTS, sweep.skills, METHODS)
    )
    return f"""# Where each reuse method wins

All corpora are synthetic. With effects `alike` they follow the recipes of `health` and `health-new`. With `distinct`
ones, each well-paid action leads somewhere of its own. The skill is the chance that the logger took a best-paid action.
A figure is the mean reward of {sweep.policies} source policies, each with its own corpora, on users fitted to
{_TEST_DIALOGUES} other dialogues.

![Reward against k](sweep.png)

{markdown_table(["Method", "Given"], ([f"`{name}`", variant(name).given] for name in METHODS))}

{markdown_table(["Effects", "Skill", "Method", *(f"k = {k}" for k in sweep.ks)], lines)}
"""


def _picture(sweep: Sweep, rows: Sequence[Row]) -> Figure:
    figure = Figure(figsize=(3.6 * len(sweep.skills) + 1, 7), layout="constrained")
    grid = figure.subplots(len(EFFECTS), len(sweep.skills), sharex=True, sharey=True, squeeze=False)
    for (effects, skill), axes in zip(product(EFFECTS, sweep.skills), grid.ravel(), strict=True):
        for method in METHODS:
            mean, least, most = (
                [row[name] for row in _series(rows, effects, skill, method)] for name in ("reward", "least", "most")
            )
            style = (
                {"color": "grey", "linestyle": "--"} if method == TRUE_RELATION else {"marker": "o", "markersize": 4}
            )
            (line,) = axes.plot(sweep.ks, mean, label=method, **style)
            axes.fill_between(sweep.ks, least, most, color=line.get_color(), alpha=0.08, linewidth=0)
        axes.set_xscale("log", base=2)
        axes.set_xticks(sweep.ks, map(str, sweep.ks))
        axes.set_title(f"Effects {effects}, logger's skill {skill}", fontsize=10)
        axes.grid(alpha=0.3)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    figure.supxlabel(
        f"Example dialogues, k (synthetic; the mean and range of {sweep.policies} source policies)", fontsize=10
    )
    figure.supylabel("Reward a call", fontsize=10)
    return figure
