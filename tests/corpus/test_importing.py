import json
import sys
import wave
import zipfile
from collections import Counter
from importlib.util import find_spec

import numpy as np
import pytest
from typer.testing import CliRunner

import sokhan
from sokhan.cli.main import app
from sokhan.corpus.dialogues import Turn, all_turns, feature_widths, read_corpus
from sokhan.corpus.importing import import_corpus
from sokhan.corpus.openface import ACTION_UNITS
from sokhan.errors import InputError
from sokhan.studies.real_corpora.pairs import annomi_pairs

HEADER = "dialogue,speaker,act,text,reward\n"


def steps(imported):
    return [(turn.acts, turn.action) for turn in all_turns(imported.dialogues)]


@pytest.fixture
def table(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "t.csv").write_text(text, encoding)
        return import_corpus("table", tmp_path / "t.csv", **options)

    return read


def test_utterances_pair_into_turns(table):
    rows = "007,System,Offer,,10\n007,user,No|Why,No.,\n007,user,Sigh,Oh.,\n007,system.,Argue,,-2.5\n007,user,Yes,,\n"
    (dialogue,) = table(HEADER + rows).dialogues
    assert dialogue.id == "007"
    assert dialogue.turns == (
        Turn((), "Offer", reward=10),
        Turn(("No", "Why", "Sigh"), "Argue", "No. Oh.", reward=-2.5),
    )


def test_a_spreadsheet_export_reads_the_same(table):
    text = "گزارش\n\n Dialogue ;SPEAKER;Act;Reward\n1;user;پرسش;\n;;;\n1;system;پاسخ;2,5\n"
    for encoding in ("utf-16", "cp1256"):
        assert table(text, encoding, language="fa").dialogues[0].turns == (Turn(("پرسش",), "پاسخ", reward=2.5),)


def test_labellers_vote_and_subtypes_split_an_action(table):
    rows = ["1,2,system,ask,open,a", "1,2,system,tell,n/a,a", "1,2,system,ask,open,a", "1,1,user,hi,,a"]
    text = "\n".join(["dialogue,n,speaker,act,kind,topic", *rows, "2,1,system,tell,,b"])
    assert steps(table(text, utterance="n", subtype=["ask=kind"], where=["topic=A"])) == [(("hi",), "ask_open")]
    assert "--utterance" in table(text).notes[0]


TWO_COLUMNS = "dialogue,speaker,A,B,kind,tone\n1,user,ask|greet,angry,,\n1,system,tell,calm,fact,soft\n1,system,,bye\n"


def test_every_column_of_acts_is_read(tmp_path):
    (tmp_path / "t.csv").write_text(TWO_COLUMNS)
    arguments = ["import", "table", str(tmp_path / "t.csv"), "-o", str(tmp_path / "out"), "--act", "A", "--act", "B"]
    assert CliRunner().invoke(app, [*arguments, "--seed", "1", "--seed", "1"]).exit_code == 0
    assert read_corpus(tmp_path / "out")[0].turns == (Turn(("ask", "greet", "angry"), "tell+calm"), Turn((), "bye"))


def test_every_column_of_actions_and_subtypes_is_read(table):
    imported = table(TWO_COLUMNS, act="kind", action=["B", "A"], subtype=["tell=kind", "tell=tone"])
    assert steps(imported) == [((), "calm+tell_fact_soft"), ((), "bye")]


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("import table t.csv -o out --text a --text b", "--text"),
        ("import table t.csv -o a --output=b", "--output"),
        ("simulate ticket --policy a --json --policy b", "--policy"),
        ("learn --corpus a --corpus b -o out", "--corpus"),
        ("reproduce benchmark -o a -o b", "--output"),
    ],
)
def test_a_second_value_for_an_option_that_takes_one_is_refused(command, option):
    done = CliRunner().invoke(app, command.split())
    assert done.exit_code == 2
    assert f"{option} takes one value, and was given 'a' and 'b'" in done.output


def test_actions_are_renamed_and_merged(table):
    text = HEADER + "".join(f"1,system,{action}\n" for action in ("say_a", "say_b", "say_c", "End", "end"))
    imported = table(text, rename=["say_c=last", "say_*=say"])
    assert [action for _, action in steps(imported)] == ["say", "say", "last", "End", "end"]
    assert "'End' and 'end' look alike" in imported.notes[-1]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ('1,system,a,,"1,200"', {}, "t.csv:2: reward: '1,200' could have thousands"),
        ('1,system,a,,"0,5"\n1,system,a,,0.5\n1,system,a,,1.200', {}, "t.csv:4: reward: '1.200' could have thousands"),
        ("1,system,a\n,user,b", {}, "t.csv:3: 'dialogue' is empty"),
        ("1,agent,a", {}, "Choose from: agent. Say who the system is"),
        ("1,system,Offer", {"rename": ["Ofer=x"]}, "Did you mean 'Offer'"),
        ("1,system,a", {"rename": ["a=x", "a=y"]}, "a=y would do nothing"),
        ("1,system,a", {"where": ["act"]}, "joined by '='"),
        ("1,system,a", {"label": ["lying"]}, "no header with the column 'lying'"),
        ("1,system,a", {"coarse": True}, "--coarse is not an option"),
        ("1,system," + "a" * 501, {}, "at most 500 characters"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(table, rows, options, message):
    with pytest.raises(InputError, match=message):
        table(HEADER + rows, **options)


def test_openface_gives_one_found_frame_from_each_stretch(table, tmp_path):
    names = list(reversed(ACTION_UNITS))
    frames = [f"{n / 10}, {int(n < 90)}, " + ", ".join(str(n + unit / 100) for unit in range(20)) for n in range(99)]
    (tmp_path / "face.csv").write_text("\n".join([f"timestamp, success, {', '.join(names)}", *frames, "9.9, 1, 3"]))
    text = "dialogue,speaker,act,face,from\n1,user,a,face.csv,0:03\n1,system,b\n1,user,a,face.csv,9\n1,system,b"
    imported = table(text, openface="face", start="from")
    found, faceless = imported.dialogues[0].turns
    visual = found.features["visual"].reshape(30, 20)
    assert np.array_equal(visual[:, 0] // 2, np.arange(15, 45))
    assert np.allclose(visual[0] % 1, np.arange(20)[::-1] / 100, atol=1e-4)
    assert not faceless.features and "no frame with a face" in imported.notes[0]


def voices(table, *cells):
    text = "dialogue,speaker,act,voice\n" + "".join(f"1,user,a,{cell}\n1,system,b\n" for cell in cells)
    return [turn.features["acoustic"].tolist() for turn in table(text, opensmile="voice").dialogues[0].turns]


def test_opensmile_features_are_matched_by_name(table, tmp_path):
    attributes = "@attribute name string\n@attribute f0 numeric\n@attribute rms numeric\n@attribute class numeric\n"
    (tmp_path / "a.arff").write_text(f"@relation x\n{attributes}@data\n'a, b',1e+000,2,?\n")
    (tmp_path / "b.csv").write_text("name;frameTime;rms;f0;remark\n'x';0;4;3;fine\n'y';0;6,5;5;\n")
    (tmp_path / "c.csv").write_text("name;f0\nx;1\n")
    assert voices(table, "a.arff", "b.csv#y") == [[1, 2], [5, 6.5]]
    for cell, message in [("b.csv", "2 rows could be this turn's"), ("c.csv", "has the feature 'rms'")]:
        with pytest.raises(InputError, match=f"t.csv:4: .*{message}"):
            voices(table, "a.arff", cell)


def write_tone(path, height):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes((height * np.sin(np.arange(8_000) / 10)).astype("<i2").tobytes())


def test_audio_without_opensmile_gives_the_install_command(table, tmp_path, monkeypatch):
    write_tone(tmp_path / "a.wav", 1_000)
    monkeypatch.setitem(sys.modules, "opensmile", None)
    with pytest.raises(InputError, match="needs the 'opensmile' extra"):
        voices(table, "a.wav")


@pytest.mark.skipif(not find_spec("opensmile"), reason="needs the opensmile extra")
def test_a_louder_wav_has_more_energy(table, tmp_path):
    write_tone(tmp_path / "soft.wav", 1_000)
    write_tone(tmp_path / "loud.wav", 10_000)
    soft, loud = voices(table, "soft.wav", "loud.wav")
    assert len(soft) == 384 and loud[0] == pytest.approx(10 * soft[0], rel=0.02)


def test_sgd_gains_flags_and_takes_the_first_ranked_act(tmp_path):
    def turn(speaker, acts, intent=None, slots=()):
        state = {"state": {"active_intent": intent, "slot_values": {slot: ["x"] for slot in slots}}} if intent else {}
        return {"speaker": speaker, "frames": [{"service": "Cab", "actions": [{"act": act} for act in acts]} | state]}

    turns = [turn("USER", ["INFORM_INTENT"], "Book"), turn("SYSTEM", ["REQUEST"])]
    turns += [turn("USER", ["AFFIRM"], "Book", ["to"]), turn("SYSTEM", ["INFORM", "NOTIFY_SUCCESS"])]
    turns += [turn("USER", ["THANK_YOU"], "NONE"), turn("SYSTEM", ["GOODBYE"])]
    dialogues = [{"dialogue_id": name, "services": ["Cab", name], "turns": turns} for name in ("Cab", "Bus")]
    intents = [{"name": "Book", "is_transactional": True, "required_slots": ["to"]}]
    (tmp_path / "dialogues_001.json").write_text(json.dumps(dialogues))
    assert "--schema" in import_corpus("sgd", tmp_path).notes[0]
    (tmp_path / "schema.json").write_text(json.dumps([{"service_name": "Cab", "intents": intents}]))
    assert steps(import_corpus("sgd", tmp_path, service=["Cab"])) == [
        (("INFORM_INTENT", "SLOT_MISSING", "TRANSACTION"), "REQUEST"),
        (("AFFIRM", "TRANSACTION"), "NOTIFY_SUCCESS"),
        (("THANK_YOU", "NO_INTENT"), "GOODBYE"),
    ]
    arguments = ["import", "sgd", str(tmp_path), "--coarse", "--json", "-o", str(tmp_path / "out.gz")]
    assert json.loads(CliRunner().invoke(app, arguments).stdout)["dialogues"] == 2
    assert [turn.action for turn in read_corpus(tmp_path / "out.gz")[0].turns] == ["ask", "tell", "close"]


def test_convlab_reads_an_archive_by_split(tmp_path):
    acts = {"binary": [{"intent": "request", "slot": "area"}], "categorical": [{"intent": "inform", "slot": "food"}]}
    turns = [{"speaker": speaker, "dialogue_acts": acts} for speaker in ("user", "system")]
    dialogues = [{"dialogue_id": split, "data_split": split, "turns": turns} for split in ("train", "test")]
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("data/dialogues.json", json.dumps(dialogues))
    assert steps(import_corpus("convlab", tmp_path, split=["test"])) == [(("inform", "request"), "inform+request")]
    assert steps(import_corpus("convlab", tmp_path, slots=True))[0][0] == ("inform(food)", "request(area)")


def test_convlab_names_keep_their_domains_where_there_are_several(tmp_path):
    def dialogue(domain):
        acts = {"binary": [{"intent": "request", "domain": domain, "slot": "area"}]}
        turns = [{"speaker": speaker, "dialogue_acts": acts} for speaker in ("user", "system")]
        return {"dialogue_id": domain, "domains": [domain], "turns": turns}

    def names(*domains, **options):
        (tmp_path / "dialogues.json").write_text(json.dumps([*map(dialogue, domains)]))
        return [(*acts, action) for acts, action in steps(import_corpus("convlab", tmp_path, **options))]

    assert names("hotel", "taxi") == [("hotel-request",) * 2, ("taxi-request",) * 2]
    assert names("hotel", "taxi", domain=["taxi"], slots=True) == [("taxi-request(area)",) * 2]
    assert names("hotel", "taxi", merge_domains=True) == names("hotel", "hotel") == [("request",) * 2] * 2


def test_public_files_are_read_whole(shared, table):
    data = shared / "data"
    assert len(import_corpus("convlab", data / "convlab/camrest.zip").dialogues) == 676
    multiwoz = import_corpus("convlab", data / "convlab/multiwoz21-sample.json")
    assert {"hotel-inform", "train-inform", "general-bye"} <= {act for acts, _ in steps(multiwoz) for act in acts}
    topics = annomi_pairs(data / "annomi").fine
    assert [len(dialogues) for dialogues in topics.values()] == [23, 19, 91]
    assert Counter(turn.action for topic in topics.values() for turn in all_turns(topic)).total() == 4_882
    faces = [data / "openface" / name for name in ("py-feat.csv.gz", "facsvatar.csv.gz")]
    rows = "".join(f"1,user,a,{face},{data / 'opensmile/is09.arff'}\n1,system,b\n" for face in faces)
    imported = table("dialogue,speaker,act,face,voice\n" + rows, openface="face", opensmile="voice")
    assert feature_widths(imported.dialogues) == {"visual": 600, "acoustic": 384}


def test_the_systems_words_are_kept_and_its_consecutive_rows_can_be_merged(table):
    rows = (
        HEADER + "1,user,Hi,Hello.,\n1,system,Greet,Hi.,1\n1,system,Ask,Where to?,2\n1,user,Go,Qom,\n1,system,End,,\n"
    )
    assert [turn.say for turn in all_turns(table(rows).dialogues)] == ["Hi.", "Where to?", None]
    merged = table(rows, merge=True).dialogues[0].turns
    assert merged == (Turn(("Hi",), "Ask", "Hello.", reward=3, say="Hi. Where to?"), Turn(("Go",), "End", "Qom"))


def test_a_split_parts_whole_dialogues_in_the_same_way_for_any_import_of_them(tmp_path):
    (sheet := tmp_path / "t.csv").write_text(HEADER + "".join(f"{n},system,A{n % 2},Hi,\n" for n in range(20)))

    def parts(*options):
        files = tmp_path / "train.jsonl", tmp_path / "test.jsonl"
        given = ["import", "table", sheet, "-o", files[0], "--test-out", files[1], *options]
        assert CliRunner().invoke(app, [*map(str, given)]).exit_code == 0
        assert read_corpus(files[1])[0].turns[0].say == "Hi"
        return [{each.id for each in read_corpus(file)} for file in files]

    train, test = parts()
    assert (len(train), len(test), len(train | test)) == (16, 4, 20)
    assert parts("--rename", "A*=A") == [train, test] != parts("--seed", "1")
    assert len(parts("--test-share", "0.5")[1]) == 10
    with pytest.raises(InputError, match="between 0 and 1"):
        sokhan.import_corpus("table", sheet, test_share=20)


def test_a_dialogues_number_is_the_same_in_any_digits(table):
    (dialogue,) = table(HEADER + "۱۲,user,Hi\n12,system,Greet\n").dialogues
    assert (dialogue.id, dialogue.turns) == ("۱۲", (Turn(("Hi",), "Greet"),))
