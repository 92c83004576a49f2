"""The operator's requests over HTTP, on a line with many stored calls. The floor is the first page of calls."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import select

from benchmarks.harness.servers import Serving
from benchmarks.harness.stored_calls import FIRST_CALLER, FIRST_REFERENCE, store_copies
from benchmarks.speed import load
from sokhan.line.digests import UNDIGESTED
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls
from sokhan.line.web.access import OPERATOR_TOKEN

DATABASE = "SOKHAN_BENCHMARK_POSTGRES"
"""The URL of an empty PostgreSQL database, to time in place of SQLite."""
_TOKEN = "o" * 16


def measure(stored: int = 100_000) -> dict[str, float]:
    oldest = stored * 9 // 10
    requests = {
        "floor": "calls",
        "attention": "attention",
        "by_reference": f"calls?q={FIRST_REFERENCE + oldest}",
        "by_phone_number": f"calls?q=0098 {FIRST_CALLER + oldest}",
        "by_values": "calls?q=Yazd Qom",
        "by_nothing_stored": "calls?q=nobody",
        "by_rare_outcome": "calls?outcome=pending",
        "by_date": "calls?until=2020-01-01",
        "by_trouble": "calls?trouble=person",
        "troubles": "troubles",
        "performance": "performance",
        "misses": "misses",
    }
    with TemporaryDirectory(prefix="sokhan-benchmark-", dir=Path.cwd()) as folder:
        data, env = os.environ.get(DATABASE) or Path(folder, "line"), {OPERATOR_TOKEN: _TOKEN}
        with Serving("ticket", data, env=env) as server:
            load.ring(server.port, [load.calls(0)], 2000)
        store_copies(data, stored, as_upgraded=True)
        headers = {"Authorization": f"Bearer {_TOKEN}"}
        with (
            Serving("ticket", data, env=env) as server,
            httpx.Client(
                base_url=f"{server.url}/v1/operator", headers=headers, timeout=None, trust_env=False
            ) as client,
        ):
            began = time.perf_counter()
            figures = {"first_search_after_an_upgrade_seconds": _seconds(client, requests["by_reference"])}
            _wait_until_read(data)
            figures["reading_every_call_seconds"] = time.perf_counter() - began
            if len(client.get(requests["by_phone_number"]).json()["calls"]) != 1:
                raise RuntimeError("the search by phone number did not find its one call")
            for name, path in requests.items():
                figures[f"{name}_ms"] = 1000 * median(_seconds(client, path) for _ in range(5))
            return figures | {"spreadsheet_seconds": _seconds(client, "bookings")}


def _wait_until_read(data: Path | str) -> None:
    with closing(Database(data)) as db:
        unread = True
        while unread:
            time.sleep(0.5)
            with db.read() as connection:
                unread = bool(connection.scalar(select(calls.c.id).where(UNDIGESTED).limit(1)))


def _seconds(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return time.perf_counter() - began
