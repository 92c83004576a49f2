"""Long numbers that are heard a piece at a time, and adaptation. Where `shared` is used, the voices are real."""

from pathlib import Path

import numpy as np
import pytest

import sokhan
from benchmarks.accuracy import persian_digits as digits
from sokhan.errors import InputError
from sokhan.language.acts import Prompt
from sokhan.speech.asr.abandoning import Abandoned, abandoned_when
from sokhan.speech.asr.adaptation import Adaptation, Heard
from sokhan.speech.asr.beam import Sentence
from sokhan.speech.asr.pieces import Piece, Reading, joined
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import read_sound
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.loading import load_task


def piece(**chances):
    return Piece([Reading(name, name[1:], chance) for name, chance in chances.items()], 0.9)


def test_the_likeliest_number_gives_way_to_one_that_passes_its_check():
    pieces = [piece(d1=1.0), piece(d7=0.7, d8=0.3), piece(d2=1.0)]
    assert joined(pieces, lambda number: True)[0].text == "d1 d7 d2"
    checked = joined(pieces, "182".__eq__)
    assert checked[0].text == "d1 d8 d2" and sum(each.confidence for each in checked) == pytest.approx(0.9)


def test_a_real_speakers_mobile_number_is_taken(shared):
    takes = {
        digit: [digits.trimmed(read_sound(shared / f"data/persian-digits/{digit}_b_0.flac").at(8000).samples)]
        for digit in range(10)
    }
    task = digits.task_of(check="iran_mobile")
    assert digits.ring(task, Transcriber(task), takes, (0,))[0] == "right"


@pytest.mark.parametrize(
    ("text", "wants_digits", "meant"),
    [("هاف", False, "هفت"), ("سفر نو", True, "صفر ۹"), ("سفر", False, "سفر"), ("سفر به تهران", True, "سفر به تهران")],
)
def test_a_slurred_digit_that_is_also_a_word_is_a_digit_only_among_digits(text, wants_digits, meant):
    biasing, _ = Transcriber(digits.task_of(length=1)).prepare(None)
    assert biasing.as_meant(text, wants_digits) == meant


@pytest.mark.espeak
def test_recognition_stops_once_it_is_not_wanted():
    transcriber = Transcriber(load_task("ticket"))
    with abandoned_when(lambda: True), pytest.raises(Abandoned):
        transcriber.hear(synthesise("to Shiraz", "espeak:en-us"), Prompt("ask", ("destination",)), digits.STARTED)


def search(impression, **scores):
    return Heard([Sentence(folded=name, score=score) for name, score in scores.items()], [*scores], impression)


@pytest.fixture
def adaptation():
    heard = [search(np.array([side, 0.0]), seven=0, eight=-1) for side in (1, -1)] * 10
    return Adaptation.fitted("model", heard, ["seven", "eight"] * 10)


def test_an_adaptation_moves_chance_only_among_its_own_phrases(adaptation, tmp_path):
    (tmp_path / "file").write_bytes(adaptation.to_bytes())
    heard = search(np.array([-1.0, 0]), seven=0, eight=-1, yes=-2)
    scores = {each.folded: each.score for each in Adaptation.read(tmp_path / "file", "model").rescored(heard)}
    assert next(iter(scores)) == "eight" and scores["yes"] == -2
    assert np.logaddexp(scores["seven"], scores["eight"]) == pytest.approx(np.logaddexp(0, -1))


def test_an_adaptation_that_is_damaged_or_for_another_model_is_refused(adaptation, tmp_path):
    (file := tmp_path / "file").write_bytes(adaptation.to_bytes())
    with pytest.raises(InputError, match="another speech model"):
        Adaptation.read(file, "other")
    file.write_bytes(adaptation.to_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        Adaptation.read(file, "model")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a.wav,two,x,seats\na.wav,two,X,seats", "two speakers or more"),
        ("gone.wav,two,x,seats", "labels.csv:2: there is no file 'gone.wav'"),
        ("a.wav,,x,seats", "needs its text"),
        ("a.wav,two,x,seats\na.wav,blorp,y,seats", "does not understand 'blorp'"),
    ],
)
def test_mistakes_in_the_labels_are_named(tmp_path, rows, cause):
    Path(tmp_path, "a.wav").touch()
    Path(tmp_path, "labels.csv").write_text(f"file,text,speaker,asking\n{rows}\n")
    with pytest.raises(InputError, match=cause):
        sokhan.adapt("ticket", tmp_path, tmp_path / "out")
