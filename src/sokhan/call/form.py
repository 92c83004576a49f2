"""The frame that fills a form."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Done, Frame, Interruption, Submit, Verdict, ending
from sokhan.call.leaving import LEFT, check_leaving, goodbye_in
from sokhan.call.manager import DialogueManager
from sokhan.dialogue.form import NOTHING, TRIES_BEFORE_KEYPAD, Event, FormState, Kind, action_index
from sokhan.dialogue.needs import ABSENT, DEFAULT
from sokhan.dialogue.search.answers import SURE_GOODBYE
from sokhan.language.acts import Act, Note, Prompt, PromptKind
from sokhan.language.wording.hints import with_hint
from sokhan.task.slots import SlotValue

LIKELY, SURE = 0.5, 0.9
"""A value is looked up once it is likely and the policy has moved on from it, or once it is sure."""

_NOTES: dict[int, Note] = {Event.HELP: "help", Event.RESTART: "restart", Event.REFUSED: "refused"}
_QUESTIONS: dict[int, PromptKind] = {Kind.CONFIRM: "confirm", Kind.CHOOSE: "choose", Kind.READ_BACK: "read_back"}


@dataclass(frozen=True)
class FormFrame(Frame):
    state: DialogueState

    @classmethod
    def open(cls, manager: DialogueManager, seed: int, known: Sequence[Act]) -> Self:
        frame = cls(DialogueState(manager, seed, manager.opening, {})).step(known)
        return frame if known else cls(replace(frame.state, steps=()))

    def take(self, acts: Sequence[Act]) -> Frame:
        if (goodbye := goodbye_in(acts)) is None:
            return self.step(acts)
        return self.end("leave") if goodbye >= SURE_GOODBYE else check_leaving(self)

    def step(self, acts: Sequence[Act], event: Event = Event.NONE) -> Self:
        """One turn of the tracker and the policy."""
        if not acts and event == Event.NONE and (slot := self._worth_letting_go):
            return replace(self.step([Act("dontcare", slot)]), remark="left_out")
        state, observation = self.state.observing(acts, event)
        frame = replace(self, state=state.after(observation))
        return frame.step(()) if not frame.state.outcome and frame._kind == Kind.HAND_OFF else frame

    def end(self, how: Interruption) -> Self:
        if how == "hand_off":
            return self.deciding(action_index(Kind.HAND_OFF, self.state.manager.script.domain.slots), 1.0).step(())
        ended = self.step((), Event.HANG_UP)
        return ended.finished(LEFT) if how == "leave" else ended

    def asking_again(self, slots: Sequence[str]) -> Self:
        """Its rivals go too: the caller did not say them. The tracker takes no step, as no turn has passed."""
        script, form = self.state.manager.script, self.state.form
        dropped = np.array([[name in slots] for name in script.tracked])

        def blank(arrays: Any, **blanks: Any) -> Any:
            for name, value in blanks.items():
                kept = getattr(arrays, name)
                blanks[name] = np.where(dropped, value, kept).astype(kept.dtype)
            return replace(arrays, **blanks)

        form = blank(form, best=NOTHING, second=NOTHING, belief=0, second_belief=0, confirmed=False, fresh=False)
        candidates = blank(form.candidates, values=NOTHING, odds=0, refused=False)
        form = replace(form, candidates=candidates, joint=form.joint * 0)
        first = int(dropped.argmax())
        keyed = script.domain.form.keyable[first].item() and form.tries[first].item() >= TRIES_BEFORE_KEYPAD
        return self._overruled(form, Kind.KEYPAD if keyed else Kind.ASK, first)

    def reconsidering(self) -> Self:
        return self._overruled(self.state.form, Kind.READ_BACK) if self._kind == Kind.SUBMIT else self

    @property
    def surely_held(self) -> Container[str]:
        form, action = self.state.form, self.state.action
        in_question = action.ask | (action.check & (self._kind == Kind.CONFIRM))
        is_sure = form.confirmed | (form.belief >= np.where(in_question, SURE, LIKELY))
        return self.state.marked(is_sure | (form.best == DEFAULT) | (form.best == ABSENT))

    @property
    def dialogue(self) -> DialogueState:
        return self.state

    def deciding(self, choice: int, probability: float) -> Self:
        return replace(self, state=self.state.deciding(choice, probability))

    @property
    def held(self) -> dict[str, SlotValue]:
        return self.state.held

    @property
    def variant(self) -> int:
        """A question that comes round again is worded another way."""
        return self.state.times_asked(self.state.decision.choice.item())

    def action_name(self, prompt: Prompt) -> str:
        return " ".join([self._kind.name.lower(), *(() if prompt.kind == "read_back" else prompt.ask or prompt.check)])

    @property
    def _kind(self) -> Kind:
        return Kind(self.state.action.kind.item())

    @property
    def _worth_letting_go(self) -> str | None:
        """The optional slot that is asked for again after a miss. A second one is no reason to lose the call."""
        state = self.state
        if state.last_acts or not (state.steps and state.form.failures.item()):
            return None
        asked, before = state.marked(state.action.ask), state.marked(state.steps[-1].decision.action.ask)
        again = len(asked) == 1 and asked == before and asked[0] not in self.held
        return asked[0] if again and state.manager.script.task.slots[asked[0]].optional else None

    def _overruled(self, form: FormState, kind: Kind, slot: int = 0) -> Self:
        state = replace(self.state, standing=(replace(form, assent=form.assent * 0), self.state.decision))
        return replace(self, state=state.deciding(action_index(kind, state.manager.script.domain.slots, slot)))

    def _judged(self, verdict: Verdict) -> Self:
        sent = self.state.checked
        return self.step([Act("inform", slot, sent[slot]) for slot in verdict.slots if slot in sent], verdict.event)

    def _next(self) -> Prompt | Submit | Done:
        state, script = self.state, self.state.manager.script
        if state.outcome:
            return ending(state.outcome, state.held)
        if self._kind == Kind.SUBMIT:
            return Submit(state.checked)
        prompt = state.question(_QUESTIONS)
        struggling = prompt.kind != "ask" and state.struggling and "keypad" in script.task.actions
        keypad = struggling or self._kind == Kind.KEYPAD
        if (broken := state.form.broken.item()) != NOTHING:
            rule, slots = next((rule, pair) for rule, pair in script.task.constraints[broken] if pair)
            return replace(prompt, keypad=keypad, note=rule, about=slots)
        return with_hint(replace(prompt, keypad=keypad, note=self._note()), state.last_acts, script.task.slots)

    def _note(self) -> Note | None:
        form = self.state.form
        if not form.turns.item():
            return "greeting"
        if form.event.item() != Event.NONE:
            return _NOTES.get(form.event.item())
        too_faint = self._kind != Kind.CHOOSE and (self.state.action.ask & form.fresh & form.known).any()
        if form.failures.item() or too_faint:
            return "not_understood"
        return "unsure" if form.assent.item() else "repair" if form.repairing.item() else None
