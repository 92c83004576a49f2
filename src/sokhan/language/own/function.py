"""Asking the function, and going on without it when it fails."""

import logging
import math
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from typing import Annotated, Any, Literal, Protocol

from pydantic import Field, TypeAdapter, ValidationError, field_validator

from sokhan.errors import InputError
from sokhan.files.functions import Functions, NoAnswer, TooSlow
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.given_acts import MAX_GIVEN, GivenAct, Receiver, ValueReader
from sokhan.language.hurry import take_time
from sokhan.language.own.context import Describer
from sokhan.language.own.merging import Stakes, laid_over
from sokhan.language.routing.wishes import tasks_meant
from sokhan.language.shapes import MAX_TURN_CHARACTERS
from sokhan.task.backend import Understanding

MOST_AT_ONCE = 64
"""Turns that may be waiting for one function. Any more go on without it."""
_LONGEST_CAUSE = 300
_UNASKED = ("leave", "retry")  # a yes to either may finish what was agreed before

Outcome = Literal["answered", "too_slow", "invalid", "failed"]

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class Runner:
    """Where the functions are loaded, and what counts how each call of one went."""

    functions: Functions = field(default_factory=Functions)
    count: Callable[[Outcome], object] = lambda outcome: None


class _Line(ValueReader, Protocol):
    def in_hand(self, task: str | None) -> "_Line": ...

    def local(self, moment: datetime) -> datetime: ...

    def as_keys(self, hypotheses: Sequence[Hypothesis], prompt: Prompt) -> list[Act]: ...

    def taken_along(self, task: str, hypotheses: Sequence[Hypothesis], started: datetime) -> list[Act]: ...


class _Invalid(NoAnswer):
    pass


class _OwnAct(GivenAct):
    confidence: float = Field(default=1, gt=0, le=1)

    @field_validator("value", mode="before")
    @classmethod
    def _finite(cls, value: object) -> object:
        parts = value[: MAX_GIVEN * 2] if isinstance(value, list) else [value]
        if any(isinstance(part, float) and not math.isfinite(part) for part in parts):
            raise ValueError("a number must be finite")
        return value


_ACTS: TypeAdapter[list[_OwnAct]] = TypeAdapter(Annotated[list[_OwnAct], Field(max_length=MAX_GIVEN)])


class OwnUnderstanding:
    """The functions that a task, or a line and its tasks, name under `understanding`."""

    def __init__(self, line: _Line) -> None:
        self._line, self.runner = line, Runner()
        self._describer = cache(self._describer_of)

    def revised(
        self,
        acts: Sequence[Act],
        hypotheses: Sequence[Hypothesis],
        prompt: Prompt,
        started: datetime,
        offering: Container[str],
        runner: Runner | None,
    ) -> list[Act]:
        in_hand, runner = self._line.in_hand(prompt.task), runner or self.runner
        own, heard = in_hand.grammar.task.understanding, sorted(hypotheses, key=lambda each: -each.confidence)
        if not (own and heard and heard[0].text.strip()) or prompt.kind in _UNASKED or in_hand.as_keys(heard, prompt):
            return list(acts)
        describer = self._describer(prompt.task, own)
        if describer.is_private(prompt, acts):
            return list(acts)
        take_time()
        context = describer.context(heard, prompt, self._line.local(started), acts)
        if not (given := _asked(own, runner, heard[0].text, context, Receiver(self._line, prompt, started))):
            return list(acts)
        given = [replace(act, confidence=act.confidence * heard[0].confidence) for act in given]
        stakes = Stakes(self._line.grammar.task, prompt, offering)
        merged, spoken_of = laid_over(acts, given, stakes), {(act.task, act.slot) for act in given}
        for name in self._line.grammar.task.subtasks and tasks_meant(merged, prompt):
            if name not in (prompt.task, *tasks_meant(acts, prompt)):  # its values have not been looked for
                found = self._line.taken_along(name, hypotheses, started)
                merged += [act for act in found if not (stakes.commits(act) or (name, act.slot) in spoken_of)]
        return merged

    def _describer_of(self, task: str | None, own: Understanding) -> Describer:
        return Describer(self._line.grammar.task, self._line.in_hand(task).grammar.task, own.sees_private)


def _asked(own: Understanding, runner: Runner, text: str, context: dict[str, Any], receiver: Receiver) -> list[Act]:
    """No acts if it fails, which is logged and counted."""
    try:
        with runner.functions.one_of(MOST_AT_ONCE, own.function):
            read = partial(_read, receiver)
            acts: list[Act] = runner.functions.ask(own.function, own.timeout, text, context, read=read, cancel=True)
    except (NoAnswer, InputError) as error:
        runner.count("too_slow" if isinstance(error, TooSlow) else "invalid" if type(error) is _Invalid else "failed")
        log.warning("The line understood a turn without %s: %.*s", own.function, _LONGEST_CAUSE, error)
        return []
    runner.count("answered")
    return acts


def _read(receiver: Receiver, returned: object) -> list[Act]:
    """One wrong act refuses them all. No value is quoted, as it may be private."""
    if not isinstance(returned, list | tuple | None):
        raise _Invalid(f"it returned a {type(returned).__name__}, and not a list of acts or None")
    try:
        given = _ACTS.validate_python(returned or ())
        if sum(len(text) for each in given for text in each.texts) > MAX_TURN_CHARACTERS:
            raise InputError(f"its values are over the limit of {MAX_TURN_CHARACTERS:,} characters")
        return [act for each in given for act in _meant(receiver, each, given)]
    except ValidationError as error:
        first = error.errors()[0]
        place = (f"act {part + 1}: " if isinstance(part, int) else f"key '{part}': " for part in first["loc"][:2])
        raise _Invalid(f"its acts are not valid: {''.join(place)}{first['msg']}") from None
    except InputError as error:
        raise _Invalid(f"its acts are not valid: {error}") from None
    except ValueError:  # as for a number with too many digits to write
        raise _Invalid("its acts are not valid: a value cannot be read") from None


def _meant(receiver: Receiver, act: _OwnAct, beside: Sequence[GivenAct]) -> list[Act]:
    acts = receiver.meant(act, beside)
    if act.act in ("inform", "deny") and not acts:
        raise InputError(f"the slot '{act.slot}' cannot take the value that it gave")
    return [replace(each, confidence=act.confidence) for each in acts]
