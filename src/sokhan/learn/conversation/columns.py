"""A corpus as columns of numbers to regress on, a row for each turn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from jaxtyping import Bool, Float

from sokhan.corpus.dialogues import Dialogue, Turn, all_turns
from sokhan.corpus.words import WORDS
from sokhan.dialogue.conversation.linear import FADING, Projection


def act_columns(acts: Sequence[str], act_sets: Sequence[Sequence[str]]) -> Float[np.ndarray, "rows acts+1"]:
    """As `LatestActs` has them: the last column is for having none of these acts."""
    places = {act: place for place, act in enumerate(acts)}
    columns = np.zeros((len(act_sets), len(acts) + 1))
    for row, act_set in enumerate(act_sets):
        columns[row, [places[act] for act in act_set if act in places] or [-1]] = 1
    return columns


def history_columns(acts: Sequence[str], dialogues: Sequence[Dialogue]) -> Float[np.ndarray, "turns 3*(acts+1)"]:
    """As `RecentActs` has them."""
    blocks = [np.zeros((0, 3 * (len(acts) + 1)))]
    for dialogue in dialogues:
        latest = act_columns(acts, [turn.acts for turn in dialogue.turns])
        previous = np.vstack([np.zeros_like(latest[:1]), latest[:-1]])
        blocks.append(np.hstack([latest, previous, np.maximum.accumulate(previous)]))
    return np.vstack(blocks)


def action_columns(actions: Sequence[str], dialogues: Sequence[Dialogue]) -> Float[np.ndarray, "turns actions"]:
    """A turn whose action is not among these has no mark."""
    return act_columns(actions, [[turn.action] for turn in all_turns(dialogues)])[:, :-1]


def earlier_actions(
    acts: Sequence[str], dialogues: Sequence[Dialogue], taken: Float[np.ndarray, "turns actions"]
) -> Float[np.ndarray, "turns 3*(actions+1)"]:
    """As `RecentTurns` has them."""
    places = np.array([place for dialogue in dialogues for place in range(len(dialogue.turns))], int)
    last = np.roll(np.column_stack([taken, 1 - taken.sum(axis=1)]), 1, axis=0) * (places > 0)[:, None]
    recent = np.zeros_like(last)
    for row in np.flatnonzero(places):
        recent[row] = FADING * recent[row - 1] + (1 - FADING) * last[row]
    silent = act_columns(acts, [turn.acts for turn in all_turns(dialogues)])[:, -1:]
    return np.hstack([last, last * silent, recent])


def last_turns(dialogues: Sequence[Dialogue]) -> Bool[np.ndarray, " turns"]:
    return np.array([left == 1 for dialogue in dialogues for left in range(len(dialogue.turns), 0, -1)], bool)


@dataclass(frozen=True)
class Standardised:
    """Features shifted and scaled so that all of them together have a length of about 1. Words are only shifted."""

    centres: dict[str, np.ndarray]
    scales: dict[str, np.ndarray]

    @classmethod
    def over(cls, turns: Sequence[Turn], modalities: Collection[str]) -> Self:
        names = sorted({name for turn in turns for name in turn.features if name in modalities})
        samples = {name: np.stack([turn.features[name] for turn in turns if name in turn.features]) for name in names}
        width = sum(rows.shape[1] for name, rows in samples.items() if name != WORDS)
        centres, scales = {}, {}
        for name, rows in samples.items():
            centres[name], spread = rows.mean(axis=0, dtype=float).astype(np.float32), rows.std(axis=0, dtype=float)
            # A feature that never varied says nothing, and would be magnified without bound.
            varies = spread > 1e-5 * np.abs(centres[name])
            scale = varies if name == WORDS else varies / np.where(varies, spread, 1) / np.sqrt(width)
            scales[name] = scale.astype(np.float32)
        return cls(centres, scales)

    def columns(self, turns: Sequence[Turn]) -> Float[np.ndarray, "turns features"]:
        blocks = [np.zeros((len(turns), 0), np.float32)]
        for name, centre in self.centres.items():
            rows = np.array([turn.features.get(name, centre) for turn in turns], np.float32).reshape(-1, len(centre))
            blocks.append((rows - centre) * self.scales[name])
        return np.hstack(blocks)

    def projection(self, weights: Float[np.ndarray, "features scores"]) -> Projection:
        """What gives `columns(turns) @ weights` inside the turn."""
        parts = np.split(weights, np.cumsum([len(scale) for scale in self.scales.values()], dtype=int))
        scaled = {
            name: (scale[:, None] * part).astype(np.float32)
            for (name, scale), part in zip(self.scales.items(), parts, strict=False)
        }
        return Projection(self.centres, scaled, weights.shape[1])
