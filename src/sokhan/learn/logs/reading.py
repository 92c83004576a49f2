"""Logged calls in a task's terms: its slots, its values, and what its grammar makes of the words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache
from pathlib import Path
from typing import cast

from sokhan.callers.simulation import Progress
from sokhan.corpus.dialogues import Dialogue, Turn, all_turns
from sokhan.corpus.heard import ALTERNATIVES, Asked, Guess, LoggedAct
from sokhan.corpus.utterances import loosely
from sokhan.dialogue.rescorer import Rescorer
from sokhan.errors import InputError
from sokhan.language.acts import Act, ActKind, Hypothesis, Note, Prompt, PromptKind
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS, Understander, given_scores
from sokhan.nbest.features import NBest, ParsedHypothesis
from sokhan.nbest.rescoring import RescoringUnderstander, likeliest
from sokhan.task.conversation import label_text
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

Goal = Mapping[str, tuple[SlotValue, ...]]
"""The right values of each slot that has been said. One that the task lacks stays as its text, and is never held."""

_PLAIN_ACTS = {"affirm": "yes", "negate": "no"} | {kind: kind for kind in ("yes", "no", "repeat", "help", "person")}


@dataclass(frozen=True)
class LoggedCall:
    caller: str  # the call's own name where the caller is not known
    answers: tuple[NBest, ...]
    goals: tuple[Goal, ...]  # after each answer; empty for a call with no labels


class Reader:
    """Logs repeat themselves, so it understands each sentence once for each question."""

    def __init__(self, task: FormTask) -> None:
        self.task, self.understander = task, Understander(task)
        self._plain = self.rescoring(None)
        self._listed = {(name, entry.value) for name, slot in task.slots.items() for entry in slot.values}
        self._has_dates = any(slot.kind == "date" for slot in task.slots.values())
        self._now = self._noon(date.today())
        self._parsed: dict[tuple[object, ...], ParsedHypothesis] = {}
        self._value_on = cache(self._find_value)
        self._slots: dict[str, str] = {}  # the task's name for each that the corpus uses
        self._passed_over: list[str] = []
        self._unlisted, self._undated = Counter[tuple[str, str]](), 0

    def rescoring(self, rescorer: Rescorer | None) -> RescoringUnderstander:
        return RescoringUnderstander(self.task, self.understander, rescorer)

    def read(
        self, dialogues: Sequence[Dialogue], name: str | Path, progress: Progress = lambda done: None
    ) -> list[LoggedCall]:
        self._match_slots(_slots_named(dialogues), name)
        # Labels that are all about other things, such as a caller's mood, do not say that no value was given.
        about = {slot for turn in all_turns(dialogues) for slot in turn.labels}
        labelled, calls = not about or bool(about & self._slots.keys()), []
        for dialogue in dialogues:
            if self._has_dates:
                self._now = self._noon(dialogue.today or date.today())
                self._undated += not dialogue.today
            answers = tuple(self._answer(turn, first=not step) for step, turn in enumerate(dialogue.turns))
            goals = tuple(map(self._goal, dialogue.turns)) if dialogue.labelled and labelled else ()
            calls.append(LoggedCall(dialogue.caller or dialogue.id, answers, goals))
            progress(1)
        return calls

    @property
    def notes(self) -> list[str]:
        """What the user should know of the calls read so far."""
        notes = [f"{self._undated:,} calls have no 'today', so their dates were read as if said today."]
        examples = ", ".join(f"{slot} '{text}'" for (slot, text), _ in self._unlisted.most_common(3))
        unlisted = [f"{len(self._unlisted):,} labels are not values of the task, and count as missed: {examples}."]
        others = [f"The task has no such slots, so these were passed over: {', '.join(self._passed_over)}."]
        return notes * bool(self._undated) + unlisted * bool(examples) + others * bool(self._passed_over)

    def _match_slots(self, named: set[str], corpus: str | Path) -> None:
        own = {loosely(slot): slot for slot in self.task.slots}
        self._slots = {
            name: name if name in self.task.slots else own[loosely(name)] for name in named if loosely(name) in own
        }
        self._passed_over = sorted(named - self._slots.keys())[:12]
        if not self._slots:
            has = f"It names {', '.join(self._passed_over)}." if named else "It has no 'asked', 'heard' or 'labels'."
            slots = ", ".join(self.task.slots)
            raise InputError(f"{corpus}: the corpus has none of the slots of '{self.task.name}' ({slots}). {has}")

    def _noon(self, day: date) -> datetime:
        return datetime.combine(day, time(12), self.understander.timezone)

    def _value(self, slot: str, text: str) -> SlotValue | None:
        return self._value_on(slot, text, self._now)

    def _find_value(self, slot: str, text: str, now: datetime) -> SlotValue | None:
        if (slot, text) in self._listed:
            return text
        return self.understander.value(slot, text, now) if len(text) <= MAX_SENTENCE_CHARACTERS else None

    def _own(self, values: Mapping[str, str]) -> dict[str, str]:
        return {self._slots[name]: value for name, value in values.items() if name in self._slots}

    def _goal(self, turn: Turn) -> Goal:
        goal: dict[str, tuple[SlotValue, ...]] = {}
        for slot, label in self._own({name: label_text(label) for name, label in turn.labels.items()}).items():
            texts = [label] if (slot, label) in self._listed else [part.strip() for part in label.split(ALTERNATIVES)]
            values = {text: self._value(slot, text) for text in texts if text}
            self._unlisted.update((slot, text) for text, value in values.items() if value is None)
            if values:
                goal[slot] = tuple(dict.fromkeys(text if value is None else value for text, value in values.items()))
        return goal

    def _answer(self, turn: Turn, first: bool) -> NBest:
        prompt = self._prompt(turn.asked or Asked(), first)
        typed = [Guess(1.0, turn.text[:MAX_SENTENCE_CHARACTERS])] if turn.text else []
        guesses = typed if turn.heard is None else turn.heard
        texts = likeliest([Hypothesis(guess.text, guess.confidence) for guess in guesses if guess.text is not None])
        given = given_scores([(map(self._act, one.acts), one.confidence) for one in guesses if one.acts is not None])
        return NBest(prompt, tuple(self._parse(text, prompt) for text in texts), given)

    def _parse(self, heard: Hypothesis, prompt: Prompt) -> ParsedHypothesis:
        same = heard.text, prompt.kind, prompt.ask, *prompt.check.items(), prompt.choices, self._now
        if same not in self._parsed:
            self._parsed[same] = self._plain.parse(heard, prompt, self._now)
        return self._parsed[same]._replace(confidence=heard.confidence)

    def _act(self, act: LoggedAct) -> Act | None:
        kind, slot = act.act.casefold(), self._slots.get(act.slot or "")
        if kind in ("inform", "deny") and slot and act.value:
            value = self._value(slot, act.value)
            return None if value is None else Act(cast(ActKind, kind), slot, value)
        return Act(cast(ActKind, _PLAIN_ACTS[kind])) if kind in _PLAIN_ACTS else None

    def _prompt(self, asked: Asked, first: bool) -> Prompt:
        """The logged question as this task's line would put it. One about other things asks for nothing."""
        slots = self.task.slots
        ask = tuple(self._own(dict.fromkeys(asked.ask, "")))
        values = {
            slot: self._value(slot, text) for slot, text in self._own(asked.check).items() if ask or not asked.ask
        }
        check = {slot: value for slot, value in values.items() if value is not None}
        offered = [self._value(ask[0], text) for text in asked.choices[:2] if ask]
        choices = tuple(value for value in offered if value is not None)
        kind: PromptKind = "ask" if ask or not check else "read_back" if len(check) == len(slots) > 1 else "confirm"
        refused = tuple(self._own(asked.refused))
        note: Note | None = "restart" if asked.restart else "refused" if refused else "greeting" if first else None
        if len(choices) == 2:
            return Prompt("choose", ask[:1], {}, choices, note, refused)
        return Prompt(kind, ask, check, (), note, refused)


def _slots_named(dialogues: Sequence[Dialogue]) -> set[str]:
    named: set[str] = set()
    for turn in all_turns(dialogues):
        named.update(turn.labels, *((turn.asked.ask, turn.asked.check, turn.asked.refused) if turn.asked else ()))
        named.update(act.slot for guess in turn.heard or () for act in guess.acts or () if act.slot and act.value)
    return named
