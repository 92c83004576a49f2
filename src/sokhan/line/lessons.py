"""A finished call as the learner's log keeps it: ids and confidences, with nothing that the caller said."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import NO, NOTHING, YES, Form, FormAction, FormObservation
from sokhan.dialogue.turn import Decision
from sokhan.line.call import Call, episode_of

Lesson = dict[str, Any]
"""Each field of the action and the observation as nested lists, steps first."""

_IDS = (("action", "values"), ("action", "other"), ("observation", "values"), ("observation", "denies"))
_FRACTIONS, _FLAGS = ("confidences", "answer_confidence", "probability"), ("ask", "check")


def lesson_of(call: Call) -> Lesson:
    decisions, observations = call.record()
    parts = {
        "action": vars(decisions.action) | {"probability": decisions.probability},
        "observation": dict(vars(observations)),
    }
    # A date's or a number's id is the value itself. Their ranks keep all that learning needs.
    ids = np.unique(np.concatenate([[NOTHING], *(parts[part][name].ravel() for part, name in _IDS)]))
    for part, name in _IDS:
        parts[part][name] = np.searchsorted(ids, parts[part][name]) + NOTHING
    return {part: {name: array[..., 0].tolist() for name, array in arrays.items()} for part, arrays in parts.items()}


def with_verdict(lesson: Lesson, right: bool, wrong_slots: Sequence[bool]) -> Lesson:
    """The backend's word on a completed call, as its answer to the last step."""
    heard, submitted = dict(lesson["observation"]), lesson["action"]["values"][-1]
    denied = [value if wrong else NOTHING for value, wrong in zip(submitted, wrong_slots, strict=True)]
    for name, last in {"answer": YES if right else NO, "answer_confidence": 1.0, "denies": denied}.items():
        heard[name] = [*heard[name][:-1], last]
    return lesson | {"observation": heard}


def lesson_episode(form: Form, lesson: Lesson) -> Episodes:
    action, heard = (
        {name: _array(name, rows) for name, rows in lesson[part].items()} for part in ("action", "observation")
    )
    probability = action.pop("probability")
    return episode_of(form, Decision(action["choice"], FormAction(**action), probability), FormObservation(**heard))


def _array(name: str, rows: list[Any]) -> Any:
    return np.array(rows, np.float32 if name in _FRACTIONS else bool if name in _FLAGS else np.int32)[..., None]
