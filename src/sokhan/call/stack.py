"""One task in progress: its stack of frames, the effects that they ask for, and what a caller may do in any of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.dictation import Dictation
from sokhan.call.frame import Done, Frame, Interruption, Lookup, Next, Push, Submit, Verdict
from sokhan.call.leaving import LeavingCheck, check_leaving
from sokhan.call.manager import DialogueManager
from sokhan.call.queries import Query, QueryAnswer, read_query_answer
from sokhan.call.questions import MOST_ASIDES, Subject, answers_to, parted, still_agrees
from sokhan.call.retry import offering_retry
from sokhan.call.side_requests import Aside, tries_a_reference
from sokhan.call.slot_lookups import SlotLookups, guesses
from sokhan.call.table.fetched import Fetched, asked_for, find_unasked, is_unready, read_rows_answer
from sokhan.call.table.finding import Finding, find
from sokhan.call.wording import Remark, backend_words, filled_answer
from sokhan.language.acts import Act, Prompt
from sokhan.language.wording.segments import in_turn
from sokhan.task.form import FormTask
from sokhan.task.search import Cell, SearchTask
from sokhan.task.slots import SlotValue

MAX_FAILED_LOOKUPS = 2
"""Running, after which the line gives up."""
MAX_REPEATS = 2
"""How often a caller may come back with values that were refused, before the line gives up."""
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
    passed_on: bool = False  # a side request or a lookup has overruled the policy
    dictation: Dictation = field(default_factory=Dictation)
    lookups: SlotLookups = field(default_factory=SlotLookups)
    failed_lookups: int = 0  # running
    fetched: Fetched | None = None  # no move holds it, so a call that is taken up again asks afresh
    asides: int = 0  # the turns that only asked, waited or thanked
    previous: Subject | None = None  # between a line's tasks, the one that has just been done
    agreed: Mapping[str, Any] | None = None  # the read-back's values, while the caller has said yes and only asks
    # The rest is of the caller's latest turn.
    remark: Remark | None = None  # said ahead of the prompt, such as a side request's answer
    reference: str | None = None  # of the result that the backend has just accepted
    aside: Aside | None = None  # whose lookup is yet to be answered
    findings: tuple[Finding, ...] = ()  # what the table answered in the latest move
    recalled: tuple[Finding, ...] = ()  # stored answers, which the next move takes in place of asking the table

    def opened(self, known: Sequence[Act]) -> Self:
        """With its task's first frame. `known` fills slots before the first question."""
        self._recount()
        dictation, known = self.dictation.take(self.task, known, None, {})
        frame = self.manager.script.open(self.manager.at(self.now), self.seed, known)
        return replace(self, dictation=dictation).become(frame)

    def moving(self, now: datetime, turns: int = 0) -> Self:
        return replace(self, now=now, turns=self.turns + turns, remark=None, reference=None, aside=None, findings=())

    def after(self, other: "Stack") -> Self:
        """Going on with the move that another task's stack began."""
        stack = replace(self.moving(other.now), aside=other.aside, findings=other.findings, recalled=other.recalled)
        return replace(stack, agreed=None, previous=other.subject if self.task.subtasks and other._is_done else None)

    def take(self, acts: Sequence[Act]) -> Self:
        self._recount()
        if not isinstance(prompt := self.next, Prompt):
            return self._hearing(acts, None)
        agreed = prompt.check if still_agrees(acts, prompt) else None
        stack = self if agreed == self.agreed else replace(self, agreed=agreed)
        asides, rest = parted(acts, prompt, self.task)
        return stack._with_asides(asides, rest, prompt) if asides else stack._hearing(rest, prompt)

    def end(self, how: Interruption) -> Self:
        return self.become(self.frames[-1].cut_short(how))

    def judged(self, verdict: Verdict) -> Self:
        judged = self.become(self.frames[-1].resume(verdict))
        return replace(judged, remark=backend_words(verdict.say) or judged.remark, reference=verdict.reference)

    def read(self, body: Any) -> QueryAnswer:
        """What a backend's JSON says to the query. Raises `InputError` if that is not clear."""
        query = self._query
        if query.purpose != "rows":
            return read_query_answer(body, implied_by=("say", "facts") * (query.purpose == "request"))
        return body if self.recalled else read_rows_answer(self._search, body, query.body["values"])

    def answered(self, answer: QueryAnswer | None) -> Self:
        """Go on with the caller's turn. With no answer, the lookup has failed."""
        query, stack = self._query, replace(self, findings=())
        if query.purpose == "request":
            return stack._answering_aside(answer)
        if answer is None:
            return stack._failing(query.body["slot"])
        stack = replace(stack, failed_lookups=0)
        return stack._judging(query.body["slot"], answer) if query.purpose == "slot" else stack._fetching(answer)

    def giving_up(self, why: Remark | None) -> Self:
        """To a person, if there is one."""
        return replace(self._remarking(why), passed_on=True, aside=None).end("hand_off")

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
                return stack if (found := stack._at_hand(lookup)) is None else stack._found(found)
            case Push(first):
                return replace(stack, frames=(*stack.frames, first)).become(first)
            case Done(acts=acts) if beneath:
                return replace(stack, frames=beneath)._handing(beneath[-1].resume(frame), acts)
        if stack.lookups.refusals and (name := stack._due):
            return stack._remembering(name)
        return stack

    @property
    def task(self) -> FormTask:
        return self.manager.script.task

    @cached_property
    def next(self) -> Next:
        """Whatever a frame's policy has decided, nothing is said or submitted while a slot's lookup is due."""
        step = self.frames[-1].next
        if isinstance(step, Lookup):
            return self._rows_query(step)
        if name := self._due:
            backend, values = self.task.slots[name].lookup, self._values
            assert backend
            return Query(backend, "slot", self._body(name, values=values), guesses(self.task, name, values))
        if not isinstance(step, Prompt):
            return step
        if step.kind == "read_back" and step.check == self.agreed and self.task.ending != "judgement":
            step = replace(step, brief=True)
        if self.remark == "take_your_time":
            step = replace(step, holding=True)
        return self._aside_query(self.aside) if self.aside else self.dictation.noted(step)

    @cached_property
    def held(self) -> dict[str, SlotValue]:
        return {name: value for frame in self.frames for name, value in frame.held.items()}

    @property
    def facts(self) -> dict[str, Cell]:
        """What lookups have brought, of the values that are held."""
        brought = {name: fact for name, fact in self.brought.items() if name not in self.held}
        return brought | self.lookups.facts(self.task, self._values) if self.lookups.accepted else brought

    @property
    def subject(self) -> Subject:
        """What a caller's question may be about."""
        if self.previous:
            return self.previous
        given = self.reference if self.task.give_reference else None
        return Subject(self.manager.script, self.held | self._values, self.facts, given, self._is_done)

    @property
    def dialogues(self) -> list[DialogueState]:
        """Of the frames that a policy leads. The first is the one that the line learns from."""
        return [frame.dialogue for frame in self.frames if frame.dialogue]

    @property
    def teaches(self) -> bool:
        """A value that a lookup refused may have been heard rightly, and a learner would take it for misheard."""
        return not self.passed_on

    @property
    def unseen_turns(self) -> int:
        """Those that the task's policy had no part in, such as a booking's or a side request's."""
        return self.turns - self.dialogues[0].form.turns.item()

    @property
    def _is_done(self) -> bool:
        return isinstance(done := self.frames[-1].next, Done) and done.result is not None

    @property
    def _query(self) -> Query:
        assert isinstance(self.next, Query)
        return self.next

    @property
    def _search(self) -> SearchTask:
        assert isinstance(self.task, SearchTask)
        return self.task

    @property
    def _values(self) -> dict[str, Any]:
        """Those held so far, as in a result."""
        if isinstance(done := self.frames[-1].next, Done) and done.result is not None:
            return done.result
        return next(frame for frame in reversed(self.frames) if frame.dialogue).values

    @property
    def _due(self) -> str | None:
        """The slot whose lookup comes next."""
        frame = self.frames[-1]
        if not any(slot.lookup for slot in self.task.slots.values()) or not isinstance(frame.next, Prompt | Submit):
            return None
        is_whole = isinstance(frame.next, Submit) or frame.next.kind == "read_back"
        return self.lookups.due(self.task, self._values, self.task.slots if is_whole else frame.surely_held)

    def _recount(self) -> None:
        if (catalogue := self.manager.script.catalogue) and not self.recalled:
            catalogue.recount(self.now)

    def _remarking(self, remark: Remark | None) -> Self:
        """After any other of this turn. A remark takes the place of the prompt's note, which may be the greeting."""
        greets = not (self.turns or self.task.part_of or self.task.subtasks)
        before: Remark | None = self.remark or ("greeting" if greets else None)
        if not (remark and before):
            return replace(self, remark=remark) if remark else self
        worded = self.manager.script.prompter.utter_note
        return replace(
            self, remark=in_turn(worded(each) if isinstance(each, str) else each for each in (before, remark))
        )

    def _handing(self, frame: Frame, acts: Sequence[Act]) -> Self:
        """A search that still waits for its last turn's rows does without them, as the caller has spoken again."""
        if not acts:
            return self.become(frame)
        stack = self.become(frame) if frame.waiting else replace(self, frames=(*self.frames[:-1], frame))
        while isinstance(lookup := stack.frames[-1].next, Lookup):
            stack = stack._found(find_unasked(self._search, lookup.enquiry, self.now))
        return stack if isinstance(stack.frames[-1].next, Done) else stack._give(acts)

    def _hearing(self, acts: Sequence[Act], prompt: Prompt | None) -> Self:
        dictation, acts = self.dictation.take(self.task, acts, prompt, self.held)
        return (self if dictation is self.dictation else replace(self, dictation=dictation))._give(acts)

    def _with_asides(self, asides: Sequence[Act], rest: Sequence[Act], prompt: Prompt) -> Self:
        """No frame hears of them, so they are no misses, and teach nothing."""
        side = next((Aside.of(self.task, str(act.value), rest) for act in asides if act.kind == "side"), None)
        if rest and not (side and side.request.hand_off):
            stack = self._hearing(rest, prompt)
        elif self.asides < MOST_ASIDES:
            stack = replace(self, asides=self.asides + 1)
        else:
            return self.giving_up(None)
        stack = stack._turning_to(side) if side else stack
        for remark in answers_to(asides, stack.subject, prompt, self.task):
            stack = stack._remarking(remark)
        return stack

    def _give(self, acts: Sequence[Act]) -> Self:
        """A side request is answered here, and any other act by the frame in hand."""
        frame, best = self.frames[-1], max((act.confidence for act in acts), default=0)
        if isinstance(frame, LeavingCheck):  # which passes on what is not its own
            return self.become(frame.take(acts))
        side = next((act for act in acts if act.kind in _ASIDES and act.confidence >= best), None)
        if side is None:
            return self.become(frame.take([act for act in acts if act.kind not in _ASIDES]))
        if side.kind == "undo":
            return self.become(check_leaving(frame, "cannot_undo"))
        aside = Aside.of(self.task, str(side.value), acts)
        # "Yes, and what about luggage?" is no plain yes, so beside a side request only values count.
        values = [act for act in acts if act.kind in ("inform", "dontcare", "least", "most")]
        return self.become(frame.take(values) if values and not aside.request.hand_off else frame)._turning_to(aside)

    def _turning_to(self, aside: Aside) -> Self:
        stack = replace(self, aside=aside)
        return stack if aside.request.lookup else stack._answering_aside({"status": "accepted"})

    def _body(self, slot: str | None = None, **parts: Any) -> dict[str, Any]:
        task = None if self.task.subtasks else self.task.name
        return {"task": task, "slot": slot, **parts, **({"earlier": dict(self.earlier)} if self.earlier else {})}

    def _aside_query(self, aside: Aside) -> Query:
        assert aside.request.lookup
        values = aside.values(self.task, self._values, self.lookups.unaccepted(self.task, self._values))
        body = self._body(values=values, request=aside.name)
        return Query(aside.request.lookup, "request", body, tries_a_reference(self.task, values))

    def _answering_aside(self, answer: QueryAnswer | None) -> Self:
        assert self.aside
        name, request, _ = self.aside
        said: Remark | None = backend_words(answer.get("say")) if answer else "unavailable"
        if not said and answer and answer["status"] == "accepted":
            facts = self.facts | answer.get("facts", {})
            held = {slot: value for slot, value in self._values.items() if slot in self.task.slots}
            said = filled_answer(self.manager.script, name, request.answer, self.seed + self.turns, facts, held)
        stack = replace(self, aside=None)._remarking(said or (None if request.hand_off else "no_answer"))
        return replace(stack, passed_on=True).end("hand_off") if request.hand_off else stack

    def _judging(self, name: str, answer: QueryAnswer) -> Self:
        task, values, say = self.task, self._values, answer.get("say")
        if answer["status"] == "refused":
            return self._refused(self.lookups.refusing(task, name, values, answer.get("slots", ()), say))
        stack = replace(self, lookups=self.lookups.accepting(task, name, values, answer.get("facts", {})))
        return stack._remarking(backend_words(say)).become(self.frames[-1])

    def _remembering(self, name: str) -> Self:
        """Values that have been refused are not sent again."""
        lookups = self.lookups.refusing_again(self.task, name, self._values)
        return self._refused(lookups) if lookups else self

    def _refused(self, lookups: SlotLookups) -> Self:
        refusal = lookups.refusals[-1]
        words: Remark = backend_words(refusal.say) or "not_accepted"
        if refusal.repeats > MAX_REPEATS:
            return self.giving_up(words)
        dictation = self.dictation.refused({name: self._values[name] for name in refusal.blamed})
        stack = replace(self, lookups=lookups, dictation=dictation, passed_on=True)._remarking(words)
        return stack.become(self.frames[-1].asking_again(refusal.blamed))

    def _failing(self, slot: str | None) -> Self:
        stack = replace(self, failed_lookups=self.failed_lookups + 1, aside=None)
        if stack.failed_lookups >= MAX_FAILED_LOOKUPS:
            return stack.giving_up("unavailable")
        stack = replace(stack, passed_on=True)._remarking("unavailable")
        return stack.become(offering_retry(self.frames[-1], (slot,) if slot else ()))

    def _asked_for(self, lookup: Lookup) -> dict[str, Any]:
        return asked_for(self._search, lookup.wanted, self.held)

    def _rows_query(self, lookup: Lookup) -> Query:
        task, asked = self._search, self._asked_for(lookup)
        assert task.table.backend
        return Query(task.table.backend, "rows", self._body(**asked), bool(task.identifying))

    def _at_hand(self, lookup: Lookup) -> Finding | None:
        """None if a backend must be asked for the rows."""
        if self.recalled:
            return self.recalled[0]
        if not self._search.table.backend:
            catalogue = self.manager.script.catalogue
            assert catalogue
            return find(catalogue.available(self.now, lookup.settled), lookup.enquiry)
        if self.fetched and not lookup.settled and self.fetched.asked == self._asked_for(lookup):
            return self.fetched.find(lookup.enquiry, self.now)
        needless = lookup.parting or is_unready(self._search, lookup.enquiry)
        return find_unasked(self._search, lookup.enquiry, self.now) if needless else None

    def _fetching(self, answer: QueryAnswer) -> Self:
        lookup, stack = self.frames[-1].next, self._remarking(backend_words(answer.get("say")))
        assert isinstance(lookup, Lookup)
        if self.recalled:
            return stack._found(self.recalled[0])
        fetched = Fetched.of(self._search, answer["rows"], self._asked_for(lookup))
        return replace(stack, fetched=fetched)._found(fetched.find(lookup.enquiry, self.now))

    def _found(self, finding: Finding) -> Self:
        stack = replace(self, findings=(*self.findings, finding), recalled=self.recalled[1:])
        return stack.become(self.frames[-1].resume(finding))
