"""Training the recurrent network to take the actions that a corpus took."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array, Float, Int

from sokhan.corpus.dialogues import Dialogue, all_turns
from sokhan.corpus.episodes import to_episodes
from sokhan.corpus.words import worded
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.conversation.domain import Conversation
from sokhan.dialogue.conversation.networks import UNITS, NetworkPolicy, RecurrentTracker
from sokhan.dialogue.conversation.unrolling import unroll
from sokhan.dialogue.episodes import Episodes
from sokhan.learn.conversation.imitation import tuned
from sokhan.task.conversation import ConversationTask

BATCH = 16
STEPS_A_CHECK = 20
MAX_CHECKS = 100
PATIENCE = 3
MAX_HELD_OUT = 128
_OPTIMISER = optax.adam(3e-3)


def imitate_with_network(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> NetworkPolicy:
    """Trains until the loss on held-out dialogues stops falling. A single dialogue has to serve as both."""
    rng = np.random.default_rng(seed)
    if any(turn.text for turn in all_turns(dialogues)) and tuned(task, dialogues, seed).words:
        task, dialogues = worded(task, dialogues)
    domain, episodes = to_episodes(task, dialogues)
    best = policy = NetworkPolicy.fresh(
        rng, RecurrentTracker.fresh(rng, task.acts, task.features, domain.table), len(task.actions)
    )
    order = rng.permutation(len(dialogues))
    held_out = order[: min(max(len(order) // 5, 1), MAX_HELD_OUT)]
    training = order[len(held_out) :] if len(order) > 1 else order
    moments, losses = _OPTIMISER.init(policy), [np.inf]
    while len(losses) <= MAX_CHECKS and len(losses) - np.argmin(losses) <= PATIENCE:
        batches = rng.choice(training, (STEPS_A_CHECK, BATCH))
        policy, moments, loss = _train(policy, moments, domain, episodes, batches, held_out)
        best = policy if loss < min(losses) else best
        losses.append(float(loss))
    return best


@compiled
def _train(
    policy: NetworkPolicy,
    moments: optax.OptState,
    domain: Conversation,
    episodes: Episodes,
    batches: Int[np.ndarray, "steps calls"],
    held_out: Int[np.ndarray, " calls"],
) -> tuple[NetworkPolicy, optax.OptState, Float[Array, ""]]:
    def loss(policy: NetworkPolicy, calls: np.ndarray) -> Array:
        batch = jax.tree.map(lambda leaf: leaf[..., calls], episodes)
        logits = policy.logits(unroll(domain, policy.tracker, batch).reshape(-1, UNITS).T)
        losses = optax.softmax_cross_entropy_with_integer_labels(logits.T, batch.decisions.choice.ravel())
        return jnp.mean(losses, where=batch.taken.ravel())

    def step(carried: tuple, calls: np.ndarray) -> tuple[tuple, None]:
        policy, moments = carried
        changes, moments = _OPTIMISER.update(jax.grad(loss)(policy, calls), moments)
        return (optax.apply_updates(policy, changes), moments), None

    (policy, moments), _ = jax.lax.scan(step, (policy, moments), batches)
    return policy, moments, loss(policy, held_out)
