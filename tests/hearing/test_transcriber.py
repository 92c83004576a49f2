"""With real models. The voices are synthetic, except where `shared` is used."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from benchmarks.accuracy import recognition
from benchmarks.accuracy.recognition import STARTED
from sokhan.errors import InputError
from sokhan.language.acts import Prompt
from sokhan.language.nlu.task_grammar import NAMES
from sokhan.language.pack import languages
from sokhan.language.understanding import Understander, best_answer, best_values
from sokhan.speech.asr.biasing import Biasing
from sokhan.speech.asr.dictation import Dictation
from sokhan.speech.asr.heard_language import load_heard_language
from sokhan.speech.asr.rules import UNKNOWN
from sokhan.speech.asr.steering import Steering
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import Sound, through_telephone, write_sound
from sokhan.speech.tts.synthesis import PIPER_VOICES, synthesise
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task

READ_BACK = Prompt("read_back", check={"origin": "Tehran", "destination": "Yazd", "date": "2027-01-05", "seats": 2})


def ask(*slots):
    return Prompt("ask", slots)


@cache
def voice():
    from piper import PiperVoice  # only once Sokhan has turned ONNX Runtime's telemetry off

    name = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    return PiperVoice.load(*(hf_hub_download(PIPER_VOICES, name + ending) for ending in ("", ".json")))


@cache
def said(text):
    """Without Piper's random variation, which would depend on the order of the tests."""
    from piper import SynthesisConfig

    chunks = list(voice().synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    return through_telephone(Sound(np.concatenate([each.audio_float_array for each in chunks]), chunks[0].sample_rate))


def form(language="en", **parts):
    return FormTask.model_validate({"name": "test", "language": language, **parts})


def acts_in(transcriber, text, prompt):
    heard = transcriber.hear(said(text), prompt, STARTED)
    confidences = [each.confidence for each in heard]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1
    return transcriber.understander.understand(heard, prompt, STARTED)


@pytest.fixture(scope="module")
def ticket():
    return Transcriber(load_task("ticket"))


@pytest.mark.parametrize(
    ("text", "prompt", "values", "answer"),
    [
        ("Kermanshah", ask("origin"), {"origin": "Kermanshah"}, None),
        ("I was hoping to get from Tabriz to Shiraz.", None, {"origin": "Tabriz", "destination": "Shiraz"}, None),
        ("The twenty third of January.", ask("date"), {"date": "2027-01-23"}, None),
        ("Three seats for tomorrow, please.", ask("seats"), {"seats": 3, "date": "2027-01-03"}, None),
        ("Yes, please.", READ_BACK, {}, "yes"),
        ("No, to Mashhad.", READ_BACK, {"destination": "Mashhad"}, "no"),
    ],
)
def test_what_the_text_line_understands_is_heard(ticket, text, prompt, values, answer):
    acts = [act for act in acts_in(ticket, text, prompt) if act.confidence > 0.5]
    assert (best_values(acts), best_answer(acts)) == (values, answer)


@pytest.mark.parametrize("prompt", [READ_BACK, ask("origin"), Prompt("leave")], ids=lambda prompt: prompt.kind)
def test_a_goodbye_is_heard_whatever_was_asked(ticket, prompt):
    assert "bye" in [act.kind for act in acts_in(ticket, "Never mind.", prompt) if act.confidence > 0.5]


@pytest.mark.espeak
def test_a_persian_wish_to_leave_is_heard():
    transcriber, prompt = (
        Transcriber(load_task("ticket-fa")),
        Prompt("read_back", check={"origin": "تهران", "seats": 2}),
    )
    heard = transcriber.hear(through_telephone(synthesise("منصرف شدم", "espeak:fa+m2")), prompt, STARTED)
    assert "bye" in [act.kind for act in transcriber.understander.understand(heard[:1], prompt, STARTED)]


def test_times_digit_strings_and_long_lists():
    syllables = ["ba", "ko", "mi", "ru", "sel", "tan", "vo", "dor", "li", "nem", "pa", "gu", "fen", "zo", "har", "wi"]
    names = [f"{a}{b}{c}".title() for a in syllables for b in syllables for c in syllables]
    slots = {"time": {"kind": "time"}, "card": {"kind": "digits", "length": 6}, "town": {"values": [*names, "Leeds"]}}
    transcriber = Transcriber(form(slots=slots))
    for slot, text, value in [
        ("time", "Half past seven in the evening.", "19:30"),
        ("card", "Four, one, nine. Zero, two, two.", "419022"),
        ("town", "Leeds.", "Leeds"),
    ]:
        assert best_values(acts_in(transcriber, text, ask(slot)))[slot] == value


def test_a_search_hears_its_own_acts():
    acts = acts_in(Transcriber(load_task("timetable")), "Is there a cheaper one?", Prompt("offer"))
    assert acts[0].kind == "less"


def test_a_near_miss_is_not_heard_as_the_owner_of_a_row(tmp_path):
    (tmp_path / "trips.csv").write_text("passenger,city\nPeter Johnson,Yazd\nMary Walker,Qom\n")
    (tmp_path / "task.yaml").write_text("name: trips\ntable: trips.csv\nslots: {passenger: {identifies: true}}")
    transcriber = Transcriber(load_task(tmp_path))
    names = "Peter Johnson.", "Mary Walker.", "Peter Jensen.", "Mary Walter.", "Harry Walker."
    found = [best_values(acts_in(transcriber, name, ask("passenger"))).get("passenger") for name in names]
    assert found == ["Peter Johnson", "Mary Walker", None, None, None]


def test_a_name_is_heard_as_the_task_pronounces_it():
    task = form(
        slots={"town": {"values": ["Mousehole", "Mosley", "Marlow"]}}, speech={"pronounce": {"Mousehole": "Mowzel"}}
    )
    assert best_values(acts_in(Transcriber(task), "Mowzel", ask("town")))["town"] == "Mousehole"


@pytest.mark.parametrize("prompt", [READ_BACK, ask("origin")])
def test_silence_noise_and_other_talk_are_not_understood(ticket, prompt):
    noise = np.random.default_rng(0).normal(0, 0.1, 16_000).astype(np.float32)
    talk = [said(text) for text in ("The children are playing outside.", "Amsterdam.")]
    for sound in (Sound(noise[:0], 8000), Sound(0 * noise, 8000), Sound(noise, 16_000), *talk):
        assert ticket.hear(sound, prompt, STARTED) == []


def test_a_word_like_a_listed_one_is_no_yes_and_no_sure_value(ticket):
    assert best_answer(acts_in(ticket, "Yellow.", READ_BACK)) is None
    assert all(act.confidence < 0.7 for act in acts_in(ticket, "Yellow.", ask("origin")))


def test_too_much_speech_is_refused(ticket):
    with pytest.raises(InputError, match="limit is 29 s"):
        ticket.hear(Sound(np.resize(said("Kermanshah").samples, 8000 * 33), 8000), None, STARTED)


def test_threads_hear_what_one_thread_does(ticket):
    sounds = [said(text) for text in ("Kermanshah", "No, to Mashhad.", "Yes, please.")]

    def best(sound):
        return ticket.hear(sound, READ_BACK, STARTED)[0].text

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(best, sounds)) == list(map(best, sounds))


def test_real_digits(shared):
    task, clips = recognition.digits(shared / "data", True, 30)
    assert recognition.judge(task, clips, recognition.ours(task, "base")).right >= 0.9


@pytest.mark.espeak
def test_real_persian_words_and_synthetic_cities(shared):
    for (task, clips), least in (
        (recognition.persian_words(shared / "data", 6), 5 / 6),
        (recognition.cities("fa", 30, 6), 4 / 6),
    ):
        assert recognition.judge(task, clips, recognition.ours(task, None)).right >= least


@pytest.mark.parametrize("language", languages())
def test_the_usual_ways_name_rules_that_exist(language):
    kinds = {kind: {"kind": kind} for kind in ("number", "date", "time", "digits")} | {
        "card": {"length": 4, "kind": "digits"}
    }
    heard = load_heard_language(language)
    expected = Biasing(Understander(form(language, slots=kinds)).grammar, heard)
    named = {symbol for name in heard.usual for body, _ in expected.rules[f"*{name}"] for symbol in body}
    assert {symbol for symbol in named if symbol[0] != '"'} <= {*expected.rules, *expected.lists, UNKNOWN}


def test_dictation_needs_no_grammar():
    dictation = Dictation("en")
    assert "children are playing outside" in dictation.hear(said("The children are playing outside.")).text
    assert dictation.hear(Sound(np.zeros(8000, np.float32), 8000)).text == ""


def transcribe(*arguments):
    command = [sys.executable, "-c", "from sokhan.cli.main import main; main()", "transcribe", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_command_prints_an_object_a_file(tmp_path):
    write_sound(tmp_path / "city.wav", said("Kermanshah").at(44_100))
    write_sound(tmp_path / "quiet.wav", Sound(np.zeros(800, np.float32), 8000))
    files = [tmp_path / name for name in ("city.wav", "quiet.wav", "none.wav")]
    done = transcribe("ticket", *files, "--asking", "destination", "--model", "whisper-base")
    city, quiet = map(json.loads, done.stdout.splitlines())
    assert (city["slots"], city["answer"]) == ({"destination": "Kermanshah"}, None)
    assert city["confidence"] > 0.8
    assert [quiet[key] for key in ("slots", "answer", "text", "confidence")] == [{}, None, "", 0]
    assert done.returncode == 2
    assert "none.wav: no such file" in done.stderr


@pytest.mark.skipif(not find_spec("opensmile"), reason="needs the opensmile extra")
def test_a_conversation_gets_text_and_features(tmp_path):
    (tmp_path / "task.yaml").write_text("name: talk\nacts: [Accept]\nfeatures: {acoustic: 384}\nactions: {Ask: {}}\n")
    write_sound(tmp_path / "a.wav", said("Yes, please."))
    turn = json.loads(transcribe(tmp_path, tmp_path / "a.wav").stdout)
    assert "please" in turn["text"]
    assert len(turn["features"]["acoustic"]) == 384


@pytest.mark.parametrize("city", ["Shiraz", "Tabriz", "Tehran"])
def test_a_long_rambling_turn_keeps_its_values(ticket, city):
    talk = (
        "Well, my sister has been unwell for a while, and I promised my mother that I would look in on her, so I need"
    )
    assert best_values(acts_in(ticket, f"{talk} to get to {city}.", ask("destination"))) == {"destination": city}


@pytest.mark.parametrize("text", ["Kermanshah", "Yellow.", "I was hoping to get from Tabriz to Shiraz."])
def test_rounding_as_another_processor_would_changes_nothing_that_is_heard(ticket, text):
    sound = said(text)
    rounded = Sound(sound.samples * np.random.default_rng(0).normal(1, 1e-6, len(sound.samples)).astype("f"), 8000)
    first, second = (ticket.searched(each, ask("origin"))[0][0] for each in (sound, rounded))
    assert first.tokens == second.tokens
    assert first.heard == pytest.approx(second.heard, abs=0.02)


@pytest.mark.parametrize(("language", "rule"), [("en", "dates.month"), ("fa", "dates.jalali_month")])
def test_steering_changes_the_chances_of_values_and_months(language, rule):
    task = form(language, slots={"city": {"values": ["Qom", "Bam", "Yazd"]}, "day": {"kind": "date"}})
    steering = Steering((("city", "Qom", 4.0), ("city", None, 0.5)), (1.0, *[0.001] * 11))
    expected = Biasing(Understander(task).grammar, load_heard_language(language), steering=steering)
    assert expected.lists[f"{NAMES}.city"] == pytest.approx({"Qom": 0.8, "Bam": 0.1, "Yazd": 0.1})
    assert sum(chance for _, chance in expected.rules[rule][:2]) > 0.98
