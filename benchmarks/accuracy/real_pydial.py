"""Several training runs of a line against PyDial's own users, through `tools/pydial_callers.py` with `--generous`.

    PYDIAL=FOLDER PYTHONHASHSEED=0 python benchmarks/accuracy/real_pydial.py DIR DOMAIN ENVS [--runs N] [--sokhan FILE]

Run it with the Python that has PyDial's packages. It adds to that script only other callers for each run, and the mean
reward of the calls that were made while learning. Each figure is printed as a line of JSON.
"""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any

TRAINING_CALLS, BETWEEN_WAITS = 1000, 50


def scores(bench: Any, policy: Any, first: int, calls: int, learning: bool = False) -> dict[str, float]:
    results = []
    for number in range(calls):
        results.append(bench.call(policy, first + number, learning))
        if learning and (number + 1) % BETWEEN_WAITS == 0:
            policy.line.catch_up()
    return {key: fmean(result[key] for result in results) for key in ("reward", "success", "turns")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("folder", "domain", "envs"):
        parser.add_argument(name)
    for name, default in {"--runs": 3, "--calls": 1000, "--port": 8250, "--sokhan": "sokhan"}.items():
        parser.add_argument(name, type=type(default), default=default)
    given = parser.parse_args()
    sys.path.append(str(Path(given.folder, "tools")))
    script = import_module("pydial_callers")
    table = script.Table(script.DOMAINS[given.domain])
    for env in given.envs:
        bench = script.Bench(given.domain, env)
        hdc = scores(bench, bench.hdc, script.TEST_SEEDS, given.calls)
        print(json.dumps({"task": bench.name, "method": "hdc"} | hdc), flush=True)
        for run in range(-1, given.runs):
            with script.Line(table, given.sokhan, given.port) as line:
                policy = script.SokhanPolicy(table, line, generous=True)
                about: dict[str, Any] = {"task": bench.name, "method": "rules" if run < 0 else "online"}
                if run >= 0:
                    first = script.TRAIN_SEEDS + run * TRAINING_CALLS
                    about["learning"] = scores(bench, policy, first, TRAINING_CALLS, learning=True)["reward"]
                    rulings = line.ask("/v1/operator/policies")["rulings"]
                    about["rulings"] = [each["why"] for each in rulings[::-1] if each["kind"] != "trial"]
                line.pin()
                print(json.dumps(about | scores(bench, policy, script.TEST_SEEDS, given.calls)), flush=True)


if __name__ == "__main__":
    main()
