"""Cutting speech where it falls silent between words."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d

from sokhan.speech.sound import Sound
from sokhan.speech.vad.voicing import STEP, TAIL, frames_of

_LEAST_GAP, _QUIET = 0.1, 0.12  # seconds: with no voice between two words, and over which its quietest is found
_LEAST_VOICED, _RUNNING = 5, 4  # frames


class Burst(NamedTuple):
    sound: Sound  # from the middle of one gap to that of the next
    core: np.ndarray  # its own samples, which are the same however much is said after it


def bursts(sound: Sound) -> list[Burst]:
    frames, step = frames_of(sound), round(STEP * sound.rate)
    pitched, loud = (np.array([getattr(frame, name) for frame in frames]) for name in ("pitched", "loud"))
    voiced = np.flatnonzero(pitched)
    runs = [
        run for run in np.split(voiced, np.flatnonzero(np.diff(voiced) > _RUNNING) + 1) if len(run) >= _LEAST_VOICED
    ]
    power = np.pad(sound.samples, (0, max(len(frames) * step - len(sound.samples), 0)))[: len(frames) * step] ** 2
    level = uniform_filter1d(np.log(power.reshape(-1, step).mean(axis=1) + 1e-10), round(_QUIET / STEP))
    cuts, starts, ends = [0], [run[0] for run in runs[:1]], list[int]()
    for before, after in pairwise(runs):
        gap = slice(before[-1] + 1, after[0])
        if np.count_nonzero(~loud[gap] & ~pitched[gap]) * STEP >= _LEAST_GAP:
            cuts.append(gap.start + int(level[gap].argmin()))
            starts.append(after[0])
            ends.append(before[-1])
    found = []
    for cut, next_cut, start, end in zip(
        cuts, [*cuts[1:], len(frames)], starts, [*ends, *(run[-1] for run in runs[-1:])], strict=False
    ):
        trailing = np.flatnonzero(loud[end : min(end + round(TAIL / STEP), next_cut)])
        core = sound.samples[start * step : (end + trailing.max(initial=0)) * step]
        found.append(Burst(Sound(sound.samples[cut * step : next_cut * step], sound.rate), core))
    return found
