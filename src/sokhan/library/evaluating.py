"""Testing a policy on a corpus."""

from dataclasses import dataclass, replace

from sokhan.api import PolicyLike
from sokhan.corpus.dialogues import act_names
from sokhan.corpus.tasks import check_features
from sokhan.dialogue.turn import Policy
from sokhan.learn.conversation.agreement import Agreement
from sokhan.learn.logs.off_policy import estimate, weigh
from sokhan.learn.logs.scoring import Replayed, score_policy
from sokhan.library.exported import ExportedCalls, exported_calls, is_an_export
from sokhan.library.opening import CorpusLike, logged_calls, open_corpus, open_saved
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.task.conversation import ConversationTask


@dataclass(frozen=True)
class FormEvaluation(Replayed):
    """How a form's policy followed logged calls.

    `joint_accuracy` is the share of labelled turns after which every slot's best value is its label, and None if no
    call is labelled. `accuracy` is the share of turns after which it would do as the logged line did, and
    `known_accuracy` the same where that action is one of the policy's.

    On a line's own export, `score` is what the policy would have scored a call, within the 95% `interval`, beside the
    `logged_score`. They are None if the log cannot tell, and `notes` then says why.
    """

    notes: list[str]
    score: float | None = None
    interval: tuple[float, float] | None = None
    logged_score: float | None = None


@dataclass(frozen=True)
class ConversationEvaluation:
    """How often a conversation's policy takes the logged action.

    `accuracy` counts an action that the policy lacks as a miss, and `known_accuracy` leaves those out. `commonest` is
    the accuracy of always taking the commonest action. `actions` has each logged action's `turns` and `accuracy`.
    """

    accuracy: float
    known_accuracy: float
    commonest: float
    dialogues: int
    turns: int
    actions: dict[str, dict[str, float]]
    unknown_acts: list[str]
    unknown_actions: list[str]


def evaluate(
    policy: PolicyLike, corpus: CorpusLike, *, progress_bar: ProgressBar = no_bar
) -> FormEvaluation | ConversationEvaluation:
    """Count how often a policy takes the action that a corpus logged, and on a form holds the labelled values.

    On a line's own export, also estimate its score. Give it dialogues that the policy did not learn from. Acts
    that the policy never saw are passed over.
    """
    saved, _ = open_saved(policy)
    if isinstance(saved.task, ConversationTask):
        return _on_conversations(saved.learner.policy, saved.task, corpus)
    dialogues, name = open_corpus(corpus)
    if is_an_export(dialogues):
        return _on_an_export(saved.learner.policy, exported_calls(saved.task, dialogues, name))
    reader, calls = logged_calls(saved.task, dialogues, name, progress_bar)
    return FormEvaluation(**vars(score_policy(reader, saved.learner.policy, calls)), notes=reader.notes)


def _on_an_export(policy: Policy, calls: ExportedCalls) -> FormEvaluation:
    weighed = weigh(calls.domain, policy, calls.together, calls.searched)
    found, turns = estimate(calls.domain.form, weighed, calls.versions), int(weighed.decisions.sum())
    if getattr(policy.tracker, "rescorer", None):
        found = replace(
            found, score=None, interval=None, why_not="it rescores hypotheses, which an export does not hold"
        )
    agreed = float(weighed.agreed.sum() / max(turns, 1))
    notes = [*calls.notes, *([f"The log cannot tell its score: {found.why_not}."] if found.why_not else [])]
    scores = found.score, found.interval, float(weighed.score.mean())
    return FormEvaluation(len(calls.episodes), turns, 0, None, {}, agreed, agreed, notes, *scores)


def _on_conversations(policy: Policy, task: ConversationTask, corpus: CorpusLike) -> ConversationEvaluation:
    dialogues, name = open_corpus(corpus)
    check_features(task, dialogues, name)
    agreement = Agreement.of(policy, task, dialogues)
    logged = agreement.logged
    return ConversationEvaluation(
        accuracy=agreement.accuracy(),
        known_accuracy=agreement.accuracy(task.actions),
        commonest=max(logged.values()) / logged.total(),
        dialogues=len(dialogues),
        turns=logged.total(),
        actions={each: {"turns": turns, "accuracy": agreement.accuracy([each])} for each, turns in logged.items()},
        unknown_acts=[act for act in act_names(dialogues) if act not in task.acts],
        unknown_actions=[action for action in logged if action not in task.actions],
    )
