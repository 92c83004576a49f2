"""Counts that are said without a number, as in "no bags", or as a change, as in "add a child"."""

from collections.abc import Iterator, Sequence

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED_BONUS, Chunk
from sokhan.language.nlu.party import PARTY_CHARGE, number_slots
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.text import Sentence


def count_pieces(grammar: TaskGrammar, sentence: Sentence, prompt: Prompt, phrases: Sequence[Chunk]) -> Iterator[Chunk]:
    """ "No bags" gives 0 to the slot that it names, and "a bag" gives 1 if that has none by default."""
    context, words, slots = grammar.language.context, sentence.words, grammar.task.slots
    for phrase in phrases:
        if (slot := phrase.about) and grammar.kinds[slot] == "number" and slots[slot].takes_number(0):
            counts = {(start, phrase.end): 0 for start, _ in context.none_before.ending(words, phrase.start)}
            counts |= {(phrase.start, end): 0 for _, end in context.none_after.starting(words, phrase.end)}
            if str(slots[slot].default) == "0" and not sentence.questions:
                counts |= {(start, phrase.end): 1 for start, _ in context.one_before.ending(words, phrase.start)}
            for (start, end), count in counts.items():
                if sentence.pauses.isdisjoint(range(start + 1, end)):
                    yield Chunk(start, end, values={slot: count}, score=end - start - PARTY_CHARGE)
        elif (phrase.start, phrase.end) == (0, len(words)) and _is_a_plain_no(phrase) and _may_be_none(grammar, prompt):
            yield Chunk(0, len(words), values={prompt.ask[0]: 0}, score=phrase.score + ASKED_BONUS)


def _is_a_plain_no(phrase: Chunk) -> bool:
    return "no" in phrase.signals and phrase.end == 1 and phrase.signals.isdisjoint(("weak", "bye"))


def _may_be_none(grammar: TaskGrammar, prompt: Prompt) -> bool:
    """True of "How many children?" alone, and not of "How many seats?"."""
    if len(prompt.ask) != 1 or prompt.check or prompt.choices or grammar.kinds.get(prompt.ask[0]) != "number":
        return False
    slot = grammar.task.slots[prompt.ask[0]]
    often_none = str(slot.default) == "0" or number_slots(grammar).get(prompt.ask[0]) in ("child", "infant")
    return often_none and slot.takes_number(0) and not slot.optional


def add_to_counts(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar) -> None:
    """A count with a default always has a value to add to."""
    context, words, held = grammar.language.context, sentence.words, prompt.held | prompt.check
    for index, chunk in enumerate(chunks):
        if len(chunk.values) != 1 or (slot := next(iter(chunk.values))) not in grammar.counts_with_defaults:
            continue
        markers = [*context.add_before.ending(words, chunk.start), *context.add_before.starting(words, chunk.start)]
        markers += context.add_after.starting(words, chunk.end)
        if not markers:
            continue
        for word in chunks[max(index - 1, 0) : index + 2]:
            if "shift" in word.signals and any(start < word.end and word.start < end for start, end in markers):
                word.signals = {"filler"}
        settings = grammar.task.slots[slot]
        chunk.values[slot] = total = int(str(held.get(slot, settings.default))) + int(str(chunk.values[slot]))
        if not settings.takes_number(total):
            chunk.withdraw(slot)
            chunk.unfit = slot
