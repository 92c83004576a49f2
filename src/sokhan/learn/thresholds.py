"""Planning for forms too large to solve: the cross-entropy method over the rules' thresholds, in simulation."""

from dataclasses import fields, replace
from functools import partial

import numpy as np
from scipy.special import expit, logit

from sokhan.callers.form_caller import FormCaller
from sokhan.callers.simulation import race
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.learn.cross_entropy import cross_entropy

_THRESHOLDS = [field.name for field in fields(Rules) if field.name not in ("tracker", "offers_keys")]
_CALLS, _FINAL_CALLS = 640, 4096


def tune_thresholds(form: Form, caller: FormCaller, start: Rules, seed: int) -> tuple[Rules, float]:
    """`start` with the best thresholds found for this caller, and their score. Its own and the usual ones are tried."""
    generator = np.random.default_rng(seed)
    standing = np.array([_thresholds(start), _thresholds(Rules.usual(form))])
    centre = logit(standing[0].clip(0.1, 0.97))
    centre[_THRESHOLDS.index("pairs")] = 0  # a switch has no slope to follow, so both ways are always tried

    def scores(candidates: np.ndarray, calls: int) -> np.ndarray:
        callers = generator.integers(2**32, dtype=np.uint32)
        return race(form, partial(_with_thresholds, start), caller, candidates, calls, callers)

    found = cross_entropy(lambda logits: scores(expit(logits), _CALLS), centre, 1.0, generator)
    finalists = np.concatenate([standing, expit(found)])
    final = scores(finalists, _FINAL_CALLS)
    return _with_thresholds(start, finalists[final.argmax()][:, None]), float(final.max())


def _with_thresholds(rules: Rules, thresholds: np.ndarray) -> Rules:
    return replace(rules, **dict(zip(_THRESHOLDS, thresholds.astype(np.float32), strict=True)))


def _thresholds(rules: Rules) -> list[float]:
    return [getattr(rules, name).item() for name in _THRESHOLDS]
