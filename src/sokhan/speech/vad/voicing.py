"""Tells a voice from other sounds: it has a pitch, it keeps changing, and it is more than one or two tones."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d

from sokhan.speech.sound import TELEPHONE_RATE, Sound

STEP = 0.01
WINDOW = 0.04
LAG = 10  # frames: a whole number of cycles of both 50 and 60 Hz hum
EDGE = 3  # frames on either side of a tone, which hold only part of it
ENOUGH, WITHIN = 4, 25  # so many voiced frames among so many are speech
QUIETEST = -66.0  # dB from full scale
CLEAR_PITCH, FAINT_PITCH = 0.7, 0.45  # a faint pitch must also stand above the background
RISE = 6.0  # dB
DYNAMIC_RANGE = 40.0  # dB; what is this far below the voice is its echo or a breath
CONSONANT_RANGE = 22.0  # dB
BACKGROUND_FRAMES = 150
CONSONANT = 0.2  # the seconds that an unvoiced sound can last
TAIL = 0.45  # and that a word can go on after its vowel, as "haft" and "sixth" do

_BIN = 12.5  # Hz
_HERTZ = np.arange(321) * _BIN
_BAND = (_HERTZ >= 90) & (_HERTZ <= 3600)
_PITCH_WEIGHT = _BAND / (1 + (_HERTZ / 1500) ** 4)
_LAGS = slice(18, 125)  # at 8 kHz, pitches from 65 to 440 Hz
_TAPER = np.correlate(np.hanning(320), np.hanning(320), "full")[319:][_LAGS] / np.sum(np.hanning(320) ** 2)


@dataclass(frozen=True)
class Frame:
    pitched: bool  # this frame may be a voice
    loud: bool  # it stands above the background, as a consonant would
    speech: bool  # the frames that ended `LAG` ago are sure to be a voice


class Detector(Protocol):
    """What the endpointer needs: a verdict on each `step` samples of a stream, which are 10 ms."""

    step: int

    def feed(self, samples: np.ndarray) -> list[Frame]: ...


class VoiceDetector:
    """Judges a stream in steps of 10 ms. The rate is 8 kHz or more."""

    def __init__(self, rate: int) -> None:
        self.step = round(STEP * rate)
        self._window = np.hanning(round(WINDOW * rate)).astype(np.float32)
        self._waiting = np.zeros(len(self._window) - self.step, np.float32)
        self._recent: deque[tuple[np.ndarray, float, bool]] = deque(maxlen=LAG)
        self._voiced: deque[bool] = deque(maxlen=WITHIN)
        self._tones = deque([False] * (LAG + EDGE + 1), maxlen=LAG + EDGE + 1)
        self._levels: deque[float] = deque(maxlen=BACKGROUND_FRAMES)
        self._since_silence = BACKGROUND_FRAMES

    def feed(self, samples: np.ndarray) -> list[Frame]:
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        if len(self._waiting) < len(self._window):
            return []
        frames = sliding_window_view(self._waiting, len(self._window))[:: self.step]
        self._waiting = self._waiting[len(frames) * self.step :]
        centred = (frames - frames.mean(axis=1, keepdims=True)) * self._window
        spectra = np.abs(np.fft.rfft(centred, 2 * len(self._window))[:, : len(_HERTZ)]) * _BAND / len(self._window)
        power = spectra**2 + 1e-20
        levels = 10 * np.log10(power.sum(axis=1) / 0.375)  # the window's mean square
        shapes = spectra / np.sqrt(power.sum(axis=1, keepdims=True))
        return list(map(self._judge, shapes, levels.tolist(), _pitch(power).tolist(), _is_tone(power).tolist()))

    def _judge(self, shape: np.ndarray, level: float, pitch: float, tone: bool) -> Frame:
        steady = was_pitched = False
        if len(self._recent) == LAG:
            old_shape, old_level, was_pitched = self._recent[0]
            steady = abs(level - old_level) < 1.5 and float(shape @ old_shape) > 0.93
        pitched = loud = False
        self._since_silence += 1
        if level > QUIETEST:
            self._levels.append(level)
            ranked = sorted(self._levels)
            risen, below_peak = level > ranked[len(ranked) // 8] + RISE, ranked[-1] - level
            # On a line with gaps of pure silence, all that is known as background may be the voice itself.
            loud = risen or (self._since_silence < BACKGROUND_FRAMES and below_peak < CONSONANT_RANGE)
            possible = not tone and not steady and below_peak < DYNAMIC_RANGE
            pitched = possible and pitch > (FAINT_PITCH if risen else CLEAR_PITCH)
        else:
            self._since_silence = 0
        self._recent.append((shape, level, pitched))
        self._tones.append(tone)
        self._voiced.append(was_pitched and not steady and not any(islice(self._tones, 2 * EDGE + 1)))
        return Frame(pitched, loud, self._voiced[-1] and sum(self._voiced) >= ENOUGH)


def frames_of(sound: Sound) -> list[Frame]:
    detector = VoiceDetector(TELEPHONE_RATE)
    samples, gap = sound.at(TELEPHONE_RATE).samples, np.zeros((LAG + WITHIN) * detector.step, np.float32)
    # A first listen finds the background, as a file may begin in the middle of a word.
    detector.feed(np.concatenate([samples[: BACKGROUND_FRAMES * detector.step], gap]))
    return detector.feed(np.concatenate([samples, gap]))


def spoken_part(sound: Sound, margin: float, tail: float = 0.0) -> tuple[Sound, float] | None:
    """From `margin` seconds before the first voice to `tail` after the last; and how long it is without pauses.

    None if nobody speaks.
    """
    frames = frames_of(sound)
    sure = np.flatnonzero([frame.speech for frame in frames]) - LAG
    if not len(sure):
        return None
    pitched = np.flatnonzero([frame.pitched for frame in frames])
    times = pitched[(pitched >= sure[0] - WITHIN) & (pitched <= sure[-1])] * STEP
    start, end = (round(moment * sound.rate) for moment in (times[0] - WINDOW - margin, times[-1] + tail))
    return Sound(sound.samples[max(start, 0) : end], sound.rate), float(np.diff(times).clip(0, CONSONANT).sum())


def _pitch(power: np.ndarray) -> np.ndarray:
    """How periodic each frame is, from 0 to about 1. Flattening the spectrum first keeps a rumble from passing."""
    envelope = uniform_filter1d(power, 33, axis=1).clip(power.max(axis=1, keepdims=True) * 1e-6)
    correlation = np.fft.irfft(power / envelope**0.7 * _PITCH_WEIGHT)
    return np.asarray((correlation[:, _LAGS] / _TAPER**0.6).max(axis=1) / correlation[:, 0])


def _is_tone(power: np.ndarray) -> np.ndarray:
    """Two peaks hold nearly everything, or there is nothing as low as a voice's first harmonics."""
    rest = power
    for _ in range(2):
        rest = rest * (np.abs(_HERTZ - _HERTZ[rest.argmax(axis=1)][:, None]) > 50)
    total = power.sum(axis=1)
    off_keypad = power[:, (_HERTZ < 600) | (_HERTZ > 1750)].sum(axis=1)
    return np.asarray((rest.sum(axis=1) < 0.003 * total) | (off_keypad < 0.01 * total))
