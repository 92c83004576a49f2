"""Which claims the runs bear out."""

from collections.abc import Iterable, Iterator, Mapping

from sokhan.studies.policy_reuse.results import Results
from sokhan.studies.policy_reuse.runs import RETRAINED, SIX, TUNED
from sokhan.studies.policy_reuse.variants import REWARDS

DPRA = ("dpra-regression", "dpra-mdn")
PAPERS_RATIO = 8
Verdict = tuple[str, str, str]
"""A claim, whether it holds, and what was found."""


def baselines(results: Results) -> list[str]:
    """The paper's four, which are paid the true rewards; or, if those were not run, the same on logged rewards."""
    return [name + REWARDS if name + REWARDS in results.plan.methods else name for name in RETRAINED]


def papers_claims(results: Results, seconds: Mapping[str, float]) -> Iterator[Verdict]:
    ks, rivals = results.plan.ks, baselines(results)
    ratios = {name: seconds["action-embedding"] / seconds[name] for name in DPRA}
    found = ", ".join(f"`{name}` {ratio:.1f} times" for name, ratio in ratios.items())
    yield (
        f"DPRA adapts about {PAPERS_RATIO} times faster than action embedding",
        _holds(min(ratios.values()) >= PAPERS_RATIO),
        found,
    )

    for figure in ("reward", "accuracy"):
        for method in (name for name in (*DPRA, *TUNED) if name in results.plan.methods):
            wins = [k for k in ks if all(results.beats(method, rival, k, figure) for rival in rivals)]
            losses = [k for k in ks if any(results.beats(rival, method, k, figure) for rival in rivals)]
            found = f"It beats all four at {_at(wins)}, and one or more beat it at {_at(losses)}"
            yield f"`{method}` has higher {figure} than the baselines at every k", _holds(len(wins) == len(ks)), found

    def lead(k: int, figure: str) -> float:
        ours, theirs = (results.mean(results.best(side, k, figure), k, figure) for side in (DPRA, rivals))
        return ours - theirs

    first, last = (lead(k, "reward") for k in (ks[0], ks[-1]))
    found = f"The better DPRA less the best baseline: {first:+.1f} at k = {ks[0]}, {last:+.1f} at k = {ks[-1]}"
    yield "DPRA leads in reward by more when k is small", _holds(first > max(last, 0)), found
    first, last = (100 * lead(k, "accuracy") for k in (ks[0], ks[-1]))
    found = f"{first:+.1f} points at k = {ks[0]}, {last:+.1f} at k = {ks[-1]}"
    yield "DPRA's lead in accuracy grows with k", _holds(last > max(first, 0)), found

    published = [*DPRA, *rivals]
    gaining = [m for m in published if results.mean(m, ks[-1], "reward") > results.mean(m, ks[0], "reward")]
    found = f"From k = {ks[0]} to {ks[-1]} it does for {len(gaining)} of the paper's {len(published)} methods"
    yield "Reward generally rises with k", _holds(2 * len(gaining) > len(published)), found


def defaults_claims(results: Results, seconds: Mapping[str, float]) -> Iterator[Verdict]:
    ks, others = results.plan.ks, [name for name in SIX if name != "default"]
    ahead = [k for k in ks if results.best(SIX, k, "reward") == "default"]
    clear = [k for k in ks if all(results.beats("default", other, k, "reward") for other in others)]
    found = f"Highest at {_at(ahead)}; significantly above all five at {_at(clear)}"
    yield "`default` has the highest reward of the six methods at every k", _holds(len(ahead) == len(ks)), found

    published = [name for name in results.plan.methods if name.startswith((*DPRA, *RETRAINED))]
    claims = {
        "reward": f"`default{REWARDS}` with 2 dialogues matches the best published method with {ks[-1]}",
        "disjoint_reward": "The same, on users outside the k",
    }
    for figure, claim in claims.items():
        best = results.best(published, ks[-1], figure)
        ours, theirs = results.mean(f"default{REWARDS}", 2, figure), results.mean(best, ks[-1], figure)
        yield claim, _holds(ours >= theirs), f"{ours:.1f} against {theirs:.1f} for `{best}`"

    ratio = seconds["action-embedding"] / seconds["default"]
    claim = f"`default` adapts {PAPERS_RATIO} times faster than action embedding"
    yield claim, _holds(ratio >= PAPERS_RATIO), f"{ratio:.1f} times"


def _holds(true: bool) -> str:
    return "Holds" if true else "Does not hold"


def _at(ks: Iterable[int]) -> str:
    listed = ", ".join(map(str, ks))
    return f"k = {listed}" if listed else "no k"
