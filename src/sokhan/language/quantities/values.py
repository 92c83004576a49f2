"""Slot values from the marks that a language's grammars leave in one sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, lru_cache

from sokhan.language.acts import Prompt
from sokhan.language.nlu.task_grammar import PART_OF_DAY, TaskGrammar
from sokhan.language.parsing.chart import Chart
from sokhan.language.parsing.grammar import Marks
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.quantities.date_figures import splittings
from sokhan.language.quantities.dates import Reckoner
from sokhan.language.quantities.figures import Words, digit_strings, read_digits, read_fields, read_number
from sokhan.language.quantities.times import minutes_on, read_times
from sokhan.task.limits import DateRange, is_within
from sokhan.task.slots import SlotValue

Shares = dict[SlotValue, float]
"""Values, each with its share of the sentence's confidence."""

MAX_MINUTES_ON = 7 * 24 * 60
YEARLESS_SHARE, FIGURE_SHARES = 0.3, (0.6, 0.4)
GREGORIAN_FROM = 1800
_DATED = ("year", "years", "months", "past")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")  # a search may hold a range instead
_BARE_DAY = {"day", "loose", "asked"}
_OPEN = {*_BARE_DAY, "weekday", "exact"}
_SPANS = {"then_days", "then_weeks", "then_months"}


class ValueReader:
    """With no `now`, "in ten minutes" has no value."""

    def __init__(
        self, grammar: TaskGrammar, words: Words, chart: Chart, prompt: Prompt, today: date, now: datetime | None
    ) -> None:
        self._grammar, self._words, self._chart, self._prompt = grammar, words, chart, prompt
        self._today, self._now = today, now
        self._slots = grammar.task.slots
        self._mentioned: dict[str, date | None] = {}

    def meanings(self, slot: str, marks: Marks) -> Shares:
        """What the words may mean, likeliest first. Nothing, if they are impossible or the slot does not take them."""
        settings = self._slots[slot]
        if settings.kind == "list":
            names = (mark for mark in marks if mark.tag.name == "name")
            return {name.tag.value: float(name.inner[0].tag.value) if name.inner else 1.0 for name in names}
        if settings.kind == "yes_no":
            return {bool(settings.typed(marks[0].tag.value)): 1.0}
        if has(marks, "impossible"):
            return {}
        values: Sequence[SlotValue]
        match settings.kind:
            case "number":
                number = read_number(marks, self._words)
                values = [number] if number is not None and settings.takes_number(number) else []
            case "digits":
                values = [each for each in digit_strings(marks, self._words) if settings.length in (None, len(each))]
            case "date":
                limits = self._limits(slot)
                values = [day.isoformat() for day in self._days(slot, marks, limits) if is_within(day, limits)]
                if self._lacks_its_year(slot, marks):
                    return {value: YEARLESS_SHARE / len(values) for value in values}
            case _:
                values = [time for time in self._times(marks) if settings.is_open_at(time)][:1]
        return {value: 1 / len(values) for value in values}

    def days_in_figures(self, slot: str, marks: Marks) -> Shares:
        """The one or two days that a run of figures most plainly is. A full year shows its own calendar."""
        language, limits = self._grammar.language, self._limits(slot)
        own = self._reckoner(marks)
        found: list[tuple[int, date]] = []
        for strain, fields in splittings([read_digits((mark,), self._words) for mark in marks], language.figure_orders):
            reckoner = replace(own, calendar=CALENDARS["gregorian"]) if fields["year"] >= GREGORIAN_FROM else own
            found += [(strain, day) for day in reckoner.days(fields, limits) if is_within(day, limits)]
        days = list(dict.fromkeys(day.isoformat() for strain, day in found if strain == found[0][0]))
        return dict(zip(days, FIGURE_SHARES if len(days) > 1 else (1.0,), strict=False))

    def _lacks_its_year(self, slot: str, marks: Marks) -> bool:
        """A birthday with no year is seldom the latest one."""
        topic = self._grammar.topics.get(slot) if slot in self._grammar.past_slots else None
        return bool(topic and topic.needs_year) and has(marks, "day") and not any(has(marks, each) for each in _DATED)

    def misses_limits(self, slot: str, marks: Marks) -> bool:
        """Of words with no meaning: whether telling the caller what the slot takes would help."""
        if self._slots[slot].kind == "date":
            return not has(marks, "impossible") and bool(self._days(slot, marks, self._limits(slot)))
        return self._slots[slot].bounded

    def part_fits(self, day: SlotValue, marks: Marks) -> bool:
        """Whether part of a date holds of a day."""
        return self._reckoner(marks).fits(date.fromisoformat(str(day)), read_fields(marks, self._words))

    @property
    def holds_a_date(self) -> bool:
        return any(self._grammar.kinds.get(slot) == "date" for slot in self._prompt.held | self._prompt.check)

    def _limits(self, slot: str) -> DateRange:
        task = self._grammar.task
        first, last = self._slots[slot].date_range(self._today)
        from_table = slot in task.searched and not self._slots[slot].min
        return None if from_table else first, last

    def _reckoner(self, marks: Marks) -> Reckoner:
        language = self._grammar.language
        calendar = next((mark.tag.value for mark in marks if mark.tag.name == "calendar"), language.calendar)
        return Reckoner(self._today, CALENDARS[calendar], language.week_starts)

    def _days(self, slot: str, marks: Marks, limits: DateRange) -> Sequence[date]:
        fields, reckoner = read_fields(marks, self._words), self._reckoner(marks)
        if "moment" in fields:
            return [moment.date()] if (moment := self._moment(fields)) else []
        if first := self.earlier_date(slot, marks):
            said = tuple(fields.items())
            too_soon = fields.keys() <= _SPANS and all(day < first for day in _days(reckoner, said, limits))
            if too_soon or fields.keys() <= _OPEN or "unanchored" in fields:
                return _days(replace(reckoner, today=first), said, limits)
        if "anchored" in fields:  # "the same day", with none to be the same as
            return []
        if "day" in fields and fields.keys() <= _BARE_DAY and (other := self._mentioned_date(slot)):
            return _days(reckoner.beside(other), tuple(fields.items()), (None, None))
        return _days(reckoner, tuple(fields.items()), limits)

    def earlier_date(self, slot: str, marks: Marks) -> date | None:
        """What "back on Monday" is reckoned from: the day of leaving, as this sentence or the call has given it."""
        if not (other := self._grammar.earlier_dates.get(slot)):
            return None
        readings = self._chart.get(self._grammar.value_rules[other], {})
        start = min((mark.start for mark in marks if mark.end), default=0)
        before = sorted((span for span in readings if span[1] <= start), key=lambda span: (span[0], -span[1]))
        firm = (readings[span][1] for span in before if not has(readings[span][1], "asked"))
        said = (day for each in firm for day in self.meanings(other, each))
        day = next(said, (self._prompt.held | self._prompt.check).get(other))
        return date.fromisoformat(str(day)) if day else None

    def _mentioned_date(self, slot: str) -> date | None:
        """What lends its month to a bare day: the sentence's first date with a month, or else the one said back."""
        if slot not in self._mentioned:
            readings = self._chart.get(self._grammar.value_rules[slot], {})
            in_order = (readings[span][1] for span in sorted(readings, key=lambda span: (span[0], -span[1])))
            named = (day for marks in in_order if has(marks, "month") for day in self.meanings(slot, marks))
            day = next(named, self._prompt.check.get(slot))
            is_day = isinstance(day, str) and _ISO_DATE.fullmatch(day)
            self._mentioned[slot] = date.fromisoformat(str(day)) if is_day else None
        return self._mentioned[slot]

    def _times(self, marks: Marks) -> list[str]:
        fields = read_fields(marks, self._words)
        if "moment" in fields:
            return [f"{moment:%H:%M}"] if (moment := self._moment(fields)) else []
        padded = any(mark.tag.name in ("hour", "figures") and self._words[mark.start][0] == "0" for mark in marks)
        if "figures" in fields:  # 930
            fields["hour"], fields["minute"] = divmod(fields.pop("figures"), 100)
        named = any(mark.tag.name == "hour" and mark.tag.value for mark in marks)  # noon
        takes_part = 1 <= fields.get("hour", 0) <= 12 and not (padded or named)
        return (takes_part and read_times(self._part_of_day | fields, padded)) or read_times(fields, padded)

    @cached_property
    def _part_of_day(self) -> dict[str, int]:
        """ "Tomorrow evening, at seven", where the sentence names just one."""
        spans = self._chart.get(PART_OF_DAY, {})
        longest = {end: marks for (_, end), (_, marks) in sorted(spans.items(), reverse=True)}
        outer = [marks for end, marks in longest.items() if not any(first < end < last for first, last in spans)]
        parts = {read_fields(marks, self._words).get("around") for marks in outer} - {None}
        return {"around": around} if len(parts) == 1 and (around := parts.pop()) is not None else {}

    def _moment(self, fields: dict[str, int]) -> datetime | None:
        if self._now is None or abs(minutes := minutes_on(fields)) > MAX_MINUTES_ON:
            return None
        return (self._now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(self._now.tzinfo)


@lru_cache(maxsize=4096)  # the same few dates come up in call after call
def _days(reckoner: Reckoner, fields: tuple[tuple[str, int], ...], limits: DateRange) -> Sequence[date]:
    return reckoner.days(dict(fields), limits)


def has(marks: Marks, name: str) -> bool:
    return name in [mark.tag.name for mark in marks]
