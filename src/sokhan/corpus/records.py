"""Checking a JSON record against the shape that its format gives it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sokhan.errors import InputError

Record = TypeVar("Record", bound=BaseModel)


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
