"""One task's beliefs and decisions so far, between slots' values and the turn's arrays."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, Self

import jax
import numpy as np

from sokhan.call.manager import DialogueManager, Standing
from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.form import NOTHING, Event, FormObservation, FormState, Outcome
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT
from sokhan.dialogue.ranking import weights
from sokhan.dialogue.turn import Decision, Observation
from sokhan.language.acts import Act, Prompt, PromptKind
from sokhan.nbest.conditional import observe_with_needs
from sokhan.nbest.observations import Numbering, number_of, observe
from sokhan.task.slots import SlotValue

MISSES_BEFORE_HELP = 2
"""Turns running with nothing understood, after which the line offers the keypad and says how to leave."""
_weights = compiled(weights)


@dataclass(frozen=True)
class Step:
    decision: Decision
    observation: Observation
    searched: AnyArray = None  # the values that a search's table was then asked for


@dataclass(frozen=True)
class DialogueState:
    manager: DialogueManager
    seed: int
    standing: Standing
    values: Numbering
    steps: tuple[Step, ...] = ()
    last_acts: tuple[Act, ...] = ()

    @property
    def form(self) -> FormState:
        """The beliefs, and the counts of turns and failures."""
        return self.standing[0].form

    @property
    def decision(self) -> Decision:
        return self.standing[1]

    @property
    def action(self) -> Any:
        return self.decision.action

    @property
    def outcome(self) -> str | None:
        outcome = Outcome(self.form.outcome.item())
        return None if outcome == Outcome.OPEN else outcome.name.lower()

    @property
    def struggling(self) -> bool:
        return self.form.failures.item() >= MISSES_BEFORE_HELP

    @cached_property
    def held(self) -> dict[str, SlotValue]:
        """What would be submitted: with defaults, and without slots that were declined or do not apply."""
        return self.named(self.form.best)

    @property
    def given(self) -> dict[str, SlotValue]:
        """What is held, but for defaults."""
        return self.named(np.where(self.form.best == DEFAULT, NOTHING, self.form.best))

    @property
    def checked(self) -> dict[str, SlotValue]:
        return self.named(np.where(self.action.check, self.action.values, NOTHING))

    def beliefs(self) -> dict[str, list[tuple[SlotValue, float]]]:
        """Each slot's candidates with their chances, likeliest first."""
        ranked: dict[str, list[tuple[SlotValue, float]]] = {name: [] for name in self.manager.script.tracked}
        all_chances = np.asarray(_weights(self.manager.pad(self.form)))[..., 0]
        for ids, chances in zip(self.form.candidates.values, all_chances, strict=True):
            for name, value in self.named(np.where(self.form.best == ABSENT, NOTHING, ids)).items():
                ranked[name].append((value, float(chances[list(ranked).index(name)])))
        return {name: sorted(found, key=lambda entry: -entry[1]) for name, found in ranked.items()}

    def named(self, ids: np.ndarray | jax.Array) -> dict[str, SlotValue]:
        """The values behind an id a slot."""
        slots = zip(self.manager.script.tracked.items(), ids.ravel().tolist(), strict=False)
        return {
            name: self.manager.defaults[name] if number == DEFAULT else self.values[slot.kind, number]
            for (name, slot), number in slots
            if number not in (NOTHING, DECLINED, ABSENT)
        }

    def marked(self, mask: np.ndarray | jax.Array) -> tuple[str, ...]:
        return tuple(compress(self.manager.script.tracked, mask.ravel().tolist()))

    def question(self, kinds: Mapping[int, PromptKind]) -> Prompt:
        """The decision as a question about slots. `kinds` names the kinds of action that do not simply ask."""
        kind, ask = kinds.get(self.action.kind.item(), "ask"), self.marked(self.action.ask)
        choices = (self.held[ask[0]], self.named(self.form.second)[ask[0]]) if kind == "choose" else ()
        return Prompt(kind, ask, self.checked, choices)

    def times_asked(self, choice: int | None = None) -> int:
        """How often a decision has been answered, or any has. Asking to hear it again does not count."""
        steps = (step for step in self.steps if choice in (None, step.decision.choice.item()))
        return sum(step.observation.form.event.item() != Event.REPEAT for step in steps)

    def observing(
        self, acts: Sequence[Act], event: Event, number: Callable[[str, Any, Numbering], int] = number_of
    ) -> tuple[Self, FormObservation]:
        """The acts as arrays, and this state with an id for each value that is new in them."""
        values, script = dict(self.values), self.manager.script
        if script.domain.form.needs is None:
            observation = observe(script.tracked, acts, event, values, lambda: self.held, number)
        else:
            observation = observe_with_needs(
                script.task, self.manager.defaults, self.action, acts, event, values, lambda: self.held
            )
        return replace(self, values=values, last_acts=tuple(acts)), observation

    def foreseen(self, observation: Observation) -> Standing:
        draw = random.Random(self.seed * 1000 + len(self.steps)).getrandbits(24) / 2**24
        return self.manager.turn(self.standing, observation, draw)

    def after(self, observation: Observation) -> Self:
        standing = self.foreseen(observation)
        step = Step(
            self.decision, observation, query.values if (query := getattr(standing[0], "query", None)) else None
        )
        return replace(self, standing=standing, steps=(*self.steps, step))

    def deciding(self, choice: int, probability: float = 1.0) -> Self:
        return replace(self, standing=self.manager.instead(self.standing, choice, probability))

    def record(self) -> tuple[Decision, Observation]:
        """Its steps, stacked on a first axis."""
        steps = ((step.decision, step.observation) for step in self.steps)
        return jax.tree.map(lambda *leaves: np.array(leaves), *steps)
