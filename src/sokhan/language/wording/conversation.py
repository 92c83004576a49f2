"""NLG for a conversation, whose actions are worded in its task file."""

from dataclasses import replace

from sokhan.language.acts import Prompt
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.segments import Segment, SystemUtterance
from sokhan.language.wording.system_acts import act, plain_acts
from sokhan.task.conversation_line import ConversationLine


class ConversationPrompter(Prompter):
    def __init__(self, task: ConversationLine) -> None:
        super().__init__(task)
        self._actions = task.conversation.actions

    def _main_sentence(self, prompt: Prompt, variant: int) -> SystemUtterance:
        if prompt.action is None:  # the usual words for having nobody speak of a booking
            return super()._main_sentence(
                replace(prompt, kind="nobody_free") if prompt.kind == "no_person" else prompt, variant
            )
        wordings, ending = (
            self._actions[prompt.action].say,
            plain_acts("farewell") if prompt.kind == "completed" else (),
        )
        return SystemUtterance(
            (Segment(wordings[variant % len(wordings)]),), (act("action", value=prompt.action), *ending)
        )
