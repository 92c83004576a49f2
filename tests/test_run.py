"""run.py, in a small project of its own that installs without a network."""

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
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
    shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)

    def run(command):
        done = subprocess.run(
            [sys.executable, tmp_path / "run.py", command], input="hello", capture_output=True, text=True
        )
        return done.returncode, done.stdout, "Installing Sokhan" in done.stderr

    assert run("shout") == (7, "HELLO\n", True)
    assert run("shout") == (7, "HELLO\n", False)
    assert run("ruff") == (7, "HELLO\n", True)
    assert run("shout") == (7, "HELLO\n", False)
    assert run("no-such-command") == (127, "", False)
    (tmp_path / "pyproject.toml").write_text(f"{PROJECT}# edited\n")
    (tmp_path / "broken").touch()
    assert run("shout") == run("shout") == (1, "", True)
