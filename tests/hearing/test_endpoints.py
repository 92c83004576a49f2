import numpy as np
import pytest

from sokhan.speech.sound import Sound, read_sound, through_telephone
from sokhan.speech.tts.synthesis import synthesise
from sokhan.speech.vad.endpointing import MAX_UTTERANCE, Ended, Endpointer, Paused, Resumed, Started

RATE = 8000
TIMES = np.arange(3 * RATE) / RATE
NOISE = np.random.default_rng(0).normal(size=len(TIMES))


def sine(hertz):
    return np.sin(2 * np.pi * hertz * TIMES)


def keypad(seconds):
    key = (TIMES / (2 * seconds)).astype(int)
    pair = sine(np.array([697, 770, 852, 941])[key % 4]) + sine(np.array([1209, 1336, 1477])[key % 3])
    return 0.2 * pair * (seconds > TIMES % (2 * seconds))


def word(text, rate=RATE, speed=1.0):
    """Synthetic, with no silence around it."""
    samples = through_telephone(synthesise(text, "espeak:en-us+m2", speed)).at(rate).samples
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[loud[0] : loud[-1]]


def gap(seconds, rate=RATE):
    return np.zeros(round(seconds * rate), np.float32)


def kinds(events):
    return [type(event) for event in events]


@pytest.mark.parametrize(
    "samples",
    [
        pytest.param(0.1 * NOISE, id="hiss"),
        pytest.param(0.02 * np.convolve(NOISE, 0.97 ** np.arange(200), "same") * (sine(1.3) > 0), id="gusts"),
        pytest.param(0.1 * sum(sine(50 * k) / k for k in range(1, 20)) + 0.01 * NOISE, id="hum"),
        pytest.param(0.1 * sum(sine(120 * k) / k for k in range(1, 20)), id="buzz"),
        pytest.param(0.2 * (sine(480) + sine(620)) * (sine(1) > 0), id="busy tone"),
        pytest.param(keypad(0.06), id="quick keys"),
        pytest.param(keypad(0.2) + 0.01 * NOISE, id="slow keys"),
        pytest.param(0.8 * (NOISE > 3), id="clicks"),
    ],
)
def test_other_sounds_are_not_speech(samples):
    line = through_telephone(Sound(np.pad(samples, RATE // 2).astype(np.float32), RATE))
    assert Endpointer(RATE).feed(line.samples) == []


@pytest.mark.espeak
def test_a_very_short_yes_is_kept_whole():
    yes = word("yes", speed=2)[: round(0.18 * RATE)]
    events = Endpointer(RATE).feed(np.concatenate([gap(1), yes, gap(1)]))
    assert kinds(events) == [Started, Paused, Ended]
    assert events[2].sound is events[1].sound
    assert np.sum(events[2].sound.samples ** 2) == pytest.approx(np.sum(yes**2))


def test_real_words_are_found_in_noise(shared):
    files = sorted((shared / "data/digits").glob("*_0.wav"))
    found = 0
    for file in files:
        speech = read_sound(file).samples
        line = np.pad(speech, RATE)
        line += np.resize(NOISE, len(line)) * speech.std() / 10  # 20 dB below the voice
        found += kinds(Endpointer(RATE).feed(line)).count(Ended) == 1
    assert found >= 0.97 * len(files) > 50


@pytest.mark.parametrize("rate", [8000, 11_025, 48_000])
@pytest.mark.espeak
def test_the_size_of_frames_changes_nothing(rate):
    line = np.concatenate([gap(0.5, rate), word("Tehran", rate), gap(0.35, rate), word("please", rate), gap(1, rate)])
    whole = Endpointer(rate).feed(line)
    endpointer = Endpointer(rate)
    cuts = np.sort(np.random.default_rng(0).integers(0, len(line), 300))
    pieces = [event for piece in np.split(line, cuts) for event in endpointer.feed(piece)]
    assert kinds(pieces) == kinds(whole) == [Started, Paused, Resumed, Paused, Ended]
    assert np.array_equal(pieces[-1].sound.samples, whole[-1].sound.samples)


@pytest.mark.espeak
def test_endless_speech_is_cut_and_stopped_audio_is_closed():
    endpointer = Endpointer(RATE)
    events = endpointer.feed(np.resize(word("and on and on we go"), 18 * RATE))
    assert [event.sound.seconds for event in events if isinstance(event, Ended)] == [MAX_UTTERANCE]
    assert endpointer.speaking
    assert kinds(endpointer.finish())[-1] is Ended
    assert not endpointer.speaking
