"""What a line prepares once, for a task and for a policy, so that each turn costs little."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import jax
import jax.numpy as jnp
import numpy as np
from jax.tree_util import PyTreeDef

from sokhan.dialogue.axes import AnyArray
from sokhan.dialogue.compiling import compiled, compiled_whole
from sokhan.dialogue.form import NOTHING, Form, FormObservation, FormState, listening
from sokhan.dialogue.packing import Packer
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.turn import Decision, Policy, decide
from sokhan.language.prompts import Prompter
from sokhan.language.understanding import Understander
from sokhan.task.form import FormTask

RANKS = 3
"""How many of a slot's hypotheses in one turn reach the tracker."""

Standing = tuple[FormState, Decision]
"""Where a call stands: its state, and what the line does in it."""


def silence(slots: int) -> FormObservation:
    """An observation of nothing, for the host to fill in."""
    arrays = {
        "values": np.full((RANKS, slots, 1), NOTHING, np.int32),
        "confidences": np.zeros((RANKS, slots, 1), np.float32),
        "denies": np.full((slots, 1), NOTHING, np.int32),
        "answer": np.zeros(1, np.int32),
        "answer_confidence": np.zeros(1, np.float32),
        "event": np.zeros(1, np.int32),
    }
    return FormObservation(**arrays)  # type: ignore[arg-type]


class Script:
    """A task, ready to understand and to speak."""

    def __init__(self, task: FormTask) -> None:
        self.task, self.slots, self.form = task, tuple(task.slots), Form.of(task)
        self.understander, self.prompter = Understander(task), Prompter(task)


class Operator:
    """A script and a policy, ready to take the turns of one call at a time. With no policy it follows the rules."""

    def __init__(self, script: Script, policy: Policy | None = None) -> None:
        self.script, self.policy = script, policy or Rules.usual(script.form)
        self._arrays, structure = jax.tree.flatten(jax.device_put((script.form, self.policy)))
        self._turn = _compiled_turn(structure)
        self.opening: Standing = jax.device_get(_opening(script.form, self.policy))
        self._standings, self._inputs = (
            Packer(self.opening),
            Packer(self._input(self.opening, silence(script.form.slots), 0)),
        )

    def turn(self, standing: Standing, observation: FormObservation, draw: float) -> Standing:
        packed = self._inputs.pack(self._input(standing, observation, draw))
        return self._standings.unpack(np.asarray(self._turn(self._arrays, packed)))

    def instead(self, standing: Standing, choice: int, probability: float) -> Standing:
        """The same state with another decision, as when a stored call is taken up again."""
        state, decision = standing
        if decision.choice.item() == choice:
            return standing
        chosen = jnp.array([choice], jnp.int32)
        return state, jax.device_get(
            replace(
                decision,
                choice=chosen,
                action=_action(self.script.form, state, chosen),
                probability=jnp.array([probability], jnp.float32),
            )
        )

    @staticmethod
    def _input(
        standing: Standing, observation: FormObservation, draw: float
    ) -> tuple[Standing, FormObservation, AnyArray]:
        return standing, observation, np.array([draw], np.float32)


def _before_all(form: Form, policy: Policy) -> Standing:
    state, choice = policy.tracker.start(form, 1), jnp.full(1, listening(form.slots), jnp.int32)
    return state, Decision(choice, form.action(state, choice), jnp.ones(1))


_opening = compiled(_before_all)
_action = compiled(Form.action)


@cache
def _compiled_turn(structure: PyTreeDef) -> Callable[[list[jax.Array], np.ndarray], jax.Array]:
    def turn(arrays: list[jax.Array], packed: np.ndarray) -> jax.Array:
        form, policy = structure.unflatten(arrays)
        example = jax.eval_shape(_before_all, form, policy)
        (state, decision), observation, draw = Packer(Operator._input(example, silence(form.slots), 0)).unpack(packed)
        state = policy.tracker.track(form, state, decision.action, observation)
        return Packer(example).pack((state, decide(form, policy, state, draw)))

    return compiled_whole(turn)
