"""Values that the clock has overtaken: a time earlier today, or "today" in a call that has run past midnight."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime

from sokhan.language.acts import Act, leading_acts
from sokhan.language.understanding import best_values
from sokhan.task.slots import Slot, SlotValue


def without_lapsed(
    acts: Sequence[Act], held: Mapping[str, SlotValue], slots: Mapping[str, Slot], now: datetime
) -> list[Act]:
    """The acts, with each such value refused and explained. A yes is dropped, as it would book that value."""
    values = {**held, **best_values([act for act in leading_acts(acts) if act.kind == "inform"])}
    if not acts or not (lapsed := list(_lapsed(values, slots, now))):
        return list(acts)
    names, confidence = {act.slot for act in lapsed}, max(act.confidence for act in acts)
    kept = [act for act in acts if act.kind != "yes" and not (act.kind == "inform" and act.slot in names)]
    refusals = [Act("deny", name, held[name], confidence) for name in held if name in names]
    return [*kept, *refusals, *(Act(act.kind, act.slot, confidence=confidence) for act in lapsed)]


def _lapsed(values: Mapping[str, SlotValue], slots: Mapping[str, Slot], now: datetime) -> Iterator[Act]:
    dates, times = ([name for name, slot in slots.items() if slot.kind == kind] for kind in ("date", "time"))
    for name in filter(values.__contains__, dates):
        day, (first, _) = date.fromisoformat(str(values[name])), slots[name].date_range(now.date())
        if first and day < first:
            yield Act("unfit", name)
        elif day == first == now.date() and len(dates) == 1:  # with several dates, a time may belong to any
            yield from (Act("past", time) for time in times[:1] if str(values.get(time, "24:00")) < f"{now:%H:%M}")
