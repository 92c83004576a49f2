"""A language's words for the line's staff: why a call has come to them, and a spreadsheet's headings."""

from functools import cache

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import load_language


class DeskWords(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    reasons: dict[str, str]
    results: dict[str, str]
    sheet: dict[str, str]
    right_to_left: bool = False


@cache
def desk_words(code: str) -> DeskWords:
    return DeskWords(**YAML(typ="safe").load(load_language(code).folder / "desk.yaml"))
