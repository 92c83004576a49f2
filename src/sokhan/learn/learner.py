"""What every learner is: a value that takes one finished call and gives a better learner."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, Self, TypeVar

import equinox as eqx
import numpy as np
from jaxtyping import Int

from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.padding import padded, resized, trimmed
from sokhan.dialogue.turn import Domain, Policy, Stored

NEVER = np.iinfo(np.int32).max
UNPLANNED = np.array(-np.inf, np.float32)
"""What a planning learner expects of a policy that it did not plan."""


class Learner(Stored):
    """Learning has a cheap part, compiled and run after each call, and perhaps a costly one run now and then."""

    policy: eqx.AbstractVar[Policy]
    calls: Int[np.ndarray, ""] = eqx.field(default_factory=lambda: np.array(0, np.int32), kw_only=True)

    @abstractmethod
    def observe(self, domain: Any, episode: Episodes) -> Self:
        """Take in one call. It must be pure JAX, and keep the shapes of all fields."""

    @property
    def batch(self) -> int:
        """How many calls running meet the same policy. `observe` may be given such a batch whole."""
        return 1

    def next_plan(self) -> int:
        """The count of calls at which `plan` is due."""
        return NEVER

    def plan(self, domain: Any) -> Self:
        return self


class Fixed(Learner):
    """A policy that never changes."""

    policy: Policy

    def resized(self, slots: int) -> Self:
        return replace(self, policy=resized(self.policy, slots))

    def observe(self, domain: Domain, episode: Episodes) -> Self:
        return self


AnyLearner = TypeVar("AnyLearner", bound=Learner)


def with_policy_of(learner: AnyLearner, other: Learner) -> AnyLearner:
    """For learners that plan: what one has seen, with another's policy and what that is expected to score."""
    return replace(learner, policy=other.policy, expected=other.expected)  # type: ignore[attr-defined, call-arg]


def count_call(learner: AnyLearner, domain: Domain, episode: Episodes) -> AnyLearner:
    return replace(learner.observe(domain, episode), calls=learner.calls + len(episode.length))


_count_call = compiled(count_call)


def plan_if_due(learner: AnyLearner, domain: Domain) -> AnyLearner:
    return learner.plan(domain) if int(learner.calls) >= learner.next_plan() else learner


def learn_from(learner: AnyLearner, domain: Domain, episode: Episodes) -> AnyLearner:
    """The learner after one more call, live or simulated."""
    given, learner, episode = padded(domain, learner, episode)
    return plan_if_due(trimmed(_count_call(learner, given, episode), given), domain)
