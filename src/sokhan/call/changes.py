"""The frame for a long form, which asks what to change before it goes looking for the wrong value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from sokhan.call.form import FormFrame
from sokhan.call.frame import Done, Frame, Submit
from sokhan.dialogue.form import Event, Kind
from sokhan.language.acts import Act, Prompt, leading_acts

LONG = 5
"""With so many values read back, checking them one by one takes too long."""


@dataclass(frozen=True)
class LongFormFrame(FormFrame):
    """The tracker takes the no and the change as one answer to the read-back, as if they had come in one breath."""

    objection: Act | None = None  # the no, while the line waits to hear what it was about

    def take(self, acts: Sequence[Act]) -> Frame:
        leading = leading_acts(acts)
        kinds = {act.kind for act in leading}
        if self.objection and kinds == {"repeat"}:
            return self
        if self.objection and kinds == {"unsure"}:  # the no is taken back, so the read-back stands
            return replace(self, objection=None)
        if not self.objection and kinds == {"no"} and self._worth_asking:
            return replace(self, objection=leading[0])
        return super().take(acts)

    def step(self, acts: Sequence[Act], event: Event = Event.NONE) -> Self:
        if self.objection is None:
            return super().step(acts, event)
        rest = [act for act in acts if act.kind not in ("yes", "no", "unsure")]  # those would answer the read-back
        no = replace(
            self.objection, confidence=max((act.confidence for act in rest), default=self.objection.confidence)
        )
        return replace(self, objection=None).step([no, *rest] if event == Event.NONE else rest, event)

    def asking_again(self, slots: Sequence[str]) -> Self:
        return replace(super().asking_again(slots), objection=None)

    def context(self, prompt: Prompt) -> Prompt:
        return replace(self.state.question({Kind.READ_BACK: "read_back"}), changing=True) if self.objection else prompt

    def action_name(self, prompt: Prompt) -> str:
        return prompt.kind if self.objection else super().action_name(prompt)

    @property
    def _worth_asking(self) -> bool:
        form = self.state.manager.script.domain.form
        in_time = self.state.form.turns.item() + 1 < form.max_turns
        return self._kind == Kind.READ_BACK and not form.judged and in_time and len(self.state.checked) >= LONG

    def _next(self) -> Prompt | Submit | Done:
        if self.objection is None:
            return super()._next()
        return Prompt("change", self._suspects, note="repair")

    @property
    def _suspects(self) -> tuple[str, ...]:
        """The slots that a bare value could put right, most doubtful first, as a program may answer only that.

        Dates and times keep the form's order, which is the order that bare ones are taken in.
        """
        state = self.state
        slots, given = state.manager.script.tracked, state.given
        belief = dict(zip(slots, state.form.belief.ravel().tolist(), strict=False))
        named = [name for name in self.held if slots[name].kind != "text"]
        ranked = sorted(named, key=lambda name: (name not in given, slots[name].kind == "yes_no", belief[name]))
        of_kind = {kind: iter([each for each in named if slots[each].kind == kind]) for kind in ("date", "time")}
        return tuple(next(of_kind[slots[name].kind]) if slots[name].kind in of_kind else name for name in ranked)
