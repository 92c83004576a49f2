"""A real `sokhan serve ticket` on SQLite, timed beside a floor: an empty round trip and one durable insert."""

import json
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.harness.servers import Listening, Serving
from benchmarks.harness.stored_calls import store_copies
from benchmarks.speed import load
from sokhan.line.web.app import allow_many_connections

ROUNDS = 5
"""The floor and the line take turns, so that a busy moment falls on both."""

_EMPTY_SERVER = """
import http.server, sys

class Empty(http.server.BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, -1

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response_only(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

http.server.HTTPServer(("127.0.0.1", int(sys.argv[-1])), Empty).serve_forever()
"""


def measure(turns: int = 5000, callers: Sequence[int] = (1, 100, 1000), stored: int = 100_000) -> dict[str, float]:
    """The learner runs throughout, as it does on a real line."""
    allow_many_connections()
    # Not in the system's temporary folder, which may be in memory, where a durable write costs nothing.
    with TemporaryDirectory(prefix="sokhan-benchmark-", dir=Path.cwd()) as name:
        folder = Path(name)
        with Serving("ticket", folder / "line") as server:  # fills the compile cache
            load.ring(server.port, [load.calls(0)], turns // 10)
        figures = _figures(folder / "line", turns, callers)
        store_copies(folder / "line", stored)
        full = _figures(folder / "line", turns, callers)
    return figures | {f"{name}_with_{stored}_stored": value for name, value in full.items()}


def _figures(data: Path, turns: int, callers: Sequence[int]) -> dict[str, float]:
    began = time.perf_counter()
    with Serving("ticket", data) as server:
        figures = {"start_seconds": time.perf_counter() - began}
        figures |= _beside_the_floor(server.port, data / "floor.sqlite3", turns // (2 * ROUNDS))
        for count in callers:
            waits, seconds = load.ring(server.port, [load.calls(seed) for seed in range(count)], turns)
            figures[f"turns_a_second_at_{count}"] = len(waits) / seconds
            figures[f"p99_ms_at_{count}"] = 1000 * quantiles(waits, n=100)[-1]
        with suppress(FileNotFoundError):  # only Linux tells
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            figures["peak_memory_mb"] = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    return figures


def _beside_the_floor(port: int, floor_file: Path, each_round: int) -> dict[str, float]:
    trips, inserts, turns = list[float](), list[float](), list[float]()
    script = load.calls(seed=0)
    path, body = next(script)
    with (
        Listening(sys.executable, "-c", _EMPTY_SERVER) as empty_server,
        closing(HTTPConnection("127.0.0.1", empty_server.port)) as empty,
        closing(HTTPConnection("127.0.0.1", port)) as line,
        closing(sqlite3.connect(floor_file, isolation_level=None)) as db,
    ):
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS floor (x)")
        for _ in range(ROUNDS):
            trips += [_post(empty, "/", {})[0] for _ in range(each_round)]
            for _ in range(each_round):
                began = time.perf_counter()
                db.execute("INSERT INTO floor VALUES (1)")
                inserts.append(time.perf_counter() - began)
            for _ in range(each_round):
                seconds, reply = _post(line, path, body)
                turns += [seconds] if body else []
                path, body = script.send(json.loads(reply))
    floor = median(trips) + median(inserts)
    return {"floor_ms": 1000 * floor, "median_turn_ms": 1000 * median(turns), "times_the_floor": median(turns) / floor}


def _post(connection: HTTPConnection, path: str, body: dict[str, Any]) -> tuple[float, bytes]:
    content, began = json.dumps(body).encode(), time.perf_counter()
    connection.request("POST", path, content, {"Content-Type": "application/json"})
    reply = connection.getresponse().read()
    return time.perf_counter() - began, reply
