"""New names for values, markers of slots and wishes for a task: phrases that foretell what a caller goes on to book."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from scipy.special import bdtrc

from sokhan.language.pack import load_language
from sokhan.language.routing.wishes import SURE_WISH
from sokhan.learn.vocabulary.bookings import CALLERS, CALLERS_IF_ALIKE, Booking, Exchange, Witnesses
from sokhan.learn.vocabulary.likeness import Likeness
from sokhan.nbest.lessons import Lesson, LessonKind, listed, teachable
from sokhan.nbest.vocabulary import SURE, phrases_in
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT

PRECISION, KEPT_PRECISION = 0.85, 0.6
"""The share of a phrase's callers who must have meant it so: for a new lesson, and for an old one to stay."""
_WORDINGS, _RARE = 3, 0.9
_UNLIKELY, _MOST_UNLIKELY = 0.05, 1e-3  # that so many would have agreed anyway
_SUREST = 0.95
_FEWEST_MISSES = 2  # callers whom a lesson would have helped

Label = tuple[str, str | None]
"""A slot, and perhaps its value."""


class Case(NamedTuple):
    """A turn, what it may have meant, and what of that the line did not get."""

    booking: Booking
    phrases: set[str]
    meant: set[Label]
    missed: set[Label]
    unprompted: Set[Label] = frozenset()  # of those, what the line had not asked about


class Phrases:
    def __init__(self, task: FormTask, bookings: Sequence[Booking]) -> None:
        """`bookings` are those of all the line's tasks."""
        self._task, self._bookings, self._language = task, bookings, load_language(task.language)
        self._own = [booking for booking in bookings if booking.task == task.name]
        self._lists = listed(task)

    def lessons(self, old: Sequence[Lesson]) -> list[Lesson]:
        """The `old` ones stay unless these bookings speak against them, since the line no longer misses their words."""
        likeness = Likeness(self._language, self._first_slot)
        found = _taught("name", [*self._naming()], old, likeness)
        named = {word for lesson in found for word in lesson.words.split()} | self._calendar_words
        for kind in {slot.kind for slot in teachable(self._task).values()}:
            slots = [name for name, slot in teachable(self._task).items() if slot.kind == kind]
            own = [lesson for lesson in old if lesson.slot in slots]
            found += _taught("marker", [*self._marking(slots, named)], own, likeness)
        return found + _taught("wish", [*self._wishing()], old, likeness)

    def _naming(self) -> Iterator[Case]:
        """A name serves every slot that lists its value, so the first of those stands for all."""
        for booking in self._own:
            booked = {slot: str(booking.values[slot]) for slot in self._lists if slot in booking.values}
            labels: dict[str, Label] = {
                slot: (self._first_slot[value], value) for slot, value in booked.items() if value in self._lists[slot]
            }
            waiting = set(labels)
            for turn in booking.exchanges:
                informed = {slot: act for slot in waiting if (act := turn.informed(slot))}
                waiting -= {slot for slot, act in informed.items() if act.value == booked[slot]}
                sure = {slot for slot, act in informed.items() if act.confidence >= SURE * turn.confidence}
                missed = {labels[slot] for slot in waiting - sure}
                unprompted = missed - {labels[slot] for slot in waiting if slot in turn.asked}
                yield Case(booking, self._unlisted(turn, ends_plainly=True), set(labels.values()), missed, unprompted)

    def _marking(self, slots: Sequence[str], named: Set[str]) -> Iterator[Case]:
        """A word that is `named` gives a value of its own, and marks no other."""
        for booking in self._own:
            for turn in booking.exchanges:
                given = [act for act in turn.acts if act.kind in ("inform", "unplaced") and act.slot in slots]
                owners = [slot for slot in slots if given and booking.values.get(slot) == given[0].value]
                if len({act.value for act in given}) == len(owners) == 1:
                    meant: set[Label] = {(owners[0], None)}
                    phrases = {phrase for phrase in self._unlisted(turn) if named.isdisjoint(phrase.split())}
                    yield Case(booking, phrases, meant, set() if turn.informed(owners[0]) else meant)

    def _wishing(self) -> Iterator[Case]:
        for booking in self._bookings:
            meant: set[Label] = {(TASK_SLOT, booking.task)}
            for turn in (turn for turn in booking.exchanges if turn.between_tasks):
                wish = turn.informed(TASK_SLOT)
                helps = booking.task == self._task.name and not any(act.kind in ("yes", "no") for act in turn.acts)
                helps &= not wish or (wish.value != booking.task and wish.confidence < SURE_WISH)
                yield Case(booking, self._unlisted(turn, ends_plainly=True), meant, meant if helps else set())

    def _unlisted(self, turn: Exchange, ends_plainly: bool = False) -> set[str]:
        """The turn's phrases that are no part of a number or of a listed name, so no lesson can redefine those."""
        words, everyday = turn.words, self._language.everyday_words
        taken = {at for at, word in enumerate(words) if not word.isalpha() or word in self._language.number_words}
        for start in range(len(words)):
            ends = (start + length for length in self._name_lengths if words[start : start + length] in self._names)
            taken.update(range(start, max(ends, default=start)))
        return {
            phrase
            for start, end, phrase in phrases_in(words)
            if taken.isdisjoint(range(start, end))
            and not (ends_plainly and not everyday.isdisjoint((words[start], words[end - 1])))
        }

    @cached_property
    def _calendar_words(self) -> set[str]:
        language = self._language
        return {word for name in (*language.months, *language.weekdays) for word in language.normaliser.words(name)}

    @cached_property
    def _first_slot(self) -> dict[str, str]:
        return {value: slot for slot, values in reversed(self._lists.items()) for value in values}

    @cached_property
    def _names(self) -> set[tuple[str, ...]]:
        values = (each for slot in self._task.slots.values() for each in slot.values)
        return {self._language.normaliser.words(name) for each in values for name in (each.value, *each.aliases)}

    @cached_property
    def _name_lengths(self) -> set[int]:
        return set(map(len, self._names))


def _taught(kind: LessonKind, cases: Sequence[Case], old: Sequence[Lesson], likeness: Likeness) -> list[Lesson]:
    """The fewest phrases that explain the misses. Of those that explain the same ones, the likest is taken."""
    tallies, lessons = _Tallies(cases), {}
    for lesson in (lesson for lesson in old if lesson.kind == kind):
        said, agreed = tallies.counts(lesson.words, (lesson.slot, lesson.value))
        if said < CALLERS or agreed.callers >= KEPT_PRECISION * said:
            lessons[lesson.words] = lesson
    misses = tallies.misses
    explained = {(number, label) for words, label in misses if words in lessons for number in misses[words, label]}

    def helped(key: tuple[str, Label]) -> int:
        return len({cases[number].booking.caller for number in misses[key] if (number, key[1]) not in explained})

    def needed(words: str, label: Label) -> int:
        return CALLERS_IF_ALIKE if kind == "name" and likeness.resembles(words, str(label[1])) else CALLERS

    def rank(key: tuple[str, Label]) -> tuple[float, str]:
        return -(likeness.score(key[0], str(key[1][1])) if kind == "name" else likeness.rarity(key[0])), key[0]

    hopeful = (key for key in misses if len(tallies.having[key[0]]) >= CALLERS_IF_ALIKE)
    order = sorted(
        (key for key in hopeful if tallies.foretells(*key, needed(*key), likeness.rarity(key[0]) >= _RARE)), key=rank
    )
    while order := [key for key in order if key[0] not in lessons and helped(key) >= _FEWEST_MISSES]:
        words, label = max(order, key=helped)
        explained |= {(number, label) for number in misses[words, label]}
        (said, agreed), needs = tallies.counts(words, label), needed(words, label)
        chance = round(min((agreed.callers + 1) / (said + 2), _SUREST), 2)
        lessons[words] = Lesson(kind, *label, words, chance, agreed.calls(needs), needs)
    return list(lessons.values())


class _Tallies:
    def __init__(self, cases: Sequence[Case]) -> None:
        self.having = defaultdict[str, list[Case]](list)
        distinct = {(case.booking.call, frozenset(case.meant)) for case in cases}  # so a long call counts no more
        self._cases, self._meaning = len(distinct), Counter(label for _, meant in distinct for label in meant)
        self.misses = defaultdict[tuple[str, Label], list[int]](list)
        for number, case in enumerate(cases):
            for phrase in case.phrases:
                self.having[phrase].append(case)
                for label in case.missed:
                    self.misses[phrase, label].append(number)

    def counts(self, phrase: str, label: Label) -> tuple[int, Witnesses]:
        """How many callers said it, and those of them who never meant anything else."""
        having = self.having.get(phrase, ())
        others = {case.booking.caller for case in having if label not in case.meant}
        agreed = Witnesses.of(case.booking for case in having if case.booking.caller not in others)
        return agreed.callers + len(others), agreed

    def foretells(self, phrase: str, label: Label, needs: int, is_rare: bool) -> bool:
        """A phrase that is like nothing may only be part of a stock sentence.

        So it must have answered the question, and if its words are common, in several wordings.
        """
        said, agreed = self.counts(phrase, label)
        usual, wordings = self._meaning[label] / self._cases, defaultdict(list)
        for case in self.having[phrase]:
            wordings[frozenset(case.phrases)].append(label in case.meant)
        agreeing = sum(2 * sum(each) > len(each) for each in wordings.values())
        if agreed.callers < max(needs, PRECISION * said) or agreeing < PRECISION * len(wordings):
            return False
        by_chance = bdtrc(agreed.callers - 1, said, usual)
        if needs < CALLERS:
            return by_chance < _UNLIKELY
        is_varied = agreeing >= _WORDINGS and bdtrc(agreeing - 1, len(wordings), usual) < _UNLIKELY
        answers = sum(label in case.missed - case.unprompted for case in self.having[phrase])
        return by_chance < _MOST_UNLIKELY and (is_rare or is_varied) and answers >= _FEWEST_MISSES
