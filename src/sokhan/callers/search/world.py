"""A search task made ready to simulate: its table as an index, and callers who want its rows."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sokhan.callers.recogniser import Hearings, Recogniser, slot_hearings
from sokhan.callers.search.caller import GOALS, SearchCaller
from sokhan.callers.search.confusions import Confusions
from sokhan.callers.search.manners import Manners
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.matches import ANY, Index
from sokhan.task.rows import Rows, read_rows, read_timings, sheet_of
from sokhan.task.search import ORDERED_KINDS, SearchTask
from sokhan.task.search_order import offering_order

MAX_ROWS = 512
"""A larger table is simulated by an even sample of this many of its rows."""
BANDS = 6
"""A simulated caller asks for a time, date or number as one of this many ranges."""
USUAL_MANNERS = {
    "heeds": (0.5, 1.0),
    "opens": (0.3, 0.9),
    "elaborates": (0.2, 0.6),
    "sidesteps": (0.0, 0.3),
    "objects": (0.6, 1.0),
    "checks": (0.0, 0.3),
    "recalls": (0.5, 1.0),
    "presses": (0.5, 1.0),
    "wants_another": (0.01, 0.3),
    "changes": (0.3, 0.7),
    "announces": (0.4, 0.6),
    "relaxes": (0.5, 0.8),
    "widens": (0.3, 0.8),
    "thanks": (0.0, 0.4),
    "declines": (0.5, 1.0),
    "quits": (0.0, 1.0),
    "questions": (0, 3),
    "patience": (4, 6),
}
"""Besides those that a task file states."""
USUAL_RECOVERY, USUAL_GOODBYES = 0.6, 0.03


@dataclass(frozen=True)
class World:
    task: SearchTask
    domain: Search
    caller: SearchCaller

    def unlike(self) -> "World":
        """The same table with other callers: terser, more restless, less patient, and more often misheard."""
        manners, confusions = self.caller.manners, self.caller.confusions
        manners = replace(
            manners,
            volunteers=manners.volunteers * 0.4,
            corrects=manners.corrects * 0.6,
            announces=manners.announces * 0.5,
            wants_another=np.minimum(manners.wants_another + 0.1, 1),
            patience=np.maximum(manners.patience - 1, 2),
        )
        missed, wrong = float(confusions.recogniser.missed.mean()), float(confusions.recogniser.wrong.mean())
        rows = [(Hearings.synthetic(min(missed + 0.03, 1), min(wrong + 0.1, 1)),) * 2] * (self.domain.slots + 1)
        confusions = replace(confusions, recogniser=Recogniser.of(rows))
        return replace(self, caller=replace(self.caller, manners=manners, confusions=confusions))


def search_world(task: SearchTask, errors: str | float | Path | None = None) -> World:
    """The callers that a task describes. `errors` overrides how they are misheard."""
    domain, stated = Search.of(task, table_index(task)), task.callers
    assert domain.index is not None
    by_slot = dict(zip(task.slots, slot_hearings(task, errors), strict=True))
    rows = [*(by_slot[name] for name in task.searched), Hearings.of_answers(stated.answer_flips)]
    chances = {name: getattr(stated, name) for name in ("hangs_up", "volunteers", "corrects", "notices")}
    cares = np.where(
        domain.required[:, 0], 1, np.where(domain.askable[:, 0], min(0.6, 3 / domain.askable.sum().clip(1)), 0.15)
    )
    generator = np.random.default_rng(0)
    caller = SearchCaller(
        goals_from_rows(domain.index, generator.random((domain.slots, GOALS)) < cares[:, None], generator),
        Manners.of(**USUAL_MANNERS | chances),
        confusions_of([(row, row) for row in rows], USUAL_RECOVERY, len(task.columns), USUAL_GOODBYES),
    )
    return World(task, domain, caller)


def confusions_of(rows: list[tuple[Hearings, Hearings]], recovers: float, columns: int, goodbyes: float) -> Confusions:
    return Confusions(
        Recogniser.of(rows), np.array(recovers, np.float32), np.array(columns, np.int32), np.array(goodbyes, np.float32)
    )


def table_index(task: SearchTask) -> Index:
    """The rows that a live line could offer before any has left, in its order."""
    sheet = sheet_of(task)
    rows, timings = read_rows(task, sheet), read_timings(task, sheet)
    sample = np.sort(np.random.default_rng(0).permutation(_in_stock(task, rows))[:MAX_ROWS])
    sample = sample[[*offering_order(task, rows.at(sample), timings and timings.at(sample)).values()]]
    cells, sizes = [], []
    for name, slot in task.searched.items():
        codes, size = rows.codes[name][sample], max(len(rows.values[name]), 1)
        if slot.kind in ORDERED_KINDS and size > BANDS:
            numbered, size = codes * BANDS // size, BANDS
        else:
            numbered, size = np.searchsorted(np.unique(codes[codes != NOTHING]), codes), min(size, MAX_ROWS)
        cells.append(np.where(codes == NOTHING, NOTHING, numbered))
        sizes.append(size)
    return Index.of(np.array(cells), sizes).padded()


def _in_stock(task: SearchTask, rows: Rows) -> np.ndarray:
    """A table that is sold out is simulated as it will be once it is filled again."""
    enough = np.ones(len(rows), bool)
    for name, least in task.least_booked.items():
        enough &= np.array([*rows.values[name], 0])[rows.codes[name]] >= least
    return np.flatnonzero(enough | ~enough.any())


def goals_from_rows(index: Index, cares: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """A goal for each column of `cares`: a random row's values in those slots, or in one if none is set."""
    cells = np.asarray(index.cells)[:, generator.integers(index.rows, size=cares.shape[1])]
    filled = cells != NOTHING
    draws = generator.random(cells.shape) * filled
    cares = np.where((cares & filled).any(axis=0), cares, draws == draws.max(axis=0))
    return np.where(cares & filled, cells, ANY).astype(np.int32)
