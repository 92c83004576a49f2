"""What all of the line's request bodies have in common."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS

Sentence = Annotated[str, Field(max_length=MAX_SENTENCE_CHARACTERS)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    def _needs_one_of(self, *names: str) -> Self:
        if sum(getattr(self, name) is not None for name in names) != 1:
            raise ValueError(f"give exactly one of {', '.join(names)}")
        return self
