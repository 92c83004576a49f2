"""Recorded dialogues, and the JSON Lines file that holds them."""

import gzip
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field
from pydantic_core import to_json

from sokhan.corpus.heard import MAX_GUESSES, Asked, AskedShape, Guess, GuessShape
from sokhan.corpus.records import Name, Part, validated
from sokhan.errors import InputError
from sokhan.files.packed import parse_json, read_unpacked
from sokhan.files.text import MEGABYTE
from sokhan.files.writing import write_atomically

FORMAT = 1
MAX_BYTES = 512 * MEGABYTE
MAX_LINE_CHARACTERS = 64 * MEGABYTE
MAX_TURNS = 5_000
MAX_ACTS = 200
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
    asked: Asked | None = None
    """On a form's line, the question that the user was answering."""
    heard: tuple[Guess, ...] | None = None
    """The recogniser's ranked hypotheses. None where they were not logged, and empty where it had none."""
    probability: float | None = None
    """With which the system took that action."""
    say: str | None = None
    """The system's words for that action. No policy may read them before it has chosen it."""


@dataclass(frozen=True, slots=True)
class Served:
    """How one of Sokhan's own lines took a call."""

    version: int | None
    """Of its policy. None for the starting rules."""
    slots: tuple[str, ...]
    episode: dict[str, Any]
    """As the line's learner had it: ids and confidences, and no word or value."""


@dataclass(frozen=True, slots=True)
class Dialogue:
    """One dialogue of a corpus: its id and its turns."""

    id: str
    turns: tuple[Turn, ...]
    caller: str | None = None
    labelled: bool = False
    """Someone labelled it, even if no turn has a label, as when a caller never says a value."""
    today: date | None = None
    """What the caller meant by "today"."""
    served: Served | None = None


def all_turns(dialogues: Iterable[Dialogue]) -> Iterator[Turn]:
    return (turn for dialogue in dialogues for turn in dialogue.turns)


def sampled(dialogues: Sequence[Dialogue], turns: int, seed: int, least: int = 1) -> list[Dialogue]:
    """In a random order, as many as have so many turns between them."""
    shuffled = [dialogues[index] for index in np.random.default_rng(seed).permutation(len(dialogues))]
    return shuffled[: max((np.cumsum([len(each.turns) for each in shuffled]) <= turns).sum(), least)]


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
    for line, text in _lines(read_unpacked(path, MAX_BYTES)):
        if len(text) > MAX_LINE_CHARACTERS:
            raise InputError(f"{path}:{line}: the line is over the limit of {MAX_LINE_CHARACTERS // MEGABYTE} MB.")
        if text.startswith("[") or text.strip() == "{":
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


def _lines(content: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Files that were joined may each bring a byte-order mark."""
    line, reached = 1, 0
    for found in re.finditer(r"[^\s\ufeff].*", content):
        line += content.count("\n", reached, found.start())
        reached = found.end()
        yield line, found.group()


def write_corpus(path: str | Path, dialogues: Iterable[Dialogue]) -> None:
    """Write dialogues as JSON Lines, gzipped if the name ends in .gz."""
    with write_atomically(path) as raw:
        packed = str(path).endswith(".gz")
        with gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else nullcontext(raw) as file:
            for dialogue in dialogues:
                about = {key: part for key, part in (("caller", dialogue.caller), ("today", dialogue.today)) if part}
                turns = [_record(turn, dialogue.labelled) for turn in dialogue.turns]
                served = {"served": dialogue.served} if dialogue.served else {}
                file.write(to_json({"format": FORMAT, "id": dialogue.id, **about, "turns": turns, **served}) + b"\n")


def check_limits(dialogues: Iterable[Dialogue], place: str) -> None:
    """Refuse dialogues that could be written and not read back."""
    for dialogue in dialogues:
        turns = [_record(replace(turn, features={}), labelled=False) for turn in dialogue.turns]
        validated(_Line, {"id": dialogue.id, "turns": turns}, f"{place}: dialogue '{dialogue.id}'")


def _record(turn: Turn, labelled: bool) -> dict[str, Any]:
    # By way of text, so that 0.1 is not written as 0.10000000149011612.
    features = {
        name: np.asarray(vector, np.float32).astype(str).astype(float).tolist()
        for name, vector in turn.features.items()
    }
    extras = {"text": turn.text, "labels": turn.labels, "features": features}
    user: dict[str, Any] = {"acts": turn.acts} | {key: value for key, value in extras.items() if value}
    user |= {"labels": turn.labels} if labelled else {}
    user |= {} if turn.heard is None else {"heard": [guess.record() for guess in turn.heard]}
    asked = {} if turn.asked is None else {"asked": turn.asked.record()}
    reward = {} if turn.reward is None else {"reward": float(turn.reward)}
    probability = {} if turn.probability is None else {"probability": turn.probability}
    say = {"say": turn.say} if turn.say else {}
    return asked | {"user": user, "action": turn.action} | say | probability | reward


_Number = Annotated[float, Field(allow_inf_nan=False, gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]


def _plain_label(value: Any) -> Any:
    """Data frames write a missing cell as NaN."""
    if isinstance(value, float) and math.isinf(value):
        raise ValueError("this should be a finite number")
    return int(value) if isinstance(value, bool) else None if value != value else value


_Label = Annotated[Label | None, BeforeValidator(_plain_label)]


class _User(Part):
    acts: Annotated[list[Name], Field(max_length=MAX_ACTS)]
    text: str | None = None
    labels: dict[str, _Label] | None = None
    features: dict[str, Annotated[list[_Number], Field(max_length=MAX_FEATURES, fail_fast=True)] | None] | None = None
    heard: Annotated[list[GuessShape], Field(max_length=MAX_GUESSES, fail_fast=True)] | None = None


class _Turn(Part):
    like_many = ("say",)

    asked: AskedShape | None = None
    user: _User
    action: Name
    say: str | None = None
    reward: _Number | None = None
    probability: Annotated[float, Field(ge=0, le=1)] | None = None


class _Served(Part):
    version: int | None = None
    slots: tuple[Name, ...]
    episode: dict[str, Any]


class _Line(Part):
    theirs = ("caller_id", "caller-id", "callerid", "callerId", "call", "day", "server", "service", "services", "saved")

    id: str
    caller: str | None = None
    today: date | None = None
    served: _Served | None = None
    turns: Annotated[list[_Turn], Field(max_length=MAX_TURNS, fail_fast=True)]


def _dialogue(record: Any, place: str) -> Dialogue:
    version = record.get("format") if isinstance(record, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{place}: corpus format {version} needs a newer Sokhan. This one reads {FORMAT}.")
    line = validated(_Line, record, place)
    labelled = any(turn.user.labels is not None for turn in line.turns)
    served = Served(**dict(line.served)) if line.served else None
    return Dialogue(line.id, tuple(map(_turn, line.turns)), line.caller, labelled, line.today, served)


def _turn(turn: _Turn) -> Turn:
    user = turn.user
    labels = {name: value for name, value in (user.labels or {}).items() if value is not None}
    features = {name: np.array(vector, np.float32) for name, vector in (user.features or {}).items() if vector}
    asked = turn.asked.read() if turn.asked else None
    heard = None if user.heard is None else tuple(guess.read() for guess in user.heard)
    acts = tuple(dict.fromkeys(user.acts))
    return Turn(acts, turn.action, user.text, labels, features, turn.reward, asked, heard, turn.probability, turn.say)
