"""Acts as the observation of a form with `needs`: declines, defaults, and what a value means for a `when`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.form import NOTHING, Event, FormAction, FormObservation, Kind
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT, opened_by
from sokhan.language.acts import Act, leading_acts
from sokhan.nbest.observations import Numbering, number_of, observe
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue


class _Decline(str):
    """How a decline travels as a value."""


def observe_with_needs(
    task: FormTask,
    defaults: Mapping[str, SlotValue],
    action: FormAction,
    acts: Sequence[Act],
    event: Event,
    values: Numbering,
    held: Callable[[], Mapping[str, SlotValue]],
) -> FormObservation:
    """As `observe`, for the answer to `action`."""
    absent = set(compress(task.slots, (action.values[:, 0] == ABSENT).tolist()))
    acts = list(_declines_as_values(task, defaults, absent, _bare_answers_as_values(task, action, acts)))
    heard = observe(task.slots, _with_implied(task, absent, acts), event, values, held, _number)

    ids, denies = np.asarray(heard.values), np.asarray(heard.denies)
    opens: AnyArray = np.zeros_like(ids)
    default_ids: AnyArray = np.full_like(denies, NOTHING)
    controllers = {name for slot in task.slots.values() for name in slot.when}
    for place, (name, slot) in enumerate(task.slots.items()):
        if name in controllers:
            opens[:, place, 0] = [opened_by(task, name, values.get((slot.kind, each))) for each in ids[:, place, 0]]
        if name in defaults:
            default_ids[place] = own = _number(slot.kind, defaults[name], values)
            for row in (ids[:, place], denies[place]):
                row[row == own] = DEFAULT
    return replace(heard, opens=opens, defaults=default_ids)


def _number(kind: str, value: SlotValue | None, values: Numbering) -> int:
    return DECLINED if isinstance(value, _Decline) else number_of(kind, value, values)


def _bare_answers_as_values(task: FormTask, action: FormAction, acts: Sequence[Act]) -> Sequence[Act]:
    """A yes or a no answers the question for a yes_no slot, and a no declines an optional one."""
    if action.kind.item() not in (Kind.ASK, Kind.KEYPAD):
        return acts
    name = list(task.slots)[action.ask.argmax()]
    slot, answers = task.slots[name], [act for act in acts if act.kind in ("yes", "no")]
    if not answers or not (slot.kind == "yes_no" or slot.optional):
        return acts
    rest = [act for act in acts if act not in answers]
    spoken_of = {act.slot for act in leading_acts(acts) if act.kind in ("inform", "dontcare", "deny")}
    held = set(compress(task.slots, (action.values[:, 0] < DEFAULT) & (action.values[:, 0] != NOTHING)))
    if name in spoken_of:
        return rest
    if spoken_of & held:  # "no, to Yazd" corrects another slot, and is no answer to this one
        answers = [act for act in answers if act.kind == "yes"]
    if slot.kind == "yes_no":
        return [*rest, *(Act("inform", name, act.kind == "yes", act.confidence) for act in answers)]
    return [*rest, *(Act("dontcare", name, None, act.confidence) for act in answers if act.kind == "no")]


def _declines_as_values(
    task: FormTask, defaults: Mapping[str, SlotValue], absent: set[str], acts: Sequence[Act]
) -> Iterator[Act]:
    """Declining a slot that has a default restores it. Emptying a list that is needed has it asked for again."""
    for act in acts:
        emptied = act.kind == "inform" and act.value == () and act.slot not in defaults
        if act.kind != "dontcare" and not emptied:
            yield act
        elif act.slot not in task.slots or act.slot in absent:
            continue
        elif act.slot in defaults:
            yield replace(act, kind="inform", value=defaults[act.slot])
        elif task.slots[act.slot].optional:
            yield replace(act, kind="inform", value=_Decline())
        elif emptied:
            yield replace(act, kind="deny", value=None)


def _with_implied(task: FormTask, absent: set[str], acts: list[Act]) -> list[Act]:
    """A date for coming back says that it is a return trip, unless the caller has just said which it is."""
    if not absent:
        return acts
    said = {act.slot: act for act in reversed(leading_acts(acts)) if act.kind == "inform"}
    implied = []
    for name in reversed(task.slots):  # so that one implied value can imply another
        for other, wanted in task.conditions(name).items() if name in absent and name in said else ():
            if task.slots[other].kind == "yes_no" and len(set(wanted)) == 1 and other not in said:
                said[other] = Act("inform", other, wanted[0], said[name].confidence)
                implied.append(said[other])
    return [*acts, *implied]
