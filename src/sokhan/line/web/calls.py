"""The routes that carry a call."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal, Required, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from sokhan.language.hurry import TakesTime, hurried
from sokhan.language.shapes import Shape
from sokhan.language.wording.segments import SegmentKind
from sokhan.language.wording.system_acts import Notice, SystemActName
from sokhan.line.hearing import Said
from sokhan.line.line import Line
from sokhan.line.verdicts import give_rating
from sokhan.line.web.access import CallersLine, CallId, CallsLine
from sokhan.task.search import Cell

Result = TypeVar("Result")

router = APIRouter(prefix="/v1/calls", tags=["calls"])

# Waiting on a slow backend or function has threads of its own, so that other calls' turns never queue behind it.
WAITING = CapacityLimiter(500)
_CALLER = r"^[^\x00-\x1f]{0,100}$"


def caller_number(given: str) -> str | None:
    """An exchange's word for who is ringing. An odd one is left out, as that is no reason to lose the call."""
    return given.strip() or None if re.fullmatch(_CALLER, given) else None


class Start(Shape):
    caller: Annotated[str, Field(pattern=_CALLER)] | None = Field(default=None, description="The caller's number.")
    transfers: bool = Field(
        default=True, description="Whether a person can take the call. If not, the line takes a number."
    )
    keypad: bool = Field(default=True, description="Whether the caller has one. If not, it is never offered.")


class Turn(Said):
    turn: int = Field(ge=1, le=1_000_000, description="The number of the reply being answered.")


class HangUp(Shape):
    outage: bool = Field(default=False, description="The caller was cut off, so the call teaches nothing.")


class Rating(Shape):
    stars: int = Field(ge=1, le=5)


Value = Cell | bool | list[str]
Outcome = Literal["completed", "pending", "failed", "handed_off", "hung_up"]


class SystemAct(TypedDict, total=False):
    """One thing that the line did. A key that does not apply is absent."""

    act: Required[SystemActName]
    slot: Annotated[str, Field(description="A slot, or in a search any column.")]
    value: Annotated[Value | None, Field(description="As in `result`, or an action's name. Null for a missing cell.")]
    note: Annotated[Notice, Field(description="With `notify`: what the caller was told.")]
    negated: Annotated[bool, Field(description="With `no_match`: the caller wanted any value but this.")]
    request: Annotated[str, Field(description="With `answer`: the side request's name.")]
    text: Annotated[str, Field(description="With `answer` and `message`: the words.")]


class Segment(TypedDict, total=False):
    """A stretch of `say`. With no `kind` it is the task's own wording."""

    text: Required[str]
    kind: Annotated[SegmentKind, Field(description="`text` is a listed value or a cell, and `free` a backend's words.")]
    slot: Annotated[str, Field(description="The slot or column whose value it says.")]
    value: Value
    fact: Annotated[str, Field(description="The name of the lookup's fact that it says.")]
    plural: Annotated[str, Field(description="The wording as written, if a 1 before it made it singular.")]


class Finished(BaseModel):
    task: str
    outcome: Outcome
    result: dict[str, Value] | None
    reference: str | None


class Reply(BaseModel):
    call: str
    turn: int
    say: str
    acts: list[SystemAct] = Field(description="What the line did, in the order that it says it.")
    segments: list[Segment] = Field(description="Their texts add up to `say`.")
    ask: list[str] = Field(description="The slots asked for.")
    check: dict[str, Value] = Field(description="The values said back. With no `ask`, a yes-or-no question.")
    choices: list[Value] = Field(description="The two values offered for the slot in `ask`, if any.")
    keypad: bool = Field(description="The sentence asks for the answer on the keypad.")
    offer: dict[str, Cell] | None = Field(description="The row of a table that is being presented.")
    done: bool
    outcome: Outcome | None
    result: dict[str, Value] | None = Field(description="When completed. Dates are ISO Gregorian.")
    reference: str | None
    known: dict[str, Value] | None = Field(description="What the line had heard, if the call ends unfinished.")
    transfer: bool | None = Field(default=None, description="With `handed_off`: whether to pass the call to a person.")
    timed_out: bool | None = Field(default=None, description="True if the line ended the call for its silence.")
    task: str | None = Field(default=None, description="On a line with several tasks: the one in hand, if any.")
    finished: Finished | None = Field(default=None, description="On such a line: the task that this reply ends.")
    token: str | None = Field(default=None, description="In the first reply, if calls need a token: opens this one.")


async def _run(request: Request, work: Callable[[], Result], quick: bool) -> Result:
    return await (request.app.state.batcher.run(work) if quick else to_thread.run_sync(work))


async def _answered(line: Line, request: Request, call: str, body: Turn) -> dict[str, Any] | None:
    answer = partial(line.answer, call, body.turn, body)
    if line.is_quick(call, body.turn, body):
        with suppress(TakesTime):
            return await _run(request, partial(hurried, answer), quick=True)
    return await to_thread.run_sync(answer, limiter=WAITING if line.may_ask_a_function(call, body.turn) else None)


@router.post("", response_model=Reply)
async def start_call(line: CallersLine, request: Request, body: Start | None = None) -> JSONResponse:
    body = body or Start()
    begun = await _run(
        request, partial(line.begin, body.caller, transfers=body.transfers, keypad=body.keypad), quick=line.db.is_sqlite
    )
    reply = await to_thread.run_sync(line.final_reply, begun, 1, limiter=WAITING) if isinstance(begun, str) else begun
    return JSONResponse(request.app.state.tokens.added_to(reply))


@router.post("/{call}/turns", response_model=Reply)
async def take_turn(line: CallsLine, request: Request, call: CallId, body: Turn) -> JSONResponse:
    """Sending the same `turn` again gives the same reply, and changes nothing."""
    reply = await _answered(line, request, call, body)
    return JSONResponse(reply or await to_thread.run_sync(line.final_reply, call, body.turn + 1, limiter=WAITING))


@router.post("/{call}/hangup", response_model=Reply)
async def hang_up(line: CallsLine, call: CallId, body: HangUp | None = None) -> JSONResponse:
    return JSONResponse(await to_thread.run_sync(line.hang_up, call, bool(body and body.outage), limiter=WAITING))


@router.post("/{call}/unanswered", response_model=Reply)
def nobody_came(line: CallsLine, call: CallId) -> JSONResponse:
    """No person took a call that was handed off. It goes on, and the line asks for a number to ring back."""
    return JSONResponse(line.nobody_came(call))


@router.post("/{call}/rating")
def rate(line: CallsLine, call: CallId, body: Rating) -> Rating:
    """What the caller thought of a conversation that has ended."""
    give_rating(line.db, line.registry, call, body.stars)
    return body


@router.get("/{call}", response_model=Reply)
async def latest_reply(line: CallsLine, call: CallId) -> JSONResponse:
    return JSONResponse(await to_thread.run_sync(line.final_reply, call, limiter=WAITING))
