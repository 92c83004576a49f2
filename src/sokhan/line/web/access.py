"""Who may do what. The operator always needs a token. With none set for callers, only this machine may ring."""

import hmac
import ipaddress
import os
import pathlib
import re
import secrets
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Path, Query, Request

from sokhan.errors import InputError
from sokhan.language.shapes import Sentence
from sokhan.line.line import Line

OPERATOR_TOKEN, CALLER_TOKEN = "SOKHAN_OPERATOR_TOKEN", "SOKHAN_CALLER_TOKEN"
TOKEN_FILE = "operator-token"
_SHORTEST_TOKEN = 16


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _checked(token: str, source: object) -> str:
    token = token.strip()
    if token and not re.fullmatch(f"[ -~]{{{_SHORTEST_TOKEN},}}", token):
        raise InputError(f"{source}: a token must be a secret of {_SHORTEST_TOKEN} ASCII characters or more")
    return token


@dataclass(frozen=True, repr=False)
class Tokens:
    operator: str
    caller: str | None = None  # with none, calls need no token
    generated: bool = False  # the operator gave none, so theirs is for `kept_in` to settle

    @classmethod
    def for_host(cls, host: str, has_folder: bool = True) -> "Tokens":
        """From the environment, which unlike a command line is not shown to other users."""
        operator, caller = (_checked(os.environ.get(name, ""), name) for name in (OPERATOR_TOKEN, CALLER_TOKEN))
        secret = f"set to a secret of {_SHORTEST_TOKEN} characters or more, as from 'openssl rand -hex 24'"
        if not operator and not has_folder:
            raise InputError(
                f"servers on PostgreSQL share the operator's token, so they need {OPERATOR_TOKEN} {secret}"
            )
        if not caller and not is_loopback(host):
            raise InputError(f"serving on any address but loopback needs {CALLER_TOKEN} {secret}")
        if caller and caller == operator:
            raise InputError(f"{OPERATOR_TOKEN} and {CALLER_TOKEN} must differ, or callers could read every result")
        return cls(operator or secrets.token_hex(24), caller or None, generated=not operator)

    def kept_in(self, file: pathlib.Path) -> "Tokens":
        """With the operator's token that is in the file. The first start puts it there."""
        if file.exists() and (kept := _checked(file.read_text("utf-8-sig", "replace"), file)):
            if kept == self.caller:
                raise InputError(f"{CALLER_TOKEN} must differ from {file}, or callers could read every result")
            return replace(self, operator=kept)
        file.unlink(missing_ok=True)  # an empty one, which others may be able to read
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="ascii") as written:
            written.write(self.operator)
        return self

    def of_call(self, call_id: str) -> str:
        """Opens one call and nothing else. Callers cannot work it out, and any of the line's servers can."""
        return hmac.new(self.operator.encode(), call_id.encode(), "sha256").hexdigest()

    def pass_for(self, call_id: str) -> str:
        """A visitor's, which opens one chat as its page shows it, and not the call behind it."""
        return f"{call_id}.{self.of_call(f'chat {call_id}')}"

    def call_of_pass(self, given: str) -> str | None:
        call_id = given.partition(".")[0]
        return call_id if hmac.compare_digest(given.encode(), self.pass_for(call_id).encode()) else None

    def opens(self, given: str, *others: str) -> bool:
        """Whether `given` is the operator's token, or one of the `others`."""
        return any(hmac.compare_digest(given.encode(), token.encode()) for token in (self.operator, *others))

    def may_ring(self, given: str) -> bool:
        return self.caller is None or self.opens(given, self.caller)

    def added_to(self, reply: dict[str, Any]) -> dict[str, Any]:
        """A reply with its call's own token, if calls need one."""
        return reply if self.caller is None else reply | {"token": self.of_call(reply["call"])}


def bearer(request: Request) -> str:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return given.strip() if scheme.lower() == "bearer" else ""


def _line(request: Request, allowed: bool, whose: str) -> Line:
    if not allowed:
        needs = f"this needs {whose}, sent as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, needs, {"WWW-Authenticate": "Bearer"})
    return request.app.state.line


# They are async only so that FastAPI does not send them to a thread.
async def _as_operator(request: Request) -> Line:
    whose = f"the operator's token, from {OPERATOR_TOKEN} or the data folder's file '{TOKEN_FILE}'"
    return _line(request, request.app.state.tokens.opens(bearer(request)), whose)


async def _as_caller(request: Request) -> Line:
    return _line(request, request.app.state.tokens.may_ring(bearer(request)), "the callers' token")


async def _in_call(request: Request) -> Line:
    tokens, call = request.app.state.tokens, request.path_params["call"]
    allowed = tokens.caller is None or tokens.opens(bearer(request), tokens.of_call(call))
    return _line(request, allowed, "the token that the call began with")


OperatorsLine = Annotated[Line, Depends(_as_operator)]
CallersLine = Annotated[Line, Depends(_as_caller)]
CallsLine = Annotated[Line, Depends(_in_call)]
"""For routes with a `{call}`, opened by that call's own token."""
CallId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]
Day = Annotated[Sentence | None, Query(description="Year first, Gregorian or Jalali, in the line's time zone.")]
