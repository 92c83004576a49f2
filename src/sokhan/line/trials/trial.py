"""A trial: a proposed policy beside the best so far, its share of the calls, and when it is decided."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from sokhan.learn.comparing import Comparison
from sokhan.line.trials.alarms import falls_short
from sokhan.line.trials.standings import Ruling, Standing

MARGIN = 0.025
"""Of the reward for success. A policy that scores more is promoted once it is surely not this much worse."""
FEWEST_CALLS = 20
"""On each side, for a promotion."""
LEAST_SHARE, FIRST_SHARE, MOST_SHARE = 0.1, 0.3, 0.8
_SHARE_A_CALL = 0.02
_CLEARLY = 2.25  # standard errors. Withdrawing a good policy harms nobody, so it needs no sure bound
_FEWEST_TO_WITHDRAW = 8


@dataclass(frozen=True)
class Trial:
    standing: Standing
    outcomes: np.ndarray
    stake: float
    expected: float  # the model's score for the version on trial

    @cached_property
    def own(self) -> Comparison:
        return self._beside_the_best(self._calls["policy"] == self.standing.trial)

    @cached_property
    def pooled(self) -> Comparison:
        """With the proposals that this one has replaced since the comparison began."""
        policy = self._calls["policy"]
        return self._beside_the_best((policy == self.standing.trial) | (policy > self.standing.best))

    def judged(self) -> tuple[Standing, list[Ruling]]:
        standing, own = self.standing, self.own
        assert standing.trial
        if standing.displaced:
            if is_clearly_worse(replace(own, gain=-own.gain)):
                why = f"Outcomes have turned: {in_words(own, standing.trial, standing.best)}"
                return replace(self._ended, best=standing.trial), [Ruling("withdrawn", standing.best, why)]
            return self._ended if is_clearly_worse(own) else standing, []
        for comparison in (own, self.pooled):
            if is_clearly_worse(comparison):
                why = in_words(comparison, standing.trial, standing.best)
                return self._ended, [Ruling("withdrawn", standing.trial, why)]
        if self._has_earned_it:
            promoted = replace(standing, best=standing.trial, trial=standing.best, displaced=True, share=LEAST_SHARE)
            why, figures = in_words(self.pooled, standing.trial, standing.best), asdict(self.pooled)
            return promoted, [Ruling("promoted", standing.trial, why, figures=figures | {"rival": standing.best})]
        return replace(standing, share=self._share), []

    @cached_property
    def _calls(self) -> np.ndarray:
        return self.outcomes[self.outcomes["position"] > self.standing.since]

    def _beside_the_best(self, tried: np.ndarray) -> Comparison:
        scores = self._calls["score"]
        return Comparison.of(scores[tried], scores[self._calls["policy"] == self.standing.best], self.stake)

    @cached_property
    def _margin(self) -> float:
        """A policy whose model does not predict its calls gets no benefit of the doubt."""
        scores = self._calls["score"][self._calls["policy"] == self.standing.trial]
        return 0.0 if falls_short(scores, self.expected, self.stake) else MARGIN * self.stake

    @property
    def _has_earned_it(self) -> bool:
        own, pooled = self.own, self.pooled
        enough = min(own.calls, own.rival_calls) >= FEWEST_CALLS
        return enough and min(own.gain, pooled.gain) >= 0 and pooled.at_least > -self._margin

    @property
    def _share(self) -> float:
        """The chance that it is no worse, in tenths."""
        chance = min(self.pooled.chance_above(-self._margin), 2 * self.own.chance_above(-self._margin))
        return round(max(min(chance, FIRST_SHARE + _SHARE_A_CALL * self.pooled.calls, MOST_SHARE), LEAST_SHARE), 1)

    @property
    def _ended(self) -> Standing:
        return replace(self.standing, trial=None, share=0.0, displaced=False)


def is_clearly_worse(comparison: Comparison) -> bool:
    enough = min(comparison.calls, comparison.rival_calls) >= _FEWEST_TO_WITHDRAW
    return enough and comparison.gain + _CLEARLY * comparison.error < 0


def in_words(comparison: Comparison, version: int, rival: int | None) -> str:
    """With no `rival`, beside the starting rules."""
    other = f"version {rival}" if rival else "the starting rules"
    size = f"{abs(comparison.gain):.2f} {'more' if comparison.gain >= 0 else 'less'}"
    basis = f"{comparison.calls:,} calls against {comparison.rival_calls:,}, standard error {comparison.error:.2f}"
    return f"Version {version} scored {size} a call than {other} ({basis})."
