"""Running a live line."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from sokhan import OWN_PROCESS
from sokhan.errors import InputError
from sokhan.inputs import check_range, listed
from sokhan.line.line import Line, Settings
from sokhan.line.web import app
from sokhan.line.web.access import TOKEN_FILE, Tokens
from sokhan.line.web.visitors import CHATS_AN_HOUR, Visitors
from sokhan.line.zone import serving_problems

_LAST_PORT = 65_535
_SHORTEST_IDLE_SECONDS = 0.1

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class Listening:
    """Where a line is about to answer, and where its calls are stored.

    `sign_in` is a link that holds the operator's token, if the line made its own. Keep it out of logs.
    """

    host: str
    port: int
    audiosocket: int | None
    data: str
    sign_in: str | None = field(repr=False)


def serve(
    task: str | Path,
    port: int = 8000,
    *,
    host: str = "127.0.0.1",
    data: str | Path | None = None,
    learner: str | None = None,
    policy: str | Path | Sequence[str | Path] | None = None,
    rules_share: float = Settings.rules_share,
    idle_seconds: float = Settings.idle_seconds,
    keep_days: float = Settings.keep_days,
    max_open_calls: int = Settings.max_open_calls,
    rate: int | None = None,
    now: datetime | None = None,
    chat: bool = False,
    chat_origin: str | Sequence[str] = (),
    chats_an_hour: int | None = None,
    speech: bool = False,
    model: str | None = None,
    audiosocket: int | None = None,
    audiosocket_from: str | Sequence[str] = (),
    twilio: str | None = None,
    twilio_person: str | None = None,
    max_spoken_calls: int | None = None,
    seed: int = 0,
    ready: Callable[[Listening], object] | None = None,
) -> None:
    """Answer calls over HTTP, on a web page and by telephone, store them and learn from them, until SIGINT or SIGTERM.

    Each option means what it does to `sokhan serve`, and any from `speech` to `max_spoken_calls` turns speech on.
    `task` is a file, as edits to it are taken up while serving. `data` is a folder or a postgresql:// URL, by default
    sokhan-data/NAME. `ready` is called once the line has warmed up, just before it answers.

    It runs in the main thread, and tunes the process's garbage collector. For a line in your own server, use `Line`.
    """
    if threading.current_thread() is not threading.main_thread():
        raise InputError("serve stops on a signal, so it runs in the main thread. In another, use Line and Upkeep.")
    check_range("port", port, 0, _LAST_PORT)
    check_range("audiosocket", audiosocket, 0, _LAST_PORT)
    check_range("rate", rate, 0)
    check_range("max_spoken_calls", max_spoken_calls, 1)
    check_range("chats_an_hour", chats_an_hour, 1)
    origins = listed(chat_origin)
    visitors = Visitors(origins, chats_an_hour or CHATS_AN_HOUR) if chat or origins or chats_an_hour else None
    start = [Path(file) for file in ([policy] if isinstance(policy, str | Path) else policy or ()) if file]
    settings = Settings(
        learner, start, rules_share, idle_seconds, keep_days, max_open_calls, seed, now, serving_problems
    )
    _check_settings(settings)
    tokens, networks = Tokens.for_host(host, has_folder="://" not in str(data or "")), listed(audiosocket_from)
    with ExitStack() as bound:
        listener, speaking, sign_in = bound.enter_context(app.bind(host, port)), None, None
        if speech or audiosocket is not None or any([model, networks, twilio, twilio_person, max_spoken_calls]):
            from sokhan.line.audio.serving import Speaking  # needs the `speech` extra

            asterisk = None if audiosocket is None else bound.enter_context(app.bind(host, audiosocket))
            speaking = Speaking(tokens, model, max_spoken_calls, asterisk, networks, twilio, twilio_person)
        line = Line(task, data, settings)
        bound.callback(line.db.close)  # or a failure from here on would leave the data locked
        if tokens.generated:
            tokens = tokens.kept_in(file := Path(line.db.name, TOKEN_FILE))
            log.info("The operator's token is in %s", file)
            sign_in = _sign_in_link(listener, tokens.operator)
        spoken = speaking.routers(line) if speaking else []
        if ready:
            audiosocket_port = speaking.audiosocket_port if speaking else None
            ready(Listening(host, listener.getsockname()[1], audiosocket_port, line.db.name, sign_in))
        _give_signals_back(bound)
        app.run(app.create_app(line, tokens, rate, spoken, visitors), listener)


def _check_settings(settings: Settings) -> None:
    check_range("rules_share", settings.rules_share, 0, 1)
    check_range("idle_seconds", settings.idle_seconds, _SHORTEST_IDLE_SECONDS)
    check_range("keep_days", settings.keep_days, 0)
    check_range("max_open_calls", settings.max_open_calls, 1)


def _sign_in_link(listener: socket.socket, token: str) -> str:
    """A browser never sends what follows the # to a server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return f"http://{host}:{port}/#token={quote(token)}"


def _give_signals_back(at_end: ExitStack) -> None:
    """So that Ctrl-C works again in a program that goes on. The command exits, whatever signal follows."""
    if os.environ.get(OWN_PROCESS) != "1":
        for stop in (signal.SIGINT, signal.SIGTERM):
            at_end.callback(signal.signal, stop, signal.getsignal(stop))
