"""`sokhan serve`: run a live line."""

from pathlib import Path
from typing import Annotated

import typer

from sokhan.cli.common import Json, Seed, TaskArgument, print_json


def serve(
    task: TaskArgument,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Any address but loopback needs tokens.")] = "127.0.0.1",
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
        Path | None, typer.Option(metavar="FILE", help="A saved policy for a new line to start from.")
    ] = None,
    rules_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of calls kept on the starting rules.")
    ] = 0.05,
    idle_seconds: Annotated[float, typer.Option(min=0.1, help="A call silent this long has hung up.")] = 600,
    keep_days: Annotated[float, typer.Option(min=0, help="How long transcripts are kept.")] = 30,
    max_open_calls: Annotated[int, typer.Option(min=1, help="Further calls are refused.")] = 10_000,
    rate: Annotated[
        int | None,
        typer.Option(min=0, help="Requests a second from one address; 0 for any. [default: 200 with tokens]"),
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Answer calls over HTTP and on a web page, store them, and learn from them."""
    import gc
    import logging

    gc.disable()  # until it serves: collecting during the imports slows the start

    from sokhan.line.line import Line, Settings
    from sokhan.line.web import app
    from sokhan.line.web.access import Tokens

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("sokhan").setLevel(logging.INFO)
    tokens = Tokens.for_host(host)
    with app.bind(host, port) as listener:
        line = Line(task, data, Settings(learner, policy, rules_share, idle_seconds, keep_days, max_open_calls, seed))
        if as_json:
            print_json({"host": host, "port": listener.getsockname()[1], "data": line.db.name})
        app.run(line, listener, tokens, rate)
