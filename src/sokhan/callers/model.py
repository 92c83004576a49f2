"""The settings of a form's user simulator and its ASR errors: stated by a task, or fitted to calls."""

from dataclasses import dataclass
from pathlib import Path

from sokhan.callers.conditional import ConditionalCaller
from sokhan.callers.form_caller import FormCaller, Habits
from sokhan.callers.ranges import Ranges
from sokhan.callers.recogniser import Hearings, Recogniser, slot_hearings
from sokhan.task.form import FormTask


@dataclass(frozen=True)
class CallerModel:
    rows: list[tuple[Hearings, Hearings]]  # alone and crowded: a pair a slot, and last the yes or no
    habits: Habits

    @classmethod
    def of(cls, task: FormTask, errors: str | float | Path | None = None) -> "CallerModel":
        """The callers that a task describes. `errors` overrides how they are misheard."""
        rows = [*slot_hearings(task, errors), Hearings.of_answers(task.callers.answer_flips)]
        return cls([(row, row) for row in rows], Habits.of(**dict(task.callers)))

    def caller(self, ranges: Ranges) -> FormCaller:
        return (FormCaller if ranges.plain else ConditionalCaller)(ranges, self.habits, Recogniser.of(self.rows))


def form_caller(task: FormTask, errors: str | float | Path | None = None) -> FormCaller:
    return CallerModel.of(task, errors).caller(Ranges.of(task))
