"""Masking what is stored in clear, as it is read for a report. A slot is private if it was then, or is now."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from sokhan.errors import InputError
from sokhan.line.lineages import tasks_of
from sokhan.line.masking import masked_result
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.privacy import MASK, Privacy, privacy_of
from sokhan.task.line import private_slots


class Masks:
    """For one report. Each `version` is that of a call's task."""

    def __init__(self, registry: PolicyRegistry, current: int) -> None:
        self._registry, self._current, self._now = registry, current, private_slots(registry.task(current))
        self._privacy = cache(self._read_privacy)

    def result(self, version: int, task: str | None, values: Mapping[str, Any], reference: str) -> dict[str, Any]:
        if (privacy := self._privacy(version)) is None:
            return {"result": values, "reference": reference}
        return masked_result(privacy, task or privacy.script.task.name, values, reference)

    def values(self, version: int, task: str | None, values: Mapping[str, Any]) -> dict[str, Any]:
        return dict(self.result(version, task, values, "")["result"])

    def caller(self, version: int, number: str | None) -> str | None:
        if not (number and (privacy := self._privacy(version))):
            return number
        slots = (entry for task in tasks_of(self._registry.task(version)).values() for entry in task.slots.items())
        return MASK if any(slot.from_caller and name in privacy.slots for name, slot in slots) else number

    def _read_privacy(self, version: int) -> Privacy | None:
        """None spares compiling an old task."""
        if not (private := self._now | private_slots(self._registry.task(version))):
            return None
        try:
            return privacy_of(self._registry.script(version), private)
        except InputError:  # its table has since been moved
            return privacy_of(self._registry.script(self._current), private)
