"""A conversation's policy, ready to take one user's turns as they come."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from sokhan.corpus.dialogues import Dialogue, Turn
from sokhan.corpus.episodes import tabulate
from sokhan.corpus.words import reads_words, worded
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.conversation.domain import Conversation, ConversationState, UserTurn
from sokhan.dialogue.conversation.linear import RefinedPolicy
from sokhan.dialogue.turn import Policy
from sokhan.task.conversation import ConversationTask


class Standing(NamedTuple):
    state: ConversationState
    choice: int
    source: int  # what the policy beneath chose, if this one refines another, and otherwise -1


class Leader:
    """It takes the likeliest action, so a call that is taken up again goes the same way."""

    def __init__(self, task: ConversationTask, policy: Policy) -> None:
        self.task, self.actions, self.reads_words = task, tuple(task.actions), reads_words(policy)
        self._policy = jax.device_put(policy)
        self._wide = worded(task, [Dialogue("", (Turn((), "", "."),))])[0] if self.reads_words else task
        self.opening = self._standing(None, Turn((), ""))
        self.after(self.opening, Turn((), ""))  # compiles it

    def after(self, standing: Standing, heard: Turn) -> Standing:
        return self._standing(standing, worded(self.task, [Dialogue("", (heard,))])[1][0].turns[0])

    def _standing(self, before: Standing | None, heard: Turn) -> Standing:
        taken = np.array([before.choice if before else 0], np.int32)
        state, choice, source = _step(tabulate(self._wide, [heard], 1)[0], self._policy, before and before.state, taken)
        return Standing(state, int(choice), int(source))


@compiled
def _step(
    domain: Conversation, policy: Policy, before: ConversationState | None, taken: np.ndarray
) -> tuple[ConversationState, jax.Array, jax.Array]:
    heard, tracker = UserTurn(jnp.zeros(1, jnp.int32), jnp.zeros(1, bool)), policy.tracker
    state = tracker.open(domain, 1, heard) if before is None else tracker.track(domain, before, taken, heard)
    source = policy.source_chances(state).argmax() if isinstance(policy, RefinedPolicy) else jnp.array(-1)
    return state, policy.probabilities(state, domain.allowed(state)).argmax(), source
