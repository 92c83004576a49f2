"""What a line says as it takes a number to ring back."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from sokhan.language.acts import Prompt
from sokhan.language.call_back import CallBackPrompter, call_back_form
from sokhan.speech.tts.repertoire import SAMPLES, Repertoire, with_gaps
from sokhan.task.form import FormTask
from sokhan.task.hand_off import CALL_BACK


class CallBackRepertoire(Repertoire):
    def __init__(self, line: FormTask) -> None:
        super().__init__(call_back_form(line))
        self._has_hours = bool(line.hand_off.hours or line.hand_off.closed)

    def sentences(self) -> Iterator[str]:
        prompter, asking, digits = CallBackPrompter(self._task), Prompt("ask", (CALL_BACK,)), SAMPLES["digits"]
        yield with_gaps(prompter.apology(datetime(2000, 1, 1, 11, 11) if self._has_hours else None).segments)
        prompts = (
            replace(asking, keypad=True),
            replace(asking, note="so_far", about=asking.ask, unplaced=(digits,)),
            Prompt("confirm", check={CALL_BACK: digits}, keypad=True),
            Prompt("call_back"),
        )
        for variant in range(self._variants()):
            yield from (with_gaps(prompter.utter(prompt, variant).segments) for prompt in prompts)
