"""The frame that books the row on offer. It is a form whose first slot is the row, so it has all of a form's safety."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.form import FormFrame
from sokhan.call.frame import Done, Frame, Interruption, Next, Submit, Verdict, ending
from sokhan.call.leaving import check_leaving, goodbye_in
from sokhan.call.search.constraints import needs_of
from sokhan.call.search.state import Searching, without
from sokhan.call.search.table_frame import TableFrame
from sokhan.call.table.finding import Enquiry, Finding
from sokhan.dialogue.form import Event
from sokhan.dialogue.search.answers import SURE_GOODBYE
from sokhan.language.acts import Act, Prompt, Results, leading_acts
from sokhan.task.form import FormTask
from sokhan.task.search import Row, SearchTask
from sokhan.task.slots import Slot, SlotValue, Value

ROW = "_row"
"""The slot of a booking's form that stands for the row."""

Setback = Literal["repair", "gone", "too_few", "refused"]


def booking_form(task: SearchTask) -> FormTask:
    slots = {ROW: Slot(values=(Value(value=ROW),)), **{name: task.slots[name] for name in task.book or ()}}
    kept = ("name", "part_of", "language", "timezone", "constraints", "actions", "max_turns", "max_failures")
    return FormTask(slots=slots, **{name: getattr(task, name) for name in kept})


@dataclass(frozen=True)
class BookingFrame(TableFrame):
    """The search stands still beneath it, so that a change of mind goes back there."""

    form: FormFrame
    turns_left: int  # of the call's, as it began
    setback: Setback | None = None  # why it was dropped, unless the caller moved on
    left: int | None = None  # of the row, where that was too little
    finding: Finding | None = None  # the latest look at the row

    @classmethod
    def open(cls, search: Searching, turns_left: int) -> Frame:
        manager = search.dialogue.manager.script.booking
        assert manager
        known = [Act("inform", ROW, ROW), *search.constraints.extras.values()]
        form = FormFrame.open(manager.at(search.dialogue.manager.now), search.dialogue.seed, known)
        return cls(search, form, turns_left)._became(form)

    def take(self, acts: Sequence[Act]) -> Frame:
        goodbye, leading = goodbye_in(acts), leading_acts(acts)
        if goodbye is not None and goodbye < SURE_GOODBYE:
            return check_leaving(self)
        moves_on = any(map(self.search.is_changed_by, leading)) and not any(act.kind == "person" for act in leading)
        if moves_on or goodbye:
            return self.finished(Done(acts=[act for act in acts if act.kind not in ("yes", "no")]))
        return self._answer(acts)

    def end(self, how: Interruption) -> Frame:
        return self.finished(Done(acts=[Act("bye")])) if how == "leave" else self._became(self.form.end(how))

    def asking_again(self, slots: Sequence[str]) -> Frame:
        return replace(self, form=self.form.asking_again(slots), aside=None)

    def reconsidering(self) -> Frame:
        return replace(self, form=self.form.reconsidering(), waiting=None)

    @property
    def values(self) -> dict[str, Any]:
        return self._booked

    @property
    def surely_held(self) -> Container[str]:
        return self.form.surely_held

    @property
    def dialogue(self) -> DialogueState:
        return self.form.state

    def deciding(self, choice: int, probability: float) -> Frame:
        return replace(self, form=self.form.deciding(choice, probability))

    @property
    def held(self) -> dict[str, SlotValue]:
        return without(self.form.held, [ROW])

    @property
    def withheld(self) -> Row:
        return self.search.withheld(self.finding)

    @property
    def turns(self) -> int:
        return self.dialogue.form.turns.item()

    @property
    def extras(self) -> dict[str, Act]:
        """What it has heard, as the search keeps it."""
        chances = {name: dict(ranked) for name, ranked in self.dialogue.beliefs().items()}
        return {name: Act("inform", name, value, chances[name][value]) for name, value in self.held.items()}

    @property
    def _needs(self) -> dict[str, int]:
        return needs_of(self.search.task, self.held)

    @property
    def _booked(self) -> dict[str, Any]:
        return without(self.search.offer or {}, self.search.task.stocks) | self.held

    def _next(self) -> Next:
        match self.form.next:
            case Done(outcome=str(outcome)):
                return ending(outcome, self._booked)
            case Prompt() as asked:
                return self.aside or self._about_the_row(asked)
        return Submit(self._booked, self._needs)

    def _about_the_row(self, asked: Prompt) -> Prompt:
        prompt = replace(
            asked, check=without(asked.check, [ROW]), note=None if asked.note == "greeting" else asked.note
        )
        return replace(prompt, check=self._booked, offer=self.search.offer) if prompt.kind == "read_back" else prompt

    def _move(self, acts: Sequence[Act]) -> Frame:
        leading = leading_acts(acts)
        kinds, own = {act.kind for act in leading}, [act for act in acts if act.slot not in self.search.task.columns]
        if "request" in kinds:  # "yes, and how much is it?" is no plain yes
            values = [act for act in own if act.kind in ("inform", "dontcare") and act.slot]
            tell = tuple(act.slot for act in leading if act.kind == "request" and act.slot)
            after = self._became(self.form.step(values)) if values else self.saying(None)
            return after.then(lambda frame: frame._telling(tell))
        if kinds <= {"book", "yes"}:  # `book` is a program's own act here, and agrees only with nothing beside it
            own = [replace(act, kind="yes") if act.kind == "book" else act for act in own]
        if acts and all(act.kind == "thanks" for act in own):  # or the row again, in other words
            own = [Act("repeat")]
        return self._became(self.form.step(own))

    def _telling(self, columns: tuple[str, ...]) -> Frame:
        if not isinstance(self.next, Prompt):
            return self
        return self.saying(replace(self.next, note=None, offer=self.search.offer, results=Results(tell=columns)))

    def _judged(self, verdict: Verdict) -> Frame:
        """Unless the backend objects only to the booking's own slots, it is the row that cannot be had."""
        if verdict.event == Event.REFUSED and not (verdict.slots and set(verdict.slots) <= set(self.held)):
            return self._dropped("refused")
        return self._became(self.form._judged(verdict))

    def _became(self, form: FormFrame) -> Frame:
        """The row is looked up again at each step, and once more, with any change to the file read in, on the yes."""
        frame, asked = replace(self, form=replace(form, remark=None), aside=None, remark=form.remark), form.next
        if isinstance(asked, Done):
            return frame
        if isinstance(asked, Prompt):
            if frame.turns >= self.turns_left:
                return frame._became(form.end("hand_off"))
            if ROW in asked.ask or (asked.kind == "confirm" and ROW in asked.check) or form.state.form.repairing.item():
                return frame._dropped("repair")
        agreed = isinstance(asked, Submit)
        lookup = self.search.lookup(Enquiry(row=self.row, whole=agreed), settled=agreed)
        return frame.awaiting(lookup, frame._if_still_there)

    def _if_still_there(self, finding: Finding) -> Frame:
        if finding["row"] is None:
            return self._dropped("gone")
        for column, least in self._needs.items():
            if (left := float(str(finding["row"].get(column, least)))) < least:
                return replace(self, left=int(left))._dropped("too_few" if left > 0 else "gone")
        return replace(self, finding=finding)

    def _dropped(self, setback: Setback) -> Frame:
        return replace(self, setback=setback).finished(Done())
