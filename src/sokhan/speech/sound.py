"""Audio in memory, and its files and wire encodings."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sokhan.errors import InputError, needs_extra
from sokhan.files.writing import write_atomically

with needs_extra("speech", "audio"):
    import soundfile
    import soxr

TELEPHONE_RATE = 8000
MIN_RATE, MAX_RATE = 4000, 384_000
MAX_CHANNELS = 64
MAX_FILE_SECONDS = 120.0
_FULL_SCALE = 32768


@dataclass(frozen=True, eq=False)
class Sound:
    """Mono float32 samples from -1 to 1."""

    samples: np.ndarray
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> "Sound":
        if rate == self.rate:
            return self
        return Sound(soxr.resample(self.samples, self.rate, rate).clip(-1, 1), rate)


def read_sound(path: str | Path, start: float = 0.0, end: float | None = None) -> Sound:
    """A WAV, FLAC, Ogg, MP3 or AIFF file, or its stretch between two times in seconds, with its channels mixed."""
    if not Path(path).is_file():
        raise InputError(f"{path}: {'this is not an ordinary file' if Path(path).exists() else 'no such file'}.")
    try:
        with Path(path).open("rb") as raw:
            return decoded(raw.fileno(), path, start, end)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None


def decoded(source: int | io.BytesIO, name: object, start: float = 0.0, end: float | None = None) -> Sound:
    """As `read_sound`, from a file's descriptor or its bytes."""
    try:
        with soundfile.SoundFile(source, closefd=False) as file:
            rate = file.samplerate
            if not MIN_RATE <= rate <= MAX_RATE:
                raise InputError(f"{name}: its rate is {rate:,} Hz; it must be from {MIN_RATE:,} to {MAX_RATE:,}.")
            if file.channels > MAX_CHANNELS:
                raise InputError(f"{name}: it has {file.channels} channels; the limit is {MAX_CHANNELS}.")
            first = round(min(start * rate, file.frames))
            frames = (file.frames if end is None else round(min(end * rate, file.frames))) - first
            if frames > MAX_FILE_SECONDS * rate:
                raise InputError(f"{name}: it lasts {frames / rate:,.0f} s; the limit is {MAX_FILE_SECONDS:.0f} s.")
            if first:
                file.seek(first)
            blocks = [
                file.read(min(rate, frames - done), "float32", always_2d=True).mean(axis=1)
                for done in range(0, frames, rate)
            ]
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise InputError(f"{name}: cannot be read as audio ({cause}). Give a WAV, FLAC, Ogg or MP3 file.") from None
    samples = np.concatenate([np.zeros(0, np.float32), *blocks])
    if not np.isfinite(samples).all():
        raise InputError(f"{name}: some of its samples are not numbers.")
    return Sound(samples / np.abs(samples).max(initial=1), rate)  # floating-point files may pass full scale


def write_sound(path: str | Path, sound: Sound) -> None:
    with write_atomically(path) as file:
        file.write(to_wav(sound))


def to_wav(sound: Sound) -> bytes:
    """16-bit."""
    encoded = io.BytesIO()
    soundfile.write(encoded, _integers(sound.samples), sound.rate, "PCM_16", format="WAV")
    return encoded.getvalue()


def to_pcm(samples: np.ndarray) -> bytes:
    """16-bit little-endian."""
    return _integers(samples).astype("<i2").tobytes()


def from_pcm(data: bytes) -> np.ndarray:
    """A last odd byte is left out."""
    return np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / _FULL_SCALE


def to_mulaw(samples: np.ndarray) -> bytes:
    """G.711, a byte a sample."""
    encoded = io.BytesIO()
    # libsndfile turns the most negative sample positive.
    soundfile.write(encoded, _integers(samples).clip(1 - _FULL_SCALE), TELEPHONE_RATE, "ULAW", format="RAW")
    return encoded.getvalue()


def from_mulaw(data: bytes) -> np.ndarray:
    return _MULAW[np.frombuffer(data, np.uint8)]


def through_telephone(sound: Sound) -> Sound:
    """What is left of a sound after a line that carries 8 kHz μ-law."""
    return Sound(from_mulaw(to_mulaw(sound.at(TELEPHONE_RATE).samples)), TELEPHONE_RATE)


def _integers(samples: np.ndarray) -> np.ndarray:
    return np.rint(samples * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1).astype(np.int16)


_MULAW: np.ndarray = soundfile.read(
    io.BytesIO(bytes(range(256))), dtype="float32", samplerate=TELEPHONE_RATE, channels=1, format="RAW", subtype="ULAW"
)[0]
