"""The conversation task that a corpus implies, and whether a corpus fits a task."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from sokhan.corpus.dialogues import Dialogue, act_names, action_names, all_turns, feature_widths
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.task.conversation import ConversationTask, SystemAction
from sokhan.task.wording import problems_in


def task_of(name: str, dialogues: Sequence[Dialogue], actions: Sequence[str] | None = None) -> ConversationTask:
    """Its acts, actions and features are the corpus's. An action ends a call if it is usually a dialogue's last."""
    taken = Counter(turn.action for turn in all_turns(dialogues))
    last = Counter(dialogue.turns[-1].action for dialogue in dialogues)
    try:
        return ConversationTask(
            name=name,
            acts=act_names(dialogues),
            features=feature_widths(dialogues),
            actions={
                action: SystemAction(ends=2 * last[action] > taken[action])
                for action in actions or action_names(dialogues)
            },
            max_turns=max([20, *(len(dialogue.turns) for dialogue in dialogues)]),
        )
    except ValidationError as error:
        raise InputError(f"{name}: {next(problems_in(error, ConversationTask))}") from None


def widened(task: ConversationTask, dialogues: Sequence[Dialogue]) -> ConversationTask:
    """The task, with the acts and modalities that only the corpus names."""
    acts = tuple(dict.fromkeys([*task.acts, *act_names(dialogues)]))
    return task.model_copy(update={"acts": acts, "features": feature_widths(dialogues) | task.features})


def check_corpus(task: ConversationTask, dialogues: Sequence[Dialogue], name: str | Path) -> None:
    check_features(task, dialogues, name)
    for action in action_names(dialogues):
        if action not in task.actions:
            raise InputError(f"{name}: '{action}' is not an action of '{task.name}'. {suggest(action, task.actions)}")


def check_features(task: ConversationTask, dialogues: Sequence[Dialogue], name: str | Path) -> None:
    for modality, width in feature_widths(dialogues).items():
        if task.features.get(modality, width) != width:
            raise InputError(
                f"{name}: a turn has {width} {modality} features, and '{task.name}' takes {task.features[modality]}. "
                "Extract them in the same way for both."
            )
