"""A language's `hearing.yaml`."""

from functools import cache

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import load_language


class HeardLanguage(BaseModel):
    """The fields are explained in docs/adding-a-language.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    model: str
    alphabet: str
    marks: str
    endings: tuple[str, ...] = ()
    spoken_forms: tuple[tuple[str, str], ...] = ()
    heard_as: dict[str, str] = {}
    also_words: frozenset[str] = frozenset()
    leading_on: frozenset[str] = frozenset()
    numbers_in_pieces: bool = False
    usual: dict[str, dict[str, float]]
    wishing: tuple[str, ...] = ()
    tail: float = 0.25
    pace: float
    lead: float
    habit_weight: float
    slack: float
    unknown: float
    stray: float = 0.3
    letters_a_second: float
    width: int
    spread: float
    temperature: float
    belief: tuple[float, float, float]
    belief_in_grave: tuple[float, float, float]


@cache
def load_heard_language(code: str) -> HeardLanguage:
    return HeardLanguage(**YAML(typ="safe").load((load_language(code).folder / "hearing.yaml").read_text("utf-8")))
