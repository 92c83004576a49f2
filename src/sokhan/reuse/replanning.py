"""Reuse where rewards are known: carry the source's model of its users over to the new actions, and plan again."""

from dataclasses import replace

import numpy as np
from jaxtyping import Float

from sokhan.dialogue.conversation.lookahead import LookaheadPolicy
from sokhan.learn.conversation.lookahead import Experience, goodness, logs_rewards, plan, smoothed_moves
from sokhan.learn.conversation.situations import Detector, Situations
from sokhan.reuse.descent import mentions
from sokhan.reuse.method import Known
from sokhan.reuse.refining import Refinement

# Chosen on synthetic corpora other than those of `reproduce policy-reuse`.
ODDS_BY_WORDS = 6.0
ODDS_IF_SIBLING_PAID = 0.3
ODDS_OF_NO_HEIR = 1.0
IMITATION = 0.5
"""The power to which imitating the examples counts in those odds."""


def knows_rewards(known: Known) -> bool:
    """Examples with no rewards are to be followed, so the source's rewards count alone only if there are none."""
    return known.task.has_rewards or logs_rewards(known.examples) or (not known.examples and source_is_rewarded(known))


def source_is_rewarded(known: Known) -> bool:
    return known.source_task.has_rewards or logs_rewards(known.source)


def replan(
    known: Known, descent: Float[np.ndarray, "actions source"], imitation: Refinement
) -> tuple[LookaheadPolicy, Situations, Float[np.ndarray, "situations actions"]]:
    """The policy, and the rewards that it was planned for."""
    task, both = known.task, [*known.source, *known.examples]
    situations = Situations.of(task, both)
    source, examples = (
        Experience.of(situations, known.source_task, known.source),
        Experience.of(situations, task, known.examples),
    )
    inheriting = source_is_rewarded(known)
    rewards = examples.rewards
    if not task.has_rewards:
        source = source if inheriting else _paid_like_heirs(source, examples, descent)
        rewards = np.where(
            examples.tries > 0, rewards, _inherited(known, situations, source, examples, descent, imitation)
        )
    by_action = examples.moves + np.einsum("gsan,ma->gsmn", source.moves, descent)
    overall = examples.moves.sum(axis=2) + source.moves.sum(axis=2)
    if not inheriting:  # the source's moves cannot be told apart by reward, so they count for both kinds
        by_action[1] += by_action[0] - examples.moves[0]
        overall[1] += overall[0] - examples.moves[0].sum(axis=1)
    usual = examples.usual if task.has_rewards or not inheriting else np.append(examples.usual, source.usual)
    moves = smoothed_moves(situations, by_action, overall, goodness(rewards, usual))
    policy = plan(
        task, situations, Detector.fit(task, situations, both), rewards, moves, source.openings + examples.openings
    )
    return policy, situations, rewards


def _paid_like_heirs(source: Experience, examples: Experience, descent: np.ndarray) -> Experience:
    """A source with no rewards: what it did is taken to earn what its heirs usually earn in the examples."""
    tries, untried = examples.tries.sum(axis=0) @ descent, examples.rewards.min()
    usual = (examples.tries * examples.rewards).sum(axis=0) @ descent / np.maximum(tries, 1e-9)
    return replace(source, rewards=np.where((source.tries > 0) & (tries > 0.5), usual, untried))


def _inherited(
    known: Known,
    situations: Situations,
    source: Experience,
    examples: Experience,
    descent: np.ndarray,
    imitation: Refinement,
) -> Float[np.ndarray, "situations actions"]:
    """The reward to expect of an untried action: its parent's if it is the right heir here, and else the poorest."""
    poorest = source.rewards.min(axis=0)
    paid_parent = source.rewards > poorest
    tried = examples.tries > 0
    paid = tried & (examples.rewards > (descent * poorest).sum(axis=1) / np.maximum(descent.sum(axis=1), 1e-9))
    fair_tries = tried & (paid_parent @ descent.T > 0.5)
    odds = ((paid & fair_tries).sum(axis=0) + 1) / ((~paid & fair_tries).sum(axis=0) + 1)

    words = mentions(known)
    mentioned = np.repeat(situations.set_columns @ words > 0, len(situations.hidden), axis=0)
    odds = odds * ODDS_BY_WORDS ** np.where(mentioned, 1.0, -words.max(axis=0))
    # An action that opens calls is seldom for later, and the other way round.
    opening = np.array([not state.acts for state in situations.states])
    opens = paid[opening].any(axis=0) | (words[-1] > 0)
    odds = np.where(opens & ~opening[:, None], odds / ODDS_BY_WORDS**2, odds)

    likely = np.repeat(imitation.shares(situations.set_columns), len(situations.hidden), axis=0)
    heirs = descent.T[None] * np.where(tried, 0, odds)[:, None] * (likely * descent.sum(axis=0)[:, None]) ** IMITATION
    sibling_paid = (paid @ descent > 0.5)[:, :, None]
    # Some heir is likely to earn what the parent did. Once one is known to, another needs reasons of its own.
    no_heir = np.where(sibling_paid, 1 / ODDS_IF_SIBLING_PAID, ODDS_OF_NO_HEIR)
    # Were it as good as the action that the examples keep taking here, they would take it about half the time.
    passed_over = np.minimum((examples.tries * paid).sum(axis=1), 30)[:, None, None]
    chance = heirs / (heirs.sum(axis=2, keepdims=True) + no_heir * 2**passed_over)
    by_parent = poorest[:, None] + chance * (source.rewards - poorest)[:, :, None]
    expected = np.where(descent.T > 0.5, by_parent, -np.inf).max(axis=1)
    return np.where(np.isfinite(expected), expected, examples.rewards)
