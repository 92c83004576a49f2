"""Where the user's own system and understanding are: a webhook or a function."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, Field, HttpUrl, model_validator

from sokhan.task.problems import Problem, refuse
from sokhan.task.section import Section, Text


def _web_address(address: str) -> str:
    try:
        HttpUrl(address)
    except ValueError:
        refuse([Problem((), "this is not an http or https address", "Write it like https://example.com/bookings.")])
    return address


def _function_name(given: str) -> str:
    file, _, name = given.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        refuse([Problem((), f"'{given}' does not name a function in a file", "Write it like booking.py:book.")])
    return given


FunctionName = Annotated[Text, AfterValidator(_function_name)]


def _variable_name(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):  # not quoted, since it may be the token itself
        refuse([Problem((), "this is not an environment variable's name", "Write a name such as BOOKING_TOKEN.")])
    return name


class Backend(Section):
    """Exactly one of `webhook` and `function` is set."""

    webhook: Annotated[Text, AfterValidator(_web_address)] | None = Field(
        default=None, description="The address that is posted to."
    )
    function: FunctionName | None = Field(
        default=None, description="The Python function that is called, as file.py:name."
    )
    timeout: float = Field(default=5, gt=0, le=60, description="Seconds to wait for its answer.")
    token_env: Annotated[Text, AfterValidator(_variable_name)] | None = Field(
        default=None, description="The environment variable that holds the webhook's bearer token."
    )

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        refuse([*self._destination_problems()])
        if self.token_env and self.function:
            refuse([Problem(("token_env",), "only a webhook takes a token", "Remove it.")])
        return self

    def _destination_problems(self) -> Iterator[Problem]:
        if (self.webhook is None) == (self.function is None):
            yield Problem((), "a backend is exactly one of 'webhook' and 'function'", "Give one of the two.")


class Understanding(Section):
    function: FunctionName = Field(
        description="The Python function that turns a sentence and its context into acts, as file.py:name."
    )
    timeout: float = Field(default=3, gt=0, le=60, description="Seconds to wait for it, before going on without.")
    sees_private: bool = Field(default=False, description="Whether it is shown what callers give for private slots.")
