"""A turn's questions, "hold on" and thanks, told apart from the acts that are for the frame in hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sokhan.call.manager import CompiledTask
from sokhan.call.wording import Remark
from sokhan.language.acts import ASKING, HEDGES, Act, Hypothesis, Prompt, leading_acts
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS
from sokhan.language.wording.fitting import named_in
from sokhan.language.wording.segments import SystemUtterance
from sokhan.task.form import FormTask
from sokhan.task.search import Cell, SearchTask

MOST_ASIDES = 20
"""Turns of one task that only ask, wait or thank. They are no misses, so they need a limit of their own."""
REFERENCE = "reference"
"""The slot that is offered the reference which a caller has just been given, and the fact that asks for it again."""

_ANSWERED_HERE = ("question", "fact", "wait", "side")
_ASKING = {*_ANSWERED_HERE, "thanks", "request", "unknown"}
_FAINTEST = 0.25  # beside the question, for an act that is not just a rival hypothesis's
_TAKE_A_YES = ("confirm", "resume")
_TAKE_A_NO = (*_TAKE_A_YES, "read_back", "choose", "leave")


class Turn(NamedTuple):
    asides: Sequence[Act]  # which the stack answers, and which move no frame
    rest: Sequence[Act]


def parted(acts: Sequence[Act], prompt: Prompt, task: FormTask) -> Turn:
    """A yes that came with a question never reaches a read-back, and a goodbye waits for the answer."""
    kinds = {*_ANSWERED_HERE, *(() if isinstance(task, SearchTask) else ("thanks",))}  # a search takes thanks itself
    asides, others = [act for act in acts if act.kind in kinds], [act for act in acts if act.kind not in kinds]
    hedged = [act for act in others if act.value in HEDGES and not act.slot]
    if not hedged and all(act.kind == "side" for act in asides):
        return Turn((), acts)
    # Rival hypotheses may each have another question.
    best, asked = max(act.confidence for act in acts), sum(act.confidence for act in asides)
    if not asides or asked < best / 2:
        return Turn((), [act for act in others if act not in hedged])
    answers = [replace(act, value=None) for act in hedged if _answers(act, prompt)]
    rest = [*answers, *(act for act in others if act.kind not in ("yes", "no", "book", "bye", "unsure", "opening"))]
    counts = any(act.confidence >= _FAINTEST * min(asked, best) for act in rest)
    return Turn(leading_acts(asides), rest if counts else ())


def _answers(act: Act, prompt: Prompt) -> bool:
    if prompt.results.relaxes:
        return True
    if act.kind == "yes":
        return prompt.kind in _TAKE_A_YES
    return prompt.kind in _TAKE_A_NO or (prompt.kind == "ask" and bool(prompt.check))


def still_agrees(acts: Sequence[Act], prompt: Prompt) -> bool:
    """Whether the caller has said yes to this read-back, in this turn or before, and is only asking about it."""
    leading = leading_acts(acts)
    agrees = [act for act in leading if act.kind == "yes" and act.value == ASKING]
    others = {act.kind for act in leading if act not in agrees and (act.slot, act.value) not in prompt.check.items()}
    return prompt.kind == "read_back" and bool(agrees or (prompt.brief and others)) and others <= _ASKING


@dataclass(frozen=True)
class Subject:
    """What the line can tell of a task."""

    script: CompiledTask
    values: Mapping[str, Any]
    facts: Mapping[str, Cell]
    reference: str | None
    is_done: bool

    @property
    def sayable_facts(self) -> dict[str, Cell]:
        """Those that the task's own words say. A backend may send more than callers should hear, or hear yet."""
        task = self.script.task
        closings = () if task.backend and not self.is_done else task.prompts.get("completed", ())
        named = {name for wording in (*self._wordings, *closings) for name in named_in(wording)} - task.slots.keys()
        facts = {name: fact for name, fact in self.facts.items() if name in named and fact not in (None, "")}
        return facts | ({REFERENCE: self.reference} if self.reference else {})

    def asked_in(self, hypotheses: Sequence[Hypothesis]) -> list[Act]:
        """What the likeliest hypothesis asks about a task that is done, whose words the line's own grammar lacks."""
        best, slots = max(hypotheses, key=lambda each: each.confidence, default=None), self.script.task.slots
        if not best or len(best.text) > MAX_SENTENCE_CHARACTERS:
            return []
        held = {name: value for name, value in self.values.items() if not (name in slots and slots[name].from_caller)}
        prompt = Prompt("more", held=held, facts=self.sayable_facts)
        asked = self.script.understander.questions.recalled(best.text, prompt)
        return [replace(act, confidence=best.confidence) for act in asked]

    def tell(self, act: Act, prompt: Prompt) -> SystemUtterance | None:
        """A private value is said again only where the line has just said it back."""
        task, prompter = self.script.task, self.script.prompter.knowing(self.facts)
        private = {name for name, slot in task.slots.items() if slot.private}
        if private and self.is_done and isinstance(task, SearchTask):  # a private value may have found the row
            private |= task.columns.keys()
        values = {name: value for name, value in self.values.items() if name in prompt.check or name not in private}
        if act.kind == "question":
            return prompter.utter_held(act.slot, values) if act.slot and act.slot in values else None
        if act.value == REFERENCE and self.reference:
            return prompter.utter_reference(self.reference)
        return prompter.utter_fact(str(act.value), self._wordings, values) if act.value in self.sayable_facts else None

    @property
    def _wordings(self) -> list[str]:
        """All but the closings, which tell of what may not have happened yet."""
        task = self.script.task
        own = [task.read_back, *(each for name, each in task.prompts.items() if name not in ("completed", "pending"))]
        own += [each for slot in task.slots.values() for each in (slot.ask, slot.confirm, slot.echo)]
        own += [request.answer for request in task.side_requests.values()]
        return [wording for each in own for wording in each]


def answers_to(asides: Sequence[Act], subject: Subject, prompt: Prompt, task: FormTask) -> list[Remark]:
    """What the line says ahead of its next prompt. A side request has its own answer."""
    kinds = {act.kind for act in asides}
    if kinds <= {"wait", "thanks"}:
        return ["take_your_time" if "wait" in kinds else "welcome"]
    asked = [act for act in asides if act.kind in ("question", "fact")]
    answers = [subject.tell(act, prompt) for act in asked]
    told: list[Remark] = [*{each.text: each for each in answers if each}.values()]
    if told or "side" in kinds:
        # An unanswered question that is fainter than the best may be another hearing of that one.
        best = (each for act, each in zip(asked, answers, strict=True) if act.confidence >= asides[0].confidence)
        return told if all(best) else [*told, "no_other_answer"]
    return ["no_answer", "tasks"] if task.subtasks and prompt.kind == "ask" else ["no_answer"]
