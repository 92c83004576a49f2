"""The paper's protocol: draw k target dialogues, adapt, and test by reward and by act accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import jax
import numpy as np

from sokhan.callers.conversation.caller import Simulator
from sokhan.callers.conversation.synthetic import synthesise
from sokhan.callers.simulation import run_calls
from sokhan.corpus.dialogues import Dialogue, all_turns
from sokhan.corpus.episodes import read_through
from sokhan.dialogue.likeliest import likeliest
from sokhan.dialogue.turn import Policy
from sokhan.learn.conversation.reinforce import Reinforce
from sokhan.learn.practice import practise
from sokhan.reuse.method import Known, Method
from sokhan.studies.timing import cpu_seconds
from sokhan.task.bundled import EXAMPLES
from sokhan.task.conversation import ConversationTask
from sokhan.task.loading import load_any_task

KS = (1, 2, 4, 8, 16)
SOURCE_EPISODES = 20_000
TEST_EPISODES = 1_000
_TEST_ROWS = 192  # one size of table for every test simulator, so that each kind of policy compiles once


def bundled(name: str) -> ConversationTask:
    task = load_any_task(EXAMPLES / name)
    assert isinstance(task, ConversationTask)
    return task


def source_policy(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> Policy:
    users = Simulator.fit(task, dialogues)
    return practise(users.domain, Reinforce.start(users, seed), users.caller, SOURCE_EPISODES, seed).learner.policy


@dataclass(frozen=True)
class Score:
    reward: float  # on the simulator of all target dialogues, as in the paper
    disjoint_reward: float  # on the simulator of those outside the k
    accuracy: float
    seconds: float  # of CPU, compiling included


@dataclass(frozen=True)
class Protocol:
    source_task: ConversationTask
    target_task: ConversationTask
    source: Sequence[Dialogue]
    target: Sequence[Dialogue]
    policy: Policy
    seed: int

    @classmethod
    def prepare(cls, seed: int = 0, development: bool = False, policy: Policy | None = None) -> Self:
        """Make the corpora and train the source policy. Tune only with `development`, whose corpora are others."""
        tasks = bundled("health"), bundled("health-new")
        source, target = (
            synthesise(task, seed=1_000 + 2 * seed + side if development else None) for side, task in enumerate(tasks)
        )
        return cls(*tasks, source, target, policy or source_policy(tasks[0], source, seed), seed)

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator.fit(self.target_task, self.target, _TEST_ROWS)

    def split(self, k: int, draw: int) -> tuple[list[Dialogue], list[Dialogue]]:
        """The k examples, and the other dialogues."""
        order = np.random.default_rng([self.seed, k, draw]).permutation(len(self.target))
        return [self.target[index] for index in order[:k]], [self.target[index] for index in order[k:]]

    def known(self, k: int, draw: int, run: int = 0, rewards: bool = False) -> Known:
        """The tasks come without their recipes, which are the truth about the users."""
        task = self.target_task.without_callers() if rewards else self.target_task.without_rewards()
        seed = int(np.random.SeedSequence([self.seed, k, draw, run]).generate_state(1)[0])
        examples = self.split(k, draw)[0]
        return Known(
            self.policy, self.source_task.without_callers(), self.source, examples, tuple(task.actions), task, seed
        )

    def score(self, method: Method, k: int, draw: int, run: int = 0, rewards: bool = False) -> Score:
        known, others = self.known(k, draw, run, rewards), self.split(k, draw)[1]
        seconds, policy = adapt(method, known)
        # Every method is tested on its likeliest action, so that none gains from having sharper probabilities.
        reward, disjoint_reward = (
            run_calls(test.domain, likeliest(policy), test.caller, TEST_EPISODES, known.seed ^ 1).score
            for test in (self.simulator, Simulator.fit(self.target_task, others, _TEST_ROWS))
        )
        return Score(reward, disjoint_reward, self._accuracy(policy, others), seconds)

    def _accuracy(self, policy: Policy, dialogues: Sequence[Dialogue]) -> float:
        """Any action with the best immediate reward is right. All dialogues are read, which keeps to one shape."""
        task, tested = self.target_task, {dialogue.id for dialogue in dialogues}
        chosen = read_through(policy, task, self.target).probabilities.argmax(axis=1)
        rewards = np.array(
            [[task.reward(name, turn.acts, turn.labels) for name in task.actions] for turn in all_turns(self.target)]
        )
        right = rewards[np.arange(len(chosen)), chosen] == rewards.max(axis=1)
        return float(right[[dialogue.id in tested for dialogue in self.target for _ in dialogue.turns]].mean())


def adapt(method: Method, known: Known) -> tuple[float, Policy]:
    """The CPU seconds that a method takes, and its policy."""
    return cpu_seconds(lambda: jax.block_until_ready(method(known).policy))
