"""Finding the sentence encoder, and doing without it. The sentences are model-written."""

import json
import shutil
import threading
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import httpx
import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

import sokhan
from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.encoder.model import BERT, Encoder, load_encoder
from sokhan.language.routing import encoders
from sokhan.language.routing.wishes import wish_in
from sokhan.language.understanding import Understander
from sokhan.pretrained import store
from sokhan.task.loading import load_task

SLOTS = {"card": {"kind": "digits", "length": 4}}
TASKS = {
    "renew": {"description": "Renew a loan", "examples": ["can I keep my book longer"], "slots": SLOTS},
    "room": {"description": "Reserve a study room", "examples": ["I need somewhere quiet to work"], "slots": SLOTS},
}
PETS = {"pets": {"description": "Whether dogs may come in", "answer": "No."}}
WIDTH, WORDS = 8, ["[UNK]", "[CLS]", "renew", "loan", "room", "book", "I", "a"]


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """A machine with no model and no network. Gives what the hub has been asked for."""
    addresses = []

    def refuse(url, **options):
        addresses.append(url)
        raise ConnectionError("no route to host")

    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache" / name)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *names: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", refuse)
    for name in ("_attempt", "_warn_once"):  # the real encoder stays loaded for other tests
        monkeypatch.setattr(encoders, name, cache(getattr(encoders, name).__wrapped__))
    return addresses


@pytest.fixture
def model(tmp_path):
    """A folder with a tiny BERT of random weights."""
    folder, random = tmp_path / "model", np.random.default_rng(0)
    folder.mkdir()
    parts = ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense")
    dense = [f"encoder.layer.0.{part}" for part in (*parts, "intermediate.dense", "output.dense")]
    norms = [
        f"{part}.LayerNorm" for part in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output")
    ]
    shapes = {f"{name}.weight": (WIDTH, WIDTH) for name in dense} | {f"{name}.weight": WIDTH for name in norms}
    shapes |= {f"{name}.bias": WIDTH for name in (*dense, *norms)}
    shapes |= {f"embeddings.{name}_embeddings.weight": (64, WIDTH) for name in ("word", "position", "token_type")}
    weights = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    sizes = {"hidden_size": WIDTH, "num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert"} | sizes))
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 1)])
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


@pytest.fixture
def write(tmp_path):
    def write(**keys):
        (file := tmp_path / "task.yaml").write_text(json.dumps({"name": "library", "timezone": "UTC"} | keys))
        return file

    return write


def chosen(task, text="I want to renew a loan"):
    wish = wish_in(Understander(task).understand([Hypothesis(text)], Prompt("ask", ("task",)), datetime.now(UTC)))
    return wish and wish.value


def test_with_no_network_a_line_goes_by_spelling_and_says_so_once(write, asked, caplog):
    line = load_task(write(tasks=TASKS))
    assert [chosen(line), chosen(line, "a study room please")] == ["renew", "room"]
    (warning,) = caplog.messages
    assert "by spelling alone" in warning and "no route to host" in warning and len(asked) == 1


def test_offline_mode_asks_nothing(write, asked, caplog, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert chosen(load_task(write(tasks=TASKS))) == "renew"
    assert "HF_HUB_OFFLINE is set" in caplog.text and asked == []


def test_a_hub_that_never_answers_is_given_up(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: released.wait())
    with pytest.raises(store.Unreachable, match="did not answer"):
        replace(BERT, patience=0.01).source_folder(BERT.example)
    released.set()


def test_a_name_that_the_hub_does_not_have_is_an_error(write, monkeypatch):
    def refuse(url, **options):
        raise httpx.HTTPStatusError("not found", request=httpx.Request("HEAD", url), response=httpx.Response(404))

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", refuse)
    with pytest.raises(InputError, match=r"'encoder' of library: cannot fetch the model 'no/such'.*Check the name"):
        sokhan.check(write(tasks=TASKS, encoder="no/such"))


def test_nothing_is_fetched_that_is_not_needed(write, asked, caplog):
    Understander(load_task(write(slots=SLOTS, side_requests={"pets": {"phrases": ["dog"], "answer": "No."}})))
    assert chosen(load_task(write(tasks=TASKS, encoder="none"))) == "renew"
    assert "encoder" not in " ".join(sokhan.check(write(tasks=TASKS, side_requests=PETS)).warnings)
    sokhan.simulate(write(slots=SLOTS, side_requests=PETS), calls=10)
    assert asked == [] and caplog.messages == []


def test_a_folder_is_read_and_its_examples_are_encoded_once(write, model, asked, caplog, monkeypatch):
    line = load_task(write(tasks=TASKS, encoder="model"))
    Understander(line)
    encoders._attempt.cache_clear()
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    chosen(line, "a secret loan")
    assert encoded == ["a secret loan"] and asked == [] and caplog.messages == []


def test_a_stored_task_whose_folder_has_gone_goes_by_spelling(write, model, caplog):
    line = load_task(write(tasks=TASKS, encoder="model"))
    shutil.rmtree(model)
    assert chosen(line) == "renew" and "has gone" in caplog.text


@pytest.mark.parametrize("file", BERT.files)
@pytest.mark.parametrize("harm", ["missing", "cut short", "empty"])
def test_a_broken_folder_is_refused_by_name(write, model, file, harm):
    whole = (model / file).read_bytes()
    (model / file).unlink()
    if harm != "missing":
        (model / file).write_bytes(whole[: len(whole) // 2] if harm == "cut short" else b"")
    with pytest.raises(InputError, match=r"'encoder' of library.*cannot read.*An encoder's folder holds config.json"):
        sokhan.check(write(tasks=TASKS, encoder="model"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"model_type": "mpnet"}, "it is a mpnet model, not BERT"), ({"num_hidden_layers": 2}, "not a BERT model")],
)
def test_a_model_of_another_kind_is_refused(model, settings, message):
    (model / "config.json").write_text(json.dumps(json.loads((model / "config.json").read_text()) | settings))
    with pytest.raises(InputError, match=message):
        load_encoder(str(model))


def test_a_damaged_cache_is_converted_again(write, model):
    folder = load_encoder(str(model)).folder
    before = load_encoder(str(model)).encode(["renew a loan"])
    (folder / "encoder.onnx").write_bytes(b"half a file")
    (folder / "examples.db").write_bytes(b"no database")
    assert np.array_equal(load_encoder(str(model)).encode(["renew a loan"]), before)
    assert Understander(load_task(write(tasks=TASKS, encoder="model"))).router.evidence("a", "a")[0] == "meaning"


def test_a_cache_that_cannot_be_written_is_done_without(write, model, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file, where not even root can make a folder")
    assert Understander(load_task(write(tasks=TASKS, encoder="model"))).router.evidence("a", "a")[0] == "meaning"
    assert "converted at every start" in caplog.text
