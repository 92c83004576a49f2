#!/usr/bin/env python3
"""Run a command in the project's own environment, which is made and kept up to date as needed.

python3 run.py sokhan serve ticket
python3 run.py pytest
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
RECORD = ENVIRONMENT / "installed.json"
DEV_COMMANDS = {"pytest", "ruff", "mypy", "lint-imports"}
OLDEST_PYTHON = (3, 11)


def extras_for(command: "list[str]") -> "set[str]":
    extras = {"dev"} if command[0] in DEV_COMMANDS else set()
    return extras | {"postgres" for word in command if "postgresql://" in word or "postgres://" in word}


def prepare(extras: "set[str]") -> None:
    """The record is written last, so an installation that was cut short is tried again."""
    try:
        record = json.loads(RECORD.read_text())
    except (OSError, ValueError):
        record = {}
    wanted = {
        "root": str(ROOT),
        "project": hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest(),
        "extras": sorted({*extras, *record.get("extras", ())}),
    }
    if record == wanted and program("python"):
        return
    print(f"Installing Sokhan in {ENVIRONMENT}. The first time takes a few minutes.", file=sys.stderr)
    moved = record.get("root", str(ROOT)) != str(ROOT)  # an environment's scripts hold its old path
    if moved or (record and not program("python")):
        set_up(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
    elif not program("pip"):
        set_up(sys.executable, "-m", "venv", str(ENVIRONMENT))
    project = f".[{','.join(wanted['extras'])}]" if wanted["extras"] else "."
    set_up(str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project)
    RECORD.write_text(json.dumps(wanted))


def program(name: str) -> "str | None":
    return shutil.which(name, path=str(PROGRAMS))


def set_up(*command: str) -> None:
    # Standard input and output belong to the user's command, which may be in a pipe.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Could not set up {ENVIRONMENT}. This step failed: {' '.join(command)}")


def main(command: "list[str]") -> int:
    if not command or command[0] in ("-h", "--help"):
        print(__doc__, end="", file=sys.stdout if command else sys.stderr)
        return 0 if command else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sokhan needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    prepare(extras_for(command))
    os.environ["VIRTUAL_ENV"] = str(ENVIRONMENT)
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    if not (found := shutil.which(command[0])):
        print(f"There is no command '{command[0]}'. Try: python3 run.py sokhan --help", file=sys.stderr)
        return 127
    if os.name != "nt":
        os.execv(found, [found, *command[1:]])  # in this process, so that signals reach the command
    return subprocess.call([found, *command[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
