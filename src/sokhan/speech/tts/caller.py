"""A user simulator that speaks: a synthetic caller with a goal, who answers replies in words and in sound."""

import random
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np

from sokhan.errors import InputError
from sokhan.language.pack import load_language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.search.prompts import prompter_for
from sokhan.language.understanding import task_zone
from sokhan.speech.sound import Sound, through_telephone
from sokhan.speech.tts.clips import RATE, levelled, silence
from sokhan.speech.tts.spelling import Speller
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.codes import shape_of
from sokhan.task.constraints import Constraint
from sokhan.task.form import FormTask
from sokhan.task.slots import DICTATED, Slot, SlotValue

_MOST_REDRAWS = 200_000
_USUAL_DIGITS = 8
_DECLINES, _KEEPS_DEFAULT, _MOST_AT_ONCE = 0.4, 0.7, 3
_DAYS_AHEAD, _NEAR_DATES = 60, 0.4
_SPEEDS, _PITCHES = (0.9, 1.1), (0.9, 1.1)
_EACH_TIME = (0.96, 1.04)
"""Nobody says a thing twice in quite the same way."""
_EDGE_SECONDS = 0.2
_SPELT = re.compile(r"(?<!\S)[^\W\d](?: [^\W\d]\b)+")


@dataclass(frozen=True)
class Utterance:
    text: str
    """As a person would write it, so it can be typed to the line too."""
    values: dict[str, SlotValue] = field(default_factory=dict)
    """The values that it holds."""
    answer: str | None = None
    """Whether it is a yes or a no."""


class SyntheticCaller:
    """Its goal, voice and wordings follow from `seed`, and its habits are those of the task's `callers`.

    It checks every read-back, and never hangs up or presses a key. Its goal lacks the slots that it declines.
    """

    def __init__(self, task: FormTask, seed: int, started: datetime, voices: Sequence[str] = ()) -> None:
        self._task, self._prompter, self._speller = task, prompter_for(task), Speller(task)
        self._language, self._spoken = load_language(task.language), load_spoken_language(task.language)
        self._wordings = self._spoken.callers
        self._now = started.astimezone(task_zone(task))
        self._today = self._now.date()
        self._random, self._manner = random.Random(seed), random.Random(f"voice {seed}")
        self._said: set[str] = set()
        self._wrong: list[str] = []  # in what was last said back
        self.goal = self._draw_goal()
        voices = voices or self._wordings.voices
        self.voice = voices[seed % len(voices)]
        self._speed, self._pitch = self._manner.uniform(*_SPEEDS), self._manner.uniform(*_PITCHES)

    def answer(self, reply: Mapping[str, Any]) -> Utterance:
        """What to say to a reply, as the HTTP interface gives it. It reads `ask`, `check`, `choices` and `acts`."""
        wrong = [slot for slot in self._wrong if slot in self.goal]
        if wrong and any(act["act"] == "open_request" for act in reply.get("acts", ())):  # what to change
            return self._tell(wrong[:1], self._wordings.several)
        if self.goal and not (reply["ask"] or reply["check"]):  # whether to end the call, after a misheard goodbye
            return Utterance(self._pick(self._wordings.refuse), answer="no")
        return self._about_slots(reply)

    def _about_slots(self, reply: Mapping[str, Any]) -> Utterance:
        habits, asked = self._task.callers, list(reply["ask"])
        self._wrong = wrong = [slot for slot, value in reply["check"].items() if not self.accepts(slot, value)]
        if not asked and not wrong:
            return Utterance(self._pick(self._wordings.agree), answer="yes")
        if wrong and wrong[0] not in self.goal:
            return Utterance(self._pick(self._wordings.refuse), answer="no")
        if not asked and not self._chance(habits.corrects):
            return Utterance(self._pick(self._wordings.refuse), answer="no")
        if wrong and (not asked or self._chance(habits.notices)):
            return self._tell(wrong[:1], self._wordings.correct, "no")
        slots = asked if self._chance(habits.answers_several) else asked[:1]
        if asked[0] not in self.goal:
            return Utterance(self._pick(self._wordings.decline or self._wordings.refuse))
        if (truth := self.goal[asked[0]]) is True or truth is False:
            return Utterance(self._pick(self._wordings.agree if truth else self._wordings.refuse), {asked[0]: truth})
        slots = [slots[0], *filter(self._can_add, slots[1:])]
        unsaid = [
            slot for slot in filter(self._can_add, self.goal) if slot not in (*self._said, *slots, *reply["check"])
        ]
        if self._task.slots[slots[0]].kind in DICTATED:
            return self._dictate(slots[0])
        if len(slots) == 1 and unsaid and not reply.get("choices") and self._chance(habits.volunteers):
            slots = [*slots, unsaid[0]]
        kind = self._task.slots[slots[0]].kind
        return self._tell(slots, self._wordings.several if len(slots) > 1 else self._wordings.answers[kind])

    def _can_add(self, slot: str) -> bool:
        """Whether its value can be told beside another."""
        return slot in self.goal and self._task.slots[slot].kind not in (*DICTATED, "yes_no")

    def _dictate(self, slot: str) -> Utterance:
        """A name that is asked for again is spelt."""
        value, again = self.goal[slot], slot in self._said
        self._said.add(slot)
        if again and self._task.slots[slot].kind == "name":
            return Utterance(self._language.comma.join(map(" ".join, str(value).upper().split())), {slot: value})
        return Utterance(self._prompter.value(slot, value), {slot: value})

    def accepts(self, slot: str, value: SlotValue) -> bool:
        wanted = self.goal.get(slot)
        if self._task.slots[slot].kind == "text":
            return self._language.normaliser.words(str(value)) == self._language.normaliser.words(str(wanted))
        return (tuple(value) if isinstance(value, list) else value) == wanted

    def is_served_by(self, result: Mapping[str, Any]) -> bool:
        unwanted = any(
            slot in result and slot not in self.goal for slot in self._task.slots.keys() - self._task.searched
        )
        return not unwanted and all(slot in result and self.accepts(slot, result[slot]) for slot in self.goal)

    def speak(self, text: str) -> Sound:
        """The text in this caller's voice, as it arrives over 8 kHz μ-law."""
        for slot, value in self.goal.items():
            if self._task.slots[slot].kind in ("digits", "code"):
                written = self._prompter.value(slot, value)
                text = text.replace(written, " ".join(self._speller.characters(written)))
        text = _SPELT.sub(lambda letters: " ".join(self._speller.characters(letters[0])), text)
        speed, pitch = (usual * self._manner.uniform(*_EACH_TIME) for usual in (self._speed, self._pitch))
        speech = levelled(synthesise(self._speller.spell(text), self.voice, speed, pitch))
        edge = silence(_EDGE_SECONDS)
        return through_telephone(Sound(np.concatenate([edge, speech, edge]), RATE))

    def _tell(self, slots: Sequence[str], wordings: Sequence[str], answer: str | None = None) -> Utterance:
        self._said.update(slots)
        said = {slot: self._worded(slot) for slot in slots}
        phrases = [phrase for _, phrase in said.values()]
        fields = {"value": said[slots[0]][0], "phrase": phrases[0], "phrases": self._language.comma.join(phrases)}
        return Utterance(self._pick(wordings).format(**fields), {slot: self.goal[slot] for slot in slots}, answer)

    def _worded(self, slot: str) -> tuple[str, str]:
        """The value alone, and with the words that tell its slot."""
        value = self.goal[slot]
        formal, phrase = self._prompter.value(slot, value), self._prompter.phrase(slot, value)
        if isinstance(value, bool):
            return phrase, phrase
        if self._task.slots[slot].kind != "date":
            return formal, phrase
        when = date.fromisoformat(str(value))
        _, month, day = CALENDARS[self._language.calendar].from_date(when)
        wording = self._wordings.near_dates.get((when - self._today).days) or self._pick(self._wordings.dates)
        weekday, month_name = self._language.weekdays[when.weekday()], self._language.months[month - 1]
        casual = wording.format(weekday=weekday, day=self._spoken.days[day - 1], month=month_name)
        return casual, phrase.replace(formal, casual)

    def _draw_goal(self) -> dict[str, SlotValue]:
        return self._draw_values(list(self._task.slots))

    def _draw_values(self, names: Sequence[str]) -> dict[str, SlotValue]:
        goal = {name: self._draw(self._task.slots[name]) for name in names}
        for _ in range(_MOST_REDRAWS):
            faults = (*(_breaking(rule, goal) for rule in self._task.constraints), self._gone_by(goal))
            if not (broken := next(filter(None, faults), None)):
                return self._applying(goal)
            name = self._pick(broken)
            goal[name] = self._draw(self._task.slots[name])
        raise InputError(f"no caller could be found a goal that meets the constraints of '{self._task.name}'")

    def _applying(self, drawn: Mapping[str, SlotValue]) -> dict[str, SlotValue]:
        goal: dict[str, SlotValue] = {}
        for name, value in drawn.items():
            slot, conditions = self._task.slots[name], self._task.conditions(name).items()
            applies = all(_is_among(goal.get(other), values) for other, values in conditions)
            if applies and not (slot.optional and self._chance(_DECLINES)):
                goal[name] = value
        return goal

    def _draw(self, slot: Slot) -> SlotValue:
        if (default := slot.default_value(self._today)) is not None and self._chance(_KEEPS_DEFAULT):
            return default
        match slot.kind:
            case "yes_no":
                return self._chance(0.5)
            case "name" | "text":
                return self._pick(
                    (self._wordings.names if slot.kind == "name" else self._wordings.texts) or self._wordings.agree
                )
            case "code" | "digits" if slot.kind == "code" or slot.check:
                return self._draw_code(slot)
            case "list" if slot.several:
                count = self._random.randint(1, min(len(slot.values), _MOST_AT_ONCE))
                return tuple(
                    slot.values[at].value for at in sorted(self._random.sample(range(len(slot.values)), count))
                )
            case "list":
                return self._random.choice(slot.values).value
            case "number":  # short numbers are as common as long ones
                least, most = slot.number_range
                return self._random.randint(least, min(most, least + 10 ** self._random.randint(1, len(str(most)))))
            case "date":
                return self._draw_day(*slot.date_range(self._today)).isoformat()
            case "time":
                hours = range(24) if slot.hours else range(6, 23)
                times = (f"{hour:02}:{minute:02}" for hour in hours for minute in (0, 0, 15, 30, 45))
                return self._random.choice([*filter(slot.is_open_at, times), *(slot.hours or ())])
        return "".join(self._random.choices("0123456789", k=slot.length or _USUAL_DIGITS))

    def _draw_code(self, slot: Slot) -> str:
        shape = shape_of(slot.kind, slot.pattern, slot.length, slot.check)
        length = min(shape.pattern.lengths, key=lambda each: abs(each - _USUAL_DIGITS))
        for _ in range(_MOST_REDRAWS):
            code, state = "", shape.pattern.start
            while (moves := shape.pattern.moves(state)) and len(code) < length:
                code += (symbol := self._pick(list(moves)))
                state = moves[symbol]
            if shape.takes(code):
                return code
        raise InputError(f"no caller could be found a code that '{self._task.name}' takes")

    def _draw_day(self, first: date | None, last: date | None) -> date:
        near = self._chance(_NEAR_DATES)
        days = self._random.choice(list(self._wordings.near_dates)) if near else self._random.randint(1, _DAYS_AHEAD)
        day, first, last = self._today + timedelta(days), first or date.min, last or date.max
        if first <= day <= last:
            return day
        within = timedelta(self._random.randint(0, min((last - first).days, _DAYS_AHEAD)))
        return first + within if day < first else last - within

    def _gone_by(self, goal: Mapping[str, SlotValue]) -> Sequence[str]:
        """Its date and time, if they are earlier today."""
        days, times = ([name for name in goal if self._task.slots[name].kind == kind] for kind in ("date", "time"))
        today = len(days) == 1 and goal[days[0]] == self._today.isoformat()
        return (days[0], times[0]) if today and times and str(goal[times[0]]) <= f"{self._now:%H:%M}" else ()

    def _pick(self, wordings: Sequence[str]) -> str:
        return self._random.choice(wordings)

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance


def _is_among(value: SlotValue | None, values: Collection[SlotValue | None]) -> bool:
    return any(each in values for each in (value if isinstance(value, tuple) else (value,)))


def _breaking(constraint: Constraint, goal: Mapping[str, Any]) -> Sequence[str]:
    """Its two slots, if their values break it."""
    first, second = pair = constraint.differ or constraint.in_order or ("", "")
    if first not in goal:
        return ()
    return pair if (goal[first] == goal[second] if constraint.differ else goal[first] > goal[second]) else ()
