"""Values that a caller gave for another task: offered again, or taken along when one task leads into the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sokhan.call.dialogue_state import MISSES_BEFORE_HELP
from sokhan.call.frame import Done, Frame, Interruption, Push
from sokhan.call.manager import CompiledTask
from sokhan.call.questions import REFERENCE
from sokhan.call.stack import Stack
from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.language.understanding import best_answer
from sokhan.task.form import FormTask
from sokhan.task.lookups import is_reference
from sokhan.task.search import Cell
from sokhan.task.slots import Slot, SlotValue

_NEVER_OFFERED = ("yes_no", "text")


@dataclass(frozen=True)
class OfferFrame(Frame):
    """Asks whether these values hold again, in place of the question for the first of them."""

    offered: dict[str, SlotValue]
    misses: int = 0
    ends: Interruption | None = None

    def take(self, acts: Sequence[Act]) -> Frame:
        leading = leading_acts(acts)
        kinds, answer = {act.kind for act in leading}, best_answer(leading)
        if not acts or kinds == {"repeat"}:
            missed = replace(self, remark="not_understood", misses=self.misses + 1)
            return self if acts else missed if missed.misses < MISSES_BEFORE_HELP else missed.finished(Done())
        rest = [act for act in acts if act.kind not in ("yes", "no")]
        touched = {act.slot for act in leading if act.kind in ("inform", "deny")} & self.offered.keys()
        agreed = next((act.confidence for act in leading if answer == "yes" or touched), None)  # "no, to Yazd"
        kept = [
            Act("inform", name, value, agreed) for name, value in self.offered.items() if agreed and name not in touched
        ]
        return self.finished(Done(acts=[*rest, *kept]))

    def end(self, how: Interruption) -> Frame:
        return replace(self, ends=how).finished(Done())

    def _next(self) -> Prompt:
        return Prompt("confirm", check=self.offered, note="as_before")


def offering(stack: Stack, values: dict[str, SlotValue]) -> Stack:
    frame = stack.frames[-1]
    asking = frame.awaiting(
        Push(OfferFrame(values)), lambda offer: frame.cut_short(offer.ends) if offer.ends else frame
    )
    return stack.become(asking)


def worth_offering(script: CompiledTask, others: Sequence[Stack], now: datetime) -> dict[str, SlotValue]:
    """From the call's other tasks, the latest last. Doing a task again keeps who the caller is, and no more."""
    slots, values = script.task.slots, dict[str, SlotValue]()
    names = [name for name, slot in slots.items() if slot.kind == "name"]
    for other in others:
        again = other.task.name == script.task.name
        given: dict[str, Cell | SlotValue] = {REFERENCE: other.reference} if other.reference and not again else {}
        for name, value in other.held.items():
            slot = other.task.slots[name]
            target = names[0] if slot.kind == "name" and name not in slots and len(names) == 1 else name
            if target in slots and slots[target].kind == slot.kind and (_is_personal(slot) or not again):
                given[target] = value
        values |= _fitting(script, given, now)
    return {name: values[name] for name, slot in slots.items() if name in values and slot.kind not in _NEVER_OFFERED}


def taken_along(script: CompiledTask, before: Stack, result: Mapping[str, Cell | SlotValue]) -> list[Act]:
    """The result and the facts of the task that leads into this one fill the slots of the same names."""
    return [Act("inform", name, value) for name, value in _fitting(script, before.facts | dict(result), before.now)]


def unproved(line: FormTask, stack: Stack) -> tuple[str, list[Act]] | None:
    """If the caller has changed a reference or a name that an earlier task looked up: that task, with the change.

    Otherwise proving one booking would be enough to act on any other.
    """
    for name, result in stack.earlier.items():
        proofs = proofs_in(line.subtasks[name]) & result.keys()
        if changed := {each: value for each, value in stack.held.items() if each in proofs and value != result[each]}:
            return name, [Act("inform", each, value) for each, value in changed.items()]
    return None


def proofs_in(task: FormTask) -> set[str]:
    """The slots by which a task's lookups tell whose record it is about."""
    looks_up = any(slot.lookup for slot in task.slots.values())
    return {name for name, slot in task.slots.items() if looks_up and (is_reference(slot) or slot.kind == "name")}


def _is_personal(slot: Slot) -> bool:
    is_birthday = slot.kind == "date" and isinstance(slot.max, int) and slot.max <= 0
    return slot.kind in ("name", "digits") or slot.private or is_birthday


def _fitting(
    script: CompiledTask, given: Mapping[str, Cell | SlotValue], now: datetime
) -> Iterator[tuple[str, SlotValue]]:
    """The values that the task's slots can hold, as they hold them."""
    for name, slot in script.task.slots.items():
        if name not in given:
            continue
        written = given[name]
        if slot.kind in ("name", "text") or (slot.kind == "yes_no" and isinstance(written, bool)):
            yield name, written if isinstance(written, bool) else str(written)
        elif (
            not isinstance(written, tuple) and (value := script.understander.value(name, str(written), now)) is not None
        ):
            yield name, value
