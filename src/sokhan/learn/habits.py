"""What a policy does, one habit at a time, and how the habits of two policies differ."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

FINDINGS = ("heard", "hang_ups")
"""The kinds that tell of the callers, and not of the policy."""
_REMARKS = ("heading", "states", "no_preference", "unchecked")
_LEAST_STRETCH, _LEAST_COUNT = 0.05, 10  # of confidences, and of times in 100 calls


class Habit(NamedTuple):
    """`words` say it in English. The page words it from the rest: a slot or an act that it is `about`, and figures."""

    words: str
    kind: str
    about: str | None = None
    figures: dict[str, Any] = {}  # noqa: RUF012


def changes(before: Sequence[Habit], after: Sequence[Habit]) -> list[dict[str, Any]]:
    """Those that a caller could notice, each with what has been found of its slot. A side that lacks it has None."""
    old, new = (
        {(each.kind, each.about): each.figures for each in habits if each.kind not in (*FINDINGS, *_REMARKS)}
        for habits in (before, after)
    )
    found = {each.about: each.figures for each in after if each.kind == "heard"}
    return [
        {"kind": key[0], "about": key[1], "before": old.get(key), "after": new.get(key), "heard": found.get(key[1])}
        for key in new | old
        if _differ(old.get(key), new.get(key))
    ]


def _differ(one: dict[str, Any] | None, other: dict[str, Any] | None) -> bool:
    sides = one or {}, other or {}
    if any("stretches" in side for side in sides):
        first, second = (_covered(side.get("stretches", ())) for side in sides)
        return bool((first != second).mean() >= _LEAST_STRETCH)
    if any("counts" in side for side in sides):
        old, new = (side.get("counts", {}) for side in sides)
        return any(abs(old.get(name, 0) - new.get(name, 0)) >= _LEAST_COUNT for name in old | new)
    return (one and one | {"share": None}) != (other and other | {"share": None})


def _covered(stretches: Sequence[tuple[float, float]]) -> np.ndarray:
    confidences = np.linspace(0.005, 0.995, 100)
    return np.array([any(low <= each <= high for low, high in stretches) for each in confidences])
