"""Draw k example dialogues, adapt, and count the errors on all the others."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from sokhan.corpus.dialogues import Dialogue, Turn, action_names, all_turns
from sokhan.corpus.episodes import read_through
from sokhan.errors import InputError
from sokhan.learn.conversation.columns import last_turns
from sokhan.learn.saving import SavedPolicy
from sokhan.reuse.method import AnyMethod, Chooser, Known
from sokhan.studies.report import Row
from sokhan.task.conversation import ConversationTask


@dataclass(frozen=True)
class Draw:
    target: Sequence[Dialogue]
    chosen: np.ndarray

    @classmethod
    def of(cls, target: Sequence[Dialogue], k: int, *keys: object) -> "Draw":
        return cls(target, np.random.default_rng(zlib.crc32(repr((k, *keys)).encode())).permutation(len(target))[:k])

    def errors(
        self, method: AnyMethod, saved: SavedPolicy, source: Sequence[Dialogue], task: ConversationTask | None = None
    ) -> tuple[float, float]:
        """On the test turns whose action the examples show, and on all.

        Without the target's `task`, methods get numbers for the actions' names.
        """
        shown = action_names(self.target[place] for place in self.chosen)
        codes = {
            action: action if task else f"{place:03}" for place, action in enumerate(task.actions if task else shown)
        }
        coded = [
            replace(one, turns=tuple(replace(turn, action=codes.get(turn.action, "")) for turn in one.turns))
            for one in self.target
        ]
        assert isinstance(saved.task, ConversationTask)
        examples = [coded[place] for place in self.chosen]
        known = Known(saved.learner.policy, saved.task, source, examples, tuple(codes.values()), task)
        # Reading the examples too keeps to one compiled shape. They are not counted.
        if isinstance(made := method(known), Chooser):
            choices = _chosen(made, known.actions, coded)
        else:
            choices = read_through(made.policy, known.task, coded).probabilities.argmax(axis=1)
        wrong = np.array(list(codes))[choices] != self.logged
        return float(wrong[self.tested & np.isin(self.logged, shown)].mean()), float(wrong[self.tested].mean())

    @cached_property
    def logged(self) -> np.ndarray:
        return np.array([turn.action for turn in all_turns(self.target)])

    @cached_property
    def tested(self) -> np.ndarray:
        return np.repeat(~np.isin(np.arange(len(self.target)), self.chosen), [len(one.turns) for one in self.target])

    def baselines(self) -> dict[str, float]:
        """Errors on all test turns: of the examples' commonest action, of their commonest after the system's last
        action, and of a method that was right wherever they show the action.
        """
        before = np.where(np.roll(last_turns(self.target), 1), "", np.roll(self.logged, 1))
        counts, pairs = (
            Counter(self.logged[~self.tested]),
            Counter(zip(before[~self.tested], self.logged[~self.tested], strict=True)),
        )
        following = {
            last: max(counts, key=lambda action: (pairs[last, action], counts[action])) for last in set(before)
        }
        wrong = {
            "commonest": self.logged != max(sorted(counts), key=counts.__getitem__),
            "bigram": self.logged != [following[last] for last in before],
            "unshown": ~np.isin(self.logged, list(counts)),
        }
        return {f"{name}_error": float(each[self.tested].mean()) for name, each in wrong.items()}


def _chosen(policy: Chooser, actions: Sequence[str], dialogues: Sequence[Dialogue]) -> np.ndarray:
    """It is shown no label or reward, and nothing that the system did or said after the turn in hand."""
    choices = []
    for dialogue in dialogues:
        earlier: tuple[Turn, ...] = ()
        for turn in dialogue.turns:
            heard = Turn(turn.acts, "", turn.text, features=turn.features)
            if not isinstance(action := policy.choose(earlier, heard), str) or action not in actions:
                raise InputError(f"{type(policy).__name__}.choose gave {action!r}, which is not one of known.actions.")
            choices.append(actions.index(action))
            earlier += (replace(heard, action=turn.action, say=turn.say),)
    return np.array(choices)


def percent(row: Row, name: str, digits: int = 2) -> str:
    return f"{100 * row[name]:.{digits}f} ± {100 * row[f'{name}_interval']:.{digits}f}"


def plot_errors(axes: Axes, rows: Sequence[Row], measure: str) -> None:
    """A line for each method, by k."""
    ks, methods = sorted({row["k"] for row in rows}), dict.fromkeys(row["method"] for row in rows)
    for place, method in enumerate(methods):
        aside = 1.025 ** (place - (len(methods) - 1) / 2)  # so that the bars do not hide one another
        mine = [row for row in rows if row["method"] == method]
        means, halves = ([100 * row[name] for row in mine] for name in (measure, f"{measure}_interval"))
        axes.errorbar(np.multiply(ks, aside), means, halves, label=method, marker="o", markersize=4, capsize=3)
    axes.set_xscale("log", base=2)
    axes.set_xticks(ks, map(str, ks))
    axes.set(xlabel="Example dialogues", ylabel="Errors, %", ylim=0)
    axes.spines[["top", "right"]].set_visible(False)
