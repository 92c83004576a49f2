"""The one error that users are meant to see."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause; commands print it and exit 2."""


class SeveralTasksError(InputError):
    """A whole line was given where one of its tasks is needed."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around the imports of an optional part, so that a missing package gives the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        from importlib.metadata import distribution  # too slow for every command to import

        words = install_command(extra, distribution("sokhan"))
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        raise InputError(
            f"{purpose} needs the '{extra}' extra, as {error.name} is missing. Install it with: {command}"
        ) from None


def install_command(extra: str, installed: "Distribution") -> list[str]:
    """For this very environment, from any folder. Never Sokhan by name alone, which on PyPI could be anyone's."""
    by_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"  # its environments have no pip
    pip = ["uv", "pip", "install", "--python", sys.executable] if by_uv else [sys.executable, "-m", "pip", "install"]
    return pip + (_from_its_source(extra, installed) or _packages(extra, installed))


def _from_its_source(extra: str, installed: "Distribution") -> list[str]:
    """Empty if the installer noted no source, or that file or folder has gone."""
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    source = json.loads(installed.read_text("direct_url.json") or "{}")
    url = urlsplit(source.get("url", "file:"))
    path = url2pathname(url.path)
    if url.scheme == "file" and not (path and Path(path).exists()):
        return []
    if vcs := source.get("vcs_info"):
        repository = source["url"].replace("file:///", "file://localhost/")  # older pips want a host here
        return [f"sokhan[{extra}] @ {vcs['vcs']}+{repository}@{vcs['commit_id']}"]
    if url.scheme != "file":
        return [f"sokhan[{extra}] @ {source['url']}"]
    return [*(["-e"] if source.get("dir_info", {}).get("editable") else []), f"{path}[{extra}]"]


def _packages(extra: str, installed: "Distribution") -> list[str]:
    listed = (requirement.partition(";") for requirement in installed.requires or ())
    return [package.strip() for package, _, condition in listed if f"'{extra}'" in condition.replace('"', "'")]
