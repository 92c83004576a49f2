"""The delay from the end of a caller's speech to the line's first audio, alone and among other calls.

Synthetic callers ring a real `sokhan serve` over AudioSocket, in real time, through 8 kHz μ-law. They run on the
same machine, so they have only espeak-ng's voices, which cost next to nothing.
"""

import asyncio
import itertools
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np

from benchmarks.harness.servers import Serving, free_port
from benchmarks.harness.telephone_clients import Rung, ring_asterisk
from sokhan.speech.tts.caller import SyntheticCaller
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.speech.vad.endpointing import PATIENCE
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task

RESPONSIVE = 1.5
"""Seconds at p95. The line carries the most calls at which it stays within this and turns nobody away."""
LOADS = {"ticket": (1, 8, 15), "ticket-fa": (1, 3, 6)}
_MOST_TURNS = 6  # then a caller hangs up, so that a misheard one cannot prolong the run
_CALLS_ARRIVE_OVER = 8.0  # seconds


def measure(turns: int = 40) -> dict[str, float]:
    figures = {"fixed_wait_ms": 1000 * PATIENCE}
    for task, loads in LOADS.items():
        figures |= {f"{task}_{name}": value for name, value in on_a_line(task, loads, turns).items()}
    return figures


def on_a_line(task: str, at_once: Sequence[int], turns: int, tree: Path | None = None) -> dict[str, float]:
    """At each load, at least `turns` answers are timed. The server may be that of another source `tree`."""
    port, callers, figures = free_port(), _callers(load_task(task)), {"calls_carried": 0.0}
    options = ("--audiosocket", port, "--max-spoken-calls", max(at_once) + 1)
    env = {"PYTHONPATH": str(tree / "src")} if tree else None
    with TemporaryDirectory(prefix="sokhan-") as folder, Serving(task, Path(folder), *options, env=env) as server:
        for count in at_once:
            calls = asyncio.run(_ring_many(server.url, port, callers, count, turns))
            if "cut off" in server.output:
                raise RuntimeError(f"the figures would leave out calls that broke:\n{server.output}")
            delays = [delay for call in calls for delay in call.delays]
            median, p95 = np.quantile(delays, [0.5, 0.95]).tolist()
            busy = sum(call.reply is None for call in calls) / len(calls)
            found = {"median_ms": 1000 * median, "p95_ms": 1000 * p95, "answers": len(delays), "busy_share": busy}
            found["talked_over_share"] = sum(call.talked_over for call in calls) / len(delays)
            figures |= {f"{name}_at_{count}": value for name, value in found.items()}
            if busy or p95 > RESPONSIVE:
                break
            figures["calls_carried"] = count
    return figures


def _callers(task: FormTask) -> Iterator[SyntheticCaller]:
    voices = [voice for voice in load_spoken_language(task.language).callers.voices if voice.startswith("espeak:")]
    return (SyntheticCaller(task, seed, datetime.now(UTC), voices) for seed in itertools.count())


async def _ring_many(url: str, port: int, callers: Iterator[SyntheticCaller], count: int, turns: int) -> list[Rung]:
    """Each of `count` lines makes at least two calls, so that nearly all the turns are taken at the full load."""
    calls = list[Rung]()

    async def keep_ringing(client: httpx.AsyncClient, wait: float) -> None:
        await asyncio.sleep(wait)
        for made in itertools.count(1):
            calls.append(rung := await ring_asterisk(next(callers), client, port, turns=min(turns, _MOST_TURNS)))
            if rung.reply is None or (made >= min(count, 2) and sum(len(call.delays) for call in calls) >= turns):
                return

    async with httpx.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
        await asyncio.gather(*(keep_ringing(client, _CALLS_ARRIVE_OVER * line / count) for line in range(count)))
    return calls
