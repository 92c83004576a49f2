"""run.py, in a small project of its own that installs without a network."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from sokhan.cli.main import app

RUN = Path(__file__).parents[1] / "run.py"
PROJECT = """
project = {name = "tiny", version = "1", optional-dependencies = {gym = []}}
build-system = {requires = [], build-backend = "backend", backend-path = ["."]}
"""
BACKEND = """
import pathlib, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    pathlib.Path("broken").exists() and exit("cannot build")
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "def main(): print(input().upper()); return 7")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("tiny-1.dist-info/entry_points.txt", "[console_scripts]\\nshout=tiny:main\\nruff=tiny:main\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""


def test_it_installs_only_when_something_changed_and_hands_over_to_the_command(tmp_path):
    shutil.copy(RUN, tmp_path)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)

    def run(*command):
        done = subprocess.run(
            [sys.executable, tmp_path / "run.py", *command], input="hello", capture_output=True, text=True
        )
        return done.returncode, done.stdout, "Installing Sokhan" in done.stderr

    assert run("shout") == (7, "HELLO\n", True)
    assert run("shout") == (7, "HELLO\n", False)
    assert run("--with", "gym", "ruff") == (7, "HELLO\n", True)
    assert run("shout") == run("ruff") == run("--with", "gym", "shout") == (7, "HELLO\n", False)
    assert run("--with", "gym,jim", "shout") == run("--with") == (2, "", False)
    assert run("no-such-command") == (127, "", False)
    (tmp_path / "pyproject.toml").write_text(f"{PROJECT}# edited\n")
    (tmp_path / "broken").touch()
    assert run("shout") == run("shout") == (1, "", True)


extras_for = runpy.run_path(str(RUN))["extras_for"]


@pytest.mark.parametrize(
    ("command", "extras"),
    [
        ("sokhan serve ticket", set()),
        ("sokhan serve ring --speech --help", set()),
        ("sokhan learn ring --model x", set()),
        ("sokhan serve ticket --audiosocket=9092 --data postgres://localhost/line", {"piper", "postgres"}),
        ("sokhan ring ticket", {"piper"}),
        ("sokhan transcribe ticket a.wav", {"speech"}),
        ("sokhan study s.yaml --ray localhost:6379", {"ray"}),
        ("pytest tests", {"dev"}),
    ],
)
def test_a_command_gets_the_extras_that_it_needs(command, extras):
    assert extras_for(command.split()) == extras


def test_a_database_may_be_named_in_the_environment(monkeypatch):
    monkeypatch.setenv("SOKHAN_DATA", "postgresql://localhost/line")
    assert extras_for(["sokhan", "serve", "ticket"]) == {"postgres"}


def test_every_option_that_turns_speech_on_brings_it():
    options = get_command(app).commands["serve"].params
    spoken = {option.opts[0] for option in options if (option.rich_help_panel or "").startswith("Speech")}
    assert "--speech" in spoken
    assert {option.opts[0] for option in options if extras_for(["sokhan", "serve", option.opts[0]])} == spoken
