"""Hearing a conversation's user, who may say anything: the words, and the acoustic features if the task has them."""

import logging
from contextlib import suppress
from importlib.util import find_spec

from sokhan.errors import InputError
from sokhan.language.shapes import MAX_SENTENCE_CHARACTERS
from sokhan.line.hearing import Guess, Said
from sokhan.speech.asr.acoustics import MODALITY, WIDTH, acoustic_features
from sokhan.speech.asr.recognisers import dictation_for
from sokhan.speech.asr.steering import Steering
from sokhan.speech.sound import Sound
from sokhan.task.conversation import ConversationTask

FAINTEST = 0.3
"""Whisper writes something for any noise, with less confidence than this."""

log = logging.getLogger("sokhan")


class Dictating:
    def __init__(self, task: ConversationTask, model: str | None) -> None:
        self._dictation = dictation_for(task, model)
        self._measures = task.features.get(MODALITY) == WIDTH and find_spec("opensmile") is not None
        if MODALITY in task.features and not self._measures:
            log.warning("Calls will have no acoustic features. They need the extra 'opensmile', which gives %s.", WIDTH)

    def prepare(self, task: str | None, steering: Steering) -> None:
        """It expects nothing in particular."""

    def hear(self, sound: Sound) -> Said:
        if (heard := self._dictation(sound)).confidence < FAINTEST:
            return Said(heard=[])
        features = {}
        with suppress(InputError):  # too short to measure
            features = {MODALITY: list(acoustic_features(sound).values())} if self._measures else {}
        return Said(
            heard=[Guess(text=heard.text[:MAX_SENTENCE_CHARACTERS], confidence=heard.confidence)], features=features
        )
