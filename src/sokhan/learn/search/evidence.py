"""What finished searches show about their callers, and a model of those callers fitted to it.

As for forms, the beliefs at the end of a call stand in for its goal.
"""

from dataclasses import replace
from typing import NamedTuple, Self

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.callers.recogniser import Hearings
from sokhan.callers.search.caller import GOALS, Manners, SearchCaller
from sokhan.callers.search.world import confusions_of, goals_from_rows
from sokhan.dialogue.axes import AnyArray, largest, product, some, total
from sokhan.dialogue.beliefs import CONFIDENCES, chance_of, confidence_bin
from sokhan.dialogue.compiling import once
from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.form import NO, NOTHING, YES, Event, Outcome
from sokhan.dialogue.search.beliefs import FAINT, SearchTracker
from sokhan.dialogue.search.domain import Intent, Search, SearchAction, SearchKind, SearchObservation, SearchState
from sokhan.dialogue.search.matches import ANY, Index
from sokhan.dialogue.turn import Stored
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.counting import count_hearings, faded, rate, summed, tally, under_last_goal
from sokhan.learn.evidence import Evidence
from sokhan.learn.fitting import fit_callers, tracker_for

REMEMBERED = 256
"""How many of the latest calls' goals are kept."""
_COLUMNS = 8  # that the model's callers ask about; which ones they are does not matter to a policy
_UNSEEN = 0.5  # for each chance that calls do not show

# What is assumed before any call, as (mean, how many occasions that is worth).
_USUAL = {
    "volunteers": (0.3, 8),
    "corrects": (0.5, 6),
    "notices": (0.8, 6),
    "wants_another": (0.2, 8),
    "thanks": (0.5, 6),
    "hangs_up": (0.01, 50),
    "questions": (0.5, 4),
    "patience": (3.0, 1),
}


class SearchEvidence(Stored):
    hearing: Evidence  # as for a form of one slot, which stands for all of them
    loudest: Float[AnyArray, " confidences"]  # of each turn's values
    habits: dict[str, Float[AnyArray, "2"]]  # a sum, and the occasions for it
    cares: Bool[AnyArray, "slots remembered"]  # the slots that a call was searched by; none unless it succeeded
    matches: Int[AnyArray, " remembered"]  # and the rows that it matched

    @classmethod
    def none(cls, slots: int) -> "SearchEvidence":
        habits = {name: np.zeros(2, np.float32) for name in _USUAL}
        goals = np.zeros((slots, REMEMBERED), bool), np.zeros(REMEMBERED, np.int32)
        return cls(Evidence.none(1), np.zeros(len(CONFIDENCES), np.float32), habits, *goals)

    def added(self, domain: Search, tracker: SearchTracker, episodes: Episodes, calls_before: AnyArray) -> Self:
        before, final = once(replay(domain, tracker, episodes))
        calls = len(episodes.length)
        succeeded = (
            episodes.taken & (episodes.rewards > episodes.decisions.action.waits * domain.form.turn_reward)
        ).any(axis=0)
        steps = _Steps.of(episodes, before, final)
        counts = _hearing(steps), _loudest(steps), _habits(steps, final, succeeded)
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
        seen = {name: rate(self.habits[name], *usual) for name, usual in _USUAL.items()}
        questions, patience = seen.pop("questions"), seen.pop("patience")
        manners = Manners.of(
            **seen,
            **dict.fromkeys(("greets", "changes", "announces", "relaxes"), _UNSEEN),
            questions=(0, 2 * min(questions, 2) + 1),
            patience=(patience, patience + 1),
        )
        confusions = confusions_of([(rows[0], rows[1])] * (len(required) + 1), _UNSEEN, _COLUMNS)
        return tracker_for(heard).reliability, SearchCaller(
            self._goals(index, required, generator), manners, confusions
        )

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


class _Steps(NamedTuple):
    """Some calls' steps, on the axis just before the calls', so that what is per call broadcasts against them."""

    action: SearchAction
    observation: SearchObservation
    before: SearchState
    at_end: SearchState
    taken: Array
    loud: Array  # the values that were heard clearly enough to count
    replied: Array
    offered: Array
    judged: Array  # the end of the call tells what was true at these
    checks_out: Array  # the chance that all that the line said back was right

    @classmethod
    def of(cls, episodes: Episodes, before: SearchState, final: SearchState) -> "_Steps":
        action, observation, before = jax.tree.map(
            lambda leaf: jnp.moveaxis(leaf, 0, -2), (episodes.decisions.action, episodes.observations, before)
        )
        at_end = jax.tree.map(lambda leaf: leaf[..., None, :], final)
        heard, taken = observation.form, episodes.taken
        loud = heard.said & (heard.confidences[0] >= FAINT)
        replied = taken & action.waits & (heard.event == Event.NONE)
        another = observation.intent == Intent.ANOTHER
        offered = replied & action.presents & (action.row != NOTHING)
        # Without a no, another value in place of one that was offered may be a change of mind.
        rethinks = some(loud & action.check & (heard.values[0] != action.values)) & (heard.answer != NO)
        new_goal = taken & ((heard.event == Event.RESTART) | (another & some(loud)) | (offered & rethinks))
        judged = replied & under_last_goal(new_goal)
        checks_out = product(jnp.where(action.check, chance_of(at_end.form, action.values), 1))
        return cls(action, observation, before, at_end, taken, loud, replied, offered, judged, checks_out)


def _hearing(steps: _Steps) -> Evidence:
    heard, kind = steps.observation.form, steps.action.kind
    answered, confirming = heard.answer != 0, kind == SearchKind.CONFIRM
    counted = heard.said & steps.judged, answered & confirming & steps.judged
    crowded, heard_right = total(steps.loud) + answered > 1, chance_of(steps.at_end.form, heard.values[0])
    hearings, right = count_hearings(heard, crowded, counted, heard_right, steps.checks_out, pooled=True)
    asked = steps.replied & (kind == SearchKind.ASK)
    missed = jnp.stack([tally(~some(heard.said), asked), tally(~answered, steps.replied & confirming)])
    return replace(Evidence.none(1), heard=hearings, right=right, missed=missed)


def _loudest(steps: _Steps) -> Float[Array, " confidences"]:
    level = confidence_bin(largest(steps.observation.form.confidences[0]))
    return jnp.zeros(len(CONFIDENCES)).at[level].add(1.0 * (steps.replied & some(steps.loud)))


def _habits(steps: _Steps, final: SearchState, succeeded: Array) -> dict[str, Array]:
    action, observation, before, at_end, taken, loud, replied, offered, judged, checks_out = steps
    answer, another = observation.form.answer, observation.intent == Intent.ANOTHER
    asked, untold = replied & (action.kind == SearchKind.ASK), at_end.narrows & ~before.accepted & ~action.ask
    objected = (offered & (answer == NO)).any(axis=0)
    misled = (final.form.outcome == Outcome.COMPLETED) & ~succeeded
    left = taken & (observation.form.event == Event.HANG_UP) & (observation.intent != Intent.BYE)
    worn_out = left.any(axis=0) & (final.repeats >= 2)
    answered_columns = jax.lax.reduce(jnp.where(taken, action.answers, 0), 0, jnp.bitwise_or, [0])
    return {
        "volunteers": tally(some(loud & untold), asked & some(untold)),
        "corrects": tally(some(loud), (judged & (answer == NO)) * (1 - checks_out)),
        "notices": tally(~misled, objected | misled),
        "wants_another": tally(another, offered & (answer != NO) & (another | ~some(loud))),
        "thanks": tally((replied & (action.row != NOTHING) & (answer == YES)).any(axis=0), succeeded),
        "hangs_up": tally(left & ~worn_out, taken & action.waits),
        "questions": tally(jax.lax.population_count(answered_columns), succeeded),
        "patience": tally(final.repeats, worn_out),
    }
