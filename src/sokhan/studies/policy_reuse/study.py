"""Runs the study and writes it up."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from sokhan.callers.simulation import Progress, run_calls
from sokhan.files.writing import write_atomically
from sokhan.reuse.methods import METHODS
from sokhan.studies.policy_reuse import plots, published
from sokhan.studies.policy_reuse.claims import DPRA, baselines, defaults_claims, papers_claims
from sokhan.studies.policy_reuse.protocol import TEST_EPISODES, Protocol, adapt
from sokhan.studies.policy_reuse.results import Results
from sokhan.studies.policy_reuse.runs import Plan, Runs
from sokhan.studies.policy_reuse.variants import REWARDS, variant
from sokhan.studies.report import Report, markdown_table, save_figure

TIMED = ("default", *DPRA, "action-embedding")


def reproduce(plan: Plan, folder: Path, seed: int, progress: Progress) -> Report:
    runs = Runs(folder, seed)
    results = Results(plan, runs.complete(plan, progress))
    seconds = adaptation_times(runs.protocol, repeats=min(plan.runs + 1, 4))
    report = Report(results.rows(), _markdown(results, seconds, runs.protocol))
    report.write(folder)
    with write_atomically(folder / "times.json") as file:
        file.write(json.dumps(seconds, indent=1).encode())
    save_figure(plots.against_k(results), folder / "against-k.png")
    save_figure(plots.times(seconds), folder / "times.png")
    return report


def adaptation_times(protocol: Protocol, repeats: int) -> dict[str, float]:
    """Table 1: CPU seconds with all the target's dialogues. The least of several tries leaves out compiling."""

    def seconds(name: str) -> float:
        return adapt(METHODS[name], protocol.known(len(protocol.target), draw=0))[0]

    return {name: min(seconds(name) for _ in range(repeats)) for name in TIMED}


def _markdown(results: Results, seconds: Mapping[str, float], protocol: Protocol) -> str:
    plan, test = results.plan, protocol.simulator
    rules = run_calls(test.domain, test.rules(), test.caller, TEST_EPISODES, protocol.seed).score
    time_rows = [
        [
            f"`{name}`",
            f"{seconds[name]:.2f}",
            f"{seconds['action-embedding'] / seconds[name]:.1f}",
            published.SECONDS.get(name, ""),
        ]
        for name in TIMED
    ]
    claims = ["Claim", "Verdict", "Found"]
    return f"""# Policy reuse from `health` to `health-new`

The corpus is synthetic, since the paper's is private, so these rewards are not comparable with the published ones.
Each k has {plan.draws} × {plan.runs} runs (draws of dialogues × runs on each), where the paper has 5 × 10.
A policy takes its likeliest action in {TEST_EPISODES:,} test episodes. Intervals are 95% over draws, and one method
beats another when a t-test paired by draw gives p < 0.05. `runs/` has every run.

Plain names have 10,000 episodes where they retrain, and know only the rewards that the k dialogues logged. `-2k` is
2,000 episodes, `{REWARDS}` adds the task's declared rewards, and `-tuned` is DPRA with standardised states, a floor
on σ and early stopping. In every table, a method was given this:

{markdown_table(["Method", "Given"], ([f"`{name}`", variant(name).given] for name in plan.methods))}

## The paper's claims

The baselines here are {", ".join(f"`{name}`" for name in baselines(results))}.

{markdown_table(claims, papers_claims(results, seconds))}

## The default method

{markdown_table(claims, defaults_claims(results, seconds))}

![Reward and accuracy against k](against-k.png)

## Table 1: time to adapt

With all {len(protocol.target)} dialogues, once compiled.

{markdown_table(["Method", "CPU seconds", "Times faster", "Published seconds"], time_rows)}

![Times](times.png)

## Table 2: reward an episode

On users fitted to all {len(protocol.target)} target dialogues, the k among them, as in the paper. On these users the
best-paid action for each act earns {rules:.1f}, and the best policy that could see who lies would earn
{test.behaviour.best_score(protocol.target_task.max_turns):.1f}.

{_table(results, "reward", 1)}

Published:

{_published(published.REWARD, plan.ks)}

On users fitted only to the dialogues outside the k:

{_table(results, "disjoint_reward", 1)}

## Table 3: act accuracy, in per cent

On the dialogues outside the k. Any action with the best immediate reward is right.

{_table(results, "accuracy", 100)}

Published:

{_published(published.ACCURACY, plan.ks)}

## Significance

Each cell is the first method's mean less the second's, and p.

{_tests(results, "reward", 1)}

{_tests(results, "accuracy", 100)}
"""


def _header(first: str, ks: Sequence[int]) -> list[str]:
    return [first, *(f"k = {k}" for k in ks)]


def _table(results: Results, figure: str, scale: float) -> str:
    def cell(method: str, k: int) -> str:
        return f"{scale * results.mean(method, k, figure):.1f} ± {scale * results.interval(method, k, figure):.1f}"

    methods, ks = sorted(results.plan.methods, key=lambda name: name.endswith(REWARDS)), results.plan.ks
    return markdown_table(_header("Method", ks), ([f"`{name}`", *(cell(name, k) for k in ks)] for name in methods))


def _published(table: Mapping[str, Sequence[tuple[float, float]]], ks: Sequence[int]) -> str:
    rows = ([name, *(f"{mean:.1f} ± {half:.1f}" for mean, half in cells)] for name, cells in table.items())
    return markdown_table(_header("Method", ks), rows)


def _tests(results: Results, figure: str, scale: float) -> str:
    def cell(method: str, other: str, k: int) -> str:
        difference = results.mean(method, k, figure) - results.mean(other, k, figure)
        return f"{scale * difference:+.1f} ({results.p_value(method, other, k, figure):.3f})"

    pairs = [(method, other) for method in DPRA for other in baselines(results)]
    pairs += [("default", other) for other in (*DPRA, "action-embedding", "from-scratch", "clone")]
    ks = results.plan.ks
    rows = ([f"`{method}`, `{other}`", *(cell(method, other, k) for k in ks)] for method, other in pairs)
    return markdown_table(_header(figure.capitalize(), ks), rows)
