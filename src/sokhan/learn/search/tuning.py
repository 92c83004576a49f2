"""Planning for a search: the cross-entropy method over its rules' and tracker's settings, in simulation."""

from dataclasses import replace
from functools import partial

import numpy as np

from sokhan.callers.search.caller import SearchCaller
from sokhan.callers.simulation import race
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.rules import SearchRules
from sokhan.learn.cross_entropy import CANDIDATES, cross_entropy

_RULE_RANGES = {
    "confirm_above": (0.1, 0.7),
    "confirm_below": (0.2, 1.0),
    "choose_within": (0.0, 0.5),
    "offer_after": (0.0, 9.0),
    "offer_with": (0.0, 5.0),
    "offer_within": (0.0, 8.0),
    "open_below": (-1.0, 4.0),
    "suspects": (0.0, 3.5),
    "follows_wanted": (0.0, 1.0),
    "leaves_first": (0.0, 3.0),
    "leave_above": (0.6, 1.4),
    "another_above": (0.0, 1.0),
    "vary_from": (-1.0, 4.0),
}
_TRACKER_RANGES = {
    "accepts": (0.1, 0.8),
    "passes": (1.0, 10.0),
    "yields": (0.05, 4.0),
    "no_wants_another": (0.0, 1.0),
    "describes": (0.0, 5.0),
    "strays": (0.2, 1.0),
}
_LOW, _HIGH = np.array([*_RULE_RANGES.values(), *_TRACKER_RANGES.values()]).T
_SPREAD = 0.3  # of each range, in the first round
_CALLS, _FINAL_CALLS = 256, 3072
_TIE = 0.04  # of the margin
MARGIN = 0.025
"""Of the reward for success: how far rules must beat the plain ones on the model, to be taken in their place."""


def tune(
    domain: Search, start: SearchRules, caller: SearchCaller, generator: np.random.Generator
) -> tuple[SearchRules, float]:
    """The best rules found for this caller, calibrated as `start` is, or else the plain ones; and their score."""
    plain, standing = SearchRules.usual(domain.slots), _settings(start)
    usual, margin = _settings(plain), MARGIN * abs(domain.form.success_reward)
    centre = np.where(standing == usual, 0.5, (standing - _LOW) / (_HIGH - _LOW))

    def scores_of(candidates: np.ndarray, calls: int, seed: np.integer, rules: SearchRules = start) -> np.ndarray:
        return race(domain, partial(_with, rules), caller, candidates, calls, seed)

    def round_scores(points: np.ndarray) -> np.ndarray:
        return scores_of(_within_ranges(points), _CALLS, generator.integers(2**32))

    centre, _ = cross_entropy(round_scores, centre, _SPREAD, generator, bounds=(0, 1), antithetic=True, inertia=2)

    # A setting that the model is indifferent to may matter to real callers, so it goes back to its plain value.
    found = _within_ranges(centre)
    undone = np.where(np.eye(CANDIDATES, len(found), dtype=bool), usual, found)
    scores = scores_of(undone, 2 * _CALLS, generator.integers(2**32))
    needless = scores[: len(found)] >= scores[-1] - _TIE * margin
    finalists = np.array([np.where(needless, usual, found), standing, found, undone[scores.argmax()]])

    seed = generator.integers(2**32)
    scores = scores_of(finalists, _FINAL_CALLS, seed)
    if scores.max() < (by_plain := scores_of(usual[None], _FINAL_CALLS, seed, plain)[0]) + margin:
        return plain, by_plain
    best = np.argmax(scores >= scores.max() - _TIE * margin)
    return _with(start, finalists[best][:, None]), scores[best]


def _within_ranges(points: np.ndarray) -> np.ndarray:
    return _LOW + points.clip(0, 1) * (_HIGH - _LOW)


def _settings(rules: SearchRules) -> np.ndarray:
    parts = ((rules, _RULE_RANGES), (rules.tracker, _TRACKER_RANGES))
    return np.array([getattr(part, name).item() for part, names in parts for name in names])


def _with(rules: SearchRules, settings: np.ndarray) -> SearchRules:
    named = dict(zip(_RULE_RANGES | _TRACKER_RANGES, settings.astype(np.float32, order="C"), strict=True))
    tracker = replace(rules.tracker, **{name: named.pop(name) for name in _TRACKER_RANGES})
    return replace(rules, tracker=tracker, **named)
