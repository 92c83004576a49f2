"""NLG below the sentence: a value, the phrase that tells its slot, and the summary of several."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import pairwise

from sokhan.language.pack import load_language
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.wording.filling import Fields, fill
from sokhan.language.wording.fitting import named_in
from sokhan.language.wording.segments import Segment, SegmentKind, Segments, joined, text_of
from sokhan.language.wording.slot_names import load_slot_names
from sokhan.language.wording.terms import Terms, has_own_words, speaks_for_itself, terms_of
from sokhan.language.wording.written import Writer
from sokhan.task.form import FormTask
from sokhan.task.search import Cell
from sokhan.task.slots import SlotValue

Said = Cell | SlotValue
Templates = Mapping[str, Sequence[str]]

_SEGMENT_KINDS: dict[str, SegmentKind] = {kind: kind for kind in ("number", "digits", "date", "time", "name", "code")}


class Phraser:
    _facts: Mapping[str, Segments] = {}
    _spelt: Collection[str] = ()
    _unchanged: Collection[str] = ()

    def __init__(self, task: FormTask, defaults: Templates | None = None) -> None:
        """`defaults` stand in place of the language's own."""
        self._task = task
        self._language = load_language(task.language)
        self._writer = Writer(self._language)
        self._digits = self._writer.digits
        within_a_line = load_routing_pack(task.language).prompts if task.part_of else {}
        self._defaults = {**self._language.prompts, **within_a_line, **(defaults or {})}
        self._own = {name: given for name, given in task.prompts.items() if given}
        self._templates = self._defaults | self._own
        self._read_terms = cache(lambda: terms_of(task))  # shared with its copies
        self._complete = bool(task.subtasks) or all(has_own_words(task, name) for name in task.slots)
        # A task's own templates were written round these, as "How many {label}?" was round "seats".
        self._written_labels = {name: slot.label or name.replace("_", " ") for name, slot in task.slots.items()}
        self._labels = dict(self._written_labels)
        if not self._complete:
            self._labels = {name: terms.label for name, terms in self._terms.items()}

    def value(self, slot: str, value: Said) -> str:
        """A value as the line says it."""
        return text_of(self.value_segments(slot, value))

    def phrase(self, slot: str, value: Said) -> str:
        """The value with enough words around it to tell its slot: "from Tehran"."""
        return text_of(self.phrase_segments(slot, value))

    def value_segments(self, slot: str, value: Said) -> Segments:
        kind = self._task.slots[slot].kind
        if isinstance(value, tuple | list):
            items = [self._said(kind, item, slot) for item in value] or [self._plain("none")]
            return tuple(each._replace(slot=slot) for each in self._listing(items, self._language.last_comma))
        if kind == "yes_no":
            words = self._side(slot, bool(value)) or self._templates["true" if value else "false"][0]
            return (Segment(words, slot=slot, value=value),)
        if kind == "name" and slot in self._spelt:
            return self._with_spelling(slot, str(value))
        if kind == "date" and not (self._complete or self._terms[slot].weekday):
            return (Segment(self._writer.date(date.fromisoformat(str(value)), weekday=False), "date", slot, value),)
        return self._said(kind, value, slot)

    def phrase_segments(self, name: str, value: Said) -> Segments:
        slot, said = self._task.slots[name], self.value_segments(name, value)
        if slot.kind == "yes_no":
            return said if self._side(name, bool(value)) else self._labelled("yes_no_value", name, said)
        if none := self._none(name, value):
            return none
        if slot.phrases:
            return self._fill(slot.phrases[0], {"": said})
        if speaks_for_itself(self._task, name):
            return said
        return self._default_phrase(name, said)

    @property
    def _terms(self) -> dict[str, Terms]:
        return self._read_terms()

    def _with_spelling(self, slot: str, name: str) -> Segments:
        new = [word for word in name.split() if word not in self._unchanged] or name.split()
        words = (" ".join(filter(str.isalpha, word.upper())) for word in new)
        letters = joined(self._language.comma, [(Segment(word, "code", slot),) for word in words if word])
        said = self._plain("spelt", value=self._said("name", name, slot), letters=letters)
        return tuple(each._replace(slot=slot) for each in said)  # one mask hides it all, and its length too

    def _default_phrase(self, name: str, said: Segments) -> Segments:
        around = self._terms[name].around if "value" not in self._own else None
        return self._fill(around, {"": said}) if around else self._labelled("value", name, said)

    def _has_phrase(self, name: str) -> bool:
        """Whether its values are said with more to tell the slot than its label."""
        slot = self._task.slots[name]
        return bool(slot.phrases or speaks_for_itself(self._task, name) or self._terms[name].marks_its_slot)

    def _none(self, name: str, value: Said) -> Segments:
        """ "No children", where that is how the language says it. A task's own phrase for a plain count stands."""
        slot = self._task.slots[name]
        is_plain = slot.default is None and not slot.several
        if value not in (0, (), []) or (is_plain and (slot.phrases or "value" in self._own)):
            return ()
        if slot.private and not slot.several:  # a masked transcript must read the same whatever the count
            return ()
        words = self._terms[name].none or (slot.several and text_of(self._labelled("no_value", name, ())))
        return (Segment(words, slot=name, value=0 if value == 0 else None),) if words else ()

    def _side(self, name: str, value: bool) -> str | None:
        slot, terms = self._task.slots[name], self._terms[name]
        yes, no = slot.yes or terms.yes, slot.no or terms.no
        this, other = (yes, no) if value else (no, yes)
        return this[0] if this else text_of(self._plain("other_side", value=other[0])) if other else None

    def _summary(self, values: Mapping[str, Said]) -> Segments:
        """In the order that a person tells it: where, when, how many, for whom."""
        names = [name for name in self._task.slots if name in values]
        if "value" in self._own:
            return joined(self._language.comma, [self.phrase_segments(name, values[name]) for name in names])
        summary: Segments = ()
        names.sort(key=lambda name: self._terms[name].rank)
        for before, name in pairwise(["", *names]):
            if before and (around := self._running_on(before, name)):
                said = self._fill(around, {"": self.value_segments(name, values[name])})
                summary = joined(" ", [summary, said])
            else:
                summary = joined(self._language.comma, [summary, self._among_others(name, values[name])])
        return summary

    def _running_on(self, before: str, name: str) -> str | None:
        """Its phrase, if that needs no pause: "from Tehran to Shiraz", "leaving on Friday at 9:00 am"."""
        first, second = self._in_a_summary(before), self._in_a_summary(name)
        if not (first and second and self._terms[name].rank == self._terms[before].rank + 1):
            return None
        if (self._task.slots[before].kind, self._task.slots[name].kind) == ("date", "time"):
            return second.removeprefix(f"{first.split()[0]} ") if len(second.split()) > 2 else second
        return second if self._terms[name].runs_on else None

    def _in_a_summary(self, name: str) -> str | None:
        bare = "{}" if speaks_for_itself(self._task, name) else None
        return next(iter(self._task.slots[name].phrases), None) or self._terms[name].around or bare

    def _among_others(self, name: str, value: Said) -> Segments:
        if speaks_for_itself(self._task, name) and (around := self._in_a_summary(name)):
            return self._fill(around, {"": self.value_segments(name, value)})
        return self.phrase_segments(name, value)

    def _values(self, values: Mapping[str, Said]) -> dict[str, Segments]:
        return {slot: self.value_segments(slot, value) for slot, value in values.items()}

    def _said(self, kind: str, value: Cell, slot: str | None = None) -> Segments:
        return (Segment(self._writer.value(kind, value), _SEGMENT_KINDS.get(kind, "text"), slot, value),)

    def _fact(self, name: str, fact: object) -> Segments:
        """Whatever it is, a backend wrote it, and it may quote a private value."""
        text = self._templates["true" if fact else "false"][0] if isinstance(fact, bool) else self._writer.fact(fact)
        return (Segment(text, "free", fact=name),)

    def _labelled(self, template: str, name: str, said: Segments) -> Segments:
        label = self._label_in(template, self._labels[name])
        return self._plain(template, label=label, value=said)

    def _label_in(self, template: str, label: str) -> str:
        return self._as_written.get(label, label) if template in self._own else label

    @cached_property
    def _as_written(self) -> dict[str, str]:
        """Each label as the task's own templates have it, unless that would be a word of another language."""
        written = {self._labels[name]: label for name, label in self._written_labels.items()}
        is_foreign = not self._complete and load_slot_names(self._task.language).names_in
        return {label: given for label, given in written.items() if not (is_foreign and given.isascii())}

    def _listing(self, items: Sequence[Segments], last: str) -> Segments:
        return joined(last, [joined(self._language.comma, items[:-1]), items[-1]])

    def _plain(self, name: str, **fields: str | Segments) -> Segments:
        """A phrase from one of the templates that have no variants."""
        template, known = self._templates[name][0], {**self._facts, **fields}
        return self._fill(template if named_in(template) <= known.keys() else self._defaults[name][0], known)

    def _fill(self, template: str, fields: Fields) -> Segments:
        return fill(template, fields, self._language.after_one)
