"""How a task's latest calls went, in the few numbers that trials and alarms read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Row, bindparam, select

from sokhan.line.conversation_log import is_conversation
from sokhan.line.episode_log import LoggedEpisode, upgraded
from sokhan.line.store.database import Database
from sokhan.line.store.schema import lessons
from sokhan.line.trials.standings import Cause

WINDOW = 4000
"""Episodes. A verdict on an older one changes only its score."""
RULES = 0
"""Stands for the version of a call that stayed on the starting rules."""


class Signal(NamedTuple):
    cause: Cause
    words: str


SIGNALS = (
    Signal("confidences", "the share of confidences that are 0"),
    Signal("confidences", "the share of confidences that are 1"),
    Signal("confidences", "the mean confidence"),
    Signal("callers", "the share of calls with a turn that was not understood"),
    Signal("callers", "the share of calls with a no"),
    Signal("callers", "the share of calls with several values in one turn"),
    Signal("callers", "the share of calls that were not completed"),
)
OF_ANY_POLICY = 2
"""So many of the signals, from the first, do not depend on what the line does."""

_FIELDS = np.dtype(
    [
        *((name, int) for name in ("position", "policy")),
        *((name, bool) for name in ("typed", "completed", "wrong", "doubted")),
        ("score", float),
        ("signals", float, len(SIGNALS)),
    ]
)
_OWN = select(lessons).where(lessons.c.lineage == bindparam("lineage"), lessons.c.unjudged.is_not(None))
_LATEST = _OWN.where(lessons.c.position > bindparam("after")).order_by(lessons.c.position.desc()).limit(WINDOW)


class Outcomes:
    def __init__(self, db: Database, lineage: int, since: int = 0) -> None:
        self._db, self._lineage, self._since = db, lineage, since
        self._rows = np.zeros(0, _FIELDS)

    def latest(self) -> np.ndarray:
        """Oldest first."""
        after = int(self._rows["position"][-1]) if len(self._rows) else self._since
        with self._db.read() as connection:
            new = connection.execute(_LATEST, {"lineage": self._lineage, "after": after}).all()
        self._rows = np.concatenate([self._rows, _records(new[::-1])])[-WINDOW:]
        return self._rows

    def reread(self, positions: Sequence[int]) -> None:
        """Those that verdicts have changed."""
        held = np.isin(self._rows["position"], positions)
        query = _OWN.where(lessons.c.position.in_(self._rows["position"][held].tolist())).order_by(lessons.c.position)
        with self._db.read() as connection:
            self._rows[held] = _records(connection.execute(query, {"lineage": self._lineage}).all())


def _records(rows: Sequence[Row]) -> np.ndarray:
    return np.array([*map(_record, rows)], _FIELDS)


def _record(row: Row) -> tuple[object, ...]:
    completed, score = row.submission is not None, row.unjudged if row.doubted else row.score
    flags = row.typed, completed, row.score < row.unjudged, row.doubted
    return row.position, row.policy or RULES, *flags, score, (*_signals(row.episode), not completed)


def _signals(logged: LoggedEpisode) -> list[float]:
    if is_conversation(logged):
        return [np.nan, np.nan, np.nan, logged["missed"], False, False]
    observation = upgraded(logged)["observation"]
    heard = observation.get("form", observation)
    said, answers = np.array(heard["values"])[:, 0] >= 0, np.array(heard["answer"])
    spoke = np.array(heard["event"]) == "none"
    confidences = np.array(heard["confidences"])[:, 0][said & spoke[:, None]]
    confidences = np.concatenate([confidences, np.array(heard["answer_confidence"])[spoke & (answers != "none")]])
    understood = said.any(axis=1) | (answers != "none") | (np.array(heard["denies"]) >= 0).any(axis=1)
    if "intent" in observation:
        understood |= (np.array(observation["intent"]) != "none") | (np.array(observation["questions"]) != 0)
    levels = [confidences < 0.005, confidences > 0.995, confidences]
    return [
        *(each.mean() if len(each) else np.nan for each in levels),
        (spoke & ~understood).any(),
        (answers == "no").any(),
        (said.sum(axis=1) > 1).any(),
    ]
