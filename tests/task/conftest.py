from pathlib import Path

import pytest

from sokhan.language.checking import load_checked
from sokhan.task.problems import TaskError


@pytest.fixture
def written(tmp_path):
    """Writes a task with a list of cities and a backend beside it, and gives its folder."""

    def written(text, **files):
        beside = {"cities_csv": "value\nTehran\nShiraz\nYazd\n", "desk_py": "def find(request): ...\n"}
        for name, content in (beside | {"task_yaml": text} | files).items():
            (tmp_path / name.replace("_", ".")).write_text(content, encoding="utf-8")
        return tmp_path

    return written


@pytest.fixture
def refused(written):
    """Each mistake in a task, with its file and line."""

    def refused(text, load=load_checked, **files):
        with pytest.raises(TaskError) as caught:
            load(written(text, **files))
        return [f"{Path(found.file).name}:{found.line}: {found.problem}" for found in caught.value.mistakes]

    return refused
