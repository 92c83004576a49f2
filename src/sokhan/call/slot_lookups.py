"""What the slots' lookups have said in one task, and which value is to be looked up next.

A verdict is about a value together with those that come before it. It stands only while all of them are held.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from sokhan.task.form import FormTask
from sokhan.task.lookups import is_guessable, is_reference
from sokhan.task.search import Cell
from sokhan.task.slots import Slot

Values = Mapping[str, Any]
"""As in a result."""


class Acceptance(NamedTuple):
    about: Values
    facts: Mapping[str, Cell]


class Refusal(NamedTuple):
    slot: str
    about: Values
    blamed: tuple[str, ...]  # the slots to ask for again
    say: str | None
    repeats: int = 0  # how often the caller has come back with the same values


@dataclass(frozen=True)
class SlotLookups:
    accepted: Mapping[str, Acceptance] = field(default_factory=dict)
    refusals: tuple[Refusal, ...] = ()  # the latest last

    def unaccepted(self, task: FormTask, values: Values) -> list[str]:
        """The slots whose lookups have not accepted what is held."""
        looked_up = [name for name, slot in task.slots.items() if slot.lookup and name in values]
        return [name for name in looked_up if not self._stands(task, name, values)]

    def due(self, task: FormTask, values: Values, sure: Container[str]) -> str | None:
        """A lookup waits until the slots before it are `sure` too, or a good value might be refused for their lack."""
        for name in self.unaccepted(task, values):
            blamed = next((each.blamed for each in reversed(self.refusals) if each.slot == name), ())
            if all(other in sure for other in (name, *_earlier(task, name), *blamed)):
                return name
        return None

    def facts(self, task: FormTask, values: Values) -> dict[str, Cell]:
        standing = [name for name in task.slots if self._stands(task, name, values)]
        facts = {key: fact for name in standing for key, fact in self.accepted[name].facts.items()}
        return {key: fact for key, fact in facts.items() if key not in task.slots}

    def accepting(self, task: FormTask, name: str, values: Values, facts: Mapping[str, Cell]) -> Self:
        return replace(self, accepted={**self.accepted, name: Acceptance(_about(task, name, values), facts)})

    def refusing(self, task: FormTask, name: str, values: Values, slots: Sequence[str], say: str | None) -> Self:
        """`slots` are those that the backend objects to, if it says."""
        blamed = tuple(each for each in task.slots if each in slots and each in values and each not in task.searched)
        refusal = Refusal(name, _about(task, name, values, blamed), blamed or (name,), say)
        accepted = {other: each for other, each in self.accepted.items() if other != name}
        return replace(self, accepted=accepted, refusals=(*self.refusals, refusal))

    def refusing_again(self, task: FormTask, name: str, values: Values) -> Self | None:
        """None unless these very values were refused. If the caller is sure of one, a reference before it is wrong."""
        for refusal in self.refusals:
            if refusal.slot == name and refusal.about == _about(task, name, values, refusal.blamed):
                earlier = _earlier(task, name).items() if guesses(task, name, values) else ()
                doubted = [other for other, slot in earlier if is_reference(slot) and not slot.lookup]
                blamed = tuple(each for each in task.slots if each in (*refusal.blamed, *doubted) and each in values)
                again = refusal._replace(blamed=blamed, repeats=refusal.repeats + 1)
                return replace(self, refusals=(*(each for each in self.refusals if each is not refusal), again))
        return None

    def _stands(self, task: FormTask, name: str, values: Values) -> bool:
        return name in self.accepted and self.accepted[name].about == _about(task, name, values)


def guesses(task: FormTask, name: str, values: Values) -> bool:
    """Whether looking this slot up is a guess at a reference."""
    sent = {other: slot for other, slot in _earlier(task, name).items() if other in values}
    return is_guessable(task.slots[name], sent)


def _earlier(task: FormTask, name: str) -> dict[str, Slot]:
    """Less a search's columns, which are in its row."""
    names = list(task.slots)
    return {other: task.slots[other] for other in names[: names.index(name)] if other not in task.searched}


def _about(task: FormTask, name: str, values: Values, also: Container[str] = ()) -> Values:
    """A row's cells come before all of its booking's slots."""
    later = task.slots.keys() - {name, *_earlier(task, name), *task.searched}
    return {other: value for other, value in values.items() if other not in later or other in also}
