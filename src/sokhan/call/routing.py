"""The frame that finds out which of a line's tasks the caller wants. It is a form of one slot that books nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.form import FormFrame
from sokhan.call.frame import Done, Frame, Interruption, Next
from sokhan.call.leaving import LEFT, check_leaving, goodbye_in
from sokhan.call.manager import DialogueManager
from sokhan.dialogue.form import Event
from sokhan.dialogue.search.answers import SURE_GOODBYE
from sokhan.language.acts import Act, Note, Prompt, leading_acts
from sokhan.language.routing.wishes import SURE_WISH, suggested_by, wish_in
from sokhan.language.understanding import best_answer
from sokhan.task.line import TASK_SLOT

_ASK = (TASK_SLOT,)
_TELLING_VALUES = 3
MORE = Prompt("more", _ASK)


@dataclass(frozen=True)
class RoutingFrame(Frame):
    """It is done with no outcome once it has `chosen`, and its acts are then that task's."""

    form: FormFrame
    opener: Prompt | None = None  # said in place of the form's question, until the caller names a task
    interrupted: tuple[str, Sequence[Act]] | None = None  # the task to go back to after a no, with what it was told
    heard: tuple[Act, ...] = ()  # values for the tasks that may be meant
    declined: tuple[str, ...] = ()  # unfinished tasks that the caller will not go back to
    chosen: str | None = None

    @classmethod
    def open(cls, manager: DialogueManager, seed: int, known: Sequence[Act]) -> Self:
        return cls(FormFrame.open(manager, seed, ()))

    def asking_to_resume(self, task: str, after_another: bool) -> Self:
        """The reply that ends a task always asks for the next. Anywhere else this is a plain yes-or-no question."""
        ask, check = (_ASK, {}) if after_another else ((), {TASK_SLOT: task})
        return replace(self, opener=Prompt("resume", ask, dict(check), about=(task,)))

    def take(self, acts: Sequence[Act]) -> Frame:
        wish, leading = wish_in(acts), leading_acts([act for act in acts if not act.task])
        answer, kinds = best_answer(leading), {act.kind for act in leading}
        frame = replace(self, heard=self._heard_with(acts))
        if wish and self._settles(wish, acts):
            return frame._choosing(str(wish.value))
        if not wish and self._asked.kind == "resume" and any(act.task == self._suggested for act in acts):
            return frame._choosing(str(self._suggested))  # they have simply gone on with it
        if not wish and "bye" not in kinds and (answered := frame._answered(answer)):
            return answered
        if not wish and self._wants_nothing(acts, answer):
            return self.end("leave")
        if not wish and goodbye_in(leading) is not None:
            return check_leaving(self)
        if not wish and self.opener and kinds == {"repeat"}:
            return self
        form = self.form.step([act for act in acts if not act.task])
        return replace(frame, form=form, opener=None if wish or "no" in kinds else self._opener_again(form))

    def end(self, how: Interruption) -> Frame:
        ended = replace(self, form=self.form.end(how), opener=None)
        return ended.finished(LEFT) if how == "leave" else ended

    @property
    def dialogue(self) -> DialogueState:
        return self.form.state

    def deciding(self, choice: int, probability: float) -> Self:
        return replace(self, form=self.form.deciding(choice, probability))

    @property
    def variant(self) -> int:
        return self.form.variant

    def context(self, prompt: Prompt) -> Prompt:
        """Unlike a task's first sentence, "I want a pizza" is no mere opening here."""
        return replace(prompt, note=None)

    @property
    def _asked(self) -> Prompt:
        assert isinstance(self.next, Prompt)
        return self.next

    @property
    def _suggested(self) -> str | None:
        return suggested_by(self._asked)

    def _next(self) -> Next:
        if not isinstance(asked := self.form.next, Prompt):
            return asked
        if self.opener:
            return self.opener
        if asked.kind == "ask":
            return replace(asked, note=self._note(asked.note))
        return replace(asked, kind="choose" if asked.choices else "confirm", note=_plain(asked.note))

    def _note(self, note: Note | None) -> Note | None:
        """A caller who wants what the line cannot do, or does not know what to say, is told what it can."""
        if self.dialogue.form.event.item() == Event.REPEAT:
            return None
        return "tasks" if note in ("not_understood", "repair", "help") or self.dialogue.held else note

    def _heard_with(self, acts: Sequence[Act]) -> tuple[Act, ...]:
        """The latest word on a slot replaces the earlier ones."""
        new = [act for act in acts if act.task]
        spoken_of = {(act.task, act.slot) for act in new}
        return (*(act for act in self.heard if (act.task, act.slot) not in spoken_of), *new)

    def _settles(self, wish: Act, acts: Sequence[Act]) -> bool:
        """Also if it answers the line's suggestion, or comes with many values that only its task takes."""
        if wish.confidence >= SURE_WISH or wish.value in (*self._asked.choices, self._suggested):
            return True
        takers = Counter(act.task for act in acts if act.task and act.kind == "inform" and act.confidence >= SURE_WISH)
        own = takers.pop(str(wish.value), 0)
        return not self.interrupted and own >= _TELLING_VALUES and own > max(takers.values(), default=0)

    def _answered(self, answer: str | None) -> Frame | None:
        """After a yes or a no that settles the question."""
        asked = self._asked
        if answer == "yes" and self._suggested:
            return self._choosing(self._suggested)
        if answer == "yes" and asked.kind == "more":
            return replace(self, opener=Prompt("ask", _ASK))
        if answer == "no" and self.interrupted:
            return replace(self, chosen=self.interrupted[0], declined=()).finished(Done(acts=self.interrupted[1]))
        if answer == "no" and asked.kind == "resume":
            return replace(self, opener=MORE, declined=asked.about, remark="dropped")
        return None

    def _wants_nothing(self, acts: Sequence[Act], answer: str | None) -> bool:
        goodbye = goodbye_in(acts) or 0
        return goodbye >= SURE_GOODBYE or (self._asked.kind == "more" and (goodbye > 0 or answer == "no"))

    def _opener_again(self, form: FormFrame) -> Prompt | None:
        """ "Anything else?" stays the question, so that a no goes on ending the call."""
        if not (self.opener and isinstance(form.next, Prompt)):
            return None
        return replace(self.opener, note="tasks" if form.next.note else None, keypad=form.next.keypad)

    def _choosing(self, task: str) -> Frame:
        own = [replace(act, task=None) for act in self.heard if act.task == task]
        return replace(self, chosen=task).finished(Done(acts=own))


def _plain(note: Note | None) -> Note | None:
    return None if note in ("greeting", "repair") else note
