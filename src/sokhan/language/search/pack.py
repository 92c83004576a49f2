"""What a language adds for searches: `search.yaml`, `search.jsgf`, and defaults for columns with familiar names."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.errors import InputError
from sokhan.language.pack import load_language
from sokhan.language.parsing.jsgf import Source, read_jsgf
from sokhan.language.wording.terms import label_for
from sokhan.task.search import ORDERED_KINDS, ORDERINGS, Column, SearchSlot, SearchTask
from sokhan.task.section import Variants


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Familiar(Column):
    """What a column gets, besides what its task says, if its name or label is one of `names`."""

    names: tuple[str, ...] = ()
    kind: str | None = None  # with no names: the first column of this kind
    called: Variants = ()  # more names for it, which do not make a column familiar
    ask: Variants = ()
    phrases: Variants = ()
    any: Variants = ()  # ways to say that it does not matter
    money: bool = False


class Span(_Part):
    range: str
    say: str


class SearchPack(_Part):
    """The fields are explained in docs/adding-a-language.md."""

    folder: Path
    titles: tuple[str, ...]
    blanks: tuple[str, ...]
    name_forms: tuple[str, ...]
    word_endings: tuple[str, ...]
    copulas: tuple[str, ...]
    conjunctions: tuple[str, ...]
    on_topic: str
    units: dict[str, Variants]
    truths: dict[str, bool]
    labels: dict[str, str]
    spans: dict[str, Span]
    familiar: tuple[Familiar, ...]
    bounds: dict[str, dict[str, str]]
    before_exact: tuple[str, ...]
    thousands: str
    last_choice: str
    prompts: dict[str, Variants]

    @cached_property
    def grammar(self) -> Source:
        return read_jsgf((self.folder / "search.jsgf").read_text("utf-8"))


@cache
def load_search_pack(code: str) -> SearchPack:
    folder = load_language(code).folder
    if not (file := folder / "search.yaml").exists():
        raise InputError(f"the language '{code}' has no search.yaml, so it cannot search a table")
    return SearchPack(folder=folder, **YAML(typ="safe").load(file.read_text("utf-8")))


def column_label(task: SearchTask, name: str) -> str:
    column = task.parts[name]
    return column.label or load_search_pack(task.language).labels.get(name.casefold()) or name.replace("_", " ")


def unit_words(task: SearchTask, unit: str) -> tuple[str, ...]:
    """The line says the first, and callers may say any."""
    return load_search_pack(task.language).units.get(unit, (unit,))


_AFTER_A_NUMBER = {"a", "an", "and", "at", "each", "for", "in", "is", "left", "of", "on", "or", "per", "to"}


def column_unit(task: SearchTask, name: str) -> str | None:
    """Its own, or else the unit that its phrases or its answer put after a number, as in "{} dollars"."""
    column, units = task.parts[name], load_search_pack(task.language).units.values()
    if unit := getattr(column, "unit", None):
        return unit_words(task, unit)[0]
    wordings = (*getattr(column, "phrases", ()), *getattr(column, "tell", ())) if column.kind == "number" else ()
    following = (word for wording in wordings for word in re.findall(r"\{\} (\w+)", wording))
    counted = column_label(task, name).split()  # "3 seats" under "seats left" says it twice
    listed = {word for each in units for word in each}
    fitting = (word for word in following if (word in listed if listed else word not in _AFTER_A_NUMBER))
    return next((word for word in fitting if word not in counted), None)


def familiar_columns(task: SearchTask) -> list[tuple[str, Familiar]]:
    """Each column with each entry that fits it, in the language's order, which settles who gets a shared phrase."""
    key, found = load_language(task.language).normaliser.key, []
    for entry in load_search_pack(task.language).familiar:
        names = set(map(key, entry.names))
        columns = task.parts if names else task.columns
        fitting = [
            name
            for name, column in columns.items()
            if entry.kind in (None, column.kind) and (not names or names & {key(name), key(column_label(task, name))})
        ]
        found += [(name, entry) for name in fitting[:1]]
    return found


def with_defaults(task: SearchTask) -> SearchTask:
    """The task with the labels, questions and phrases that its language knows for its columns."""
    columns = task.parts
    changes: dict[str, dict[str, Any]] = {name: {"label": column_label(task, name)} for name in columns}
    for name, entry in familiar_columns(task):
        column, changed = columns[name], changes[name]
        for key in ("ask", "tell"):
            if hasattr(column, key):
                changed[key] = changed.get(key) or getattr(column, key) or getattr(entry, key)
        if isinstance(column, SearchSlot):
            rivals = [other for other, slot in task.slots.items() if slot.kind == column.kind]
            taken = {phrase for other in rivals for phrase in changes[other].get("phrases", task.slots[other].phrases)}
            added = (phrase for phrase in entry.phrases if phrase not in taken)
            changed["phrases"] = (*changed.get("phrases", column.phrases), *added)
    for name, column in columns.items():
        if isinstance(column, SearchSlot) and column.unit:
            own, units = changes[name].get("phrases", column.phrases), unit_words(task, column.unit)
            changes[name]["phrases"] = tuple(dict.fromkeys((*own, *(f"{{}} {unit}" for unit in units))))
    filled = {name: column.model_copy(update=changes[name]) for name, column in columns.items()}
    sections = {"slots": list(task.slots), "fields": list(task.fields)}
    return task.model_copy(update={key: {name: filled[name] for name in names} for key, names in sections.items()})


def column_phrases(task: SearchTask) -> dict[tuple[str, str], list[str]]:
    """Each phrase with what it does (`name`, `request`, `dontcare` or an ordering), and the columns that claim it."""
    claims: dict[tuple[str, str], list[str]] = {}

    def claim(name: str, words: Column, others: dict[str, tuple[str, ...]]) -> None:
        orderings = ORDERINGS if task.columns[name].kind in ORDERED_KINDS else ()
        for deed, phrases in (
            {"request": words.questions, **{key: getattr(words, key) for key in orderings}} | others
        ).items():
            for phrase in phrases:
                claims.setdefault((deed, phrase), []).append(name)

    for name, column in task.columns.items():
        spoken = label_for(task.language, name, column.kind)
        claim(name, column, {"name": (column_label(task, name), name.replace("_", " "), spoken)})
    for name, entry in familiar_columns(task):
        if name in task.columns:
            claim(
                name,
                entry,
                {"name": (*entry.names, *entry.called), "dontcare": entry.any if name in task.slots else ()},
            )
    return claims


def flag_values(task: SearchTask, name: str) -> dict[bool, str]:
    """The values that stand for yes and no, if the slot holds nothing else."""
    pack, entries = load_search_pack(task.language), getattr(task.columns.get(name), "values", ())
    values = [entry.value for entry in entries[:10] if entry.value.casefold() not in pack.blanks]
    if any(value.casefold() not in pack.truths for value in values):
        return {}
    return {pack.truths[value.casefold()]: value for value in values}
