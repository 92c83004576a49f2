"""ConvLab-3's unified format (Zhu et al., 2023)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from sokhan.corpus.dialogues import MAX_BYTES
from sokhan.corpus.records import validated
from sokhan.corpus.utterances import Imported, SystemUtterance, UserUtterance, Utterance, json_list, paired
from sokhan.errors import InputError
from sokhan.files.packed import parse_json, read_unpacked
from sokhan.files.spelling import suggest

NO_ACT = "none"
DIALOGUES_FILE = "dialogues.json"


@dataclass(frozen=True)
class ConvLabOptions:
    split: Sequence[str] = ()
    domain: Sequence[str] = ()
    slots: bool = False
    merge_domains: bool = False


class _Act(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    intent: str
    domain: str = ""
    slot: str = ""

    def name(self, by_domain: bool, by_slot: bool) -> str:
        intent = f"{self.domain}-{self.intent}" if by_domain and self.domain else self.intent
        return f"{intent}({self.slot})" if by_slot and self.slot else intent


class _Turn(BaseModel):
    speaker: Literal["user", "system"]
    utterance: str | None = None
    dialogue_acts: dict[str, list[_Act]] = {}

    @property
    def acts(self) -> list[_Act]:
        return [act for group in self.dialogue_acts.values() for act in group]


class _Dialogue(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    dialogue_id: str
    data_split: str = ""
    domains: list[str] = []
    turns: list[_Turn]


def read_convlab(path: Path, options: ConvLabOptions) -> Imported:
    """A data set's zip archive, its dialogues.json, or the folder of either."""
    if path.is_dir():
        choices = [path / DIALOGUES_FILE, path / "data" / DIALOGUES_FILE, path / "data.zip"]
        path = next((choice for choice in choices if choice.exists()), choices[0])
    records = json_list(parse_json(read_unpacked(path, MAX_BYTES, DIALOGUES_FILE), path), path, "ConvLab")
    found = [validated(_Dialogue, record, f"{path}: dialogue {number}") for number, record in enumerate(records, 1)]
    splits, domains = {one.data_split for one in found}, {domain for one in found for domain in one.domains}
    for kind, wanted, present in (("split", options.split, splits), ("domain", options.domain, domains)):
        for name in set(wanted) - present:
            raise InputError(f"{path}: no dialogue has the {kind} '{name}'. {suggest(name, sorted(present))}")
    # The whole file decides, so that its splits and domains get the same names.
    labelled = {act.domain for one in found for turn in one.turns for act in turn.acts} - {""}
    by_domain = len(labelled) > 1 and not options.merge_domains
    dialogues = [
        paired(one.dialogue_id, (_utterance(turn, by_domain, options.slots) for turn in one.turns))
        for one in found
        if one.data_split in (options.split or splits)
        and (not options.domain or set(one.domains) & set(options.domain))
    ]
    unlabelled = sum(turn.action == NO_ACT for dialogue in dialogues for turn in dialogue.turns)
    return Imported(dialogues, [f"{unlabelled:,} system turns have no act, and take '{NO_ACT}'."] * bool(unlabelled))


def _utterance(turn: _Turn, by_domain: bool, by_slot: bool) -> Utterance:
    names = sorted({act.name(by_domain, by_slot) for act in turn.acts})
    return (
        UserUtterance(names, turn.utterance or "")
        if turn.speaker == "user"
        else SystemUtterance("+".join(names) or NO_ACT, text=turn.utterance or "")
    )
