"""What all that the line is sent has in common: request bodies, and ready-made acts."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

MAX_SENTENCE_CHARACTERS = 1000
MAX_TURN_CHARACTERS = 5000

Sentence = Annotated[str, Field(max_length=MAX_SENTENCE_CHARACTERS)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    def _needs_one_of(self, *names: str) -> Self:
        if sum(getattr(self, name) is not None for name in names) != 1:
            raise ValueError(f"give exactly one of {', '.join(names)}")
        return self
