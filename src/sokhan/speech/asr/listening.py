"""The steps before any search: choosing the model, finding the speech in a sound, and encoding it."""

import numpy as np

from sokhan.errors import InputError
from sokhan.speech.asr.heard_language import load_heard_language
from sokhan.speech.asr.whisper import Tree, load_whisper
from sokhan.speech.sound import Sound
from sokhan.speech.vad.voicing import spoken_part

MAX_SPEECH_SECONDS = 29.0
MARGIN = 0.25  # seconds kept before the voice
PEAK = 0.5


class Acoustics:
    def __init__(self, language: str, model: str | None) -> None:
        self.tuning = tuning = load_heard_language(language)
        common = " ".join(words for words in tuning.usual.get("before", ()) if "<" not in words)
        self.vocabulary = load_whisper(model or tuning.model).vocabulary(
            language, tuning.alphabet, tuning.marks, tuning.pace, common or "1 2 3"
        )

    def listen(self, sound: Sound) -> Tree | None:
        """None if nobody speaks, as Whisper invents words for silence and noise."""
        if not (found := spoken_part(sound, MARGIN, self.tuning.tail)):
            return None
        spoken, seconds = found
        if spoken.seconds > MAX_SPEECH_SECONDS:
            raise InputError(f"{spoken.seconds:.0f} s of speech in one turn; the limit is {MAX_SPEECH_SECONDS:.0f} s.")
        samples = np.pad(
            spoken.samples * (PEAK / np.abs(spoken.samples).max()), (round(self.tuning.lead * spoken.rate), 0)
        )
        audio = self.vocabulary.model.encode(Sound(samples, spoken.rate), self.tuning.pace)
        return Tree(self.vocabulary, audio, seconds)
