"""Reuse by relabelling: give the source corpus's turns the new actions, and learn from all of them.

A policy must choose before the system speaks. A label can be given with hindsight: from the system's sentence, and from
what the user did next. So a few examples teach the labels far better than they could teach the policy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from jaxtyping import Float
from scipy.special import softmax

from sokhan.corpus.dialogues import Dialogue, all_turns, sampled
from sokhan.corpus.words import sentence_vectors
from sokhan.learn.conversation.columns import act_columns, action_columns, earlier_actions, last_turns
from sokhan.learn.conversation.correcting import corrections, repetition
from sokhan.learn.conversation.imitation import Design, Imitation
from sokhan.regression import logistic, ridge
from sokhan.reuse.descent import descent
from sokhan.reuse.method import Known, Reused

# Chosen on the development data of `reproduce real-corpora`.
SETTINGS = Imitation(penalty=1.0, features=1.0, last_action=0.5, recent_actions=2.0, words=0.7)
LABEL_PENALTY, SENTENCE_SCALE, MUCH_UNTOLD, LEAST_DESCENT = 0.03, 2.0, 1 / 3, 0.02
SOURCE_WEIGHT = 0.5
"""Of a relabelled turn, beside an example."""
OWN_PENALTIES, REGULAR_PENALTIES = (100.0, 10.0, 1.0), (0.3,)
"""On the examples' corrections. Where acts tell the actions, even two examples know better than the source."""
MOST_TURNS, FEWEST_TURNS = 3_000, 100
_NEIGHBOURS = 10


def can_relabel(known: Known) -> bool:
    """Both corpora must have the system's words, and the source enough turns to stand for its policy."""
    said = [sum(bool(turn.say) for turn in all_turns(corpus)) for corpus in (known.source, known.examples)]
    return said[0] >= FEWEST_TURNS and said[1] > 0 and sentence_vectors(known.task, ["."]).size > 0


@dataclass(frozen=True)
class _Hindsight:
    user: Float[np.ndarray, "turns 2*(acts+1)+1"]  # the acts before and after, and whether the dialogue ends there
    said: Float[np.ndarray, "turns width"]

    @classmethod
    def of(cls, known: Known, dialogues: Sequence[Dialogue]) -> Self:
        turns, last = list(all_turns(dialogues)), last_turns(dialogues)[:, None]
        acts = act_columns(known.task.acts, [turn.acts for turn in turns])
        user = np.hstack([acts, np.roll(acts, -1, axis=0) * ~last, last])
        return cls(user, sentence_vectors(known.task, [turn.say for turn in turns]))


def relabel(known: Known) -> Reused:
    source = sampled(known.source, MOST_TURNS, known.seed)
    old, taken = action_columns(list(known.source_task.actions), source), action_columns(known.actions, known.examples)
    seen = _Hindsight.of(known, [*source, *known.examples])
    untold = max(_untold(seen.user[: len(old)], old), _untold(seen.user[len(old) :], taken)) / MUCH_UNTOLD
    # Where the user's acts tell the actions, both old and new, a sentence adds little but its topic.
    labels = _labels(known, seen, old, taken, SENTENCE_SCALE * np.sqrt(min(1, untold)))
    design = Design.of(known.task, [*source, *known.examples], SETTINGS, np.vstack([labels, taken]))
    weights = design.fitted(np.vstack([SOURCE_WEIGHT * labels, taken]), SETTINGS.penalty)
    own, history = design.inputs[len(old) :], earlier_actions(known.task.acts, known.examples, taken)
    # Doubtful labels blur how one action follows another, and the target may have ways of its own.
    weights += design.on_history(repetition(history, taken, own @ weights))
    weights += corrections(own, taken, own @ weights, OWN_PENALTIES if untold >= 1 else REGULAR_PENALTIES)
    relation = old.T @ labels + 1e-9
    return Reused(design.policy(weights), relation / relation.sum(axis=1, keepdims=True))


def _labels(
    known: Known, seen: _Hindsight, old: np.ndarray, taken: np.ndarray, sentence_scale: float
) -> Float[np.ndarray, "turns actions"]:
    """For each turn of the source, whose rows come first. One whose action has no heir gets none."""
    size, said = len(old), seen.said - seen.said[: len(old)].mean(axis=0)
    stand_ins, stood_for = _stand_ins(known, seen, old, taken)
    rows, taken = np.append(np.arange(size, len(said)), stand_ins), np.vstack([taken, stood_for])
    everything = np.hstack([seen.user, sentence_scale * said])
    telling = ridge(everything[:size], old, 1.0)
    chances = (everything[rows] @ telling[:-1] + telling[-1]).clip(1e-3)
    parents = descent(known, chances / chances.sum(axis=1, keepdims=True), taken) * taken.max(axis=0)[:, None]
    # What a sentence says of its place in a dialogue carries from one topic to another, as its other words do not.
    role = said @ ridge(said[:size], np.hstack([seen.user[:size], old]), 1.0)[:-1]
    inputs = np.hstack([everything, role, np.ones((len(said), 1))])
    kin = taken @ parents
    kin /= kin.sum(axis=1, keepdims=True)
    weights = logistic(inputs[rows], taken, LABEL_PENALTY, np.log(kin @ parents.T + LEAST_DESCENT))
    heirs = old @ parents.T
    return softmax(inputs[:size] @ weights + np.log(heirs + 1e-3), axis=1) * heirs.max(axis=1, keepdims=True)


def _untold(user: np.ndarray, actions: np.ndarray) -> float:
    """The share of the actions' variance that the user's acts leave."""
    weights = ridge(user, actions, 0.01)
    return float((actions - user @ weights[:-1]).var(axis=0).sum() / max(actions.var(axis=0).sum(), 1e-9))


def _stand_ins(known: Known, seen: _Hindsight, old: np.ndarray, taken: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For an action that no example shows, the source's turn that is most like its wordings in the task file."""
    acts = seen.user[:, : len(known.task.acts) + 1]
    shown = {row.tobytes() for row in acts[len(old) :]}
    found: dict[int, int] = {}
    for place in np.flatnonzero(~taken.any(axis=0)).tolist():
        if wordings := known.task.actions[known.actions[place]].say:
            likeness = seen.said[: len(old)] @ sentence_vectors(known.task, wordings).mean(axis=0)
            near = np.argsort(-likeness)[:_NEIGHBOURS]
            near = near[old[near, old[near].sum(axis=0).argmax()] > 0]
            # After acts that an example has, the example knows better.
            if fresh := [row for row in near.tolist() if acts[row].tobytes() not in shown]:
                found[place] = fresh[0]
    return np.array(list(found.values()), int), np.eye(taken.shape[1])[list(found)]
