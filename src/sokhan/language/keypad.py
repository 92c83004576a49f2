"""What telephone keys mean after a prompt."""

import re
from collections.abc import Mapping

from sokhan.language.acts import Act, ActKind, Prompt
from sokhan.language.dictation.slots import is_code, miss, shape
from sokhan.language.quantities.times import read_time
from sokhan.task.slots import Slot, SlotValue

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
    elif prompt.yes_or_no:
        if digits in _ANSWERS:
            return [Act(_ANSWERS[digits])]
    else:
        for name in prompt.ask:
            if (value := _keyed_value(slots[name], digits)) is not None:
                return [Act("inform", name, value)]
        for name in prompt.ask if digits != "0" else ():
            if _goes_on(slots[name], _so_far(prompt, name), digits):
                return [Act("spelt", name, digits)]
            if is_code(slots[name]) and shape(slots[name]).pattern.digits_only:
                more = shape(slots[name]).begins(digits)
                return [Act("spelt", name, digits), *([] if more else [miss(slots[name], name, digits)])]
    return [Act("person")] if digits == "0" else []


def keys_complete(keys: str, prompt: Prompt, slots: Mapping[str, Slot]) -> bool:
    """Whether no further key could belong to this entry, so that the line need not wait for one."""
    if not keys.isdecimal() or prompt.choices:
        return bool(keys)
    asked = ((slots[name], _so_far(prompt, name)) for name in prompt.ask if name in slots)
    return not any(_may_go_on(slot, keys) or (part and _may_go_on(slot, part + keys)) for slot, part in asked)


def _so_far(prompt: Prompt, name: str) -> str:
    return str(prompt.unplaced[0]) if prompt.note == "so_far" and name in prompt.about else ""


def _goes_on(slot: Slot, part: str, digits: str) -> bool:
    """A code's letters may be said, and its digits then keyed."""
    return bool(part) and is_code(slot) and (shape(slot).begins(part + digits) or shape(slot).takes(part + digits))


def _may_go_on(slot: Slot, digits: str) -> bool:
    if is_code(slot):
        return shape(slot).begins(digits)
    match slot.kind:
        case "number":
            _, most = slot.number_range
            return len(digits) < len(str(most)) and int(digits) * 10 <= most
        case "digits":
            return len(digits) < (slot.length or 64)
        case "time":
            return len(digits) < 4
    return any(entry.keypad and entry.keypad != digits and entry.keypad.startswith(digits) for entry in slot.values)


def _keyed_value(slot: Slot, digits: str) -> SlotValue | None:
    if is_code(slot):
        return code if shape(slot).takes(code := shape(slot).usual(digits)) else None
    match slot.kind:
        case "yes_no" if digits in _ANSWERS:
            return _ANSWERS[digits] == "yes"
        case "list":
            return next((entry.value for entry in slot.values if entry.keypad == digits), None)
        case "number" if slot.takes_number(int(digits)):
            return int(digits)
        case "digits" if slot.length in (None, len(digits)):
            return digits
        case "time" if len(digits) == 4:
            time = read_time({"hour": int(digits[:2]), "minute": int(digits[2:])})
            return time if time and slot.is_open_at(time) else None
    return None
