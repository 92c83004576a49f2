"""What the operator types, made into an alias or a test sentence beside the task file."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.checking import problems
from sokhan.task.additions import add_alias, add_sentence
from sokhan.task.side_files import ALIASES, SENTENCES
from sokhan.task.slots import SlotValue

MOST_SUGGESTIONS = 50
_ANSWERS = ("yes", "no", "bye", "person", "repeat", "help", "restart")
_COMMA = re.compile(r"\s*[,\u060c]\s*")


def values_like(script: CompiledTask, slot: str, part: str) -> list[str]:
    names = (entry.value for entry in script.task.slots[_known(script, slot)].values)
    return list(islice((name for name in names if part.strip().casefold() in name.casefold()), MOST_SUGGESTIONS))


def keep_alias(task_file: Path, script: CompiledTask, slot: str, value: str, alias: str) -> Path:
    """Gives the file that now holds it."""
    _refuse_a_taken_word(script, alias)
    add_alias(task_file, slot, str(_value(script, slot, value)), alias, check=problems, task=_name(script))
    return ALIASES.beside(task_file)


def keep_sentence(
    task_file: Path,
    script: CompiledTask,
    text: str,
    slots: Mapping[str, str],
    answer: str | None,
    asking: Sequence[str],
) -> Path:
    """Gives the file that now holds it."""
    values = {slot: _whole_value(script, slot, typed) for slot, typed in slots.items()}
    add_sentence(task_file, text, values, answer, asking, task=_name(script))
    return SENTENCES.beside(task_file)


def _refuse_a_taken_word(script: CompiledTask, alias: str) -> None:
    """A listed name comes before any other reading, so "tomorrow" as a city would take every such date."""
    understander, now = script.understander, datetime.now(UTC)
    language = understander.grammar.language
    words = set(language.normaliser.words(alias))
    counted = (name for name, slot in script.task.slots.items() if slot.kind in ("date", "time", "number"))
    acts = understander.parse([Hypothesis(alias)], Prompt("read_back"), now)
    if (
        (words and words <= language.ordinary_words | language.reply_words)
        or any(understander.value(name, alias, now) is not None for name in counted)
        or any(act.kind in _ANSWERS and act.confidence == 1 for act in acts)
    ):
        raise InputError(f"the alias was not added, as '{alias}' already means something else to the line")


def _name(script: CompiledTask) -> str | None:
    return script.task.name if script.task.part_of else None


def _whole_value(script: CompiledTask, name: str, typed: str) -> SlotValue:
    slot = script.task.slots[_known(script, name)]
    if slot.several:
        chosen = {_value(script, name, item) for item in _COMMA.split(typed.strip())}
        return tuple(entry.value for entry in slot.values if entry.value in chosen)
    truth = slot.typed(typed) if slot.kind == "yes_no" else None
    return _value(script, name, typed) if truth is None else truth


def _value(script: CompiledTask, slot: str, typed: str) -> SlotValue:
    """The operator may write a value in any way that a caller can say it."""
    names = [entry.value for entry in script.task.slots[_known(script, slot)].values]
    value = typed if typed in names else script.understander.value(slot, typed, datetime.now(UTC))
    if value is None:
        raise InputError(f"'{typed}' is not a value of {slot}. {suggest(typed, names) if names else ''}".strip())
    return value


def _known(script: CompiledTask, slot: str) -> str:
    if slot not in script.slots:
        raise InputError(f"the task has no slot '{slot}'. {suggest(slot, script.slots)}")
    return slot
