"""A synthetic caller who is after one of a table's rows."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sokhan.errors import InputError
from sokhan.speech.tts.caller import SyntheticCaller, Utterance
from sokhan.task.form import FormTask
from sokhan.task.ranges import ANY, NEAR, Bound, bounds_of
from sokhan.task.rows import read_rows
from sokhan.task.search import SearchTask
from sokhan.task.slots import SlotValue

_MOST_CONSTRAINTS = 3
_MOST_REDRAWS = 1000


def caller_for(task: FormTask, seed: int, started: datetime, voices: Sequence[str] = ()) -> SyntheticCaller:
    return (SyntheticSearchCaller if task.searched else SyntheticCaller)(task, seed, started, voices)


class SyntheticSearchCaller(SyntheticCaller):
    """Its goal is a few cells of a row that can be had, and it takes any row that has them."""

    _task: SearchTask

    def answer(self, reply: Mapping[str, Any]) -> Utterance:
        """`offer` is read too."""
        row, check = reply.get("offer"), reply["check"]
        asked = [slot for slot in reply["ask"] if slot in self.goal]
        wanted = [slot for slot in self.goal if slot in self._task.searched]
        if row and (lacking := [slot for slot in wanted if row.get(slot) != self.goal[slot]]):
            return self._tell(lacking[:1], self._wordings.correct, "no")
        if row and not check and not reply["ask"]:
            if self._task.book is None:
                return Utterance(self._pick(self._wordings.goodbye))
            return Utterance(self._pick(self._wordings.agree), answer="yes")
        if reply["ask"] and not asked:
            return Utterance(self._pick(self._wordings.indifferent))
        if not asked and not check:  # an open question
            slots = [slot for slot in wanted if slot not in self._said] or self._random.sample(wanted, len(wanted))
            return self._tell(slots[:2], self._wordings.several)
        # A read-back also has cells that the caller never wished for, and those are fine.
        checked = {slot: value for slot, value in check.items() if slot in self.goal}
        if not row and not asked and any(check[slot] != ANY for slot in check.keys() - checked):
            return Utterance(self._pick(self._wordings.refuse), answer="no")
        return self._about_slots({**reply, "ask": asked, "check": checked})

    def accepts(self, slot: str, value: SlotValue) -> bool:
        around = bounds_of(self._task.slots[slot].kind, value) == [Bound(NEAR, self.goal[slot])]
        return around or super().accepts(slot, value)

    def _draw_goal(self) -> dict[str, SlotValue]:
        task, rows = self._task, read_rows(self._task)
        required = [name for name, slot in task.searched.items() if slot.required or name in task.identifying[:1]]
        others = [name for name, slot in task.searched.items() if slot.asked and name not in required]
        for _ in range(_MOST_REDRAWS):
            row: dict[str, Any] = rows[self._random.randrange(len(rows))]
            extras = self._draw_values(task.book or ())
            stocks = {column: extras[name] for name in extras if (column := task.slots[name].up_to)}
            filled = [name for name in others if name in row]
            wanted = required + self._random.sample(filled, min(len(filled), max(0, _MOST_CONSTRAINTS - len(required))))
            enough = all(row.get(column, 0) >= least for column, least in stocks.items())
            gone = task.schedule and task.schedule.has_left(row, self._now)
            if wanted and enough and not gone and row.keys() >= set(required):
                return {name: row[name] for name in task.searched if name in wanted} | extras
        by_now = f" at {self._now:%Y-%m-%d %H:%M}, when the calls start" if task.schedule else ""
        raise InputError(f"{task.table.file}: no row was found that a caller could ask for and have{by_now}.")
