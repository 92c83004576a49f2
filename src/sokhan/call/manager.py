"""What a line prepares once, for a task and for a policy, so that each turn costs little."""

import threading
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.tree_util import PyTreeDef

from sokhan.call.table.catalogue import Catalogue
from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.compiling import Tree, compiled, compiled_whole
from sokhan.dialogue.form import Form
from sokhan.dialogue.packing import Packer
from sokhan.dialogue.padding import PaddingPacker, padded, resized_calls
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.turn import Decision, Observation, Policy, State, decide
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.call_back import CallBackScript
from sokhan.language.search.prompts import prompter_for
from sokhan.language.understanding import Understander
from sokhan.nbest.lessons import Lesson
from sokhan.nbest.rescoring import RescoringUnderstander
from sokhan.nbest.vocabulary import Vocabulary
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot, SlotValue

Standing = tuple[State, Decision]
"""Where a call stands: its state, and what the line does in it."""
LineDomain = Form | Search


class CompiledTask:
    """A task, ready to understand and to speak. `kinds.compile_task` makes one."""

    def __init__(
        self,
        task: FormTask,
        domain: LineDomain,
        rules: Policy,
        open: Callable[["DialogueManager", int, Sequence[Act]], Any],
        tracked: Mapping[str, Slot],
        dated: Mapping[str, Slot],
        catalogue: Catalogue | None = None,
        booking: "DialogueManager | None" = None,
        understander: Understander | None = None,
        compile_subtask: "Callable[[FormTask, Understander], CompiledTask] | None" = None,
        lead: Callable[[Policy | None], Any] | None = None,
    ) -> None:
        self.task, self.slots, self.domain, self.rules = task, tuple(task.slots), domain, rules
        self.open = open  # gives the task's frame, from a seed and what is known already
        self.lead = lead  # prepares a policy that the frame runs itself, as a conversation's does
        self.tracked = tracked  # the slots that the turn's arrays hold
        self.dated = dated  # those that the clock may overtake: a table answers for the times of its own rows
        self.catalogue, self.booking = catalogue, booking
        self.understander, self.prompter = understander or Understander(task), prompter_for(task)
        self.understander.understand([Hypothesis("")], Prompt("read_back"), datetime.now(UTC))  # compiles its rules
        self._compile_subtask, self._compiling = compile_subtask, threading.Lock()
        self.compiled_subtasks: dict[str, CompiledTask] = {}

    def subtask(self, name: str) -> "CompiledTask":
        """One of a line's tasks. Each is compiled when it is first needed."""
        if name not in self.compiled_subtasks:
            with self._compiling:
                if name not in self.compiled_subtasks:
                    assert self._compile_subtask
                    compiled_task = self._compile_subtask(self.task.subtasks[name], self.understander.subtask(name))
                    self.compiled_subtasks = self.compiled_subtasks | {name: compiled_task}
        return self.compiled_subtasks[name]

    @cached_property
    def call_back(self) -> CallBackScript:
        return CallBackScript(self.task)

    @property
    def may_wait(self) -> bool:
        """Whether a turn may have a table's file to read, or a task to compile."""
        ready = self.compiled_subtasks
        outdated = bool(self.catalogue and self.catalogue.outdated)
        return outdated or len(ready) < len(self.task.subtasks) or any(each.may_wait for each in ready.values())


class DialogueManager:
    """A task and a policy, ready to take the turns of one call at a time. With no policy it follows the rules."""

    def __init__(
        self,
        script: CompiledTask,
        policy: Policy | None = None,
        subtask: "Callable[[str], DialogueManager] | None" = None,
        lessons: Sequence[Lesson] = (),
    ) -> None:
        """On a line with several tasks, `subtask` gives each one's manager by name. Without it they follow rules."""
        self.subtask = subtask or cache(lambda name: DialogueManager(script.subtask(name)))
        self.leader: Any = script.lead and script.lead(policy)
        self.script, self.policy = script, script.rules if self.leader else policy or script.rules
        self._domain, policy = padded(script.domain, self.policy)
        self._slots, self._width = script.domain.slots, self._domain.slots
        self._arrays, structure = jax.tree.flatten(jax.device_put((self._domain, policy)))
        self._turn = _compiled_turn(structure)
        self.opening: Standing = self._trim(_opening(self._domain, policy))
        self._standings = self._packer(self.opening)
        self._inputs = self._packer(self._input(self.opening, script.domain.silence(), 0))
        rescorer = getattr(self.policy.tracker, "rescorer", None)  # only a form's tracker has one
        self.rescoring = RescoringUnderstander(script.task, script.understander, rescorer) if rescorer else None
        self.vocabulary = Vocabulary(script.understander, lessons) if lessons else None
        self.now: datetime | None = None
        self._dated = any(slot.kind == "date" and slot.default is not None for slot in script.task.slots.values())

    def at(self, now: datetime | None) -> "DialogueManager":
        """For a task that begins at this moment, from which a date's default is reckoned."""
        if not self._dated:
            return self
        manager = copy(self)
        manager.now = now
        vars(manager).pop("defaults", None)
        return manager

    @cached_property
    def defaults(self) -> dict[str, SlotValue]:
        today = self.script.understander.local(self.now or datetime.now(UTC)).date()
        defaults = {name: slot.default_value(today) for name, slot in self.script.tracked.items()}
        return {name: value for name, value in defaults.items() if value is not None}

    def turn(self, standing: Standing, observation: Observation, draw: float) -> Standing:
        packed = self._inputs.pack(self._input(standing, observation, draw))
        return self._standings.unpack(np.asarray(self._turn(self._arrays, packed)))

    def instead(self, standing: Standing, choice: int, probability: float) -> Standing:
        """The same state with another decision, as when a stored call is taken up again."""
        state, decision = standing
        if decision.choice.item() == choice:
            return standing
        chosen: AnyArray = np.array([choice], np.int32)
        chance: AnyArray = np.array([probability], np.float32)
        decision = replace(decision, choice=chosen, probability=chance)
        wide_state, wide = self.pad((state, decision))
        return state, replace(decision, action=self._trim(_action(self._domain, wide_state, wide.choice)))

    def pad(self, arrays: Tree) -> Tree:
        """A call's arrays, in the shape that the compiled programs take."""
        return resized_calls(arrays, self._slots, self._width)

    def _trim(self, arrays: Tree) -> Tree:
        return resized_calls(jax.device_get(arrays), self._width, self._slots)

    def _packer(self, example: Tree) -> Packer[Tree]:
        return Packer(example) if self._slots == self._width else PaddingPacker(example, self._slots, self._width)

    @staticmethod
    def _input(standing: Standing, observation: Observation, draw: float) -> tuple[Standing, Observation, AnyArray]:
        return standing, observation, np.array([draw], np.float32)


def manager_of(script: CompiledTask, policies: Mapping[str, Policy]) -> DialogueManager:
    """`policies` are by task. One that has none follows the rules."""
    if not script.task.subtasks:
        return DialogueManager(script, policies.get(script.task.name))
    return DialogueManager(
        script, subtask=cache(lambda name: DialogueManager(script.subtask(name), policies.get(name)))
    )


def _before_all(domain: LineDomain, policy: Policy) -> Standing:
    state, choice = policy.tracker.start(domain, 1), jnp.full(1, domain.listening, jnp.int32)
    return state, Decision(choice, domain.action(state, choice), jnp.ones(1))


_opening = compiled(_before_all)
_action = compiled(lambda domain, state, choice: domain.action(state, choice))


@cache
def _compiled_turn(structure: PyTreeDef) -> Callable[[list[jax.Array], np.ndarray], jax.Array]:
    def turn(arrays: list[jax.Array], packed: np.ndarray) -> jax.Array:
        domain, policy = structure.unflatten(arrays)
        example = jax.eval_shape(_before_all, domain, policy)
        (state, decision), observation, draw = Packer(DialogueManager._input(example, domain.silence(), 0)).unpack(
            packed
        )
        state = policy.tracker.track(domain, state, decision.action, observation)
        return Packer(example).pack((state, decide(domain, policy, state, draw)))

    return compiled_whole(turn)
