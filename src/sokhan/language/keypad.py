"""What telephone keys mean after a prompt."""

import re
from collections.abc import Mapping

from sokhan.language.acts import Act, ActKind, Prompt
from sokhan.language.values import read_time
from sokhan.task.form import Slot, SlotValue

_ENTRY = re.compile(r"([0-9]{1,64})#?")
_ANSWERS: dict[str, ActKind] = {"1": "yes", "2": "no"}


def acts_of_keys(keys: str, prompt: Prompt, slots: Mapping[str, Slot]) -> list[Act]:
    if keys == "*":
        return [Act("repeat")]
    if not (entry := _ENTRY.fullmatch(keys)):
        return []
    digits = entry[1]
    if prompt.choices:
        if digits in _ANSWERS:
            return [Act("inform", prompt.ask[0], prompt.choices[int(digits) - 1])]
    elif prompt.check and not prompt.ask:
        if digits in _ANSWERS:
            return [Act(_ANSWERS[digits])]
    else:
        for name in prompt.ask:
            if (value := _keyed_value(slots[name], digits)) is not None:
                return [Act("inform", name, value)]
    return [Act("person")] if digits == "0" else []


def _keyed_value(slot: Slot, digits: str) -> SlotValue | None:
    match slot.kind:
        case "number" if slot.min <= int(digits) <= slot.max:
            return int(digits)
        case "digits" if slot.length in (None, len(digits)):
            return digits
        case "time" if len(digits) == 4:
            return read_time({"hour": int(digits[:2]), "minute": int(digits[2:])})
    return None
