"""Learning a conversation policy from recorded dialogues."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sokhan.callers.conversation.caller import Simulator
from sokhan.corpus.dialogues import Dialogue
from sokhan.corpus.tasks import check_corpus, task_of, widened
from sokhan.dialogue.turn import Policy
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.conversation.imitation import imitate, tuned
from sokhan.learn.conversation.lookahead import can_plan, plan_from_corpus
from sokhan.learn.conversation.network_imitation import imitate_with_network
from sokhan.learn.conversation.reinforce import Reinforce
from sokhan.learn.learner import Fixed
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy
from sokhan.task.conversation import ConversationTask

EPISODES = 10_000


def _by_imitation(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> Policy:
    return imitate(task, dialogues, tuned(task, dialogues, seed))


def _by_planning(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> Policy:
    if not can_plan(task, dialogues):
        raise InputError(f"{task.name}: planning needs rewards, and neither a task nor the corpus has any that differ.")
    return plan_from_corpus(task, dialogues)


def _by_reinforce(task: ConversationTask, dialogues: Sequence[Dialogue], seed: int) -> Policy:
    simulator = Simulator.fit(task, dialogues)
    return practise(simulator.domain, Reinforce.start(simulator, seed), simulator.caller, EPISODES, seed).learner.policy


CORPUS_LEARNERS: dict[str, Callable[[ConversationTask, Sequence[Dialogue], int], Policy]] = {
    "imitation": _by_imitation,
    "network": imitate_with_network,
    "planning": _by_planning,
    "reinforce": _by_reinforce,
}


def learn_from_corpus(
    dialogues: Sequence[Dialogue],
    name: str | Path,
    task: ConversationTask | None = None,
    learner: str = "default",
    seed: int = 0,
) -> tuple[SavedPolicy, str]:
    """The policy, and the learner that made it. The default plans where there are rewards, and otherwise imitates."""
    if task:
        check_corpus(task, dialogues, name)
    shown = widened(task, dialogues) if task else task_of(Path(name).name.partition(".")[0] or "corpus", dialogues)
    if learner == "default":
        learner = "planning" if can_plan(shown, dialogues) else "imitation"
    if learner not in CORPUS_LEARNERS:
        raise InputError(f"no learner '{learner}' takes a corpus. {suggest(learner, ['default', *CORPUS_LEARNERS])}")
    return SavedPolicy(shown, Fixed(CORPUS_LEARNERS[learner](shown, dialogues, seed))), learner
