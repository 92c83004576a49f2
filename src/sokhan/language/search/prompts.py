"""NLG for a search: words its prompts: offers, answers, and what to relax when nothing matches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sokhan.language.acts import MOST_OPTIONS, Note, Prompt, Results
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.routing.prompts import RoutingPrompter
from sokhan.language.search.pack import familiar_columns, flag_values, load_search_pack, unit_words, with_defaults
from sokhan.language.wording.conversation import ConversationPrompter
from sokhan.language.wording.filling import Fields
from sokhan.language.wording.phrasing import Said
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.segments import Segment, Segments, SystemAct, SystemUtterance, joined, saying
from sokhan.language.wording.system_acts import act, for_each, note_acts, requests
from sokhan.language.wording.terms import label_for
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.ranges import ANY, bounds_of
from sokhan.task.schedule import END_OF_DAY, a_day_later
from sokhan.task.search import ORDERED_KINDS, Cell, Row, SearchTask


def prompter_for(task: FormTask) -> Prompter:
    if isinstance(task, ConversationLine):
        return ConversationPrompter(task)
    if isinstance(task, LineTask):
        return RoutingPrompter(task)
    return SearchPrompter(task) if isinstance(task, SearchTask) else Prompter(task)


class SearchPrompter(Prompter):
    _task: SearchTask

    def __init__(self, task: SearchTask) -> None:
        self._pack = load_search_pack(task.language)
        defaults = self._pack.prompts | ({} if task.book is not None else {"leave": self._pack.prompts["leave_search"]})
        filled = with_defaults(task)
        super().__init__(filled, defaults)
        if task.part_of:  # the call goes on after it
            self._defaults["completed"] = load_routing_pack(task.language).prompts["completed"]
            self._templates = self._defaults | self._own
        self._columns = filled.parts
        self._written_labels = {name: column.label or name for name, column in self._columns.items()}
        self._labels |= {name: _field_label(filled, name, self._written_labels[name]) for name in task.fields}
        self._flags = {name for name in task.searched if flag_values(task, name)}
        self._money = [name for name, entry in familiar_columns(task) if entry.money and name in task.columns]
        self._timed = [name for name in (task.schedule.columns if task.schedule else ()) if name in task.columns]
        self._title = next(
            (name for name in task.columns if self._written_labels[name].casefold() in self._pack.titles), None
        )

    def value_segments(self, slot: str, value: Said) -> Segments:
        """Of a slot or a field. It may be a range, or that the caller does not mind."""
        if isinstance(value, tuple) or slot not in self._task.columns:
            return super().value_segments(slot, value)
        kind = self._columns[slot].kind
        if in_other_words := self._in_other_words(slot, value):
            return saying(slot, value, in_other_words)
        if slot in self._money and not isinstance(value, str):
            amount = f"{value:,.{0 if isinstance(value, int) else 2}f}".replace(",", self._pack.thousands)
            return (self._said(kind, amount, slot)[0]._replace(value=value),)
        return self._said(kind, value, slot)

    def phrase_segments(self, name: str, value: Said) -> Segments:
        if isinstance(value, tuple) or (name not in self._task.columns and "with_value" not in self._own):
            return super().phrase_segments(name, value)
        column, said = self._columns[name], self.value_segments(name, value)
        if value == ANY:
            return said
        if name in self._flags:
            return saying(name, value, self._labelled("with" if self._holds(value) else "without", name, ()))
        if not (phrase := self._phrase_for(name)):
            return self._labelled("with_value", name, self._with_unit(name, said))
        if bounds_of(column.kind, value):
            before, _, after = phrase.partition("{}")
            kept = "".join(f"{word} " for word in before.split() if word not in self._pack.before_exact)
            phrase = f"{kept}{{}}{after}"
        return self._fill(phrase, {"": said})

    def utter_held(self, name: str, values: Mapping[str, Said]) -> SystemUtterance:
        if name in self._task.slots:
            return super().utter_held(name, values)
        row = self._filled(values)
        told = self._tell(name, row, 0)
        return SystemUtterance(told, _informs(told, row) or (act("inform", slot=name, value=None),))

    def _phrase_for(self, name: str) -> str | None:
        """It must follow "nothing" or "one", so a count that its name gives is "with 4 stars"."""
        if phrases := getattr(self._columns[name], "phrases", ()):
            return str(phrases[0])
        if name not in self._task.slots or "with_value" in self._own or not self._terms[name].marks_its_slot:
            return None
        phrase = self._terms[name].phrases[0]
        return self._defaults["with"][0].replace("{label}", phrase) if phrase.startswith("{}") else phrase

    def _has_phrase(self, name: str) -> bool:
        return name in self._task.columns or super()._has_phrase(name)

    def _lists(self, slots: Sequence[str]) -> bool:
        return "ask_several" in self._own and super()._lists(slots)

    def _in_other_words(self, slot: str, value: Cell) -> Segments:
        """Empty for a value that is said as it is."""
        kind = self._columns[slot].kind
        if value == ANY:
            return self._labelled("any", slot, ())
        if span := next((span for span in self._pack.spans.values() if span.range == value), None):
            return (Segment(span.say),)
        if bounds := bounds_of(kind, value):
            said, wordings = [self.value_segments(slot, bound.value) for bound in bounds], self._pack.bounds[kind]
            wording = wordings["both" if said[1:] else bounds[0].sign]
            return self._fill(wording, {"": said[0], "low": said[0], "high": said[-1]})
        if kind == "time" and str(value) >= END_OF_DAY:
            return self._plain("next_day", time=self._said(kind, a_day_later(str(value), -1)))
        if slot in self._flags:
            return self._plain("yes" if self._holds(value) else "no")
        return ()

    def _holds(self, flag: Cell) -> bool:
        return bool(self._pack.truths.get(str(flag).casefold()))

    def _with_unit(self, name: str, said: Segments) -> Segments:
        unit = self._columns[name].unit
        return self._fill(f"{{}} {unit_words(self._task, unit)[0]}", {"": said}) if unit else said

    def _note(self, note: Note, prompt: Prompt, variant: int) -> SystemUtterance:
        count, wanted = prompt.results.count, prompt.results.wanted
        if note == "too_few":
            said = self._word(note, {"count": self._said("number", count)}, variant)
            return SystemUtterance(said, (act("notify", note=note, value=count),))
        if note == "none_beyond":
            said = self._word(note, {"phrase": self._listed(wanted, wanted)}, variant)
            return SystemUtterance(said, note_acts(note, [*wanted], [*wanted.values()]))
        return super()._note(note, prompt, variant)

    def _news(self, prompt: Prompt, variant: int) -> Iterator[SystemUtterance]:
        """The row or the lack of one, what was asked about it, and the values that would bring rows."""
        cells, results = prompt.offer or {}, prompt.results
        row, tell, said = self._filled(cells), [*results.tell], list[str]()
        if prompt.kind == "offer":
            if results.count > 1 and not prompt.note:
                matches = self._word("matches", {"count": self._said("number", results.count)}, variant)
                yield SystemUtterance(matches, (act("inform_count", value=results.count),))
            offer = self._offer(row, results.wanted, variant)
            yield SystemUtterance(offer, (act("offer"), *_informs(offer, cells)))
            said = [segment.slot for segment in offer if segment.slot]
            tell = [*(name for name in results.wanted if name in row), *tell]  # so that a mishearing shows
            tell += [name for name in self._timed[:1] if name in row]
        elif prompt.kind == "no_match" and prompt.note not in ("not_understood", "which"):
            yield self._no_match(results, variant)
        elif prompt.kind == "no_other" and not prompt.note:
            yield SystemUtterance(self._word("no_other", {}, variant), (act("no_other"),))
        if results.verdict is not None:
            verdict = self._word("it_is" if results.verdict else "it_is_not", {}, variant)
            yield SystemUtterance(verdict, (act("affirm" if results.verdict else "negate"),))
        for name in (name for name in dict.fromkeys(tell) if name not in said):
            told = self._tell(name, row, variant)
            yield SystemUtterance(
                told, _informs(told, cells) if name in row else (act("inform", slot=name, value=None),)
            )
        yield from self._options(results, variant)

    def _no_match(self, results: Results, variant: int) -> SystemUtterance:
        unwanted = (self._plain("other_than", phrase=self.phrase_segments(*pair)) for pair in results.unwanted)
        summary = self._joined([self._listed(results.wanted, results.wanted), *unwanted])
        excluded = (act("no_match", slot=slot, value=value, negated=True) for slot, value in results.unwanted)
        acts = (*for_each("no_match", results.wanted), *excluded) or (act("no_match"),)
        return SystemUtterance(self._word("no_match" if summary else "nothing", {"summary": summary}, variant), acts)

    def _options(self, results: Results, variant: int) -> Iterator[SystemUtterance]:
        for name, options in results.options.items():
            values = [value for value in options if self._filled({name: value})]
            if values and not (results.relaxes and self._columns[name].kind in ORDERED_KINDS):
                listed = values[:MOST_OPTIONS]
                fields: Fields = {"label": self._labels[name], "options": self._choices(name, listed)}
                kind = "free_times" if name == self._task.free_time and "options" not in self._own else "options"
                said = self._word(f"some_{kind}" if values[MOST_OPTIONS:] else kind, fields, variant)
                yield SystemUtterance(said, tuple(act("suggest", slot=name, value=value) for value in listed))

    def _main_sentence(self, prompt: Prompt, variant: int) -> SystemUtterance:
        books, asked = self._task.book is not None, requests(prompt.ask)
        match prompt.kind:
            case "no_match" | "no_other" if prompt.results.relaxes:
                return self._relaxing(prompt.ask[0], prompt.results, variant)
            case "no_match" | "go_on" if prompt.offer is None:
                return SystemUtterance(self._word("change", {}, variant), asked or (act("open_request"),))
            case "answer" if not books:
                return SystemUtterance(self._word("anything_else", {}, variant), (act("request_more"),))
            case "offer" | "no_other" | "answer":
                return SystemUtterance(
                    self._word("book_it" if books else "suits", {}, variant), (act("confirm_offer"),)
                )
            case "ask" if not prompt.ask:
                return SystemUtterance(self._word("open", {}, variant), (act("open_request"),))
            case "ask" if prompt.ask[0] in self._flags and not self._task.slots[prompt.ask[0]].ask:
                return SystemUtterance(self._word("ask_flag", {"label": self._labels[prompt.ask[0]]}, variant), asked)
        return super()._main_sentence(prompt, variant)

    def _relaxing(self, name: str, results: Results, variant: int) -> SystemUtterance:
        if self._columns[name].kind in ORDERED_KINDS and (nearest := results.options.get(name)):
            said = self._word("relax_nearest", {"phrase": self.phrase_segments(name, nearest[0])}, variant)
            return SystemUtterance(said, (act("relax", slot=name, value=nearest[0]), *requests([name])))
        said = self._word("relax", {"label": self._labels[name]}, variant)
        return SystemUtterance(said, (act("relax", slot=name), *requests([name])))

    def _offer(self, row: Row, wanted: Iterable[str], variant: int) -> Segments:
        if own := self._fitting(self._task.offer, row, variant):
            return self._sentence(own, self._values(row))
        title = self._title if self._title in row else None
        shown = [name for name, slot in self._task.searched.items() if name in wanted or (slot.asked and not title)]
        shown = [name for name in dict.fromkeys((*shown, *self._timed)) if name in row and name != title]
        fields = {"title": self.value_segments(title, row[title]) if title else (), "summary": self._listed(row, shown)}
        return self._word("offer" if not title else "offer_titled" if shown else "offer_title", fields, variant)

    def _read_back(self, values: Mapping[str, Said], variant: int) -> Segments:
        values = self._filled(values)
        booked = {name: values[name] for name in self._task.book or () if name in values}
        if own := self._fitting(self._task.read_back, values, variant):
            return self._with_the_rest(own, self._values(values), booked)
        title = self.value_segments(self._title, values[self._title]) if self._title and self._title in values else ()
        described = dict.fromkeys((*self._task.searched, *self._timed, *self._money))
        daily = self._task.schedule and not self._task.schedule.day
        listed = self._listed(values, [name for name in described if name != self._title])
        row = self._joined([title, listed, self._plain("today") if daily else ()])
        summary = self._listed(self._told(booked), booked)
        return self._word("read_back" if summary else "read_back_row", {"row": row, "summary": summary}, variant)

    def _tell(self, name: str, row: Row, variant: int) -> Segments:
        if name not in row:
            return self._word("unknown", {"label": self._labels[name]}, variant)
        said = self.value_segments(name, row[name])
        if own := self._fitting(self._task.columns[name].tell, {**row, "": row[name]}, variant):
            return self._sentence(own, self._values(row) | {"": said})
        *others, last = self._with_unit(name, said)
        value = (*others, last._replace(text=last.text.removesuffix(".")))  # the sentence has its own full stop
        fields: Fields = {"label": self._labels[name], "value": value}
        return self._word("tell_flag" if name in self._flags else "tell", fields, variant)

    def _fitting(self, templates: Sequence[str], values: Mapping[str, Said], variant: int) -> str | None:
        """One of the task's own wordings, unless each needs a cell that is empty in this row."""
        return self._whole(templates, values.keys(), variant, self._idle(values))

    def _filled(self, row: Mapping[str, Cell]) -> Row:
        """Without the cells that only say that nothing is known, and with an overnight arrival past 24:00."""
        booked, blanks, schedule = self._task.book or (), self._pack.blanks, self._task.schedule
        if schedule and schedule.arrives and (arrival := schedule.arrival(row)):
            row = {**row, schedule.arrives: arrival} if self._columns[schedule.arrives].kind == "time" else row
        return {name: cell for name, cell in row.items() if name in booked or str(cell).casefold() not in blanks}

    def _listed(self, values: Mapping[str, Cell], names: Iterable[str]) -> Segments:
        """Two phrases run on, as in "from A to B". More need pauses."""
        phrases = [self.phrase_segments(name, values[name]) for name in names if name in values]
        runs_on = 2 if all(map(self._phrase_for, [*names][:2])) else 1
        return self._joined([joined(" ", phrases[:runs_on]), *phrases[runs_on:]])

    def _joined(self, phrases: Iterable[Segments]) -> Segments:
        return joined(self._language.comma, phrases)

    def _choices(self, name: str, values: Sequence[Cell]) -> Segments:
        return self._listing([self.value_segments(name, value) for value in values], self._pack.last_choice)


def _field_label(task: SearchTask, name: str, written: str) -> str:
    is_bare = written == name.replace("_", " ") and not task.fields[name].tell
    return label_for(task.language, name, task.fields[name].kind) if is_bare else written


def _informs(sentence: Segments, row: Row) -> tuple[SystemAct, ...]:
    """Each column that it says, with the cell as the table has it."""
    return for_each("inform", {segment.slot: row[segment.slot] for segment in sentence if segment.slot})
