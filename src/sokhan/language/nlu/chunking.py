"""Partial parsing: the phrases that best cover a sentence, with the other words skipped."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import pairwise

from sokhan.language.acts import Prompt
from sokhan.language.nlu.answers import answer_pieces
from sokhan.language.nlu.by_meaning import Guesser
from sokhan.language.nlu.choosing import chosen_pieces
from sokhan.language.nlu.contenders import sparing_answers, unclaimed, unjoined
from sokhan.language.nlu.counts import add_to_counts, count_pieces
from sokhan.language.nlu.cover import (
    ASKED,
    ASKED_BONUS,
    BARE_CHARGE,
    FILLER_CHARGE,
    IGNORED_CHARGE,
    LOOSE,
    PHRASE_CHARGE,
    WEIGHT_CHARGE,
    Chunk,
    cover,
)
from sokhan.language.nlu.date_context import DateContext, need_of
from sokhan.language.nlu.explaining import note
from sokhan.language.nlu.leftovers import Leftovers
from sokhan.language.nlu.party import party_pieces, withdraw_parts_of_a_party
from sokhan.language.nlu.past_dates import figure_pieces
from sokhan.language.nlu.several import several_pieces
from sokhan.language.nlu.signals import SIGNALS
from sokhan.language.nlu.task_grammar import ABOUT, KIND_RULES, OLD, PHRASES, SIDE, SLOTS, TaskGrammar
from sokhan.language.nlu.value_tags import UNPLACED
from sokhan.language.parsing.chart import Budget, Span
from sokhan.language.parsing.grammar import Mark, Marks, Reading
from sokhan.language.parsing.misheard import BY_SOUND
from sokhan.language.parsing.scope import is_tasks_own
from sokhan.language.placer.candidates import Candidate, candidates_in, needs_the_placer, place_by_rules
from sokhan.language.placer.placer import Placer
from sokhan.language.quantities.values import Shares, ValueReader, has
from sokhan.task.slots import SlotValue

CUE_SCORE = 0.31  # a word, for a cue without its value: just above a filler
ABOUT_CHARGE, UNFIT_CHARGE = 0.55, 0.02  # a slot's name gives way to a value, and an unfit value to one that fits
SOUND_CHARGE = 0.08  # a name matched by sound gives way to any other reading of its words
UNTAGGED_CHARGE = 0.75  # what a grammar matches and gives no meaning is skipped, unless it is a filler
SHORT_RUN = 6  # words
DISTINCT_DIGITS = 4  # a digit string this long is not said by accident
ARTICLE_COST = 0.1  # "a ticket for three" is three


class Chunker:
    """Reads one sentence, as an answer to `prompt`."""

    def __init__(
        self,
        grammar: TaskGrammar,
        text: str,
        prompt: Prompt,
        today: date,
        exactly: bool = False,
        budget: Budget | None = None,
        now: datetime | None = None,
    ) -> None:
        self._grammar, self._prompt, self._today = grammar, prompt, today
        self._budget = budget or Budget()
        self._tagged: dict[tuple[str, str], SlotValue | None] = {}
        self._slots = grammar.task.slots
        self.sentence, self.chart = grammar.parse(text, exactly, self._budget)
        self._reader = ValueReader(grammar, self.sentence.words, self.chart, prompt, today, now)
        self._dates = DateContext(grammar, self.sentence, self.chart, prompt, self._reader)
        # Numbers, dates and times, whether or not a slot takes them.
        self._quantities = sorted(
            span
            for rule in grammar.kind_rules
            for span, (_, marks) in self.chart.get(rule, {}).items()
            if not need_of(marks) and self._stands(None, span[1], marks)
        )
        self._longest = dict(self._quantities)

    def chunks(self, placer: Placer, more: Iterable[Chunk] = ()) -> list[Chunk]:
        """In order, covering every word. `more` compete with the grammar's own."""
        chunks = self._cover(placer.guesser, more)
        if needs_the_placer(chunks, self._prompt):
            chunks = placer.placed(chunks, self._candidates(chunks), self.sentence, self._prompt)
        self._withdraw_doubtful(chunks)
        if not self._grammar.task.subtasks:
            note(chunks, self.sentence, self._prompt)
        return chunks

    def candidates(self, guesser: Guesser | None = None) -> list[Candidate]:
        """The values as the placer would be shown them."""
        return self._candidates(self._cover(guesser, ()))

    def _candidates(self, chunks: list[Chunk]) -> list[Candidate]:
        ruled = [chunk.copied() for chunk in chunks]
        self._withdraw_doubtful(ruled)
        place_by_rules(ruled, self.sentence, self._prompt, self._grammar)
        bare = {(chunk.start, chunk.end): chunk for chunk in self._bare_values(lacking_cues=True)}
        return candidates_in(chunks, ruled, bare, self._grammar, self._prompt)

    def _cover(self, guesser: Guesser | None, more: Iterable[Chunk]) -> list[Chunk]:
        phrases = unclaimed(list(self._phrases()))
        candidates = [
            *phrases,
            *party_pieces(self._grammar, self.sentence, self.chart, self._prompt, phrases),
            *count_pieces(self._grammar, self.sentence, self._prompt, phrases),
            *self._bare_values(),
            *chosen_pieces(self._grammar, self.sentence, self.chart, self._prompt, self._reader),
            *more,
        ]
        if self._grammar.past_slots:
            candidates += figure_pieces(self._grammar, self.chart, self._prompt, self._reader, phrases)
        if self._grammar.answerable:
            candidates += answer_pieces(self._grammar, self.sentence, self.chart, self._prompt, phrases)
        if self._grammar.several_slots:
            candidates += several_pieces(self._grammar, self.sentence, self.chart, self._prompt, phrases)
        candidates = sparing_answers(unjoined(candidates, self.sentence), self.sentence, self._prompt, self._slots)
        chunks = cover(candidates, self.sentence, self._prompt)
        guessed = guesser.pieces(chunks, self.sentence, self._prompt) if guesser else []
        return cover([*candidates, *guessed], self.sentence, self._prompt) if guessed else chunks

    def _withdraw_doubtful(self, chunks: list[Chunk]) -> None:
        if self._grammar.counts_with_defaults:
            add_to_counts(chunks, self.sentence, self._prompt, self._grammar)
        for chunk, following in pairwise(chunks):
            if following.start in self.sentence.pauses:
                continue
            if "shift" in chunk.signals:  # "add one"
                following.withdraw_numbers()
            if "shift" in following.signals or (SIDE in following.signals and chunk.options):  # "one more", "two bags"
                chunk.withdraw_numbers()
            if following.skipped:
                # "On the first" is a date, but not in "on the first train".
                if "loose" in chunk.signals and not self._dates.leads_to_a_day(following):
                    chunk.signals, chunk.values, chunk.options = {"ignore"}, {}, {}
                elif "cue" in chunk.signals:  # perhaps a value that was misheard
                    chunk.signals.add("impossible")
                for slot in [slot for slot, need in chunk.needs.items() if need == ASKED]:  # "2 bags" is no date
                    chunk.withdraw(slot)
        if KIND_RULES["time"] in self.chart:
            self._trust_closed_hours(chunks)
        if any(rule in self.chart for rule in self._grammar.kind_rules):
            Leftovers(self._grammar, self.sentence, self.chart, self._reader, chunks).withdraw_doubtful()
        if any(chunk.groups for chunk in chunks):
            withdraw_parts_of_a_party(chunks)

    def _trust_closed_hours(self, chunks: list[Chunk]) -> None:
        """ "At six" is a time among any words, unless an unknown one runs on from it, as in "at six Mill Lane"."""
        for chunk, following in zip(chunks, [*chunks[1:], None], strict=True):
            closed = following is None or not following.skipped or following.start in self.sentence.pauses
            if closed and not chunk.needs and {self._slots[slot].kind for slot in chunk.options} == {"time"}:
                chunk.signals.discard("weak")

    def whole_value(self, slot: str) -> SlotValue | None:
        reading = self._readings(slot).get((0, len(self.sentence.words)))
        return next(iter(self.meanings(slot, reading[1])), None) if reading else None

    def _phrases(self) -> Iterator[Chunk]:
        for rule in self._grammar.phrase_rules:
            if rule in self.chart:
                for (start, end), (cost, marks) in self.chart[rule].items():
                    chunk = Chunk(start, end, cost=cost)
                    if self._take_all(marks, chunk) and not self._may_answer_instead(rule, chunk):
                        yield self._scored_phrase(chunk)
        for rule in self._grammar.plain_rules:
            yield from (self._scored_phrase(Chunk(*span, {"filler"})) for span in self.chart.get(rule, ()))

    def _may_answer_instead(self, rule: str, chunk: Chunk) -> bool:
        """Asked when to come back, "leave at 8" is hardly a new time for the way out. The placer is to judge it."""
        grammar, prompt = self._grammar, self._prompt
        given = (grammar.loosely_marked & chunk.values.keys() & prompt.held.keys()).difference(prompt.ask)
        return bool(given) and rule.startswith(PHRASES) and "time" in map(grammar.kinds.get, prompt.ask)

    def _take_all(self, marks: Marks, chunk: Chunk) -> bool:
        stack, taken = list(marks[::-1]), 0
        while stack and self._take(stack[-1], chunk):
            mark, taken = stack.pop(), taken + 1
            if mark.inner and mark.tag.name != OLD:
                stack += mark.inner[::-1]
        self._budget.spend(taken)
        return not stack

    def _take(self, mark: Mark, chunk: Chunk) -> bool:
        """Adds what a mark says to its piece. False if the phrase cannot be meant here."""
        grammar, name, given = mark.tag
        if name in self._slots and (grammar == SLOTS or is_tasks_own(grammar)):
            return self._take_value(name, mark, chunk)
        if name == "choice":
            if (int(given) or 1) > len(self._prompt.alternatives):  # 0 is the last
                return False
            chunk.values[self._prompt.ask[0]] = self._prompt.alternatives[int(given) - 1]
        elif name == OLD:
            found = self._widest(given, mark)
            return found is not None and self._prompt.check.get(given) in self.meanings(given, found[1][1])
        elif name == UNPLACED:
            return any(start <= mark.start and mark.end <= end for start, end in chunk.spans)
        elif name == ABOUT:
            chunk.signals.add(ABOUT)
            chunk.about = given
        elif name == SIDE:
            chunk.signals.add(SIDE)
            chunk.side_request = given
        elif name in SIGNALS or name == "cue":
            chunk.signals.add(name)
        return True

    def _take_value(self, slot: str, mark: Mark, chunk: Chunk) -> bool:
        marks: Marks = ()
        if mark.tag.value and self._slots[slot].kind == "yes_no":
            value = self._slots[slot].typed(mark.tag.value)
        elif mark.tag.value:
            if (tag := (slot, mark.tag.value)) not in self._tagged:
                self._tagged[tag] = whole_value(self._grammar, *tag, self._today, self._budget)
            value = self._tagged[tag]
        elif found := self._widest(slot, mark):
            (start, end), (_, marks) = found
            # "For five" is not in "for five pm". A date may end early, as its last word may begin what follows.
            if end == chunk.end < self._longest.get(start, 0) and self._slots[slot].kind != "date":
                return False
            if not self._stands(slot, end, marks):
                return False
            chunk.spans[start, end] = slot
            if need := need_of(marks):
                chunk.needs[slot] = need
                if slot not in self._prompt.ask:
                    if need == ASKED:
                        return False
                    if end == chunk.end:
                        chunk.signals.add("loose")
            if end < chunk.end and self._is_article(slot, start, end) and "sum" not in chunk.signals:
                if not self._counts_articles(slot):
                    chunk.signals.add("article")
                    return True
                chunk.cost += ARTICLE_COST
            value = self._value(slot, marks, chunk)
        else:
            return True
        if "sum" in chunk.signals and isinstance(value, int):
            total = value + int(str(chunk.values.pop(slot, 0)))
            value = total if total <= self._slots[slot].number_range[1] and not chunk.unfit else None
        if value is None:
            chunk.values.pop(slot, None)
            chunk.signals.add("impossible")
            chunk.unfit = slot if self._reader.misses_limits(slot, marks) else None
        else:
            chunk.values[slot] = value
        return True

    def _is_article(self, slot: str, start: int, end: int) -> bool:
        """In some languages "one ticket" is also "a ticket"."""
        numeric = self._slots[slot].kind not in ("list", "digits")
        return numeric and end - start == 1 and self.sentence.words[start] in self._grammar.language.articles

    def _counts_articles(self, slot: str) -> bool:
        """Only where the number was asked for, or was said back and nothing else is being put right."""
        if self._slots[slot].kind != "number":
            return False
        others = (marks for other in self._slots if other != slot for _, marks in self._readings(other).values())
        return slot in self._prompt.ask or (slot in self._prompt.check and all(map(need_of, others)))

    def _scored_phrase(self, chunk: Chunk) -> Chunk:
        words = chunk.end - chunk.start
        if chunk.skipped:
            chunk.signals, chunk.values, chunk.score = {"ignore"}, {}, words - IGNORED_CHARGE
        elif not (chunk.values or chunk.signals):
            chunk.signals, chunk.score = {"ignore"}, words - UNTAGGED_CHARGE
        elif chunk.signals <= {"filler", "opening"} and not chunk.values:
            chunk.signals.add("filler")
            chunk.score = words - FILLER_CHARGE
        elif chunk.signals == {ABOUT}:
            chunk.score = words - ABOUT_CHARGE
        elif chunk.signals == {"article"} and not chunk.values:
            chunk.signals, chunk.score = {"filler"}, words - PHRASE_CHARGE - UNFIT_CHARGE
        elif chunk.signals == {"cue"}:
            chunk.signals, chunk.score = {"cue", "filler"}, CUE_SCORE * words
        elif "impossible" in chunk.signals and not chunk.values:
            chunk.signals, chunk.score = {"ignore", "impossible"}, words - IGNORED_CHARGE
            if chunk.unfit in self._prompt.ask:
                chunk.score = words - PHRASE_CHARGE + ASKED_BONUS - UNFIT_CHARGE
        else:
            asked = self._answers(chunk.values)
            chunk.score = words - PHRASE_CHARGE + ASKED_BONUS * asked - WEIGHT_CHARGE * min(chunk.cost, 1)
            chunk.score -= WEIGHT_CHARGE * ("loose" in chunk.signals) + SOUND_CHARGE * len(chunk.by_sound)
        return chunk

    def _bare_values(self, lacking_cues: bool = False) -> Iterator[Chunk]:
        """A value that no slot can take is still a piece, so that no part of it passes for a value."""
        fits: dict[Span, dict[str, Marks]] = {span: {} for span in self._quantities}
        for slot in self._slots:
            in_question = slot in self._prompt.ask or slot in self._prompt.check
            readings = self._readings(slot) if self._slots[slot].kind != "yes_no" else {}  # its sides are pieces
            for span, (_, marks) in readings.items():
                if (
                    not _is_mid_run(span, readings)
                    and (
                        in_question
                        or need_of(marks) <= LOOSE * lacking_cues
                        or self._dates.is_led(slot, span[0], marks)
                    )
                    and self._stands(slot, span[1], marks)
                    and not self._dates.is_for_days_ahead(slot, marks)
                ):
                    fits.setdefault(span, {})[slot] = marks
        for (start, end), by_slot in fits.items():
            self._budget.spend(len(by_slot) * (end - start))
            yield self._bare_chunk(start, end, by_slot)

    def _stands(self, slot: str | None, end: int, marks: Marks) -> bool:
        """False of a reading that its words only seem to have, as in "at ten, five" and "Friday 2 bags"."""
        if not any(mark.tag.name in ("joined", "exact", "lasting") for mark in marks):
            return True
        if has(marks, "lasting"):
            return not self._dates.is_a_length(marks)
        if any(self._grammar.language.context.after["figure"].starting(self.sentence.words, end)) and (
            slot is None or self._slots[slot].kind != "number"
        ):
            return False
        if has(marks, "exact"):
            return slot is not None and bool(self.meanings(slot, marks))
        return not any(
            mark.start in self.sentence.pauses for mark in marks[1:] if mark.end and mark.tag.name != "around"
        )

    def _bare_chunk(self, start: int, end: int, readings: dict[str, Marks]) -> Chunk:
        chunk = Chunk(start, end, {"weak"}, score=end - start - BARE_CHARGE)
        chunk.needs = {
            slot: need
            for slot, marks in readings.items()
            if (need := need_of(marks)) and not self._dates.counts_on(slot, marks)
        }
        # Any number reads as digits, so that says nothing against its being an hour or a day.
        has_firm = any(
            slot not in chunk.needs and self._slots[slot].kind != "digits" and not has(marks, "impossible")
            for slot, marks in readings.items()
        )
        for slot, marks in readings.items():
            asked, firm = slot in self._prompt.ask, slot not in chunk.needs
            if has_firm and not (firm or asked):
                continue
            if (
                end < len(self.sentence.words)
                and self._is_article(slot, start, end)
                and not self._counts_articles(slot)
            ):
                continue
            if (value := self._value(slot, marks, chunk)) is not None:
                chunk.options[slot] = value
                if has(marks, "moment") and (asked or self._dates.is_soon(slot, marks)):
                    chunk.moment_slots += (slot,)
                if self._slots[slot].kind == "list":
                    chunk.cost = self._readings(slot)[start, end][0]
                if firm and self._is_distinct(slot, marks):
                    chunk.signals.clear()
            elif (asked or self._is_recounted(slot) or (firm and self._slots[slot].kind == "date")) and (
                chunk.unfit not in self._prompt.ask and self._reader.misses_limits(slot, marks)
            ):
                chunk.unfit = slot
        if chunk.unfit and self._slots[chunk.unfit].kind == "date":
            self._settle_unfit_date(chunk, chunk.unfit)
        loose = chunk.needs and all(chunk.needs.get(slot) == LOOSE for slot in chunk.options)
        if loose and chunk.options.keys().isdisjoint((*self._prompt.ask, *self._prompt.check)):
            chunk.signals = {"loose"}  # only its cue let it in
        if not chunk.options:
            chunk.signals, chunk.score = {"ignore", "impossible"}, end - start - IGNORED_CHARGE
        elif self._answers(chunk.options):
            chunk.score += ASKED_BONUS
        chunk.score -= SOUND_CHARGE * bool(chunk.by_sound)
        return chunk

    def _settle_unfit_date(self, chunk: Chunk, slot: str) -> None:
        """A day that one slot refuses is for another, unless it answers the question for the first."""
        if slot in self._prompt.ask and not self._answers(chunk.options):
            chunk.options = {other: day for other, day in chunk.options.items() if self._slots[other].kind != "date"}
        elif chunk.options:
            chunk.unfit = None

    def _is_recounted(self, slot: str) -> bool:
        return slot in self._prompt.check and not self._prompt.ask and self._slots[slot].kind == "number"

    def _answers(self, values: dict[str, SlotValue]) -> bool:
        return not values.keys().isdisjoint(self._prompt.ask)

    def _is_distinct(self, name: str, marks: Marks) -> bool:
        """Whether a value stands out enough to be taken, unasked, from among unknown words."""
        slot = self._slots[name]
        if slot.kind == "digits":
            return (slot.length or 0) >= DISTINCT_DIGITS
        return slot.kind != "number" and not has(marks, "weak")

    def _widest(self, slot: str, mark: Mark) -> tuple[Span, Reading] | None:
        """The slot's longest value within the marked words."""
        readings = self._readings(slot)
        if whole := readings.get((mark.start, mark.end)):
            return (mark.start, mark.end), whole
        for width in range(mark.end - mark.start - 1, 0, -1):
            self._budget.spend((mark.end - mark.start - width) // 8)
            for first in range(mark.start, mark.end - width + 1):
                if reading := readings.get((first, first + width)):
                    return (first, first + width), reading
        return None

    def _readings(self, slot: str) -> dict[Span, Reading]:
        return self.chart.get(self._grammar.value_rules[slot], {})

    def _value(self, slot: str, marks: Marks, chunk: Chunk) -> SlotValue | None:
        """The likeliest value. The piece keeps any doubt about it."""
        if len(marks) == 1 and marks[0].tag.name == "name" and self._slots[slot].kind == "list":  # the usual case
            return marks[0].tag.value
        meanings = self.meanings(slot, marks)
        value = next(iter(meanings), None)
        if value is not None and meanings[value] < 1:
            # After a choice of two, doubtful words that fit just one of the two mean it.
            if len(fitting := [each for each in meanings if each in self._prompt.choices]) == 1:
                value, meanings = fitting[0], {fitting[0]: sum(meanings.values())}
            chunk.doubts[slot, value] = meanings
            if marks[-1].tag.name == BY_SOUND:
                chunk.by_sound[slot] = int(marks[-1].tag.value)
        return value

    def meanings(self, slot: str, marks: Marks) -> Shares:
        return self._reader.meanings(slot, marks)


def whole_value(
    grammar: TaskGrammar, slot: str, text: str, today: date, budget: Budget | None = None
) -> SlotValue | None:
    """The slot's value, if the text is that, rightly spelt, and nothing more."""
    return Chunker(grammar, text, Prompt("ask"), today, exactly=True, budget=budget).whole_value(slot)


def _is_mid_run(span: Span, readings: dict[Span, Reading]) -> bool:
    """A long run of digits holds thousands of shorter ones, which are not worth reading."""
    start, end = span
    return end - start > SHORT_RUN and (start - 1, end) in readings and (start, end + 1) in readings
