"""What the speed benchmarks share."""

import time
from collections.abc import Callable
from typing import TypeVar

from sokhan.task.form import FormTask

Result = TypeVar("Result")


def cpu_seconds(work: Callable[[], Result]) -> tuple[float, Result]:
    """Over all of this process's threads, so that a second core is no advantage."""
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def plain_form(slots: int, values: int = 26) -> FormTask:
    """A synthetic form whose slots share one list."""
    names = [f"place{number}" for number in range(values)]
    each = {f"slot{number}": {"values": names, "phrases": [f"cue{number} {{}}"]} for number in range(slots)}
    return FormTask.model_validate({"name": "plain", "slots": each})
