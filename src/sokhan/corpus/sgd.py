"""Schema-Guided Dialogue (Rastogi et al., 2020)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, RootModel

from sokhan.corpus.dialogues import MAX_BYTES
from sokhan.corpus.records import validated
from sokhan.corpus.utterances import Imported, SystemUtterance, UserUtterance, Utterance, json_list, paired
from sokhan.errors import InputError
from sokhan.files.packed import parse_json, read_unpacked
from sokhan.files.spelling import suggest

COARSE = {
    "NOTIFY_FAILURE": "tell",
    "NOTIFY_SUCCESS": "tell",
    "CONFIRM": "ask",
    "OFFER_INTENT": "propose",
    "OFFER": "propose",
    "REQUEST": "ask",
    "INFORM": "tell",
    "REQ_MORE": "close",
    "GOODBYE": "close",
}
"""A turn's fine action is the first of these that it holds."""
SCHEMA_FILE = "schema.json"


@dataclass(frozen=True)
class SgdOptions:
    service: Sequence[str] = ()
    coarse: bool = False
    schema: str | Path | None = None


class _Act(BaseModel):
    act: str


class _State(BaseModel):
    active_intent: str
    slot_values: dict[str, list[str]]


class _Frame(BaseModel):
    service: str
    actions: list[_Act]
    state: _State | None = None


class _Turn(BaseModel):
    speaker: Literal["USER", "SYSTEM"]
    utterance: str = ""
    frames: list[_Frame]


class _Dialogue(BaseModel):
    dialogue_id: str
    services: list[str]
    turns: list[_Turn]


class _Intent(BaseModel):
    name: str
    is_transactional: bool
    required_slots: list[str]


class _Service(BaseModel):
    service_name: str
    intents: list[_Intent]


_Intents = dict[tuple[str, str], _Intent]


def read_sgd(path: Path, options: SgdOptions) -> Imported:
    """A file of dialogues or a folder of them. Given services, only the dialogues that use no other."""
    files = sorted(path.glob("*.json*")) if path.is_dir() else [path]
    files = [file for file in files if file.name != SCHEMA_FILE and not file.name.startswith(".")]
    beside = (path if path.is_dir() else path.parent) / SCHEMA_FILE
    service, coarse = options.service, options.coarse
    schema = Path(options.schema) if options.schema else beside if beside.exists() else None
    intents = _read_intents(schema) if schema else None
    dialogues, offered = [], set()
    for file in files:
        for number, record in enumerate(json_list(parse_json(read_unpacked(file, MAX_BYTES), file), file, "SGD"), 1):
            place = f"{file}: dialogue {number}"
            dialogue = validated(_Dialogue, record, place)
            offered.update(dialogue.services)
            if not service or set(dialogue.services) <= set(service):
                dialogues.append(paired(dialogue.dialogue_id, _utterances(dialogue, intents, coarse, place)))
    for name in service:
        if offered and name not in offered:
            raise InputError(f"{path}: no dialogue uses the service '{name}'. {suggest(name, sorted(offered))}")
    unflagged = f"With no {SCHEMA_FILE}, the acts SLOT_MISSING and TRANSACTION are left out. Name it with --schema."
    return Imported(dialogues, [] if schema else [unflagged])


def _read_intents(path: Path) -> _Intents:
    services = validated(RootModel[list[_Service]], parse_json(read_unpacked(path, MAX_BYTES), path), str(path)).root
    return {(service.service_name, intent.name): intent for service in services for intent in service.intents}


def _utterances(dialogue: _Dialogue, intents: _Intents | None, coarse: bool, place: str) -> Iterator[Utterance]:
    for number, turn in enumerate(dialogue.turns, 1):
        acts = [action.act for frame in turn.frames for action in frame.actions]
        if turn.speaker == "USER":
            flags = [flag for frame in turn.frames for flag in _flags(frame, intents, f"{place}: turn {number}")]
            yield UserUtterance([*acts, *flags], turn.utterance)
        elif fine := next((action for action in COARSE if action in acts), None):
            yield SystemUtterance(COARSE[fine] if coarse else fine, text=turn.utterance)
        else:
            raise InputError(f"{place}: turn {number} has none of the system acts {', '.join(COARSE)}.")


def _flags(frame: _Frame, intents: _Intents | None, place: str) -> Iterator[str]:
    """What a tracker would know of the user's goal, in terms that every service shares."""
    if frame.state is None or frame.state.active_intent == "NONE":
        yield "NO_INTENT"
    elif intents is not None:
        intent = intents.get((frame.service, frame.state.active_intent))
        if intent is None:
            raise InputError(f"{place}: the schema has no intent {frame.state.active_intent} for {frame.service}.")
        if not set(intent.required_slots) <= frame.state.slot_values.keys():
            yield "SLOT_MISSING"
        if intent.is_transactional:
            yield "TRANSACTION"
