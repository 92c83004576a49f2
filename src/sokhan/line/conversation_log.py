"""A conversation in the learner's log: the names of its acts and actions, and nothing that the caller said."""

from dataclasses import replace
from typing import Any

from sokhan.call.conversation.frame import ConversationFrame, Step
from sokhan.learn.conversation.on_line import LineLearner
from sokhan.learn.learner import Learner
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import Rewards

KIND = "conversation"

Logged = dict[str, Any]
"""`steps` has each `Step`. A rating or a verdict adds `worth`, and the operator `corrected`, actions by reply number.
A correction is also logged on its own, with `corrects`, and with the right action in the last of its steps."""


def is_conversation(logged: Logged) -> bool:
    return logged.get("task") == KIND


def logged_conversation(frame: ConversationFrame) -> Logged:
    return {"task": KIND, "steps": [*map(list, frame.steps)], "missed": frame.replies > len(frame.steps)}


def steps_of(logged: Logged) -> list[Step]:
    return [Step(*each) for each in logged["steps"]]


def score_by_worth(logged: Logged) -> float:
    return float(Rewards().success * logged.get("worth", 0))


def taught_conversation(learner: Learner, task: ConversationTask, logged: Logged, is_a_call: bool) -> Learner:
    steps = steps_of(logged)
    choices = [(step.act, step.action) for step in steps]
    if isinstance(learner, LineLearner) and "corrects" in logged:
        return learner.after_correction(task, logged["corrects"], choices, steps[-1].source)
    if isinstance(learner, LineLearner) and "worth" in logged:
        learner = learner.after_rating(task, choices, logged["worth"])
    return replace(learner, calls=learner.calls + int(is_a_call and "corrects" not in logged))
