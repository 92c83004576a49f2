"""From recorded dialogues to the arrays that trackers and policies read. Labels are left behind."""

from collections.abc import Sequence
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Float

from sokhan.corpus.dialogues import Dialogue, Turn, all_turns
from sokhan.corpus.words import reads_words, worded
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.conversation.domain import Conversation, ConversationState, UserTurn, UserTurns
from sokhan.dialogue.episodes import Episodes, replay
from sokhan.dialogue.turn import Decision, Policy, Tracker
from sokhan.errors import InputError
from sokhan.task.conversation import ConversationTask

UNKNOWN_ACTION = -1
_STEPS_AT_ONCE = 16_384


def padded(size: int, least: int = 8) -> int:
    """The next of 8, 12, 16, 24, 32, 48..., so that few shapes are ever compiled."""
    power = 1 << (max(size, least) - 1).bit_length()
    return power * 3 // 4 if power * 3 // 4 >= max(size, least) else power


def tabulate(task: ConversationTask, turns: Sequence[Turn], least_rows: int = 32) -> tuple[Conversation, np.ndarray]:
    """The domain whose table holds these turns, and the row of each. Turns that look the same share a row.

    Acts and modalities that the task lacks are passed over.
    """
    columns = {act: index for index, act in enumerate(task.acts)}
    distinct: dict[tuple[object, ...], tuple[int, Turn]] = {}
    rows = []
    for turn in turns:
        vectors = (turn.features[name].tobytes() if name in turn.features else None for name in task.features)
        looks = (frozenset(columns.keys() & turn.acts), *vectors)
        rows.append(distinct.setdefault(looks, (len(distinct), turn))[0])

    size = padded(len(distinct), least_rows)
    acts = np.zeros((size, len(columns)), bool)
    features = {name: np.zeros((size, width), np.float32) for name, width in task.features.items()}
    present = {name: np.zeros(size, bool) for name in features}
    for row, turn in distinct.values():
        acts[row, [columns[act] for act in turn.acts if act in columns]] = True
        for name in features.keys() & turn.features.keys():
            if len(turn.features[name]) != task.features[name]:
                raise InputError(
                    f"the corpus has {len(turn.features[name])} {name} features a turn, "
                    f"and the task '{task.name}' has {task.features[name]}. Extract them in the same way for both."
                )
            features[name][row], present[name][row] = turn.features[name], True
    table = UserTurns(task.acts, acts, features, present)
    return Conversation(tuple(task.actions), task.max_turns, table), np.array(rows, np.int32)


def to_episodes(task: ConversationTask, dialogues: Sequence[Dialogue]) -> tuple[Conversation, Episodes]:
    """A call for each dialogue, and a step for each turn. An action that the task lacks is `UNKNOWN_ACTION`.

    Steps and calls are padded, the latter with calls of length 0. A missing reward is 0, and every probability 1.
    """
    turns = list(all_turns(dialogues))
    domain, turn_rows = tabulate(task, turns)
    lengths = np.zeros(padded(len(dialogues)), np.int32)
    lengths[: len(dialogues)] = [len(dialogue.turns) for dialogue in dialogues]
    taken = np.arange(padded(int(lengths.max())))[:, None] < lengths

    def laid_out(values: Sequence[float] | np.ndarray, dtype: type) -> np.ndarray:
        grid: np.ndarray = np.zeros(taken.shape, dtype)
        grid.T[taken.T] = values
        return grid

    action_ids = {name: index for index, name in enumerate(task.actions)}
    choices = laid_out([action_ids.get(turn.action, UNKNOWN_ACTION) for turn in turns], np.int32)
    rows, last = laid_out(turn_rows, np.int32), np.arange(len(taken))[:, None] == lengths - 1
    ends = laid_out([turn.action in action_ids and task.actions[turn.action].ends for turn in turns], bool)
    arrays = (choices, taken.astype(np.float32), np.roll(rows, -1, axis=0), last & ends, rows[0], lengths < 0)
    choice, probability, following, ended, first, never = map(jnp.asarray, arrays)
    rewards = jnp.asarray(laid_out([turn.reward or 0 for turn in turns], np.float32))
    decisions, observations = Decision(choice, choice, probability), UserTurn(following, ended)
    return domain, Episodes(decisions, observations, rewards, jnp.asarray(lengths), UserTurn(first, never))


@dataclass(frozen=True)
class PolicyOutputs:
    """What a policy makes of a corpus: a row for each turn, in the order of `all_turns`."""

    states: Float[np.ndarray, "turns units"]
    probabilities: Float[np.ndarray, "turns actions"]


def read_through(policy: Policy, task: ConversationTask, dialogues: Sequence[Dialogue]) -> PolicyOutputs:
    """Replay dialogues, with any actions, through a policy. `task` is the policy's own."""
    if reads_words(policy):
        task, dialogues = worded(task, dialogues)
    longest = max((len(dialogue.turns) for dialogue in dialogues), default=1)
    count = max(8, _STEPS_AT_ONCE // padded(longest))
    states, probabilities = [], []
    for start in range(0, max(len(dialogues), 1), count):
        domain, episodes = to_episodes(task, dialogues[start : start + count])
        vectors, chances = (np.asarray(steps).transpose(2, 0, 1) for steps in _read(domain, policy, episodes))
        taken = np.arange(len(episodes.rewards)) < np.asarray(episodes.length)[:, None]
        states.append(vectors[taken])
        probabilities.append(chances[taken])
    return PolicyOutputs(np.concatenate(states), np.concatenate(probabilities))


@compiled
def _read(domain: Conversation, policy: Policy, episodes: Episodes) -> tuple[jax.Array, jax.Array]:
    def read(state: ConversationState) -> tuple[jax.Array, jax.Array]:
        return state.vector, policy.probabilities(state, domain.allowed(state))

    tracker: Tracker = policy.tracker
    return jax.lax.map(read, replay(domain, tracker, episodes)[0])
