"""One task in progress: its stack of frames, the effects that they ask for, and what a caller may do in any of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Done, Frame, Interruption, Lookup, Next, Push, Verdict
from sokhan.call.leaving import LeavingCheck, check_leaving
from sokhan.call.manager import DialogueManager
from sokhan.call.table.finding import Finding, find
from sokhan.call.wording import Remark, backend_words, side_answer
from sokhan.language.acts import Act
from sokhan.task.form import FormTask
from sokhan.task.search import Cell
from sokhan.task.slots import SlotValue

_ASIDES = ("side", "undo")


@dataclass(frozen=True)
class Stack:
    manager: DialogueManager
    seed: int
    now: datetime  # as of the latest move
    frames: tuple[Frame, ...] = ()  # the one in hand is the last
    turns: int = 0  # the prompts that waited for an answer, in whichever frame
    earlier: Mapping[str, dict[str, Any]] = field(default_factory=dict)  # the results of the tasks that led to this
    brought: Mapping[str, Cell] = field(default_factory=dict)  # those tasks' facts
    passed_on: bool = False  # a side request ended the call, and not the policy
    # The rest is of the latest move.
    remark: Remark | None = None  # said ahead of the prompt, such as a side request's answer
    reference: str | None = None  # of the result that the backend has just accepted
    findings: tuple[Finding, ...] = ()  # what the table answered
    recalled: tuple[Finding, ...] = ()  # stored answers, which the next move takes in place of asking the table

    def opened(self, known: Sequence[Act]) -> Self:
        """With its task's first frame. `known` fills slots before the first question."""
        self._recount()
        return self.become(self.manager.script.open(self.manager, self.seed, known))

    def moving(self, now: datetime, turns: int = 0) -> Self:
        return replace(self, now=now, turns=self.turns + turns, remark=None, reference=None, findings=())

    def after(self, other: "Stack") -> Self:
        """Going on with the move that another task's stack began."""
        return replace(self.moving(other.now), findings=other.findings, recalled=other.recalled)

    def take(self, acts: Sequence[Act]) -> Self:
        self._recount()
        return self._give(acts)

    def end(self, how: Interruption) -> Self:
        return self.become(self.frames[-1].end(how))

    def judged(self, verdict: Verdict) -> Self:
        judged = self.become(self.frames[-1].resume(verdict))
        return replace(judged, remark=backend_words(verdict.say) or judged.remark, reference=verdict.reference)

    def deciding(self, choice: int, probability: float) -> Self:
        return replace(self, frames=(*self.frames[:-1], self.frames[-1].deciding(choice, probability)))

    def become(self, frame: Frame) -> Self:
        """Put this in place of the frame in hand, and carry out what it asks for, until someone else must answer."""
        beneath, remark = self.frames[:-1], self.remark
        if frame.remark:
            remark, frame = frame.remark, replace(frame, remark=None)
        stack = replace(self, frames=(*beneath, frame), remark=remark)
        match frame.next:
            case Lookup() as lookup:
                stack = stack._looked_up(lookup)
                return stack.become(frame.resume(stack.findings[-1]))
            case Push(first):
                return replace(stack, frames=(*stack.frames, first)).become(first)
            case Done(acts=acts) if beneath:
                stack = replace(stack, frames=beneath).become(beneath[-1].resume(frame))
                return stack._give(acts) if acts else stack
        return stack

    @property
    def task(self) -> FormTask:
        return self.manager.script.task

    @property
    def next(self) -> Next:
        return self.frames[-1].next

    @cached_property
    def held(self) -> dict[str, SlotValue]:
        return {name: value for frame in self.frames for name, value in frame.held.items()}

    @property
    def facts(self) -> dict[str, Cell]:
        return {**self.brought, **{name: fact for frame in self.frames for name, fact in frame.facts.items()}}

    @property
    def dialogues(self) -> list[DialogueState]:
        """Of the frames that a policy leads. The first is the one that the line learns from."""
        return [frame.dialogue for frame in self.frames if frame.dialogue]

    @property
    def unseen_turns(self) -> int:
        """Those that the task's policy had no part in, such as a booking's or a side request's."""
        return self.turns - self.dialogues[0].form.turns.item()

    def _recount(self) -> None:
        if (catalogue := self.manager.script.catalogue) and not self.recalled:
            catalogue.recount(self.now)

    def _give(self, acts: Sequence[Act]) -> Self:
        """A side request is answered here, and any other act by the frame in hand."""
        frame, best = self.frames[-1], max((act.confidence for act in acts), default=0)
        if isinstance(frame, LeavingCheck):  # which passes on what is not its own
            return self.become(frame.take(acts))
        aside = next((act for act in acts if act.kind in _ASIDES and act.confidence >= best), None)
        if aside is None:
            return self.become(frame.take([act for act in acts if act.kind not in _ASIDES]))
        if aside.kind == "undo":
            return self.become(check_leaving(frame, "cannot_undo"))
        request = self.task.side_requests[str(aside.value)]
        answer = side_answer(str(aside.value), request.answer, self.seed + self.turns)
        if request.hand_off:
            return replace(self.become(frame.end("hand_off")), remark=answer, passed_on=True)
        # "Yes, and what about luggage?" is no plain yes, so beside a side request only values count.
        values = [act for act in acts if act.kind in ("inform", "dontcare", "least", "most")]
        return replace(self.become(frame.take(values)) if values else self, remark=answer)

    def _looked_up(self, lookup: Lookup) -> Self:
        catalogue = self.manager.script.catalogue
        assert catalogue
        found = (
            self.recalled[0] if self.recalled else find(catalogue.available(self.now, lookup.settled), lookup.enquiry)
        )
        return replace(self, findings=(*self.findings, found), recalled=self.recalled[1:])
