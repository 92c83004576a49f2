"""A synthetic caller to a line with several tasks, who asks for one of them and then for nothing else."""

import random
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sokhan.language.marking import read_marked
from sokhan.speech.sound import Sound
from sokhan.speech.tts.caller import SyntheticCaller, Utterance
from sokhan.speech.tts.search_caller import caller_for
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.task.line import TASK_SLOT, LineTask
from sokhan.task.slots import SlotValue


class SyntheticLineCaller:
    """Within the task that it wants, and any that this leads into, it is that task's own caller."""

    def __init__(
        self, line: LineTask, seed: int, started: datetime, voices: Sequence[str] = (), wanted: str | None = None
    ) -> None:
        self._random, self._wordings = random.Random(f"wish {seed}"), load_spoken_language(line.language).callers
        self.wanted = [wanted or self._random.choice(line.offered)]
        while (following := line.tasks[self.wanted[-1]].then) and following not in self.wanted:
            self.wanted.append(following)
        self._caller_to = cache(lambda name: caller_for(line.tasks[name], seed, started, voices))
        self._caller: SyntheticCaller = self._caller_to(self.wanted[0])
        self.voice, self.goal = self._caller.voice, {TASK_SLOT: self.wanted[0], **self._caller.goal}
        task, self._is_over = line.tasks[self.wanted[0]], False
        # An example's values are not this caller's.
        self._wishes = [plain for plain, marks in map(read_marked, task.examples) if not marks]
        self._wishes.append(task.description or task.name.replace("_", " "))

    def answer(self, reply: Mapping[str, Any]) -> Utterance:
        """`task` and `finished` are read too."""
        self._is_over |= bool(reply["finished"]) and reply["finished"]["task"] in self.wanted
        if reply["task"] in self.wanted:
            self._caller = self._caller_to(reply["task"])
            return self._caller.answer(reply)
        if self._is_over and not reply["task"]:
            return Utterance(self._random.choice(self._wordings.goodbye))
        if reply["check"].get(TASK_SLOT) == self.wanted[0]:
            return Utterance(self._random.choice(self._wordings.agree), answer="yes")
        return Utterance(self._random.choice(self._wishes), {TASK_SLOT: self.wanted[0]})

    def knows(self, values: Mapping[str, SlotValue]) -> None:
        """It gives these where its task has their slots, as a caller does who rings about a booking."""
        goal = self._caller_to(self.wanted[0]).goal
        goal |= {slot: value for slot, value in values.items() if slot in goal}
        self.goal |= goal

    def accepts(self, slot: str, value: SlotValue) -> bool:
        return value == self.wanted[0] if slot == TASK_SLOT else self._caller.accepts(slot, value)

    def is_served_in(self, task: str, result: Mapping[str, Any]) -> bool:
        return task in self.wanted and self._caller_to(task).is_served_by(result)

    def speak(self, text: str) -> Sound:
        return self._caller.speak(text)
