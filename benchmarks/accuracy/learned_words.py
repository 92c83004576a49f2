"""How many repairs a line saves by learning words, on people's sentences that it has not heard.

    python -m benchmarks.accuracy.learned_words DIR SERVICE... [--runs N] [--lessons]

DIR has `tools/people.py`. A task with one name a value is rung 500 times in one half of a service's sentences, over
HTTP. The best version is then pinned, and rung in the other half, as is a line on the rules. Runs swap the halves.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import typer

from benchmarks.harness.servers import Serving
from sokhan.learn.intervals import half_width
from sokhan.studies.report import markdown_table

LEARNING_CALLS, TEST_CALLS, _BETWEEN_WAITS = 500, 300, 25
_TOKEN = "for-the-benchmark-alone"


def repairs(people: Any, name: str, run: int, learner: str, lessons: bool) -> tuple[float, float]:
    """A call, in the half that it did not learn from; and the share of those calls that booked wrongly."""
    with TemporaryDirectory() as folder:
        task = Path(folder, "task.yaml")
        task.write_text(json.dumps(people.task_file([people.load(name)], aliases=False)))
        options = "--learner", learner, "--now", "2019-03-01T00:01", "--rate", "0"
        with Serving(task, Path(folder, "data"), *options, env={"SOKHAN_OPERATOR_TOKEN": _TOKEN}) as server:
            address, headers = f"http://127.0.0.1:{server.port}/v1/operator", {"Authorization": f"Bearer {_TOKEN}"}
            operator, taught = httpx.Client(base_url=address, headers=headers, timeout=60), people.load(name, run % 2)
            for number in range(LEARNING_CALLS * (learner != "rules")):
                people.call(server.port, taught, 10_000 * (run + 1) + number, False)
                while (number + 1) % _BETWEEN_WAITS == 0 and operator.get("/policies").json()["behind"]:
                    time.sleep(0.1)
            operator.post("/pin", json={"version": operator.get("/policies").json()["serving"]}).raise_for_status()
            if lessons:
                print(*(each["why"] for each in operator.get("/policies").json()["rulings"] if each["kind"] != "trial"))
                for each in operator.get("/words").json()["words"]:
                    print(f"  {each['kind']}: '{each['words']}' for {each['slot']} {each['value']}, {each['weight']}")
            figures = people.ring(server.port, [people.load(name, 1 - run % 2)], TEST_CALLS)
    return figures["repairs"], figures["wrong"]


def main(folder: Path, services: list[str], runs: int = 2, lessons: bool = False) -> None:
    sys.path.append(str(folder / "tools"))
    people, rows, totals = import_module("people"), [], np.zeros((runs, 2))
    for name in services:
        plain = [repairs(people, name, run, "rules", False) for run in range(min(runs, 2))]
        taught = [repairs(people, name, run, "default", lessons) for run in range(runs)]
        pairs = np.array([(plain[run % 2][0], taught[run][0]) for run in range(runs)])
        totals, (before, after) = totals + pairs, pairs.mean(axis=0)
        wrong = fmean(each[1] for each in taught)
        rows.append([name, f"{before:.3f}", f"{after:.3f}", f"{1 - after / max(before, 1e-9):.0%}", f"{wrong:.1%}"])
        print(*rows[-1], file=sys.stderr)
    cuts = 1 - totals[:, 1] / totals[:, 0]
    means = (f"{total:.3f}" for total in totals.mean(axis=0) / len(services))
    rows.append(["All", *means, f"{cuts.mean():.0%} ± {100 * half_width(cuts):.0f}", ""])
    print(markdown_table(["Service", "Repairs a call, on the rules", "After learning", "Cut", "Booked wrongly"], rows))


if __name__ == "__main__":
    typer.run(main)
