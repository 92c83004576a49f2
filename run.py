#!/usr/bin/env python3
"""Run a command in the project's own environment, which is made and kept up to date as needed.

python3 run.py sokhan serve coach
python3 run.py pytest
python3 run.py --with gym python my_agent.py

A command gets the extras that it is seen to need. --with adds others, and each one is kept from then on.
"""

import hashlib
import json
import os
import re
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
# Each extra, and the arguments of `sokhan` that need it. `piper` is `speech` with the English voice.
NEEDED_BY = {
    "piper": r"^ring |^serve .*--(speech|model|audiosocket|twilio|max-spoken-calls)|^benchmark .*\btelephone ",
    "speech": r"^(transcribe|recordings) ",
    "postgres": r"\bpostgres(ql)?://",
    "ray": r"^study .*--ray",
}


def extras_for(command: "list[str]") -> "set[str]":
    if command[0] != "sokhan" or "--help" in command:
        return {"dev"} if command[0] in DEV_COMMANDS else set()
    arguments = " ".join([*command[1:], os.environ.get("SOKHAN_DATA", "")])
    return {extra for extra, pattern in NEEDED_BY.items() if re.search(pattern, arguments)}


def refuse_unknown(extras: "set[str]") -> None:
    """pip would only warn of an extra that does not exist."""
    import tomllib  # not at the top, so that an older Python gets as far as being told

    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    for extra in sorted(extras - set(known)):
        print(f"There is no extra '{extra}'. There are: {', '.join(known)}", file=sys.stderr)
        sys.exit(2)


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
    brackets = f"[{','.join(wanted['extras'])}]" if wanted["extras"] else ""
    print(f"Installing Sokhan{brackets} in {ENVIRONMENT}. The first time takes a few minutes.", file=sys.stderr)
    moved = record.get("root", str(ROOT)) != str(ROOT)  # an environment's scripts hold its old path
    if moved or (record and not program("python")):
        set_up(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
    elif not program("pip"):
        set_up(sys.executable, "-m", "venv", str(ENVIRONMENT))
    project = f".{brackets}"
    set_up(str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project)
    RECORD.write_text(json.dumps(wanted))


def program(name: str) -> "str | None":
    return shutil.which(name, path=str(PROGRAMS))


def set_up(*command: str) -> None:
    # Standard input and output belong to the user's command, which may be in a pipe.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Could not set up {ENVIRONMENT}. This step failed: {' '.join(command)}")


def main(command: "list[str]") -> int:
    asked = set()
    while command[:1] == ["--with"]:
        asked, command = asked.union(*(names.split(",") for names in command[1:2])), command[2:]
    if not command or command[0] in ("-h", "--help"):
        print(__doc__, end="", file=sys.stdout if command else sys.stderr)
        return 0 if command else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sokhan needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    if asked:
        refuse_unknown(asked)
    prepare(extras_for(command) | asked)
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
