"""A task's slots as dictation sees them: their shapes, their labels, and which part of a name each holds."""

from functools import cached_property
from typing import Literal, NamedTuple

from sokhan.language.acts import Act, Prompt
from sokhan.language.dictation.pack import DictationPack, load_dictation
from sokhan.language.dictation.spelling import Readings
from sokhan.language.dictation.words import Span, Words
from sokhan.language.nlu.task_grammar import label
from sokhan.task.codes import Shape, shape_of
from sokhan.task.form import FormTask
from sokhan.task.slots import DICTATED, Slot

Part = Literal["first", "last", "whole"]


class Found(NamedTuple):
    """Some words of a sentence, read for a slot."""

    slot: str
    readings: Readings
    spans: tuple[Span, ...]
    spelt: bool = True
    firm: bool = False  # a cue or the pattern shows that the words are for this slot, and for nothing else
    written: bool = False  # as one would type it, and not a symbol at a time


def shape(slot: Slot) -> Shape:
    return shape_of(slot.kind, slot.pattern, slot.length, slot.check)


def is_code(slot: Slot) -> bool:
    """Digits with a built-in check are read as a code is."""
    return slot.kind == "code" or slot.check is not None


def miss(slot: Slot, name: str, symbols: str) -> Act:
    """Why these are no value of a code slot."""
    return Act("invalid" if slot.check and shape(slot).pattern.matches(symbols) else "unfit", name)


def takes_dictation(slot: Slot) -> bool:
    return slot.kind in DICTATED or slot.kind == "digits"


def in_question(prompt: Prompt) -> tuple[str, ...]:
    """The slots for which a bare value would be meant."""
    if prompt.kind == "retry":
        return ()
    return prompt.ask or (tuple(prompt.check) if len(prompt.check) == 1 else ())


def known_values(prompt: Prompt) -> dict[str, str]:
    """What a correction may be of: the values held, and the part so far or the value that has just been refused."""
    in_hand = dict(zip(prompt.about, prompt.unplaced, strict=False)) if prompt.note != "which" else {}
    return {name: str(value) for name, value in (in_hand | prompt.held | prompt.check).items()}


class DictatedSlots:
    def __init__(self, task: FormTask) -> None:
        self.task = task
        slots = task.slots.items()
        self.names = [name for name, slot in slots if slot.kind == "name"]
        self.codes = [name for name, slot in slots if is_code(slot)]
        self.texts = [name for name, slot in slots if slot.kind == "text"]
        self.digits = [name for name, slot in slots if slot.kind == "digits" and not slot.check]

    @property
    def pack(self) -> DictationPack:
        return load_dictation(self.task.language)

    def labels(self, name: str) -> list[str]:
        slot = self.task.slots[name]
        own = [label(name, slot), name.replace("_", " ")]
        if self.codes == [name] and slot.kind == "code":
            own += self.pack.code_labels
        return own

    @cached_property
    def cues(self) -> dict[str, str]:
        """For each slot, a regular expression for the words that announce its value."""
        cues = {}
        for name in (*self.names, *self.codes, *self.texts, *self.digits):
            templates = self.pack.labelled_text if name in self.texts else self.pack.labelled
            before = [phrase.partition("{}")[0] for phrase in self.task.slots[name].phrases]
            before = [each for each in before if self.pack.key(each) not in self.pack.not_names]  # "for" says little
            cues[name] = "|".join([self.labelled(self.labels(name), templates), self.pack.either(before)])
        return cues

    def labelled(self, labels: list[str] | tuple[str, ...], templates: tuple[str, ...]) -> str:
        return "|".join(each.replace("{label}", f"(?:{self.pack.either(labels)})") for each in templates)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """By their labels. Beside a family name, a slot that is just called "name" holds the given one."""
        names, parts = self.pack.names, dict[str, Part]()
        for name in self.names:
            words = Words(" , ".join(self.labels(name)), self.pack)
            first, last = (bool(words.spans(self.pack.either(each))) for each in (names.first, names.last))
            whole = self.pack.key(self.labels(name)[0]) in self.pack.listed(names.plain_labels[2:])
            parts[name] = "whole" if first == last or whole else "first" if first else "last"
        if "last" in parts.values() and "first" not in parts.values():
            parts |= {name: "first" for name in self.names if parts[name] == "whole" and self.is_plain(name)}
        return parts

    def is_plain(self, name: str) -> bool:
        """Whether its label says no more than "name"."""
        return any(self.pack.key(each) in self.pack.listed(self.pack.names.plain_labels) for each in self.labels(name))

    def partner(self, name: str) -> str | None:
        """The slot for the other part of the same person's name: the first first name goes with the first last."""
        if (part := self.parts[name]) == "whole":
            return None
        same, other = ([each for each in self.names if self.parts[each] == one] for one in (part, _OTHER[part]))
        return other[same.index(name)] if same.index(name) < len(other) else None


_OTHER = {"first": "last", "last": "first"}
