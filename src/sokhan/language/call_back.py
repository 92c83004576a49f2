"""Asking for a number to ring back, and hearing it. To the language that is a form with one slot."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.pack import load_language
from sokhan.language.understanding import Scores, Understander, best_answer
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.segments import SystemUtterance, in_turn
from sokhan.language.wording.system_acts import act
from sokhan.task.form import NO_ENCODER, FormTask
from sokhan.task.hand_off import CALL_BACK

_OWN_PROMPTS = ("nobody_in", "opens", "call_back", "hung_up", "not_understood", "so_far", "keypad", "keypad_answer")


def call_back_form(line: FormTask) -> FormTask:
    prompts = load_language(line.language).prompts | {name: given for name, given in line.prompts.items() if given}
    slot = {"kind": "digits", "ask": prompts["ask_call_back"], "confirm": prompts["confirm_call_back"]}
    form = {key: getattr(line, key) for key in ("language", "timezone", "speech")}
    form |= {"name": CALL_BACK, "encoder": NO_ENCODER, "slots": {CALL_BACK: slot}}
    own = {name: given for name, given in line.prompts.items() if name in _OWN_PROMPTS}
    return FormTask.model_validate(form | {"prompts": own})


class CallBackPrompter(Prompter):
    def apology(self, opens: datetime | None) -> SystemUtterance:
        """That nobody is there, and when somebody will be."""
        said = [SystemUtterance(self._word("nobody_in", {}, 0), (act("notify", note="nobody_in"),))]
        if opens:
            when = {"day": self._said("date", opens.date().isoformat()), "time": self._said("time", f"{opens:%H:%M}")}
            told = act("notify", note="opens", value=opens.isoformat(timespec="minutes"))
            said.append(SystemUtterance(self._word("opens", when, 0), (told,)))
        return in_turn(said)


class CallBackScript:
    """It has no policy, so nothing is compiled while the caller waits."""

    def __init__(self, line: FormTask) -> None:
        self.task = call_back_form(line)
        self.prompter = CallBackPrompter(self.task)

    @cached_property
    def understander(self) -> Understander:
        return Understander(self.task)

    def understand(
        self, hypotheses: Sequence[Hypothesis], prompt: Prompt, now: datetime, given: Scores | None = None
    ) -> list[Act]:
        """A no that is also a digit, as in Persian, is a no unless the number has begun."""
        as_an_answer = self.understander.parse(hypotheses, Prompt("confirm"), now, given)
        declines = prompt.note != "so_far" and best_answer(as_an_answer[:1]) == "no"
        return as_an_answer if declines else self.understander.parse(hypotheses, prompt, now, given)
