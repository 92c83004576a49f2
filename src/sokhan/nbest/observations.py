"""An N-best list of acts as the turn's arrays, for a live call and for a logged one."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, time

import numpy as np

from sokhan.dialogue.form import NO, RANKS, YES, Event, FormObservation
from sokhan.language.acts import Act, leading_acts
from sokhan.task.slots import Slot, SlotValue

_REQUESTS = {"repeat": Event.REPEAT, "help": Event.HELP, "restart": Event.RESTART, "person": Event.PERSON}
_REQUESTS["opening"] = Event.REPEAT  # it gets the question, and is no failure

Numbering = dict[tuple[str, int], SlotValue]
"""What each of a call's ids stands for, by kind of slot."""


def next_id(kind: str, value: SlotValue, values: Numbering) -> int:
    """The id that the call has given this value, or else a new one."""
    return next((key[1] for key, met in values.items() if key[0] == kind and met == value), len(values))


def number_of(kind: str, value: SlotValue | None, values: Numbering) -> int:
    """A value's id. Ids keep the order of numbers, dates and times, which is all that constraints need of them."""
    assert value is not None
    match kind:
        case "yes_no":
            number = int(value is True)
        case "number":
            number = int(str(value))
        case "date":
            number = date.fromisoformat(str(value)).toordinal()
        case "time":
            clock = time.fromisoformat(str(value))
            number = clock.hour * 60 + clock.minute
        case _:
            number = next_id(kind, value, values)
    values[kind, number] = value
    return number


def observe(
    slots: Mapping[str, Slot],
    acts: Sequence[Act],
    event: Event,
    values: Numbering,
    held: Callable[[], Mapping[str, SlotValue]],
    number: Callable[[str, SlotValue | None, Numbering], int] = number_of,
) -> FormObservation:
    """Values that the call has not met before are added to `values`. A denial with no value is of what is `held`."""
    acts, leading = sorted(acts, key=lambda act: -act.confidence), leading_acts(acts)
    heard: dict[str, np.ndarray] = vars(FormObservation.nothing(len(slots), RANKS))
    answers = {kind: max((act.confidence for act in acts if act.kind == kind), default=0) for kind in ("yes", "no")}
    if said := {act.kind for act in leading if act.kind in answers}:
        # Some recognisers give every hypothesis a confidence of 0, and a yes from one is still no refusal.
        heard["answer"][0] = YES if answers["yes"] > answers["no"] or (said == {"yes"} and not answers["no"]) else NO
        heard["answer_confidence"][0] = abs(answers["yes"] - answers["no"])
    heard["event"][0] = event or next((_REQUESTS[act.kind] for act in leading if act.kind in _REQUESTS), Event.NONE)

    for index, (name, slot) in enumerate(slots.items()):
        informs = [act for act in acts if act.kind == "inform" and act.slot == name]
        if informs and (informs[0] in leading or not heard["answer"][0]):
            for rank, act in enumerate(informs[:RANKS]):
                heard["values"][rank, index] = number(slot.kind, act.value, values)
                heard["confidences"][rank, index] = act.confidence
        for act in [act for act in leading if act.kind == "deny" and act.slot == name][:1]:
            denied = held().get(name) if act.value is None else act.value
            if denied is None or (act.value is None and informs and informs[0].value == denied):
                continue
            heard["denies"][index] = number(slot.kind, denied, values)
            heard["answer_confidence"][0] = max(heard["answer_confidence"][0], act.confidence)
    return FormObservation(**heard)  # type: ignore[arg-type]
