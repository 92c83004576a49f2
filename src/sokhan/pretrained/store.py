"""Finding a model, fetching it, and converting it once."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

from sokhan.errors import InputError

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_LAST_FILE = "tokenizer.json"


@dataclass(frozen=True)
class Family:
    """Models of one architecture."""

    cache: str
    """The name of their folder in the user's cache."""
    architecture: str
    example: str
    files: tuple[str, ...]

    def full_name(self, name: str) -> str:
        """A folder's absolute path, or a hub name."""
        folder = Path(name).expanduser()
        if folder.is_dir():
            return str(folder.resolve())
        if not _HUB_NAME.fullmatch(name):
            raise InputError(f"the model '{name}' is neither a folder nor a hub name such as {self.example}.")
        return name

    def converted(self, name: str, convert: Callable[[Path, Path, str], None]) -> Path:
        """The cached folder for a full name. Only the first use of a hub name needs the network.

        `convert(source, folder, name)` writes tokenizer.json last, which marks the folder complete.
        """
        own = sorted(file for pattern in self.files for file in Path(name).glob(pattern)) * Path(name).is_absolute()
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in own]
        digest = hashlib.sha256(repr((name, stamps)).encode()).hexdigest()[:12]
        folder = platformdirs.user_cache_path("sokhan") / self.cache / f"{Path(name).name[:60]}-{digest}"
        if not (folder / _LAST_FILE).exists():
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                if not (folder / _LAST_FILE).exists():
                    convert(self.source_folder(name), folder, name)
        return folder

    def source_folder(self, name: str) -> Path:
        if Path(name).is_absolute():
            return Path(name)
        from huggingface_hub import hf_hub_download, snapshot_download

        try:
            # The settings come first, so that a model of another kind is refused before its weights are fetched.
            settings = json.loads(Path(hf_hub_download(name, "config.json")).read_text("utf-8"))
            if settings.get("model_type", self.architecture.lower()) != self.architecture.lower():
                raise InputError(f"it is a {settings['model_type']} model, not {self.architecture}")
            return Path(snapshot_download(name, allow_patterns=list(self.files), ignore_patterns=["*/*", "*fp32*"]))
        except Exception as error:  # the hub's client has errors of many families
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise InputError(f"cannot fetch the model '{name}': {cause}. Check the name, or give a folder.") from None
