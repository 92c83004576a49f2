"""Corpora and policies, given as files or from memory, each with the name that errors call it by."""

from collections.abc import Sequence
from pathlib import Path

from sokhan.api import PolicyLike
from sokhan.corpus.dialogues import Dialogue, read_corpus
from sokhan.errors import InputError
from sokhan.inputs import name_of
from sokhan.learn.logs.reading import LoggedCall, Reader
from sokhan.learn.saving import SavedPolicy, load_policy
from sokhan.library.progress import ProgressBar
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task
from sokhan.task.search import SearchTask

CorpusLike = Sequence[Dialogue] | str | Path
"""Dialogues, or a corpus file."""


def open_corpus(corpus: CorpusLike, role: str = "corpus", allow_empty: bool = False) -> tuple[list[Dialogue], str]:
    if isinstance(corpus, str | Path):
        return read_corpus(corpus, allow_empty), str(corpus)
    dialogues = [dialogue for dialogue in corpus if dialogue.turns]
    if not dialogues and not allow_empty:
        raise InputError(f"{role}: the corpus has no turns.")
    return dialogues, role


def open_saved(policy: PolicyLike) -> tuple[SavedPolicy, str]:
    return load_policy(policy) if isinstance(policy, str | Path) else policy, name_of(policy, "policy")


def conversation(task: Task, name: str) -> ConversationTask:
    if not isinstance(task, ConversationTask):
        raise InputError(f"{name}: this is for a form, and a corpus of acts and actions is for a conversation.")
    return task


def logged_calls(
    task: FormTask, dialogues: list[Dialogue], name: str, progress_bar: ProgressBar
) -> tuple[Reader, list[LoggedCall]]:
    """A corpus as a form understands it."""
    if task.subtasks:
        raise InputError(f"this policy only chooses among the tasks of '{task.name}'. Give one of those tasks' own.")
    if isinstance(task, SearchTask):
        raise InputError(f"'{task.name}' searches a table. Only its own line's export can teach or test it.")
    reader = Reader(task)
    with progress_bar("Understanding", len(dialogues)) as progress:
        return reader, reader.read(dialogues, name, progress)
