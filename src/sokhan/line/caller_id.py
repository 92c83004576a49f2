"""What an exchange's word for who is ringing says about the caller."""

import re
from datetime import datetime

from sokhan.call.manager import CompiledTask
from sokhan.language.acts import Act

_ADDRESS = re.compile(r"(?:[^<]*<)?(?:sips?:|tel:)?(?P<plus>\(?\+)?(?P<number>[\d ()./-]+)(?:[@;>].*)?", re.IGNORECASE)
_KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")
_WITHHELD = {
    word.translate(_KEYS)
    for word in ("anonymous", "blocked", "private", "restricted", "unavailable", "unknown", "withheld")
}
"""Carriers spell these on the keypad in place of a number: +266696687 is ANONYMOUS."""
_TELLING_DIGITS = 10
_INTERNATIONAL = range(7, 16)  # digits after a plus


def telephone_number(caller: str | None) -> str | None:
    """Its digits. None if it is withheld, or is a name such as `client:agent7` or `sip:desk2@example.com`."""
    address = _ADDRESS.fullmatch((caller or "").strip())
    if address is None:
        return None
    digits = re.sub(r"\D", "", address["number"])
    withheld = not any(map(int, digits)) or digits.removeprefix("1") in _WITHHELD
    return None if withheld or (address["plus"] and len(digits) not in _INTERNATIONAL) else digits


def same_caller(caller: str | None) -> str | None:
    """What is the same however an exchange writes the number: +98912... and 0912... are one caller."""
    number = telephone_number(caller)
    return number and "".join(str(int(digit)) for digit in number[-_TELLING_DIGITS:])


def known_from(caller: str | None, script: CompiledTask, now: datetime) -> list[Act]:
    """The values that the caller's number gives the slots marked `from_caller`, in each of a line's tasks."""
    if not (number := telephone_number(caller)):
        return []
    known = []
    for task_name, task in ({None: script.task} | dict(script.task.subtasks)).items():
        for name in (name for name, slot in task.slots.items() if slot.from_caller):
            read = (script.subtask(task_name) if task_name else script).understander.value
            # An exchange gives +98912..., which the language may know how to write as 0912...
            if value := read(name, number, now) or read(name, f"+{number}", now):
                known.append(Act("inform", name, value, task=task_name))
    return known
