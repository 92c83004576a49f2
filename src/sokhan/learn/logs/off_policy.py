"""A policy's score from calls that other policies took, by importance sampling (Precup, Sutton and Singh, 2000).

A policy that always does the same thing shows nothing of what another action would have brought. Wherever the judged
policy would have left such a call's path, the interval allows for the best and the worst that could have followed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float
from scipy.special import stdtrit

from sokhan.dialogue.axes import AnyArray, every, total
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.form import Form, Kind
from sokhan.dialogue.search.domain import Search, SearchKind
from sokhan.dialogue.turn import Policy, chances_of
from sokhan.learn.logs.replaying import BATCH, at

FEWEST_CALLS = 40
"""That the weights must be worth, and that a version must have taken to be looked at alone."""
WIDEST = 0.3
"""Of the reward for success. A wider interval tells nothing of use."""
_CLEARLY = 2.5  # standard errors


@dataclass(frozen=True)
class Estimate:
    """`score` and `interval` are None if the log cannot tell, and `why_not` then says why."""

    score: float | None
    interval: tuple[float, float] | None
    effective_calls: float
    uncovered: float  # the share of the policy's calls that would have gone where no logged policy went
    why_not: str | None = None


class Weighed(NamedTuple):
    """A number for each call."""

    weight: np.ndarray  # of the whole of it
    score: np.ndarray
    lost: np.ndarray  # the weight of the ways that part from it, and that the log could not have held
    earned: np.ndarray  # by those ways before they part, weighted
    decisions: np.ndarray
    agreed: np.ndarray  # of them, with the policy's likeliest action


def weigh(domain: Form | Search, policy: Policy, episodes: Episodes, searched: np.ndarray | None = None) -> Weighed:
    """`searched` has what a search's table was asked after each step, as its answers hold for nothing else."""
    calls, parts = len(episodes.length), []
    for start in range(0, calls, BATCH):
        batch = at((episodes, searched), np.arange(start, start + BATCH) % calls)
        parts.append(jax.device_get(_weigh(domain, policy, *batch)))
    return Weighed(*(np.concatenate(each).astype(float)[:calls] for each in zip(*parts, strict=True)))


@compiled
def _weigh(domain: Any, policy: Policy, episodes: Episodes, searched: AnyArray) -> tuple[Array, ...]:
    states, _ = replay(domain, policy.tracker, episodes)
    decisions, chooses = episodes.decisions, SearchKind.CHOOSE if isinstance(domain, Search) else Kind.CHOOSE

    def judge(step: tuple[Any, Any]) -> tuple[Float[Array, " calls"], Bool[Array, " calls"], Bool[Array, " calls"]]:
        state, logged = step
        chances = chances_of(policy, state, domain.allowed(state))
        taken = total(jnp.where(jnp.arange(len(chances))[:, None] == logged.choice, chances, 0))
        same = _says_the_same(domain.action(state, logged.choice), logged.action, chooses)
        return taken, same, chances.argmax(axis=0) == logged.choice

    chance, same, likeliest = jax.lax.map(judge, (states, decisions))
    if searched is not None:
        same &= (states.query.values == jnp.roll(searched, 1, axis=0)).all(axis=1)
    decided = episodes.taken & (decisions.choice != domain.listening)
    ratio = jnp.where(decided, chance / jnp.maximum(decisions.probability, 1e-9), 1)
    weights = jnp.cumprod(ratio * (same | ~decided), axis=0)
    before = jnp.concatenate([jnp.ones_like(weights[:1]), weights[:-1]])
    lost = before * decided * ((decisions.probability >= 1) * (1 - chance) + ratio * ~same)
    scores = episodes.returns[0]
    earned = (lost * (scores - episodes.returns)).sum(axis=0)
    return weights[-1], scores, lost.sum(axis=0), earned, decided.sum(axis=0), (decided & likeliest).sum(axis=0)


def _says_the_same(action: Any, logged: Any, chooses: int) -> Bool[Array, " calls"]:
    """Another tracker may hold another value, so the same action may be other words."""
    choosing = logged.kind == chooses
    spoken = logged.check | (logged.ask & choosing)
    same = every(
        (action.ask == logged.ask) & (action.check == logged.check) & (~spoken | (action.values == logged.values))
    )
    same &= ~choosing | (action.other == logged.other)
    if hasattr(logged, "row"):  # a verdict changes the last one
        same &= ~logged.waits | ((action.row == logged.row) & (action.answers == logged.answers))
    return same


def estimate(form: Form, weighed: Weighed, versions: Sequence[object]) -> Estimate:
    """From the calls of those logged versions that leave the narrowest interval."""
    stake = max(abs(float(form.success_reward)), 1e-6)
    found = [_estimate(form, Weighed(*(part[chosen] for part in weighed))) for chosen in _nested(weighed, versions)]
    widths = [np.ptp(each.interval) if each.interval else np.inf for each in found]
    if min(widths) <= WIDEST * stake:
        return found[np.argmin(widths)]
    whole = found[-1]
    why = f"it would have left the paths of the logged policies in {whole.uncovered:.0%} of calls"
    if whole.uncovered < 0.1 * WIDEST:
        why = f"the calls in which the log did as it would are worth only {whole.effective_calls:.0f}"
    return Estimate(None, None, whole.effective_calls, whole.uncovered, why)


def _nested(weighed: Weighed, versions: Sequence[object]) -> Iterator[np.ndarray]:
    """Ever more versions' calls, those most like the policy first. Small ones may be so by luck, and go together."""
    _, group, sizes = np.unique([*map(str, versions)], return_inverse=True, return_counts=True)
    group = np.where(sizes[group] >= FEWEST_CALLS, group, -1)
    order = sorted(set(group.tolist()), key=lambda each: weighed.lost[group == each].mean())
    return (np.isin(group, order[: count + 1]) for count in range(len(order)))


def _estimate(form: Form, weighed: Weighed) -> Estimate:
    weight, score, lost, earned, *_ = weighed
    # The weights average 1. A clear shortfall is ways that the log had no chance, or next to none, of taking.
    shortfall = 1 - (weight + lost).mean()
    lost = lost + shortfall * (shortfall > _CLEARLY * (weight + lost).std() / np.sqrt(len(weight)))
    whole = weight + lost
    effective, uncovered = weight.sum() ** 2 / max((weight**2).sum(), 1e-300), lost.sum() / max(whole.sum(), 1e-300)
    if effective < FEWEST_CALLS:
        return Estimate(None, None, float(effective), float(uncovered))
    turn, success = float(form.turn_reward), float(form.success_reward)
    worst = min(turn * int(form.max_turns), 0) + min(float(form.wrong_reward), 0)
    best, ends = success + max(turn * int(form.max_turns), 0), []
    for side, future in ((-1, worst), (1, best)):
        parts = weight * score + earned + lost * future
        mean = parts.sum() / whole.sum()
        # The jackknife's residuals, as a heavy call pulls the mean towards itself.
        residuals = (parts - mean * whole) / (whole.sum() - whole)
        # A few calls may happen to show no failure, so the spread allows for one more of the worst kind.
        error = np.sqrt((residuals**2).sum() + ((best - worst) / effective) ** 2)
        ends.append(float(mean + side * stdtrit(effective - 1, 0.975) * error))
    score_found = float(np.clip((weight * score).sum() / weight.sum(), ends[0], ends[1]))
    return Estimate(score_found, (ends[0], ends[1]), float(effective), float(uncovered))
