"""What finished searches show about their callers, and a model of those callers fitted to it.

As for forms, the beliefs at the end of a call stand in for its goal.
"""

from dataclasses import replace
from typing import Self

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.callers.recogniser import Hearings
from sokhan.callers.search.caller import GOALS, SearchCaller
from sokhan.callers.search.world import confusions_of, goals_from_rows
from sokhan.dialogue.axes import AnyArray, largest, some, total
from sokhan.dialogue.beliefs import CONFIDENCES, chance_of, confidence_bin
from sokhan.dialogue.compiling import once
from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.beliefs import SearchTracker
from sokhan.dialogue.search.domain import Search, SearchKind
from sokhan.dialogue.search.matches import ANY, Index
from sokhan.dialogue.turn import Stored
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.counting import count_hearings, faded, summed, tally
from sokhan.learn.evidence import Evidence
from sokhan.learn.fitting import fit_callers, tracker_for
from sokhan.learn.search.habits import USUAL, count_habits, fit_manners
from sokhan.learn.search.steps import Steps

REMEMBERED = 256
"""How many of the latest calls' goals are kept."""
_FIELDS = 6  # that the model's callers may ask about, besides the slots
_UNSEEN = 0.5  # for each chance that calls do not show


class SearchEvidence(Stored):
    hearing: Evidence  # as for a form of one slot, which stands for all of them
    loudest: Float[AnyArray, " confidences"]  # of each turn's values
    habits: dict[str, Float[AnyArray, "2"]]  # a sum, and the occasions for it
    cares: Bool[AnyArray, "slots remembered"]  # the slots that a call was searched by; none unless it succeeded
    matches: Int[AnyArray, " remembered"]  # and the rows that it matched

    @classmethod
    def none(cls, slots: int) -> "SearchEvidence":
        habits = {name: np.zeros(2, np.float32) for name in USUAL}
        goals = np.zeros((slots, REMEMBERED), bool), np.zeros(REMEMBERED, np.int32)
        return cls(Evidence.none(1), np.zeros(len(CONFIDENCES), np.float32), habits, *goals)

    def added(self, domain: Search, tracker: SearchTracker, episodes: Episodes, calls_before: AnyArray) -> Self:
        before, final = once(replay(domain, tracker, episodes))
        calls = len(episodes.length)
        succeeded = (
            episodes.taken & (episodes.rewards > episodes.decisions.action.waits * domain.form.turn_reward)
        ).any(axis=0)
        steps = Steps.of(episodes, before, final)
        counts = _hearing(steps), _loudest(steps), count_habits(steps, final, succeeded)
        hearing, loudest, habits = faded((self.hearing, self.loudest, self.habits), counts, calls)
        places = (calls_before + jnp.arange(calls)) % REMEMBERED
        cares = jnp.asarray(self.cares).at[:, places].set(final.narrows & succeeded)
        matches = jnp.asarray(self.matches).at[places].set(final.found.count)
        return replace(self, hearing=hearing, loudest=loudest, habits=habits, cares=cares, matches=matches)

    def beside(self, borrowed: Borrowed | None) -> Self:
        """With what other tasks have shown. Goals are a table's own."""
        if borrowed is None:
            return self
        habits = {name: tallied + borrowed.manners.get(name, 0) for name, tallied in self.habits.items()}
        return replace(self, hearing=summed([self.hearing, borrowed.rest]), habits=habits)

    @property
    def wanted(self) -> Float[np.ndarray, "slots 1"]:
        cares = np.asarray(self.cares)
        return (cares.sum(axis=1, keepdims=True) / max(cares.any(axis=0).sum(), 1)).astype(np.float32)

    def fit(
        self, index: Index, required: np.ndarray, generator: np.random.Generator
    ) -> tuple[np.ndarray, SearchCaller]:
        """The reliability of each confidence, for a tracker, and callers like those that were met."""
        heard = fit_callers(self.hearing)
        alone = heard.rows[0][0]
        spread = np.asarray(self.loudest) + 4 * alone.weights
        rows = tuple(
            Hearings(alone.missed, CONFIDENCES, spread * row.reliability, spread * (1 - row.reliability))
            for row in heard.rows[0]
        )
        columns = len(required) + _FIELDS
        confusions = confusions_of([(rows[0], rows[1])] * (len(required) + 1), _UNSEEN, columns, goodbyes=0)
        caller = SearchCaller(self._goals(index, required, generator), fit_manners(self.habits), confusions)
        return tracker_for(heard).reliability, caller

    def _goals(self, index: Index, required: np.ndarray, generator: np.random.Generator) -> np.ndarray:
        """Goals on the slots that callers cared about together, and which match about as many rows as theirs did."""
        cells, goals = np.asarray(index.cells), []
        for cares, matches in zip(np.asarray(self.cares).T, np.asarray(self.matches), strict=True):
            rows = cells[:, (cells[cares] != NOTHING).all(axis=0)]
            if cares.any() and rows.size:
                # Equal for rows that agree in those slots, and otherwise almost never.
                keys = generator.integers(2**48, size=cares.sum()) @ rows[cares]
                _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
                gap = np.abs(np.log(counts / max(matches, 1)))
                chosen = generator.choice(firsts[gap <= gap.min() + 0.3], 16)
                goals.append(np.where(cares[:, None], rows[:, chosen], ANY))
        if not goals:
            return goals_from_rows(index, required | (generator.random((len(cells), GOALS)) < _UNSEEN), generator)
        return generator.choice(np.concatenate(goals, axis=1), GOALS, axis=1).astype(np.int32, order="C")


def _hearing(steps: Steps) -> Evidence:
    heard, kind = steps.observation.form, steps.action.kind
    answered, confirming = heard.answer != 0, kind == SearchKind.CONFIRM
    counted = heard.said & steps.judged, answered & confirming & steps.judged
    crowded, heard_right = total(steps.loud) + answered > 1, chance_of(steps.at_end.form, heard.values[0])
    hearings, right = count_hearings(heard, crowded, counted, heard_right, steps.checks_out, pooled=True)
    asked = steps.replied & (kind == SearchKind.ASK)
    missed = jnp.stack([tally(~some(heard.said), asked), tally(~answered, steps.replied & confirming)])
    return replace(Evidence.none(1), heard=hearings, right=right, missed=missed)


def _loudest(steps: Steps) -> Float[Array, " confidences"]:
    level = confidence_bin(largest(steps.observation.form.confidences[0]))
    return jnp.zeros(len(CONFIDENCES)).at[level].add(1.0 * (steps.replied & some(steps.loud)))
