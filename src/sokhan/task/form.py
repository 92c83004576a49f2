"""A form task: slots to fill, and how a line asks for them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal, Self, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from sokhan.files.spelling import did_you_mean, suggest
from sokhan.task.backend import Backend, Understanding
from sokhan.task.conditions import condition_problems
from sokhan.task.constraints import Constraint, constraint_problems
from sokhan.task.hand_off import HandOff
from sokhan.task.problems import Problem, ProblemsFound, refuse
from sokhan.task.section import Section, Text, Variants, listed
from sokhan.task.slot_checks import CONSISTENT
from sokhan.task.slots import DICTATED, Name, Slot, SlotValue
from sokhan.task.speech import Speech

FORMAT = 1
MAX_SLOTS = 12
NO_ENCODER = "none"
MAX_SIDE_EXAMPLES = 1_000
MAX_REWARD = 1_000_000
ERROR_PRESETS = {"clean": (0.0, 0.0), "quiet": (0.03, 0.05), "typical": (0.08, 0.2), "noisy": (0.12, 0.4)}
"""The share of values that are missed, and of the rest that are wrong."""

ActionName = Literal["ask", "ask_again", "ask_several", "confirm", "echo", "choose", "keypad", "hand_off"]


def readable_format(given: Any) -> Any:
    written = str(given.get("format")) if isinstance(given, dict) else ""
    if not (written.isdecimal() and len(written) < 10):
        return given
    if int(written) > FORMAT:
        message = f"this task is in format {written}, and this version of Sokhan reads format {FORMAT}"
        refuse([Problem(("format",), message, "Upgrade Sokhan.")])
    return given | {"format": int(written)}


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        zones = sorted(available_timezones())
        by_city = next((zone for zone in zones if zone.casefold().endswith(f"/{name.casefold()}")), name)
        hint = did_you_mean(by_city, zones) or "Use a name such as Asia/Tehran or UTC."
        raise ProblemsFound([Problem((), f"'{name}' is not a time zone", hint)]) from None
    return name


def error_source(given: Any) -> str | float:
    """A share of wrong hearings if it reads as a number, and otherwise the name of a preset or a file."""
    hint = f"Give one of {', '.join(ERROR_PRESETS)}, a share such as 0.15, or a hearings file."
    if not isinstance(given, str | int | float) or given == "":
        raise ProblemsFound([Problem((), "this is not a source of errors", hint)])
    try:
        share = float(given)
    except ValueError:
        return given
    if not 0 <= share <= 1:
        raise ProblemsFound([Problem((), f"a share of wrong hearings is from 0 to 1, not {given}", hint)])
    return share


def _error_sources(given: Any) -> str | float | dict[str, str | float]:
    if not isinstance(given, dict):
        return error_source(given)
    sources, problems = {}, []
    for slot, source in given.items():
        try:
            sources[slot] = error_source(source)
        except ProblemsFound as found:
            problems += [Problem((slot,), problem.message, problem.suggestion) for problem in found.problems]
    refuse(problems)
    return sources


Chance = Annotated[float, Field(ge=0, le=1)]
Reward = Annotated[float, Field(ge=-MAX_REWARD, le=MAX_REWARD)]


class SideRequest(Section):
    phrases: Annotated[tuple[Name, ...], BeforeValidator(listed)] = Field(
        default=(), max_length=200, description="Words that make the request, anywhere in a sentence."
    )
    description: Text | None = Field(default=None, description="What it is about, as in 'How much luggage is allowed'.")
    examples: Variants = Field(default=(), max_length=200, description="Whole sentences in which callers make it.")
    answer: Variants = Field(default=(), description="What the line says to it.")
    hand_off: bool = Field(default=False, description="Whether the call then goes to a person.")
    lookup: Backend | None = Field(default=None, description="What is asked first, with the values so far.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        refuse(self._gaps())
        return self

    def _gaps(self) -> Iterator[Problem]:
        if not (self.phrases or self.description or self.examples):
            hint = "Give it a 'description' and some 'examples', or 'phrases'."
            yield Problem((), "nothing says when a caller makes this request", hint)
        if not (self.answer or self.hand_off or self.lookup):
            yield Problem((), "nothing is done about this request", "Give it an 'answer', or 'hand_off: true'.")


class Rewards(Section):
    success: Reward = Field(default=20, description="For completing with every value right.")
    wrong: Reward = Field(default=-20, description="For completing with a wrong value.")
    turn: float = Field(default=-1, ge=-MAX_REWARD, le=0, description="For each system turn that waits for an answer.")

    @model_validator(mode="after")
    def _success_pays(self) -> Self:
        if self.wrong >= self.success:
            message = f"a wrong completion ({self.wrong:g}) earns no less than a right one ({self.success:g})"
            refuse([Problem((), message, "Set 'wrong' below 'success'.")])
        return self


class Callers(Section):
    """Simulated callers. Each chance is per occasion."""

    errors: Annotated[str | float | dict[str, str | float], BeforeValidator(_error_sources)] = Field(
        default="typical",
        description="A preset, a share of wrong hearings or a hearings file; or one of these for each slot.",
    )
    hangs_up: Chance = Field(default=0.02, description="Hangs up at a turn.")
    volunteers: Chance = Field(default=0.15, description="Adds a value that was not asked for.")
    answers_several: Chance = Field(default=0.7, description="Answers both parts of a double question.")
    corrects: Chance = Field(default=0.5, description="Gives the right value along with a no.")
    notices: Chance = Field(default=0.7, description="Objects to a wrong value echoed inside a question.")
    answer_flips: Chance = Field(default=0.02, description="A yes is heard as a no, or a no as a yes.")
    long_is_lost: Chance = Field(default=0.0, description="A sentence with two values is not understood at all.")
    uses_keys: Chance = Field(default=0.6, description="Keys a value in when the keypad is offered.")
    keys_puzzle: Chance = Field(default=0.1, description="Offered the keypad and not using it, says nothing of use.")
    backend_refuses: Chance = Field(default=0.0, description="The backend refuses a submitted form.")


class FormTask(Section):
    """A task with slots to fill. The files that it named are read in, so that a saved policy can carry it."""

    format: Literal[1] = Field(default=1, description="The version of the task file's format.")
    name: Text = Field(description="The line's name.")
    part_of: Text | None = Field(default=None, description="The line of several tasks that this is one of.")
    description: Text | None = Field(default=None, description="What callers can do with it, as in 'Book a ticket'.")
    then: Text | None = Field(default=None, description="The line's task that follows once this one is completed.")
    give_reference: bool = Field(default=True, description="Whether the caller is told the result's reference.")
    language: Annotated[Text, AfterValidator(str.lower)] = Field(
        default="en", description="The code of the language that callers speak."
    )
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = Field(
        default=None, description="Where 'today' is reckoned."
    )
    slots: dict[str, Annotated[Slot, CONSISTENT]] = Field(
        min_length=1,
        max_length=MAX_SLOTS,
        description="What to fill, in asking order. What only needs an answer is a side request.",
    )
    read_back: Variants = Field(default=(), description="The last question, which says every value back.")
    prompts: dict[str, Variants] = Field(default={}, description="Sentences that replace the language's own.")
    grammar: str | None = Field(default=None, description="The text of a JSGF grammar.")
    imports: dict[str, str] = Field(default={}, description="The text of each grammar that it imports, by name.")
    examples: tuple[Text, ...] = Field(
        default=(), max_length=5_000, description="Sentences with their values marked, as in 'I am in [Yazd](origin)'."
    )
    actions: tuple[ActionName, ...] = Field(default=get_args(ActionName), description="What the line may do.")
    ending: Literal["read_back", "judgement"] = Field(default="read_back", description="How a call completes.")
    rewards: Rewards = Field(default=Rewards(), description="How a call is scored.")
    max_turns: int = Field(default=25, ge=2, le=200, description="The most system turns in a call.")
    max_failures: int = Field(
        default=5, ge=1, le=200, description="Turns running with nothing understood before a hand-off."
    )
    constraints: tuple[Constraint, ...] = Field(
        default=(), max_length=200, description="Rules between two slots' values."
    )
    side_requests: dict[str, SideRequest] = Field(
        default={}, max_length=200, description="What else callers ask for, by name."
    )
    backend: Backend | None = Field(default=None, description="Where a completed form goes, besides being stored.")
    hand_off: HandOff = Field(default=HandOff(), description="When people can take calls, and who is told.")
    understanding: Understanding | None = Field(default=None, description="Your own function to understand callers.")
    encoder: Text | None = Field(
        default=None, description="The sentence encoder's hub name or folder, or 'none'. By default, the language's."
    )
    speech: Speech = Field(default=Speech(), description="How the line hears and speaks.")
    callers: Callers = Field(default=Callers(), description="How simulated callers behave.")

    @model_validator(mode="before")
    @classmethod
    def _readable_format(cls, given: Any) -> Any:
        return readable_format(given)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        unmet = list(constraint_problems(self.constraints, self.slots))
        unmet += condition_problems(self.slots, () if unmet else self.constraints)
        refuse([*self._name_problems(), *self._action_problems(), *unmet, *self._search_problems()])
        if self.then and not self.part_of:
            refuse([Problem(("then",), "this file has no other task to go on to", "List both under 'tasks'.")])
        return self

    @property
    def subtasks(self) -> Mapping[str, "FormTask"]:
        """By name. Only a line of several tasks has any."""
        return {}

    def conditions(self, name: str) -> dict[str, tuple[SlotValue | None, ...]]:
        """The slot applies while each of these others has one of its values here."""
        return {other: tuple(map(self.slots[other].typed, values)) for other, values in self.slots[name].when.items()}

    @property
    def searched(self) -> Mapping[str, Slot]:
        """The slots that are a table's columns. Only a search has any."""
        return {}

    def alone(self) -> Self:
        """One of a line's tasks, to be rung as if it were the whole line."""
        return self.model_copy(update={"part_of": None, "then": None})

    @property
    def learned_slots(self) -> tuple[str, ...]:
        """Those that its policy and its episodes are about."""
        return tuple(self.searched or self.slots)

    @property
    def reads_back(self) -> bool:
        """Whether a result has had the caller's yes."""
        return True

    @property
    def identifying(self) -> list[str]:
        """The searched slots that tell whose a row is."""
        return []

    def _name_problems(self) -> Iterator[Problem]:
        for name in self.slots:
            if not name.isidentifier():  # it is written in {templates} and <grammar rules>
                hint = "Use letters, digits and underscores, starting with a letter, such as 'return_date'."
                yield Problem(("slots", name), f"'{name}' cannot name a slot", hint)
        for name in self.callers.errors if isinstance(self.callers.errors, dict) else ():
            if name not in (known := self._simulated_slots()):
                yield Problem(("callers", "errors", name), f"there is no slot '{name}'", suggest(name, known))

    def _simulated_slots(self) -> Collection[str]:
        return self.slots

    def _search_problems(self) -> Iterator[Problem]:
        """A column is something to narrow the rows by, and not an answer that is submitted."""
        booked = "If only a booking needs the slot, list it under 'book'."
        for name, slot in self.searched.items():
            if slot.kind in ("yes_no", *DICTATED):
                hint = f"Remove it, and callers choose among the column's values. {booked}"
                yield Problem(("slots", name, "kind"), f"a table cannot be searched by a {slot.kind} slot", hint)
            for key in ("when", "optional", "default", "several"):
                if slot.has(key):
                    hint = "Callers may leave any column open unless it is 'required'." if key == "optional" else booked
                    yield Problem(("slots", name, key), f"a column does not take '{key}'", f"Remove it. {hint}")
        for name, slot in self.slots.items():
            for column in slot.when.keys() & self.searched.keys() if name not in self.searched else ():
                message = f"'{column}' is a column, and a booking's slot can depend only on the booking's other slots"
                yield Problem(("slots", name, "when", column), message, "Remove it.")

    def _action_problems(self) -> Iterator[Problem]:
        if "ask" not in self.actions:
            yield Problem(("actions",), "a line must be able to ask", "Add 'ask'.")
        if (count := sum(len(request.examples) for request in self.side_requests.values())) > MAX_SIDE_EXAMPLES:
            message = f"these have {count:,} examples in all, and the limit is {MAX_SIDE_EXAMPLES:,}"
            yield Problem(("side_requests",), message, "Five to ten for each are enough.")
        for name, request in self.side_requests.items():
            if request.hand_off and "hand_off" not in self.actions:
                hint = "Add 'hand_off' to 'actions', or give it only an answer."
                yield Problem(("side_requests", name), "this hands off, which the line may not do", hint)
        for index, action in enumerate(self.actions):
            if action in self.actions[:index]:
                yield Problem(("actions", index), f"'{action}' is listed twice", "Keep one.")
