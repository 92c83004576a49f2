"""The default learner for a search: fit a model of the callers to their calls, and tune the rules on that model."""

from dataclasses import replace
from typing import Self

import jax.numpy as jnp
import numpy as np
from jaxtyping import Bool, Float, Int

from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.matches import Index
from sokhan.dialogue.search.rules import SearchRules
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.counting import faded
from sokhan.learn.learner import Learner
from sokhan.learn.search.evidence import SearchEvidence
from sokhan.learn.search.tuning import tune

BATCH = 50
_MOST_CALLS_BETWEEN_PLANS = 2000


class SearchLearner(Learner):
    """It leaves the plain rules only for ones that beat them on the model, and returns if real calls say otherwise."""

    policy: SearchRules
    evidence: SearchEvidence
    index: Index  # the table to plan on, as a live line's domain has none
    tuned: Bool[np.ndarray, ""]  # the policy is not the plain rules
    record: Float[AnyArray, "2 3"]  # under plain rules and tuned ones: calls, and sums of scores and their squares
    planned_at: Int[np.ndarray, ""]
    borrowed: Borrowed | None = None  # from the line's other tasks

    @classmethod
    def start(cls, domain: Search) -> "SearchLearner":
        assert domain.index is not None
        blank = np.array(False), np.zeros((2, 3), np.float32), np.array(0, np.int32)
        return cls(SearchRules.usual(domain.slots), SearchEvidence.none(domain.slots), domain.index, *blank)

    def carried(self, domain: Search) -> "SearchLearner":
        """For another table. The rules and all that is known of hearing and manners stay; goals and scores do not."""
        fresh = self.start(domain)
        evidence = replace(self.evidence, cares=fresh.evidence.cares, matches=fresh.evidence.matches)
        policy = replace(self.policy, wanted=fresh.policy.wanted)
        return replace(fresh, policy=policy, evidence=evidence, tuned=self.tuned, borrowed=self.borrowed)

    @property
    def batch(self) -> int:
        return BATCH

    def observe(self, domain: Search, episode: Episodes) -> Self:
        scores = episode.returns[0]
        sums = jnp.stack([jnp.ones_like(scores), scores, scores**2]).sum(axis=1)
        record = faded(self.record, jnp.stack([~self.tuned, self.tuned])[:, None] * sums, len(scores))
        evidence = self.evidence.added(domain, self.policy.tracker, episode, self.calls)
        return replace(self, evidence=evidence, record=record)

    def next_plan(self) -> int:
        planned_at = int(self.planned_at)
        return planned_at + min(max(2 * planned_at, BATCH), _MOST_CALLS_BETWEEN_PLANS)

    def plan(self, domain: Search) -> Self:
        policy = None
        if not self._doing_worse():
            generator = np.random.default_rng([int(self.calls), int(self.record[:, 2].sum())])
            reliability, caller = self.evidence.beside(self.borrowed).fit(
                self.index, np.asarray(domain.required), generator
            )
            tracker = replace(self.policy.tracker, reliability=reliability)
            start = replace(self.policy, tracker=tracker, wanted=self.evidence.wanted)
            policy = tune(replace(domain, index=self.index), start, caller, generator)
        plain = SearchRules.usual(domain.slots)
        return replace(self, policy=policy or plain, tuned=np.array(policy is not None), planned_at=self.calls)

    def _doing_worse(self) -> bool:
        """Whether real calls have scored less under tuned rules, by more than twice the standard error."""
        calls, sums, squares = np.asarray(self.record, np.float64).T
        if calls.min() < 10:
            return False
        means = sums / calls
        variance = max((squares - sums * means).sum() / calls.sum(), 0)
        return bool(means[0] - means[1] > 2 * np.sqrt(variance * (1 / calls).sum()))
