"""A frame is a task in progress. It takes the caller's acts, and says what must happen next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.queries import Query
from sokhan.call.table.finding import Conditions, Enquiry
from sokhan.dialogue.form import Event
from sokhan.errors import InputError
from sokhan.language.acts import Act, Note, Prompt
from sokhan.task.search import Row
from sokhan.task.slots import SlotValue

Interruption = Literal["hang_up", "hand_off", "leave"]
"""The ways to end a call that are not the policy's."""


@dataclass(frozen=True)
class Lookup:
    """A question for the table. Its answer is stored with the move, so that replaying the call needs no table."""

    enquiry: Enquiry
    settled: bool = False  # whether to wait for a change to the file that is under way, or ask a backend afresh
    wanted: Conditions = ()  # what the caller is searching for, which is what a backend is asked
    parting: bool = False  # the caller is leaving, and is not to wait for a backend


@dataclass(frozen=True)
class Submit:
    """The caller has agreed to `values`. The frame is resumed with the backend's `Verdict`."""

    values: dict[str, Any]
    needs: Mapping[str, int] = field(default_factory=dict)  # how much it draws from each column of the row on offer


class Verdict(NamedTuple):
    event: Event  # ACCEPTED, REFUSED or NO_ANSWER
    slots: Sequence[str] = ()  # those that a refusal objects to
    reference: str | None = None
    say: str | None = None  # the backend's own words


@dataclass(frozen=True)
class Push:
    """Another task comes first. The frame is resumed with that one, once it is done."""

    frame: "Frame"


@dataclass(frozen=True)
class Done:
    """With no `outcome` the task was only dropped, and the one beneath it goes on."""

    outcome: str | None = None
    prompt: Prompt | None = None  # the last words of the call
    result: dict[str, Any] | None = None
    acts: Sequence[Act] = ()  # which were not for this frame, and go to the one beneath


Next = Prompt | Lookup | Query | Submit | Push | Done


class _Waiting(NamedTuple):
    effect: Lookup | Push | Done
    then: Callable[[Any], "Frame"] | None = None


@dataclass(frozen=True)
class Frame(ABC):
    """Each method gives a new frame, and does nothing to the world: `Call` carries out what `next` asks for."""

    waiting: _Waiting | None = field(default=None, kw_only=True)
    remark: Note | None = field(default=None, kw_only=True)  # for `Call` to say once, ahead of the next prompt

    @abstractmethod
    def take(self, acts: Sequence[Act]) -> "Frame":
        """Answer ranked acts."""

    @abstractmethod
    def end(self, how: Interruption) -> "Frame": ...

    def cut_short(self, how: Interruption) -> "Frame":
        """End it, though it may be waiting for the table."""
        return (replace(self, waiting=None) if isinstance(self.next, Lookup) else self).end(how)

    def asking_again(self, slots: Sequence[str]) -> "Frame":
        """Without what was heard of these slots, which a lookup has refused."""
        raise NotImplementedError(f"a {type(self).__name__} has no values to look up")

    def reconsidering(self) -> "Frame":
        """Without the caller's yes to a read-back, if it is about to act on one."""
        return self

    @cached_property
    def next(self) -> Next:
        return self.waiting.effect if self.waiting else self._next()

    def resume(self, answer: Any) -> "Frame":
        """Go on with a lookup's finding, a finished frame, or the backend's verdict."""
        if self.waiting and self.waiting.then:
            return self.waiting.then(answer)
        return self._judged(answer)

    def awaiting(self, effect: Lookup | Push, then: Callable[[Any], "Frame"]) -> Self:
        return replace(self, waiting=_Waiting(effect, then))

    def finished(self, done: Done) -> Self:
        return replace(self, waiting=_Waiting(done))

    def then(self, step: Callable[[Any], "Frame"]) -> "Frame":
        """Apply `step` once this frame's lookups have been answered, unless it gives way to another frame."""
        if self.waiting is None:
            return step(self)
        effect = self.waiting.effect
        return (
            self.awaiting(effect, lambda found: self.resume(found).then(step)) if isinstance(effect, Lookup) else self
        )

    @property
    def dialogue(self) -> DialogueState | None:
        """The beliefs and decisions of a frame that a policy leads."""
        return None

    def beliefs(self) -> dict[str, list[tuple[SlotValue, float]]]:
        return self.dialogue.beliefs() if self.dialogue else {}

    def evidence(self, text: str | None, features: Mapping[str, Any]) -> list[Act]:
        """What its policy reads of a turn besides its meaning."""
        if features:
            raise InputError("features are for a conversation, and this task has slots")
        return []

    def deciding(self, choice: int, probability: float) -> "Frame":
        """The same frame with another decision."""
        return self

    @property
    def held(self) -> dict[str, SlotValue]:
        """Each known slot's best value."""
        return {}

    @property
    def values(self) -> dict[str, Any]:
        """What it holds, as in a result."""
        return self.held

    @property
    def surely_held(self) -> Container[str]:
        """The slots that are settled enough for a lookup before the read-back, if only as not applying."""
        return ()

    @property
    def row(self) -> Row | None:
        """The one on offer."""
        return None

    @property
    def withheld(self) -> Row:
        """The cells of the row that was settled on which the backend gets, and the caller is not told."""
        return {}

    @property
    def variant(self) -> int:
        """Which of a prompt's wordings to use."""
        return 0

    def context(self, prompt: Prompt) -> Prompt:
        """What the caller's answer to this frame's prompt is to be understood against."""
        return prompt

    def action_name(self, prompt: Prompt) -> str:
        return " ".join([prompt.kind, *prompt.ask])

    @abstractmethod
    def _next(self) -> Next: ...

    def _judged(self, verdict: Verdict) -> "Frame":
        raise NotImplementedError(f"a {type(self).__name__} submits nothing")


def ending(outcome: str, values: dict[str, Any]) -> Done:
    said_back = values if outcome in ("completed", "pending") else {}
    return Done(outcome, Prompt(outcome, check=said_back), values if outcome == "completed" else None)  # type: ignore[arg-type]
