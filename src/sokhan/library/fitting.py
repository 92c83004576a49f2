"""Learning off line, from a corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sokhan.errors import InputError
from sokhan.inputs import TaskLike, check_output, open_one
from sokhan.learn.conversation.agreement import Agreement
from sokhan.learn.conversation.from_corpus import learn_from_corpus
from sokhan.learn.default import DefaultLearner
from sokhan.learn.evidence import Evidence
from sokhan.learn.fitting import fit_callers
from sokhan.learn.learner import learn_from
from sokhan.learn.learners import new_learner
from sokhan.learn.logs.learning import fit_logs, planned
from sokhan.learn.saving import SavedPolicy, save_policy
from sokhan.learn.search.default import SearchLearner
from sokhan.learn.search.evidence import SearchEvidence
from sokhan.learn.search.habits import fit_manners
from sokhan.library.exported import ExportedCalls, exported_calls, is_an_export
from sokhan.library.opening import CorpusLike, conversation, logged_calls, open_corpus
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask


@dataclass(frozen=True)
class FormFit:
    """A form's policy, planned on what its logged calls show.

    `slots` has the share of each slot's values that were `missed` and heard `wrong`, and `callers` the chance of each
    habit. `rescores` says whether it also learned to rescore N-best lists. `labelled` counts the calls with labels.
    """

    policy: SavedPolicy
    dialogues: int
    labelled: int
    turns: int
    learner: str
    training_joint_accuracy: float | None
    rescores: bool
    slots: dict[str, dict[str, float]]
    callers: dict[str, float]
    notes: list[str]


@dataclass(frozen=True)
class ConversationFit:
    """A conversation's policy, the learner that made it, and the share of its own corpus's actions that it takes."""

    policy: SavedPolicy
    dialogues: int
    turns: int
    actions: list[str]
    learner: str
    training_accuracy: float


def learn_corpus(
    corpus: CorpusLike,
    task: TaskLike | None = None,
    *,
    learner: str = "default",
    output: str | Path | None = None,
    seed: int = 0,
    progress_bar: ProgressBar = no_bar,
) -> FormFit | ConversationFit:
    """Learn a policy from recorded dialogues, and save it in any `output`.

    With no `task`, it is a conversation whose acts and actions are the corpus's. A conversation's `learner` is
    `imitation`, `network`, `planning` or `reinforce`: the default plans where there are rewards, or else imitates.
    A form has only the default, which fits its recogniser's errors and its callers' habits, and plans on them.
    """
    check_output(output, task, corpus)
    declared = open_one(task) if task else None
    fit: FormFit | ConversationFit
    if isinstance(declared, FormTask):
        fit = _fit_form(declared, corpus, learner, seed, progress_bar)
    else:
        fit = _fit_conversation(declared, corpus, learner, seed)
    if output:
        save_policy(output, fit.policy)
    return fit


def _fit_form(task: FormTask, corpus: CorpusLike, learner: str, seed: int, progress_bar: ProgressBar) -> FormFit:
    if learner != "default":
        raise InputError(f"only the learner 'default' learns a form from a corpus, not '{learner}'.")
    dialogues, name = open_corpus(corpus)
    if is_an_export(dialogues):
        return _fit_export(task, exported_calls(task, dialogues, name), progress_bar)
    reader, calls = logged_calls(task, dialogues, name, progress_bar)
    with progress_bar("Fitting", 2) as progress:
        fitted = fit_logs(reader, calls, seed)
        progress(1)
        saved = SavedPolicy(task, planned(reader, fitted))
    return FormFit(
        saved,
        dialogues=len(calls),
        labelled=sum(bool(call.goals) for call in calls),
        turns=sum(len(call.answers) for call in calls),
        learner=learner,
        training_joint_accuracy=fitted.joint_accuracy,
        rescores=fitted.tracker.rescorer is not None,
        **_found(task, fitted.evidence),
        notes=reader.notes,
    )


def _fit_export(task: FormTask, calls: ExportedCalls, progress_bar: ProgressBar) -> FormFit:
    """As the line's own learner would, one call after another."""
    learner = new_learner("default", task)
    with progress_bar("Learning", len(calls.episodes)) as progress:
        for episode in calls.episodes:
            learner = learn_from(learner, calls.domain, episode)
            progress(1)
    assert isinstance(learner, DefaultLearner | SearchLearner)
    saved, turns = SavedPolicy(task, learner.plan(calls.domain)), sum(int(each.length[0]) for each in calls.episodes)  # type: ignore[arg-type]
    about = _found(task, learner.evidence)
    return FormFit(saved, len(calls.episodes), 0, turns, "default", None, False, **about, notes=calls.notes)


def _found(task: FormTask, evidence: Evidence | SearchEvidence) -> dict[str, Any]:
    """A search's slots are all taken to be heard alike."""
    if isinstance(evidence, SearchEvidence):
        rows = dict.fromkeys(task.searched, fit_callers(evidence.hearing).rows[0])
        habits = vars(fit_manners(evidence.habits))
    else:
        model = fit_callers(evidence)
        rows, habits = dict(zip(task.slots, model.rows, strict=False)), vars(model.habits)
    return {
        "slots": {name: {"missed": alone.missed, "wrong": alone.wrong_share} for name, (alone, _) in rows.items()},
        "callers": {name: float(np.mean(chance)) for name, chance in habits.items()},
    }


def _fit_conversation(task: ConversationTask | None, corpus: CorpusLike, learner: str, seed: int) -> ConversationFit:
    dialogues, name = open_corpus(corpus)
    saved, used = learn_from_corpus(dialogues, name, task, learner, seed)
    agreement = Agreement.of(saved.learner.policy, conversation(saved.task, name), dialogues)
    turns = agreement.logged.total()
    return ConversationFit(saved, len(dialogues), turns, list(saved.task.actions), used, agreement.accuracy())
