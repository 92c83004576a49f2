"""A form task: slots to fill, and how a line asks for them."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MAX_SLOTS = 12

Chance = Annotated[float, Field(ge=0, le=1)]
Variants = Annotated[tuple[str, ...], BeforeValidator(lambda given: (given,) if isinstance(given, str) else given)]
SlotValue = str | int
"""A listed value's name, a number, an ISO Gregorian date, a time as HH:MM, or a string of digits."""

ActionName = Literal["ask", "ask_again", "ask_several", "confirm", "echo", "choose", "hand_off"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Value(Section):
    value: str
    aliases: Variants = ()


class Slot(Section):
    kind: Literal["list", "number", "date", "time", "digits"] = "list"
    values: tuple[Value, ...] = ()
    label: str | None = None
    ask: Variants = ()
    confirm: Variants = ()
    echo: Variants = ()
    choose: Variants = ()
    phrases: Variants = ()
    min: int = 0
    max: int = 999_999
    length: int | None = None


class Constraint(Section):
    """Exactly one of the two is set."""

    differ: tuple[str, str] | None = None
    in_order: tuple[str, str] | None = None


class Rewards(Section):
    success: float = 20
    wrong: float = -20
    turn: Annotated[float, Field(le=0)] = -1


class Callers(Section):
    """Simulated callers. Each chance is per occasion."""

    errors: str | Chance | dict[str, str | Chance] = "typical"
    hangs_up: Chance = 0.02
    volunteers: Chance = 0.15
    answers_several: Chance = 0.7
    corrects: Chance = 0.5
    notices: Chance = 0.7
    answer_flips: Chance = 0.02
    long_is_lost: Chance = 0.0
    backend_refuses: Chance = 0.0


class FormTask(Section):
    """Self-contained: the files that it named are read in, so that a saved policy can carry it."""

    format: Literal[1] = 1
    name: str
    language: str = "en"
    timezone: str | None = None
    slots: dict[str, Slot] = Field(min_length=1, max_length=MAX_SLOTS)
    read_back: Variants = ()
    prompts: dict[str, Variants] = {}
    grammar: str | None = None
    actions: tuple[ActionName, ...] = ("ask", "ask_again", "ask_several", "confirm", "echo", "choose", "hand_off")
    ending: Literal["read_back", "judgement"] = "read_back"
    rewards: Rewards = Rewards()
    max_turns: Annotated[int, Field(ge=2, le=200)] = 25
    max_failures: Annotated[int, Field(ge=1)] = 5
    constraints: tuple[Constraint, ...] = ()
    callers: Callers = Callers()
