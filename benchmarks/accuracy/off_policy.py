"""How often the interval of a score that is estimated from another policy's calls holds the true score, in simulation.

    python -m benchmarks.accuracy.off_policy [--logs 200] [--calls 2000]

The true score is that of 200,000 of the judged policy's own simulated calls.
"""

from collections.abc import Iterator
from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
import typer

import sokhan
from sokhan.callers.model import form_caller
from sokhan.callers.rollout import Caller, record_calls
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import Form
from sokhan.dialogue.likeliest import likeliest
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.turn import Policy
from sokhan.language.checking import load_checked
from sokhan.learn.logs.off_policy import estimate, weigh
from sokhan.studies.report import markdown_table

_TRUE_CALLS = 200_000


def cases() -> Iterator[tuple[str, str, Policy, Policy]]:
    """A task, what is judged from what, the logging policy and the judged one."""
    exploring, other = (
        sokhan.learn("ticket-paper", 300, "monte-carlo", seed=seed).policy.learner.policy for seed in (0, 1)
    )
    paper = sokhan.learn("ticket-paper", 300, "paper").policy.learner.policy
    yield "ticket-paper", "`monte-carlo` without its exploring, from its own calls", exploring, likeliest(exploring)
    yield "ticket-paper", "Another run of `monte-carlo`", exploring, other
    yield "ticket-paper", "`monte-carlo`, from the calls of `paper`", paper, exploring
    roaming = replace(exploring, epsilon=np.array(0.5, np.float32))  # type: ignore[call-arg]
    yield "ticket-paper", "Another run, from calls that explore half of the time", roaming, other
    rules = Rules.usual(Form.of(load_checked("ticket")))
    yield "ticket", "The rules, from their own calls", rules, rules
    for name, change in (("a little", 0.004), ("much", 0.2)):
        moved = replace(rules, confirm_below=rules.confirm_below + np.float32(change))
        yield "ticket", f"The rules with a threshold moved {name}, from the rules' calls", rules, moved


def calls_of(form: Form, policy: Policy, caller: Caller, seed: int, calls: int) -> Episodes:
    return jax.device_get(record_calls(form, policy, caller, jnp.uint32(seed), jnp.arange(calls))[0])


def main(logs: int = 200, calls: int = 2000) -> None:
    rows = []
    for name, title, logger, judged in cases():
        form, caller = Form.of(task := load_checked(name)), form_caller(task)
        own = (calls_of(form, judged, caller, 10**6 + seed, calls) for seed in range(_TRUE_CALLS // calls))
        truth = np.mean([each.returns[0].mean() for each in own])
        weighed = (weigh(form, judged, calls_of(form, logger, caller, seed, calls)) for seed in range(logs))
        told = np.array([found.interval for each in weighed if (found := estimate(form, each, [0] * calls)).interval])
        figures = ["", ""]
        if len(told):
            figures = [
                f"{((told[:, 0] <= truth) & (truth <= told[:, 1])).mean():.1%}",
                f"{np.ptp(told, axis=1).mean():.2f}",
            ]
        rows.append([f"`{name}`", title, f"{len(told) / logs:.0%}", *figures])
    print(markdown_table(["Task", "Judged", "Logs that tell", "Of those, hold the truth", "Mean width"], rows))


if __name__ == "__main__":
    typer.run(main)
