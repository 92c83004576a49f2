"""Reward and accuracy against k, and the times."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from sokhan.studies.policy_reuse.results import Results
from sokhan.studies.policy_reuse.runs import SIX
from sokhan.studies.policy_reuse.variants import REWARDS

TITLES = {
    "reward": "Reward an episode",
    "disjoint_reward": "Reward, on users outside the k",
    "accuracy": "Act accuracy",
}


def against_k(results: Results) -> Figure:
    """The six methods above, and below them those that were also given the declared rewards."""
    groups = {
        "No declared rewards": list(SIX),
        "With declared rewards": [name + REWARDS for name in SIX if name + REWARDS in results.plan.methods],
    }
    figure, ks = Figure(figsize=(13, 7.5), layout="constrained"), np.array(results.plan.ks)
    grid = figure.subplots(len(groups), len(TITLES), sharex=True, sharey="col")
    for (group, methods), row in zip(groups.items(), grid, strict=True):
        for (name, title), axes in zip(TITLES.items(), row, strict=True):
            for method in methods:
                place = SIX.index(method.removesuffix(REWARDS))
                means, halves = ([of(method, k, name) for k in ks] for of in (results.mean, results.interval))
                apart = ks * 1.04 ** (place - 2.5)  # so that the bars do not hide one another
                axes.errorbar(apart, means, halves, color=f"C{place}", marker="o", elinewidth=0.7, label=SIX[place])
            axes.set_xscale("log", base=2)
            axes.set_xticks(ks, map(str, ks))
            axes.set_title(title, fontsize=10)
            axes.grid(alpha=0.3)
        row[0].set_ylabel(group)
    for axes, (low, high) in zip(grid[0], [(-150, 200), (-150, 200), (0, 1)], strict=True):
        axes.set_ylim(max(low, axes.get_ylim()[0]), min(high, axes.get_ylim()[1]))  # a few draws give vast intervals
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=len(SIX), frameon=False)
    figure.supxlabel("Target dialogues, k (synthetic corpus; 95% intervals over draws)", fontsize=10)
    return figure


def times(seconds: Mapping[str, float]) -> Figure:
    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(seconds), list(seconds.values()), color=[f"C{SIX.index(name)}" for name in seconds])
    axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.margins(x=0.1)
    axes.invert_yaxis()
    axes.set_xlabel("CPU seconds to adapt with all 24 dialogues, once compiled")
    return figure
