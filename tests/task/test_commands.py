import json
import subprocess
import sys

import pytest

from sokhan.errors import InputError
from sokhan.task.bundled import EXAMPLES, copy_example, example_names
from sokhan.task.loading import load_any_task, load_task
from sokhan.task.summary import describe


def sokhan(*arguments):
    command = [sys.executable, "-c", "from sokhan.cli.main import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", example_names())
def test_a_copied_example_is_the_same_task(name, tmp_path):
    copy_example(name, tmp_path / "new" / "line")
    copied, bundled = load_any_task(tmp_path / "new" / "line"), load_any_task(name)
    assert copied.model_dump_json() == bundled.model_dump_json().replace(
        str(EXAMPLES / name), str(tmp_path / "new/line")
    )
    assert not hasattr(copied, "table") or copied.table.file.startswith(str(tmp_path))


def test_copying_overwrites_nothing_and_writes_nothing_by_halves(tmp_path):
    (tmp_path / "task.yaml").write_text("mine")
    with pytest.raises(InputError, match=r"already has task\.yaml"):
        copy_example("ticket", tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"task.yaml": "mine"}


def test_the_summary_says_how_hearings_were_read(tmp_path):
    (tmp_path / "h.csv").write_text("confidence,correct\n0.9,1\n,\n0.2,0\n0.3,0\n")
    (tmp_path / "task.yaml").write_text("name: x\nslots: {pin: {kind: digits, length: 4}}\ncallers: {errors: h.csv}")
    summary = "\n".join(describe(load_task(tmp_path)))
    assert "pin: 4 digits" in summary
    assert "2 wrong and 1 not understood" in summary


def test_init_then_check_then_break_it(tmp_path):
    written = json.loads(sokhan("init", tmp_path, "--from", "ticket-fa", "--json", "--seed", "1").stdout)
    assert json.loads(sokhan("check", written["task"], "--json").stdout)["slots"]["seats"] == "number"

    (tmp_path / "task.yaml").write_text(
        'name: x\nmax_turn: 9\nslots:\n  origin: {values: [Qom]}\nread_back: "From {orign}?"\n'
    )
    checked = sokhan("check", tmp_path, "--json")
    assert checked.returncode == 2
    assert {mistake["line"] for mistake in json.loads(checked.stdout)["mistakes"]} == {2, 5}
    assert "task.yaml:2: max_turn: " in checked.stderr
