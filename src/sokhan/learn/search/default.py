"""The default learner for a search: fit a model of the callers to their calls, and tune the rules on that model."""

from dataclasses import replace
from typing import Self

import equinox as eqx
import jax
import numpy as np
from jaxtyping import Float, Int

from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.matches import Index
from sokhan.dialogue.search.rules import SearchRules
from sokhan.learn.borrowing import Borrowed
from sokhan.learn.learner import UNPLANNED, Learner
from sokhan.learn.search.evidence import SearchEvidence
from sokhan.learn.search.tuning import tune

BATCH = 50
_MOST_CALLS_BETWEEN_PLANS = 2000


class SearchLearner(Learner):
    """It leaves the plain rules only for ones that beat them on the model."""

    policy: SearchRules
    evidence: SearchEvidence
    index: Index  # the table to plan on, as a live line's domain has none
    planned_at: Int[np.ndarray, ""]
    borrowed: Borrowed | None = None  # from the line's other tasks
    expected: Float[np.ndarray, ""] = eqx.field(default_factory=UNPLANNED.copy)  # the policy's score on the model

    @classmethod
    def start(cls, domain: Search) -> "SearchLearner":
        assert domain.index is not None
        return cls(
            SearchRules.usual(domain.slots), SearchEvidence.none(domain.slots), domain.index, np.array(0, np.int32)
        )

    def carried(self, domain: Search) -> "SearchLearner":
        """For another table. The rules and all that is known of hearing and manners stay; goals and scores do not."""
        fresh = self.start(domain)
        evidence = replace(self.evidence, cares=fresh.evidence.cares, matches=fresh.evidence.matches)
        policy = replace(self.policy, wanted=fresh.policy.wanted)
        return replace(fresh, policy=policy, evidence=evidence, borrowed=self.borrowed)

    @property
    def tuned(self) -> bool:
        """Whether its policy is other than the plain rules."""
        return not eqx.tree_equal(*jax.device_get((self.policy, SearchRules.usual(len(self.policy.wanted)))))

    @property
    def batch(self) -> int:
        return BATCH

    def observe(self, domain: Search, episode: Episodes) -> Self:
        return replace(self, evidence=self.evidence.added(domain, self.policy.tracker, episode, self.calls))

    def next_plan(self) -> int:
        planned_at = int(self.planned_at)
        return planned_at + min(max(planned_at, BATCH), _MOST_CALLS_BETWEEN_PLANS)

    def plan(self, domain: Search) -> Self:
        generator = np.random.default_rng([int(self.calls), int(1000 * np.sum(self.evidence.loudest))])
        evidence = self.evidence.beside(self.borrowed)
        reliability, caller = evidence.fit(self.index, np.asarray(domain.required), generator)
        tracker = replace(self.policy.tracker, reliability=reliability)
        start = replace(self.policy, tracker=tracker, wanted=self.evidence.wanted)
        policy, expected = tune(replace(domain, index=self.index), start, caller, generator)
        return replace(self, policy=policy, expected=np.array(expected, np.float32), planned_at=self.calls)
