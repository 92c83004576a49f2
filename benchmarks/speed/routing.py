"""What choosing a task costs with the sentence encoder and without: a sentence, a start, and memory.

The lines are the examples `coach` and `coach-fa`, and the sentences are model-written.
"""

import shlex
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from shutil import copytree
from statistics import fmean
from tempfile import TemporaryDirectory

import sokhan
from benchmarks.speed.processes import cost_of
from sokhan.errors import InputError
from sokhan.language.routing.encoders import find_encoder
from sokhan.language.routing.router import Router
from sokhan.studies.timing import cpu_seconds
from sokhan.task.loading import load_task

SENTENCES = {
    "coach": (
        ("", "hello, ", "good morning, ", "sorry to bother you, ", "yes, ", "well, ", "hi there, ", "right, "),
        (
            *("I need a seat on the night coach", "how much would that be for two", "please cancel it for me"),
            *("did my reservation go through", "we would like to get to Shiraz on Friday and come back on Monday"),
        ),
    ),
    "coach-fa": (
        ("", "سلام، ", "صبح بخیر، ", "ببخشید، ", "بله، ", "خب، ", "خسته نباشید، ", "الو، "),
        (
            *("یه صندلی برای امشب لازم دارم", "برای دو نفر چقدر میشه", "لطفاً برام لغوش کنید"),
            *("رزروم انجام شده یا نه", "می‌خوایم جمعه بریم شیراز و دوشنبه برگردیم"),
        ),
    ),
}
"""Each opening goes before each wish, so that no sentence is met twice."""
EXAMPLES = Path(sokhan.__file__).with_name("examples")


def measure(starts: int = 3) -> dict[str, float]:
    """CPU time. A start is that of `sokhan understand`, with the model fetched and converted: the best of `starts`."""
    return {f"{name}_{figure}": value for name in SENTENCES for figure, value in _figures(name, starts)}


def _figures(name: str, starts: int) -> Iterator[tuple[str, float]]:
    line, sentences = load_task(EXAMPLES / name / "task.yaml"), list(map("".join, product(*SENTENCES[name])))
    encoder, lack = find_encoder(line)
    if lack:
        raise InputError(lack)
    for method, used, key in (("encoder", encoder, ""), ("ngrams", None, "encoder: none")):
        router = Router(line, used)
        taken = [1000 * cpu_seconds(partial(router.chances, text, text))[0] for text in sentences]
        yield from {f"{method}_mean_ms": fmean(taken), f"{method}_slowest_ms": max(taken)}.items()
        with TemporaryDirectory() as folder:
            file = copytree(EXAMPLES / name, Path(folder, name)) / "task.yaml"
            file.write_text(f"{key}\n{file.read_text('utf-8')}", "utf-8")
            command = f"sokhan understand {shlex.quote(str(file))}"
            cost = min(cost_of(command, Path(folder), Path(folder), sentences[0]) for _ in range(starts))
        yield from {f"{method}_start_seconds": cost.seconds, f"{method}_megabytes": cost.megabytes}.items()
