"""Making corpora, from outside data or from a task's recipe."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sokhan.corpus import importing
from sokhan.corpus.dialogues import Dialogue, act_names, all_turns, feature_widths, write_corpus
from sokhan.corpus.ontology import logged_values, ontology_values, task_record, task_text
from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.inputs import TaskLike, check_output, check_range, listed, load, name_of
from sokhan.task.conversation import ConversationTask

TEST_SHARE = 0.2


@dataclass(frozen=True)
class ImportedCorpus:
    """Imported dialogues, with notes on what was left out or decided."""

    dialogues: list[Dialogue]
    notes: list[str]
    test: list[Dialogue] = field(default_factory=list)
    """Those that were set aside, and are not among `dialogues`."""

    @property
    def acts(self) -> tuple[str, ...]:
        """The names of the user's acts."""
        return act_names(self.dialogues)

    @property
    def actions(self) -> Counter[str]:
        """The number of turns with each of the system's actions."""
        return Counter(turn.action for turn in all_turns(self.dialogues))

    @property
    def features(self) -> dict[str, int]:
        """The width of each modality's features."""
        return feature_widths(self.dialogues)


def import_corpus(
    format_name: str,
    path: str | Path,
    output: str | Path | None = None,
    *,
    ontology: str | Path | None = None,
    task_out: str | Path | None = None,
    test_out: str | Path | None = None,
    test_share: float | None = None,
    seed: int = 0,
    **options: Any,
) -> ImportedCorpus:
    """Read a file, folder or archive in the format `sgd`, `dstc`, `convlab` or `table`, and write it to any `output`.

    `options` are those of `sokhan import`, with _ for -. One that can be repeated takes a list.
    For `dstc`, `task_out` is a task file to write, with the values in `ontology`, or else those in the logs.
    With `test_out`, a `test_share` of the dialogues, by default a fifth, is written there instead.
    """
    if (ontology or task_out) and format_name != "dstc":
        raise InputError(f"--ontology and --task-out are not options of the format '{format_name}'.")
    check_output(output, path, ontology, options.get("schema"))
    check_output(task_out, path, ontology, output)
    check_output(test_out, path, ontology, output, task_out, options.get("schema"))
    if output and test_share is not None and not test_out:
        raise InputError("--test-share needs --test-out, the file for those dialogues.")
    values = ontology_values(Path(ontology)) if ontology else None
    imported = importing.import_corpus(format_name, path, listed(options.pop("rename", ())), seed, **options)
    dialogues, test = imported.dialogues, list[Dialogue]()
    if test_out or test_share is not None:
        dialogues, test = importing.split(dialogues, TEST_SHARE if test_share is None else test_share, seed)
    if task_out:
        name = Path(output or task_out).name.partition(".")[0] or "line"
        values = logged_values(dialogues) if values is None else values
        task = task_record(name, values, dialogues, Path(ontology or path))
        with write_atomically(task_out) as file:
            file.write(task_text(task).encode())
    if output:
        write_corpus(output, dialogues)
    if test_out:
        write_corpus(test_out, test)
    return ImportedCorpus(dialogues, imported.notes, test)


def synthesise(
    task: TaskLike, output: str | Path | None = None, *, dialogues: int | None = None, seed: int = 0
) -> list[Dialogue]:
    """Make up a corpus by a conversation's recipe, and write it to any `output`.

    `dialogues` is how many, by default the recipe's number. Seed 0 gives the one that its user simulator is fitted to.
    """
    from sokhan.callers.conversation import synthetic  # importing has no use for the simulator

    check_range("dialogues", dialogues, 1)
    check_output(output, task)
    conversation = load(task)
    if not isinstance(conversation, ConversationTask):
        name = name_of(task, conversation.name)
        raise InputError(f"{name}: this task has slots. A synthetic corpus comes from a conversation, such as health.")
    made = synthetic.synthesise(conversation, dialogues, seed or None)
    if output:
        write_corpus(output, made)
    return made
