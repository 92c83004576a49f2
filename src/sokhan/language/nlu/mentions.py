"""Values that a caller only mentions, in a question or beside what was asked for, and so does not mean to give."""

from collections.abc import Set
from itertools import groupby

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.negation import said
from sokhan.language.text import Sentence

_OBJECTIONS = {"no", "correction", "change"}


def withdraw_mentions(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, routed: bool, unasked: Set[str]) -> None:
    """Takes such values out of the pieces, before the rest are placed. `unasked` are slots with a default."""
    held = prompt.held | prompt.check
    for _, members in groupby(chunks, lambda chunk: sum(pause <= chunk.start for pause in sentence.pauses)):
        clause = list(members)
        for chunk in clause if _says(clause, {"enquiry"}) else ():  # "how much is one ticket?"
            if said(chunk).keys() <= held.keys() or all(
                isinstance(value, int | tuple) for value in said(chunk).values()
            ):
                _withdraw(chunk)
    if _says(chunks, {"existing"}) and not routed:  # "I have a ticket to Yazd"
        for chunk in chunks:
            _withdraw(chunk)
    if any(chunk.denied for chunk in chunks) or _says(chunks, _OBJECTIONS):
        return
    for index, chunk in enumerate(chunks):
        replaces = all(held.get(slot, value) != value for slot, value in said(chunk).items())
        adds = any(isinstance(value, bool | tuple) for value in said(chunk).values())  # "yes, and a blanket"
        adds |= not unasked.isdisjoint(chunk.values)
        if (
            replaces
            and not adds
            and (_says(chunks, {"besides"}) or (prompt.kind == "read_back" and _adds_to_a_yes(chunks, index)))
        ):
            _withdraw(chunk)  # "and back on Friday"
        held = (chunk.values or (chunk.options if len(chunk.options) == 1 else {})) | held


def _says(chunks: list[Chunk], signals: set[str]) -> bool:
    return any(chunk.signals & signals for chunk in chunks)


def _adds_to_a_yes(chunks: list[Chunk], index: int) -> bool:
    """ "Yes, on Friday" and "yes, but on Friday" put the read-back right. "Yes, and on Friday" asks for more."""
    yes = next((at for at in reversed(range(index)) if "yes" in chunks[at].signals), None)
    if yes is None:
        return False
    between = chunks[yes + 1 : index]
    if any("doubt" in chunk.signals for chunk in between):
        return False
    return any(chunk.skipped for chunk in chunks) or not all(map(said, between))


def _withdraw(chunk: Chunk) -> None:
    if said(chunk):
        chunk.values, chunk.options, chunk.signals = {}, {}, {"doubt"}
