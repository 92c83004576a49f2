"""A search's policy in words: what it does in calls with the task's simulated callers."""

import jax.numpy as jnp
import numpy as np

from sokhan.callers.rollout import Caller, record_calls
from sokhan.dialogue.likeliest import likeliest
from sokhan.dialogue.search.domain import Search, SearchKind, action_index
from sokhan.dialogue.turn import Policy
from sokhan.learn.habits import Habit
from sokhan.task.search import SearchTask

_CALLS = 256
_SLOT_MOVES = {SearchKind.ASK: "asks for", SearchKind.CONFIRM: "confirms", SearchKind.CHOOSE: "offers a choice of"}
_CALL_MOVES = {
    SearchKind.OFFER: "offers",
    SearchKind.ALTERNATIVE: "alternatives",
    SearchKind.ANSWER: "answers",
    SearchKind.OPEN: "open questions",
}


def describe_search(task: SearchTask, domain: Search, policy: Policy, caller: Caller) -> list[Habit]:
    episodes, _ = record_calls(domain, likeliest(policy), caller, jnp.uint32(0), jnp.arange(_CALLS))
    choices = np.asarray(episodes.decisions.choice)[np.asarray(episodes.taken)]

    def times(move: SearchKind, slot: int = 0) -> int:
        return round(100 * np.count_nonzero(choices == action_index(move, domain.slots, slot)) / _CALLS)

    habits = [Habit("In 100 calls, taking its likeliest actions:", "heading")]
    for move, verb in _SLOT_MOVES.items():
        counted = sorted(
            ((name, times(move, slot)) for slot, name in enumerate(task.searched)), key=lambda pair: -pair[1]
        )
        if counts := {name: count for name, count in counted if count}:
            listed = ", ".join(f"{name.replace('_', ' ')} ({count})" for name, count in counts.items())
            habits.append(Habit(f"It {verb} {listed}.", f"times_{move.name.lower()}", figures={"counts": counts}))
    given = ", ".join(f"{times(move)} {noun}" for move, noun in _CALL_MOVES.items())
    counts = {move.name.lower(): times(move) for move in _CALL_MOVES}
    return [*habits, Habit(f"It gives {given}.", "times_given", figures={"counts": counts})]
