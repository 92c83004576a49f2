"""All that a task's line can say, found by having its NLG word every prompt."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, combinations, islice, permutations, product
from math import lcm
from string import ascii_uppercase
from typing import get_args

from sokhan.language.acts import Ending, Note, Prompt
from sokhan.language.nlu.task_grammar import label
from sokhan.language.pack import load_language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.search.prompts import prompter_for
from sokhan.language.wording.segments import Segment
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.language.wording.terms import worded
from sokhan.speech.tts.spelling import Speller
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.task.form import FormTask
from sokhan.task.lookups import lookups_of
from sokhan.task.search import Cell, TableField
from sokhan.task.slots import Slot, SlotValue

VALUE, NUMBER, DIGITS, REFERENCE = GAPS = "\ue000\ue001\ue002\ue003"
"""Characters of no script, which stand in a sentence for what varies."""
SAMPLES: dict[str, SlotValue] = {
    "list": "sample",
    "text": "sample",
    "number": 2,
    "digits": "00",
    "date": "2000-01-01",
    "time": "11:11",
    "yes_no": True,
    "name": "Sample",
    "code": "A0",
}

_GAP_OF = {"number": NUMBER, "digits": DIGITS, "reference": REFERENCE}
_NOTES: list[Note] = [
    "greeting",
    "not_understood",
    "help",
    "help_alone",
    "restart",
    "repair",
    "unsure",
    "resumed",
    "one_moment",
    "no_answer",
    "no_other_answer",
    "take_your_time",
    "welcome",
]
_LOOKUP_NOTES: list[Note] = ["not_accepted", "unavailable", "too_many_tries"]
_DATE_LIMITS = ("range", "past", "future", "too_early", "too_late")
_MOST_VARIANTS, _MOST_FORMS = 60, 100
_YEARS_BACK, _YEARS_AHEAD = 110, 20


class Repertoire:
    """A form's. `line_repertoire.repertoires_of` gives those of any task or line."""

    def __init__(self, task: FormTask) -> None:
        self._task, self._prompter, self._language = task, prompter_for(task), load_language(task.language)
        self._columns: Mapping[str, Slot | TableField] = task.slots
        self._worded, self._books = worded(task), True

    def sentences(self) -> Iterator[str]:
        """Every wording of every prompt, with one of `GAPS` in the place of each value."""
        samples = self._samples()
        prompts = [*self._prompts(samples)]
        others = self._other_samples()
        for rank in range(max(map(len, others.values()), default=0)):
            changed = {name: values[rank] for name, values in others.items() if rank < len(values)}
            prompts += filter(_says_values, self._prompts(samples | changed))
        prompts += self._read_backs(samples, others) if self._books else ()
        if names := tuple(name for name, slot in self._task.slots.items() if slot.kind == "name"):
            prompts += [replace(prompt, spelt=names) for prompt in prompts if not prompt.check.keys().isdisjoint(names)]
        if facts := self._sample_facts():
            prompts += [replace(prompt, facts=facts) for prompt in prompts]
        variants = range(self._variants())
        for prompt in prompts:
            yield from (with_gaps(self._prompter.utter(prompt, variant).segments) for variant in variants)
        yield from self._templates()
        yield from (with_gaps(self._prompter.knowing(facts).utter_fact(name, (), {}).segments) for name in facts)
        if self._books:
            yield with_gaps(self._prompter.utter_reference("0").segments)
        for request in self._task.side_requests.values():
            yield from (PLACEHOLDER.sub(VALUE, answer) for answer in request.answer)

    def listed_values(self) -> Iterator[tuple[str, bool]]:
        """Each value that is said as a whole, and whether it is private."""
        for slot in self._task.slots.values():
            yield from ((entry.value, slot.private or getattr(slot, "identifies", False)) for entry in slot.values)

    def figure_words(self, speller: Speller) -> Iterator[str]:
        """The words that the task's numbers, dates, times and references are put together from."""
        language, spoken = self._language, load_spoken_language(self._task.language)
        kinds = {column.kind for column in self._columns.values()}
        rounds = [times * scale + rest for scale in spoken.scales for times in (1, 2) for rest in (0, 1)]
        most = max(9, self._largest_number())
        for number in sorted({number for number in (*range(1000), *rounds) if number <= most}):
            yield from speller.number(number)
        if self._task.backend or not kinds.isdisjoint({"code", "name"}):  # a backend's reference may have letters
            yield from (word for letter in ascii_uppercase for word in speller.characters(letter))
        if "name" in kinds:
            yield from spoken.letters.values()
        if "date" in kinds:
            now = CALENDARS[language.calendar].from_date(date.today())[0]
            for index, year in enumerate(range(now - _YEARS_BACK, now + _YEARS_AHEAD)):
                weekday, month = (names[index % len(names)] for names in (language.weekdays, language.months))
                yield from speller.date(weekday, index % len(spoken.days) + 1, month, year)
        if "time" in kinds:
            for minute in range(60):
                yield from speller.time(minute % 13, minute, speller.periods[minute % len(speller.periods)])

    def _samples(self) -> dict[str, SlotValue]:
        return {name: _sample(column) for name, column in self._columns.items()}

    def _other_samples(self) -> dict[str, list[SlotValue]]:
        """For each slot or column, the values that are worded otherwise. A word after 1 may turn singular."""
        others = {name: list[SlotValue]([1] * _may_be_one(column)) for name, column in self._columns.items()}
        for name, slot in self._task.slots.items():
            others[name] += [False] * (slot.kind == "yes_no") + [(), ("sample",)] * slot.several
            others[name] += [0] * (slot.kind == "number" and slot.takes_number(0))
        return others

    def _read_backs(self, samples: dict[str, SlotValue], others: dict[str, list[SlotValue]]) -> Iterator[Prompt]:
        """The words between two values depend on the slots that are left out there, or said with no value."""
        ways: dict[str, list[SlotValue | None]] = {
            name: [
                samples[name],
                *(each for each in others[name] if not each),
                *[None] * bool(slot.optional or slot.when),
            ]
            for name, slot in self._task.slots.items()
        }
        singly = ({name: way} for name in ways for way in ways[name][1:])
        together = (dict(zip(ways, chosen, strict=True)) for chosen in islice(product(*ways.values()), 1, _MOST_FORMS))
        for changed in chain(singly, together):
            check = {name: value for name, value in (samples | changed).items() if value is not None}
            yield from (Prompt(kind, check=check) for kind in ("read_back", "completed"))

    def _sample_facts(self) -> dict[str, Cell]:
        """A lookup may bring one for any placeholder, in this task or in the one that led into it."""
        if not (any(lookups_of(self._task)) or self._task.part_of):
            return {}
        named = {name for wordings in self._wordings() for wording in wordings for name in PLACEHOLDER.findall(wording)}
        usual = {
            name
            for wordings in self._language.prompts.values()
            for each in wordings
            for name in PLACEHOLDER.findall(each)
        }
        return dict.fromkeys(named - usual - {"", *self._columns}, "sample")

    def _largest_number(self) -> int:
        return max((slot.number_range[1] for slot in self._task.slots.values() if slot.kind == "number"), default=0)

    def _wordings(self) -> Iterator[Sequence[str]]:
        yield from (*self._language.prompts.values(), *self._task.prompts.values(), self._task.read_back)
        for slot in self._worded.slots.values():
            yield from (slot.ask, slot.confirm, slot.echo, slot.choose)

    def _variants(self) -> int:
        """How many turns of the wordings bring every one round."""
        counts = [len(wordings) for wordings in self._wordings() if wordings]
        return min(lcm(*counts), max(_MOST_VARIANTS, *counts))

    def _prompts(self, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        task, names = self._task, list(self._task.slots)
        plain = Prompt("ask", (names[0],))
        yield from self._questions(plain, values)
        yield from (replace(plain, note=note) for note in _NOTES)
        yield replace(plain, way_out=True)
        yield Prompt("leave", note="cannot_undo")
        yield from (Prompt(kind) for kind in get_args(Ending) if kind not in ("completed", "pending", "call_back"))
        if "keypad" in task.actions:
            yield Prompt("confirm", check={names[0]: values[names[0]]}, keypad=True)
            yield Prompt("choose", plain.ask, choices=(values[names[0]],) * 2, keypad=True)
            yield from (Prompt("ask", (name,), keypad=True) for name, slot in task.slots.items() if slot.keyable)
        if task.backend:
            yield Prompt("pending", check=values)
            yield replace(plain, note="refused")
        if any(lookups_of(task)):
            yield from (Prompt("retry", note=note) for note in _LOOKUP_NOTES)
        if task.part_of:
            yield from (replace(plain, note="as_before"), Prompt("change", note="repair"))
        yield from self._hints(plain, values)
        yield from self._dictation(values)

    def _questions(self, plain: Prompt, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        task, names = self._task, list(self._task.slots)
        for name in names:
            yield Prompt("ask", (name,))
            if task.slots[name].optional:
                yield Prompt("ask", (name,), wanted=True)
        if "ask_several" in task.actions:
            asked = [name for name in names if getattr(task.slots[name], "asked", True)]
            yield from (Prompt("ask", pair) for pair in combinations(asked, 2))
        if self._books:
            yield Prompt("read_back", check=values)
            yield Prompt("read_back", check=values, brief=True)
            yield Prompt("completed", check=values)
        for pair in combinations(names, 2) if task.part_of and "echo" in task.actions else ():
            yield replace(plain, check={name: values[name] for name in pair})
        for name in names:
            value = values[name]
            yield replace(plain, check={name: value})  # also the answer to "which day was that?"
            if "confirm" in task.actions:
                yield Prompt("confirm", check={name: value})
            if "choose" in task.actions and task.slots[name].kind != "yes_no" and not task.slots[name].several:
                yield Prompt("choose", (name,), choices=(value, value))

    def _hints(self, plain: Prompt, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        """Why a value was not taken."""
        task = self._task
        for constraint in task.constraints:
            pair = constraint.differ or constraint.in_order or ()
            yield replace(plain, note="differ" if constraint.differ else "in_order", about=pair)
        for name, slot in task.slots.items():
            if slot.kind == "number" or slot.hours:
                yield replace(plain, note="range", about=(name,))
            if slot.kind == "time":
                yield replace(plain, note="past", about=(name,))
            if slot.optional:
                yield replace(plain, note="left_out")
            elif slot.several:
                yield replace(plain, note="one_or_more", about=(name,))
        for pair in permutations(task.slots, 2):
            if task.slots[pair[0]].kind == task.slots[pair[1]].kind != "yes_no":
                yield replace(plain, note="which", about=pair, unplaced=(values[pair[0]], values[pair[1]]))

    def _dictation(self, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        for name, slot in self._task.slots.items():
            notes: dict[Note, object] = {
                "so_far": slot.kind in ("code", "digits"),
                "spell": slot.kind in ("code", "name"),
                "length": slot.kind == "digits" and (slot.length or slot.check),
                "pattern": slot.kind == "code",
                "invalid": slot.check,
                "too_long": slot.kind == "text",
            }
            for note in filter(notes.get, notes):
                yield Prompt("ask", (name,), note=note, about=(name,), unplaced=(values[name],) * (note == "so_far"))

    def _templates(self) -> Iterator[str]:
        """Those that no one prompt stands for: the days in a date's limits move, and so does which of them is said."""
        wordings = [*chain(*(self._task.prompts.get(note) or self._language.prompts[note] for note in _DATE_LIMITS))]
        for name, slot in self._worded.slots.items():
            if slot.kind == "date":
                yield from (PLACEHOLDER.sub(VALUE, each.replace("{label}", label(name, slot))) for each in wordings)


def with_gaps(segments: Iterable[Segment]) -> str:
    return "".join(each.text if each.kind == "wording" else _GAP_OF.get(each.kind, VALUE) for each in segments)


def _sample(column: Slot | TableField) -> SlotValue:
    return ("sample",) * 3 if isinstance(column, Slot) and column.several else SAMPLES[column.kind]


def _may_be_one(column: Slot | TableField) -> bool:
    return column.kind == "number" and (isinstance(column, TableField) or column.number_range[0] <= 1)


def _says_values(prompt: Prompt) -> bool:
    return bool(prompt.check or prompt.choices or prompt.unplaced or prompt.offer) and not prompt.keypad
