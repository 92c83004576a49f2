import logging
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lines import coach

from sokhan.errors import InputError
from sokhan.language.acts import Prompt
from sokhan.language.checking import load_checked
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.segments import Segment, text_of
from sokhan.speech.sound import Sound, write_sound
from sokhan.speech.tts import voice as voice_module
from sokhan.speech.tts.clips import RATE, Clips
from sokhan.speech.tts.phrasebook import Phrasebook
from sokhan.speech.tts.stretches import stretches_of
from sokhan.speech.tts.voice import Voice
from sokhan.task.form import FormTask

pytestmark = pytest.mark.espeak

ESPEAK = {"voice": "espeak:en"}
CLINIC = FormTask.model_validate(
    {
        "name": "clinic",
        "speech": ESPEAK,
        "slots": {
            "town": {"values": ["St. Ives", "Bath"], "phrases": ["in {}"]},
            "illness": {"values": ["asthma", "gout", "Bath rash"], "private": True},
            "card": {"kind": "digits", "length": 4, "private": True},
            "fee": {"kind": "number", "max": 9999, "phrases": ["{} pounds"]},
            "born": {"kind": "date", "private": True},
            "hour": {"kind": "time"},
        },
    }
)
TICKET = {"origin": "Tehran", "destination": "Shiraz", "date": "2027-02-12", "seats": 2}
BOOK = Phrasebook(CLINIC)
VISIT = {"town": "St. Ives", "illness": "gout", "card": "4821", "fee": 1250, "born": "1980-02-03", "hour": "09:30"}


@pytest.fixture
def synthesised(monkeypatch):
    """Each text that reaches the real synthesiser."""
    texts, real = [], voice_module.synthesise
    monkeypatch.setattr(voice_module, "synthesise", lambda text, voice: texts.append(text) or real(text, voice))
    return texts


def tone(hertz, level, rate=16000, seconds=0.3):
    """With silence around it, an offset, and ends that would click."""
    wave = level * np.cos(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)
    return Sound((np.pad(wave, rate // 2) + level / 10).astype(np.float32), rate)


def spoken(voice, segments):
    return np.concatenate([piece.sound.samples for piece in voice.say(segments)])


def worded(task, *prompt, **parts):
    return Prompter(task).utter(Prompt(*prompt, **parts)).segments


def free(text):
    return (Segment(text, "free"),)


def figures(segments, book=BOOK):
    return " ".join(word for part in stretches_of(segments, book) if part.kind == "number" for word in part.phrases)


def test_recordings_are_joined_in_order_at_one_loudness_without_clicks(tmp_path, clips, synthesised):
    parts = {"from": tone(200, 0.02), "qom": tone(300, 0.8, 44100), "is-that-right": tone(400, 0.2, 8000)}
    for name, sound in parts.items():
        write_sound(tmp_path / f"{name}.wav", sound)
    voice = Voice(task := coach(speech=ESPEAK | {"recordings": str(tmp_path)}), clips)
    said = worded(task, "confirm", check={"origin": "Qom"})
    assert text_of(said) == "From Qom, is that right?"
    samples = spoken(voice, said)
    bursts = [burst for burst in np.split(samples, np.flatnonzero(samples == 0)) if len(burst) > RATE / 5]
    middles = [burst[len(burst) // 2 - RATE // 10 :][: RATE // 5] for burst in bursts]
    assert [5 * np.abs(np.fft.rfft(middle)).argmax() for middle in middles] == [200, 300, 400]
    assert [middle.std() for middle in middles] == pytest.approx([0.1] * 3, rel=0.05)
    assert len(samples) / RATE < 1.6
    assert max(abs(burst[end]) for burst in bursts for end in (1, -1)) < 0.002
    assert synthesised == []

    spoken(voice, worded(task, "confirm", check={"origin": "Yazd"}) + free(" We have no coach from Qom."))
    assert synthesised == ["Yazd,", "We have no coach from Qom."]


def test_an_unusable_recording_is_reported_once_and_synthesised(tmp_path, clips, synthesised, caplog):
    (tmp_path / "hello.wav").write_text("not audio")
    (tmp_path / "gout.wav").write_text("not audio")
    voice = Voice(
        CLINIC.model_copy(update={"speech": CLINIC.speech.model_copy(update={"recordings": tmp_path})}), clips
    )
    with caplog.at_level(logging.WARNING):
        spoken(voice, [Segment("Hello. Hello. Illness "), Segment("gout", "text", "illness", "gout"), Segment(".")])
    assert synthesised == ["Hello.", "Illness gout."]
    assert caplog.text.count("hello.wav") == 1
    assert "gout" not in caplog.text


def test_pieces_are_made_as_they_are_asked_for(clips, synthesised):
    said = worded(CLINIC, "read_back", check=VISIT)
    pieces = Voice(CLINIC, clips).say(said)
    first = next(pieces)
    assert (first.text, synthesised) == ("In St. Ives, ", ["In St. Ives,"])
    assert first.text + "".join(piece.text for piece in pieces) == text_of(said)
    assert synthesised[2].startswith("one thousand two hundred fifty pounds,")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Did you say card 1250?", "one two five zero"),
        ("Did you say 1250 pounds?", "one thousand two hundred fifty"),
        ("Card 1250 or card 1000?", "one two five zero one zero zero zero"),
        ("Your reference number is 100017.", "one zero zero, zero one seven"),
        ("It holds 250 people", "two hundred fifty"),
    ],
)
def test_a_numeral_in_a_backends_words_is_read_as_it_seems_to_be_meant(text, words):
    assert figures(free(text)) == words


def test_two_slots_with_one_value_are_each_read_as_their_kind_needs():
    slots = {"card": {"kind": "digits", "length": 4}, "fee": {"kind": "number", "max": 9999}}
    task = FormTask(name="desk", slots=slots, read_back="{card}, {fee}, {card}?")
    said = worded(task, "read_back", check={"card": "1250", "fee": 1250})
    digits = "one two five zero"
    assert figures(said, Phrasebook(task)) == f"{digits} one thousand two hundred fifty {digits}"


def test_persian_figures_are_said_from_their_values():
    slots = {"day": {"kind": "date"}, "hour": {"kind": "time"}, "pin": {"kind": "digits"}, "age": {"kind": "number"}}
    task = FormTask(name="desk", language="fa", slots=slots, read_back="{day} {hour} {pin} {age}")
    said = worded(task, "read_back", check={"day": "2027-01-02", "hour": "21:35", "pin": "21", "age": 21})
    book = Phrasebook(task)
    as_written = " ".join(book.speller.words(figure)[0] for figure in book.speller.figure.finditer("۲ ۱"))
    assert figures(said, book) == f"{figures(free(text_of(said[:3])), book)} {as_written} {figures(said[-1:], book)}"
    assert figures(said[-1:], book).startswith("بیست")


@pytest.mark.parametrize(("reference", "words"), [("100017", "one zero zero, zero one seven"), ("17", "one seven")])
def test_a_reference_is_read_digit_by_digit_in_any_wording(reference, words):
    task = CLINIC.model_copy(update={"prompts": {"reference": ("{number} pounds.",)}})
    assert figures(Prompter(task).utter_reference(reference).segments, Phrasebook(task)) == words


def test_a_value_that_runs_into_a_longer_word_is_said_with_it(clips, synthesised):
    task = FormTask(name="lift", speech=ESPEAK, slots={"floor": {"kind": "number"}}, read_back="The {floor}th?")
    spoken(Voice(task, clips), worded(task, "read_back", check={"floor": 12}))
    assert synthesised == ["The 12th?"]


TEXTS = st.text() | st.text("0123456789۰۱:-.,+ AaBath؟‌")


@given(st.lists(st.builds(Segment, TEXTS, st.sampled_from(["wording", "text", "number", "reference", "free"]))))
def test_any_text_is_cut_without_loss(segments):
    assert "".join(stretch.text for stretch in stretches_of(segments, BOOK)) == text_of(segments)
    BOOK.speller.spell(text_of(segments))


@pytest.mark.parametrize("text", ["", " ", "...", ", ok", "“”", "🙂", "9" * 150, "a" * 300, "no " * 40])
def test_odd_replies_are_said(clips, text):
    pieces = list(Voice(CLINIC, clips).say(free(text)))
    assert "".join(piece.text for piece in pieces) == text
    assert all(0 < piece.sound.seconds < 60 for piece in pieces)


def test_a_reply_past_the_limit_is_refused(clips):
    with pytest.raises(InputError, match="the limit is 20,000"):
        next(Voice(CLINIC, clips).say(free("a " * 10_001)))


def test_only_public_words_reach_the_disk(tmp_path, synthesised):
    text = worded(CLINIC, "read_back", check=VISIT) + free(" Illness Bath rash. Sorry, Mr Smith is banned.")
    first = spoken(Voice(CLINIC, Clips(tmp_path)), text)
    made = set(synthesised)
    synthesised.clear()
    assert np.allclose(spoken(Voice(CLINIC, Clips(tmp_path)), text), first, atol=1e-4)
    assert made - set(synthesised) == {"In St. Ives,", "Is that right?"}
    assert len(list(tmp_path.rglob("*.wav"))) == 2


def test_warming_prepares_every_reply_without_a_value(clips, synthesised):
    task = load_checked("ticket-fa")
    voice = Voice(task, clips)
    voice.warm()
    synthesised.clear()
    for prompt in (Prompt("ask", ("origin", "date"), note="help"), Prompt("busy"), Prompt("completed")):
        spoken(voice, Prompter(task).utter(prompt, 1).segments)
    assert synthesised == []


@pytest.mark.parametrize(
    ("prompt", "first", "new"),
    [
        (Prompt("ask", ("seats",), {"date": "2027-02-12"}), "Friday ", ["Friday,"]),
        (Prompt("confirm", check={"date": "2027-02-12"}), "Did you say ", []),
        (Prompt("read_back", check=TICKET), "From Tehran ", ["From Tehran,"]),
    ],
)
def test_little_is_left_to_make_before_a_reply_can_start(clips, synthesised, prompt, first, new):
    task = load_checked("ticket")
    voice = Voice(task.model_copy(update={"speech": task.speech.model_copy(update=ESPEAK)}), clips)
    voice.warm()
    synthesised.clear()
    said = Prompter(task).utter(prompt, variant=int(prompt.kind == "confirm"))
    pieces = voice.say(said.segments)
    assert (next(pieces).text, synthesised) == (first, new)
    assert first + "".join(piece.text for piece in pieces) == said.text


def test_a_new_pronunciation_is_not_served_from_the_cache(tmp_path, synthesised):
    for pronounce in ({}, {"Qom": "Kome"}):
        spoken(Voice(coach(speech=ESPEAK | {"pronounce": pronounce}), Clips(tmp_path)), free("From Qom."))
    assert synthesised == ["From Qom.", "From Kome."]


def test_threads_share_a_voice(clips):
    voice, texts = Voice(CLINIC, clips), [free(f"In Bath, {fee % 5} pounds.") for fee in range(20)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: spoken(voice, text), texts))
    assert all(np.allclose(heard, spoken(voice, text), atol=1e-4) for heard, text in zip(together, texts, strict=True))


def test_the_caches_keep_the_latest_within_their_bounds(tmp_path):
    made = []

    def get(clips, number):
        return clips.get(str(number), lambda: made.append(number) or np.full(5000, 0.5, np.float32), on_disk=True)

    clips = Clips(tmp_path, memory=50_000, disk=55_000)
    for number in range(20):
        get(clips, number)
        for file in tmp_path.rglob("*.wav"):  # the clock is coarser than these writes
            os.utime(file, (0, file.stat().st_mtime - 1))
        assert sum(file.stat().st_size for file in tmp_path.rglob("*.wav")) <= 55_000
    made.clear()
    for file in tmp_path.rglob("*.wav"):
        file.write_bytes(b"damaged")
    assert [get(clips, number)[0] for number in (19, 18, 17)] == [0.5] * 3
    assert made == [17]


def test_a_cache_that_cannot_be_written_does_not_stop_the_voice(tmp_path):
    (tmp_path / "file").touch()
    assert spoken(Voice(CLINIC, Clips(tmp_path / "file")), [Segment("Hello.")]).std() > 0.03
