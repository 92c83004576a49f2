"""Why each value went where it did, for `understand` to show."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from sokhan.language.acts import Act, Prompt
from sokhan.language.nlu.cover import Chunk
from sokhan.language.text import Sentence
from sokhan.task.slots import SlotValue


@dataclass(frozen=True)
class Reason:
    """Some words of a sentence, and why they became a slot's value. With no `slot`, why they did not."""

    words: str
    slot: str | None
    value: SlotValue | None
    why: str


class Readings:
    """The pieces of the sentences that are read. Later steps change them in place, so they end as they were used."""

    def __init__(self) -> None:
        self.read: list[tuple[list[Chunk], Sentence, Prompt]] = []

    def reasons(self, acts: Sequence[Act]) -> list[Reason]:
        """For each value in the turn's acts, and then for each one that was left out."""
        found = [each for chunks, sentence, prompt in self.read for each in _reasons(chunks, sentence, prompt)]
        given = {(act.slot, act.value): act for act in acts if act.kind in ("inform", "deny", "mention") and act.slot}
        used = [each for each in found if (each.slot, each.value) in given]
        explained = {each.slot for each in used}
        used += [
            Reason("", slot, value, "it was read from the sentence as a whole")
            for (slot, value), act in given.items()
            if slot not in explained and act.kind == "inform"
        ]
        left_out = (each for each in found if each.slot is None and all(each.words != other.words for other in used))
        return list(dict.fromkeys([*used, *left_out]))


_READINGS = ContextVar[Readings | None]("readings", default=None)


@contextmanager
def explaining() -> Iterator[Readings]:
    token = _READINGS.set(readings := Readings())
    try:
        yield readings
    finally:
        _READINGS.reset(token)


def note(chunks: list[Chunk], sentence: Sentence, prompt: Prompt) -> None:
    if readings := _READINGS.get():
        readings.read.append((chunks, sentence, prompt))


def _reasons(chunks: list[Chunk], sentence: Sentence, prompt: Prompt) -> Iterator[Reason]:
    for chunk in chunks:
        places = range(chunk.start, chunk.end)
        words = "".join(" " * (at not in sentence.joins) + sentence.words[at] for at in places).strip()
        for slot, value in chunk.values.items():
            matching = chunk.why or "it is matched by sound" * (slot in chunk.by_sound)
            placing = "the caller refuses it" if chunk.denied else _placing(chunk, slot, prompt)
            yield Reason(words, slot, value, "; ".join(filter(None, (placing, matching))))
        if not chunk.values and (why := _leaving_out(chunk)):
            yield Reason(words, None, None, why)


def _placing(chunk: Chunk, slot: str, prompt: Prompt) -> str:
    if chunk.chance is not None:
        return f"the words round it and the question make this slot {chunk.chance:.0%} likely"
    if chunk.groups:
        return "it counts people"
    if not chunk.options:
        return "a phrase marks it" if chunk.spans else "these words say it"
    if slot in prompt.ask:
        return "it was asked for"
    return "this slot was just said back" if slot in prompt.check else "it is the first free slot that can take it"


def _leaving_out(chunk: Chunk) -> str | None:
    if chunk.unfit:
        return f"it is outside the limits of {chunk.unfit}"
    if chunk.chance is not None and chunk.skipped and not chunk.spans:
        return f"the words round it make it {chunk.chance:.0%} likely to be for no slot"
    if chunk.options:
        return f"nothing shows that it is for {' or '.join(chunk.options)}"
    if chunk.spans:
        return "it is only mentioned, or other words change or take it back"
    return "no slot can take it as it stands" if {"impossible", "ignore"} <= chunk.signals else None
