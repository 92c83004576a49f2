"""What a reuse method is: one function from all that is known to a policy for the new actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np
from jaxtyping import Float

from sokhan.corpus.dialogues import Dialogue, Turn
from sokhan.corpus.tasks import task_of
from sokhan.dialogue.turn import Policy
from sokhan.task.conversation import ConversationTask


@dataclass(frozen=True)
class Known:
    """All that a method may use. Test dialogues are not here, so none can reach a policy."""

    policy: Policy
    source_task: ConversationTask
    source: Sequence[Dialogue]
    examples: Sequence[Dialogue]  # of the target task; there may be none
    actions: tuple[str, ...]  # the target's, in the order of the new policy's action space
    target_task: ConversationTask | None = None
    seed: int = 0

    @cached_property
    def task(self) -> ConversationTask:
        """The task to run and save the new policy with: the target's actions, and both sides' acts and features."""
        shown = task_of(f"{self.source_task.name}-reused", self.examples, self.actions)
        declared = self.target_task or shown
        return declared.model_copy(
            update={
                "actions": {name: declared.actions.get(name, shown.actions[name]) for name in self.actions},
                "acts": tuple(dict.fromkeys([*self.source_task.acts, *declared.acts, *shown.acts])),
                "features": declared.features | self.source_task.features,
            }
        )


@dataclass(frozen=True)
class Reused:
    """What a reuse method gives: a policy for the new actions."""

    policy: Policy
    relation: Float[np.ndarray, "source target"] | None = None
    """P(target action | source action), averaged over states, if the method finds one."""


@runtime_checkable
class Chooser(Protocol):
    """A policy in plain Python. It can be compared, but not saved."""

    def choose(self, earlier: Sequence[Turn], turn: Turn) -> str: ...


Method = Callable[[Known], Reused]
AnyMethod = Callable[[Known], Reused | Chooser]
