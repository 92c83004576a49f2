"""Policy reuse: carrying a policy over to new actions or slots."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from sokhan.api import PolicyLike, open_environment
from sokhan.callers.conversation.synthetic import corpus_of
from sokhan.corpus.dialogues import action_names
from sokhan.corpus.tasks import check_corpus, check_features
from sokhan.errors import InputError
from sokhan.inputs import TaskLike, check_output, load, name_of
from sokhan.learn.learner import Fixed
from sokhan.learn.saving import SavedPolicy, save_policy
from sokhan.library.opening import CorpusLike, conversation, open_corpus, open_saved
from sokhan.reuse.forms import carry_over
from sokhan.reuse.method import Known, Method
from sokhan.reuse.methods import find_method, run_method
from sokhan.reuse.trust import Trust, unmoved
from sokhan.task.form import FormTask

_QUICK_METHODS = ("default", "clone")

Made = TypeVar("Made")


@dataclass(frozen=True)
class FormReuse:
    """A policy carried over to a form or a search with other slots, and what was changed, in words."""

    policy: SavedPolicy
    changes: list[str]


@dataclass(frozen=True)
class ConversationReuse:
    """A policy carried over to new actions from `dialogues` examples, and how far to trust it.

    If the method finds one, `relation[old][new]` is the share of an old action that became a new one, and `heat_map` is
    where that was drawn.
    """

    policy: SavedPolicy
    method: str
    dialogues: int
    actions: tuple[str, ...]
    relation: dict[str, dict[str, float]] | None
    heat_map: Path | None
    trust: Trust


def reuse(
    policy: PolicyLike,
    *,
    source: CorpusLike | None = None,
    target: CorpusLike | None = None,
    task: TaskLike | None = None,
    method: str | Method = "default",
    output: str | Path | None = None,
    heat_map: str | Path | None = None,
    check: bool | None = None,
    seed: int = 0,
) -> FormReuse | ConversationReuse:
    """Carry a policy over to new actions, or to a form or a search with other slots, and save it in any `output`.

    A policy for slots needs only the new `task`, which for one of a line's is like `coach:book`.
    One for a conversation needs `source`, dialogues with its own actions, unless its task has a corpus; and `target`,
    a few examples with the new actions, or the new `task`, or both.

    `method` is a name, FILE.py:FUNCTION, or a function from `Known` to `Reused`. `heat_map` is a PNG file for the
    relation that it finds, by default `output` with .png added. `check` runs the method again with examples held out,
    which by default is done for `default` and `clone`. Unless it is false, any method is run once more, to see whether
    the examples affect it.
    """
    check_output(output, source, target, task)
    saved, name = open_saved(policy)
    if isinstance(saved.task, FormTask):
        if not task or method != "default":
            raise InputError(f"{name}: a policy for slots carries over by the default method, to the task in --task.")
        return _reuse_form(saved, task, output, bool(source or target))

    check_output(heat_map, policy, output, source, target, task)
    label, function = named_method(method)
    known = _known(saved, name, source, target, task, seed)
    reused = run_method(function, known, label)
    carried = SavedPolicy(known.task, Fixed(reused.policy))
    if output:
        save_policy(output, carried)
    holding_out = function if check or (check is None and method in _QUICK_METHODS) else None
    trust = Trust.of(known, holding_out, None if check is False else unmoved(known, function, reused.policy))
    relation, picture = None, None
    if reused.relation is not None:
        rows = zip(known.source_task.actions, reused.relation.tolist(), strict=True)
        relation = {old: dict(zip(known.actions, row, strict=True)) for old, row in rows}
        if heat_map or output:
            _draw(reused.relation, known, picture := Path(heat_map or f"{output}.png"))
    return ConversationReuse(carried, label, len(known.examples), known.actions, relation, picture, trust)


def named_method(method: str | Callable[[Known], Made]) -> tuple[str, Method | Callable[[Known], Made]]:
    if isinstance(method, str):
        return method, find_method(method)
    return getattr(method, "__name__", type(method).__name__), method


def _reuse_form(saved: SavedPolicy, task: TaskLike, output: str | Path | None, given_dialogues: bool) -> FormReuse:
    environment = open_environment(task)
    if not isinstance(environment.task, FormTask):
        name = name_of(task, environment.task.name)
        raise InputError(f"{name}: this task is a conversation, and the policy is for one with slots.")
    carried, changes = carry_over(saved, environment.task, environment.domain)
    if given_dialogues:
        changes.append("--source and --target were not read: this kind of policy carries over without dialogues.")
    if output:
        save_policy(output, carried)
    return FormReuse(carried, changes)


def _known(
    saved: SavedPolicy,
    name: str,
    source: CorpusLike | None,
    target: CorpusLike | None,
    task: TaskLike | None,
    seed: int,
) -> Known:
    old, new = conversation(saved.task, name), conversation(load(task), name_of(task, "task")) if task else None
    if source is None and not (old.callers.corpus or old.callers.synthetic):
        raise InputError(f"{name}: name the corpus that this policy learned from, with --source.")
    if target is None and not new:
        raise InputError("nothing says what the new actions are. Give examples with --target, or a task with --task.")
    corpus, source_name = (corpus_of(old), name) if source is None else open_corpus(source, "source")
    examples, target_name = ([], name) if target is None else open_corpus(target, "target", allow_empty=bool(new))
    check_corpus(old, corpus, source_name)
    check_features(old, examples, target_name)
    if new:
        check_corpus(new, examples, target_name)
    actions = tuple(new.actions) if new else action_names(examples)
    return Known(saved.learner.policy, old, corpus, examples, actions, new, seed)


def _draw(relation: np.ndarray, known: Known, picture: Path) -> None:
    from sokhan.reuse.heat_map import heat_map  # Matplotlib is slow to import
    from sokhan.studies.report import save_figure

    save_figure(heat_map(relation, list(known.source_task.actions), known.actions), picture)
