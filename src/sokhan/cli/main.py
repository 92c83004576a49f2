"""The `sokhan` command. Each command parses its options, calls a function of `sokhan`, and prints."""

import atexit
import gc
import io
import os
import sys

import typer

import sokhan
from sokhan.cli import (
    adapt,
    benchmark,
    chat,
    compare,
    evaluate,
    export,
    importing,
    learn,
    recordings,
    reproduce,
    reuse,
    ring,
    serve,
    simulate,
    study,
    synthesise,
    tasks,
    testing,
    transcribe,
    understand,
)
from sokhan.cli.repeats import StrictGroup

app = typer.Typer(
    cls=StrictGroup,
    help="A spoken dialogue system that learns from its callers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

# One line a command, in the order that --help lists them.
app.command()(tasks.init)
app.command()(tasks.check)
app.command()(chat.chat)
app.command()(testing.test)
app.command()(serve.serve)
app.command()(export.export)
app.command()(understand.understand)
app.command()(understand.score)
app.command()(transcribe.transcribe)
app.command()(adapt.adapt)
app.command()(recordings.recordings)
app.command()(ring.ring)
app.command()(simulate.simulate)
app.command()(learn.learn)
app.command("import")(importing.import_)
app.command()(reuse.reuse)
app.command()(evaluate.evaluate)
app.command()(compare.compare)
app.command()(synthesise.synthesise)
app.command()(study.study)
app.command()(benchmark.benchmark)
app.add_typer(reproduce.app, name="reproduce", cls=StrictGroup)


def main() -> None:
    # Imports and tables make objects that last. Searching them for cycles, and again at exit, is a quarter of a start.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on our small matrices, more threads only spin
    os.environ[sokhan.OWN_PROCESS] = "1"
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except (sokhan.InputError, OSError) as error:
        print(f"sokhan: {error}", file=sys.stderr)
        sys.exit(2)
