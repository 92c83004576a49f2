"""Drops pieces that would win their words, though others are likelier meant."""

from collections.abc import Mapping

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED, Chunk
from sokhan.language.text import Sentence
from sokhan.task.slots import Slot


def unclaimed(phrases: list[Chunk]) -> list[Chunk]:
    """The 12 of "for 12 people" is claimed for a number, in range or not, so it is no day of the month."""
    claimed = {span for chunk in phrases if not chunk.needs for span in chunk.spans}
    return [chunk for chunk in phrases if ASKED not in chunk.needs.values() or claimed.isdisjoint(chunk.spans)]


def unjoined(chunks: list[Chunk], sentence: Sentence) -> list[Chunk]:
    """After a negation, "tomorrow, Friday" is one date only if tomorrow is Friday."""
    if not (pauses := sentence.pauses):
        return chunks
    negated = {chunk.end for chunk in chunks if "not" in chunk.signals}
    return [
        chunk
        for chunk in chunks
        if not (chunk.doubts and chunk.start in negated) or pauses.isdisjoint(range(chunk.start + 1, chunk.end))
    ]


def sparing_answers(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, slots: Mapping[str, Slot]) -> list[Chunk]:
    """Drops values that would swallow a yes or a no, for languages where "no" is also "nine"."""

    def may_cover(chunk: Chunk, answer_end: int) -> bool:
        takers = {slots[name].kind for name in chunk.options}
        if takers and chunk.end == answer_end:
            # To "How many children?" a lone no is likelier none than nine.
            may_be_none = any(
                value and slots[name].kind == "number" and slots[name].takes_number(0)
                for name, value in chunk.options.items()
            )
            alone = chunk.end - chunk.start == len(sentence.words) and not may_be_none
            return not (chunk.options.keys().isdisjoint(prompt.ask) or prompt.check) and (alone or "list" in takers)
        if takers and answer_end < chunk.end and answer_end in sentence.pauses:  # but digits are said with pauses
            return not takers.isdisjoint(("digits", "list"))
        return "impossible" not in chunk.signals or not (prompt.check or answer_end in sentence.pauses)

    ends = {chunk.start: chunk.end for chunk in chunks if "yes" in chunk.signals or "no" in chunk.signals}
    return [chunk for chunk in chunks if chunk.start not in ends or may_cover(chunk, ends[chunk.start])]
