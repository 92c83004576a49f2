"""Planning for forms too large to solve: the cross-entropy method over the rules' thresholds, in simulation."""

from dataclasses import fields

import numpy as np
from scipy.special import expit, logit

from sokhan.callers.form_caller import FormCaller
from sokhan.callers.rollout import tally
from sokhan.callers.simulation import LANES
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules

_THRESHOLDS = [field.name for field in fields(Rules) if field.name != "tracker"]
_CANDIDATES, _ELITE = 32, 6
_ROUNDS, _CALLS, _FINAL_CALLS = 3, 640, 4096


def search_rules(form: Form, tracker: SlotTracker, caller: FormCaller, start: Rules, seed: int) -> Rules:
    """The best rules found for this caller. They never score less on it than `start` or the usual rules."""
    generator = np.random.default_rng(seed)
    standing = np.array([_thresholds(start), _thresholds(Rules.usual(form))])
    centre, spread = logit(standing[0].clip(0.1, 0.97)), np.ones(len(_THRESHOLDS))
    centre[_THRESHOLDS.index("pairs")] = 0  # a switch has no slope to follow, so both ways are always tried
    for _ in range(_ROUNDS):
        tried = centre + spread * generator.standard_normal((_CANDIDATES, len(centre)))
        elite = tried[np.argsort(_scores(form, tracker, caller, expit(tried), _CALLS, generator))[-_ELITE:]]
        centre, spread = elite.mean(axis=0), (spread + elite.std(axis=0)) / 2
    finalists = np.concatenate([standing, expit([centre, elite[-1]])])
    best = finalists[_scores(form, tracker, caller, finalists, _FINAL_CALLS, generator).argmax()]
    return Rules(tracker, *best.astype(np.float32)[:, None])


def _thresholds(rules: Rules) -> list[float]:
    return [getattr(rules, name).item() for name in _THRESHOLDS]


def _scores(
    form: Form,
    tracker: SlotTracker,
    caller: FormCaller,
    candidates: np.ndarray,
    calls: int,
    generator: np.random.Generator,
) -> np.ndarray:
    """Each candidate takes a share of the lanes, and all of them meet the very same calls."""
    width = LANES // len(candidates)
    rules = Rules(tracker, *candidates.T.repeat(width, axis=1).astype(np.float32))
    seed, first = generator.integers(2**32, dtype=np.uint32), np.arange(LANES, dtype=np.int32) % width
    results = tally(form, rules, caller, seed, first, np.int32(width), np.int32(calls))
    return np.asarray(results.score).reshape(len(candidates), width).sum(axis=1) / calls
