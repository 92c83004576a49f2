"""The HTTP application, and running it."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import uvicorn
from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from sokhan.errors import InputError
from sokhan.files.text import storable
from sokhan.line.call_store import NoSuchCall, OutOfTurn
from sokhan.line.line import Busy, Line
from sokhan.line.store.database import Unavailable
from sokhan.line.upkeep import Upkeep
from sokhan.line.web import calls, chat, control, desk, page
from sokhan.line.web.access import Tokens
from sokhan.line.web.batching import Batcher
from sokhan.line.web.guard import MAX_BODY_BYTES, Guard
from sokhan.line.web.visitors import Visitors

RATE_WITH_TOKENS = 200
HEALTH_SECONDS = 3
_STATUS = {NoSuchCall: 404, OutOfTurn: 409, InputError: 422, Busy: 503, Unavailable: 503}

log = logging.getLogger("sokhan")


class Refusal(BaseModel):
    detail: str = Field(description="The place and the cause.")


_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused, and nothing was changed."},
    503: {"model": Refusal, "description": "Too many open calls, or no database just now. Send it again."},
}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Tokens are described here, as FastAPI's own way would cost every request a dependency."""
        spec = super().openapi()
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return spec | {"security": [{"token": []}] if self.state.tokens.caller else [{}, {"token": []}]}


def create_app(
    line: Line,
    tokens: Tokens,
    rate: int | None = None,
    spoken: Sequence[APIRouter] = (),
    visitors: Visitors | None = None,
) -> FastAPI:
    """`spoken` are the routes of the audio channels, if speech is on.

    The customer's page needs no token, so a line that has one for callers has that page only with `visitors`.
    """
    # FastAPI's own documentation pages load scripts from elsewhere, so only /openapi.json is served.
    app = _App(title="Sokhan", version=version("sokhan"), docs_url=None, redoc_url=None, responses=_REFUSALS)
    app.state.line, app.state.tokens, app.state.batcher = line, tokens, Batcher(line.db)
    app.state.speaks, app.state.checking = bool(spoken), CapacityLimiter(2)
    app.state.visitors = visitors or (None if tokens.caller else Visitors())
    for router in (calls.router, chat.router, control.router, desk.router, page.router, *spoken):
        app.include_router(router)
    app.add_api_route("/healthz", healthz, tags=["operator"])
    for kind in _STATUS:
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse_shape)
    rate = RATE_WITH_TOKENS * bool(tokens.caller) if rate is None else rate
    app.add_middleware(Guard, has_tokens=bool(tokens.caller), rate=rate, metrics=line.metrics)
    return app


async def healthz(request: Request) -> dict[str, bool]:
    """The server answers nothing until it has warmed up, and 503 while its database cannot be used."""
    state = request.app.state
    with move_on_after(HEALTH_SECONDS):
        await to_thread.run_sync(state.line.db.check, abandon_on_cancel=True, limiter=state.checking)
        return {"ok": True}
    raise Unavailable(f"it has not answered within {HEALTH_SECONDS} s")


def bind(host: str, port: int) -> socket.socket:
    """Claim the port before the slow start, but listen only after it, so that nobody is kept waiting."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    return listener


def allow_many_connections() -> None:
    """Each caller may hold a connection, and a process usually starts with room for only 1,024."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses "unlimited"
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def run(served: FastAPI, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand."""
    line = served.state.line
    config = uvicorn.Config(
        served,
        access_log=False,
        log_level="warning",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
        ws="auto" if served.state.speaks else "none",
        ws_max_size=MAX_BODY_BYTES,
        ws_per_message_deflate=False,  # audio hardly shrinks
    )
    allow_many_connections()
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)  # uvicorn raises the signal again once it has stopped
    with Upkeep(line):
        host, port = listener.getsockname()[:2]
        for notice in line.notices:
            log.info("%s", notice)
        log.info(
            "'%s' is at http://%s:%d, with its calls in %s",
            line.serving.operator.script.task.name,
            f"[{host}]" if ":" in host else host,
            port,
            line.db.name,
        )
        gc.freeze()  # or each full collection would walk all of JAX while callers wait
        gc.set_threshold(20_000)  # a turn makes many short-lived objects, and few cycles
        sys.setswitchinterval(0.0005)  # a turn waits this long for the learner each time that it needs Python's lock
        server.run([listener])


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    if isinstance(error, Unavailable):
        log.error("the database is unavailable: %s", error)
        error = Exception("the call database cannot be used just now. Send the same request again")
    return JSONResponse({"detail": storable(str(error))}, status, {"Retry-After": "1"} if status == 503 else None)


async def _refuse_shape(request: Request, error: Exception) -> JSONResponse:
    """Names the place and the cause, without repeating what was sent."""
    assert isinstance(error, RequestValidationError)
    faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5]]
    return JSONResponse({"detail": storable("; ".join(faults))}, 422)
