"""What a task knows of its callers from the line's other tasks. It is kept apart, so that no call is counted twice."""

from dataclasses import replace
from typing import Self

import numpy as np
from jaxtyping import Float, Int

from sokhan.callers.model import CallerModel
from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.padding import resized
from sokhan.dialogue.turn import Stored
from sokhan.learn.counting import summed
from sokhan.learn.evidence import Evidence
from sokhan.learn.fitting import fit_callers


class Borrowed(Stored):
    alike: Evidence  # a row for each of the task's slots, from slots like it, and nothing else
    rest: Evidence  # a row for all other slots, and the yeses and noes, and a form's habits
    manners: dict[str, Float[AnyArray, "2"]]  # a search's habits
    calls: Int[np.ndarray, ""]  # that the other tasks had taken

    def resized(self, slots: int) -> Self:
        return replace(self, alike=resized(self.alike, slots))


def fit_with(own: Evidence, borrowed: Borrowed | None) -> CallerModel:
    """The other tasks' slots are fitted as one more, so they shape what all slots have in common."""
    if borrowed is None:
        return fit_callers(own)
    alike, rest = summed([own, borrowed.alike]), borrowed.rest

    def joined(rows: AnyArray, others: AnyArray) -> np.ndarray:
        return np.concatenate([rows[:-1], others[:1], rows[-1:] + others[1:]])

    rows = joined(alike.heard, rest.heard), joined(alike.right, rest.right), joined(alike.missed, rest.missed)
    model = fit_callers(Evidence(*rows, summed([alike.habits, rest.habits])))
    return replace(model, rows=[*model.rows[:-2], model.rows[-1]])
