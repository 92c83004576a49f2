"""What the readers of outside formats share: utterances, and pairing them into turns."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from sokhan.corpus.dialogues import Dialogue, Label, Turn
from sokhan.errors import InputError


@dataclass(frozen=True)
class Imported:
    dialogues: list[Dialogue]
    notes: list[str] = field(default_factory=list)
    """What was left out or decided, for the user to see."""


@dataclass(frozen=True)
class UserUtterance:
    acts: Sequence[str]
    text: str = ""
    labels: dict[str, Label] = field(default_factory=dict)
    features: dict[str, np.ndarray] = field(default_factory=dict)


@dataclass(frozen=True)
class SystemUtterance:
    action: str
    reward: float | None = None
    text: str = ""

    def then(self, later: "SystemUtterance") -> "SystemUtterance":
        """Both as one, with the action that the user goes on to answer."""
        rewards = [each.reward for each in (self, later) if each.reward is not None]
        return SystemUtterance(later.action, sum(rewards) if rewards else None, f"{self.text} {later.text}".strip())


Utterance = UserUtterance | SystemUtterance


def paired(name: str, utterances: Iterable[Utterance]) -> Dialogue:
    """Each system utterance makes a turn with whatever the user said since the last one.

    Words after the system's last utterance are left out, as no action answers them.
    """
    turns = []
    said: list[UserUtterance] = []
    for utterance in utterances:
        if isinstance(utterance, UserUtterance):
            said.append(utterance)
            continue
        acts = tuple(dict.fromkeys(act for part in said for act in part.acts))
        text = " ".join(part.text for part in said if part.text) or None
        labels = {key: value for part in said for key, value in part.labels.items()}
        features = {key: value for part in said for key, value in part.features.items()}
        turns.append(Turn(acts, utterance.action, text, labels, features, utterance.reward, say=utterance.text or None))
        said = []
    return Dialogue(name, tuple(turns))


def loosely(name: str) -> str:
    """What is left of a name once slips of typing are taken away."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


def json_list(records: object, path: Path, format_name: str) -> list[object]:
    if not isinstance(records, list):
        raise InputError(f"{path}:1: a {format_name} file is a JSON list of dialogues, and this is not.")
    return records


def assignments(given: Sequence[str], option: str) -> list[tuple[str, str]]:
    """The two sides of each `NAME=VALUE`."""
    pairs = [(name.strip(), value.strip()) for name, _, value in (entry.partition("=") for entry in given)]
    for entry, pair in zip(given, pairs, strict=True):
        if not all(pair):
            raise InputError(f"{option} takes two names joined by '=', not '{entry}'.")
    return pairs
