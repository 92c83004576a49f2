"""Listed values that are one name written two ways, such as "Newcastle" and "New Castle"."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable

from sokhan.language.text import HALF_SPACE
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue


def may_be_twin(name: str) -> bool:
    """False where figures or signs may be what tells two names apart, as in "C" and "C++"."""
    return all(each in f" -{HALF_SPACE}" or unicodedata.category(each)[0] in "LM" for each in name)


class SpellingVariants:
    """Nobody can say one of them and not the other, but one can be typed, or sent by name."""

    def __init__(self, task: FormTask, words: Callable[[str], tuple[str, ...]]) -> None:
        self._twins: dict[tuple[str | None, SlotValue | None], list[str]] = {}
        for slot, settings in task.slots.items():
            names = defaultdict(list)
            for entry in settings.values:
                names["".join(words(entry.value))].append(entry.value)
            self._twins |= {(slot, alike[0]): alike for alike in names.values() if len(alike) > 1}

    def as_written(self, slot: str | None, value: SlotValue | None, text: str) -> SlotValue | None:
        alike = self._twins.get((slot, value))
        return next((name for name in alike if name.casefold() in text.casefold()), value) if alike else value
