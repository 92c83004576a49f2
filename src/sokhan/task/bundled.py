"""The example tasks that come with Sokhan, and finding the task that a name or a path means."""

import os
import re
import shutil
from pathlib import Path

from sokhan.errors import InputError
from sokhan.files.spelling import did_you_mean, suggest

EXAMPLES = Path(__file__).parents[1] / "examples"
TASK_FILE = "task.yaml"
_LEFT_BEHIND = re.compile(r"^\.|^__pycache__$|\.(db|sqlite3?)(-\w+)?$")


def example_names() -> list[str]:
    return sorted(file.parent.name for file in EXAMPLES.glob(f"*/{TASK_FILE}"))


def split_choice(name_or_path: str | Path) -> tuple[str | Path, str | None]:
    """`coach:book` is the line `coach` and its task `book`, unless a file has that very name."""
    whole, colon, name = str(name_or_path).rpartition(":")
    if colon and whole and not Path(name_or_path).exists() and (Path(whole).exists() or whole in example_names()):
        return whole, name
    return name_or_path, None


def find_task(name_or_path: str | Path) -> Path:
    """The task file. One of the user's own comes before an example of the same name."""
    whole, chosen = split_choice(name_or_path)
    if chosen is not None:
        raise InputError(f"{name_or_path}: this takes the whole line, and not one of its tasks. Write {whole}")
    path = Path(name_or_path)
    file = path / TASK_FILE if path.is_dir() else path
    if file.exists():
        return file
    if str(name_or_path) in example_names():
        return EXAMPLES / path / TASK_FILE
    if path.is_dir():
        raise InputError(f"{path}: this folder has no {TASK_FILE}. Name the task file, or run: sokhan init {path}")
    known = [*example_names(), *map(str, path.parent.glob("*.y*ml"))]
    hint = did_you_mean(str(path), known) or f"The examples are {', '.join(example_names())}."
    raise InputError(f"{path}: there is no such task file or example. {hint}")


def copy_example(name: str, folder: str | Path) -> list[Path]:
    """Write an example's files into a folder, or none of them if any is there already."""
    if name not in example_names():
        raise InputError(f"there is no example '{name}'. {suggest(name, example_names())}")
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder for the task.")
    files = _written_files(EXAMPLES / name)
    taken = [str(file) for file in files if os.path.lexists(folder / file)]
    taken += {str(parent) for file in files for parent in file.parents if (folder / parent).is_file()}
    if taken:
        raise InputError(f"{folder}: already has {', '.join(taken)}, and nothing was written. Choose a new folder.")
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(EXAMPLES / name / file, folder / file)
    return [folder / file for file in files]


def _written_files(example: Path) -> list[Path]:
    """Relative to its folder, and without what installing or running it has left there."""
    files = (path.relative_to(example) for path in sorted(example.rglob("*")) if path.is_file())
    return [file for file in files if not any(map(_LEFT_BEHIND.search, file.parts))]


def set_timezone(file: Path, zone: str) -> None:
    """Put another zone in a copied example."""
    file.write_text(re.sub(r"(?m)^timezone: \S+", f"timezone: {zone}", file.read_text("utf-8")), "utf-8")
