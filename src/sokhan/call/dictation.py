"""What a task remembers of dictation between turns: the tries at a name or code, the refusals, and a part so far.

It stands between a turn's acts and the frames, and follows from the acts alone, so a stored call can be rebuilt.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.language.dictation.code_decoding import CLEAR
from sokhan.language.dictation.evidence import (
    EVIDENCE,
    MOST_READINGS,
    WORTH_READING_BACK,
    decoded,
    heard_inform,
    is_unfinished,
    tries_in,
)
from sokhan.language.dictation.name_decoding import Try
from sokhan.language.dictation.slots import DictatedSlots, miss, shape
from sokhan.language.dictation.spelling import Readings, likeliest
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

MOST_TRIES = 5
RUNNER_UP = 0.3
"""After a bare no, the next value is offered if it is at least so likely. That is done twice at most for one try."""
_MOST_RUNNERS_UP = 2
# A no can be misheard, so a refused value gets through once it has been on top so often. A clear hearing counts twice.
_AFTER_A_NO, _AFTER_A_LOOKUP = 5, 2
_OWN_ACTS = (*EVIDENCE, "inform", "unfit", "invalid")
_ANSWERS = ("yes", "no", "opening", "unsure", "unplaced")

Note = Literal["so_far", "spell", "invalid"]


@dataclass(frozen=True)
class _Progress:
    """Of one slot."""

    tries: tuple[Try, ...] = ()
    refused: Mapping[str, int] = field(default_factory=dict)  # each with the hearings that it needs to get through
    so_far: Readings = field(default_factory=dict)
    runners_up: int = 0  # offered since the last try
    note: Note | None = None
    spell_back: bool = False  # a name that was spelt or put right, and may sound just as the wrong one did


@dataclass(frozen=True)
class Dictation:
    slots: Mapping[str, _Progress] = field(default_factory=dict)

    def take(
        self, task: FormTask, acts: Sequence[Act], prompt: Prompt | None, held: Mapping[str, SlotValue]
    ) -> tuple[Self, Sequence[Act]]:
        """The state after a turn, and the acts for the frames: evidence gives way to the value that it adds up to."""
        heard = [str(act.slot) for act in acts if act.kind in (*EVIDENCE, "invalid")]
        if not heard and not self.slots:
            return self, acts
        if any(act.kind == "restart" for act in leading_acts(acts)):
            return type(self)(), [act for act in acts if act.kind not in EVIDENCE]
        dictated, slots = DictatedSlots(task), {}
        for name in dict.fromkeys([*self.slots, *heard]):
            if name in task.slots:
                turn = _Turn(dictated, name, self.slots.get(name, _Progress()), acts, prompt or Prompt("ask"), held)
                slots[name], acts = turn.taken()
        return replace(self, slots=slots), [act for act in acts if act.kind not in (*EVIDENCE, "invalid")]

    def refused(self, values: Mapping[str, SlotValue]) -> Self:
        """A lookup has ruled these out."""
        slots = {
            name: replace(each, refused={**each.refused, str(values[name]): _AFTER_A_LOOKUP})
            if name in values
            else each
            for name, each in self.slots.items()
        }
        return replace(self, slots=slots)

    def noted(self, prompt: Prompt) -> Prompt:
        """The prompt, as it is put in the middle of a dictation."""
        if spelt := tuple(name for name, each in self.slots.items() if each.spell_back):
            last_refused = (value for name in spelt for value in tuple(self.slots[name].refused)[-1:])
            prompt = replace(prompt, spelt=spelt, unchanged=tuple(" ".join(last_refused).split()))
        for name, progress in self.slots.items():
            asked = prompt.kind == "ask" and name in prompt.ask
            refused = tuple(progress.refused)[-1:]  # which the caller may go on to correct
            if progress.note == "invalid" and prompt.kind in ("ask", "confirm", "choose", "read_back"):
                return replace(prompt, note="invalid", about=(name,))
            if asked and progress.note == "so_far":
                part = next(iter(progress.so_far))
                return replace(prompt, ask=(name,), check={}, note="so_far", about=(name,), unplaced=(part,))
            if asked and progress.note == "spell" and prompt.note in (None, "not_understood", "repair"):
                return replace(prompt, ask=(name,), note="spell", about=(name,), unplaced=refused)
            if asked and refused and not prompt.about:
                return replace(prompt, about=(name,), unplaced=refused)
        return prompt


class _Turn:
    """What one turn does to one slot."""

    def __init__(
        self,
        slots: DictatedSlots,
        name: str,
        before: _Progress,
        acts: Sequence[Act],
        prompt: Prompt,
        held: Mapping[str, SlotValue],
    ) -> None:
        self._slots, self._name, self._before, self._acts, self._prompt = slots, name, before, acts, prompt
        self._slot, self._held = slots.task.slots[name], held.get(name)
        self._leading = leading_acts(acts)
        self._kinds = {act.kind for act in self._leading}
        self._own = [act for act in acts if act.slot == name and act.kind in _OWN_ACTS]
        self._others = [act for act in acts if act not in self._own]
        self._spell: Note | None = "spell" if name in slots.names or not shape(self._slot).pattern.digits_only else None

    def taken(self) -> tuple[_Progress, Sequence[Act]]:
        tries, refused = tries_in(self._acts, self._name), self._refused()
        progress = replace(self._before, refused={**self._before.refused, **refused}, note=None)
        informs = [act for act in self._own if act.kind == "inform"]
        if informs and (not tries or informs[0].confidence == 1 or self._name in self._slots.digits):
            # Typed, keyed or corrected, and so taken as it is.
            value = str(informs[0].value)
            kept = {each: count for each, count in progress.refused.items() if each != value}
            spoken = (Try({value: 1.0}, spelt=False),) if self._name in self._slots.names else ()
            by_ear = bool(spoken) and informs[0].confidence < 1 and bool(kept)
            same = value == self._held and progress.spell_back
            return _Progress(spoken, kept, spell_back=by_ear or same), self._acts
        if tries and not self._is_a_stray(tries[-1].readings):
            return self._tried(progress, tries, refused)
        if progress.so_far and self._name in self._prompt.ask:
            return self._between_breaths(progress)
        if any(act.kind == "invalid" for act in self._own):
            return replace(progress, note="invalid"), self._unusable(self._acts)
        if refused:
            return self._after_a_no(progress)
        missed = not self._acts and self._name in self._prompt.ask
        kept_note = self._before.note if self._kinds == {"repeat"} and self._before.note == "spell" else None
        return replace(progress, note=self._spell if missed else kept_note), self._acts

    def _refused(self) -> dict[str, int]:
        name, prompt = self._name, self._prompt
        values = [act.value or self._held for act in self._leading if act.kind == "deny" and act.slot == name]
        elsewhere = any(act.kind in ("inform", "deny") and act.slot != name for act in self._leading)
        if "no" in self._kinds and "yes" not in self._kinds:
            if name in prompt.check and not elsewhere and (len(prompt.check) == 1 or self._own):
                values.append(prompt.check[name])
            values += prompt.choices if name in prompt.ask else ()
        return {str(value): _AFTER_A_NO for value in values if value is not None}

    def _is_a_stray(self, readings: Readings) -> bool:
        """Evidence from the lower hypotheses only, or a no that is also a digit's name."""
        best = max((act.confidence for act in self._others), default=0)
        if self._kinds <= {"no", "spelt", "unfit"} and "no" in self._kinds and len(next(iter(readings))) == 1:
            return not any(map(shape(self._slot).takes, self._joined(readings)))
        return sum(readings.values()) < best / 2 and not any(act.kind == "inform" for act in self._own)

    def _joined(self, readings: Readings) -> Readings:
        """The part so far, and then these."""
        form, joined = shape(self._slot), dict[str, float]()
        for part, weight in self._before.so_far.items():
            for more, confidence in readings.items():
                code = form.usual(part + more)
                joined[code] = joined.get(code, 0) + weight * confidence
        return likeliest(joined, MOST_READINGS)

    def _tried(self, progress: _Progress, tries: list[Try], refused: dict[str, int]) -> tuple[_Progress, list[Act]]:
        slots, name, readings = self._slots, self._name, tries[-1].readings
        earlier, typed = (
            progress.tries,
            any(act.confidence == 1 and act.kind in ("unfit", "invalid") for act in self._own),
        )
        if progress.so_far and self._goes_on(readings):
            readings, earlier = self._joined(readings), earlier[:-1]
            top, confidence = next(iter(readings.items()))
            tries, typed = [Try(readings)], confidence == 1 or len(top) > shape(self._slot).pattern.lengths[-1]
        elif not earlier and self._held and name in slots.names:
            earlier = (Try({str(self._held): 1.0}, spelt=False),)
        top = next(iter(readings))
        progress = replace(progress, tries=(*earlier, *tries)[-MOST_TRIES:], so_far={}, runners_up=0)
        if name in slots.names:
            progress = replace(progress, spell_back=bool(progress.refused) or tries[-1].spelt)
        if is_unfinished(slots, name, readings):
            part = {each: weight for each, weight in readings.items() if shape(self._slot).begins(each)}
            part = {each: weight / sum(part.values()) * sum(readings.values()) for each, weight in part.items()}
            return replace(progress, so_far=part, note="so_far"), self._waiting()
        if name in slots.digits:
            whole = [
                Act("inform", name, each, weight) for each, weight in readings.items() if len(each) == self._slot.length
            ]
            return _Progress(), [*self._without_answers(), *whole] if whole else list(self._acts)
        if typed and shape(self._slot).takes(top):
            return _Progress(), [*self._without_answers(), Act("inform", name, top)]
        progress = self._insisting(progress, readings, refused)
        value, chance = ("", 0.0) if typed else self._best(progress)
        if chance >= WORTH_READING_BACK or (value and name in slots.names):
            return progress, self._offering(value, chance * min(sum(readings.values()), 1))
        if name in slots.names or shape(self._slot).takes(top):  # only what has been refused
            return replace(progress, note=self._spell), self._unusable(self._others)
        why = miss(self._slot, name, top)
        note = "invalid" if why.kind == "invalid" else None if typed or readings[top] >= CLEAR else self._spell
        return replace(progress, note=note), self._unusable([*self._others, *[why] * (note is None)])

    def _goes_on(self, readings: Readings) -> bool:
        """False if the caller has started again."""
        form, top, part = shape(self._slot), next(iter(readings)), next(iter(self._before.so_far))
        if ("no" in self._kinds and len(top) > 1) or form.pattern.matches(top):
            return False
        joined = self._joined(readings)
        if any(map(form.pattern.matches, joined)):
            return True
        return not top.startswith(part) and (form.begins(next(iter(joined))) or not form.begins(top))

    def _insisting(self, progress: _Progress, readings: Readings, just_refused: dict[str, int]) -> _Progress:
        top, confidence = next(iter(readings.items()))
        key, count = self._slots.pack.key, 1 + (confidence >= CLEAR)
        refused = {
            value: needs - count * (key(value) == key(top) and value not in just_refused)
            for value, needs in progress.refused.items()
        }
        return replace(progress, refused={value: needs for value, needs in refused.items() if needs > 0})

    def _best(self, progress: _Progress) -> tuple[str, float]:
        return next(iter(decoded(self._slots, self._name, progress.tries, progress.refused).items()), ("", 0.0))

    def _after_a_no(self, progress: _Progress) -> tuple[_Progress, Sequence[Act]]:
        if progress.tries and progress.runners_up < _MOST_RUNNERS_UP and self._kinds == {"no"}:
            value, chance = self._best(progress) if self._name not in self._slots.digits else ("", 0.0)
            if chance >= RUNNER_UP and not self._prompt.ask:
                spelt = self._name in self._slots.names
                return replace(progress, runners_up=progress.runners_up + 1, spell_back=spelt), self._offering(
                    value, chance
                )
        return replace(progress, note=self._spell), self._acts

    def _between_breaths(self, progress: _Progress) -> tuple[_Progress, Sequence[Act]]:
        """A no to the part so far starts the code again. Anything else leaves the part standing."""
        if "dontcare" in self._kinds:
            return _Progress(), self._acts
        if "no" in self._kinds:
            return replace(progress, so_far={}, tries=progress.tries[:-1], note=self._spell), self._waiting()
        answered = self._kinds and self._kinds <= set(_ANSWERS)
        return replace(progress, note="so_far"), self._waiting() if answered else self._acts

    def _offering(self, value: str, confidence: float) -> list[Act]:
        """The tracker is told only of the best value, and that any other which it holds is out."""
        inform, others = heard_inform(self._name, value, confidence), self._without_answers()
        if self._held is not None and self._held != value:
            others.append(Act("deny", self._name, self._held, inform.confidence))
        return [*others, inform]

    def _without_answers(self) -> list[Act]:
        """While a code is being dictated, what sounded like a no or another slot's number was part of it."""
        return [] if self._before.so_far and self._name in self._prompt.ask else list(self._others)

    def _waiting(self) -> list[Act]:
        """Being asked to repeat is the one thing that costs a frame no failure and changes no belief."""
        acts = [act for act in self._without_answers() if act.kind != "unplaced"]
        return self._unusable(acts) or [Act("repeat")]

    def _unusable(self, acts: Sequence[Act]) -> list[Act]:
        """A new try at a value that was said back is a no to it, though it gave no value."""
        return [*acts, *([Act("deny", self._name, self._held)] if self._name in self._prompt.check else [])]
