"""Whole calls to a real `sokhan serve`, with Whisper and the line's own voice. All the audio is synthetic."""

import asyncio
import subprocess
import sys
from datetime import UTC, datetime

import httpx
import numpy as np
import pytest
from line.ringing import ok
from scipy.signal import butter, lfilter
from serving import Server
from telephone.spoken_tasks import OPTIONS, TASKS, write_spoken_task
from telephone.two_tasks import write_line
from telephone.wires import AUTH_TOKEN, PUBLIC, TwilioClient

from benchmarks.accuracy.two_task_calls import TwoTaskCaller, ring_line
from benchmarks.harness.servers import free_port
from benchmarks.harness.telephone_clients import ring, ring_asterisk
from sokhan.language.wording.segments import Segment
from sokhan.line.audio.echo import EchoGate
from sokhan.speech.sound import Sound, through_telephone
from sokhan.speech.tts.caller import SyntheticCaller, Utterance
from sokhan.speech.tts.voice import Voice
from sokhan.speech.vad.endpointing import Endpointer, Started
from sokhan.task.loading import load_task

SECRETS = {"SOKHAN_OPERATOR_TOKEN": "o" * 16, "SOKHAN_CALLER_TOKEN": "c" * 16, "TWILIO_AUTH_TOKEN": AUTH_TOKEN}
OPERATOR = {"Authorization": f"Bearer {'o' * 16}"}
VOICES = {"en": ["en_US-john-medium"], "fa": ["espeak:fa+m2", "espeak:fa+f2"]}


class PlainCaller(SyntheticCaller):
    """Has one clear way to say yes, as these tests are of the channels and not of accuracy."""

    def answer(self, reply):
        said = super().answer(reply)
        return (
            Utterance({"en": "Yes, please.", "fa": "بله، لطفاً."}[self._task.language]) if said.answer == "yes" else said
        )


@pytest.mark.parametrize("language", ["en", pytest.param("fa", marks=pytest.mark.espeak)])
def test_synthetic_callers_book_over_audiosocket_and_twilio_at_once(tmp_path, language):
    file, port = write_spoken_task(tmp_path, language, callers={"answers_several": 1}), free_port()
    callers = [PlainCaller(load_task(file), seed, datetime.now(UTC), VOICES[language]) for seed in (0, 3)]
    for caller in callers:
        caller.speak("1")  # loads its voice, which the line would not wait for

    async def ring_both(url):
        async with httpx.AsyncClient(base_url=url, headers=OPERATOR, trust_env=False, timeout=60) as client:
            twilio = await TwilioClient(client, number="+15005550002").dial()
            asterisk = ring_asterisk(callers[0], client, port, "+15005550001")
            return await asyncio.gather(asterisk, ring(twilio, callers[1], client, twilio.call))

    channels = ("--audiosocket", port, "--twilio", PUBLIC)
    with Server(file, tmp_path / "data", *OPTIONS, *channels, env=SECRETS) as server:
        calls = asyncio.run(ring_both(server.url))
        assert [call.reply["result"] for call in calls] == [caller.goal for caller in callers], calls
        booked = ok(server.client.get("/v1/results", headers=OPERATOR))["results"]
        assert sorted(booking["caller"] for booking in booked) == ["+15005550001", "+15005550002"]
        assert server.stop() == 0 and "Traceback" not in server.output


def test_a_synthetic_caller_books_and_then_cancels_in_one_call(tmp_path):
    slots = {"destination": TASKS["en"]["slots"]["destination"]}
    book, cancel = (
        {"description": wish, "examples": [wish], "slots": slots, "read_back": "{destination}?"}
        for wish in ("Book a ticket", "Cancel my trip")
    )
    file = write_line(tmp_path, book, cancel, prompts={"greeting": "Hello."})
    caller = TwoTaskCaller(load_task(file), 0, ("book", "cancel"), VOICES["en"])
    output = ring_line(file, [caller], tmp_path)
    assert caller.verdicts == {"book": "right", "cancel": "right"} and "Traceback" not in output, caller.turns


@pytest.mark.parametrize(
    ("language", "gain", "delay"),
    [("en", 0.5, 0.1), ("en", 0.1, 0.6), pytest.param("fa", 0.3, 0.35, marks=pytest.mark.espeak)],
)
def test_a_real_prompts_echo_starts_no_speech_and_a_caller_over_it_does(language, gain, delay):
    """The echo is band-limited, rings for 60 ms, and comes back with noise through μ-law."""
    task, dice = load_task({"en": "ticket", "fa": "ticket-fa"}[language]), np.random.default_rng(0)
    question = " ".join(task.slots["origin"].ask + task.slots["destination"].ask)
    prompt = np.concatenate([piece.sound.at(8000).samples for piece in Voice(task).say([Segment(question)])])
    room = np.append(1, dice.normal(0, 0.03, 480) * np.geomspace(1, 0.03, 480))
    echo = lfilter(*butter(2, [300, 3400], "band", fs=8000), np.convolve(prompt, room))
    echo = np.pad(echo * gain * prompt.std() / echo.std(), (round(delay * 8000), 8000))
    echo += dice.normal(0, 0.002, len(echo))
    caller = SyntheticCaller(task, 0, datetime.now(UTC), VOICES[language])
    speech = caller.speak(caller.answer({"ask": ["origin"], "check": {}}).text).samples

    def starts(samples, gate):
        endpointer, line = Endpointer(8000), through_telephone(Sound(samples.astype(np.float32), 8000)).samples
        frames = (gate.filter(Sound(frame, 8000)) for frame in np.split(line, range(240, len(line), 240)))
        return [0.03 * index for index, frame in enumerate(frames) if Started() in endpointer.feed(frame)]

    def playing():
        gate = EchoGate()
        gate.playing(Sound(prompt, 8000))
        return gate

    assert starts(echo, EchoGate()) and not starts(echo, playing())
    over_it = echo + np.pad(speech, (24_000, len(echo)))[: len(echo)]
    assert 3.2 < starts(over_it, playing())[0] < 4.2


def test_serving_needs_the_speech_extra_only_for_speech(tmp_path):
    without = "import sys; sys.modules.update(dict.fromkeys(['soundfile', 'soxr', 'websockets', 'ctranslate2']))"
    program = f"{without}; import sokhan.line.web.app; from sokhan.cli.main import main; main()"
    command = [sys.executable, "-c", program, "serve", "ticket", "--speech", "--port", "0"]
    refusal = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (refusal.returncode, "needs the 'speech' extra" in refusal.stderr) == (2, True), refusal.stderr
    assert list(tmp_path.iterdir()) == []
