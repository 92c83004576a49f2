"""A turn's `said` and `spelt` acts as tries at a value, and the values that such tries make likeliest."""

from collections.abc import Collection, Iterable, Sequence

from sokhan.language.acts import Act
from sokhan.language.dictation.code_decoding import decode_code
from sokhan.language.dictation.name_decoding import Try, decode_name
from sokhan.language.dictation.slots import DictatedSlots, shape
from sokhan.language.dictation.spelling import Readings, likeliest

EVIDENCE = ("said", "spelt")
MOST_READINGS = 10
WORTH_READING_BACK = 0.15
_READ_BACK, _HEARD = 0.7, 0.99


def tries_in(acts: Iterable[Act], slot: str) -> list[Try]:
    """A name may be both said and spelt in one turn."""
    own = [act for act in acts if act.slot == slot and act.kind in EVIDENCE]
    by_kind = ({str(act.value): max(act.confidence, 1e-6) for act in own if act.kind == kind} for kind in EVIDENCE)
    return [Try(likeliest(each, MOST_READINGS), bool(spelt)) for spelt, each in enumerate(by_kind) if each]


def decoded(slots: DictatedSlots, slot: str, tries: Sequence[Try], refused: Collection[str] = ()) -> Readings:
    """The slot's values with their chances, likeliest first."""
    if slot in slots.names:
        return decode_name(tries, refused, slots.pack, slots.parts[slot] == "whole")
    return decode_code(shape(slots.task.slots[slot]), [each.readings for each in tries], refused, slots.pack)


def is_unfinished(slots: DictatedSlots, slot: str, readings: Readings) -> bool:
    """Whether these are the start of a code, and none of the likely ones is the whole of one."""
    if slot in slots.names:
        return False
    form, best = shape(slots.task.slots[slot]), max(readings.values())
    likely = [reading for reading, weight in readings.items() if weight >= best / 3]
    return not any(map(form.pattern.matches, readings)) and any(map(form.begins, likely))


def heard_inform(slot: str, value: str, confidence: float) -> Act:
    """A doubtful name or code is worth reading back, since asking again would only bring the same doubt.

    Only what was typed or keyed has a confidence of 1.
    """
    return Act("inform", slot, value, min(max(confidence, _READ_BACK), _HEARD))
