"""What every request must pass before it reaches a route: where it comes from, how often and how large."""

from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from sokhan.line.metrics import Metrics
from sokhan.line.web.access import CALLER_TOKEN, is_loopback
from sokhan.line.web.rates import Rate

MAX_BODY_BYTES = 64 * 1024
_TOO_LARGE = f"a request's body may have at most {MAX_BODY_BYTES:,} bytes"
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_POLICY = b"content-security-policy"
_PAGES, _LAUNCHER = ("/", "/chat"), "/chat.js"


def security_policy(framers: str = "'none'") -> str:
    return f"default-src 'self'; img-src 'self' data:; frame-ancestors {framers}; base-uri 'none'"


_UNFRAMED = [(_POLICY, security_policy().encode())]


class Guard:
    """`rate` is the requests that one address may make in a second, or 0 for any number."""

    def __init__(self, app: ASGIApp, has_tokens: bool, rate: int, metrics: Metrics) -> None:
        self._app, self._has_tokens, self._rate, self._metrics = app, has_tokens, Rate(rate, 1), metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (refusal := self._refusal(scope)):
            self._metrics.refusals.labels(refusal.status_code).inc()
            return await WebSocketClose()(scope, receive, send)
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size = 0

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                has_policy = any(name == _POLICY for name, _ in message["headers"])
                message["headers"] = [*message["headers"], *_HEADERS, *(() if has_policy else _UNFRAMED)]
                if message["status"] >= 400:
                    self._metrics.refusals.labels(message["status"]).inc()
            await send(message)

        return await (self._refusal(scope) or self._app)(scope, receive_within_limit, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        # A page elsewhere can point its own name at 127.0.0.1, and a proxy can bring the world to it.
        proxied = "x-forwarded-for" in headers or "forwarded" in headers
        if not self._has_tokens and (proxied or not _is_local(host)):
            return _refuse(403, f"without {CALLER_TOKEN}, the line answers only to localhost, and not through a proxy")
        from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        opens_page = scope["path"] in _PAGES and headers.get("sec-fetch-mode") == "navigate"
        is_foreign = (origin and origin.partition("://")[2] != host) or (from_elsewhere and not opens_page)
        if is_foreign and scope["path"] != _LAUNCHER:
            return _refuse(403, "other web sites may not use this line")
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return _refuse(413, _TOO_LARGE)
        if self._rate.most and not self._rate.allows(scope["client"][0]):
            return _refuse(429, f"one address may make {self._rate.most:,} requests a second", {"Retry-After": "1"})
        return None


@lru_cache(16)  # nearly every request has the same Host header
def _is_local(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def _refuse(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)
