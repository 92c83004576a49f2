import shutil
from importlib.util import find_spec
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file

from sokhan.errors import InputError
from sokhan.language.acts import Prompt
from sokhan.speech.asr.biasing import Question
from sokhan.speech.asr.dictation import Dictation
from sokhan.speech.asr.models import converted, full_name, source_folder
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.asr.whisper import load_whisper
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.loading import load_task

TINY = "openai/whisper-tiny"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")


def dictated(model):
    return Dictation("en", str(model)).hear(synthesise("Good morning to you.", "espeak:en-us")).text.casefold()


def test_short_names_mean_the_stock_models(tmp_path):
    assert {full_name(name) for name in ("tiny", "whisper-tiny", TINY)} == {TINY}
    assert [full_name(name) for name in ("large", "turbo")] == [
        "openai/whisper-large-v3",
        "openai/whisper-large-v3-turbo",
    ]
    assert full_name(str(tmp_path)) == str(tmp_path.resolve())
    with pytest.raises(InputError, match="neither a folder nor a hub name"):
        full_name(str(tmp_path / "missing"))


def test_a_fetched_model_needs_no_network_again(monkeypatch):
    folder = converted(TINY)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", None)
    assert converted(TINY) == folder
    with pytest.raises(InputError, match="cannot fetch the model 'openai/whisper-base'"):
        converted("openai/whisper-base")


@pytest.mark.espeak
def test_graphs_of_the_first_format_are_not_used(tmp_path):
    stale = converted(TINY).parent.rename(tmp_path / "cache" / "whisper-1")
    for graph in stale.glob("*/*.onnx"):
        graph.write_bytes(b"")
    assert "good morning" in dictated(TINY)


@pytest.mark.espeak
def test_a_tuned_models_folder_may_have_only_a_vocabulary(tmp_path):
    for name in ("model.safetensors", "vocab.json", "merges.txt", "added_tokens.json"):
        shutil.copy(Path(source_folder(TINY), name), tmp_path)
    assert "good morning" in dictated(tmp_path)


@pytest.mark.skipif(not find_spec("faster_whisper"), reason="needs the compare extra")
@pytest.mark.espeak
def test_a_ctranslate2_folder_is_read(tmp_path):
    from benchmarks.accuracy.recognition_baseline import write_ctranslate2

    write_ctranslate2(source_folder(TINY), tmp_path)
    assert "good morning" in dictated(tmp_path)


def test_folders_of_other_things_are_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(InputError, match=r"no model\.safetensors.*pickle"):
        load_whisper(str(tmp_path))
    (tmp_path / "model.bin").write_bytes(b"\1")
    with pytest.raises(InputError, match="cannot read the model's weights"):
        load_whisper(str(tmp_path))
    save_file({"other": np.zeros(3)}, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match="cannot read the tokenizer"):
        load_whisper(str(tmp_path))
    shutil.copy(source_folder(TINY) / "tokenizer.json", tmp_path)
    with pytest.raises(InputError, match="not a Whisper model"):
        load_whisper(str(tmp_path))


@pytest.mark.espeak
def test_a_model_that_forgets_the_language_on_a_murmur_takes_its_habits_from_no_sound():
    """Tiny does in Persian, as large-v3-turbo does. Repeating a word then raised a sentence's score without end."""
    prompt, task = Prompt("ask", ("seats",)), load_task("ticket-fa")
    transcriber = Transcriber(task, TINY)
    assert not any(each.any() for each in transcriber._listener.vocabulary._silence)
    best = transcriber.searched(synthesise("هفت", "espeak:fa"), prompt).sentences[0]
    assert len(transcriber.text(best).split()) <= 2


def test_a_model_that_writes_no_space_before_its_first_word_is_steered_without_one(monkeypatch):
    vocabulary = Transcriber(load_task("ticket"), TINY)._listener.vocabulary
    for space, other in ((" ", ""), ("", " ")):
        monkeypatch.setattr(vocabulary, "first_space", space)
        biasing, predictor = Transcriber(load_task("ticket"), TINY).prepare(None)
        offered = predictor.start(biasing.sentence(Question.of(Prompt("ask", ("origin",))))).offers[0]
        assert vocabulary.spell(f"{space}from")[0] in offered and vocabulary.spell(f"{other}from")[0] not in offered
