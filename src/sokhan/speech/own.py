"""A recogniser or a voice of the user's own. Each is one function, which takes or gives a WAV file's bytes."""

import io
import logging
import math
from datetime import datetime
from pathlib import Path
from typing import Any

from sokhan.errors import InputError
from sokhan.files.functions import Functions, NoAnswer
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.shapes import MAX_SENTENCE_CHARACTERS
from sokhan.language.understanding import MAX_TURN_CHARACTERS, Understander
from sokhan.speech.asr.steering import UNSTEERED, Steering
from sokhan.speech.sound import Sound, decoded, to_wav
from sokhan.speech.vad.voicing import spoken_part
from sokhan.task.form import FormTask
from sokhan.task.speech import OwnSpeech

MOST_GUESSES, MOST_HINTS = 8, 1000
UNRATED, SUREST = 0.95, 0.995  # only what is typed or keyed is certain

log = logging.getLogger("sokhan")


class OwnFunction:
    def __init__(self, named: OwnSpeech) -> None:
        self._named, self._functions = named, Functions()
        self._functions.load(named.function)

    @property
    def edition(self) -> str:
        return f"{self._named.function} {Path(self._named.function.rpartition(':')[0]).stat().st_mtime_ns}"

    def say(self, text: str, language: str) -> Sound:
        try:
            return self._functions.ask(self._named.function, self._named.timeout, text, language, read=_sound)
        except NoAnswer as problem:
            raise InputError(f"the voice {self._named.function} failed: {problem}") from None

    def hear(self, sound: Sound, context: dict[str, Any]) -> list[Hypothesis]:
        """A failure is a turn that was not understood, so the caller still gets the keypad or a person."""
        if not spoken_part(sound, 0):  # recognisers invent words for noise
            return []
        try:
            return self._functions.ask(self._named.function, self._named.timeout, to_wav(sound), context, read=_guesses)
        except NoAnswer as problem:
            log.warning("the recogniser %s failed: %s", self._named.function, problem)
            return []


class OwnRecogniser:
    """It stands where a `Transcriber` does."""

    def __init__(self, task: FormTask, named: OwnSpeech, understander: Understander | None = None) -> None:
        self._task, self._function = task, OwnFunction(named)
        self.understander = understander or Understander(task)

    def prepare(self, task: str | None, steering: Steering = UNSTEERED) -> None:
        """There is nothing to steer."""

    def hear(
        self, sound: Sound, prompt: Prompt | None, started: datetime, steering: Steering = UNSTEERED
    ) -> list[Hypothesis]:
        prompt = prompt or Prompt("ask")
        task = self._task.subtasks[prompt.task] if prompt.task else self._task
        asked = {name: task.slots[name] for name in prompt.ask if name in task.slots}
        listed = [slot for name, slot in asked.items() if name not in task.identifying and not slot.private]
        hints = dict.fromkeys(name for slot in listed for each in slot.values for name in (each.value, *each.aliases))
        context = {"language": task.language, "task": prompt.task, "hints": [*hints][:MOST_HINTS]}
        return self._function.hear(sound, context | {"ask": {name: slot.kind for name, slot in asked.items()}})


def _sound(returned: object) -> Sound:
    if not isinstance(returned, bytes):
        raise NoAnswer(f"it gave {type(returned).__name__}, and not an audio file's bytes")
    try:
        return decoded(io.BytesIO(returned), "its answer")
    except InputError as error:
        raise NoAnswer(str(error)) from None


def _guesses(returned: Any) -> list[Hypothesis]:
    """Confidences that add up to more than 1, as a service's for each alternative do, are scaled down."""
    try:
        pairs = [(returned, UNRATED)] if isinstance(returned, str) else [*(returned or ())]
        guesses = [Hypothesis(text.strip(), float(confidence)) for text, confidence in pairs]
    except (TypeError, ValueError, AttributeError):
        raise NoAnswer("it must give a text, or a list of (text, confidence) pairs") from None
    if not all(0 <= each.confidence <= 1 and len(each.text) <= MAX_SENTENCE_CHARACTERS for each in guesses):
        raise NoAnswer(f"a confidence is from 0 to 1, and a text has at most {MAX_SENTENCE_CHARACTERS:,} characters")
    guesses = sorted((each for each in guesses if each.text), key=lambda each: -each.confidence)[:MOST_GUESSES]
    guesses = guesses[: MAX_TURN_CHARACTERS // max([1, *(len(each.text) for each in guesses)])]
    total = max(math.fsum(each.confidence for each in guesses) / SUREST, 1)
    return [Hypothesis(each.text, each.confidence / total) for each in guesses]
