"""A call's tasks: the one in hand, those left unfinished, and those that are over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from sokhan.call.earlier import offering, proofs_in, taken_along, unproved, worth_offering
from sokhan.call.frame import Done, Interruption, Next
from sokhan.call.leaving import LeavingCheck
from sokhan.call.manager import DialogueManager
from sokhan.call.retry import RetryCheck
from sokhan.call.routing import MORE, RoutingFrame
from sokhan.call.stack import Stack
from sokhan.dialogue.search.answers import SURE_GOODBYE
from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.language.routing.wishes import wish_in
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import SlotValue

_LAST_OF_A_CALL = ("hung_up", "handed_off")


@dataclass(frozen=True)
class Finished:
    """A task that has come to its end."""

    stack: Stack
    done: Done

    @property
    def task(self) -> str:
        return self.stack.task.name

    @property
    def outcome(self) -> str:
        assert self.done.outcome
        return self.done.outcome

    @property
    def result(self) -> dict[str, Any] | None:
        return self.done.result

    @property
    def record(self) -> dict[str, Any]:
        """What the backend and the operator get of the result: the whole row, told or not."""
        return self.stack.frames[-1].withheld | (self.result or {})

    @property
    def reference(self) -> str | None:
        return self.stack.reference

    def as_json(self) -> dict[str, Any]:
        return {"task": self.task, "outcome": self.outcome, "result": self.result, "reference": self.reference}


@dataclass(frozen=True)
class Agenda:
    """On a line of one task, that task is always in hand. On any other, routing is in hand between tasks."""

    line: DialogueManager
    stack: Stack
    known: tuple[Act, ...] = ()  # of each task's slots before the call began
    parked: Mapping[str, Stack] = field(default_factory=dict)  # unfinished, the latest last
    over: tuple[Finished, ...] = ()
    finished: Finished | None = None  # since the caller last spoke
    told: Finished | None = None  # what the reply tells of: the same, or it again for a caller who may not have heard
    offers: Mapping[str, SlotValue] = field(default_factory=dict)  # yet to be made, in the task in hand
    turns: int = 0

    @classmethod
    def open(cls, stack: Stack, known: Sequence[Act]) -> Self:
        return cls(stack.manager, stack.opened([act for act in known if not act.task]), tuple(known))

    @property
    def task(self) -> str | None:
        """The one in hand, on a line with several."""
        return self.stack.task.name if self.stack.task.part_of else None

    @property
    def next(self) -> Next:
        """A call that has completed a task has that for its outcome, however the caller then leaves it."""
        done = self.stack.next
        if not (isinstance(done, Done) and self.line.script.task.subtasks) or done.outcome == "handed_off":
            return done
        for outcome in ("pending", "completed"):
            if last := next((each for each in reversed(self.over) if each.outcome == outcome), None):
                return replace(done, outcome=outcome, result=last.result)
        return done

    def moving(self, now: datetime) -> Self:
        """As the caller's turn begins."""
        return replace(self, stack=self.stack.moving(now, turns=1), turns=self.turns + 1, finished=None, told=None)

    def take(self, acts: Sequence[Act], now: datetime) -> Self:
        agenda, leading = self.moving(now), leading_acts([act for act in acts if not act.task])
        if self.told and {act.kind for act in leading} <= {"repeat"}:  # the reference may be what they missed
            agenda = replace(agenda, told=self.told)
        if self.task is None:
            return agenda.with_stack(agenda.stack.take(acts))
        own = [act for act in acts if not act.task and act.slot != TASK_SLOT]
        wish, drop = wish_in(acts), next((act for act in leading if act.kind == "drop"), None)
        if wish and wish.value != self.task:
            return agenda._turning_to_another(acts, own, drops=drop is not None)
        if drop and drop.confidence >= SURE_GOODBYE:
            return agenda._routing(replace(agenda._opener(), remark="dropped"))
        if drop or self._is_turned_down(leading):
            return agenda._asking_to_go_on([act for act in leading if act.kind == "no"])
        return agenda.with_stack(agenda.stack.take(own))

    def end(self, how: Interruption, now: datetime) -> Self:
        agenda = self.moving(now)
        return agenda.with_stack(agenda.stack.end(how), last=True)

    def with_stack(self, stack: Stack, last: bool = False) -> Self:
        """After the task in hand has moved. If it has ended, the next comes to hand, unless it was the `last`."""
        agenda, step = replace(self, stack=stack), stack.next
        if isinstance(step, Done):
            return agenda._after(step, last)
        if stack.earlier and (again := unproved(self.line.script.task, stack)):
            return agenda._opening(*again)
        return agenda._offering(step) if isinstance(step, Prompt) else agenda

    def _after(self, done: Done, last: bool) -> Self:
        stack = self.stack
        if isinstance(routing := stack.frames[0], RoutingFrame):
            return self._without(*routing.declined)._beginning(routing.chosen, done.acts) if routing.chosen else self
        agenda, said_goodbye = self._noting(Finished(stack, done)), done.prompt and done.prompt.kind == "farewell"
        if last or said_goodbye or self.task is None or done.outcome in _LAST_OF_A_CALL:
            return agenda
        agenda = replace(agenda, told=agenda.finished)
        if done.result is not None and stack.task.then:
            return agenda._leading_into(stack.task.then, done.result)
        return agenda._routing(agenda._opener())

    def _noting(self, finished: Finished) -> Self:
        return replace(self, over=(*self.over, finished), finished=finished)

    def _fresh(self, manager: DialogueManager) -> Stack:
        return Stack(manager, self.stack.seed + self.turns, self.stack.now).after(self.stack)

    def _routing(self, frame: RoutingFrame) -> Self:
        return replace(self, stack=self._fresh(self.line).become(frame))

    def _opener(self) -> RoutingFrame:
        frame = RoutingFrame.open(self.line, self.stack.seed, ())
        return (
            frame.asking_to_resume([*self.parked][-1], bool(self.finished))
            if self.parked
            else replace(frame, opener=MORE)
        )

    def _parking(self) -> Self:
        """Without a question on leaving or on trying again, which would be stale."""
        stack = self.stack
        while isinstance(check := stack.frames[-1], LeavingCheck | RetryCheck):
            stack = stack.become(check.finished(Done()))
        return replace(self, stack=stack, parked={**self.parked, stack.task.name: stack})

    def _without(self, *names: str) -> Self:
        return replace(self, parked={name: stack for name, stack in self.parked.items() if name not in names})

    def _turning_to_another(self, acts: Sequence[Act], own: Sequence[Act], drops: bool) -> Self:
        """If the wish turns out to be none, the task goes on with the same words. A yes among them would be stale."""
        kept = [act for act in own if act.kind in ("inform", "deny", "dontcare")]
        frame = RoutingFrame.open(self.line, self.stack.seed, ())
        name = self.stack.task.name
        agenda = self._parking()._routing(replace(frame, interrupted=(name, kept), declined=(name,) * drops))
        return agenda.with_stack(agenda.stack.take([act for act in acts if act.task or act.slot == TASK_SLOT]))

    def _is_turned_down(self, leading: Sequence[Act]) -> bool:
        """A no to "Shall I cancel it?" is hardly about a reference and a name that the backend has just found."""
        asked = self.stack.next
        if not (isinstance(asked, Prompt) and asked.kind == "read_back" and {act.kind for act in leading} == {"no"}):
            return False
        return asked.check.keys() <= proofs_in(self.stack.task)

    def _asking_to_go_on(self, noes: Sequence[Act]) -> Self:
        """The task hears the no first, so that going on with it means putting it right."""
        stack = self.stack.take(noes) if noes else self.stack
        if not isinstance(stack.next, Prompt):
            return self.with_stack(stack)
        agenda = replace(self, stack=stack)._parking()
        return agenda._routing(agenda._opener())

    def _beginning(self, name: str, acts: Sequence[Act]) -> Self:
        """Or going on with it, where it was left unfinished."""
        if unfinished := self.parked.get(name):
            stack = replace(unfinished.after(self.stack), remark=self.stack.remark or "resumed")
            waits = isinstance(stack.next, Prompt)  # or else it has a lookup to make first
            return self._without(name)._with_offers(name).with_stack(stack.take(acts) if acts and waits else stack)
        return self._closing_answered_searches()._opening(name, acts)

    def _closing_answered_searches(self) -> Self:
        """A search with nothing to book has done its work once the caller moves on from a row."""
        for name, unfinished in self.parked.items():
            left = unfinished.after(self.stack).end("leave") if unfinished.frames[0].row else unfinished
            if isinstance(done := left.next, Done) and done.result is not None:
                return replace(self._without(name)._noting(Finished(left, done)), stack=self.stack.after(left))
        return self

    def _leading_into(self, name: str, result: dict[str, Any]) -> Self:
        before, script = self.stack, self.line.script.subtask(name)
        agenda = self._without(name)
        earlier = {**before.earlier, before.task.name: result}
        return agenda._opening(name, taken_along(script, before, result), earlier=earlier, brought=before.facts)

    def _opening(self, name: str, acts: Sequence[Act], **led_by: Any) -> Self:
        manager, said = self.line.subtask(name), {act.slot for act in acts}
        known = [replace(act, task=None) for act in self.known if act.task == name and act.slot not in said]
        stack = replace(self._fresh(manager), remark=None if led_by else self.stack.remark, **led_by)
        return self._with_offers(name).with_stack(stack.opened([*known, *acts]))

    def _with_offers(self, name: str) -> Self:
        """For the task that is coming to hand."""
        others = [*(each.stack for each in self.over if each.result is not None), *self.parked.values()]
        return replace(self, offers=worth_offering(self.line.script.subtask(name), others, self.stack.now))

    def _offering(self, asked: Prompt) -> Self:
        """When a question comes for a value that the caller has given before, they are offered all such values."""
        left = self.offers if self.task else {}
        if not left or asked.kind != "ask" or left.keys().isdisjoint(asked.ask):
            return self
        slots, held = self.stack.task.slots, self.stack.held
        now = {name: left[name] for name in left if name not in held and (name in asked.ask or not slots[name].when)}
        later = {name: value for name, value in left.items() if name not in now and name not in held}
        stack = offering(self.stack, now) if not now.keys().isdisjoint(asked.ask) else self.stack
        return replace(self, stack=stack, offers=later)
