"""What is private on a line: the slots that say so, and wherever their values can pass to."""

import re
from collections.abc import Hashable, Iterator, Set
from functools import cached_property, lru_cache

from sokhan.call.earlier import REFERENCE
from sokhan.call.manager import CompiledTask
from sokhan.line.lineages import tasks_of
from sokhan.task.codes import shape_of
from sokhan.task.form import FormTask
from sokhan.task.hand_off import CALL_BACK
from sokhan.task.line import LineTask, private_slots
from sokhan.task.search import SearchTask
from sokhan.task.slots import DICTATED, Slot

MASK = "•••"
KNOWN_BY_THEIR_CUES = ("text", "yes_no")
"""Kinds for which almost any sentence would do as an answer."""

_BEYOND_THE_GRAMMAR = (*DICTATED, "yes_no")
_MARKED_VALUE = re.compile(r"\[[^\]]*\]\([^)]*\)")
_KEPT_LINES = 16


@lru_cache(_KEPT_LINES)
def privacy_of(script: CompiledTask, private: frozenset[str] | None = None) -> "Privacy":
    """Of a whole line. `private` stands in place of what its own file says, as after an edit."""
    return Privacy(script, private_slots(script.task) if private is None else private)


class Privacy:
    def __init__(self, script: CompiledTask, private: frozenset[str]) -> None:
        self.script, self._tasks = script, tasks_of(script.task)
        self.slots = private and private | {CALL_BACK}  # which may be the very number that a private slot takes

    @cached_property
    def readers(self) -> list[tuple[CompiledTask, set[str]]]:
        """A caller may say any task's value at any time. Of slots that read alike, one looks for them all."""
        seen, readers = set[Hashable](), []
        for name, task in self._tasks.items():
            own = {_reading(key, slot): key for key, slot in task.slots.items() if key in self.slots}
            if new := {key for reading, key in own.items() if reading not in seen}:
                readers.append((self.script.subtask(name) if task.part_of else self.script, new))
            seen |= own.keys()
        return readers

    @cached_property
    def texts(self) -> set[str]:
        """The slots that take a caller's own words, which may quote anything."""
        return {name for task in self._tasks.values() for name, slot in task.slots.items() if slot.kind == "text"}

    @cached_property
    def example_words(self) -> set[str]:
        """Those with which callers ask for a line's tasks."""
        split, tasks = self.script.understander.grammar.language.normaliser.words, self.script.task.subtasks.values()
        texts = (text for task in tasks for text in (task.description or "", *task.examples))
        return {word for text in texts for word in split(_MARKED_VALUE.sub(" ", text))}

    @cached_property
    def confidential(self) -> set[str]:
        """The tasks whose backends' words cannot be searched, as they tell of a record or of a dictated value."""
        found = {name for name, task in self._tasks.items() if self._tells_of_secrets(task)}
        return found | self.followers

    @cached_property
    def followers(self) -> set[str]:
        """The tasks that start with the facts of one that had secrets."""
        line = self.script.task
        if not isinstance(line, LineTask):
            return set()
        leaders = (name for name, task in self._tasks.items() if not self.slots.isdisjoint(task.slots))
        return {following for name in leaders for following in line.following(name)}

    def columns(self, name: str) -> Set[str]:
        """Those of a backend's rows that a private value found, in this task or in one that led into it."""
        line = self.script.task
        names = [name, *(line.leading_to(name) if isinstance(line, LineTask) and name in self.followers else ())]
        searches = (task for task in map(self._tasks.get, names) if isinstance(task, SearchTask) and task.table.backend)
        return {column for task in searches if not self.slots.isdisjoint(task.searched) for column in task.columns}

    def takes_reference(self, reference: str) -> bool:
        """Whether the caller may go on to give it for a private slot of one of the line's tasks."""
        return bool(self.script.task.subtasks) and (REFERENCE in self.slots or any(self._fits(reference)))

    def _fits(self, reference: str) -> Iterator[bool]:
        symbols = "".join(filter(str.isalnum, reference)).upper()
        for task in self._tasks.values():
            for slot in (task.slots[name] for name in self.slots & task.slots.keys()):
                if slot.kind == "code":
                    yield shape_of(slot.kind, slot.pattern, slot.length, slot.check).takes(symbols)
                yield slot.kind == "digits" and symbols.isdecimal() and slot.length in (None, len(symbols))

    def _tells_of_secrets(self, task: FormTask) -> bool:
        kinds = {slot.kind for name, slot in task.slots.items() if name in self.slots}
        looks_up = any(slot.lookup for slot in task.slots.values())
        looks_up |= any(side.lookup for side in task.side_requests.values())
        return bool(kinds and (looks_up or kinds.intersection(_BEYOND_THE_GRAMMAR) or self.columns(task.name)))


def _reading(name: str, slot: Slot) -> Hashable:
    """All that decides which words could be its value."""
    cues = (name, slot.label, slot.yes, slot.no) if slot.kind in KNOWN_BY_THEIR_CUES else ()
    values = tuple((entry.value, *entry.aliases) for entry in slot.values)
    return slot.kind, values, slot.pattern, slot.length, slot.check, slot.min, slot.max, tuple(slot.phrases), repr(cues)
