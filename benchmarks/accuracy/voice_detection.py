"""Sokhan's voice detector beside Silero's, in the same endpointer, on real digits and on sounds that are no speech.

    python -m benchmarks.accuracy.voice_detection DATA MODEL

MODEL is `silero_vad.onnx`, from the silero-vad wheel. The noise and the music are synthetic. All goes through μ-law.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import typer

from sokhan.pretrained.session import open_session
from sokhan.speech.sound import TELEPHONE_RATE, Sound, read_sound, through_telephone
from sokhan.speech.vad.endpointing import Ended, Endpointer
from sokhan.speech.vad.voicing import Detector, Frame, VoiceDetector
from sokhan.studies.report import markdown_table

WINDOW, CONTEXT, BEGINS, GOES_ON = 256, 32, 0.5, 0.35  # as Silero's own iterator has them at 8 kHz
EACH_NOISE = 20


class Silero:
    def __init__(self, session: Any, rate: int) -> None:
        self.step, self._session, self._rate = rate // 100, session, np.array(rate)
        self._state, self._samples = np.zeros((2, 1, 128), np.float32), np.zeros(CONTEXT, np.float32)
        self._chance, self._fed, self._frames = 0.0, 0, 0

    def feed(self, samples: np.ndarray) -> list[Frame]:
        self._samples, frames = np.concatenate([self._samples, samples], dtype=np.float32), list[Frame]()
        while len(self._samples) >= CONTEXT + WINDOW:
            inputs = {"input": self._samples[None, : CONTEXT + WINDOW], "state": self._state, "sr": self._rate}
            chance, self._state = self._session.run(None, inputs)
            self._samples, self._fed = self._samples[WINDOW:], self._fed + WINDOW
            due, self._frames = self._fed // self.step - self._frames, self._fed // self.step
            frames += [Frame(chance.item() > GOES_ON, False, chance.item() > BEGINS)] * due
        return frames


def speech(files: list[Path], peak: float, noise_below: float, chance: np.random.Generator) -> Iterator[np.ndarray]:
    for file in files:
        word = read_sound(file).at(TELEPHONE_RATE).samples
        word = word * peak / np.abs(word).max()
        line = np.pad(word, TELEPHONE_RATE)
        yield line + chance.normal(0, word.std() * 10 ** (-noise_below / 20), len(line))


def other(kind: str, chance: np.random.Generator) -> Iterator[np.ndarray]:
    times = np.arange(3 * TELEPHONE_RATE) / TELEPHONE_RATE
    for _ in range(EACH_NOISE):
        beat = chance.uniform(0.15, 0.5)
        step, within = (times / beat).astype(int), times % beat
        if kind == "gusts":
            sound = np.convolve(chance.normal(size=len(times)), 0.97 ** np.arange(200), "same") * (step % 2)
        elif kind == "keys":
            pairs = (chance.choice(hertz, 30)[step] for hertz in ([697, 770, 852, 941], [1209, 1336, 1477]))
            sound = sum(np.sin(2 * np.pi * hertz * times) for hertz in pairs) * (within < beat / 2)
        else:  # a plucked tune
            hertz = 220 * 2 ** (chance.integers(12, size=30)[step] / 12)
            sound = sum(np.sin(2 * np.pi * k * hertz * times) / k for k in range(1, 8)) * np.exp(-4 * within)
        yield np.pad(0.3 * sound / np.abs(sound).max(), TELEPHONE_RATE // 2)


def main(data: Path, model: Path) -> None:
    files = sorted((data / "digits").glob("*_0.wav")) + sorted((data / "persian-digits").glob("*_0.flac"))
    chance = np.random.default_rng(0)
    cases = {f"Speech, noise {below} dB below": (1, speech(files, 0.3, below, chance)) for below in (30, 10, 0)}
    cases["Quiet speech, 46 dB below full scale"] = 1, speech(files, 0.005, 20, chance)
    cases |= {f"No speech: {kind}": (0, other(kind, chance)) for kind in ("gusts", "keys", "music")}
    detectors: list[Callable[[int], Detector]] = [VoiceDetector, partial(Silero, open_session(model))]
    rows, spent, seconds = [], np.zeros(2), 0.0
    for name, (utterances, sounds) in cases.items():
        lines = [through_telephone(Sound(each.astype(np.float32), TELEPHONE_RATE)) for each in sounds]
        seconds, right = seconds + sum(line.seconds for line in lines), []
        for place, detector in enumerate(detectors):
            began = time.process_time()
            found = (Endpointer(TELEPHONE_RATE, detector).feed(line.samples) for line in lines)
            right.append(sum(sum(isinstance(event, Ended) for event in each) == utterances for each in found))
            spent[place] += time.process_time() - began
        rows.append([name, len(lines), *right])
    rows.append(["CPU milliseconds a second of sound", "", *(f"{1000 * each / seconds:.1f}" for each in spent)])
    print(markdown_table(["Sound", "Clips", "Sokhan right", "Silero right"], rows))


if __name__ == "__main__":
    typer.run(main)
