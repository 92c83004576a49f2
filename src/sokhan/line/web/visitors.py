"""Who may use the customer's page: from which sites, how much, and by what pass."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from starlette.requests import HTTPConnection

from sokhan.errors import InputError
from sokhan.line.line import Line
from sokhan.line.web.access import CALLER_TOKEN, bearer
from sokhan.line.web.rates import Rate, visitor_at

CHATS_AN_HOUR, SENTENCES_A_MINUTE, VOICES_AT_ONCE = 60, 60, 2
_ORIGIN = re.compile(r"https?://(\*\.)?[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?")


class Visitors:
    """`origins` may put the page in a frame. `chats` is how many one address may start in an hour."""

    def __init__(self, origins: Sequence[str] = (), chats: int = CHATS_AN_HOUR) -> None:
        self.origins = [origin.strip().lower().removesuffix("/") for origin in origins]
        for origin in (origin for origin in self.origins if not _ORIGIN.fullmatch(origin)):
            raise InputError(
                f"--chat-origin takes a site with no path, such as https://www.example.com, not '{origin}'"
            )
        self._chats, self._sentences = Rate(chats, 3600), Rate(SENTENCES_A_MINUTE, 60)
        self._voices = Counter[str]()

    def count_chat(self, request: Request) -> None:
        _count(self._chats, request, f"one visitor may start {self._chats.most:,} chats an hour")

    def count_sentence(self, request: Request) -> None:
        _count(self._sentences, request, f"one visitor may send {SENTENCES_A_MINUTE} sentences a minute")

    @contextmanager
    def speaking(self, socket: HTTPConnection) -> Iterator[bool]:
        """Gives whether this visitor may have one more spoken call."""
        self._voices += Counter([visitor := _visitor(socket)])
        try:
            yield self._voices[visitor] <= VOICES_AT_ONCE
        finally:
            self._voices -= Counter([visitor])


def _visitor(request: HTTPConnection) -> str:
    return visitor_at(request.client.host if request.client else "")


def _count(rate: Rate, request: Request, limit: str) -> None:
    if not rate.allows(_visitor(request)):
        raise HTTPException(429, limit, {"Retry-After": str(rate.seconds_left)})


async def _open_line(request: Request) -> Line:
    if request.app.state.visitors is None:
        raise HTTPException(404, f"with {CALLER_TOKEN} set, the customer's page is there only with --chat")
    return request.app.state.line


VisitorsLine = Annotated[Line, Depends(_open_line)]


async def _own_call(request: Request, _: VisitorsLine) -> str:
    if call_id := request.app.state.tokens.call_of_pass(bearer(request)):
        return call_id
    raise HTTPException(401, "this needs the pass that the chat began with", {"WWW-Authenticate": "Bearer"})


VisitorsCall = Annotated[str, Depends(_own_call)]
