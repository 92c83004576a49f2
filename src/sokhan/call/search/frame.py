"""The frame that searches a table, and may go on to book the row that it found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from sokhan.call.booking import BookingFrame
from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Done, Frame, Interruption, Push, ending
from sokhan.call.leaving import LEFT, check_leaving, goodbye_in
from sokhan.call.manager import DialogueManager
from sokhan.call.search.constraints import Constraints, Reading, Scene, read_constraints
from sokhan.call.search.prompts import again, decided_prompt, question_in
from sokhan.call.search.state import MOVING_ON, Searching, without
from sokhan.call.search.table_frame import TableFrame
from sokhan.call.table.fetched import asked_for
from sokhan.dialogue.form import Event
from sokhan.dialogue.search import matches
from sokhan.dialogue.search.answers import NO_MEANS, SURE_GOODBYE, YES_MEANS, Meaning
from sokhan.dialogue.search.domain import SearchKind, action_index
from sokhan.language.acts import Act, ActKind, Note, Prompt, Results, leading_acts
from sokhan.language.understanding import best_answer
from sokhan.task.ranges import ANY, NEAR, Bound, written
from sokhan.task.search import ORDERED_KINDS, Row, SearchTask
from sokhan.task.slots import SlotValue

_PLEASANTRIES = {"thanks", "book", "dontcare", "opening"}
_NO_AS: dict[Meaning, ActKind] = {Meaning.DONT_CARE: "dontcare", Meaning.ANOTHER: "alternatives", Meaning.BYE: "bye"}


@dataclass(frozen=True)
class SearchFrame(TableFrame):
    booking_turns: int = 0  # of bookings that were dropped

    @classmethod
    def open(cls, task: SearchTask, manager: DialogueManager, seed: int, known: Sequence[Act]) -> Frame:
        values: dict[tuple[str, int], SlotValue] = {(slot.kind, matches.ANY): ANY for slot in task.searched.values()}
        reading = read_constraints(Constraints(), known, Scene(task, Prompt("ask"), {}, None, None))
        frame = cls(Searching(task, DialogueState(manager, seed, manager.opening, values), reading.constraints))
        return frame._stepped(replace(reading, acts=[act for act in reading.acts if act.slot in task.searched]))

    def take(self, acts: Sequence[Act]) -> Frame:
        """Only a goodbye that was surely heard ends the call. Whatever else would have is checked first."""
        acts = self._in_context([*self._naming_other_rows(acts)])
        goodbye = goodbye_in(acts)
        if goodbye is not None and goodbye >= SURE_GOODBYE:
            return self._answer(acts)
        if goodbye is not None and goodbye >= leading_acts(acts)[0].confidence:
            return check_leaving(self)
        after = self._answer([act for act in acts if act.kind != "bye"])
        return after.then(lambda frame: check_leaving(self) if frame._said_goodbye else frame)

    def end(self, how: Interruption) -> Frame:
        search = self.search
        if how == "leave":
            left = self._step([Act("bye")])
            return left.then(lambda frame: frame if frame._said_goodbye else self.end("hang_up").finished(LEFT))
        if how == "hand_off":
            hand_off = action_index(SearchKind.HAND_OFF, search.dialogue.manager.script.domain.slots)
            return replace(self, search=replace(search, dialogue=search.dialogue.deciding(hand_off)).closed())
        return replace(self, search=search.closed(event=Event.HANG_UP))

    @property
    def dialogue(self) -> DialogueState:
        return self.search.dialogue

    def deciding(self, choice: int, probability: float) -> Self:
        return self._searching(dialogue=self.dialogue.deciding(choice, probability))

    @property
    def held(self) -> dict[str, SlotValue]:
        return self.dialogue.held | self.search.constraints.extra_values

    @property
    def values(self) -> dict[str, Any]:
        """The row on offer, or else what the caller has named exactly."""
        search = self.search
        named = asked_for(search.task, search.enquiry.wanted, {})["values"]
        return named | without(search.offer or {}, search.task.stocks) | search.constraints.extra_values

    @property
    def withheld(self) -> Row:
        return self.search.withheld(self.search.finding)

    @property
    def variant(self) -> int:
        return self.dialogue.times_asked()

    def action_name(self, prompt: Prompt) -> str:
        if self.aside:
            return super().action_name(prompt)
        return " ".join([SearchKind(self.search.action.kind.item()).name.lower(), *(prompt.ask or prompt.check)])

    @property
    def _books(self) -> bool:
        return self.search.task.book is not None

    @property
    def _said_goodbye(self) -> bool:
        return self.dialogue.outcome is not None and self.search.state.last.kind.item() == SearchKind.GOODBYE

    def _next(self) -> Prompt | Done:
        """Where rows can be booked, only a booking completes a call."""
        if (outcome := self.dialogue.outcome) is None:
            return self.aside or decided_prompt(self.search)
        outcome = "hung_up" if outcome == "completed" and self._books else outcome
        done = ending(outcome, without(self.search.offer or {}, self.search.task.stocks))
        return replace(done, prompt=Prompt("left" if self._books else "farewell")) if self._said_goodbye else done

    def _meaning(self, table: np.ndarray) -> Meaning:
        """Of a yes or of a no, just now."""
        return Meaning(table[question_in(self.prompt, aside=self.aside is not None), int(self._books)])

    def _naming_other_rows(self, acts: Sequence[Act]) -> Iterator[Act]:
        """Naming the row on offer changes nothing, and the line knows no row by name that it has not offered."""
        for act in acts:
            if act.kind != "previous" or not act.slot:
                yield act
            elif (row := self.search.named_by(act)) != self.row or not row:
                yield act if row else Act("unknown", confidence=act.confidence)
            elif len(acts) == 1:
                yield Act("request", confidence=act.confidence)

    def _in_context(self, acts: Sequence[Act]) -> list[Act]:
        """A bare yes or no as the act that it stands for."""
        prompt, leading = self.prompt, leading_acts(acts)
        if not leading or any(act.kind not in ("yes", "no", "thanks") for act in leading):
            return list(acts)
        kind, confidence = leading[0].kind, leading[0].confidence
        if kind == "no" and (meant := _NO_AS.get(self._meaning(NO_MEANS))):
            return [Act(meant, prompt.ask[0] if meant == "dontcare" else None, confidence=confidence)]
        if kind == "yes" and prompt.results.relaxes and self.search.task.slots[prompt.ask[0]].kind in ORDERED_KINDS:
            for nearest in prompt.results.options.get(prompt.ask[0], ()):
                return [Act("inform", prompt.ask[0], written([Bound(NEAR, nearest)]), confidence)]
        return list(acts)

    def _move(self, acts: Sequence[Act]) -> Frame:
        search, leading = self.search, leading_acts(acts)
        extras = any(act.kind == "inform" and act.slot in (search.task.book or ()) for act in leading)
        frame = self.saying(None)._with_extras(search.constraints.with_extras(search.task, acts).extras)
        if self._books and self.row and self._takes_row(leading, extras):
            return frame._book()
        searches = any(act.slot in search.task.searched or act.kind in MOVING_ON for act in leading)
        if extras and not (self.row or searches):
            return frame._look_again(None)
        if {act.kind for act in leading} == {"yes"} and self._meaning(YES_MEANS) == Meaning.GO_ON:
            return frame.saying(Prompt("go_on", offer=search.offer))
        return frame._aside_for(leading, self.prompt) or frame._step(acts)

    def _takes_row(self, leading: Sequence[Act], extras: bool) -> bool:
        kinds, prompt = [act.kind for act in leading], self.prompt
        if {"request", "bye", "person"} & set(kinds) or any(map(self.search.is_changed_by, leading)):
            return False
        agrees = best_answer(leading) == "yes" and self._meaning(YES_MEANS) == Meaning.BOOK
        return agrees or ("book" in kinds and "no" not in kinds) or (extras and not (prompt.ask or prompt.check))

    def _aside_for(self, leading: Sequence[Act], said: Prompt) -> Frame | None:
        """The line's reply to acts that change nothing in the search, if these are such."""
        search, kinds, about = self.search, {act.kind for act in leading}, [act.slot for act in leading if act.slot]
        if kinds == {"request"} and not about and search.offer:
            everything = Results(
                search.wanted, tell=tuple(name for name in search.task.columns if name in search.offer)
            )
            return self.saying(Prompt("offer", offer=search.offer, results=everything))
        if (
            kinds == {"request"}
            and about
            and not self.row
            and set(about) <= {*search.task.listed, search.task.free_time}
        ):
            return self._listing(about, again(said))
        if (
            kinds - {"no"} == {"deny"}
            and all(act.value is None for act in leading)
            and about[0] in search.task.searched
        ):
            return self.saying(Prompt("ask", (about[0],))) if self.row else None  # "change the time"
        if kinds == {"thanks"} and said.kind == "anything_else":
            return check_leaving(self.saying(said))
        if kinds == {"thanks"} and self.row:
            return self.saying(Prompt("anything_else"))
        if kinds == {"repeat"} and said != self.prompt:
            return self.saying(said)
        return self.saying(again(said)) if kinds and kinds <= _PLEASANTRIES and not about else None

    def _listing(self, slots: Sequence[str], prompt: Prompt) -> Frame:
        def listed(options: dict) -> Frame:
            known = {name: options[name] for name in slots if name in options}
            return self.saying(replace(prompt, results=replace(prompt.results, options=known)))

        lookup = self.search.lookup(replace(self.search.enquiry, listing=slots))
        return self.awaiting(lookup, lambda finding: listed(finding["options"]))

    def _searching(self, **changes: Any) -> Self:
        return replace(self, search=replace(self.search, **changes))

    def _with_extras(self, extras: dict[str, Act]) -> Self:
        constraints = self.search.constraints
        return (
            self if extras == constraints.extras else self._searching(constraints=replace(constraints, extras=extras))
        )

    def _step(self, acts: Sequence[Act]) -> Frame:
        search = self.search
        scene = Scene(search.task, self.saying(None).prompt, self.dialogue.held, search.offer, search.earlier)
        return self._stepped(read_constraints(search.constraints, acts, scene))

    def _stepped(self, reading: Reading) -> Frame:
        lookup, found = self.search.step(reading)
        return self.awaiting(lookup, lambda finding: replace(self, search=found(finding), aside=None))

    def _look_again(self, note: Note | None) -> Frame:
        """After something other than the caller's words has changed what matches."""
        after = self._stepped(Reading(self.search.constraints, [Act("alternatives")]))
        return after.then(lambda frame: frame._searching(note=note)) if note else after

    def _book(self) -> Frame:
        turns_left = self.search.task.max_turns - self.dialogue.form.turns.item() - self.booking_turns
        lent = self._with_extras({})  # the booking holds them for now
        return lent.awaiting(Push(BookingFrame.open(self.search, turns_left)), self._after_booking)

    def _after_booking(self, booking: BookingFrame) -> Frame:
        done, search, task = booking.next, self.search, self.search.task
        assert isinstance(done, Done)
        frame = replace(self, booking_turns=self.booking_turns + booking.turns + 1)._with_extras(booking.extras)
        if done.outcome == "completed":
            assert search.finding  # the table is not asked again, as the booking itself may have changed the row
            agreed = replace(frame.search, finding=search.finding | {"stands": True, "withheld": booking.withheld})
            return replace(frame, search=agreed.closed([Act("bye")])).finished(done)
        if done.outcome:
            return frame.end("hang_up" if done.outcome in ("hung_up", "pending") else "hand_off").finished(done)
        match booking.setback:
            case None:
                return frame
            case "repair":  # after a bare no to the read-back, anything in it may have been wrong
                frame = frame._with_extras(search.constraints.from_caller(task))
                return frame.saying(Prompt("offer", note="repair", offer=search.offer, results=Results(search.wanted)))
            case "refused":
                offers = replace(search.offers, refused=(*search.offers.refused, self.row or {}))
                return frame._searching(offers=offers)._look_again("refused" if task.backend else "gone")
        return frame._look_again(booking.setback).then(lambda after: after._counting(booking.left))

    def _counting(self, left: int | None) -> Frame:
        if left is None or not isinstance(self.next, Prompt):
            return self
        return self.saying(replace(self.next, results=replace(self.next.results, count=left)))
