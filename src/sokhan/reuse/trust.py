"""How far a reused policy can be trusted, judged without any test dialogues."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import betaincinv

from sokhan.corpus.dialogues import all_turns, sampled
from sokhan.corpus.episodes import read_through
from sokhan.dialogue.turn import Policy
from sokhan.learn.conversation.agreement import Agreement
from sokhan.reuse.method import Known, Method
from sokhan.reuse.replanning import knows_rewards

FOLDS = 4
FEW = 3
UNMOVED = 0.9
_COMPARED_TURNS = 1_000


@dataclass(frozen=True)
class Trust:
    """How far a reused policy can be trusted, judged without any test dialogues."""

    examples: dict[str, int]
    """The example turns that show each new action."""
    coverage: float
    """The share of the source corpus's turns whose set of acts some example has."""
    held_out: float | None
    """Agreement with example dialogues, each predicted without itself."""
    interval: tuple[float, float] | None
    seeks_rewards: bool
    unmoved: float | None = None
    """The share of its choices that stay as they are when every example is given another action."""

    @classmethod
    def of(cls, known: Known, method: Method | None, unmoved: float | None = None) -> Self:
        """`method` is run again a few times, so leave out one that is slow."""
        shown = Counter(turn.action for turn in all_turns(known.examples))
        act_sets = {frozenset(turn.acts) for turn in all_turns(known.examples)}
        coverage = float(np.mean([frozenset(turn.acts) in act_sets for turn in all_turns(known.source)]))
        held_out, interval = None, None
        if method and len(known.examples) > 1:
            held_out, turns = _cross_validated(known, method), shown.total()
            low, high = betaincinv(held_out * turns + 0.5, (1 - held_out) * turns + 0.5, [0.025, 0.975])  # Jeffreys
            interval = (min(float(low), held_out), max(float(high), held_out))
        examples = {action: shown[action] for action in known.actions}
        return cls(examples, coverage, held_out, interval, knows_rewards(known), unmoved)

    def sentences(self) -> list[str]:
        lines = []
        if self.unmoved is not None and self.unmoved >= UNMOVED:
            lines.append(
                f"The examples hardly affect this method's result: with every one of their actions changed, "
                f"{self.unmoved:.0%} of its choices stay the same."
            )
        if self.held_out is not None and self.interval:
            low, high = self.interval
            lines.append(
                f"On example dialogues that were held out in turn, it took the logged action {self.held_out:.0%} "
                f"of the time (95% interval {low:.0%} to {high:.0%})."
            )
            if self.seeks_rewards:
                lines.append("Where it seeks rewards, a different action from the logged one may be as good or better.")
        else:
            lines.append("Nothing was held out to check it on. Run 'sokhan evaluate' on other dialogues.")
        lines.append(f"The examples have the user's acts of {self.coverage:.0%} of the source corpus's turns.")
        if unshown := [action for action, count in self.examples.items() if not count]:
            lines.append(f"No example shows {', '.join(unshown)}, so only the task file speaks for when to use them.")
        if rare := [action for action, count in self.examples.items() if 0 < count < FEW]:
            lines.append(f"Fewer than {FEW} turns show {', '.join(rare)}. More examples of these would help most.")
        return lines


def unmoved(known: Known, method: Method, policy: Policy) -> float | None:
    """`policy` is what the method made of the true examples."""
    if not known.examples or len(known.actions) < 2:
        return None
    other = dict(zip(known.actions, [*known.actions[1:], known.actions[0]], strict=True))
    changed = [
        replace(each, turns=tuple(replace(turn, action=other[turn.action]) for turn in each.turns))
        for each in known.examples
    ]
    dialogues, misled = (
        sampled(known.source, _COMPARED_TURNS, known.seed),
        method(replace(known, examples=changed)).policy,
    )
    before, after = (
        read_through(each, known.task, dialogues).probabilities.argmax(axis=1) for each in (policy, misled)
    )
    return float((before == after).mean())


def _cross_validated(known: Known, method: Method) -> float:
    pairs = Counter[tuple[str, str]]()
    for fold in range(min(FOLDS, len(known.examples))):
        rest = [dialogue for place, dialogue in enumerate(known.examples) if place % FOLDS != fold]
        policy = method(replace(known, examples=rest)).policy
        pairs += Agreement.of(policy, known.task, known.examples[fold::FOLDS]).pairs
    return Agreement(pairs).accuracy()
