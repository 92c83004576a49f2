"""Carrying a line's conversation policy over to its edited task."""

from dataclasses import replace

import numpy as np

from sokhan.learn.conversation.on_line import LineLearner
from sokhan.learn.learner import Fixed, Learner
from sokhan.reuse.descent import descent
from sokhan.reuse.method import Known
from sokhan.task.conversation import ConversationTask


def carry_conversation(learner: Learner, old: ConversationTask, new: ConversationTask) -> tuple[Learner, list[str]]:
    """With other actions, the policy goes on choosing as it did, and each old action is shared among its heirs."""
    if list(old.actions) == list(new.actions):
        return learner.suited_to(new) if isinstance(learner, LineLearner) else learner, []
    # An action that was there already goes on from itself, whichever earlier one its `parent` still names.
    own = {
        name: each.model_copy(update={"parent": (name,)}) for name, each in new.actions.items() if name in old.actions
    }
    known = Known(
        learner.policy, old, [], [], tuple(new.actions), new.model_copy(update={"actions": new.actions | own})
    )
    parents = descent(known, np.zeros((0, len(old.actions))), np.zeros((0, len(new.actions))))
    carried = replace(LineLearner.over(learner.policy, list(old.actions), new, parents), calls=learner.calls)
    heirs = {
        name: np.array(known.actions)[column > 0.5].tolist()
        for name, column in zip(old.actions, parents.T, strict=True)
    }
    done = [f"{name} became {' and '.join(each) or 'nothing'}." for name, each in heirs.items() if each != [name]]
    kept = carried if isinstance(learner, LineLearner) else Fixed(carried.policy, calls=learner.calls)
    return kept, ["Carried the policy over to the new actions.", *done]
