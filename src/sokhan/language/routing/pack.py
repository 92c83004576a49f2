"""A language's routing.yaml: what a line with several tasks says and listens for."""

from functools import cache

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import load_language
from sokhan.task.section import Variants


class EncoderChoice(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    script: str = ""
    letters: dict[str, str] = {}


class RoutingPack(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    encoder: EncoderChoice = EncoderChoice()
    prompts: dict[str, Variants]
    between_tasks: dict[str, Variants]
    noun_phrase: str | None = None
    with_nouns: dict[str, Variants] = {}
    last_choice: str
    instead: tuple[str, ...]
    negations: tuple[str, ...]
    wait: tuple[str, ...]
    nothing_more: tuple[str, ...]
    no_task: tuple[str, ...]


@cache
def load_routing_pack(language: str) -> RoutingPack:
    return RoutingPack(**YAML(typ="safe").load(load_language(language).folder / "routing.yaml"))
