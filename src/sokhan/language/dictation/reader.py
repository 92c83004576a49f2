"""Finds the names, codes and text in a sentence."""

import re

from sokhan.task.codes import Shape, shape_of
from sokhan.task.slots import Slot


def shape(slot: Slot) -> Shape:
    return shape_of(slot.kind, slot.pattern, slot.length, slot.check)


def whole(slot: Slot, text: str) -> str | None:
    """The slot's value, if the text is one."""
    if slot.kind == "code":
        code = "".join(str(int(each)) if each.isdecimal() else each for each in re.sub(r"[\W_]", "", text.upper()))
        return code if shape(slot).takes(code) else None
    text = " ".join(text.split())
    return (text.title() if slot.kind == "name" and text.islower() else text) or None
