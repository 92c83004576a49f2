"""A language's `speaking.yaml`: its voices, how it says numbers, and what its synthetic callers say."""

from functools import cache

from pydantic import Field
from ruamel.yaml import YAML

from sokhan.language.pack import load_language
from sokhan.task.section import Section

Wordings = tuple[str, ...]


class CallerWordings(Section):
    voices: tuple[str, ...]
    answers: dict[str, Wordings]
    several: Wordings
    agree: Wordings
    refuse: Wordings
    correct: Wordings
    indifferent: Wordings
    goodbye: Wordings
    dates: Wordings
    near_dates: dict[int, str]
    decline: Wordings = ()
    names: Wordings = ()
    texts: Wordings = ()


class SpokenLanguage(Section):
    """The fields are explained in docs/adding-a-language.md."""

    voice: str
    numbers: dict[int, str]
    scales: dict[int, str]
    continued: str = "{}"
    point: str
    days: tuple[str, ...]
    date: tuple[str, ...]
    times: dict[int, tuple[str, ...]]
    letter: str = "{}"
    letters: dict[str, str] = Field(default={})
    respellings: tuple[tuple[str, str], ...] = ()
    callers: CallerWordings


@cache
def load_spoken_language(code: str) -> SpokenLanguage:
    return SpokenLanguage(**YAML(typ="safe").load((load_language(code).folder / "speaking.yaml").read_text("utf-8")))
