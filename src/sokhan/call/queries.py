"""A question for the user's own system in mid-call, and what its answer means."""

import logging
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from itertools import islice
from typing import Any, Literal, NotRequired, TypedDict

from sokhan.errors import InputError
from sokhan.task.backend import Backend
from sokhan.task.search import Cell

LONGEST_SAY = LONGEST_FACT = 500  # characters
MAX_FACTS, LONGEST_FACT_NAME = 50, 64
_LARGEST_FACT = 10**18

Status = Literal["accepted", "refused"]

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class Query:
    """The call rests on it until it is `answered`. Whoever sends `body` adds the call's id, as `call`."""

    backend: Backend
    purpose: Literal["slot", "rows", "request"]
    body: dict[str, Any]
    is_guess: bool = False  # a refusal counts as a wrong guess at a reference


class QueryAnswer(TypedDict):
    """What is kept of a backend's JSON. Reading it again changes nothing."""

    status: Status
    say: NotRequired[str]
    facts: NotRequired[dict[str, Cell]]
    slots: NotRequired[list[str]]
    rows: NotRequired[list[dict[str, str]]]


def read_query_answer(body: object, implied_by: tuple[str, ...] = ()) -> QueryAnswer:
    """Only a clear status accepts a value. Where none is at stake, any key of `implied_by` will do in its place."""
    parts: Mapping[str, Any] = body if isinstance(body, Mapping) else {}
    status = status_in(parts) if "status" in parts or parts.keys().isdisjoint(implied_by) else "accepted"
    if status is None:
        others = "".join(f', nor "{key}"' for key in implied_by)
        raise InputError(f'the answer has no "status" of "accepted" or "refused"{others}')
    answer = QueryAnswer(status=status)
    if say := say_in(parts):
        answer["say"] = say
    if status == "accepted" and (facts := _facts(parts.get("facts"))):
        answer["facts"] = facts
    if status == "refused" and (slots := slots_in(parts)):
        answer["slots"] = slots
    return answer


def status_in(parts: Mapping[str, Any]) -> Status | None:
    status = text_in(parts.get("status")).casefold()
    return "accepted" if status == "accepted" else "refused" if status == "refused" else None


def say_in(parts: Mapping[str, Any]) -> str | None:
    return textwrap.shorten(text_in(parts.get("say"))[: 2 * LONGEST_SAY], LONGEST_SAY, placeholder="") or None


def slots_in(parts: Mapping[str, Any]) -> list[str]:
    slots = parts.get("slots")
    return [*filter(None, map(text_in, slots if isinstance(slots, list | tuple | set) else [slots]))]


def text_in(part: object) -> str:
    """Empty for anything but text or a number. PostgreSQL stores no NUL, and UTF-8 no lone surrogate."""
    is_text = isinstance(part, str | int | float) and not isinstance(part, bool)
    return f"{part}".replace("\0", " ").encode(errors="replace").decode().strip() if is_text else ""


def as_cell(part: object) -> Cell | None:
    """None for what no prompt could say. A function may give dates, times and decimals as Python has them."""
    match part:
        case str():
            return " ".join(text_in(part).split())
        case int() | float() | Decimal():
            number = float(part) if isinstance(part, Decimal) else part
            return number if abs(number) < _LARGEST_FACT else None  # as NaN is not
        case time():
            return f"{part:%H:%M}"
        case date():
            return part.isoformat()
    return None


def _facts(given: object) -> dict[str, Cell]:
    """One that is odd is left out, as cutting it short might change what it says."""
    facts, odd = {}, given is not None and not (isinstance(given, Mapping) and len(given) <= MAX_FACTS)
    for name, part in islice(given.items(), MAX_FACTS) if isinstance(given, Mapping) else ():
        is_name = isinstance(name, str) and name.isidentifier() and len(name) <= LONGEST_FACT_NAME
        if is_name and (fact := as_cell(part)) is not None and len(str(fact)) <= LONGEST_FACT:
            facts[name] = fact
        elif part is not None:
            odd = True
    if odd:
        log.warning(
            "Some of a lookup's facts were left out. They are at most %s names such as 'city', each with a number, "
            "true, false or text of up to %s characters.",
            MAX_FACTS,
            LONGEST_FACT,
        )
    return facts
