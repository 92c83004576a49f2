"""Fitting new actions to examples, with the source corpus to say which turns are alike.

Two turns call for the same fine action if the source action has the same effect in both. An `ask` that users answer
with a yes is a confirmation and one that they answer with a value is a request, whatever came before. The source
corpus shows those effects in plenty, so one example of an action reaches every turn with its effect.
"""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float
from scipy.spatial.distance import cdist
from scipy.special import softmax

from sokhan.corpus.dialogues import all_turns
from sokhan.corpus.words import worded
from sokhan.dialogue.conversation.domain import LatestActs
from sokhan.dialogue.conversation.linear import RecentActs, RecentTurns, RefinedPolicy
from sokhan.learn.conversation.columns import Standardised, act_columns, action_columns, earlier_actions, last_turns
from sokhan.learn.conversation.correcting import FEWEST_TO_FOLD, corrections, repetition
from sokhan.regression import pooled, ridge
from sokhan.reuse.descent import mentions
from sokhan.reuse.method import Known

# Chosen on the development pairs of `reproduce real-corpora`.
PENALTIES = (0.1, 1.0, 10.0)
EFFECT_PENALTY = 0.3
EFFECT_SCALE = 2.2
NEXT_ACTION_SCALE = 0.5
FEATURE_SCALE = 1.0
HISTORY_SCALE = 0.2
HALF_TRUST_TURNS = 50
"""With this many example turns the effects count half, since the examples then speak for themselves."""
LEAST_DESCENT = 0.08
UNLIKE = 1.0
"""The distance between effects beyond which a source turn is left to an action that no example shows."""
MENTION = 2.0
STAND_IN_WEIGHT = 0.5


@dataclass(frozen=True)
class Turns:
    acts: Float[np.ndarray, "turns acts+1"]
    source: Float[np.ndarray, "turns source"]  # the chance of each source action
    taken: Float[np.ndarray, "turns actions"]  # how much the turn counts for each new action


@dataclass(frozen=True)
class Refinement:
    policy: RefinedPolicy
    effects: Float[np.ndarray, "source acts+2 effects"]

    def shares(self, acts: Float[np.ndarray, "rows acts+1"]) -> Float[np.ndarray, "rows source actions"]:
        """P(new action | source action, acts)."""
        policy = self.policy
        corrections = np.einsum("smu,ru->rsm", policy.weights[:, :, : acts.shape[1]], acts) + policy.bias
        return softmax(np.log(policy.descent.T) + corrections, axis=2)


def refine(known: Known, examples: Turns, descent: Float[np.ndarray, "actions source"]) -> Refinement:
    effects = _effects(known)
    stand_ins = _stand_ins(known, examples, descent, effects)
    acts, source, taken = (
        np.vstack(pair) for pair in zip(*(vars(part).values() for part in (examples, stand_ins)), strict=True)
    )

    task, dialogues = worded(known.task, known.examples)
    turns = list(all_turns(dialogues))
    standardised = Standardised.over(turns, task.features)
    history = earlier_actions(task.acts, dialogues, examples.taken)
    features = np.hstack([HISTORY_SCALE * history, FEATURE_SCALE * standardised.columns(turns)])
    features = np.pad(features, ((0, len(stand_ins.acts)), (0, 0)))
    scale = EFFECT_SCALE / (1 + (len(turns) / HALF_TRUST_TURNS) ** 2)
    expected = _expected(effects, acts, source)
    centre = expected.sum(axis=0) / max(len(expected), 1)
    kept = descent + LEAST_DESCENT
    inputs = np.hstack([acts, scale * (expected - centre), features])
    scores, shown = np.log(source @ kept.T), len(turns)
    repeating = repetition(history, examples.taken, scores[:shown])
    scores[:shown] += history @ repeating
    weights = corrections(inputs, taken, scores, PENALTIES if shown >= FEWEST_TO_FOLD else PENALTIES[:1])

    # Effects are linear in the acts, so they fold into one layer for each source action.
    sizes = np.cumsum([acts.shape[1], len(centre), history.shape[1]])
    on_acts, on_effects, on_history, on_features = np.split(weights, sizes)
    through_effects = effects @ (scale * on_effects)
    sources, action_count = len(effects), len(known.actions)
    on_state = np.zeros((sources, action_count, 3 * acts.shape[1] + action_count + history.shape[1]), np.float32)
    on_state[:, :, : acts.shape[1]] = (through_effects[:, :-1] + on_acts).swapaxes(1, 2)
    on_state[:, :, 3 * acts.shape[1] :] = np.hstack([np.eye(action_count), (HISTORY_SCALE * on_history + repeating).T])
    bias = through_effects[:, -1] - scale * centre @ on_effects
    user = RecentActs(LatestActs(known.task.acts), standardised.projection(FEATURE_SCALE * on_features))
    own = RecentTurns(user, known.actions)
    parts = (known.policy, own, kept.astype(np.float32), on_state, bias.astype(np.float32))
    policy = RefinedPolicy(*parts)  # type: ignore[call-arg, arg-type]
    return Refinement(policy, effects)


def source_situations(known: Known) -> tuple[Float[np.ndarray, "sets acts+1"], Float[np.ndarray, "sets source"]]:
    """Each set of acts in the source corpus, and how often each source action answered it."""
    acts = act_columns(known.task.acts, [turn.acts for turn in all_turns(known.source)])
    return pooled(acts, action_columns(list(known.source_task.actions), known.source))


def _effects(known: Known) -> Float[np.ndarray, "source acts+2 effects"]:
    """For each source action, a linear map from the user's acts to their next acts, the next action and the end."""
    acts = act_columns(known.task.acts, [turn.acts for turn in all_turns(known.source)])
    taken, last = action_columns(list(known.source_task.actions), known.source), last_turns(known.source)[:, None]
    following = np.roll(np.hstack([acts, NEXT_ACTION_SCALE * taken]), -1, axis=0) * ~last
    counted = np.hstack([following, last, np.ones_like(last)])
    effects = np.zeros((taken.shape[1], acts.shape[1] + 1, counted.shape[1] - 1))
    for action in np.flatnonzero(taken.any(axis=0)):
        # Each set of acts counts once, as the target may favour those that the source seldom met.
        sets, sums = pooled(acts[taken[:, action] > 0], counted[taken[:, action] > 0])
        effects[action] = ridge(sets, sums[:, :-1] / sums[:, -1:], EFFECT_PENALTY)
    return effects


def _expected(effects: np.ndarray, acts: np.ndarray, source: np.ndarray) -> Float[np.ndarray, "turns effects"]:
    return np.einsum("ts,ste->te", source, acts @ effects[:, :-1] + effects[:, -1:])


def _stand_ins(known: Known, examples: Turns, descent: np.ndarray, effects: np.ndarray) -> Turns:
    """Examples for the actions that have none: their parents' turns in the source corpus that no example resembles."""
    sets, counts = source_situations(known)
    rows, parents = np.nonzero(counts)
    acts, source = sets[rows], np.eye(counts.shape[1])[parents]
    heirs = (source @ descent.T) * ~examples.taken.any(axis=0)
    mentioned = acts @ (words := mentions(known)) > 0
    # An action that is described by an act is for that act, and so not for the others.
    liking = heirs * np.exp(MENTION * np.where(mentioned, 1.0, -words.max(axis=0)))
    distances = cdist(_expected(effects, acts, source), _expected(effects, examples.acts, examples.source))
    siblings = source @ descent.T @ examples.taken.T > 0.5
    unlike = np.where(siblings, distances, np.inf).min(axis=1, initial=np.inf) > UNLIKE
    seen = (siblings & (cdist(acts, examples.acts) == 0)).any(axis=1)
    used = heirs.any(axis=1) & ~seen & (unlike | (mentioned * heirs).any(axis=1))
    usual = (counts[rows, parents] / counts[rows].sum(axis=1))[used, None]
    return Turns(
        acts[used], source[used], STAND_IN_WEIGHT * usual * liking[used] / liking[used].sum(axis=1, keepdims=True)
    )
