import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from language.speaking import heard

from sokhan.cli.tasks import check
from sokhan.errors import InputError
from sokhan.language.checking import load_checked, problems
from sokhan.language.understanding import Understander
from sokhan.task.additions import add_alias, add_sentence
from sokhan.task.bundled import copy_example


@pytest.fixture
def task(tmp_path):
    copy_example("ticket", tmp_path)
    return tmp_path / "task.yaml"


def contents(task):
    return {file.name: file.read_bytes() for file in task.parent.glob("[!.]*")}


def test_an_alias_reaches_both_slots_of_a_list_and_leaves_the_authors_files_alone(task):
    before = contents(task)
    for _ in range(2):
        add_alias(task, "origin", "Yazd", " the wind  city", check=problems)
    assert heard(Understander(load_checked(task)), "to the wind city") == "destination=Yazd"
    after = contents(task)
    assert after.pop("task.aliases.csv").count(b"the wind city") == 1
    assert after == before


@pytest.mark.parametrize(
    ("slot", "value", "alias", "message"),
    [
        ("origin", "Yazd", "shi-RAZ", "cannot be told from"),
        ("origin", "Yazd", "!!", "no letter or digit"),
        ("origin", "Yazd", "um", "no words"),
        ("origin", "Yazdd", "x", "not a listed value"),
        ("seats", "2", "a brace", "not a listed value"),
        ("orign", "Yazd", "x", "no slot 'orign'"),
    ],
)
def test_an_alias_that_would_spoil_the_task_changes_nothing(task, slot, value, alias, message):
    before = contents(task)
    with pytest.raises(InputError, match=message):
        add_alias(task, slot, value, alias, check=problems)
    assert contents(task) == before


def test_additions_are_text_to_a_spreadsheet_and_read_back_whole(task):
    aliases = ["=cmd(1)", "'=quoted", '@a;=b, "c"', "یزد"]
    for alias in aliases:
        add_alias(task, "origin", "Yazd", alias, check=problems)
    add_sentence(task, "\t+hello\nthere", {})
    for name in ("task.aliases.csv", "task.sentences.csv"):
        rows = csv.reader(task.with_name(name).read_text("utf-8-sig").splitlines())
        assert not any(cell.startswith(tuple("=+-@\t")) for row in rows for cell in row)
    yazd = next(entry for entry in load_checked(task).slots["origin"].values if entry.value == "Yazd")
    assert list(yazd.aliases[-4:]) == aliases


def test_an_alias_of_a_removed_value_is_reported_at_its_line(task):
    task.with_name("task.aliases.csv").write_text("slot,value,alias\norigin,Yazd,y town\norigin,Atlantis,a town\n")
    with pytest.raises(InputError, match=r"task.aliases.csv:3: 'Atlantis' is not a listed value"):
        load_checked(task)


def test_a_bundled_example_is_refused():
    with pytest.raises(InputError, match="sokhan init"):
        add_alias("ticket", "origin", "Yazd", "wind city", check=problems)
    with pytest.raises(InputError, match="sokhan init"):
        add_sentence("ticket-fa", "سلام", {})


def test_check_reports_a_misunderstood_sentence_until_an_alias_mends_it(task, capsys):
    add_sentence(task, "yes, tomorrow", {"date": "2020-03-02"}, "yes", started=datetime(2020, 3, 1, tzinfo=UTC))
    add_sentence(task, "two", {"seats": 3}, asking=["seats"])
    add_sentence(task, "two", {"seats": "2"}, asking=["seats"])
    add_sentence(task, "wind city", {"origin": "Yazd"}, asking=["origin"])
    load_checked(task)
    with pytest.raises(InputError, match=r"^\S+task.sentences.csv:4: 'wind city' is understood as nothing"):
        check(str(task))
    add_alias(task, "origin", "Yazd", "wind city", check=problems)
    check(str(task))
    assert "Test sentences: 3, all understood." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "slots", "answer"), [(" ", {}, None), ("a" * 1001, {}, None), ("hi", {"town": 1}, None), ("hi", {}, "ok")]
)
def test_a_bad_sentence_is_refused(task, text, slots, answer):
    with pytest.raises(InputError, match="was not added"):
        add_sentence(task, text, slots, answer)
    assert "task.sentences.csv" not in contents(task)


def test_additions_made_at_once_are_all_kept(task):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: add_sentence(task, f"hello {number}", {}), range(8)))
    assert contents(task)["task.sentences.csv"].count(b"hello") == 8
