"""Posting an order or a query to a webhook, within a limit of time and of size."""

import asyncio
import ipaddress
import json
import os
import threading
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
from pydantic import HttpUrl

from sokhan.call.queries import status_in
from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.files.text import MEGABYTE
from sokhan.line.backend import Answer, Order, read_answer
from sokhan.task.backend import Backend

MAX_ANSWER_BYTES = MEGABYTE
_STARTING = threading.Lock()


def prepare(backend: Backend) -> None:
    if backend.token_env and not os.environ.get(backend.token_env):
        raise InputError(f"the backend's token is to be in {backend.token_env}, which is not set")
    _client(_proxy_for(str(backend.webhook)))


def post(backend: Backend, order: Order) -> Answer:
    return read_answer(_exchange(backend, order, {"Idempotency-Key": order["key"]}))


def ask(backend: Backend, body: dict[str, Any]) -> object:
    return _exchange(backend, body, {})


def _exchange(backend: Backend, body: dict[str, Any], headers: dict[str, str]) -> object:
    """httpx's own time limits start again with each byte, so the request is a task, which can be cancelled whole."""
    with _STARTING:
        loop = _loop()
    try:
        posting = asyncio.wait_for(_post(backend, body, headers), backend.timeout)
        return asyncio.run_coroutine_threadsafe(posting, loop).result()
    except TimeoutError:
        raise NoAnswer(f"no answer within {backend.timeout:g} s") from None


async def _post(backend: Backend, body: dict[str, Any], headers: dict[str, str]) -> object:
    address, content = str(backend.webhook), bytearray()
    headers = headers | {"Accept-Encoding": "identity"}
    if backend.token_env:
        headers["Authorization"] = f"Bearer {os.environ[backend.token_env]}"
    async with _client(_proxy_for(address)).stream("POST", address, json=body, headers=headers) as response:
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MAX_ANSWER_BYTES:
                raise NoAnswer(f"the answer is over the limit of {MAX_ANSWER_BYTES // MEGABYTE} MB")
    return _meaning(response, content.decode(response.encoding or "utf-8", "replace").lstrip("\ufeff").strip())


def _meaning(response: httpx.Response, text: str) -> object:
    body = None
    with suppress(ValueError, RecursionError):
        body = json.loads(text)  # whatever type it claims, as a refusal must never be missed
    if response.status_code in (200, 201, 204):
        if not text and _may_be_cut_short(response):
            raise NoAnswer("the connection closed before the answer's JSON")
        return {} if text.casefold() in ("", "ok", "created") else body
    # A bare 409 is also how servers say "that key is still being processed", so only the body can refuse.
    if response.is_client_error and isinstance(body, dict) and status_in(body) == "refused":
        return body
    raise NoAnswer(f"HTTP {response.status_code}")


def _may_be_cut_short(response: httpx.Response) -> bool:
    """An answer that states no length ends when the connection does, as it also would in a crash."""
    headers = response.headers
    has_length = response.status_code == 204 or "content-length" in headers or "transfer-encoding" in headers
    return not has_length and "json" in headers.get("content-type", "").lower()


def _proxy_for(address: str) -> str | None:
    """The environment's, but never for this machine: the token and the result would leave it."""
    url = HttpUrl(address)  # which spells 127.1 and LOCALHOST in the usual way
    host = str(url.host).strip("[].")
    if _is_this_machine(host) or proxy_bypass(f"{host}:{url.port}"):
        return None
    proxies = getproxies()
    return proxies.get(url.scheme) or proxies.get("all")


def _is_this_machine(host: str) -> bool:
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    number = getattr(number, "ipv4_mapped", None) or number
    return number.is_loopback or number.is_unspecified


@cache
def _client(proxy: str | None) -> httpx.AsyncClient:
    """With a transport of its own, a client takes no proxy from the environment."""
    try:
        through = httpx.Proxy(proxy if "://" in proxy else f"http://{proxy}") if proxy else None
        transport = httpx.AsyncHTTPTransport(proxy=through, limits=httpx.Limits(max_connections=None))
    except (ImportError, ValueError, httpx.InvalidURL):  # the message would quote the proxy's password
        raise InputError(
            "the proxy in http_proxy, https_proxy or all_proxy cannot carry the webhook. Give an http:// proxy, "
            "install 'httpx[socks]' for a SOCKS 5 one, or add the webhook's host to no_proxy"
        ) from None
    return httpx.AsyncClient(transport=transport, timeout=None)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """One for all requests, so that they share connections."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="webhooks", daemon=True).start()
    return loop
