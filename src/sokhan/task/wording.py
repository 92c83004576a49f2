"""Validation errors, reworded for the person who wrote the file."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import UnionType
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sokhan.files.spelling import closest, suggest
from sokhan.task.problems import Problem, ProblemsFound

Keys = tuple[str | int, ...]
Parts = Mapping[Keys, type[BaseModel]]
"""The models of the sections whose kind depends on what they hold, by their paths."""

EXPECTED = {
    "string": ("text", 'Put "quotes" round text that starts with a brace or a bracket, or holds a colon.'),
    "int": ("a whole number", "Write it in digits, such as 4."),
    "float": ("a number", "Write it in digits with a decimal point, such as 0.25."),
    "bool": ("true or false", "Write one of those."),
    "finite": ("an ordinary number", "Write it in digits, such as 0.25."),
    "tuple": ("a list", 'Write it as [a, b], and put "quotes" round text that holds a brace or a colon.'),
    "dict": ("'name: ...' lines", "Indent them under this one, with no dashes."),
    "model": ("'key: value' lines", "Indent them under this one, with a space after each colon."),
}


def problems_in(error: ValidationError, model: type[BaseModel], parts: Parts | None = None) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, ProblemsFound):
            yield from (replace(problem, path=(*detail["loc"], *problem.path)) for problem in cause.problems)
        else:
            yield _reworded(detail, {(): model, **(parts or {})})


def meant_key(model: type[BaseModel], path: Keys, parts: Parts | None = None) -> str | None:
    """The known key that an unknown one at the end of `path` is a misspelling of."""
    known, key = _fields({(): model, **(parts or {})}, path[:-1]), str(path[-1]) if path else ""
    return None if key in known else closest(key, known)


def _reworded(detail: ErrorDetails, models: Parts) -> Problem:
    path, kind, given, context = detail["loc"], detail["type"], detail["input"], detail.get("ctx", {})
    if kind == "extra_forbidden":
        key, known = str(path[-1]), _fields(models, path[:-1])
        if given is None and not closest(key, known):  # as in {ask: One way, or return?}
            hint = 'Inside braces a comma ends the text, so put "quotes" round text that holds one.'
            return Problem(path, "this key is not known here", f"{hint} {suggest(key, known)}")
        return Problem(path, "this key is not known here", suggest(key, known))
    if kind == "missing" and isinstance(path[-1], str):
        description = _fields(models, path[:-1])[path[-1]].description
        return Problem(path, "this is missing", f"Add '{path[-1]}:'. {description}")
    if kind == "missing" or (kind == "too_long" and path[-1] in ("differ", "in_order")):
        return Problem(path if kind == "too_long" else path[:-1], "this takes exactly two slots", "Write it as [a, b].")
    if given is None or kind in ("too_short", "string_too_short"):
        return Problem(path, "this is empty", "Fill it in, or remove it.")
    if kind == "literal_error":
        choices = [choice.strip("'") for choice in context["expected"].replace(" or ", ", ").split(", ")]
        return Problem(path, f"{_quoted(given)} is not allowed here", suggest(str(given), choices))
    if kind in ("too_long", "string_too_long"):
        unit = "entries" if kind == "too_long" else "characters"
        return Problem(path, f"this is over the limit of {context['max_length']:,} {unit}", "Shorten it.")
    if kind == "greater_than_equal":
        return Problem(path, f"{given} is too small", f"The least is {context['ge']:,.0f}.")
    if kind == "less_than_equal":
        return Problem(path, f"{given} is too large", f"The most is {context['le']:,.0f}.")
    if expected := EXPECTED.get(kind.split("_")[0]):
        return Problem(path, f"expected {expected[0]}, and found {_quoted(given)}", expected[1])
    return Problem(path, detail["msg"])


def _quoted(given: Any) -> str:
    if isinstance(given, dict):
        return "'key: value' or braces"
    return "a list" if isinstance(given, list | tuple) else f"'{str(given)[:60]}'"


def _fields(models: Parts, path: Keys) -> dict[str, Any]:
    """The keys that may be written in the section at `path`."""
    start = next(length for length in range(len(path), -1, -1) if path[:length] in models)
    annotation: Any = models[path[:start]]
    for step in path[start:]:
        if get_origin(annotation) in (dict, tuple):
            annotation = get_args(annotation)[get_origin(annotation) is dict]
        elif field := getattr(annotation, "model_fields", {}).get(step):
            annotation = field.annotation
            if get_origin(annotation) is UnionType:  # an optional section
                annotation = get_args(annotation)[0]
        else:
            return {}
    fields = getattr(annotation, "model_fields", {})
    return {key: field for key, field in fields.items() if not field.exclude and key != "part_of"}
