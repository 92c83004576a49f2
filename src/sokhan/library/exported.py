"""The episodes in a line's export, read back for a task."""

from collections.abc import Sequence
from dataclasses import dataclass

import jax
import numpy as np

from sokhan.corpus.dialogues import Dialogue
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import NOTHING, Form
from sokhan.dialogue.search.domain import Search
from sokhan.errors import InputError
from sokhan.line.episode_log import VERSION, read_episode
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask


@dataclass(frozen=True)
class ExportedCalls:
    domain: Form | Search
    episodes: list[Episodes]
    versions: list[int | None]
    searched: np.ndarray | None  # steps, slots and calls
    notes: list[str]

    @property
    def together(self) -> Episodes:
        return jax.tree.map(lambda *leaves: np.concatenate(leaves, axis=-1), *self.episodes)


def is_an_export(dialogues: Sequence[Dialogue]) -> bool:
    return any(dialogue.served for dialogue in dialogues)


def exported_calls(task: FormTask, dialogues: Sequence[Dialogue], name: str) -> ExportedCalls:
    """Calls that were taken under other slots, as before an edit, are left out."""
    if task.subtasks:
        raise InputError(f"this policy only chooses among the tasks of '{task.name}'. Give one of those tasks' own.")
    domain = Search.of(task) if isinstance(task, SearchTask) else Form.of(task)
    slots, read, versions, searched = task.learned_slots, [], [], []
    for dialogue in dialogues:
        if not (served := dialogue.served) or served.slots != slots:
            continue
        try:
            if served.episode["version"] > VERSION:
                raise InputError(f"{name}: a newer Sokhan wrote the episode of '{dialogue.id}'.")
            if (steps := len(served.episode["action"]["kind"])) > domain.max_steps:
                continue
            episode, queries = read_episode(domain, served.episode), np.full((domain.max_steps, len(slots)), NOTHING)
            queries[:steps] = served.episode.get("searched", NOTHING)
            if _shapes(episode.observations) != _shapes(domain.silence(), domain.max_steps):
                raise ValueError("its arrays have other shapes than this task's")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(
                f"{name}: the episode of '{dialogue.id}' is damaged, or of another task: {error}"
            ) from None
        read.append(episode)
        versions.append(served.version)
        searched.append(queries.astype(np.int32))
    if not read:
        theirs = next(dialogue.served.slots for dialogue in dialogues if dialogue.served)
        raise InputError(
            f"{name}: its calls have the slots {', '.join(theirs)}, and '{task.name}' has {', '.join(slots)}."
        )
    others = len(dialogues) - len(read)
    notes = [f"{others:,} calls were left out, as they have no episode, or one of another shape."] * bool(others)
    return ExportedCalls(domain, read, versions, np.stack(searched, -1) if isinstance(domain, Search) else None, notes)


def _shapes(arrays: object, *leading: int) -> list[tuple[int, ...]]:
    return [(*leading, *leaf.shape) for leaf in jax.tree.leaves(arrays)]
