"""Saying and ringing a line with several tasks, and the slots that no list holds."""

import json
import random
from collections import Counter
from datetime import UTC, datetime

import pytest

import sokhan
from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.wording.prompts import Prompter
from sokhan.line.ringing import ring_many
from sokhan.speech.tts import voice as voice_module
from sokhan.speech.tts.caller import SyntheticCaller
from sokhan.speech.tts.clips import Clips
from sokhan.speech.tts.phrasebook import Phrasebook
from sokhan.speech.tts.stretches import stretches_of
from sokhan.speech.tts.voice import Voice
from sokhan.task.loading import load_task

STARTED = datetime(2027, 1, 2, 9, tzinfo=UTC)
WORDS = {
    "en": ["Book a ticket", "Cancel a booking", "Shiraz", "Yazd", "meal", "blanket", "Where to?", "To {city}. Sure?"],
    "fa": ["رزرو بلیت", "لغو سفر", "شیراز", "یزد", "غذا", "پتو", "به کجا؟", "به {city}. مطمئنید؟"],
}


def write_line(folder, language):
    book, cancel, shiraz, yazd, meal, blanket, where, sure = WORDS[language]
    slots = {
        "destination": {"values": [shiraz, yazd], "ask": where},
        "round_trip": {"kind": "yes_no"},
        "returning": {"kind": "date", "when": {"round_trip": True}},
        "extras": {"values": [meal, blanket], "several": True, "optional": True},
        "passenger": {"kind": "name"},
    }
    reference = {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}", "lookup": {"function": "desk.py:find"}}
    tasks = {
        "book": {"description": book, "slots": slots},
        "cancel": {"description": cancel, "slots": {"reference": reference}, "read_back": sure},
    }
    line = {"name": "coach", "language": language, "timezone": "UTC", "speech": {"voice": f"espeak:{language}"}}
    (folder / "desk.py").write_text("def find(query):\n    raise SystemExit('asked')\n")
    (folder / "task.yaml").write_text(json.dumps(line | {"tasks": tasks}))
    return folder


@pytest.mark.parametrize("language", ["en", "fa"])
def test_callers_get_their_task_done_and_all_that_the_line_says_but_names_can_be_recorded(
    tmp_path, language, monkeypatch
):
    monkeypatch.setattr(SyntheticCaller, "speak", lambda self, text: text)
    manager, dice = sokhan.ring(write_line(tmp_path, language)).line, random.Random(0)
    book = Phrasebook(manager.script.task)

    def ear(text, *_):
        return [Hypothesis(text, dice.uniform(0.6, 1))] if dice.random() > 0.1 else []

    calls = list(ring_many(manager, ear, 20, STARTED))
    assert Counter(call.verdict for call in calls) == {"right": 20}
    assert {call.goal["task"] for call in calls} == {"book", "cancel"}
    assert len({("returning" in call.goal, "extras" in call.goal) for call in calls}) == 4
    for turn in (turn for call in calls for turn in call.exchanges):
        names = " ".join(each.text for each in turn.segments if each.kind == "name")
        unlisted = [phrase for each in stretches_of(turn.segments, book) if not each.kind for phrase in each.phrases]
        assert all(phrase in names for phrase in unlisted), turn.segments
    assert {call.goal["task"] for call in ring_many(manager, ear, 4, STARTED, wanted="cancel")} == {"cancel"}


def test_ringing_for_a_task_that_the_line_lacks_names_its_tasks(tmp_path):
    with pytest.raises(InputError, match=r"no task 'cancl'.*cancel"):
        sokhan.simulate_speech(write_line(tmp_path, "en"), wanted="cancl")


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Q- B-, zero one two three"), ("fa", "کیو بی، صفر یک دو سه")], ids=["en", "fa"]
)
def test_a_code_and_a_reference_are_spelt_in_groups_from_listed_recordings(tmp_path, language, words):
    line = load_task(write_line(tmp_path, language))
    prompter, book = Prompter(line.tasks["cancel"]), Phrasebook(line)
    for segments in (prompter.value_segments("reference", "QB0123"), prompter.utter_reference("qb-0123").segments):
        (spelt,) = (stretch for stretch in stretches_of(segments, book) if stretch.kind == "number")
        assert " ".join(spelt.phrases) == words
    missing = {each.text.rstrip("?؟") for each in sokhan.audit_recordings(tmp_path).missing}
    assert {*words.replace(",", "").replace("،", "").split(), WORDS[language][6][:-1], WORDS[language][5]} <= missing


@pytest.mark.espeak
def test_warming_leaves_the_tasks_own_sentences_and_a_name_stays_off_the_disk(tmp_path, monkeypatch):
    texts, real = [], voice_module.synthesise
    monkeypatch.setattr(voice_module, "synthesise", lambda text, voice: texts.append(text) or real(text, voice))
    line = load_task(write_line(tmp_path, "en"))
    voice = Voice(line, Clips(tmp_path / "clips"))
    voice.warm()
    assert "One moment" in " ".join(texts) and "Where to?" not in texts
    kept = {*tmp_path.glob("clips/*/*")}
    assert all(
        piece.sound.seconds for piece in voice.say(Prompter(line.tasks["book"]).value_segments("passenger", "Ada"))
    )
    assert "Ada" in texts[-1] and {*tmp_path.glob("clips/*/*")} == kept
    list(voice.say(Prompter(line.tasks["book"]).utter(Prompt("ask", ("destination",))).segments))
    assert len({*tmp_path.glob("clips/*/*")} - kept) == 1
