"""NLG: words a prompt from the task's templates, or else from its language's."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from math import lcm

from sokhan.language.acts import MAX_TEXT_CHARACTERS, MOST_OPTIONS, Note, Prompt
from sokhan.language.questions.clauses import Clauses
from sokhan.language.questions.pack import load_questions
from sokhan.language.wording.filling import Fields, continuing
from sokhan.language.wording.fitting import is_question, named_in, sentences_of
from sokhan.language.wording.phrasing import Said, Templates
from sokhan.language.wording.segments import Segment, Segments, SystemUtterance, in_turn, joined, text_of
from sokhan.language.wording.sentences import SentenceMaker
from sokhan.language.wording.slot_names import load_slot_names
from sokhan.language.wording.system_acts import act, for_each, note_acts, plain_acts, requests
from sokhan.language.wording.templates import slots_asked_by
from sokhan.language.wording.terms import Terms, label_for
from sokhan.task.codes import shape_of
from sokhan.task.form import FormTask
from sokhan.task.search import Cell

MOST_KEYPAD_OPTIONS = 9
"""Values that are listed aloud."""

_KEPT_QUESTIONS = 512
_IN_PLACE_OF_THE_QUESTION = ("so_far", "spell")


class Prompter(SentenceMaker):
    def __init__(self, task: FormTask, defaults: Templates | None = None) -> None:
        super().__init__(task, defaults)
        self._joint = {frozenset(slots): given for name, given in self._own.items() if (slots := slots_asked_by(name))}
        # Most turns ask a question, which holds no value, so each of its wordings is put together once.
        asks = [given for name, given in self._templates.items() if name.startswith("ask") or slots_asked_by(name)]
        asks += [slot.ask for slot in task.slots.values()]
        asks += [] if self._complete else [terms.ask for terms in self._terms.values()]
        self._ask_variants = lcm(*(len(given) or 1 for given in asks))
        self._asking = lru_cache(_KEPT_QUESTIONS)(self._question)

    def say(self, prompt: Prompt, variant: int = 0) -> str:
        """`variant` picks among each template's wordings, going round."""
        return self.utter(prompt, variant).text

    def reference(self, number: str) -> str:
        return self.utter_reference(number).text

    def utter(self, prompt: Prompt, variant: int = 0) -> SystemUtterance:
        """What `say` says, as segments and acts."""
        prompter = self.knowing(prompt.facts, prompt.spelt, prompt.unchanged) if prompt.facts or prompt.spelt else self
        return in_turn(prompter._sentences(prompt, variant))

    def utter_note(self, name: Note) -> SystemUtterance:
        """A note that has no placeholders, on its own."""
        return self._note(name, Prompt("ask"), 0)

    def utter_held(self, name: str, values: Mapping[str, Said]) -> SystemUtterance:
        """One of these values, for a caller who has asked for it."""
        told = {name: values[name]}
        return SystemUtterance(self._about_value("echo", told, 0), for_each("inform", told))

    def utter_fact(self, name: str, wordings: Sequence[str], values: Mapping[str, Said]) -> SystemUtterance:
        """In a statement from one of these wordings if that can be said, as it may have the fact's unit."""
        sentences = (each for wording in wordings for each in sentences_of(wording))
        own = [each for each in sentences if name in named_in(each) and not is_question(each) and "[" not in each]
        fields: Fields = {"label": label_for(self._task.language, name, "text"), "value": self._facts[name]}
        said = self.answer(own, values, 0) or self._word("fact", fields, 0)
        return SystemUtterance(said, (act("answer", fact=name, text=text_of(said)),))

    def utter_reference(self, number: str) -> SystemUtterance:
        said = (Segment(number.translate(self._digits), "reference"),)
        return SystemUtterance(self._word("reference", {"number": said}, 0), (act("reference", value=number),))

    def _sentences(self, prompt: Prompt, variant: int) -> Iterator[SystemUtterance]:
        if prompt.note:
            yield self._note(prompt.note, prompt, variant)
        yield from self._news(prompt, variant)
        if prompt.kind in ("ask", "choose"):
            for echoed in self._echoes(prompt.check):
                yield SystemUtterance(self._about_value("echo", echoed, variant), for_each("implicit_confirm", echoed))
        if prompt.kind == "ask" and prompt.note in _IN_PLACE_OF_THE_QUESTION:
            yield SystemUtterance((), requests(prompt.ask))
        else:
            yield self._main_sentence(prompt, variant)
        if prompt.keypad and prompt.kind != "change":  # no key names a slot
            yield SystemUtterance(self._keypad(prompt, variant), (act("offer_keypad"),))
        if prompt.way_out:
            yield SystemUtterance(self._word("way_out", {}, variant), (act("notify", note="way_out"),))

    def _echoes(self, values: Mapping[str, Said]) -> list[Mapping[str, Said]]:
        """A line's first sentence may bring many values, so its tasks say them in one, unless they word their own."""
        if not self._task.part_of or "echo" in self._own or any(self._task.slots[name].echo for name in values):
            return [{name: value} for name, value in values.items()]
        return [values] if values else []

    def _news(self, prompt: Prompt, variant: int) -> Iterator[SystemUtterance]:
        """What is told between the note and the question. A form has nothing to tell."""
        yield from ()

    def _keypad(self, prompt: Prompt, variant: int) -> Segments:
        if prompt.kind != "ask" or self._task.slots[prompt.ask[0]].kind == "yes_no":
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
        if note in ("so_far", "spell", "invalid", "length", "pattern", "too_long"):
            return SystemUtterance(self._about_dictation(note, prompt, variant), acts)
        if note == "not_understood" and prompt.typed and ("not_understood_typed" in self._own or note not in self._own):
            return SystemUtterance(self._word("not_understood_typed", {}, variant), acts)
        return SystemUtterance(self._word(note, self._note_fields(prompt), variant), acts)

    def _about_dictation(self, note: Note, prompt: Prompt, variant: int) -> Segments:
        name = prompt.about[0]
        slot, label = self._task.slots[name], self._labels[name]
        match note:
            case "so_far":
                part = self._said("digits" if slot.kind == "digits" else "code", str(prompt.unplaced[0]), name)
                return self._word(note, {"label": label, "value": part}, variant)
            case "spell":
                return self._word("spell" if slot.kind == "name" else "spell_code", {"label": label}, variant)
            case "invalid":
                return self._word(note, {"label": self._plain(slot.check) if slot.check else label}, variant)
            case "too_long":
                return self._word(
                    note, {"label": label, "max": self._writer.value("number", MAX_TEXT_CHARACTERS)}, variant
                )
        lengths = shape_of(slot.kind, slot.pattern, slot.length, slot.check).pattern.lengths
        said = [self._word(note, {"label": label}, variant)] if note == "pattern" else []
        if len(lengths) == 1:
            fields = {"label": label, "length": self._writer.value("number", min(lengths))}
            said.append(self._word("code_length" if note == "pattern" else "length", fields, variant))
        return joined(" ", said or [self._word("pattern", {"label": label}, variant)])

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
            fields |= {key: str(getattr(slot, key)).translate(self._digits) for key in ("min", "max")}
            fields |= zip(("min", "max"), (self._writer.value("time", hour) for hour in slot.hours or ()), strict=False)
            fields["label"] = fields["first"]
        return fields

    def _main_sentence(self, prompt: Prompt, variant: int) -> SystemUtterance:
        match prompt.kind:
            case "ask" if prompt.wanted:
                return SystemUtterance(self._question_after_yes(prompt.ask[0], variant), requests(prompt.ask))
            case "ask":
                asking = self._question if self._facts else self._asking
                return SystemUtterance(asking(tuple(prompt.ask), variant % self._ask_variants), requests(prompt.ask))
            case "confirm":
                return SystemUtterance(
                    self._about_value("confirm", prompt.check, variant), for_each("confirm", prompt.check)
                )
            case "choose":
                choice = self._choice(prompt.ask[0], prompt.choices, variant)
                return SystemUtterance(choice, requests(prompt.ask, prompt.choices))
            case "read_back":
                acts = (act("read_back"), *for_each("confirm", prompt.check))
                said = self._go_ahead(variant) if prompt.brief else self._read_back(prompt.check, variant)
                return SystemUtterance(said, acts)
        acts = (*plain_acts(prompt.kind), *(requests(prompt.ask) if prompt.kind in ("retry", "change") else ()))
        if self._task.part_of and prompt.kind in ("completed", "pending", "failed"):  # the call goes on
            acts = tuple(each for each in acts if each != act("goodbye"))
        return SystemUtterance(self._about_form(prompt.kind, prompt.check, variant), acts)

    def _go_ahead(self, variant: int) -> Segments:
        """The read-back's own question, if that is an offer such as "Shall I cancel it?" and stands alone."""
        for wording in () if "go_ahead" in self._own else self._task.read_back or self._own.get("read_back", ()):
            last = sentences_of(wording)[-1]
            if (
                is_question(last)
                and not named_in(last)
                and Clauses(last, load_questions(self._task.language)).has("offers")
            ):
                return (Segment(last),)
        return self._word("go_ahead", {}, variant)

    def _question(self, slots: Sequence[str], variant: int) -> Segments:
        if joint := self._own_sentence(self._joint.get(frozenset(slots), ()), {}, variant):
            return joint
        if len(slots) == 1:
            return self._question_for(slots[0], variant)
        if len(slots) == 2 and not self._lists(slots):
            first, second = (self._question([slot], variant) for slot in slots)
            return self._word("ask_two", {"first": first, "second": continuing(second)}, variant)
        labels = [(Segment(self._label_in("ask_several", self._labels[slot])),) for slot in slots]
        return self._word("ask_several", {"labels": self._listing(labels, self._language.last_comma)}, variant)

    def _question_for(self, name: str, variant: int) -> Segments:
        slot, fields = self._task.slots[name], {"label": self._labels[name]}
        for given in (slot.ask, self._own.get("ask", ()) if slot.kind != "yes_no" else ()):
            if own := self._own_sentence(given, fields, variant):
                return own
        terms = Terms(fields["label"]) if self._complete else self._terms[name]
        plain = self._defaults if name in self._task.searched else self._language.prompts  # a booking is a form
        wordings = terms.ask or (self._templates["ask_yes_no"] if slot.kind == "yes_no" else plain["ask"])
        question = self._with_options(name, self._sentence(wordings[variant % len(wordings)], fields), variant)
        if slot.optional and not terms.may_decline and slot.kind != "yes_no":
            return self._word("ask_optional", {"question": question}, variant)
        return question

    def _question_after_yes(self, name: str, variant: int) -> Segments:
        """The slot's own question may be one for a yes, which they have given."""
        slot = self._task.slots[name]
        question = self._word("ask_which" if slot.values else "ask_wanted", {"label": self._labels[name]}, variant)
        return self._with_options(name, question, variant)

    def _offers_values(self, name: str) -> bool:
        """A private list, as of illnesses, is not for bystanders to hear. A search tells what its rows have."""
        slot = self._task.slots[name]
        return 1 < len(slot.values) <= MOST_OPTIONS and not slot.private and name not in self._task.searched

    def _with_options(self, name: str, question: Segments, variant: int) -> Segments:
        """The whole list tells nothing of the caller, so it is wording."""
        if not self._offers_values(name):
            return question
        last_choice, text = load_slot_names(self._task.language).last_choice, text_of(question)
        unfinished = Segment(text[:-1] if is_question(text) else text.rstrip("."))
        options = self._listing([(Segment(entry.value),) for entry in self._task.slots[name].values], last_choice)
        return self._word("ask_options", {"question": (unfinished,), "options": options}, variant)

    def _lists(self, slots: Sequence[str]) -> bool:
        """Whether two slots are asked for by their labels in one sentence, and not each by its question."""
        given = [self._task.slots[name] for name in slots]
        if any(slot.kind == "yes_no" or slot.optional for slot in given):
            return False
        if "ask_several" in self._own:
            return "ask_two" not in self._own or not all(slot.ask for slot in given)
        return not any(
            self._task.slots[name].ask or self._terms[name].ask or self._offers_values(name) for name in slots
        )

    def _choice(self, slot: str, choices: Sequence[Cell], variant: int) -> Segments:
        fields: dict[str, str | Segments] = {"label": self._labels[slot]}
        for place, value in zip(("first", "second"), choices, strict=True):
            fields |= {place: self.value_segments(slot, value), f"{place}_phrase": self.phrase_segments(slot, value)}
        if self._task.slots[slot].choose or "choose" in self._own or "value" in self._own or self._has_phrase(slot):
            return self._word("choose", fields, variant, slot)
        return self._word("choose_value", fields, variant)

    def _about_value(self, name: str, values: Mapping[str, Said], variant: int) -> Segments:
        if len(values) > 1:  # no slot's own wording covers several values
            phrase = self._summary(values)
            if name == "confirm" and (name not in self._own or "confirm_several" in self._own):
                name = "confirm_several"
            return self._word(name, {"phrase": phrase, "value": phrase, "": phrase, "label": ""}, variant)
        ((slot, value),) = values.items()
        said = dict.fromkeys(("", "value", slot), self.value_segments(slot, value))
        return self._word(
            name, {"phrase": self.phrase_segments(slot, value), "label": self._labels[slot], **said}, variant, slot
        )
