"""A study's caller who speaks in text, so that each turn is understood and worded as on a served line."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Protocol, runtime_checkable

import numpy as np

from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.call.stand_in import MOST_EXCHANGES, past_the_backend
from sokhan.callers.simulation import Summary
from sokhan.dialogue.likeliest import likeliest
from sokhan.dialogue.turn import Policy
from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis
from sokhan.learn.learner import Fixed, Learner, learn_from
from sokhan.line.replies import Reply, reply_to
from sokhan.studies.protocol import Seeds
from sokhan.task.conversation_line import as_served
from sokhan.task.kinds import Task
from sokhan.task.search import SearchTask

NOW = datetime(2030, 1, 7, 9, tzinfo=UTC)
"""On the callers' calendar, unless they have a `now` of their own."""


@runtime_checkable
class TextCaller(Protocol):
    def start(self, rng: np.random.Generator) -> Any: ...

    def answer(self, state: Any, reply: Reply, rng: np.random.Generator) -> str | Sequence[Hypothesis] | None: ...

    def judge(self, state: Any, result: dict[str, Any]) -> bool: ...


class TextCalls:
    """As `protocol.train` and `protocol.score`, a call at a time."""

    def __init__(self, task: Task, caller: TextCaller, name: str) -> None:
        self.task, self.caller, self.name = as_served(task).alone(), caller, name
        self.script = compile_task(self.task)

    def train(self, learner: Learner, stops: Sequence[int], seed: int) -> Iterator[Learner]:
        for before, stop in zip([0, *stops], stops, strict=False):
            for number in range(before, before if isinstance(learner, Fixed) else stop):
                if self.script.lead:
                    raise InputError(f"{self.name}: a conversation does not train on text. Put it in 'test_callers'")
                call, _ = self._ring(DialogueManager(self.script, learner.policy), Seeds.of(seed).training, number)
                learner = learn_from(learner, self.script.domain, call.episode())
            yield learner

    def score(self, policy: Policy, calls: int, seed: int) -> Summary:
        manager, rewards = DialogueManager(self.script, likeliest(policy)), self.task.rewards
        turns = right = wrong = 0
        for number in range(calls):
            call, state = self._ring(manager, Seeds.of(seed).test, number)
            is_right = call.result is not None and bool(self.caller.judge(state, reply_to("", 0, call)["result"]))
            turns, right, wrong = (
                turns + call.turns,
                right + is_right,
                wrong + (call.result is not None and not is_right),
            )
        paid = turns * rewards.turn + right * rewards.success
        # As in simulation, a search's caller who leaves with the wrong row has only failed.
        paid += 0 if isinstance(self.task, SearchTask) else wrong * rewards.wrong
        return Summary(calls, turns, right / calls, paid / calls)

    def _ring(self, manager: DialogueManager, seed: int, number: int) -> tuple[Call, Any]:
        rng = np.random.default_rng([seed, number])
        call = past_the_backend(Call.start(manager, getattr(self.caller, "now", NOW), int(rng.integers(2**31))))
        state, exchanges = self.caller.start(rng), 0
        while not call.done:
            exchanges += 1
            said = self.caller.answer(state, reply_to(str(number), exchanges, call), rng)
            if not (said is None or isinstance(said, str) or _is_ranked(said)):
                raise InputError(f"{self.name}: answer gives text, a list of sokhan.Hypothesis or None, not {said!r}")
            call = past_the_backend(call.hang_up() if said is None or exchanges > MOST_EXCHANGES else call.hear(said))
        return call, state


def _is_ranked(said: object) -> bool:
    return isinstance(said, list | tuple) and all(isinstance(each, Hypothesis) for each in said)
