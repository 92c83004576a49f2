"""The conversation task that a corpus implies."""

from collections import Counter
from collections.abc import Sequence

from pydantic import ValidationError

from sokhan.corpus.dialogues import Dialogue, act_names, action_names, all_turns, feature_widths
from sokhan.errors import InputError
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
