"""The default method. It plans again where the target's rewards are known, or else learns from examples."""

import numpy as np
from jaxtyping import Float

from sokhan.corpus.dialogues import all_turns
from sokhan.corpus.episodes import read_through
from sokhan.learn.conversation.columns import act_columns, action_columns
from sokhan.regression import on_one_thread
from sokhan.reuse.descent import descent
from sokhan.reuse.dpra import BY_REGRESSION, dpra, tuned
from sokhan.reuse.method import Known, Reused
from sokhan.reuse.refining import Turns, refine, source_situations
from sokhan.reuse.relabelling import can_relabel, relabel
from sokhan.reuse.replanning import knows_rewards, replan, source_is_rewarded
from sokhan.reuse.suiting import suits_dpra


@on_one_thread
def default(known: Known) -> Reused:
    # A policy that was learned from rewards may know better than its corpus.
    if not (knows_rewards(known) or source_is_rewarded(known)) and can_relabel(known):
        return relabel(known)
    if not knows_rewards(known) and suits_dpra(known):
        return dpra(known, tuned(BY_REGRESSION))
    acts = act_columns(known.task.acts, [turn.acts for turn in all_turns(known.examples)])
    source = read_through(known.policy, known.source_task, known.examples).probabilities.astype(float)
    examples = Turns(acts, source, action_columns(known.actions, known.examples))
    parents = descent(known, examples.source, examples.taken)
    refined = refine(known, examples, parents)
    if knows_rewards(known):
        policy, situations, rewards = replan(known, parents, refined)
        counts = situations.membership(known.source).T @ action_columns(list(known.source_task.actions), known.source)
        # Among a source action's heirs, the best paid in each situation.
        worth = np.where(parents.T > 0.5, rewards[:, None], rewards[:, None] - 2 * np.ptp(rewards) - 1)
        return Reused(policy, _averaged(worth == worth.max(axis=2, keepdims=True), counts))
    act_sets, counts = source_situations(known)
    return Reused(refined.policy, _averaged(refined.shares(act_sets), counts))


def _averaged(
    shares: Float[np.ndarray, "rows source actions"], counts: Float[np.ndarray, "rows source"]
) -> Float[np.ndarray, "source actions"]:
    """Over the turns at which the source corpus took each action."""
    relation = (shares / shares.sum(axis=2, keepdims=True) * (counts[:, :, None] + 1e-9)).sum(axis=0)
    return relation / relation.sum(axis=1, keepdims=True)
