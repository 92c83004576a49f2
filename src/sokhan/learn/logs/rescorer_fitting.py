"""Fitting an N-best rescorer to labelled calls.

Labels give the caller's goal, not what each turn said, so it is fitted through a tracker: a value's belief is its
chance in this turn, plus its old belief times the chance that nothing was said (Henderson et al.'s focus rule).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from scipy import sparse

from sokhan.dialogue.rescorer import Rescorer
from sokhan.learn.logs.reading import Goal, LoggedCall
from sokhan.nbest.features import ACTS, BOTH, TEXT, Candidate, Cues, NBest, features_of, hashed
from sokhan.nbest.rescoring import cues_for, listed_values, odds_of
from sokhan.regression import minimum, on_one_thread
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

PRIOR_SPREAD = 0.7
STEPS = 60
HINDSIGHT = 0.3
"""The share of the old belief that is replaced by the old label, so that one bad turn is not blamed on all after it."""
_LOOK_BACK = 6
_MISLABELLED = 0.01
_CUE_SHARE, _CUE_CALLS, _CUES_A_PHRASE = 0.12, 3, 8
_WHITENED = 128
_CURVATURE = 0.03  # of the loss in one candidate's score, roughly
_LBFGS_MEMORY = 6
_SMALLEST_WEIGHT = 0.005


def find_cues(task: FormTask, calls: Sequence[LoggedCall]) -> dict[tuple[str, Candidate], float]:
    """Phrases, each with a value and the share of the phrase's turns at which that became the goal."""
    heard, meant = defaultdict[str, float](float), defaultdict[tuple[str, Candidate], float](float)
    in_calls, listed = Counter[tuple[str, Candidate]](), set(listed_values(task).values())
    for call in calls:
        found: dict[tuple[str, Candidate], None] = {}
        for answer, (before, goal) in zip(call.answers, pairwise([{}, *call.goals]), strict=True):
            new = [(slot, value) for slot in goal for value in goal[slot] if value not in before.get(slot, ())]
            for phrase, share in answer.phrases.items():
                heard[phrase] += share
                for candidate in listed.intersection(new):
                    meant[phrase, candidate] += share
                    found[phrase, candidate] = None
        in_calls.update(found.keys())
    shares = {cue: meant[cue] / (heard[cue[0]] + 1) for cue, count in in_calls.items() if count >= _CUE_CALLS}
    ranked = sorted((cue for cue in shares if shares[cue] > _CUE_SHARE), key=lambda cue: (cue[0], -shares[cue], cue[1]))
    return {cue: shares[cue] for _, same in groupby(ranked, lambda cue: cue[0]) for cue in list(same)[:_CUES_A_PHRASE]}


def sources_in(calls: Sequence[LoggedCall]) -> tuple[str, ...]:
    """The fullest first. Logs with both text and acts also teach a line that will have only one."""
    found = {answer.source for call in calls for answer in call.answers if answer.parsed or answer.given}
    return (BOTH, TEXT, ACTS) if BOTH in found else tuple(source for source in (TEXT, ACTS) if source in found)


def fit_rescorer(task: FormTask, calls: Sequence[LoggedCall], sources: Sequence[str]) -> Rescorer:
    pairs = [(hashed(phrase), hashed(*candidate)) for phrase, candidate in find_cues(task, calls)]
    cues = np.array(pairs, np.uint32).reshape(-1, 2)
    fitted = [_fit(_Examples.of(task, calls, source, cues_for(task, cues))) for source in sources]
    # A first feature of no weight keeps the table from being empty.
    keys, weights = (np.concatenate([[0], *parts]) for parts in zip(*fitted, strict=True))
    order = np.argsort(keys, kind="stable")
    return Rescorer(keys[order].astype(np.uint32), weights[order].astype(np.float32), cues, tuple(sources))


@dataclass(frozen=True)
class _Examples:
    """An occasion is one slot in one turn. A cell follows the belief in one label through one occasion."""

    keys: np.ndarray
    features: sparse.csr_array  # candidates by keys
    odds: np.ndarray
    occasions: np.ndarray  # each candidate's
    says: sparse.csr_array  # cells by the candidates that are their label
    cells: np.ndarray  # a row each for: occasion, depth, whether the label held before, whether it holds now

    @classmethod
    def of(cls, task: FormTask, calls: Sequence[LoggedCall], source: str, cues: Cues) -> "_Examples":
        found, occasions, cells, says = [], list[int](), list[tuple[int, ...]](), []
        slots, turn = {name: place for place, name in enumerate(task.slots)}, 0
        for answers, goals in _stretches(calls, source):
            rows = []
            for step, answer in enumerate(answers):
                found.append(features := features_of(answer, task, cues))
                rows.append({candidate: len(occasions) + row for row, candidate in enumerate(features.candidates)})
                occasions += [(turn + step) * len(slots) + slots[slot] for slot, _ in features.candidates]
            for slot, place in slots.items():
                labels = [goal.get(slot, ()) for goal in goals]
                for label, step, *rest in _followed(labels):
                    says += [(len(cells), rows[step][slot, value]) for value in label if (slot, value) in rows[step]]
                    cells.append(((turn + step) * len(slots) + place, *rest))
            turn += len(answers)

        strengths = np.concatenate([np.zeros(0, np.float32), *(features.strengths.ravel() for features in found)])
        every_key = np.concatenate([np.zeros(0, np.uint32), *(features.keys.ravel() for features in found)])
        keys, columns = np.unique(every_key, return_inverse=True)
        ends = np.cumsum([0, *(features.keys.shape[1] for features in found for _ in features.candidates)])
        matrix = sparse.csr_array((strengths, columns, ends), (len(occasions), len(keys)))
        matrix.eliminate_zeros()
        recurring = np.bincount(matrix.indices, minlength=len(keys)) > 1
        links = np.array(says, int).reshape(-1, 2).T
        return cls(
            keys[recurring],
            matrix[:, recurring],
            np.concatenate([[], *(features.odds for features in found)]),
            np.array(occasions, int),
            sparse.csr_array((np.ones(len(says)), tuple(links)), (len(cells), len(occasions))),
            np.array(cells, int).reshape(-1, 4).T,
        )


def _stretches(calls: Sequence[LoggedCall], source: str) -> Iterator[tuple[list[NBest], Sequence[Goal]]]:
    """The parts of calls between restarts."""
    for call in calls:
        starts = [step for step, answer in enumerate(call.answers) if not step or answer.prompt.note == "restart"]
        for start, end in pairwise([*starts, len(call.answers)]):
            yield [answer.only(source) for answer in call.answers[start:end]], call.goals[start:end]


def _followed(labels: Sequence[tuple[SlotValue, ...]]) -> Iterator[tuple[tuple[SlotValue, ...], int, int, bool, bool]]:
    """Each run of one label, from a few turns before it, as: label, step, depth, held before, holds now."""
    start = 0
    for label, run in groupby(labels):
        end = start + len(list(run))
        for depth, step in enumerate(range(max(start - _LOOK_BACK, 0), end)):
            before = labels[step - 1] if step else ()
            yield label, step, depth, before == label or bool(set(before) & set(label)), step >= start
        start = end


@on_one_thread
def _fit(examples: _Examples) -> tuple[np.ndarray, np.ndarray]:
    """The most probable weights, by L-BFGS. With none, the rescorer takes the recogniser at its word."""
    if not len(examples.keys):
        return examples.keys, np.zeros(0)
    features = examples.features * np.float32(PRIOR_SPREAD)
    transposed, depths = features.T.tocsr(), examples.cells[1]
    by_depth = np.split(np.argsort(depths, kind="stable"), np.bincount(depths).cumsum()[:-1])

    # A few features are in every row and much alike. Left as they are, they slow the search several times over.
    sizes = (transposed * transposed).sum(axis=1)
    common, scales = np.argsort(sizes)[-_WHITENED:], (1 + _CURVATURE * sizes) ** -0.5
    block = transposed[common]
    spreads, axes = np.linalg.eigh(np.eye(len(common)) + _CURVATURE * (block @ block.T).toarray().astype(float))
    whitening = axes * np.maximum(spreads, 1) ** -0.5 @ axes.T

    def conditioned(vector: np.ndarray) -> np.ndarray:
        result = vector * scales
        result[common] = whitening @ vector[common]
        return result

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = conditioned(point)
        loss, slopes = _loss(examples, by_depth, examples.odds + features @ weights.astype(np.float32))
        return loss + weights @ weights / 2, conditioned(weights + transposed @ slopes.astype(np.float32))

    weights = conditioned(minimum(objective, len(sizes), STEPS, memory=_LBFGS_MEMORY)) * PRIOR_SPREAD
    kept = np.abs(weights) > _SMALLEST_WEIGHT
    return examples.keys[kept], weights[kept]


def _loss(examples: _Examples, by_depth: Sequence[np.ndarray], scores: np.ndarray) -> tuple[float, np.ndarray]:
    """Minus the log of the belief in each label, and its slope in each candidate's score."""
    occasion, _, held_before, holds = examples.cells
    odds, count = odds_of(scores), occasion.max() + 1
    silent = 1 / (1 + np.bincount(examples.occasions, odds, count))
    chances = odds * silent[examples.occasions]
    said, kept = examples.says @ chances, silent[occasion]

    old, belief = held_before.astype(float), np.empty(len(said))
    for depth, cells in enumerate(by_depth):  # a cell follows the one before it
        if depth:
            old[cells] = HINDSIGHT * old[cells] + (1 - HINDSIGHT) * belief[cells - 1]
        belief[cells] = said[cells] + kept[cells] * old[cells]
    slope = -holds / (belief + _MISLABELLED)
    for cells in by_depth[:0:-1]:
        slope[cells - 1] += slope[cells] * kept[cells] * (1 - HINDSIGHT)

    through_chances = (slope @ examples.says) * chances
    through_mass = np.bincount(examples.occasions, through_chances, count) + np.bincount(
        occasion, slope * old * kept, count
    )
    return float(-holds @ np.log(belief + _MISLABELLED)), through_chances - chances * through_mass[examples.occasions]
