"""Whether a reuse is one that DPRA suits. `reproduce reuse-sweep` maps that."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float
from scipy.special import gammaln

from sokhan.corpus.dialogues import Dialogue, all_turns
from sokhan.corpus.episodes import read_through
from sokhan.dialogue.conversation.networks import NetworkPolicy
from sokhan.learn.conversation.columns import action_columns
from sokhan.regression import pooled
from sokhan.reuse.dpra import MAX_COMPONENTS
from sokhan.reuse.method import Known

# Chosen on other corpora than those of the sweep.
FEWEST_TURNS = 100
HAPHAZARD = 0.09
"""The most that the user's acts tell of the logged action, in nats a turn."""


def suits_dpra(known: Known) -> bool:
    """The examples are not worth following, and the source policy is no imitation."""
    taken = action_columns(known.actions, known.examples)
    is_small = len(known.actions) * len(known.source_task.actions) <= MAX_COMPONENTS
    if not (isinstance(known.policy, NetworkPolicy) and is_small and len(taken) >= FEWEST_TURNS):
        return False
    if _information(taken, _act_sets(known.examples)) > HAPHAZARD:
        return False
    old = action_columns(list(known.source_task.actions), known.source)
    chances = read_through(known.policy, known.source_task, known.source).probabilities
    return bool((old * np.log(chances + 1e-6)).sum() < (old * np.log(old.mean(axis=0) + 1e-6)).sum())


def _information(outcomes: Float[np.ndarray, "turns outcomes"], told: np.ndarray) -> float:
    """How much `told` helps to predict the outcomes, by the evidence of a Dirichlet prior."""

    def evidence(given: np.ndarray) -> float:
        counts, prior = pooled(given, outcomes)[1], 1 / outcomes.shape[1]
        return float((gammaln(counts + prior) - gammaln(prior)).sum() - gammaln(counts.sum(axis=1) + 1).sum())

    return (evidence(told) - evidence(np.ones((len(told), 1)))) / len(outcomes)


def _act_sets(dialogues: Sequence[Dialogue]) -> Float[np.ndarray, "turns sets"]:
    sets = np.unique([repr(sorted(turn.acts)) for turn in all_turns(dialogues)], return_inverse=True)[1]
    return (sets[:, None] == np.arange(sets.max() + 1)).astype(np.float32)
