"""What NLG gives: segments that know what they say, so that nothing has to parse a sentence back."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from sokhan.task.search import Cell

SegmentKind = Literal["wording", "text", "number", "digits", "date", "time", "name", "code", "reference", "free"]
"""`wording` is the task's or its language's own, `text` a listed value, a cell or dictated text, and `free` a backend's
words, which a fact is too. A `code` is said a character at a time."""

SystemAct = dict[str, Any]
"""A dialogue act of the line's: `act`, and where they apply `slot` and `value`."""


class Segment(NamedTuple):
    """A value that is put in other words, as "after 8 pm" or "with wifi" is, has its slot on each of its segments."""

    text: str
    kind: SegmentKind = "wording"
    slot: str | None = None
    value: Cell | None = None
    plural: str | None = None  # the wording as it was written, if a 1 before it made it singular
    fact: str | None = None  # the name of the one that it says

    def as_json(self) -> dict[str, Any]:
        """Without its defaults."""
        written: dict[str, Any] = {"text": self.text}
        if self.kind != "wording":
            written["kind"] = self.kind
        if self.slot is not None:
            written["slot"] = self.slot
        if self.value is not None:
            written["value"] = self.value
        if self.plural is not None:
            written["plural"] = self.plural
        if self.fact is not None:
            written["fact"] = self.fact
        return written


Segments = tuple[Segment, ...]


class SystemUtterance(NamedTuple):
    """Some of the line's sentences, and what they do."""

    segments: Segments
    acts: tuple[SystemAct, ...] = ()

    @property
    def text(self) -> str:
        return text_of(self.segments)

    def as_json(self) -> dict[str, Any]:
        """The parts of a reply that it fills."""
        return {"say": self.text, "acts": list(self.acts), "segments": [each.as_json() for each in self.segments]}


def in_json(value: object) -> object:
    """So that a reply is the same before and after it is stored."""
    return list(value) if isinstance(value, tuple) else value


def segments_of(reply: Mapping[str, Any]) -> Segments:
    return tuple([Segment(**written) for written in reply["segments"]])


def text_of(segments: Iterable[Segment]) -> str:
    return "".join([segment.text for segment in segments])


def joined(separator: str, parts: Iterable[Segments]) -> Segments:
    """Empty parts are left out."""
    between, whole = Segment(separator), list[Segment]()
    for part in parts:
        whole += (between, *part) if whole and part else part
    return tuple(whole)


def in_turn(utterances: Iterable[SystemUtterance]) -> SystemUtterance:
    said = list(utterances)
    acts = [act for each in said for act in each.acts]
    return SystemUtterance(joined(" ", [each.segments for each in said]), tuple(acts))


def saying(slot: str, value: Cell, segments: Segments) -> Segments:
    """Marks the words that stand for a value. A figure among them keeps its own, such as one end of a range."""
    return tuple(each._replace(slot=slot, value=value if each.value is None else each.value) for each in segments)
