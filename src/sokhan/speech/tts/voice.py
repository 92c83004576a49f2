"""TTS, the line's voice: recordings joined into sentences, with a synthetic voice for whatever is not recorded."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from sokhan.errors import InputError
from sokhan.language.wording.segments import Segment, text_of
from sokhan.speech.own import OwnFunction
from sokhan.speech.sound import Sound
from sokhan.speech.tts.clips import RATE, Clips, levelled, silence
from sokhan.speech.tts.phrasebook import COMMAS, STOPS, Phrasebook, key_of
from sokhan.speech.tts.recordings import Recordings
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.speech.tts.stretches import Stretch, stretches_of
from sokhan.speech.tts.synthesis import load_voice, synthesise
from sokhan.task.form import FormTask

MAX_CHARACTERS = 20_000

_PAUSES = {"": 0.02} | dict.fromkeys(COMMAS, 0.15) | dict.fromkeys(STOPS, 0.3)
_FEW_LETTERS, _SOME_LETTERS, _MANY_LETTERS = 6, 16, 64

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Piece:
    text: str
    sound: Sound


class Voice:
    """Thread-safe. Making one loads the synthetic voice, so a missing engine is reported before any call."""

    def __init__(self, task: FormTask, clips: Clips | None = None) -> None:
        self._phrasebook = Phrasebook(task)
        self._recordings = Recordings(task.speech.recordings, self._phrasebook)
        self._clips = clips or Clips()
        self._edition, self._synthesise = _engine(task)
        if task.speech.recordings and not self._recordings.files:
            log.warning("%s holds none of the task's recordings, so all is synthetic", task.speech.recordings)

    def say(self, segments: Sequence[Segment]) -> Iterator[Piece]:
        """Each piece is made as it is asked for, and ends with its pause. Their texts add up to the segments'."""
        if (length := len(text_of(segments))) > MAX_CHARACTERS:
            raise InputError(f"{length:,} characters in one reply; the limit is {MAX_CHARACTERS:,}")
        stretches = stretches_of(segments, self._phrasebook)
        for number, clause in enumerate(_clauses(stretches)):
            # One voice says all of a clause that is foreign to the task, though some of its words may be recorded.
            known = all(stretch.kind for stretch in clause)
            for part in _parts(clause, opening=not number):
                samples = np.concatenate([silence(0), *self._sounds(part, known), silence(_PAUSES[part[-1].mark])])
                yield Piece("".join(stretch.text for stretch in part), Sound(samples, RATE))

    def warm(self) -> None:
        """Prepares every sentence that holds no value, and the words that the others open with.

        A line's tasks may be many, so their own sentences wait until they are first said.
        """
        for sentence in self._phrasebook.fixed:
            list(self.say([Segment(sentence)]))

    def _sounds(self, part: Sequence[Stretch], known: bool) -> Iterator[np.ndarray]:
        phrases = [phrase for stretch in part for phrase in stretch.phrases]
        clips = [self._recorded(phrase) if known else silence(0) for phrase in phrases]
        public = all(stretch.public for stretch in part)
        for recorded, run in groupby(range(len(phrases)), lambda index: len(clips[index]) > 0):
            indices = list(run)
            if recorded:
                for index in indices:
                    yield clips[index]
                    yield silence(_PAUSES.get(phrases[index][-1], _PAUSES[""]))
            else:
                # A comma keeps the tone up where the sentence goes on.
                mark = part[-1].mark if indices[-1] == len(phrases) - 1 else ""
                yield self._synthetic(" ".join(phrases[index] for index in indices) + (mark or ","), public)

    def _recorded(self, phrase: str) -> np.ndarray:
        """Empty if there is no usable recording."""
        if (key := key_of(phrase)) not in self._recordings.files:
            return silence(0)

        def load() -> np.ndarray:
            try:
                return self._recordings.clip(key)
            except InputError as error:
                # The file's name would give the value away.
                secret = self._phrasebook.phrases[key].private or self._phrasebook.phrases[key].kind == "number"
                log.warning("a recording is unusable: %s", "`sokhan recordings` names it" if secret else error)
                return silence(0)

        return self._clips.get(str(self._recordings.files[key]), load, on_disk=False)

    def _synthetic(self, text: str, public: bool) -> np.ndarray:
        spelt = self._phrasebook.speller.spell(text)
        return self._clips.get(f"{self._edition}\n{spelt}", partial(self._synthesised, spelt), on_disk=public)

    def _synthesised(self, text: str) -> np.ndarray:
        return levelled(self._synthesise(text))


def _engine(task: FormTask) -> tuple[str, Callable[[str], Sound]]:
    """And what its clips are kept under, which changes when its file does."""
    if task.speech.synthesiser:
        own = OwnFunction(task.speech.synthesiser)
        return f"{own.edition} {task.language}", partial(own.say, language=task.language)
    load_voice(voice := task.speech.voice or load_spoken_language(task.language).voice)
    file = Path(voice)
    return f"{voice} {file.stat().st_mtime_ns if file.is_file() else ''}", lambda text: synthesise(text, voice)


def _clauses(stretches: Sequence[Stretch]) -> Iterator[Sequence[Stretch]]:
    start = 0
    for end, stretch in enumerate(stretches, 1):
        if stretch.mark or end == len(stretches):
            yield stretches[start:end]
            start = end


def _parts(clause: Sequence[Stretch], opening: bool) -> Iterator[Sequence[Stretch]]:
    """Each is made in less time than the one before takes to play, and is long enough to keep some melody."""
    if opening:
        clause = [*_weekday_apart(clause[0]), *clause[1:]]
    lengths = [sum(map(len, stretch.phrases)) for stretch in clause]
    start, said, left = 0, 0, sum(lengths)
    for end, stretch in enumerate(clause, 1):
        said, left = said + lengths[end - 1], left - lengths[end - 1]
        if opening and not start:
            long_enough = said >= _FEW_LETTERS and said + left >= _SOME_LETTERS
        else:
            long_enough = said >= (_FEW_LETTERS if stretch.kind == "value" else _MANY_LETTERS) and left >= _SOME_LETTERS
        if long_enough or end == len(clause):
            yield clause[start:end]
            start, said = end, 0


def _weekday_apart(stretch: Stretch) -> list[Stretch]:
    word, space, rest = stretch.text.partition(" ")
    if stretch.kind != "number" or stretch.phrases[0] != word:
        return [stretch]
    return [Stretch(word + space, (word,), "number"), replace(stretch, text=rest, phrases=stretch.phrases[1:])]
