"""A real `sokhan serve` with 20 different tasks, beside one with a middling task alone: its start, and its turns.

The tasks and the callers are synthetic. A caller to the 20 first says which it wants, and that turn counts too.
"""

import json
import random
import time
from itertools import cycle, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.harness.servers import Serving
from benchmarks.speed import load

WISHES = (
    *("book a coach", "reserve a table", "order flowers", "rent a bicycle", "report a leak", "renew a permit"),
    *("send a parcel", "hire a guide", "join the gym", "borrow a book", "see a dentist", "wash my car"),
    *("mend a boiler", "store luggage", "insure a trip", "print posters", "learn the piano", "adopt a kitten"),
    *("move house", "donate blood"),
)
WORDINGS = [
    f"{opening} {{}}{closing}"
    for closing, opening in product(
        ("", ", please", " if I can", " with you"),
        ("I'd like to", "I need to", "could I", "hello, I want to", "I'm calling to", "I'm hoping to", "help me"),
    )
]
"""So many that a wish has been forgotten before it comes again, and the encoder reads each."""
SIZES = (4, 1, 2, 3, 5, 6, 2, 8, 3, 10)
"""Slots a task, in turn. The first task is also the line of one."""
_KINDS: tuple[tuple[dict[str, Any], str], ...] = (
    ({"values": load.CITIES}, "Shiraz"),
    ({"kind": "date"}, "the day after tomorrow"),
    ({"kind": "number", "max": 9}, "two"),
    ({"values": ["small", "medium", "large"]}, "large please"),
    ({"kind": "time"}, "half past nine in the morning"),
    ({"kind": "digits", "length": 4}, "4821"),
)
"""A slot, and what a caller says for it."""
_NAMES = ("place", "day", "count", "size", "hour", "pin", "branch", "deadline", "copies", "portion", "alarm", "door")


def measure(turns: int = 2000, starts: int = 3, count: int = len(WISHES)) -> dict[str, float]:
    """The two lines take turns at starting, each on a new database, with the compile cache filled.

    Turns are timed under the `rules` learner, which leaves just the turn, and under `default`, which learns meanwhile.
    """
    tasks = {wish.split()[0]: _task(number, wish) for number, wish in enumerate(WISHES[:count])}
    first = next(iter(tasks.values()))
    lines = {"1": {"slots": first["slots"]}, str(count): {"tasks": tasks}}
    taken: dict[str, dict[str, list[float]]] = {}
    with TemporaryDirectory(prefix="sokhan-benchmark-", dir=Path.cwd()) as name:
        for size, line in lines.items():
            Path(name, f"{size}.yaml").write_text(json.dumps({"name": "desk", "timezone": "UTC"} | line))
        runs = [("default", turns), ("rules", turns), ("default", turns), *[("default", 0)] * (starts - 1)]
        for run, (learner, length) in enumerate(runs):
            for size in lines:
                figures = _run(Path(name, f"{size}.yaml"), Path(name, f"{size}-{run}"), learner, length, count)
                for figure, value in figures.items() if run else ():  # the first fills the cache
                    taken.setdefault(figure, {}).setdefault(size, []).append(value)
    report: dict[str, float] = {}
    for figure, by_size in taken.items():
        one, many = map(median, by_size.values())
        report |= {f"{figure}_1_task": one, f"{figure}_{count}_tasks": many, f"{figure}_ratio": many / one}
    return report


def _task(number: int, wish: str) -> dict[str, Any]:
    places = [(number + step) % len(_NAMES) for step in range(SIZES[number % len(SIZES)])]
    slots = {_NAMES[place]: _KINDS[place % len(_KINDS)][0] for place in places}
    return {"description": wish.capitalize(), "examples": [f"I want to {wish}", f"can I {wish}"], "slots": slots}


def _run(file: Path, data: Path, learner: str, turns: int, count: int) -> dict[str, float]:
    began = time.perf_counter()
    with Serving(file, data, "--learner", learner) as server:
        started = {"start_seconds": time.perf_counter() - began, "start_cpu_seconds": server.cpu_seconds}
        figures = started if learner == "default" else {}
        if turns:
            waits, _ = load.ring(server.port, [_calls(count)], turns)
            figures[f"cpu_ms_a_turn_{learner}"] = (
                1000 * (server.cpu_seconds - started["start_cpu_seconds"]) / len(waits)
            )
            figures[f"median_turn_ms_{learner}"] = 1000 * median(waits)
        server.kill()  # or it would first finish a plan
    return figures


def _calls(count: int) -> load.Script:
    """One task a call, and each of the line's in turn."""
    chance = random.Random(0)
    for wording, wish in cycle(product(WORDINGS, WISHES[:count])):
        reply = yield "/v1/calls", {}
        wishes = iter([wording.format(wish)])
        while not reply["done"]:
            if reply["ask"] == ["task"]:
                text = next(wishes, "no, that's all")
            else:
                text = _KINDS[_NAMES.index(reply["ask"][0]) % len(_KINDS)][1] if reply["ask"] else "yes"
            body = {"turn": reply["turn"], "heard": [{"text": text, "confidence": chance.uniform(0.7, 1)}]}
            reply = yield f"/v1/calls/{reply['call']}/turns", body
        if reply["outcome"] != "completed":
            raise RuntimeError(f"the call to {wish} ended with: {reply['say']}")
