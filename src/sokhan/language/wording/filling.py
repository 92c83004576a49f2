"""Filling a template's placeholders with segments."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from sokhan.language.wording.segments import Segment, Segments, text_of
from sokhan.language.wording.templates import PLACEHOLDER

Fields = Mapping[str, str | Segments]
"""A bare string, such as a label, is wording."""


def fill(template: str, fields: Fields, after_one: Sequence[tuple[str, str]] = ()) -> Segments:
    """One pass, so that braces inside a value stay as they are. `after_one` makes the word after a 1 singular."""
    opening, places = _parts(template)
    filled = [*opening]
    for name, following in places:
        field = fields.get(name, f"{{{name}}}")
        said = _wording(field) if isinstance(field, str) else field
        filled += said
        filled += _singular(following[0], after_one) if following and text_of(said) == "1" else following
    return tuple(filled)


def capitalised(segments: Segments) -> Segments:
    has_own_capitals = not text_of(segments).partition(" ")[0].islower()  # as "iPhone" has
    return segments if has_own_capitals else _with_first_letter(str.upper, segments)


def continuing(segments: Segments) -> Segments:
    """Drops a capital that only marks the start of a sentence."""
    return _with_first_letter(str.lower, segments) if text_of(segments)[1:2].islower() else segments


def _with_first_letter(change: Callable[[str], str], segments: Segments) -> Segments:
    first = segments[0]
    return first._replace(text=change(first.text[:1]) + first.text[1:]), *segments[1:]


@lru_cache(4096)
def _parts(template: str) -> tuple[Segments, list[tuple[str, Segments]]]:
    """The wording that opens it, and then each placeholder's name with the wording that follows."""
    parts = PLACEHOLDER.split(template)
    return _wording(parts[0]), list(zip(parts[1::2], map(_wording, parts[2::2]), strict=True))


def _wording(text: str) -> Segments:
    return (Segment(text),) if text else ()


def singular(text: str, after_one: Sequence[tuple[str, str]]) -> str:
    """The wording as it is after a 1."""
    return next((re.sub(pattern, one, text) for pattern, one in after_one if re.search(pattern, text)), text)


def _singular(wording: Segment, after_one: Sequence[tuple[str, str]]) -> Segments:
    text = singular(wording.text, after_one)
    return (wording if text == wording.text else Segment(text, plural=wording.text),)
