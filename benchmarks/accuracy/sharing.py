"""What a new task gains from a line's other task, in simulation.

    python -m benchmarks.accuracy.sharing [--errors SOURCE...] [--runs N] [--only TASK]

`ticket` learns from 300 calls. Each new task then learns from its own, starting cold and starting from what `ticket`
found. Both meet the same callers, and the policy in force after so many calls is scored on 20,000 others.
"""

import argparse

import numpy as np

from sokhan.callers.simulation import run_calls
from sokhan.learn.environment import Environment
from sokhan.learn.learner import Learner
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy
from sokhan.reuse.sharing import informed
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task

STOPS = (0, 10, 50)
TICKET = load_task("ticket")
SLOTS = {
    "two slots": {"destination": TICKET.slots["destination"], "bags": {"kind": "number", "max": 5}},
    "conditional": {
        "destination": TICKET.slots["destination"],
        "round_trip": {"kind": "yes_no"},
        "returning": {"kind": "date", "when": {"round_trip": True}},
        "children": {"kind": "number", "max": 8, "default": 0},
    },
}


def scores(world: Environment, learner: Learner, seed: int) -> list[float]:
    found = []
    for stop in STOPS:
        if more := stop - int(learner.calls):
            learner = practise(world.domain, learner, world.caller, more, seed).learner
        found.append(run_calls(world.domain, learner.policy, world.caller, 20_000, seed=999).score)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", nargs="+", default=["typical"])
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--only")
    options = parser.parse_args()
    tasks = [FormTask.model_validate({"name": name, "slots": slots}) for name, slots in SLOTS.items()] + [
        load_task("timetable")
    ]
    for errors in options.errors:
        old = Environment.of(TICKET, errors)
        siblings = [
            SavedPolicy(TICKET, practise(old.domain, old.learner("default"), old.caller, 300, 100 + run).learner)
            for run in range(options.runs)
        ]
        for task in (task for task in tasks if options.only in (None, task.name)):
            world = Environment.of(task, errors)
            fresh = world.learner("default")
            cold = np.array([scores(world, fresh, run) for run in range(options.runs)])
            warm = np.array([scores(world, informed(fresh, task, [each])[0], run) for run, each in enumerate(siblings)])
            spread = (warm - cold).std(axis=0, ddof=1) / np.sqrt(options.runs)
            cells = zip(STOPS, cold.mean(axis=0), warm.mean(axis=0), spread, strict=True)
            shown = "; ".join(
                f"after {stop}: {one:.2f} cold, {other:.2f} shared (±{error:.2f})" for stop, one, other, error in cells
            )
            print(f"{errors}, {task.name}: {shown}", flush=True)


if __name__ == "__main__":
    main()
