"""NLG: words a prompt from the task's templates, or else from its language's."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from functools import lru_cache
from math import lcm

from sokhan.language.acts import Note, Prompt
from sokhan.language.nlu.task_grammar import label
from sokhan.language.pack import load_language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.wording.filling import Fields, capitalised, continuing, fill
from sokhan.language.wording.segments import Segment, SegmentKind, Segments, SystemUtterance, in_turn, joined, text_of
from sokhan.language.wording.system_acts import act, for_each, note_acts, plain_acts, requests
from sokhan.language.wording.templates import slots_asked_by
from sokhan.task.form import FormTask
from sokhan.task.search import Cell

MOST_KEYPAD_OPTIONS = 9

_KEPT_QUESTIONS = 512
_FIGURES: dict[str, SegmentKind] = {
    "number": "number",
    "digits": "digits",
    "date": "date",
    "time": "time",
    "name": "name",
    "code": "code",
}


class Prompter:
    def __init__(self, task: FormTask) -> None:
        self._task = task
        self._language = load_language(task.language)
        self._digits = str.maketrans("0123456789", self._language.digits)
        self._labels = {name: label(name, slot) for name, slot in task.slots.items()}
        within_a_line = self._language.routing.prompts if task.part_of else {}
        self._templates = (
            self._language.prompts | within_a_line | {name: given for name, given in task.prompts.items() if given}
        )
        if task.read_back:
            self._templates |= {"read_back": task.read_back, "judgement": task.read_back}
        self._joint = {
            frozenset(slots): given for name, given in self._templates.items() if (slots := slots_asked_by(name))
        }
        # Most turns ask a question, which holds no value, so each of its wordings is put together once.
        asks = [given for name, given in self._templates.items() if name.startswith("ask") or slots_asked_by(name)]
        self._ask_variants = lcm(*(len(given) or 1 for given in (*asks, *(slot.ask for slot in task.slots.values()))))
        self._asking = lru_cache(_KEPT_QUESTIONS)(self._question)

    def say(self, prompt: Prompt, variant: int = 0) -> str:
        """`variant` picks among each template's wordings, going round."""
        return self.utter(prompt, variant).text

    def reference(self, number: str) -> str:
        return self.utter_reference(number).text

    def value(self, slot: str, value: Cell) -> str:
        """A value as the line says it."""
        return text_of(self.value_segments(slot, value))

    def phrase(self, slot: str, value: Cell) -> str:
        """The value with enough words around it to tell its slot: "from Tehran"."""
        return text_of(self.phrase_segments(slot, value))

    def utter(self, prompt: Prompt, variant: int = 0) -> SystemUtterance:
        """What `say` says, as segments and acts."""
        return in_turn(self._sentences(prompt, variant))

    def utter_note(self, name: Note) -> SystemUtterance:
        """A note that has no placeholders, on its own."""
        return SystemUtterance(self._word(name, {}, 0), note_acts(name))

    def utter_reference(self, number: str) -> SystemUtterance:
        said = (Segment(number.translate(self._digits), "reference"),)
        return SystemUtterance(self._word("reference", {"number": said}, 0), (act("reference", value=number),))

    def value_segments(self, slot: str, value: Cell) -> Segments:
        return self._said(self._task.slots[slot].kind, value, slot)

    def phrase_segments(self, name: str, value: Cell) -> Segments:
        slot, said = self._task.slots[name], self.value_segments(name, value)
        if slot.phrases:
            return self._fill(slot.phrases[0], {"": said})
        speaks_for_itself = slot.kind in ("date", "time")
        if speaks_for_itself and sum(other.kind == slot.kind for other in self._task.slots.values()) == 1:
            return said
        return self._fill(self._templates["value"][0], {"label": self._labels[name], "value": said})

    def _sentences(self, prompt: Prompt, variant: int) -> Iterator[SystemUtterance]:
        if prompt.note:
            yield self._note(prompt.note, prompt, variant)
        yield from self._news(prompt, variant)
        if prompt.kind in ("ask", "choose"):
            for echoed in ({slot: value} for slot, value in prompt.check.items()):
                yield SystemUtterance(self._about_value("echo", echoed, variant), for_each("implicit_confirm", echoed))
        yield self._main_sentence(prompt, variant)
        if prompt.keypad:
            yield SystemUtterance(self._keypad(prompt, variant), (act("offer_keypad"),))
        if prompt.way_out:
            yield SystemUtterance(self._word("way_out", {}, variant), (act("notify", note="way_out"),))

    def _news(self, prompt: Prompt, variant: int) -> Iterator[SystemUtterance]:
        """What is told between the note and the question. A form has nothing to tell."""
        yield from ()

    def _said(self, kind: str, value: Cell, slot: str | None = None) -> Segments:
        return (Segment(self._written(kind, value), _FIGURES.get(kind, "text"), slot, value),)

    def _written(self, kind: str, value: Cell) -> str:
        language = self._language
        match kind:
            case "list" | "text":
                return str(value)
            case "date":
                when = date.fromisoformat(str(value))
                year, month, day = CALENDARS[language.calendar].from_date(when)
                names = {"weekday": language.weekdays[when.weekday()], "month": language.months[month - 1]}
                text = language.date_format.format(day=day, year=year, **names)
            case "time":
                clock = time.fromisoformat(str(value))
                template = time_format(language.time_formats, clock)
                text = template.format(hour=clock.hour, hour12=clock.hour % 12 or 12, minute=f"{clock.minute:02}")
            case _:
                text = str(value)
        return text.translate(self._digits)

    def _keypad(self, prompt: Prompt, variant: int) -> Segments:
        if prompt.kind != "ask":
            return self._word("keypad_choice" if prompt.kind == "choose" else "keypad_answer", {}, variant)
        slot = self._task.slots[prompt.ask[0]]
        if 0 < len(slot.values) <= MOST_KEYPAD_OPTIONS:  # the whole list tells nothing of the caller, so it is wording
            codes = {entry.value: str(entry.keypad).translate(self._digits) for entry in slot.values}
            options = ({"value": value, "code": code} for value, code in codes.items())
            return joined(" ", (self._word("keypad_option", fields, variant) for fields in options))
        name = {"time": "keypad_time", "list": "keypad_code"}.get(slot.kind, "keypad")
        return self._word(name, {"label": self._labels[prompt.ask[0]]}, variant)

    def _note(self, note: Note, prompt: Prompt, variant: int) -> SystemUtterance:
        acts = note_acts(note, prompt.about, prompt.unplaced)
        if note == "range" and self._task.slots[prompt.about[0]].kind == "date":
            return SystemUtterance(self._date_limits(prompt.about[0], prompt.today or date.today(), variant), acts)
        return SystemUtterance(self._word(note, self._note_fields(prompt), variant), acts)

    def _date_limits(self, name: str, today: date, variant: int) -> Segments:
        first, last = self._task.slots[name].date_range(today)
        ends = {key: self._said("date", day.isoformat()) for key, day in (("min", first), ("max", last)) if day}
        one_end = "past" if first == today else "future" if last == today else "too_early" if first else "too_late"
        return self._word("range" if first and last else one_end, {**ends, "label": self._labels[name]}, variant)

    def _note_fields(self, prompt: Prompt) -> Fields:
        fields: dict[str, str | Segments] = {}
        fields |= zip(("first", "second"), (self._labels[slot] for slot in prompt.about), strict=False)
        phrases = map(self.phrase_segments, prompt.about, prompt.unplaced)
        fields |= zip(("first_phrase", "second_phrase"), phrases, strict=False)
        if len(prompt.about) == 1:  # its limits never change, so they are wording
            slot = self._task.slots[prompt.about[0]]
            fields |= {key: str(getattr(slot, key)).translate(self._digits) for key in ("min", "max", "length")}
            fields |= zip(("min", "max"), (self._written("time", hour) for hour in slot.hours or ()), strict=False)
            fields["label"] = fields["first"]
        return fields

    def _main_sentence(self, prompt: Prompt, variant: int) -> SystemUtterance:
        match prompt.kind:
            case "ask":
                return SystemUtterance(
                    self._asking(tuple(prompt.ask), variant % self._ask_variants), requests(prompt.ask)
                )
            case "confirm":
                return SystemUtterance(
                    self._about_value("confirm", prompt.check, variant), for_each("confirm", prompt.check)
                )
            case "choose":
                choice = self._choice(prompt.ask[0], prompt.choices, variant)
                return SystemUtterance(choice, requests(prompt.ask, prompt.choices))
            case "read_back":
                acts = (act("read_back"), *for_each("confirm", prompt.check))
                return SystemUtterance(self._read_back(prompt.check, variant), acts)
        acts = plain_acts(prompt.kind)
        if self._task.part_of and prompt.kind in ("completed", "pending", "failed"):  # the call goes on
            acts = tuple(each for each in acts if each != act("goodbye"))
        return SystemUtterance(self._about_form(prompt.kind, prompt.check, variant), acts)

    def _question(self, slots: Sequence[str], variant: int) -> Segments:
        labels = [self._labels[slot] for slot in slots]
        if joint := self._joint.get(frozenset(slots)):
            return self._sentence(joint[variant % len(joint)], {})
        if len(slots) == 1:
            return self._word("ask", {"label": labels[0]}, variant, slots[0])
        if len(slots) == 2 and all(self._task.slots[slot].ask for slot in slots) and not self._prefers_list():
            first, second = (self._question([slot], variant) for slot in slots)
            return self._word("ask_two", {"first": first, "second": continuing(second)}, variant)
        *others, last = ((Segment(each),) for each in labels)
        listed = joined(self._language.last_comma, [joined(self._language.comma, others), last])
        return self._word("ask_several", {"labels": listed}, variant)

    def _prefers_list(self) -> bool:
        return "ask_several" in self._task.prompts and "ask_two" not in self._task.prompts

    def _choice(self, slot: str, choices: Sequence[Cell], variant: int) -> Segments:
        fields: dict[str, str | Segments] = {"label": self._labels[slot]}
        for place, value in zip(("first", "second"), choices, strict=True):
            fields |= {place: self.value_segments(slot, value), f"{place}_phrase": self.phrase_segments(slot, value)}
        return self._word("choose", fields, variant, slot)

    def _read_back(self, values: Mapping[str, Cell], variant: int) -> Segments:
        return self._about_form("judgement" if self._task.ending == "judgement" else "read_back", values, variant)

    def _about_form(self, name: str, values: Mapping[str, Cell], variant: int) -> Segments:
        return self._word(name, {**self._labels, "summary": self._summary(values), **self._values(values)}, variant)

    def _about_value(self, name: str, values: Mapping[str, Cell], variant: int) -> Segments:
        phrase = self._summary(values)
        if len(values) > 1:  # no slot's own wording covers several values
            return self._word(name, {"phrase": phrase, "value": phrase, "": phrase, "label": ""}, variant)
        ((slot, value),) = values.items()
        said = dict.fromkeys(("", "value", slot), self.value_segments(slot, value))
        return self._word(name, {"phrase": phrase, "label": self._labels[slot], **said}, variant, slot)

    def _values(self, values: Mapping[str, Cell]) -> dict[str, Segments]:
        return {slot: self.value_segments(slot, value) for slot, value in values.items()}

    def _summary(self, values: Mapping[str, Cell]) -> Segments:
        phrases = [self.phrase_segments(slot, values[slot]) for slot in self._task.slots if slot in values]
        return joined(self._language.comma, phrases)

    def _word(self, name: str, fields: Fields, variant: int, slot: str | None = None) -> Segments:
        variants = (getattr(self._task.slots[slot], name) if slot else ()) or self._templates[name]
        return self._sentence(variants[variant % len(variants)], fields)

    def _sentence(self, template: str, fields: Fields) -> Segments:
        return capitalised(self._fill(template, fields))

    def _fill(self, template: str, fields: Fields) -> Segments:
        return fill(template, fields, self._language.after_one)


def time_format(formats: Mapping[int, str], clock: time) -> str:
    """The one of a language's that holds at this hour."""
    return formats[max(hour for hour in formats if hour <= clock.hour)]
