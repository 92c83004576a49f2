"""Recorded dialogues, and the JSON Lines file that holds them."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import to_json

from sokhan.corpus.records import validated
from sokhan.errors import InputError
from sokhan.files.packed import parse_json, read_unpacked
from sokhan.files.spelling import closest
from sokhan.files.text import MEGABYTE
from sokhan.files.writing import write_atomically

FORMAT = 1
MAX_BYTES = 512 * MEGABYTE
MAX_TURNS = 5_000
MAX_ACTS = 200
MAX_NAME_LENGTH = 500
MAX_FEATURES = 100_000
LARGEST_NUMBER = 1e30

Label = int | float | str


@dataclass(frozen=True, slots=True)
class Turn:
    """What the user did, and the action that the system then took."""

    acts: tuple[str, ...]
    """Empty when the system speaks first."""
    action: str
    text: str | None = None
    labels: dict[str, Label] = field(default_factory=dict)
    """Known only to whoever labelled the corpus. No policy may read them."""
    features: dict[str, np.ndarray] = field(default_factory=dict)
    """A float32 vector for each modality that this turn has. Its width is the same throughout a corpus."""
    reward: float | None = None


@dataclass(frozen=True, slots=True)
class Dialogue:
    id: str
    turns: tuple[Turn, ...]


def all_turns(dialogues: Iterable[Dialogue]) -> Iterator[Turn]:
    return (turn for dialogue in dialogues for turn in dialogue.turns)


def act_names(dialogues: Iterable[Dialogue]) -> tuple[str, ...]:
    return tuple(sorted({act for turn in all_turns(dialogues) for act in turn.acts}))


def action_names(dialogues: Iterable[Dialogue]) -> tuple[str, ...]:
    return tuple(sorted({turn.action for turn in all_turns(dialogues)}))


def feature_widths(dialogues: Iterable[Dialogue]) -> dict[str, int]:
    return {name: len(vector) for turn in all_turns(dialogues) for name, vector in turn.features.items()}


def read_corpus(path: str | Path, allow_empty: bool = False) -> list[Dialogue]:
    """The dialogues of a plain or gzipped file. Those with no turns are left out."""
    path = Path(path)
    dialogues: list[Dialogue] = []
    widths: dict[str, tuple[int, int]] = {}
    for line, text in enumerate(read_unpacked(path, MAX_BYTES).split("\n"), 1):
        if not text.strip():
            continue
        if text.lstrip().startswith("[") or text.strip() == "{":
            raise InputError(f"{path}:{line}: a corpus is JSON Lines. Put each whole dialogue on a line of its own.")
        dialogue = _dialogue(parse_json(text, path, line), f"{path}:{line}")
        for number, turn in enumerate(dialogue.turns, 1):
            for name, vector in turn.features.items():
                width, first_line = widths.setdefault(name, (len(vector), line))
                if width != len(vector):
                    raise InputError(
                        f"{path}:{line}: turn {number} has {len(vector)} {name} features, "
                        f"and line {first_line} has {width}. Every turn that has them needs as many."
                    )
        dialogues += [dialogue] if dialogue.turns else []
    if not dialogues and not allow_empty:
        raise InputError(f"{path}: the corpus has no turns.")
    return dialogues


def write_corpus(path: str | Path, dialogues: Iterable[Dialogue]) -> None:
    """Gzipped if the name ends in .gz."""
    with write_atomically(path) as raw:
        packed = str(path).endswith(".gz")
        with gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else nullcontext(raw) as file:
            for dialogue in dialogues:
                record = {"format": FORMAT, "id": dialogue.id, "turns": [_record(turn) for turn in dialogue.turns]}
                file.write(to_json(record) + b"\n")


def check_limits(dialogues: Iterable[Dialogue], place: str) -> None:
    """Refuse dialogues that could be written and not read back."""
    for dialogue in dialogues:
        turns = [_record(replace(turn, features={})) for turn in dialogue.turns]
        validated(_Line, {"id": dialogue.id, "turns": turns}, f"{place}: dialogue '{dialogue.id}'")


def _record(turn: Turn) -> dict[str, Any]:
    # By way of text, so that 0.1 is not written as 0.10000000149011612.
    features = {
        name: np.asarray(vector, np.float32).astype(str).astype(float).tolist()
        for name, vector in turn.features.items()
    }
    extras = {"text": turn.text, "labels": turn.labels, "features": features}
    user = {"acts": turn.acts} | {key: value for key, value in extras.items() if value}
    return {"user": user, "action": turn.action} | ({} if turn.reward is None else {"reward": float(turn.reward)})


_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]
_Number = Annotated[float, Field(allow_inf_nan=False, gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]
_Label = Annotated[Label, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_misspelt_keys(cls, given: Any) -> Any:
        """Other keys are the writer's own business, but ignoring `rewards` would quietly lose what is in it."""
        if isinstance(given, dict):
            for key in given.keys() - cls.model_fields.keys():
                if meant := closest(key, cls.model_fields.keys() - given.keys()):
                    raise ValueError(f"'{key}' would be ignored. Did you mean '{meant}'?")
        return given


class _User(_Part):
    acts: Annotated[list[_Name], Field(max_length=MAX_ACTS)]
    text: str | None = None
    labels: dict[str, _Label | None] | None = None
    features: dict[str, Annotated[list[_Number], Field(max_length=MAX_FEATURES, fail_fast=True)] | None] | None = None


class _Turn(_Part):
    user: _User
    action: _Name
    reward: _Number | None = None


class _Line(_Part):
    id: str
    turns: Annotated[list[_Turn], Field(max_length=MAX_TURNS, fail_fast=True)]


def _dialogue(record: Any, place: str) -> Dialogue:
    version = record.get("format") if isinstance(record, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{place}: corpus format {version} needs a newer Sokhan. This one reads {FORMAT}.")
    line = validated(_Line, record, place)
    return Dialogue(line.id, tuple(map(_turn, line.turns)))


def _turn(turn: _Turn) -> Turn:
    user = turn.user
    labels = {name: value for name, value in (user.labels or {}).items() if value is not None}
    features = {name: np.array(vector, np.float32) for name, vector in (user.features or {}).items() if vector}
    return Turn(tuple(dict.fromkeys(user.acts)), turn.action, user.text, labels, features, turn.reward)
