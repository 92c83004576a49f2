"""The customer's page and its routes. Whatever changes a chat answers with all of it, and may be repeated."""

import time
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, StringConstraints

from sokhan.language.shapes import MAX_SENTENCE_CHARACTERS, Shape
from sokhan.line.hearing import Said
from sokhan.line.line import Line
from sokhan.line.people import hand_offs, messages
from sokhan.line.people.chat_view import chat_view
from sokhan.line.verdicts import give_rating
from sokhan.line.web.calls import WAITING, Rating
from sokhan.line.web.guard import security_policy
from sokhan.line.web.page import STATIC
from sokhan.line.web.visitors import VisitorsCall, VisitorsLine

View = dict[str, Any]
Written = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SENTENCE_CHARACTERS)]

router = APIRouter(tags=["chat"])


class ChatTurn(Shape):
    turn: int = Field(ge=1, le=1_000_000, description="The number of the reply being answered.")
    text: Written


class Message(Shape):
    key: str = Field(pattern="^[0-9a-f]{8,32}$", description="The sender's own. A repeat changes nothing.")
    text: Written


async def _counted(request: Request, _: VisitorsCall) -> None:
    request.app.state.visitors.count_sentence(request)


@router.get("/chat", include_in_schema=False)
def customers_page(line: VisitorsLine, request: Request) -> HTMLResponse:
    framers = " ".join(["'self'", *request.app.state.visitors.origins])
    return HTMLResponse(
        _in_its_language(line, "chat.html"), headers={"content-security-policy": security_policy(framers)}
    )


@router.get("/chat.js", include_in_schema=False)
def launcher(line: VisitorsLine) -> Response:
    """What a company's own site loads with its one tag."""
    return Response(f"{{\n{_in_its_language(line, 'launcher.js')}}}\n", media_type="text/javascript")


def _in_its_language(line: Line, file: str) -> str:
    return (STATIC / file).read_text("utf-8").replace("$language", line.serving.operator.script.task.language)


@router.get("/v1/chat/line")
async def about_chat(line: VisitorsLine, request: Request) -> dict[str, Any]:
    task, speaks = line.serving.operator.script.task, request.app.state.speaks
    about = {"title": task.description and task.description.rstrip(".")}
    return about | {"speaks": speaks, "keeps_audio": speaks and task.speech.keep_audio}


@router.post("/v1/chat")
async def start_chat(line: VisitorsLine, request: Request) -> View:
    """Its `pass` opens this chat's other routes, and nothing else."""
    request.app.state.visitors.count_chat(request)

    def start() -> View:
        begun = line.begin(transfers=hand_offs.is_attended(line.db), keypad=False, chat=True)
        call = begun if isinstance(begun, str) else begun["call"]
        return _caught_up(line, call) | {"pass": request.app.state.tokens.pass_for(call)}

    return await to_thread.run_sync(start, limiter=WAITING)


@router.get("/v1/chat")
async def read_chat(line: VisitorsLine, call: VisitorsCall) -> View:
    return await to_thread.run_sync(_caught_up, line, call, limiter=WAITING)


@router.post("/v1/chat/turns", dependencies=[Depends(_counted)])
async def say_in_chat(line: VisitorsLine, call: VisitorsCall, body: ChatTurn) -> View:
    await to_thread.run_sync(line.turn, call, body.turn, Said(text=body.text), limiter=WAITING)
    return await read_chat(line, call)


@router.post("/v1/chat/messages", dependencies=[Depends(_counted)])
def write_to_operator(line: VisitorsLine, call: VisitorsCall, body: Message) -> View:
    messages.send(line.db, call, "visitor", body.key, body.text)
    return chat_view(line, call)


@router.post("/v1/chat/call-back", dependencies=[Depends(_counted)])
def stop_waiting(line: VisitorsLine, call: VisitorsCall) -> View:
    """The visitor would rather leave a number than wait for an operator."""
    line.nobody_came(call)
    return chat_view(line, call)


@router.post("/v1/chat/end")
async def end_chat(line: VisitorsLine, call: VisitorsCall) -> View:
    await to_thread.run_sync(line.hang_up, call, limiter=WAITING)
    await to_thread.run_sync(hand_offs.leave, line.db, call)
    return await read_chat(line, call)


@router.post("/v1/chat/rating", dependencies=[Depends(_counted)])
def rate_chat(line: VisitorsLine, call: VisitorsCall, body: Rating) -> Rating:
    give_rating(line.db, line.registry, call, body.stars)
    return body


def _caught_up(line: Line, call: str) -> View:
    """Once any backend has answered. A visitor who has waited long enough is asked for a number."""
    line.final_reply(call)
    with line.db.read() as connection:
        hand_off = hand_offs.find(connection, call)
    wait = line.serving.operator.script.task.hand_off.wait
    if hand_off and hand_off.status == "waiting" and time.time() > hand_off.created + wait:
        line.nobody_came(call)
    return chat_view(line, call)
