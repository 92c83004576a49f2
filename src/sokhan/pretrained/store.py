"""Finding a model, fetching it, and converting it once."""

import hashlib
import json
import logging
import os
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory, TemporaryFile

import platformdirs
from filelock import FileLock

from sokhan.errors import InputError

log = logging.getLogger("sokhan")

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_LAST_FILE = "tokenizer.json"
_REFUSALS = (401, 403, 404)


class Unreachable(InputError):
    """The model may be sound, but it cannot be had here and now."""


@dataclass(frozen=True)
class Family:
    """Models of one architecture."""

    cache: str
    """The name of their folder in the user's cache."""
    architecture: str
    example: str
    files: tuple[str, ...]
    patience: float | None = None
    """The seconds that the hub has to answer, if one can do without the model. `files` are then no patterns."""

    def full_name(self, name: str) -> str:
        """A folder's absolute path, or a hub name."""
        folder = Path(name).expanduser()
        if folder.is_dir():
            return str(folder.resolve())
        if not _HUB_NAME.fullmatch(name):
            raise InputError(f"the model '{name}' is neither a folder nor a hub name such as {self.example}.")
        return name

    def converted(self, name: str, convert: Callable[[Path, Path, str], None], variant: str = "") -> Path:
        """The cached folder for a full name. Only the first use of a hub name needs the network.

        `convert(source, folder, name)` writes tokenizer.json last, which marks the folder complete.
        """
        own = (file for pattern in self.files if Path(name).is_absolute() for file in Path(name).glob(pattern))
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(own)]
        digest = hashlib.sha256(repr((name + variant, stamps)).encode()).hexdigest()[:12]
        folder = platformdirs.user_cache_path("sokhan") / self.cache / f"{Path(name).name[:60]}-{digest}"
        if not os.access(folder / _LAST_FILE, os.R_OK):
            source = self.source_folder(name)  # the hub's client has locks of its own
            folder = _writable(folder)
            with FileLock(folder / "lock"):
                if not (folder / _LAST_FILE).exists():
                    convert(source, folder, name)
        return folder

    def source_folder(self, name: str) -> Path:
        if Path(name).is_absolute():
            return Path(name)
        try:
            return self._fetched(name)
        except Exception as error:  # the hub's client has errors of many families
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            message = f"cannot fetch the model '{name}': {cause}."
            if isinstance(error, InputError) or getattr(getattr(error, "response", 0), "status_code", 0) in _REFUSALS:
                raise InputError(f"{message} Check the name, or give a folder.") from None
            raise Unreachable(f"{message} Connect once, or give a folder.") from None

    def check_architecture(self, settings: dict) -> None:
        if (given := settings.get("model_type")) not in (None, self.architecture.lower()):
            raise InputError(f"it is a {given} model, not {self.architecture}")

    def _fetched(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

        if self.patience:
            held = [try_to_load_from_cache(name, file) for file in self.files]
            if all(isinstance(path, str) for path in held):
                return Path(str(held[0])).parent
            _ask_hub(name, self.patience)
            log.warning("Fetching the model %s. This is done once.", name)
        # The settings come first, so that a model of another kind is refused before its weights are fetched.
        self.check_architecture(json.loads(Path(hf_hub_download(name, "config.json")).read_text("utf-8")))
        return Path(snapshot_download(name, allow_patterns=list(self.files), ignore_patterns=["*/*", "*fp32*"]))


def _writable(folder: Path) -> Path:
    """That one, or else one that lasts as long as the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        return Path(_stand_in(folder, error.strerror).name)
    return folder


@cache
def _stand_in(folder: Path, cause: str | None) -> TemporaryDirectory[str]:
    log.warning("Warning: cannot write to %s (%s), so the model is converted at every start.", folder, cause)
    return TemporaryDirectory(prefix="sokhan-model-")


def _ask_hub(name: str, seconds: float) -> None:
    """Raises why it cannot be fetched. A download would retry for a long time, and no time-out covers a DNS look-up."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    if constants.HF_HUB_OFFLINE:
        raise ConnectionError("HF_HUB_OFFLINE is set")
    answers = SimpleQueue[Exception | None]()

    def ask() -> None:
        try:
            get_hf_file_metadata(hf_hub_url(name, "config.json"), timeout=seconds)
        except Exception as error:
            answers.put(error)
        else:
            answers.put(None)

    threading.Thread(target=ask, daemon=True).start()
    try:
        if error := answers.get(timeout=seconds):
            raise error
    except Empty:
        raise TimeoutError(f"the hub did not answer in {seconds:g} seconds") from None
