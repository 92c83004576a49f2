"""Checking a JSON record against the shape that its format gives it."""

import unicodedata
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from sokhan.errors import InputError
from sokhan.files.spelling import closest

MAX_NAME_LENGTH = 500

Record = TypeVar("Record", bound=BaseModel)
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH),
    AfterValidator(lambda name: unicodedata.normalize("NFC", name)),
]


class Part(BaseModel):
    """A JSON object in a corpus."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    theirs: ClassVar[tuple[str, ...]] = ()
    """Keys that only look like misspellings."""
    like_many: ClassVar[tuple[str, ...]] = ()
    """Its own keys that too many ordinary words are near."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_misspelt_keys(cls, given: Any) -> Any:
        """Other keys are the writer's own business, but ignoring `rewards` would quietly lose what is in it."""
        if isinstance(given, dict):
            known = cls.__pydantic_fields__.keys()
            for key in given.keys() - known:
                if key not in cls.theirs and (meant := closest(key, known - {*given, *cls.like_many})):
                    raise ValueError(f"'{key}' would be ignored. Did you mean '{meant}'?")
        return given


def validated(shape: type[Record], given: Any, place: str) -> Record:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        problem = error.errors(include_url=False)[0]
        where = ", ".join(f"item {step + 1}" if isinstance(step, int) else f"'{step}'" for step in problem["loc"])
        where = where.replace("'turns', item", "turn")
        cause = {"missing": "this is missing", "model_type": "this should be a JSON object"}.get(
            problem["type"], problem["msg"].removeprefix("Value error, ").replace("Input", "this")
        )
        raise InputError(f"{place}: {where}{': ' * bool(where)}{cause}{'.' * (cause[-1] != '?')}") from None
