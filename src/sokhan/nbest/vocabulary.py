"""Understanding a turn with the help of what a line has learned of its callers' words.

Lessons only add, move and weigh values. They never make a yes, nor touch a sentence that has one at the read-back.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from sokhan.language.acts import Act, Hypothesis, Prompt, is_unanswerable
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.routing.wishes import SURE_WISH, wish_in
from sokhan.language.shapes import MAX_SENTENCE_CHARACTERS
from sokhan.language.understanding import Understander
from sokhan.nbest.lessons import PHRASES, Lesson, listed
from sokhan.speech.asr.steering import Steering
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import DICTATED, SlotValue

LONGEST_PHRASE = 3  # words
SURE = 0.9
"""Of its sentence's confidence. A value that the task's own words give so surely is never overruled."""
_WISH = SURE_WISH - 0.05  # so that it is confirmed
_MOST_HYPOTHESES, _MOST_NAMES = 3, 6
_FAR_ODDS, _FAR_MONTH = 0.15, 0.03  # of what lies beyond the horizon: in a recogniser's list, and in our own's search
_FIRM = ("side", "person", "bye", "yes", "no")  # no learned wish takes the place of these

Chances = Mapping[SlotValue | None, float]


def phrases_in(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            yield start, end, " ".join(words[start:end])


def days_ahead(value: SlotValue | None, today: date) -> int | None:
    """None if it is not one day, as a search's range of dates is not."""
    try:
        return (date.fromisoformat(str(value)) - today).days
    except ValueError:
        return None


class Vocabulary:
    """One task's lessons, or a line's wishes."""

    def __init__(self, understander: Understander, lessons: Sequence[Lesson]) -> None:
        self._understander, self._task = understander, understander.grammar.task
        self._normaliser, self._listed = understander.grammar.language.normaliser, listed(self._task)
        self._personal = {name for name, slot in self._task.slots.items() if slot.kind in DICTATED}
        self._by_words: dict[str, dict[str, Lesson]] = {kind: {} for kind in PHRASES}
        self._mishearings: dict[tuple[str, object], list[Lesson]] = defaultdict(list)
        self._odds: dict[tuple[str, str, object], dict[Any, float]] = defaultdict(dict)
        self._horizons: dict[str, float] = {}
        self._steering: tuple[date, Steering] | None = None
        for lesson in lessons:
            if lesson.kind in self._by_words:
                self._by_words[lesson.kind][lesson.words] = lesson
            elif lesson.kind == "mishearing":
                self._mishearings[lesson.slot, lesson.words].append(lesson)
            elif lesson.kind == "horizon":
                self._horizons[lesson.slot] = lesson.weight
            else:
                self._odds[lesson.slot, lesson.beside, lesson.words][lesson.value] = lesson.weight

    def read(self, acts: Sequence[Act], hypotheses: Sequence[Hypothesis], prompt: Prompt, now: datetime) -> list[Act]:
        """`acts` are what the task's own understanding has made of the words."""
        acts = list(acts)
        if not any(self._by_words.values()) or (prompt.kind == "read_back" and any(a.kind == "yes" for a in acts)):
            return acts
        if not self._personal.isdisjoint((*prompt.ask, *(act.slot for act in acts))):  # a surname may be any word
            return acts
        likeliest = sorted(hypotheses, key=lambda each: -each.confidence)[:_MOST_HYPOTHESES]
        for heard in likeliest:
            acts = self._with_names(acts, heard, prompt, now, alone=len(hypotheses) == 1)
        for heard in likeliest[:1]:
            acts = self._with_wish(self._with_marker(acts, heard, now), heard)
        return sorted(acts, key=lambda act: -act.confidence)

    def steering(self, now: datetime) -> Steering:
        """For the line's own recogniser, whose search would lose a likely value before it could be weighed."""
        today = self._understander.local(now).date()
        if not self._steering or self._steering[0] != today:
            odds = ((slot, *each) for slot in self._listed for each in self._odds.get((slot, "", ""), {}).items())
            self._steering = today, Steering(tuple(odds), self._months(today))
        return self._steering[1]

    def unsteered(self, acts: Sequence[Act], prompt: Prompt, now: datetime) -> list[Act]:
        """What a steered recogniser gave, less the odds that steered it, which would otherwise count twice."""
        return self._weighed(acts, prompt, lambda _, heard: heard, lambda s, v: 1 / self._usual_odds(s, v, now))

    def reweighed(self, acts: Sequence[Act], prompt: Prompt, now: datetime) -> list[Act]:
        """A recogniser's values, by what it is known to mishear and what callers are known to want."""
        return self._weighed(acts, prompt, self._as_said, lambda s, v: self._odds_of(s, v, prompt.held, now))

    def _weighed(
        self,
        acts: Sequence[Act],
        prompt: Prompt,
        as_said: Callable[[str, Chances], Chances],
        odds: Callable[[str, SlotValue | None], float],
    ) -> list[Act]:
        if prompt.kind == "read_back" or not (self._odds or self._mishearings or self._horizons):
            return list(acts)
        heard: dict[str, dict[SlotValue | None, float]] = defaultdict(dict)
        rest = []
        for act in acts:
            if act.kind == "inform" and not act.task and (act.slot in self._listed or act.slot in self._horizons):
                heard[act.slot][act.value] = act.confidence
            else:
                rest.append(act)
        for slot, confidences in heard.items():
            chances = as_said(slot, confidences)
            weights = {value: chance * odds(slot, value) for value, chance in chances.items()}
            whole = sum(weights.values()) + max(1 - sum(chances.values()), 0)
            rest += [Act("inform", slot, value, weight / whole) for value, weight in weights.items()]
        return sorted(rest, key=lambda act: -act.confidence)

    def _as_said(self, slot: str, confidences: Chances) -> Chances:
        chances = defaultdict(float, confidences)
        for value, confidence in confidences.items():
            for lesson in self._mishearings.get((slot, value), ()):
                chances[value] -= confidence * lesson.weight
                chances[lesson.value] += confidence * lesson.weight
        return chances

    def _odds_of(self, slot: str, value: SlotValue | None, held: Mapping[str, SlotValue], now: datetime) -> float:
        if held.get(slot) == value:  # they were counted when it was first heard
            return 1.0
        pairs = [self._odds_beside(slot, value, *each) for each in held.items() if (slot, *each) in self._odds]
        return self._usual_odds(slot, value, now) * math.prod(pairs) ** (1 / max(len(pairs), 1))

    def _usual_odds(self, slot: str, value: SlotValue | None, now: datetime) -> float:
        if slot not in self._horizons:
            return self._odds_beside(slot, value, "", "")
        ahead = days_ahead(value, self._understander.local(now).date())
        return _FAR_ODDS if ahead is not None and ahead > self._horizons[slot] else 1.0

    def _odds_beside(self, slot: str, value: SlotValue | None, beside: str, other: object) -> float:
        known = self._odds.get((slot, beside, other), {})
        return known.get(value, known.get(None, 1.0))

    def _months(self, today: date) -> tuple[float, ...]:
        """All of a task's dates share the names of the months, so each must have a horizon."""
        dates = {name for name, slot in self._task.slots.items() if slot.kind == "date"}
        if not dates or dates != self._horizons.keys():
            return ()
        parts = CALENDARS[self._understander.grammar.language.calendar].from_date
        near = {parts(today + timedelta(days))[1] for days in range(int(max(self._horizons.values())) + 1)}
        return tuple(1.0 if month in near else _FAR_MONTH for month in range(1, 13))

    def _found(self, kind: str, words: Sequence[str]) -> list[tuple[int, int, Lesson]]:
        """Longest first."""
        known = self._by_words[kind]
        found = [(start, end, known[phrase]) for start, end, phrase in phrases_in(words) if phrase in known]
        return sorted(found, key=lambda each: (each[0] - each[1], -each[2].weight))

    def _with_names(self, acts: list[Act], heard: Hypothesis, prompt: Prompt, now: datetime, alone: bool) -> list[Act]:
        """The sentence is read again with the values in place of their new names, so it places and denies them."""
        sentence, chances = self._normaliser.sentence(heard.text), dict[object, float]()
        words = list(sentence.words)
        for start, end, lesson in self._found("name", sentence.words)[:_MOST_NAMES]:
            if words[start:end] == list(sentence.words[start:end]):
                words[start:end] = [str(lesson.value), *[""] * (end - start - 1)]
                chances[lesson.value] = lesson.weight
        text = " ".join(", " * (at in sentence.pauses) + word for at, word in enumerate(words))
        if not chances or len(text) > MAX_SENTENCE_CHARACTERS:
            return acts
        settled = {act.slot for act in acts if act.kind == "inform" and act.confidence >= SURE * heard.confidence}
        new = [
            replace(act, confidence=act.confidence * chances[act.value])
            for act in self._understander.parse([Hypothesis(text, heard.confidence)], prompt, now)
            if act.kind in ("inform", "deny") and act.slot in self._listed.keys() - settled and act.value in chances
        ]
        guesses = {act.slot for act in new if alone}
        return _best_of([*(act for act in acts if act.kind != "inform" or act.slot not in guesses), *new])

    def _with_marker(self, acts: list[Act], heard: Hypothesis, now: datetime) -> list[Act]:
        """Only where the sentence has one value of the slot's kind, since a marker may stand anywhere in it."""
        for _, _, lesson in self._found("marker", self._normaliser.words(heard.text))[:1]:
            slots = self._task.slots
            alike = {name for name, slot in slots.items() if slot.kind == slots[lesson.slot].kind}
            given = [act for act in acts if act.kind in ("inform", "unplaced") and act.slot in alike and not act.task]
            if len({act.value for act in given}) != 1 or any(
                a.kind == "inform" and a.slot == lesson.slot for a in given
            ):
                break
            if (value := self._understander.value(lesson.slot, str(given[0].value), now)) == given[0].value:
                moved = Act("inform", lesson.slot, value, heard.confidence * lesson.weight)
                return [*(act for act in acts if act not in given), moved]
        return acts

    def _with_wish(self, acts: list[Act], heard: Hypothesis) -> list[Act]:
        wish, found = wish_in(acts), self._found("wish", self._normaliser.words(heard.text))
        if not found or (wish and wish.confidence >= SURE_WISH) or any(act.kind in _FIRM for act in acts):
            return acts
        learned = Act("inform", TASK_SLOT, found[0][2].value, _WISH * heard.confidence)
        return [*(act for act in acts if act.slot != TASK_SLOT and not is_unanswerable(act)), learned]


def _best_of(acts: Sequence[Act]) -> list[Act]:
    best: dict[Act, Act] = {}
    for act in sorted(acts, key=lambda act: -act.confidence):
        best.setdefault(replace(act, confidence=1.0), act)
    return list(best.values())
