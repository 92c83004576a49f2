"""Every prompt that a language has can be recorded, and what is somebody's own is not cached."""

import json
from pathlib import Path

import pytest

from sokhan.language.checking import load_checked
from sokhan.language.pack import load_language
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.search.pack import load_search_pack
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.speech.tts.line_repertoire import repertoires_of
from sokhan.speech.tts.phrasebook import Phrasebook, key_of
from sokhan.speech.tts.recordings import file_stem
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.search import SearchTask


def unlisted(prompts, tasks):
    """The prompts with words that none of the tasks' lists has."""
    repertoires = [each for task in tasks for each in repertoires_of(task)]
    listed = " | ".join(key_of(text) for repertoire in repertoires for text in dict.fromkeys(repertoire.sentences()))
    return {
        name
        for name, wordings in prompts.items()
        for wording in wordings
        if any(key_of(words) not in listed for words in PLACEHOLDER.split(wording)[::2])
    }


@pytest.mark.parametrize("language", ["en", "fa"])
def test_every_prompt_of_a_form_is_listed(language):
    towns = [{"value": f"town{number}", "keypad": str(number)} for number in range(10, 22)]
    slots = {
        "origin": {"values": towns},
        "destination": {"values": towns[:3]},
        "leaving": {"kind": "date"},
        "returning": {"kind": "date"},
        "hour": {"kind": "time"},
        "seats": {"kind": "number", "min": 2, "max": 9},
        "pin": {"kind": "digits", "length": 4},
    }
    form = {"name": "all", "language": language, "timezone": "UTC", "slots": slots}
    line = {key: form[key] for key in ("name", "language", "timezone")}
    new_kinds = {
        "meal": {"kind": "yes_no"},
        "extras": {"values": ["tea", "rug"], "several": True, "optional": True},
        "sides": {"values": ["rice", "bread"], "several": True},
        "passenger": {"kind": "name"},
        "note": {"kind": "text"},
        "ticket": {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}", "lookup": {"webhook": "http://127.0.0.1/find"}},
        "plate": {"kind": "code"},
        **{check: {"kind": "digits", "check": check} for check in ("iran_national_id", "iran_mobile", "card")},
    }
    unknown = {"zork": {"kind": "yes_no", "optional": True}, "blip": {"kind": "number", "optional": True}}
    unknown["extras"] = new_kinds["extras"]
    rules = [{"differ": ("origin", "destination")}, {"in_order": ("leaving", "returning")}]
    tasks = [
        FormTask.model_validate(form | {"constraints": rules, "backend": {"webhook": "http://127.0.0.1/book"}}),
        FormTask.model_validate(form | {"ending": "judgement", "hand_off": {"closed": "2027-03-21"}}),
        FormTask.model_validate(line | {"slots": unknown, "prompts": {"completed": "{extras}."}}),
        SearchTask.model_validate(
            line | {"table": {"webhook": "http://127.0.0.1/free"}, "slots": {"at": slots["hour"]}}
        ),
        LineTask.model_validate(
            line | {"tasks": {"all": {"slots": new_kinds}, "none": {"slots": {"x": slots["pin"]}}}}
        ),
        LineTask.model_validate(line | {"tasks": {name: {"slots": {"x": slots["pin"]}} for name in "abcdefg"}}),
    ]
    routing = load_routing_pack(language)
    for prompts in (load_language(language).prompts, routing.prompts, routing.between_tasks):
        assert unlisted(prompts, tasks) <= {"not_understood_typed"}


@pytest.mark.parametrize(("language", "example"), [("en", "timetable"), ("fa", "timetable-fa")])
def test_every_prompt_of_a_search_is_listed(language, example):
    booked = load_checked(example)
    only_told = booked.model_copy(update={"slots": booked.searched, "book": None, "offer": (), "prompts": {}})
    assert unlisted(load_search_pack(language).prompts, [booked, only_told]) == set()


def test_no_cell_of_a_row_that_is_somebodys_may_be_cached_on_disk(tmp_path):
    (tmp_path / "trips.csv").write_text("passenger,note\nAda Lovelace,wheelchair\nAlan Turing,bicycle\n")
    task = {"name": "trips", "table": "trips.csv", "slots": {"passenger": {"identifies": True}}, "fields": {"note": {}}}
    (tmp_path / "task.yaml").write_text(json.dumps(task))
    phrases = Phrasebook(load_checked(tmp_path)).phrases
    assert [phrases[key].private for key in ("ada lovelace", "wheelchair", "note")] == [True, True, False]


@pytest.mark.parametrize("example", ["ticket", "ticket-fa", "timetable", "timetable-fa"])
def test_the_recordings_that_the_first_release_asked_for_are_still_played(example):
    recorded = json.loads(Path(__file__).with_name("recorded_for_0.1.0.json").read_text("utf-8"))[example].split()
    never_said = {"what-price-range-would-you-like"}  # the timetable does not ask for its price
    reworded = ("با-حرکت", "با-رسیدن", "متأسفم-اتوبوسی", "موردی", "ندارم", "نزدیک-ترین-مورد")  # see the changelog
    unplayed = set(recorded) - set(map(file_stem, Phrasebook(load_checked(example)).phrases))
    assert {stem for stem in unplayed if not any(words in stem for words in reworded)} <= never_said
