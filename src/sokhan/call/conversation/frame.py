"""The frame that holds a conversation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from sokhan.call.conversation.leader import Leader, Standing
from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Done, Frame, Interruption, ending
from sokhan.call.manager import DialogueManager
from sokhan.corpus.dialogues import Turn
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.task.conversation_line import ACT_SLOT, MOST_MISSES
from sokhan.task.slots import SlotValue

_SURE_REQUEST = 0.5


class Step(NamedTuple):
    reply: int  # the number of the one that took the action
    act: str | None  # of the user's that it answered. The first answers none
    action: str
    source: int


@dataclass(frozen=True)
class ConversationFrame(Frame):
    idle: DialogueState  # of the slot `act`, which is never filled
    leader: Leader
    standing: Standing
    steps: tuple[Step, ...]
    replies: int = 1
    misses: int = 0  # running
    heard: tuple[Act, ...] = ()

    @classmethod
    def open(cls, manager: DialogueManager, seed: int, known: Sequence[Act]) -> Self:
        leader: Leader = manager.leader
        first = Step(1, None, leader.actions[leader.opening.choice], leader.opening.source)
        return cls(DialogueState(manager, seed, manager.opening, {}), leader, leader.opening, (first,))

    def take(self, acts: Sequence[Act]) -> Frame:
        frame, heard = replace(self, replies=self.replies + 1), tuple(act for act in acts if act.kind == "inform")
        asked = {act.kind for act in leading_acts(acts) if act.confidence >= _SURE_REQUEST}
        if not asked.isdisjoint(("person", "bye")):
            return frame.end("hand_off" if "person" in asked else "leave")
        if "repeat" in asked or not heard:
            return replace(frame, misses=0 if "repeat" in asked else self.misses + 1, heard=())
        if len(self.steps) >= self.leader.task.max_turns:
            return frame.finished(ending("failed", {}))
        act = str(max(heard, key=lambda each: each.confidence).value)
        text = next((str(each.value) for each in acts if each.kind == "words"), None)
        features = {str(each.slot): np.array(each.value, np.float32) for each in acts if each.kind == "features"}
        standing = self.leader.after(self.standing, Turn((act,), "", text, features=features))
        step = Step(frame.replies, act, self.leader.actions[standing.choice], standing.source)
        return replace(frame, standing=standing, steps=(*self.steps, step), misses=0, heard=heard)

    def end(self, how: Interruption) -> Self:
        return self.finished(ending("handed_off" if how == "hand_off" else "hung_up", {}))

    def evidence(self, text: str | None, features: Mapping[str, Any]) -> list[Act]:
        widths = self.leader.task.features
        for name, numbers in features.items():
            if name not in widths:
                raise InputError(
                    f"the task has no '{name}' features. {suggest(name, widths) if widths else ''}".strip()
                )
            if len(numbers) != widths[name]:
                raise InputError(f"the task takes {widths[name]} {name} features, not {len(numbers)}")
        words = [Act("words", None, text, 0)] if text and self.leader.reads_words else []
        return [*words, *(Act("features", name, tuple(numbers), 0) for name, numbers in features.items())]

    @property
    def dialogue(self) -> DialogueState:
        return self.idle

    def beliefs(self) -> dict[str, list[tuple[SlotValue, float]]]:
        return {ACT_SLOT: [(str(act.value), act.confidence) for act in self.heard]}

    @property
    def variant(self) -> int:
        return sum(step.action == self.steps[-1].action for step in self.steps[:-1])

    def action_name(self, prompt: Prompt) -> str:
        return self.steps[-1].action

    def _next(self) -> Prompt | Done:
        if self.leader.task.actions[action := self.steps[-1].action].ends:
            return Done("completed", Prompt("completed", action=action), {"action": action})
        if self.misses >= MOST_MISSES:
            return ending("failed", {})
        return Prompt("ask", (ACT_SLOT,), note="not_understood" if self.misses else None, action=action)
