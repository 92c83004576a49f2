"""NLG of one sentence: picks a template's variant that can be said, and fills it with values and facts."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from copy import copy
from datetime import date
from functools import cached_property
from itertools import product
from typing import Self

from sokhan.language.wording.filling import Fields, capitalised, continuing
from sokhan.language.wording.fitting import before_the_question, fitted, named_in, with_parts
from sokhan.language.wording.phrasing import Phraser, Said
from sokhan.language.wording.segments import Segment, Segments, text_of
from sokhan.language.wording.slot_names import load_slot_names
from sokhan.task.search import Cell

MOST_HEADING_WORDS = 8

_REST = " rest"  # a placeholder that no slot or fact can be named


class SentenceMaker(Phraser):
    def knowing(self, facts: Mapping[str, Cell], spelt: Collection[str] = (), unchanged: Collection[str] = ()) -> Self:
        """One whose templates may use these facts too, and that spells out the names in the slots `spelt`, but for
        their `unchanged` words.

        A fact that has a slot's name is not used: the name stands for the slot's value, or for none.
        """
        usable = (name for name in facts if name.isidentifier() and name not in self._labels)
        said = {name: self._fact(name, facts[name]) for name in usable if facts[name] is not None}
        knowing = copy(self)
        knowing._facts = {**self._facts, **{name: fact for name, fact in said.items() if text_of(fact)}}
        knowing._spelt, knowing._unchanged = spelt, unchanged
        return knowing

    def answer(self, wordings: Sequence[str], values: Mapping[str, Said], variant: int) -> Segments:
        """A side request's. Empty if no wording can be said whole, as half an answer could mislead."""
        fields = self._values({name: value for name, value in values.items() if name in self._labels})
        template = self._whole(wordings, fields.keys(), variant, self._idle(values))
        return self._fill(template, {**self._facts, **fields}) if template else ()

    def _word(self, name: str, fields: Fields, variant: int, slot: str | None = None) -> Segments:
        own = getattr(self._task.slots[slot], name) if slot else ()
        for wordings in (own, self._own.get(name, ())):
            if wordings and (said := self._own_sentence(wordings, fields, variant)):
                return said
        return self._default_sentence(name, fields, variant)

    def _default_sentence(self, name: str, fields: Fields, variant: int) -> Segments:
        wordings = self._defaults[name] if name in self._own else self._templates[name]
        return self._sentence(wordings[variant % len(wordings)], fields)

    def _own_sentence(self, wordings: Sequence[str], fields: Fields, variant: int) -> Segments:
        """Empty if, for lack of a fact, no wording can say all that it is there to say."""
        known = fields.keys()
        variants = [*zip(_from(variant, wordings), self._in_turn(wordings, known, variant), strict=True)]
        for may_cut, (written, template) in product((False, True), variants):
            short = self._fitted(template, known)
            if short and (may_cut or short == template) and named_in(written) & known <= named_in(short):
                labels = {
                    key: self._as_written.get(part, part) for key, part in fields.items() if isinstance(part, str)
                }
                return self._sentence(short, {**fields, **labels})
        return ()

    def _about_form(self, name: str, values: Mapping[str, Said], variant: int) -> Segments:
        """A closing, or any other sentence that may name each slot."""
        own, _ = self._own_about_form(self._own.get(name, ()), values, variant)
        return self._sentence(own, self._form_fields(own, values)) if own else self._default_sentence(name, {}, variant)

    def _read_back(self, values: Mapping[str, Said], variant: int) -> Segments:
        """Says each value that will be submitted, whatever its template names."""
        name = "judgement" if self._task.ending == "judgement" else "read_back"
        template, is_whole = self._own_about_form(self._task.read_back or self._own.get(name, ()), values, variant)
        if not template:
            wordings = self._defaults[name] if self._told(values) else self._templates["read_back_nothing"]
            template, is_whole = wordings[variant % len(wordings)], False
        said = self._with_the_rest(template, self._form_fields(template, values), values)
        if is_whole or not self._heading:
            return said
        # The sentence that was lost may have been the one to say what is being agreed to.
        going_on = continuing(said) if said[0].kind == "wording" else said
        return self._word("read_back_task", {"task": (Segment(self._heading),), "read_back": going_on}, variant)

    def _own_about_form(self, wordings: Sequence[str], values: Mapping[str, Said], variant: int) -> tuple[str, bool]:
        """The template to say, if any can be, and whether it has lost only what does not apply."""
        known, idle = {*values, *(("summary",) if self._told(values) else ())}, self._idle(values)
        for template in self._in_turn(wordings, known, variant, idle):
            short = self._fitted(template, known)
            if short and named_in(template) - named_in(short) <= self._labels.keys() - known:
                return short, True
        cut = (self._fitted(each, known, not self._heading) for each in self._in_turn(wordings, known, variant, idle))
        return next(filter(None, cut), ""), False

    def _form_fields(self, template: str, values: Mapping[str, Said]) -> Fields:
        summary = {"summary": self._summary(self._told(values))} if "summary" in named_in(template) else {}
        return summary | self._values({name: values[name] for name in named_in(template) & values.keys()})

    def _with_the_rest(self, template: str, fields: Fields, values: Mapping[str, Said]) -> Segments:
        """The template's sentences, and before its question one for the values that it does not tell."""
        named, slots = named_in(template), self._task.slots
        if named >= values.keys() or ("summary" in named and "summary" not in slots):
            return self._sentence(template, fields)
        by_facts = {name for name, slot in slots.items() if slot.lookup and not named.isdisjoint(self._facts)}
        conditions = (self._task.conditions(name) for name in named & slots.keys())
        implied = {
            other
            for each in conditions
            for other, held in each.items()
            if slots[other].kind == "yes_no" and len(held) == 1
        }
        told = named | by_facts | implied | self._idle(values)
        if not (rest := self._summary({name: value for name, value in values.items() if name not in told})):
            return self._sentence(template, fields)
        return self._sentence(before_the_question(template, f"{{{_REST}}}."), {**fields, _REST: _opening(rest)})

    def _idle(self, values: Mapping[str, Said]) -> set[str]:
        """The slots that hold a default of nothing: 0, no, or no items."""
        slots = self._task.slots
        empty = (name for name, value in values.items() if not value and name in slots)
        return {
            name for name in empty if slots[name].default is not None and not slots[name].default_value(date.today())
        }

    def _told(self, values: Mapping[str, Said]) -> Mapping[str, Said]:
        """Less the defaults of nothing, but for a count: "no children" lets a caller notice that theirs were missed."""
        idle = {name for name in self._idle(values) if not (values[name] == 0 and self._terms[name].none)}
        return {name: value for name, value in values.items() if name not in idle} if idle else values

    def _whole(
        self, wordings: Sequence[str], known: Set[str], variant: int, idle: Set[str] = frozenset()
    ) -> str | None:
        """The first wording that lacks nothing."""
        sayable = {*known, *self._facts}
        return next((each for each in self._in_turn(wordings, known, variant, idle) if named_in(each) <= sayable), None)

    def _in_turn(
        self, wordings: Sequence[str], known: Set[str], variant: int, idle: Set[str] = frozenset()
    ) -> Iterator[str]:
        """From the one whose turn it is, each without the bracketed parts that have nothing to say."""
        for template in _from(variant, wordings):
            has_parts = "[" in template and self._has_parts
            yield with_parts(template, {*known, *self._facts} - idle) if has_parts else template

    def _fitted(self, template: str, known: Set[str], keep_statements: bool = False) -> str:
        if not (missing := named_in(template) - known - self._facts.keys()):
            return template
        links = load_slot_names(self._task.language).links
        return fitted(template, missing, missing - self._labels.keys(), links, keep_statements)

    def _sentence(self, template: str, fields: Fields) -> Segments:
        return _opening(self._fill(template, {**self._facts, **fields} if self._facts else fields))

    @cached_property
    def _has_parts(self) -> bool:
        """Where nothing can be missing, brackets have no work to do, and are ordinary text."""
        task = self._task
        varies = any(slot.has(key) for slot in task.slots.values() for key in ("when", "optional", "default", "lookup"))
        return varies or bool(task.part_of or task.subtasks) or any(side.lookup for side in task.side_requests.values())

    @cached_property
    def _heading(self) -> str | None:
        """What the task is, in a few words."""
        task = self._task
        if task.description and len(task.description.split()) <= MOST_HEADING_WORDS:
            return task.description.rstrip(".")
        name = task.name.replace("_", " ")
        is_foreign = load_slot_names(task.language).names_in and name.isascii()
        return name if task.part_of and name.replace(" ", "").isalpha() and not is_foreign else None


def _from(variant: int, wordings: Sequence[str]) -> list[str]:
    return [wordings[(variant + step) % len(wordings)] for step in range(len(wordings))]


def _opening(said: Segments) -> Segments:
    return capitalised(said) if said else said
