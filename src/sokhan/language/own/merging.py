"""Laying the function's acts over Sokhan's own.

An act that books or takes a row survives only in Sokhan's own reading, left just as it was. So the function can stop
a booking, and cannot bring one about.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from sokhan.language.acts import HEDGES, Act, Prompt, is_unanswerable, leading_acts
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT

CHECKED = 0.6
"""The confidence of a goodbye that the line checks before it ends the call."""
_AGREEING = ("yes", "book")
_REFUSING = ("no", "deny", "restart", "person", "drop")
_OF_VALUES = ("inform", "deny", "dontcare")
_MISSES = ("unplaced", "opening", "unsure", "undo", "mention")


@dataclass(frozen=True)
class Stakes:
    """What a turn could commit the caller to. `offering` are the tasks that have a row on offer, by name."""

    line: FormTask
    prompt: Prompt
    offering: Container[str]

    @property
    def has_row(self) -> bool:
        return (self.prompt.task or self.line.name) in self.offering

    def commits(self, act: Act) -> bool:
        if act.kind in _AGREEING:
            return act.value not in HEDGES and (self.prompt.kind == "read_back" or self.has_row)
        # "Two seats" takes the row too, unless it answers a question.
        name = act.task or self.prompt.task
        task = self.line.subtasks[name] if name and self.line.subtasks else self.line
        answers = self.prompt.ask or self.prompt.kind in ("confirm", "read_back")
        is_of_booking = act.kind == "inform" and act.slot in task.slots and act.slot not in task.searched
        return is_of_booking and task.name in self.offering and not (answers and not act.task)

    def goes_back_to_a_row(self, act: Act) -> bool:
        """A no to another task returns to the one in hand with the words before, which may take its row."""
        at_stake = TASK_SLOT in self.prompt.check and any(name in self.offering for name in self.line.subtasks)
        return act.kind == "no" and at_stake

    def is_news(self, act: Act) -> bool:
        """False for a value that the line has already."""
        known = {**(self.prompt.offer or {}), **self.prompt.held, **self.prompt.check}
        return act.kind != "inform" or bool(act.task) or known.get(str(act.slot)) != act.value

    def refuses(self, act: Act) -> bool:
        """Whether it is a no of any kind, or puts a value right."""
        corrects = not act.task and act.slot in (*self.prompt.held, *self.prompt.check) and self.is_news(act)
        return act.kind in (*_REFUSING, "dontcare", "bye") or act.value is False or corrects


def laid_over(parsed: Sequence[Act], given: Sequence[Act], stakes: Stakes) -> list[Act]:
    """Ranked, as `parsed` is."""
    if any(act.kind == "wait" for act in leading_acts(parsed)):  # so that the "okay" which follows is still no yes
        return list(parsed)
    believed = [_checked(act, stakes) for act in given if not (stakes.commits(act) or stakes.goes_back_to_a_row(act))]
    if any(map(stakes.commits, parsed)):
        if not any(_objects(act, parsed, stakes) for act in believed):
            return list(parsed)
        parsed = [act for act in parsed if not stakes.commits(act)]
    if any(map(stakes.refuses, leading_acts(parsed))):
        acts = [*parsed, *_beside_a_refusal(parsed, believed, stakes)]
    elif believed:
        acts = [*believed, *(act for act in parsed if not _gives_way(act, parsed, believed))]
    else:
        asks_again = stakes.prompt.kind == "read_back" and not stakes.prompt.changing and given
        acts = list(parsed) or [Act("unsure")] * bool(asks_again)
    likeliest = {replace(act, confidence=1): act for act in sorted(acts, key=lambda act: act.confidence)}
    return sorted(likeliest.values(), key=lambda act: -act.confidence)


def _checked(act: Act, stakes: Stakes) -> Act:
    """Leaving completes a search that books nothing, and a no after its row may be a goodbye."""
    may_leave = act.kind == "bye" or (act.kind == "no" and stakes.has_row)
    return replace(act, confidence=min(act.confidence, CHECKED)) if may_leave else act


def _objects(act: Act, parsed: Sequence[Act], stakes: Stakes) -> bool:
    is_unnoticed = all((act.kind, act.slot, act.value) != (each.kind, each.slot, each.value) for each in parsed)
    return is_unnoticed and (act.kind in _REFUSING or (act.kind == "inform" and stakes.is_news(act)))


def _beside_a_refusal(parsed: Sequence[Act], given: Sequence[Act], stakes: Stakes) -> list[Act]:
    """Only what is wanted instead, and never so surely that the refusal would seem a rival hypothesis."""
    settled = {(act.task, act.slot) for act in parsed if act.kind in _OF_VALUES and act.value is not None}
    settled |= {(act.task, act.slot) for act in parsed if act.kind == "dontcare"}
    settled |= {(None, TASK_SLOT)} if stakes.prompt.task else set()
    surest = max(act.confidence for act in parsed)
    return [
        replace(act, confidence=min(act.confidence, surest))
        for act in given
        if act.kind in _OF_VALUES and (act.task, act.slot) not in settled and stakes.is_news(act)
    ]


def _gives_way(act: Act, parsed: Sequence[Act], given: Sequence[Act]) -> bool:
    """Whether the function has explained a miss, or has said otherwise of the act's slot or of its value."""
    if act.kind in _MISSES or is_unanswerable(act):
        return True
    if act.slot is None:
        rivals = {"side": ("side",), "yes": ("no", "deny")}.get(act.kind, ())
        return any(each.kind in rivals for each in given)
    values = [each for each in given if each.kind in _OF_VALUES and each.task == act.task]
    if same_slot := [each for each in values if each.slot == act.slot]:
        best = next(each for each in parsed if (each.task, each.slot) == (act.task, act.slot))
        return any((each.kind, each.value) != (best.kind, best.value) for each in same_slot)
    is_placed = act.kind == "inform" and not isinstance(act.value, bool)
    return is_placed and any(each.kind == "inform" and each.value == act.value for each in values)
