"""Whether words that need some context to be a date, such as "the 3rd", have it although none was asked for."""

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED, FIRM, LOOSE, Chunk
from sokhan.language.nlu.cues import is_pending
from sokhan.language.nlu.task_grammar import ACTS, KIND_RULES, PHRASES, TaskGrammar
from sokhan.language.parsing.chart import Chart
from sokhan.language.parsing.grammar import Marks
from sokhan.language.quantities.values import ValueReader, has
from sokhan.language.text import Sentence

_PLACED_IN_TIME = ("year", "years", "days", "backwards", "past")


class DateContext:
    def __init__(
        self, grammar: TaskGrammar, sentence: Sentence, chart: Chart, prompt: Prompt, reader: ValueReader
    ) -> None:
        self._grammar, self._words, self._chart = grammar, sentence.words, chart
        self._prompt, self._reader = prompt, reader

    def is_led(self, slot: str, start: int, marks: Marks) -> bool:
        """Whether a date that needs a cue has one: "on the 3rd", or "back the next day"."""
        grammar = self._grammar
        if has(marks, "moment"):
            return self.is_soon(slot, marks)
        if slot not in grammar.date_slots or slot in grammar.past_slots or grammar.task.grammar is not None:
            return False
        if need_of(marks) != LOOSE:
            return self.counts_on(slot, marks)
        pending = is_pending(grammar.task, slot, self._prompt)
        return pending or any(grammar.language.topics.day_leads.ending(self._words, start)) or self._opens_range(marks)

    def _opens_range(self, marks: Marks) -> bool:
        joints = self._grammar.language.topics.range_joints.starting(self._words, max(mark.end for mark in marks))
        return not {end for _, end in joints}.isdisjoint(start for start, _ in self._chart.get(KIND_RULES["date"], ()))

    def is_soon(self, slot: str, marks: Marks) -> bool:
        """ "In an hour" is the day and the time of a form that lacks both, unless the caller is to ring back then."""
        timed = self._grammar.day_and_time
        leaving = f"{ACTS}.bye" in self._chart
        return slot in timed and need_of(marks) == LOOSE and not leaving and self._prompt.held.keys().isdisjoint(timed)

    def counts_on(self, slot: str, marks: Marks) -> bool:
        """True of "a week later" for the way back, once the day of leaving is known."""
        return has(marks, "unanchored") and self._reader.earlier_date(slot, marks) is not None

    def is_a_length(self, marks: Marks) -> bool:
        """True of "two days from the 5th" and "for two days from today", where a slot counts days."""
        border = next(mark.start for mark in marks if mark.tag.name == "lasting")
        counts = (slot for slot, kind in self._grammar.kinds.items() if kind == "number")
        starts = [start for slot in counts for start, end in self._chart.get(f"{PHRASES}.{slot}", ()) if end == border]
        return any(start < marks[0].start or not has(marks, "days") for start in starts)

    def leads_to_a_day(self, word: Chunk) -> bool:
        """True of the "until" in "from the 3rd until the 9th"."""
        dated = any(start == word.end for start, _ in self._chart.get(KIND_RULES["date"], ()))
        return dated and any(self._grammar.language.topics.day_leads.ending(self._words, word.end))

    def is_for_days_ahead(self, slot: str, marks: Marks) -> bool:
        """A day that is too far off to travel on is not last year's, and so a date of birth."""
        grammar = self._grammar
        if slot not in grammar.past_slots or len(grammar.past_slots) == len(grammar.date_slots):
            return False
        in_question = slot in self._prompt.ask or [*self._prompt.check] == [slot] or f"{PHRASES}.{slot}" in self._chart
        return not in_question and not any(mark.tag.name in _PLACED_IN_TIME for mark in marks)


def need_of(marks: Marks) -> int:
    names = [mark.tag.name for mark in marks]
    return ASKED if "asked" in names else LOOSE if "loose" in names else FIRM
