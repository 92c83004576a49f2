"""A language's words for asking, waiting and thanking: its `questions.yaml`."""

import re
from functools import cache, cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from sokhan.language.pack import load_language
from sokhan.language.word_keys import phrase_pattern, word_key

ClauseKind = Literal["wish", "seeking", "maybe", "there", "open", "amount", "check"]
"""A `wish` is no question, whatever its form. docs/adding-a-language.md says when each of the others is one."""

NEVER = "(?!)"
_PART = re.compile(r"\{([a-z]+)\}")


class QuestionPack(BaseModel):
    """The fields are explained in docs/adding-a-language.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    parts: dict[str, str] = {}
    starts: str = NEVER
    unfinished: str = NEVER
    ends: str = NEVER
    links: str = NEVER
    clauses: tuple[dict[ClauseKind, str], ...] = ()
    hold_on: str = NEVER
    back: str = NEVER
    thanks: str = NEVER
    polite: str = NEVER
    offers: str = NEVER
    requests: str = NEVER
    plain: str = ""
    endings: tuple[str, ...] = ()
    kinds: dict[str, str] = {}
    alike: tuple[str, ...] = ()

    def key(self, word: str) -> str:
        return word_key(self.code, word)

    def pattern(self, source: str) -> re.Pattern[str]:
        """For whole words, with each `{part}` written out."""
        while (whole := _PART.sub(lambda part: self.parts[part[1]], source)) != source:
            source = whole
        return phrase_pattern(self.code, source)

    @cached_property
    def compiled(self) -> dict[str, re.Pattern[str]]:
        sources = {name: getattr(self, name) for name in ("starts", "ends", "hold_on", "thanks", "offers", "requests")}
        sources |= {
            "unfinished": f"(?:{self.unfinished})$",
            "link": self.links,
            "back": f"^(?:(?:{self.back}|{self.thanks}|[,.?])(?: |$))+$",
            "polite": f"{self.polite}|[,.?]",
        }
        return {name: self.pattern(source) for name, source in sources.items()}

    @cached_property
    def kinds_of_clause(self) -> list[tuple[ClauseKind, re.Pattern[str]]]:
        return [(kind, self.pattern(source)) for each in self.clauses for kind, source in each.items()]


@cache
def load_questions(code: str) -> QuestionPack:
    """A language with no such file knows a question by its question mark alone."""
    file = load_language(code).folder / "questions.yaml"
    return QuestionPack(code=code, **(YAML(typ="safe").load(file) if file.exists() else {}))
