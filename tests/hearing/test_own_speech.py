"""A recogniser and a voice of the user's own."""

import json

import numpy as np
import pytest
from line.ringing import write_task

import sokhan
from sokhan.errors import InputError
from sokhan.language.wording.segments import Segment
from sokhan.speech.sound import Sound, write_sound
from sokhan.speech.tts.synthesis import synthesise
from sokhan.speech.tts.voice import Voice
from sokhan.task.loading import load_task

pytestmark = pytest.mark.espeak


def heard_by(folder, body, sound=None):
    (folder / "own.py").write_text(f"import json, pathlib, time\ndef hear(wav, context):\n    {body}\n")
    task = write_task(folder, speech={"recogniser": {"function": "own.py:hear", "timeout": 0.5}})
    write_sound(folder / "said.wav", sound or synthesise("Good morning", "espeak:en-us"))
    return sokhan.transcribe(task, folder / "said.wav", asking=["origin"])


def test_a_recogniser_gets_a_wav_file_and_what_was_asked(tmp_path):
    keep = f"pathlib.Path({str(tmp_path / 'got')!r}).write_text(json.dumps([wav[:4].decode(), context]))"
    assert heard_by(tmp_path, f"{keep}; return 'Yazd'").slots == {"origin": "Yazd"}
    header, context = json.loads((tmp_path / "got").read_text())
    assert header == "RIFF" and context["language"] == "en" and [*context["ask"]] == ["origin"]
    assert "Karaj" in context["hints"]


def test_its_confidences_never_add_up_to_certainty(tmp_path):
    heard = heard_by(tmp_path, "return [('Qom', 0.9), ('Yazd', 1)]")
    assert heard.text == "Yazd" and heard.confidence == pytest.approx(0.995 / 1.9, abs=0.01)


@pytest.mark.parametrize("body", ["1 / 0", "time.sleep(2)", "return 7", "return [('Qom', 90)]", "return None"])
def test_its_failure_is_a_turn_that_was_not_understood(tmp_path, body):
    assert heard_by(tmp_path, body).text == ""


def test_it_is_not_asked_about_silence(tmp_path):
    assert heard_by(tmp_path, "return 'yes'", Sound(np.zeros(8000, np.float32), 8000)).text == ""


def voice_of(folder, body):
    (folder / "own.py").write_text(f"import pathlib\ndef say(text, language):\n    {body}\n")
    return Voice(load_task(write_task(folder, speech={"synthesiser": {"function": "own.py:say"}})))


def test_a_voice_gives_an_audio_file(tmp_path):
    write_sound(tmp_path / "a.flac", Sound(0.3 * np.sin(np.arange(22050, dtype=np.float32) / 8), 22050))
    voice = voice_of(tmp_path, f"return pathlib.Path({str(tmp_path / 'a.flac')!r}).read_bytes()")
    assert 1 <= sum(piece.sound.seconds for piece in voice.say([Segment("No")])) < 1.6


@pytest.mark.parametrize(("body", "cause"), [("return 'text'", "gave str"), ("return b'<html>'", "its answer")])
def test_a_voice_that_gives_no_audio_is_named(tmp_path, body, cause):
    with pytest.raises(InputError, match=f"own.py:say failed.*{cause}"):
        list(voice_of(tmp_path, body).say([Segment("No")]))
