"""What a task remembers of dictation between turns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from sokhan.language.acts import Act, Prompt
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue


@dataclass(frozen=True)
class Dictation:
    def take(
        self, task: FormTask, acts: Sequence[Act], prompt: Prompt | None, held: Mapping[str, SlotValue]
    ) -> tuple[Self, Sequence[Act]]:
        return self, acts

    def noted(self, prompt: Prompt) -> Prompt:
        return prompt
