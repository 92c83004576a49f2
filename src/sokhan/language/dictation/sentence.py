"""One hypothesis's acts. What names, codes and text leave of a sentence goes to the grammar."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from sokhan.language.acts import Act, Prompt
from sokhan.language.dictation.code_finding import CodeFinder
from sokhan.language.dictation.corrections import Edit, edited_code, edited_name, find_edit
from sokhan.language.dictation.evidence import (
    is_unfinished,
)
from sokhan.language.dictation.free_text import Parse, text_acts
from sokhan.language.dictation.name_finding import NameFinder
from sokhan.language.dictation.name_forms import completed, likeness, parts
from sokhan.language.dictation.slots import DictatedSlots, Found, in_question, known_values, miss, shape
from sokhan.language.dictation.words import Span, Words
from sokhan.task.slots import SlotValue

_REQUESTS = {"side", "person", "repeat", "help", "restart", "bye", "drop", "undo", "dontcare"}


def _words_in(value: SlotValue | None) -> int:
    return len(" ".join(value if isinstance(value, tuple) else [str(value)]).split())


class DictatedSentence:
    def __init__(self, slots: DictatedSlots, text: str, prompt: Prompt, parse: Parse, typed: bool) -> None:
        self._slots, self._prompt, self._typed = slots, prompt, typed
        self._parse = cache(partial(self._checked, parse))
        self._pack, self._words = slots.pack, Words(text, slots.pack)
        self._held = known_values(prompt)
        self._asked = in_question(prompt)

    def acts(self) -> list[Act]:
        slots, words, prompt = self._slots, self._words, self._prompt
        if slots.texts and (acts := text_acts(slots, words, prompt, self._parse)) is not None:
            return acts
        if (acts := self._corrected()) is not None:
            return acts
        found = self._found(words)
        if not found:
            return self._with_digits(self._with_blame(self._parse(words.text)))
        if words.past(self._pack.refusal, 0) == len(words):  # a no may also be a digit's name
            return [*self._parse(words.text), *(Act("spelt", each.slot, next(iter(each.readings))) for each in found)]
        rest = self._rest([span for each in found for span in each.spans])
        if not all(each.firm for each in found) and (whole := self._instead(found, rest)) is not None:
            return whole
        if all(self._repeats(each) for each in found) and (acts := self._assent(found)):
            return acts
        return [*self._beside(rest, found), *(act for each in found for act in self._acts_of(each, found))]

    def _found(self, words: Words) -> list[Found]:
        slots = self._slots
        found = CodeFinder(slots, words, self._prompt).find(slots.codes) if slots.codes else []
        taken = {at for each in found if each.firm for span in each.spans for at in range(*span)}
        names = NameFinder(slots, words, self._prompt).find() if slots.names else []
        names = [each for each in names if taken.isdisjoint(range(*each.spans[0]))]
        taken = {at for each in names if each.firm for span in each.spans for at in range(*span)}
        return [
            each
            for each in (*found, *names)
            if each.readings and (each.firm or taken.isdisjoint(range(*each.spans[0])))
        ]

    def _rest(self, spans: list[Span], stand_in: str = ",") -> list[Act]:
        text = self._words.without(spans, stand_in)
        return self._parse(text) if text else []

    def _checked(self, parse: Parse, text: str) -> list[Act]:
        """The grammar reads digits, and knows nothing of their checks."""
        acts = parse(text)
        for at, act in enumerate(acts):
            if act.kind == "inform" and act.slot in self._slots.codes:
                slot = self._slots.task.slots[act.slot]
                if not shape(slot).takes(str(act.value)):
                    acts[at] = replace(miss(slot, act.slot, str(act.value)), confidence=act.confidence)
        return acts

    def _instead(self, found: list[Found], rest: list[Act]) -> list[Act] | None:
        """The whole sentence's acts, where the words that were found are better read as a request or another value."""
        whole = self._parse(self._words.text)
        own, kept = {each.slot for each in found}, {(act.kind, act.slot, act.value) for act in rest}
        lost = [act for act in whole if (act.kind, act.slot, act.value) not in kept]
        spoken = [each for each in found if not each.spelt]
        capitals = any(" " in (name := self._words.written(*each.spans[0])) and name.istitle() for each in spoken)
        if any(act.kind in _REQUESTS and (act.kind == "side" or not capitals) for act in lost):
            return whole
        rivals = [act for act in lost if act.kind == "inform" and act.slot not in own]
        longest = max(end - start for each in found for start, end in each.spans)
        if not own.isdisjoint(self._prompt.ask):  # the question settles it, unless it asked for both
            rivals = [act for act in rivals if (spoken or longest == 1) and self._is_about(str(act.slot))]
        if spoken and longest > 1:  # "Ali Tehrani" is no city, but "Yazd Friday" is a city and a day
            sure = [act for act in rivals if act.confidence == 1]
            rivals = sure if sum(_words_in(act.value) for act in sure) >= longest else []
        return whole if rivals else None

    def _is_about(self, slot: str) -> bool:
        words, pack = self._words, self._pack
        opening = words.past(f"{pack.refusal}|{pack.lead_in}", 0)
        return slot in self._prompt.ask or any(end <= opening for _, end in words.spans(pack.refusal))

    def _repeats(self, found: Found) -> bool:
        if (held := self._prompt.check.get(found.slot)) is None:
            return False
        known = [str(held), *(parts(str(held), self._pack) if found.slot in self._slots.names else ())]
        return self._pack.key(next(iter(found.readings))) in map(self._pack.key, known)

    def _assent(self, found: list[Found]) -> list[Act]:
        """ "Yes, John Smith" and "John Smith is right" are yeses, if they are so without the name."""
        spans = [span for each in found for span in each.spans]
        for stand_in in (",", " ", self._pack.stand_in):
            rest = self._rest(spans, stand_in)
            if any(act.kind == "yes" for act in rest):
                return [*rest, *(Act("inform", each.slot, self._held[each.slot]) for each in found)]
        return []

    def _beside(self, rest: list[Act], found: Sequence[Found]) -> list[Act]:
        """What the other words did. Cutting a value out must not make a goodbye or a yes of them."""
        own = {each.slot for each in found}
        acts = [act for act in rest if act.kind not in ("opening", "unsure")]
        acts = [act for act in acts if act.slot not in own or (act.kind == "deny" and act.value is None)]
        if any(act.kind in ("bye", "drop", "undo") for act in acts):
            whole = {act.kind for act in self._parse(self._words.text)}
            answers = not own.isdisjoint(self._prompt.ask)
            acts = [act for act in acts if act.slot or (act.kind in whole and not (answers and act.kind == "undo"))]
        if own.isdisjoint(self._prompt.check) and self._prompt.kind != "read_back":
            return acts
        return [Act("no") if act.kind == "yes" else act for act in acts]

    def _acts_of(self, found: Found, all_found: list[Found]) -> Iterator[Act]:
        slot, top = self._slots.task.slots[found.slot], next(iter(found.readings))
        for reading, share in found.readings.items():
            yield Act("spelt" if found.spelt else "said", found.slot, reading, share)
        if not (self._typed and found.written and sum(each.slot == found.slot for each in all_found) == 1):
            return
        if slot.kind == "name":
            held = self._held.get(found.slot, "") if self._slots.parts[found.slot] == "whole" else ""
            name = completed(top, held, self._pack) if held else top
            yield Act("inform", found.slot, top if name == held and found.slot in self._asked else name)
        elif shape(slot).takes(top):
            yield Act("inform", found.slot, top)
        elif not is_unfinished(self._slots, found.slot, found.readings):
            yield miss(slot, found.slot, top)

    def _with_blame(self, acts: list[Act]) -> list[Act]:
        """ "The name is wrong" is about a name slot, whatever that is called."""
        slots, check = self._slots, self._prompt.check
        if acts != [Act("no")] or len(check) < 2:
            return acts
        named = [name for name in slots.codes if self._words.spans(slots.cues[name])]
        if slots.names:
            finder = NameFinder(slots, self._words, self._prompt)
            named += [finder.slot_for(cue) for cue in finder.cues if not cue.part]
        return [*acts, *(Act("deny", name) for name in dict.fromkeys(named) if name in check)]

    def _with_digits(self, acts: list[Act]) -> list[Act]:
        """Digits that the grammar could not use may be one breath of a longer number."""
        slots = self._slots
        asked = [name for name in slots.digits if name in self._prompt.ask and slots.task.slots[name].length]
        if not asked or any(
            act.kind not in ("unfit", "no", "unplaced") and act.slot in (None, *self._prompt.ask) for act in acts
        ):
            return acts
        for found in CodeFinder(slots, self._words, self._prompt).find(asked[:1]):
            if (top := next(iter(found.readings), "")).isdecimal():
                return [*acts, Act("spelt", found.slot, top)]
        return acts

    def _corrected(self) -> list[Act] | None:
        """The acts of a sentence that changes some letters of a name or a code."""
        slots, words = self._slots, self._words
        named = [name for name in slots.cues if name not in slots.texts and words.spans(slots.cues[name])]
        near = [name for name in (*self._asked, *self._prompt.check) if name in slots.cues and name not in slots.texts]
        targets = list(
            dict.fromkeys([*named, *near] or (name for name in self._held if name in (*slots.names, *slots.codes)))
        )
        codes = [name for name in targets if name in self._held and name not in slots.names]
        codes = [name for name in codes if name in named] or codes
        if codes and (edit := find_edit(words, for_names=False)) and (acts := self._code_edit(edit, codes)):
            return acts
        if slots.names and (edit := find_edit(words, for_names=True)):
            return self._name_edit(edit, [name for name in targets if name in slots.names])
        return None

    def _code_edit(self, edit: Edit, targets: list[str]) -> list[Act] | None:
        slots = self._slots.task.slots
        if edit.old and edit.old in (value for name, value in self._held.items() if name not in targets):
            return None  # "three, not two" is about the seats
        edited = [(name, code) for name in targets for code in edited_code(edit, self._held[name])]
        if not edited:
            return None
        if self._prompt.note == "so_far" and edited[0][0] in self._prompt.about:
            return [Act("no"), Act("spelt", *edited[0])]
        fitting = [(name, code) for name, code in edited if shape(slots[name]).takes(code)]
        if fitting:
            return self._changes(edit, [Act("inform", name, code, 1 / len(fitting)) for name, code in fitting])
        name, code = edited[0]
        return self._changes(edit, [miss(slots[name], name, code)])

    def _name_edit(self, edit: Edit, targets: list[str]) -> list[Act] | None:
        pack, others = self._pack, Words(self._words.without([edit.span]), self._pack)
        finder = NameFinder(self._slots, others, self._prompt)
        said = {each.slot: next(iter(each.readings)) for each in finder.find() if not each.spelt}
        part = next((cue.part for cue in NameFinder(self._slots, self._words, self._prompt).cues if cue.part), None)
        targets = [name for name in targets if self._slots.parts[name] in (part or self._slots.parts[name], "whole")]
        agrees = any(act.kind == "yes" for act in self._parse(others.text)) if others else False
        options: dict[tuple[str, str], float] = {}
        for slot in said or [name for name in targets if name in self._held]:
            held = self._held.get(slot, "")
            given, family = parts(held, pack)
            focus = said.get(slot) or {"first": given, "last": family}.get(part or "") or held
            for name, score in edited_name(edit, focus, pack, may_stand=agrees or bool(said)).items():
                if slot not in said:
                    name = held.replace(focus, name, 1) if part != "last" else name.join(held.rsplit(focus, 1))
                elif held and likeness(name, held, pack) < 1 and self._slots.parts[slot] == "whole":
                    name = completed(name, held, pack)
                options[slot, name] = score
        if not options:
            return None
        slot, name = max(options, key=options.__getitem__)
        informs = [Act("inform", each, value) for each, value in (said | {slot: name}).items()]
        return self._changes(edit, informs, others, [span for each in finder.find() for span in each.spans])

    def _changes(
        self, edit: Edit, acts: list[Act], words: Words | None = None, spans: Sequence[Span] = ()
    ) -> list[Act]:
        text = words.without(spans) if words is not None else self._words.without([edit.span])
        own = {act.slot for act in acts}
        rest = [act for act in (self._parse(text) if text else ()) if act.slot not in own]
        changed = dict.fromkeys(
            act.slot for act in acts if act.slot in self._held and act.value != self._held[act.slot]
        )
        if not changed:
            return [*rest, *acts]
        rest = [act for act in rest if act.kind not in ("yes", "unsure", "opening", "repeat", "undo")]
        return [*rest, *acts, *(Act("deny", slot, self._held[str(slot)]) for slot in changed)]
