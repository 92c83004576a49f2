"""Mistakes in a task, and how they are reported."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sokhan.errors import InputError

MAX_SHOWN = 50


@dataclass(frozen=True)
class Problem:
    """A mistake at a `path` of keys and indices. Under ("grammar",), `line` counts from 1 in the grammar's text."""

    path: tuple[str | int, ...]
    message: str
    suggestion: str | None = None
    line: int | None = None

    def under(self, *place: str | int) -> "Problem":
        """The same, seen from the section that has its part at `place`."""
        return replace(self, path=(*place, *self.path))

    def __str__(self) -> str:
        keys = ".".join(step for step in self.path if isinstance(step, str))
        sentence = self.message if self.message.endswith((".", "?")) else f"{self.message}."
        return " ".join(filter(None, [keys and f"{keys}:", sentence, self.suggestion]))


class ProblemsFound(ValueError):
    """Lets one validator report several problems, with paths that start from the part that it checks."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems[:MAX_SHOWN])))
        self.problems = problems


def refuse(problems: Iterable[Problem]) -> None:
    if found := list(problems):
        raise ProblemsFound(found)


@dataclass(frozen=True)
class Mistake:
    """A problem traced to the place where it was written."""

    file: str
    line: int
    problem: Problem

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.problem}"


class TaskError(InputError):
    """Every mistake in a task, in the order of their files and lines."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        distinct = {str(mistake): mistake for mistake in mistakes}
        self.mistakes = sorted(distinct.values(), key=lambda mistake: (mistake.file, mistake.line))
        super().__init__(listing([str(mistake) for mistake in self.mistakes]))


def listing(mistakes: list[str]) -> str:
    if len(mistakes) == 1:
        return mistakes[0]
    rest = [f"... and {len(mistakes) - MAX_SHOWN:,} more."] if len(mistakes) > MAX_SHOWN else []
    return "\n".join([f"{len(mistakes):,} mistakes", *mistakes[:MAX_SHOWN], *rest])
