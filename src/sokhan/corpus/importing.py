"""The outside formats by name. A new one is a file with its options and its reader, and a line here."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path
from typing import Any

from sokhan.corpus.convlab import ConvLabOptions, read_convlab
from sokhan.corpus.dialogues import Dialogue, act_names, action_names, check_limits
from sokhan.corpus.dstc import DstcOptions, read_dstc
from sokhan.corpus.sgd import SgdOptions, read_sgd
from sokhan.corpus.table import TableOptions, read_utterance_table
from sokhan.corpus.utterances import Imported, assignments, loosely
from sokhan.errors import InputError
from sokhan.files.spelling import suggest

FORMATS: dict[str, tuple[Any, Callable[[Path, Any], Imported]]] = {
    "sgd": (SgdOptions, read_sgd),
    "dstc": (DstcOptions, read_dstc),
    "convlab": (ConvLabOptions, read_convlab),
    "table": (TableOptions, read_utterance_table),
}


def import_corpus(name: str, path: str | Path, rename: Sequence[str] = (), seed: int = 0, **options: Any) -> Imported:
    """`options` are the format's own, named as on the command line. One that can be repeated takes a list."""
    if name not in FORMATS:
        raise InputError(f"there is no format '{name}'. {suggest(name, FORMATS)}")
    option_type, read = FORMATS[name]
    known = {option.name: option.default for option in fields(option_type)}
    for option in options.keys() - known:
        raise InputError(f"--{option.replace('_', '-')} is not an option of the format '{name}'.")
    options |= {key: [one] for key, one in options.items() if isinstance(one, str) and isinstance(known[key], tuple)}
    imported = read(Path(path), option_type(**options | ({"seed": seed} if "seed" in known else {})))
    dialogues = renamed([dialogue for dialogue in imported.dialogues if dialogue.turns], rename, path)
    if not dialogues:
        raise InputError(f"{path}: found no dialogue in which the system takes an action.")
    check_limits(dialogues, str(path))
    empty = sum(not dialogue.turns for dialogue in imported.dialogues)
    notes = [f"{empty:,} dialogues have no system action, and were left out."] * bool(empty)
    return Imported(dialogues, [*imported.notes, *notes, *_look_alikes(dialogues)])


def renamed(dialogues: Sequence[Dialogue], rules: Sequence[str], path: str | Path) -> list[Dialogue]:
    """Each rule is `OLD=NEW`, where OLD may hold `*`. The first that fits wins, and a shared NEW merges actions."""
    actions = action_names(dialogues)
    names: dict[str, str] = {}
    for old, new in assignments(rules, "--rename"):
        fitting = [old] if old in actions else [action for action in actions if fnmatchcase(action, old)]
        if actions and not fitting:
            raise InputError(f"{path}: there is no action '{old}' to rename. {suggest(old, actions)}")
        if fitting and all(names.get(action, new) != new for action in fitting):
            raise InputError(f"--rename {old}={new} would do nothing, as an earlier rule renames '{fitting[0]}'.")
        names = dict.fromkeys(fitting, new) | names
    return [
        replace(one, turns=tuple(replace(turn, action=names.get(turn.action, turn.action)) for turn in one.turns))
        for one in dialogues
    ]


def split(dialogues: Sequence[Dialogue], share: float, seed: int) -> tuple[list[Dialogue], list[Dialogue]]:
    """For training, and that share for testing. Ids decide, so two imports of one source are split alike."""
    if not 0 < share < 1 or len(dialogues) < 2:
        raise InputError("a split takes a --test-share between 0 and 1, and at least two dialogues.")
    ids = sorted({each.id for each in dialogues}, key=lambda name: sha256(f"{seed} {name}".encode()).digest())
    tested = set(ids[: min(max(round(share * len(ids)), 1), len(ids) - 1)])
    return [each for each in dialogues if each.id not in tested], [each for each in dialogues if each.id in tested]


def _look_alikes(dialogues: Sequence[Dialogue]) -> list[str]:
    notes = []
    for kind, names in (("acts", act_names(dialogues)), ("actions", action_names(dialogues))):
        first: dict[str, str] = {}
        for name in names:
            if (other := first.setdefault(loosely(name), name)) != name:
                notes.append(f"The {kind} '{other}' and '{name}' look alike, and are kept apart.")
    return notes
