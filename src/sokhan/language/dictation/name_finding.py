"""Where in a sentence a name is, said or spelt, and which slot each part of it is for."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sokhan.language.acts import Prompt
from sokhan.language.dictation.name_forms import ALIKE, MAX_NAME_LETTERS, capitalised, likeness, parts
from sokhan.language.dictation.slots import DictatedSlots, Found, Part, in_question, known_values
from sokhan.language.dictation.spelt_names import SpeltNames
from sokhan.language.dictation.words import Span, Word, Words

MAX_NAME_WORDS = 6
_SHORT, _MOST_CUES, _ENOUGH_HINTS = 2, 6, 3
_ODD_ONE_OUT = 0.3  # a recogniser that writes "Katie martial" has not heard a name in the second word


class Cue(NamedTuple):
    span: Span
    slot: str | None = None
    part: Part | None = None


class Mention(NamedTuple):
    span: Span
    cue: Cue | None = None
    titled: bool = False


class NameFinder:
    def __init__(self, slots: DictatedSlots, words: Words, prompt: Prompt) -> None:
        self._slots, self._words, self._prompt, self._pack = slots, words, prompt, words.pack
        self._asked = [name for name in in_question(prompt) if name in slots.names]
        self._checked = [name for name in prompt.check if name in slots.names]
        self.held = {name: value for name, value in known_values(prompt).items() if name in slots.names}
        self._start = words.past(f"{self._pack.lead_in}|{self._pack.refusal}", 0)
        self._hints_before = f"{self._pack.names.weak_cues}|{self._pack.names.faint_cues}"
        self._titles = self._pack.either(self._pack.names.titles)

    def find(self) -> list[Found]:
        mentions = list(self._cued()) or list(self._answered()) or self._hinted()
        said: dict[str, Found] = {}
        for mention in mentions:
            for found in self._said(mention, said):
                said[found.slot] = found
        spelt = [found for run in self._spelt_runs for found in self._spelt(run, said)]
        return [*said.values(), *spelt]

    def slot_for(self, cue: Cue | None) -> str:
        """The slot that is named, or asked for, or just called "name", or else the first that is open."""
        if cue and cue.slot:
            return cue.slot
        slots = self._slots
        plain = [name for name in slots.names if slots.is_plain(name) or slots.parts[name] != "whole"]
        asked = [name for name in self._asked if name in plain or not (cue and plain)]
        unfilled = [name for name in plain or slots.names if name not in self.held]
        return (asked or [name for name in self._checked if name in plain] or unfilled or plain or slots.names)[0]

    @cached_property
    def cues(self) -> list[Cue]:
        """In the sentence's order. Of two that overlap, the longer counts."""
        slots, words, names = self._slots, self._words, self._pack.names
        cues = [Cue(span) for span in words.spans(names.cues)]
        for part, labels in (("first", names.first), ("last", names.last)):
            cues += [Cue(span, None, part) for span in words.spans(slots.labelled(labels, self._pack.labelled))]  # type: ignore[arg-type]
        for name in slots.names:
            if not slots.is_plain(name) or self._slots.task.slots[name].phrases:
                cues += [Cue(span, name) for span in words.spans(slots.cues[name])]
        kept: list[Cue] = []
        for cue in sorted(
            cues, key=lambda cue: (not cue.slot and not cue.part, cue.span[0] - cue.span[1], not cue.slot)
        ):
            if all(cue.span[1] <= each.span[0] or each.span[1] <= cue.span[0] for each in kept):
                kept.append(cue)
        return sorted(kept, key=lambda cue: cue.span)[-_MOST_CUES:]

    def _cued(self) -> Iterator[Mention]:
        words = self._words
        for cue in self.cues:
            after = words.past(self._pack.lead_in, cue.span[1])
            mention = self._mention(after, cue)
            if mention and (self._is_likely(mention.span) or self._ends_clause(mention.span[1])):
                yield mention

    def _answered(self) -> Iterator[Mention]:
        """A name that is the whole answer, or a whole clause of it."""
        words = self._words
        if not (self._asked or self._checked):
            return
        pauses = [self._past_hints(at) for at in range(len(words)) if words[at].after_pause]
        spelt = [end for _, end in self._spelt_runs]
        done = 0
        for start in dict.fromkeys([self._past_hints(self._start), *sorted([*pauses, *spelt])[:_MOST_CUES]]):
            mention = self._mention(start, None, listed=bool(self._asked)) if start >= done else None
            if mention and self._is_an_answer(mention):
                done = mention.span[1]
                yield mention

    def _past_hints(self, at: int) -> int:
        return self._words.past(f"{self._pack.lead_in}|{self._hints_before}", at)

    def _is_an_answer(self, mention: Mention) -> bool:
        start, end = mention.span
        words = self._words.all[start:end]
        if not self._asked:  # at a read-back of several values, "no, Paris" may be about any of them
            name = self._words.written(start, end)
            like = any(likeness(name, part, self._pack) >= ALIKE for part in self._said_back)
            ordinary = any(self._is_doubtful(word) or word.key in self._listed_words for word in words)
            return self._ends_clause(end) and (like or (len(words) > 1 and not (ordinary or self._is_romanised(words))))
        if not self._is_likely(mention.span):
            return False
        plain = words[-1].raw.islower() and any(map(self._is_doubtful, words))
        return self._ends_clause(end) or (len(words) > 1 and not plain)

    @cached_property
    def _listed_words(self) -> set[str]:
        """Those of the listed values that were said back."""
        slots, check = self._slots.task.slots, self._prompt.check
        listed = (value for name, value in check.items() if name in slots and slots[name].values)
        items = (item for value in listed for item in (value if isinstance(value, tuple) else (value,)))
        return {word.key for item in items for word in Words(str(item), self._pack)}

    @property
    def _said_back(self) -> list[str]:
        return [part for name in self._checked for part in (self.held[name], *self.held[name].split())]

    def _hinted(self) -> list[Mention]:
        """With no question and no plain cue it takes several hints, and only an open slot is filled."""
        if not self._asked and all(name in self.held for name in self._slots.names):
            return []
        mentions, at = [], 0
        while at < len(self._words):
            mention = self._mention(at, None)
            at = mention.span[1] if mention else at + 1
            mentions += [self._from_its_capitals(mention)] if mention else []
        best = max(mentions, key=self._hints, default=None)
        return [best] if best and self._hints(best) >= _ENOUGH_HINTS else []

    def _from_its_capitals(self, mention: Mention) -> Mention:
        (start, end), words = mention.span, self._words
        while end - start > 1 and words[start].raw.islower() and not words[end - 1].raw.islower():
            start += 1
        return mention._replace(span=(start, end), titled=mention.titled and start == mention.span[0])

    def _hints(self, mention: Mention) -> int:
        words, names, (start, end) = self._words, self._pack.names, mention.span
        named, first = words.all[start:end], start - mention.titled
        before, faint, after = (at in cue for at, cue in zip((first, first, end), self._hint_places, strict=True))
        is_a_place = start and words[start - 1].key in self._pack.listed(names.not_after) and not after
        opens = first <= self._start and (end < len(words) or self._prompt.note == "greeting")
        opens |= words[first].after_pause and end == len(words) and len(named) > 1
        if (
            is_a_place
            or not self._is_likely(mention.span)
            or (self._is_romanised(named) and not (self._asked or after))
        ):
            return 0
        if not (before or faint or after or mention.titled or opens or self._asked):
            return 0
        if all(word.raw.lower() == word.raw.upper() for word in named):  # a script with no capitals
            return before + faint + after + 2 * mention.titled + (len(named) > 1)
        capitals = not words.text.isupper() and not any(word.raw.islower() for word in (named[0], named[-1]))
        rare = any(word.key not in self._pack.language.common_words for word in named)
        if not capitals or (start == 0 and len(named) == 1):
            return before + after + 2 * mention.titled + (len(named) > 1) + (rare or bool(self._asked))
        return 1 + (len(named) > 1) + rare + after + mention.titled + (before or (faint and len(named) > 1))

    @cached_property
    def _hint_places(self) -> tuple[set[int], set[int], set[int]]:
        """Where a name would start after a weak cue and a faint one, and where it would end before a cue."""
        words, names = self._words, self._pack.names
        before, faint = ({end for _, end in words.spans(cues)} for cues in (names.weak_cues, names.faint_cues))
        return before, faint, {start for start, _ in words.spans(names.cues_after)}

    def _mention(self, start: int, cue: Cue | None, listed: bool = False) -> Mention | None:
        """The words from here that could be a name. If `listed`, a comma may stand between its two parts."""
        words = self._words
        first = end = words.past(self._titles, start)
        while end < len(words) and end - first <= MAX_NAME_WORDS and self._could_be_a_name(end):
            initial = end > first and len(words[end - 1].raw) == 1
            if end > first and words[end].after_pause and not initial:
                two_parts = listed and end == first + 1 == len(words) - 1 and not self._is_doubtful(words[end])
                if not two_parts:
                    break
            end += 1
        end += end == first + 1 and self._is_a_plain_surname(end)
        while end - first > 1 and self._trails(words[end - 1], words[first]):
            end -= 1
        letters = sum(len(word.key) for word in words.all[first:end])
        if end - first > MAX_NAME_WORDS or not end - first < letters <= MAX_NAME_LETTERS:
            return None
        return Mention((first, end), cue, first > start)

    def _could_be_a_name(self, at: int) -> bool:
        word, pack = self._words[at], self._pack
        if not word.key.isalpha() or any(start <= at < end for start, end in self._spelt_runs):
            return False
        glued = at + 1 < len(self._words) and not self._words[at + 1].gap
        if glued or not word.gap or any(cue.span[0] <= at < cue.span[1] for cue in self.cues):
            return False
        if len(word.raw) == 1:  # an initial
            return (word.raw.isupper() and word.raw != "I") or (word.key not in pack.not_names and word.raw.isascii())
        return word.key not in pack.not_names and not re.fullmatch(pack.names.not_name_forms, word.key)

    def _is_a_plain_surname(self, at: int) -> bool:
        """As in "Anna March", where the capitals show it."""
        if at + 1 != len(self._words) or self._words[at].gap != " " or self._is_doubtful(self._words[at - 1]):
            return False
        return all(word.raw.istitle() and len(word.raw) > _SHORT for word in self._words.all[at - 1 :])

    def _trails(self, word: Word, first: Word) -> bool:
        if self._words.pack.phrase(self._pack.tail).fullmatch(word.key):
            return True
        return word.raw.islower() and not first.raw.islower() and self._is_doubtful(word) and not self._asked

    def _is_doubtful(self, word: Word) -> bool:
        return word.key in self._pack.language.ordinary_words and word.key not in self._pack.also_names

    def _is_romanised(self, words: list[Word]) -> bool:
        """In Latin letters no Persian word is known to be ordinary, so "vali jome" must not pass for a name."""
        return self._pack.language.has_latin and any(word.raw.isascii() and word.raw.islower() for word in words)

    def _is_likely(self, span: Span) -> bool:
        words = self._words.all[span[0] : span[1]]
        capitals = len(words) > 1 and all(word.raw.istitle() for word in words)
        return capitals or not all(map(self._is_doubtful, words))

    def _ends_clause(self, at: int) -> bool:
        words = self._words
        if at == len(words) or words[at].after_pause or words.end_of(self._pack.tail, at):
            return True
        return any(0 <= start - at <= 1 for start, _ in self._spelt_runs)

    def _said(self, mention: Mention, earlier: dict[str, Found]) -> Iterator[Found]:
        slots, pack, cue, (start, end) = self._slots, self._pack, mention.cue, mention.span
        words = self._words.all[start:end]
        name = capitalised(self._without_ending(re.sub(r"[,،\"“”]", " ", self._words.written(start, end)), cue), pack)
        mixed = len({word.raw.islower() for word in words if word.key not in pack.listed(pack.names.particles)}) > 1
        share = _ODD_ONE_OUT if mixed or re.search(r"['’]s\b", name) else 1.0
        slot, part = self.slot_for(cue), cue.part if cue else None
        if not cue and not self._asked and self._checked:
            slot = max(self._checked, key=lambda each: likeness(name, self.held[each], pack))
        if slots.parts[slot] == "whole":
            known = next(iter(earlier[slot].readings)) if slot in earlier else self.held.get(slot, "")
            values = {slot: self._with_part(name, part, known)}
        else:
            values = self._shared(name, slot, part or (slots.parts[slot] if cue and cue.slot else None), mention)
        lead = start - mention.titled
        lead = next((first for first, last in self._words.spans(self._hints_before) if last == lead), lead)
        for slot, value in values.items():
            spans = (
                (cue.span[0] if cue else lead, end),
                *(earlier[slot].spans if slot in earlier else ()),
            )
            yield Found(slot, {value: share}, spans, spelt=False, firm=cue is not None, written=True)

    def _without_ending(self, name: str, cue: Cue | None) -> str:
        """Some languages join "it is" to a name's last word."""
        if (cue or " " in name) and self._pack.key(name.split()[-1]) not in self._pack.also_names:
            for ending in self._pack.names.endings:
                name = re.sub(ending, "", name)
        return name

    def _with_part(self, name: str, part: Part | None, known: str) -> str:
        if not (part and known):
            return name
        given, family = parts(known, self._pack)
        if not given and part == "last" and likeness(name, family, self._pack) < ALIKE:
            given = family
        return f"{name} {family}" if part == "first" else f"{given} {name}".strip()

    def _shared(self, name: str, slot: str, part: Part | None, mention: Mention) -> dict[str, str]:
        """Between the slots for a first and a last name."""
        slots = self._slots
        pair = {slots.parts[each]: each for each in (slot, slots.partner(slot)) if each}
        given, family = parts(name, self._pack)
        if part:
            return {pair[part]: name} if part in pair else {}
        if not given:
            introduced = mention.cue or mention.span[0] in self._hint_places[0]
            by_family = mention.titled or not (self._asked or self._checked or introduced)
            return {pair["last"] if by_family and "last" in pair else slot: name}
        other = self.held.get(slots.partner(slot) or "")
        own, rest = (family, given) if slots.parts[slot] == "first" else (given, family)
        if self._asked == [slot] and other and not mention.cue and likeness(own, other, self._pack) < ALIKE:
            return {slot: name}  # "Lloyd Webber", from a caller who has given "Andrew"
        if len(pair) == 1:
            return {slot: rest if mention.cue and not self._asked else name}
        return {pair["first"]: given, pair["last"]: family}

    @cached_property
    def _spelt_names(self) -> SpeltNames:
        return SpeltNames(self._words)

    @cached_property
    def _spelt_runs(self) -> list[Span]:
        expected = self._asked or self._checked or self.cues
        return self._spelt_names.runs(self._start, [cue.span for cue in self.cues]) if expected else []

    def _spelt(self, run: Span, said: dict[str, Found]) -> Iterator[Found]:
        slots, pack = self._slots, self._pack
        cue = next((cue for cue in reversed(self.cues) if cue.span[1] <= run[0]), None)
        readings = self._spelt_names.letters(run)
        if not readings:
            return
        slot, top = self.slot_for(cue), next(iter(readings))
        spans = ((cue.span[0], run[1]) if cue and cue.span[1] == run[0] else run,)
        known = self.held | {name: next(iter(found.readings)) for name, found in said.items()}
        pair = {slots.parts[each]: each for each in (slot, slots.partner(slot)) if each}
        if cue and cue.part:
            slot = pair.get(cue.part, slot)
        elif len(pair) > 1 and not (cue and cue.slot):
            if " " in top and not (self._asked == [slot] and slots.partner(slot) in known):
                split = {reading: share for reading, share in readings.items() if " " in reading}
                for index, each in enumerate((pair["first"], pair["last"])):
                    halves = {reading.split(maxsplit=1)[index]: share for reading, share in reversed(split.items())}
                    yield Found(each, halves, spans, firm=True)
                return
            like = {each: likeness(top, known[each], pack) for each in pair.values() if each in known}
            if like and max(like.values()) >= ALIKE and (said or not self._asked):
                slot = max(like, key=like.__getitem__)
        if slots.parts[slot] == "whole" and slot in known and " " not in top:
            name = known[slot]
            if max(likeness(top, part, pack) for part in (name, *name.split())) < ALIKE:
                spelt = capitalised(top.lower(), pack)
                if cue and cue.part:
                    said_too = self._with_part(spelt, cue.part, name)
                    yield Found(slot, {said_too: 1.0}, spans, spelt=False, firm=True)
                elif slot in said and " " not in name:  # "John, S M I T H"
                    in_order = (name, spelt) if said[slot].spans[0] < run else (spelt, name)
                    said[slot] = said[slot]._replace(readings={" ".join(in_order): 1.0})
        yield Found(slot, readings, spans, firm=True)
