"""One call, as the line and the library drive it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any, Self

import jax
import numpy as np

from sokhan.call.agenda import Agenda, Finished
from sokhan.call.call_back import DIGITS, CallBack
from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Done, Frame, Interruption, Next, Submit, Verdict
from sokhan.call.lapses import without_lapsed
from sokhan.call.manager import CompiledTask, DialogueManager, LineDomain
from sokhan.call.queries import Query
from sokhan.call.stack import Stack
from sokhan.call.table.finding import Finding
from sokhan.call.wording import Setting, word
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import Event, FormState
from sokhan.dialogue.turn import Decision, Observation
from sokhan.errors import InputError
from sokhan.files.text import storable
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.call_back import CallBackScript
from sokhan.language.own.function import Runner
from sokhan.language.routing.wishes import wish_in
from sokhan.language.understanding import Scores
from sokhan.language.wording.segments import SystemUtterance, in_turn
from sokhan.task.search import Row
from sokhan.task.slots import SlotValue

MAX_WRONG_GUESSES = 5
"""At references, in all of one call's tasks."""


@dataclass(frozen=True)
class Call:
    """Each method gives a new call and leaves this one as it was, so a turn that cannot be stored changes nothing."""

    agenda: Agenda
    started: datetime
    seed: int
    clock: Callable[[], datetime] | None = None  # without one, time stands still at `started`
    transfers: bool = True  # whether there is a person to pass the call to
    wrong_guesses: int = 0  # at references
    keypad: bool = True  # whether the caller has one
    number: str | None = None  # the caller's, in digits
    typed: bool = False  # the latest turn was
    call_back: CallBack | None = None  # it takes the caller's turns, once there is nobody to pass the call to

    @classmethod
    def start(
        cls,
        operator: DialogueManager,
        started: datetime | None = None,
        seed: int = 0,
        known: Sequence[Act] = (),
        recalled: Sequence[Finding] = (),
        clock: Callable[[], datetime] | None = None,
        transfers: bool = True,
        keypad: bool = True,
        number: str | None = None,
    ) -> Self:
        """`known` fills slots before the first question, as the caller's number may."""
        if started is None:
            clock = clock or partial(datetime.now, UTC)
            started = clock()
        stack = Stack(operator, seed, clock() if clock else started, recalled=tuple(recalled))
        return cls(Agenda.open(stack, known), started, seed, clock, transfers, keypad=keypad, number=number)

    def hear(self, heard: str | Sequence[Hypothesis], features: Mapping[str, Sequence[float]] | None = None) -> Self:
        """Answer typed text, or a recogniser's ranked hypotheses. A conversation also takes `features`, by modality."""
        hypotheses = [Hypothesis(heard)] if isinstance(heard, str) else heard
        likeliest = max(hypotheses, key=lambda each: each.confidence, default=Hypothesis(""))
        acts = self.with_evidence(self.in_time(self.understand(hypotheses)), likeliest.text, features or {})
        return self.take(acts, typed=isinstance(heard, str))

    def with_evidence(self, acts: list[Act], text: str | None, features: Mapping[str, Sequence[float]]) -> list[Act]:
        """A turn's acts, with what a conversation's policy reads besides. Nothing is added to a miss."""
        evidence = self.frames[-1].evidence(text and storable(text), features)
        return [*acts, *evidence] if acts and not self.call_back else acts

    def understand(
        self, hypotheses: Sequence[Hypothesis], given: Scores | None = None, rescore: bool = False
    ) -> list[Act]:
        """NLU: a turn's N-best list as ranked acts. `given` are the acts that the recogniser itself sent, if any."""
        return self.revised(self.parse(hypotheses, given, rescore), hypotheses)

    def parse(self, hypotheses: Sequence[Hypothesis], given: Scores | None = None, rescore: bool = False) -> list[Act]:
        """As `understand`, but without the task's own function."""
        if self.call_back:
            return self.line.script.call_back.understand(hypotheses, self.prompt, self.now, given)
        if self.stack.previous and (asked := self.stack.previous.asked_in(hypotheses)):
            return asked
        understander = self.operator.script.understander
        if rescore and (rescoring := self.operator.rescoring):
            acts = rescoring.understand(hypotheses, self.prompt, self.now, given)
        else:
            keyed = understander.as_keys(hypotheses, self.prompt, given)
            acts = keyed or understander.parse(hypotheses, self.context, self.now, given)
        if self.task:
            acts = self.line.script.understander.with_wishes(acts, hypotheses, self.context, self.now)
        return self._with_lessons(acts, hypotheses)

    def _with_lessons(self, acts: list[Act], hypotheses: Sequence[Hypothesis]) -> list[Act]:
        """Those of the task in hand, and of any that the caller has just asked for."""
        if vocabulary := self.operator.vocabulary:
            acts = vocabulary.read(acts, hypotheses, self.context, self.now)
        wish = wish_in(acts) if self.line.script.task.subtasks else None
        if wish and (name := str(wish.value)) != self.task and (vocabulary := self.line.subtask(name).vocabulary):
            along = [replace(act, task=None) for act in acts if act.task == name]
            along = vocabulary.read(along, hypotheses, Prompt("ask", note="greeting"), self.now)
            acts = [*(act for act in acts if act.task != name), *(replace(act, task=name) for act in along)]
        return acts

    def revised(self, acts: list[Act], hypotheses: Sequence[Hypothesis], runner: Runner | None = None) -> list[Act]:
        """What `parse` gave, as the task's own function has it, if there is one."""
        if self.call_back or not (own := self.line.script.understander.own):
            return acts
        offering = {stack.task.name for stack in (self.stack, *self.agenda.parked.values()) if stack.frames[0].row}
        return own.revised(acts, hypotheses, self.context, self.now, offering, runner)

    def in_time(self, acts: Sequence[Act]) -> list[Act]:
        """The acts as they stand now that the clock has moved on, which is how they are to be taken and stored."""
        if self.call_back:
            return list(acts)
        script, own = self.operator.script, [act for act in acts if not act.task]
        others = [act for act in acts if act.task]
        return [*without_lapsed(own, self.held, script.dated, script.understander.local(self.now)), *others]

    def take(self, acts: Sequence[Act], typed: bool = False) -> Self:
        """Answer ranked acts."""
        if not isinstance(self.next, Prompt):
            raise InputError("the call is not waiting for the caller")
        if self.call_back:
            return self._calling_back(self.call_back.take(acts), typed)
        return self._moved(self.agenda.take(acts, self.now), typed=typed)

    def hang_up(self) -> Self:
        return self._end("hang_up")

    def hand_off(self) -> Self:
        """End the call by passing it to a person, whatever the policy would have done."""
        return self._end("hand_off")

    def nobody_came(self) -> Self:
        """The call had ended, and no person took it. It goes on, for a number to ring back."""
        if not self.done or self.call_back:
            raise InputError("the call is not waiting for a person")
        return self._calling_back(CallBack(self._own_number, late=True))

    def accepted(self, reference: str | None = None, say: str | None = None) -> Self:
        """The backend has taken the form. The caller hears its words in `say`, and the `reference`."""
        return self._judged(Verdict(Event.ACCEPTED, reference=reference, say=say))

    def unanswered(self) -> Self:
        return self._judged(Verdict(Event.NO_ANSWER))

    def refused(self, slots: Sequence[str] = (), say: str | None = None) -> Self:
        """The backend will not take the form. `slots` are those that it objects to, if it says."""
        return self._judged(Verdict(Event.REFUSED, slots, say=say))

    def answered(self, answer: object) -> Self:
        """The backend has answered `query` with this JSON, or with None it has failed to. The caller's turn goes on."""
        query = self._pending()
        read = None if answer is None else self.stack.read(answer)
        wrong = bool(query.is_guess and read and read["status"] == "refused")
        call, stack = replace(self, wrong_guesses=self.wrong_guesses + wrong), self.stack.answered(read)
        if wrong and call.wrong_guesses >= MAX_WRONG_GUESSES and not isinstance(stack.next, Done):
            stack = stack.giving_up("too_many_tries")
        return call._moved(self.agenda.with_stack(stack))

    def barred(self) -> Self:
        """The `query` is not to be sent, as this caller has made too many wrong guesses at references."""
        self._pending()
        return self._moved(self.agenda.with_stack(replace(self.stack, findings=()).giving_up("too_many_tries")))

    def recalling(self, findings: Sequence[Finding]) -> Self:
        """The next move takes these stored answers in place of asking the table."""
        return self._with(replace(self.stack, recalled=tuple(findings)))

    def deciding(self, choice: int, probability: float) -> Self:
        """The same call with another decision. A stored call keeps those that it made, whatever the code does now."""
        if self.done or self.call_back or self.decision.choice.item() == choice:
            return self
        return self._with(self.stack.deciding(choice, probability))

    @property
    def line(self) -> DialogueManager:
        """What the call was started with."""
        return self.agenda.line

    @property
    def operator(self) -> DialogueManager:
        """Of the task in hand. Between a line's tasks it is the line's own."""
        return self.stack.manager

    @property
    def script(self) -> CompiledTask | CallBackScript:
        """Whose slots the prompt is about."""
        return self.line.script.call_back if self.call_back else self.operator.script

    @property
    def staffed(self) -> bool:
        """Whether a person can take the call now."""
        return self.transfers and self.line.script.task.hand_off.is_open(self._local_time)

    @property
    def task(self) -> str | None:
        """The name of the one in hand, on a line with several."""
        return self.agenda.task

    @property
    def finished(self) -> Finished | None:
        """The task that has ended since the caller last spoke, if one has."""
        return self.agenda.finished

    @property
    def stack(self) -> Stack:
        return self.agenda.stack

    @property
    def frames(self) -> tuple[Frame, ...]:
        return self.stack.frames

    @property
    def turns(self) -> int:
        """The prompts that waited for an answer, in whichever task."""
        return self.agenda.turns

    @property
    def now(self) -> datetime:
        """The time on the callers' calendar."""
        return self.clock() if self.clock else self.started

    @cached_property
    def next(self) -> Next:
        """A prompt, a query, a submission or the end. Pushes, and lookups in a table's file, are part of a move."""
        step = self.agenda.next
        if not (self.call_back and isinstance(step, Done)):
            return step
        return replace(step, prompt=self.call_back.prompt) if self.call_back.ending else self.call_back.prompt

    @property
    def query(self) -> Query | None:
        """What the backend must be asked before the line can reply. The call goes on when it is `answered`."""
        return self.next if isinstance(self.next, Query) else None

    @property
    def done(self) -> bool:
        return isinstance(self.next, Done)

    @property
    def submitting(self) -> bool:
        """The caller has agreed to `checked`. The call goes on when it is `accepted`, `refused` or `unanswered`."""
        return isinstance(self.next, Submit)

    @property
    def outcome(self) -> str | None:
        return self.next.outcome if isinstance(self.next, Done) else None

    @property
    def result(self) -> dict[str, Any] | None:
        return self.next.result if isinstance(self.next, Done) else None

    @property
    def record(self) -> dict[str, Any]:
        """What the backend and the operator get of the result, or of what was agreed: the whole row, told or not."""
        return self.frames[-1].withheld | (self.result or self.checked)

    @property
    def held(self) -> dict[str, SlotValue]:
        """Each known slot's best value."""
        return self.stack.held

    @property
    def checked(self) -> dict[str, Any]:
        return self.prompt.check

    @property
    def row(self) -> Row | None:
        """The one on offer."""
        return self.frames[0].row

    def beliefs(self) -> dict[str, list[tuple[SlotValue, float]]]:
        """Each slot's candidates with their chances, likeliest first."""
        return next(frame for frame in self.frames if frame.dialogue).beliefs()

    @property
    def dialogues(self) -> list[DialogueState]:
        return self.stack.dialogues

    @property
    def state(self) -> FormState:
        return self.dialogues[0].form

    @property
    def decision(self) -> Decision:
        return self.dialogues[-1].decision

    @property
    def action_name(self) -> str:
        if self.call_back:
            return "handed_off" if self._has_just_handed_off else "call_back"
        return "look_up" if self.query else self.frames[-1].action_name(self.prompt)

    @property
    def may_wait(self) -> bool:
        """Whether the next turn may have a file to read, or another task to prepare."""
        return self.call_back is not None or self.line.script.may_wait

    @cached_property
    def prompt(self) -> Prompt:
        match self.next:
            case Submit(values):
                return Prompt("pending", check=values)
            case Query():
                return Prompt("one_moment")
            case (Prompt() as prompt) | Done(prompt=Prompt() as prompt):
                return replace(prompt, keypad=False) if prompt.keypad and not self.keypad else prompt
        raise AssertionError(f"a call cannot rest on {self.next}")

    @property
    def context(self) -> Prompt:
        """What the caller's next words answer."""
        if self.call_back:
            return self.prompt
        slots = self.operator.script.task.slots
        given = {name: value for name, value in self.held.items() if not slots[name].from_caller}
        context = self.frames[-1].context(self.prompt)
        if self.stack.facts:
            context = replace(context, facts=self.stack.subject.sayable_facts)
        return (
            context
            if (context.held, context.task) == (given, self.task)
            else replace(context, held=given, task=self.task)
        )

    @cached_property
    def utterance(self) -> SystemUtterance:
        """What the line says now, as segments and acts."""
        said = (
            in_turn([*self._apology, self.question]) if self._apology else self._worded(self.stack, self.prompt, True)
        )
        if not (told := self.agenda.told):
            return said
        return in_turn([self._worded(told.stack, told.done.prompt, whole=True), said])

    @property
    def say(self) -> str:
        return self.utterance.text

    @property
    def question(self) -> SystemUtterance:
        """The prompt without its note, to be said again."""
        return self._worded(self.stack, replace(self.prompt, note=None, brief=False))

    @property
    def in_full(self) -> SystemUtterance:
        """A brief reply with its values after all, for a caller who may not have heard them."""
        return self._worded(self.stack, replace(self.prompt, brief=False), whole=True)

    @property
    def unseen_turns(self) -> int:
        return self.stack.unseen_turns

    def episode(self) -> Episodes:
        """The task that has just ended, or else the one in hand, as learners take it."""
        if self.operator.leader:
            raise InputError("a conversation's call has no episode of this kind. Serve it, to learn from ratings.")
        stack = self.finished.stack if self.finished else self.stack
        return episode_of(stack.manager.script.domain, *stack.dialogues[0].record(), stack.unseen_turns)

    def _worded(self, stack: Stack, prompt: Prompt | None, whole: bool = False) -> SystemUtterance:
        """The `whole` has the stack's remark and reference too."""
        assert prompt
        prompt = replace(prompt, typed=True) if self.typed and prompt.note else prompt
        if self.call_back and stack is self.stack:
            return self.script.prompter.utter(prompt, self.seed)
        setting = Setting(stack.manager.script, stack.dialogues[-1], self.staffed, self.now, stack.facts)
        ahead = (stack.remark, stack.reference) if whole else (None, None)
        return word(setting, prompt, self.seed + stack.frames[0].variant, *ahead)

    def _with(self, stack: Stack) -> Self:
        return replace(self, agenda=replace(self.agenda, stack=stack))

    @property
    def _local_time(self) -> datetime:
        return self.line.script.understander.local(self.now)

    @property
    def _own_number(self) -> str:
        return self.number if self.number and len(self.number) in DIGITS else ""

    @property
    def _has_just_handed_off(self) -> bool:
        return self.call_back is not None and not (self.call_back.turns or self.call_back.late)

    @cached_property
    def _apology(self) -> list[SystemUtterance]:
        """Ahead of the first question for a number: any last words of the task, and that nobody is there."""
        if self.call_back is None or self.call_back.turns:
            return []
        script, remark = self.line.script, self.stack.remark if self._has_just_handed_off else None
        last = self.operator.script.prompter.utter_note(remark) if isinstance(remark, str) else remark
        return [
            *filter(None, [last]),
            script.call_back.prompter.apology(script.task.hand_off.reopens(self._local_time)),
        ]

    def _calling_back(self, call_back: CallBack, typed: bool = False) -> Self:
        return replace(self, agenda=replace(self.agenda, finished=None, told=None), call_back=call_back, typed=typed)

    def _moved(self, agenda: Agenda, **also: Any) -> Self:
        call = replace(self, agenda=agenda, **also)
        if call.outcome == "handed_off" and call.line.script.task.hand_off.call_back and not call.staffed:
            return replace(call, call_back=CallBack(call._own_number))
        if call.wrong_guesses >= MAX_WRONG_GUESSES and call.query and call.query.is_guess:
            return call._moved(agenda.with_stack(agenda.stack.giving_up("too_many_tries")))
        return call

    def _pending(self) -> Query:
        if not self.query:
            raise InputError("the call is not waiting for a lookup")
        return self.query

    def _end(self, how: Interruption) -> Self:
        if not isinstance(self.next, Prompt):
            return self
        return (
            self._calling_back(self.call_back.hang_up())
            if self.call_back
            else self._moved(self.agenda.end(how, self.now))
        )

    def _judged(self, verdict: Verdict) -> Self:
        if not self.submitting:
            raise InputError("the call is not waiting for the backend")
        return self._moved(self.agenda.with_stack(self.stack.moving(self.now).judged(verdict)))


def episode_of(domain: LineDomain, decisions: Decision, observations: Observation, unseen_turns: int) -> Episodes:
    """The last step is charged for the turns that no step stands for."""
    length = len(decisions.choice)
    steps = np.arange(domain.max_steps)
    decisions, observations = jax.tree.map(lambda leaf: leaf[np.minimum(steps, length - 1)], (decisions, observations))
    rewards = np.array(domain.reward(decisions.action, observations) * (steps < length)[:, None], np.float32)
    rewards[length - 1] += unseen_turns * domain.form.turn_reward
    return Episodes(decisions, observations, rewards, np.array([length], np.int32))  # type: ignore[arg-type]
