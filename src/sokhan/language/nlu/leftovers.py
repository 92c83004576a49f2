"""A whole phrase or nothing: a number, date or time is withdrawn if words that were not read may change it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.task_grammar import KIND_RULES, PART_OF_DATE, TaskGrammar, label
from sokhan.language.parsing.chart import Chart, Span
from sokhan.language.quantities.values import ValueReader
from sokhan.language.text import Sentence

WHOLE, ORDINAL = "numbers.whole", "numbers.ordinal"
_MISGIVING = {"not", "doubt"}
_YEARS = {"year", "years"}
_PERIODS = {"weeks", "months", "month", "years"}
_OFFSETS = {"then_days", "then_weeks", "then_months", "then_years", "count", "beyond"}
_SETTLING = {*_PERIODS, *_OFFSETS, "year", "days", "moment", "easter"}


class _Said(NamedTuple):
    """A value's own words, which a phrase may surround with others."""

    chunk: Chunk
    slot: str
    kind: str
    start: int
    end: int
    tags: dict[str, str]

    @property
    def value(self) -> object:
        return self.chunk.values.get(self.slot, self.chunk.options.get(self.slot))

    @property
    def is_open(self) -> bool:
        """True of "Friday" and "the 5th", whose week or month may be said apart."""
        return self.kind == "date" and _SETTLING.isdisjoint(self.tags)


class Leftovers:
    """Judges each value by what the cover left beside it."""

    def __init__(
        self, grammar: TaskGrammar, sentence: Sentence, chart: Chart, reader: ValueReader, chunks: list[Chunk]
    ) -> None:
        self._grammar, self._sentence, self._chart, self._reader = grammar, sentence, chart, reader
        self._words, self._chunks, self._context = sentence.words, chunks, grammar.language.context
        self._spoiled: dict[int, set[str]] = {}  # the words of withdrawn values, with their slots

    def withdraw_doubtful(self) -> None:
        values = [said for chunk in self._chunks if chunk.spans or chunk.options for said in self._values(chunk)]
        for said in values:
            if "among" in said.tags and not self._ends_plainly(said):
                said.chunk.values, said.chunk.options, said.chunk.signals = {}, {}, {"filler"}
        # A withdrawn number is left over beside the next, on either side: "two and three fifths".
        for in_order in (values, values[::-1]):
            for said in in_order:
                if said.value is not None and self._is_doubtful(said):
                    said.chunk.withdraw(said.slot)
                    for place in range(said.start, said.end):
                        self._spoiled.setdefault(place, set()).add(said.slot)
            if not self._spoiled:
                break

    def _values(self, chunk: Chunk) -> Iterator[_Said]:
        for span, slot in [*chunk.spans.items(), *(((chunk.start, chunk.end), slot) for slot in chunk.options)]:
            kind = self._grammar.kinds[slot]
            if kind in ("number", "date", "time") and (reading := self._chart.get(KIND_RULES[kind], {}).get(span)):
                yield _Said(chunk, slot, kind, *span, {mark.tag.name: mark.tag.value for mark in reading[1]})

    def _ends_plainly(self, said: _Said) -> bool:
        """`{among=N}` words, such as "now", are a value only at the end of a sentence with at most N unknown words."""
        before = [chunk for chunk in self._chunks if chunk.end <= said.chunk.start]
        after = self._chunks[len(before) + 1 :]
        return (
            sum(chunk.end - chunk.start for chunk in before if chunk.skipped) <= int(said.tags["among"])
            and all("besides" in chunk.signals or _MISGIVING.isdisjoint(chunk.signals) for chunk in before)
            and len(after) <= 1
            and all("filler" in chunk.signals for chunk in after)
        )

    def _is_doubtful(self, said: _Said) -> bool:
        return (
            any(self._is_unread(modifier, said) for modifier in self._modifiers(said))
            or self._is_cut_short(said)
            or (said.kind == "date" and (self._is_contradicted(said) or self._touches_an_offset(said)))
            or ("unanchored" in said.tags and self._has_other_date(said))
        )

    def _modifiers(self, said: _Said) -> Iterator[Span]:
        start, end, words, context, pauses = said.start, said.end, self._words, self._context, self._sentence.pauses
        classes = [said.kind, *["open_date"] * said.is_open]
        figure = ["figure"] * (said.kind != "number")
        while start and words[start - 1] in context.gaps and start not in pauses:
            start -= 1
        if start and start not in pauses:
            counted = ["open_date"] * (
                not said.tags.keys().isdisjoint(("nth", "beyond", "then_days"))
            )  # "the 2nd last"
            for name in classes + counted + figure * (said.slot in said.chunk.needs and said.start in self._figures):
                yield from context.before[name].ending(words, start)
        if end < len(words) and not any(context.harmless.starting(words, end)):
            if said.is_open and any(last == end for _, last in self._chart.get(ORDINAL, ())):
                figure = ["ordinal"]
            countable = (
                end - 1 in self._figures and end not in pauses and ("month" not in said.tags or "year" in said.tags)
            )
            for name in classes + figure * countable:
                for _, last in context.after[name].starting(words, end):
                    # After a pause, one such word is likelier to begin a new clause.
                    if not (end in pauses and last == end + 1) and not (name == "open_date" and self._is_time(last)):
                        yield end, last

    def _is_unread(self, modifier: Span, said: _Said) -> bool:
        start, end = modifier
        if said.chunk.start <= start and end <= said.chunk.end:
            return False
        if any(other is not said.chunk and self._is_read(other, said.slot) for other in self._owners[start:end]):
            return False
        slot = self._grammar.task.slots[said.slot]
        asked = self._grammar.language.normaliser.words(" | ".join((label(said.slot, slot), *slot.ask)))
        askable = (span for place in range(len(asked)) for span in self._context.askable.starting(asked, place))
        return all(asked[first:last] != self._words[start:end] for first, last in askable)

    def _is_read(self, chunk: Chunk, slot: str) -> bool:
        """Whether it gives a value that is more than a guess at this slot, or is a date or time that no slot takes."""
        if chunk.values or chunk.options:
            return bool(chunk.values) or slot not in chunk.needs
        dated = self._is(chunk, "date") or self._is(chunk, "time")
        return dated and not self._is(chunk, "number") and chunk.start not in self._spoiled

    def _is_cut_short(self, said: _Said) -> bool:
        """Whether the value is only part of a run of numbers, or of a code such as 4A."""
        start, end, links, counts = said.start, said.end, self._context.links, said.kind == "number"
        if start == said.chunk.start > 0 and start in self._figures and "weekday" not in said.tags:
            borders = [start, *(first for first, _ in links.ending(self._words, start))]
            if self._is_stuck(said, start, start - 1) or any(self._runs_on(said, at - 1, at, start) for at in borders):
                return True
        if end == said.chunk.end < len(self._words):
            figured = counts or end - 1 in self._figures
            borders = (
                [end, *(last for _, last in links.starting(self._words, end))]
                if figured
                else [end] * (said.is_open or said.kind == "time")
            )
            if self._is_stuck(said, end, end) or any(self._runs_on(said, at, end, at) for at in borders):
                return True
        return said.kind != "date" and any(first < end < last for first, last in self._chart.get(ORDINAL, ()))

    def _is_stuck(self, said: _Said, border: int, place: int) -> bool:
        letter = len(self._words[place]) == 1 and self._words[place].isalpha()
        return letter and border in self._sentence.joins and not self._is_read(self._owners[place], said.slot)

    def _runs_on(self, said: _Said, place: int, first: int, last: int) -> bool:
        """Whether the word at `place` is a number that nothing else takes, with no pause from `first` to `last`."""
        if not 0 <= place < len(self._words) or not self._sentence.pauses.isdisjoint(range(first, last + 1)):
            return False
        other = self._owners[place]
        if said.kind == "date" and self._words[place] in self._grammar.language.articles:
            return False
        # A number beside an unknown word may be about that: "bus 12 five pm", "Friday 2 bags".
        beyond = other.end if place >= said.end else other.start - 1
        if said.kind != "number" and first == last and self._is(other, "number") and self._is_unknown(beyond):
            return False
        if place in self._spoiled and other.skipped:
            counts = said.slot in said.chunk.needs or place in self._figures or self._is(other, "number")
            return counts and said.slot in self._spoiled[place]
        if other.values or not (other.options or other.skipped):
            return False
        if not self._is(other, "number"):
            rival = other.options.keys() == {said.slot} and place in self._figures and self._is(said.chunk, "number")
            signed = first < last and not self._words[first].isalpha()  # "at 4-22"
            return rival or (other.skipped and (signed or self._is_misspelt(self._words[place])))
        return other.skipped or (other.options.keys() == {said.slot} and other.options[said.slot] != said.value)

    def _is_unknown(self, place: int) -> bool:
        is_word = 0 <= place < len(self._words) and self._words[place].isalpha() and place not in self._figures
        return is_word and self._owners[place].skipped

    def _is_misspelt(self, word: str) -> bool:
        language = self._grammar.language
        rare = word.isalpha() and word not in language.common_words and word not in language.ordinary_words
        return rare and extractOne(word, language.counting_words, scorer=OSA.distance, score_cutoff=1) is not None

    def _is_contradicted(self, said: _Said) -> bool:
        """ "Next week, and I think Friday" is not this week's Friday."""
        unsaid = _PERIODS if said.is_open or "days" in said.tags else _YEARS if _YEARS.isdisjoint(said.tags) else ()
        for (start, end), (_, marks) in self._chart.get(PART_OF_DATE, {}).items():
            tags = {mark.tag.name for mark in marks}
            # "May" is seldom a month, and "tomorrow" or "in a week" is seldom qualified from afar.
            bears = (
                start == said.end
                or end == said.start
                or ("loose" not in tags and (said.is_open or "month" in said.tags))
            )
            left_over = bears and not any(self._is_read(chunk, "") for chunk in self._owners[start:end])
            if left_over and not tags.isdisjoint(unsaid) and not self._reader.part_fits(str(said.value), marks):
                return True
        return False

    def _touches_an_offset(self, said: _Said) -> bool:
        """ "May 5 in two years" is one date, and neither of the two that were read."""
        dates = self._chart[KIND_RULES["date"]]
        for border, place in ((said.start, said.start - 1), (said.end, said.end)):
            if 0 <= place < len(self._words) and border not in self._sentence.pauses:
                other = self._owners[place]
                if other is not said.chunk and self._is(other, "date") and not self._is(other, "number"):
                    tags = {*said.tags, *(mark.tag.name for mark in dates[other.start, other.end][1])}
                    if not tags.isdisjoint(_OFFSETS) and "moment" not in tags:
                        return True
        return False

    def _has_other_date(self, said: _Said) -> bool:
        if self._reader.earlier_date(said.slot, self._chart[KIND_RULES["date"]][said.start, said.end][1]):
            return False
        slots = (slot for other in self._chunks if other is not said.chunk for slot in other.values | other.options)
        return self._reader.holds_a_date or any(self._grammar.kinds[slot] == "date" for slot in slots)

    def _is(self, chunk: Chunk, kind: str) -> bool:
        return (chunk.start, chunk.end) in self._chart.get(KIND_RULES[kind], ())

    def _is_time(self, place: int) -> bool:
        """ "Friday after five" only says when on Friday."""
        return any(start <= place < end for start, end in self._chart.get(KIND_RULES["time"], ()))

    @cached_property
    def _owners(self) -> list[Chunk]:
        """By word."""
        return [chunk for chunk in self._chunks for _ in range(chunk.start, chunk.end)]

    @cached_property
    def _figures(self) -> set[int]:
        """The words that are part of a number."""
        spans = (*self._chart.get(WHOLE, ()), *self._chart.get(ORDINAL, ()))
        return {place for start, end in spans for place in range(start, end)}
