"""`sokhan serve`: run a live line."""

import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, TaskArgument, fields_of, print_json

_YEARS = range(1900, 2200)
_chat = partial(typer.Option, rich_help_panel="The customer's page (any of these opens it to all)")
_spoken = partial(typer.Option, rich_help_panel="Speech (any of these turns it on)")


def _moment(given: str) -> datetime:
    try:
        moment = datetime.fromisoformat(given)
    except ValueError:
        moment = None
    if moment is None or moment.year not in _YEARS:
        years = f"from {_YEARS[0]} to {_YEARS[-1]}"
        raise typer.BadParameter(f"'{given}' is not a Gregorian date and time {years}, such as 2027-03-06T14:00")
    return moment


def serve(
    task: TaskArgument,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Any address but loopback needs SOKHAN_CALLER_TOKEN.")] = "127.0.0.1",
    data: Annotated[
        str | None,
        typer.Option(
            metavar="DIR_OR_URL",
            envvar="SOKHAN_DATA",
            help="A folder, or a postgresql:// URL. [default: sokhan-data/NAME]",
        ),
    ] = None,
    learner: Annotated[str | None, typer.Option(metavar="NAME", help="[default: the stored one, or default]")] = None,
    policy: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A saved policy for a new line to start from; one for each task at most."),
    ] = None,
    rules_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of calls kept on the starting rules.")
    ] = 0.05,
    idle_seconds: Annotated[float, typer.Option(min=0.1, help="A call silent this long has hung up.")] = 600,
    keep_days: Annotated[float, typer.Option(min=0, help="How long transcripts are kept.")] = 30,
    max_open_calls: Annotated[int, typer.Option(min=1, help="Further calls are refused.")] = 10_000,
    rate: Annotated[
        int | None,
        typer.Option(min=0, help="Requests a second from one address; 0 for any. [default: 200 with a callers' token]"),
    ] = None,
    now: Annotated[
        datetime | None,
        typer.Option(
            metavar="ISO",
            parser=_moment,
            help="Start the callers' calendar here, for tests. With no offset it is in the task's time zone.",
        ),
    ] = None,
    chat: Annotated[bool, _chat("--chat", help="Serve /chat with no token, though callers need one.")] = False,
    chat_origin: Annotated[
        list[str] | None, _chat(metavar="SITE", help="A site that may show it, such as https://www.example.com.")
    ] = None,
    chats_an_hour: Annotated[int | None, _chat(min=1, help="That one visitor may start. [default: 60]")] = None,
    speech: Annotated[bool, _spoken("--speech", help="Hear and speak on the web page.")] = False,
    model: Annotated[str | None, _spoken(metavar="NAME", help="A Whisper model. [default: the task's]")] = None,
    audiosocket: Annotated[
        int | None, _spoken(min=0, max=65535, metavar="PORT", help="Take Asterisk's calls on this port.")
    ] = None,
    audiosocket_from: Annotated[
        list[str] | None, _spoken(metavar="ADDRESS", help="An address or network, besides loopback, that may connect.")
    ] = None,
    twilio: Annotated[
        str | None, _spoken(metavar="URL", help="Take Twilio's calls, which reach this server at this https:// URL.")
    ] = None,
    twilio_person: Annotated[
        str | None, _spoken(metavar="NUMBER", help="Whom Twilio rings for a call that the line does not finish.")
    ] = None,
    max_spoken_calls: Annotated[
        int | None, _spoken(min=1, help="Further callers hear that it is busy. [default: 8 a core]")
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Answer calls over HTTP, on a web page and by telephone, store them, and learn from them."""
    import logging

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("sokhan").setLevel(logging.INFO)
    sokhan.serve(
        task,
        port,
        host=host,
        data=data,
        learner=learner,
        policy=policy,
        rules_share=rules_share,
        idle_seconds=idle_seconds,
        keep_days=keep_days,
        max_open_calls=max_open_calls,
        rate=rate,
        now=now,
        chat=chat,
        chat_origin=chat_origin or (),
        chats_an_hour=chats_an_hour,
        speech=speech,
        model=model,
        audiosocket=audiosocket,
        audiosocket_from=audiosocket_from or (),
        twilio=twilio,
        twilio_person=twilio_person,
        max_spoken_calls=max_spoken_calls,
        seed=seed,
        ready=partial(_announce, as_json=as_json),
    )


def _announce(listening: "sokhan.Listening", as_json: bool) -> None:
    """The sign-in link goes only to a terminal, as anything else may be a log."""
    streams = [sys.stderr] if as_json else [sys.stderr, sys.stdout]
    terminal = next((stream for stream in streams if stream.isatty()), None)
    if listening.sign_in and terminal:
        print(f"Sign in as the operator at {listening.sign_in}", file=terminal, flush=True)
    if as_json:
        print_json(fields_of(listening, "sign_in"))
