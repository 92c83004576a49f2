"""Finds where a caller starts and stops speaking, in a stream of audio."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sokhan.errors import InputError
from sokhan.speech.sound import MAX_RATE, TELEPHONE_RATE, Sound
from sokhan.speech.vad.voicing import CONSONANT, STEP, TAIL, Detector, Frame, VoiceDetector

PAUSE, PATIENCE = 0.08, 0.55
MAX_UTTERANCE = 15.0
LEAD = 0.6  # kept from before speech was certain
RESUMING = 3  # frames in a row


@dataclass(frozen=True)
class Started:
    pass


@dataclass(frozen=True)
class Paused:
    """The caller may have finished, so recognition can begin."""

    sound: Sound


@dataclass(frozen=True)
class Resumed:
    pass


@dataclass(frozen=True)
class Ended:
    """Straight after a pause, this holds the very same sound."""

    sound: Sound


Event = Started | Paused | Resumed | Ended


class Endpointer:
    """One for each call. Its clock is the audio, so the events do not depend on how that is cut into frames."""

    def __init__(self, rate: int, detector: Callable[[int], Detector] = VoiceDetector) -> None:
        if not TELEPHONE_RATE <= rate <= MAX_RATE:
            raise InputError(f"audio at {rate:,} Hz; the rate must be from {TELEPHONE_RATE:,} to {MAX_RATE:,}.")
        self._rate, self._detector = rate, detector(rate)
        self._unjudged = np.zeros(0, np.float32)
        self._lead: deque[np.ndarray] = deque(maxlen=_frames(LEAD))
        self._utterance: list[np.ndarray] = []
        self._paused: Sound | None = None
        self._run = self._loud_run = self._since_pitch = self._quiet = 0

    @property
    def speaking(self) -> bool:
        return bool(self._utterance)

    def feed(self, samples: np.ndarray) -> list[Event]:
        step = self._detector.step
        frames = self._detector.feed(samples)
        audio = np.concatenate([self._unjudged, samples], dtype=np.float32)
        self._unjudged = audio[len(frames) * step :]
        events = (self._take(frame, audio[index * step : (index + 1) * step]) for index, frame in enumerate(frames))
        return [event for event in events if event]

    def finish(self) -> list[Event]:
        """For when the audio stops coming: ends whatever was being said."""
        return self.feed(np.zeros(round((PATIENCE + LEAD) * self._rate), np.float32))

    def _take(self, frame: Frame, samples: np.ndarray) -> Event | None:
        self._run = self._run + 1 if frame.pitched else 0
        voiced = self._run >= RESUMING or (frame.pitched and not self._paused)
        self._since_pitch = 0 if voiced else self._since_pitch + 1
        self._loud_run = self._loud_run + 1 if frame.loud else 0
        # A last consonant may come after a gap that passed for a pause.
        trailing = self._loud_run >= (RESUMING if self._paused else 1) and self._since_pitch < _frames(TAIL)
        self._quiet = 0 if voiced or trailing else self._quiet + 1
        if not self._utterance:
            self._lead.append(samples)
            if not frame.speech:
                return None
            self._utterance = list(self._lead)
            self._lead.clear()
            return Started()
        self._utterance.append(samples)
        if self._paused and not self._quiet:
            self._paused = None
            return Resumed()
        # A sound just as patience runs out may be the start of another word.
        if self._quiet >= _frames(PATIENCE + CONSONANT * frame.loud) or len(self._utterance) >= _frames(MAX_UTTERANCE):
            sound = self._paused or self._sound()
            if self._paused:  # the next word's first consonant may be here already
                self._lead.extend(self._utterance[-min(self._quiet, _frames(CONSONANT)) :])
            self._utterance, self._paused = [], None
            return Ended(sound)
        if not self._paused and self._quiet >= _frames(PAUSE):
            self._paused = self._sound()
            return Paused(self._paused)
        return None

    def _sound(self) -> Sound:
        return Sound(np.concatenate(self._utterance), self._rate)


def _frames(seconds: float) -> int:
    return round(seconds / STEP)
