"""Visual features from OpenFace's CSV: action units over 30 frames a turn, as Nguyen et al. take them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sokhan.corpus.cells import number_in
from sokhan.errors import InputError
from sokhan.files.tables import read_table
from sokhan.files.text import MEGABYTE

FRAMES = 30
INTENSITIES = (1, 2, 4, 5, 6, 9, 10, 12, 14, 15, 17, 20, 25, 26)
PRESENCES = (4, 12, 15, 23, 28, 45)
ACTION_UNITS = (*(f"AU{unit:02}_r" for unit in INTENSITIES), *(f"AU{unit:02}_c" for unit in PRESENCES))
MAX_BYTES = 256 * MEGABYTE


@dataclass(frozen=True)
class Video:
    """The frames in which the face was found."""

    seconds: np.ndarray
    units: np.ndarray

    @classmethod
    def read(cls, path: Path, action_units: Sequence[str] = ACTION_UNITS) -> Self:
        columns = ["timestamp", "success", *(unit.casefold() for unit in action_units)]
        rows = [row for row in read_table(path, columns, ["face_id"], limit=MAX_BYTES).rows if not row.empty]
        if rows and not all(rows[-1].cells[name] for name in columns):
            rows.pop()  # OpenFace leaves half a row when it is stopped
        if other := next((row for row in rows if row.cells["face_id"] != rows[0].cells["face_id"]), None):
            raise InputError(f"{path}:{other.line}: a second face starts here. Keep only the rows of the user's.")
        cells = [[number_in(row.cells[name], f"{path}:{row.line}: {name}") for name in columns] for row in rows]
        frames = np.array(cells).reshape(-1, len(columns))
        frames = frames[frames[:, 1] > 0]
        frames = frames[np.argsort(frames[:, 0], kind="stable")]
        return cls(frames[:, 0], frames[:, 2:].astype(np.float32))

    def turn(self, start: float, end: float, rng: np.random.Generator) -> np.ndarray | None:
        """One frame at random from each of 30 equal stretches, or None if the face was never found."""
        units = self.units[(self.seconds >= start) & (self.seconds < end)]
        if not len(units):
            return None
        edges = np.arange(FRAMES + 1) * len(units) // FRAMES
        return units[rng.integers(edges[:-1], np.maximum(edges[1:], edges[:-1] + 1))].ravel()
