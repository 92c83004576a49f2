"""Schema-Guided Dialogue (SGD) as plain tasks and labelled turns, with the services that are held out."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from sokhan.files.packed import unpacked_bytes
from sokhan.language.acts import Prompt
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

HELD_OUT = ("Events_1", "Hotels_3", "RentalCars_1", "RentalCars_2", "RideSharing_2", "Trains_1")
NOW = datetime(2019, 3, 1, 0, 1, tzinfo=UTC)  # the day on which the dialogues are set
FEWEST_QUESTIONS = 10  # about a slot, for it to be in the plain task
MAX_FILE_BYTES = 1 << 28
_KINDS = {"date": r"\d{4}-\d\d-\d\d", "time": r"\d\d:\d\d", "number": r"\d+"}
_NO_VALUES = ("dontcare", "True", "False")

Json = dict[str, Any]


class Part(StrEnum):
    DEVELOPMENT = "development"
    HELD_OUT = "held-out"


class Turn(NamedTuple):
    """One of the user's. Slots that the task lacks are left out of `prompt` and `values`."""

    text: str
    prompt: Prompt  # with what a call would have said back and held
    values: dict[str, SlotValue]
    acts: frozenset[str]  # SGD's own, such as AFFIRM and REQUEST
    answers: frozenset[str]  # the system's acts just before
    words: dict[str, str]  # that say each value, as far as SGD tells

    @property
    def question(self) -> Prompt:
        """All the context that `understand --asking` gives."""
        return Prompt("ask", self.prompt.ask)


class Service:
    """Its task has the slots that the system asks for, or with `fewest_questions` at 0, all that users give."""

    def __init__(self, file: Path, fewest_questions: int = FEWEST_QUESTIONS) -> None:
        self.name = file.name.removesuffix(".json.gz")
        self.domain = self.name.partition("_")[0]
        schemas = json.loads((file.parent / "schema.json").read_bytes())
        self.schema: Json = next(schema for schema in schemas if schema["service_name"] == self.name)
        self._dialogues = [each["turns"] for each in json.loads(unpacked_bytes(file, MAX_FILE_BYTES))]
        asked = Counter(
            act["slot"] for turns in self._dialogues for turn in turns[1::2] for act in _acts(turn, "REQUEST")
        )
        said: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for act in (act for turns in self._dialogues for turn in turns[::2] for act in _acts(turn, "INFORM")):
            if asked[act["slot"]] >= fewest_questions and act["canonical_values"][0] not in _NO_VALUES:
                said[act["slot"]][act["canonical_values"][0]].add(act["values"][0])
        self.kinds = {slot: _kind_of(list(values)) for slot, values in said.items()}
        self._spellings = {slot: _unshared(said[slot]) for slot, kind in self.kinds.items() if kind == "list"}
        self._numbers = {slot: list(map(int, said[slot])) for slot, kind in self.kinds.items() if kind == "number"}

    def slots(self, described: bool = True, aliases: bool = True) -> dict[str, Json]:
        """As an engineer would first write them: a label, a description, and "from" or "to" where the name says so."""
        descriptions = {slot["name"]: slot["description"] for slot in self.schema["slots"]}
        slots: dict[str, Json] = {}
        for name, kind in self.kinds.items():
            slot = slots[name] = {"label": name.replace("_", " "), "kind": kind}
            if described:
                slot["description"] = descriptions[name]
            if kind == "number":
                slot |= {"min": min(self._numbers[name]), "max": max(self._numbers[name])}
            elif kind == "list":
                slot["values"] = [
                    {"value": value, "aliases": sorted(spellings - {value}) * aliases}
                    for value, spellings in sorted(self._spellings[name].items())
                ]
                if cue := re.match("(from|origin)|to|destination", name):
                    slot["phrases"] = ["from {}" if cue[1] else "to {}"]
        return slots

    def task(self, described: bool = True, aliases: bool = True, examples: tuple[str, ...] = ()) -> FormTask:
        slots = self.slots(described, aliases)
        return FormTask.model_validate(
            {"name": "people", "language": "en", "timezone": "UTC", "slots": slots, "examples": examples}
        )

    def turns(self) -> Iterator[Turn]:
        """All but those with a value that no list can hold, since one spelling stands for two values."""
        for dialogue in self._dialogues:
            held: dict[str, SlotValue] = {}
            for before, turn in zip([None, *dialogue[1::2]], dialogue[::2], strict=False):
                values = self._values(turn, "INFORM")
                if all(self._is_listed(act) for act in _acts(turn, "INFORM") if act["slot"] in values):
                    words = {act["slot"]: act["values"][0] for act in _acts(turn, "INFORM") if act["slot"] in values}
                    prompt = self._prompt(before, held)
                    yield Turn(turn["utterance"], prompt, values, _kinds(turn), _kinds(before), words)
                held = held | values

    def _prompt(self, before: Json | None, held: dict[str, SlotValue]) -> Prompt:
        if before is None:
            return Prompt("ask", note="greeting")
        if check := self._values(before, "CONFIRM"):
            return Prompt("read_back", check=held | check, held=held | check)
        asked = tuple(act["slot"] for act in _acts(before, "REQUEST") if act["slot"] in self.kinds)
        return Prompt("ask", asked, held={slot: value for slot, value in held.items() if slot not in asked})

    def _values(self, turn: Json, kind: str) -> dict[str, SlotValue]:
        given = {act["slot"]: act["canonical_values"][0] for act in _acts(turn, kind) if act["slot"] in self.kinds}
        return {
            slot: int(value) if self.kinds[slot] == "number" else value
            for slot, value in given.items()
            if value not in _NO_VALUES
        }

    def _is_listed(self, act: Json) -> bool:
        listed = self._spellings.get(act["slot"])
        return listed is None or act["values"][0] in listed.get(act["canonical_values"][0], ())


def services(folder: Path, part: Part, fewest_questions: int = FEWEST_QUESTIONS) -> Iterator[Service]:
    """`folder` holds sgd/ and sgd-more/. A service that asks for nothing has no task."""
    for file in sorted(folder.glob("sgd*/*.json.gz"), key=lambda file: file.name):
        if file.name.startswith(tuple(f"{name}." for name in HELD_OUT)) == (part == Part.HELD_OUT):
            service = Service(file, fewest_questions)
            yield from [service] * bool(service.kinds)


def _acts(turn: Json, kind: str) -> list[Json]:
    return [act for act in turn["frames"][0]["actions"] if act["act"] == kind]


def _kinds(turn: Json | None) -> frozenset[str]:
    return frozenset(act["act"] for act in turn["frames"][0]["actions"]) if turn else frozenset()


def _kind_of(values: list[str]) -> str:
    return next((kind for kind, shape in _KINDS.items() if all(re.fullmatch(shape, each) for each in values)), "list")


def _unshared(spellings: dict[str, set[str]]) -> dict[str, set[str]]:
    """Without the spellings that two values have, and without a value whose own name is one."""

    def key(spelling: str) -> str:
        return re.sub(r"\W", "", spelling.lower())

    users = Counter(each for value, said in spellings.items() for each in set(map(key, {value, *said})))
    kept = {value: {each for each in said if users[key(each)] == 1} for value, said in spellings.items()}
    return {value: said for value, said in kept.items() if said and users[key(value)] == 1}
