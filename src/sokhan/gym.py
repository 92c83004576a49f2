"""Every task as a Gymnasium environment: `gymnasium.make("sokhan.gym:Sokhan-v0", task="ticket")`."""

from functools import partial
from pathlib import Path

from sokhan.callers.environments import AutoresetMode, CallEnv, CallVectorEnv, gymnasium
from sokhan.callers.relay import open_environment
from sokhan.callers.simulated import Errors
from sokhan.callers.vector_environment import VectorEnvironment
from sokhan.errors import InputError
from sokhan.learn.environment import Environment
from sokhan.task.kinds import Task
from sokhan.task.loading import one_task

MAX_ENVIRONMENTS = 65_536


def make(
    task: Task | str | Path,
    errors: Errors = None,
    data: str | Path | None = None,
    unlike: bool = False,
    render_mode: None = None,
) -> CallEnv:
    _refuse_rendering(render_mode)
    return CallEnv(open_environment(partial(_lanes, task, errors, data, unlike, 1)))


def make_vec(
    task: Task | str | Path,
    num_envs: int,
    errors: Errors = None,
    data: str | Path | None = None,
    unlike: bool = False,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    render_mode: None = None,
) -> CallVectorEnv:
    _refuse_rendering(render_mode)
    if not 1 <= num_envs <= MAX_ENVIRONMENTS:
        raise InputError(f"num_envs must be from 1 to {MAX_ENVIRONMENTS:,}, not {num_envs:,}")
    return CallVectorEnv(open_environment(partial(_lanes, task, errors, data, unlike, num_envs)), autoreset_mode)


def _lanes(
    task: Task | str | Path, errors: Errors, data: str | Path | None, unlike: bool, count: int
) -> VectorEnvironment:
    environment = Environment.of(task if isinstance(task, str | Path) else one_task(task), errors, data)
    return VectorEnvironment(
        environment.domain, environment.tracker, environment.unlike if unlike else environment.caller, count
    )


def _refuse_rendering(mode: object) -> None:
    if mode is not None:  # a TypeError is what makes Stable-Baselines3 try again without a mode
        raise TypeError(f"a call has nothing to render, so render_mode must be None, not {mode!r}")


# The environment checks its own order of calls, and with no wrappers `action_masks` is within reach.
gymnasium.register(
    "Sokhan-v0",
    entry_point="sokhan.gym:make",
    vector_entry_point="sokhan.gym:make_vec",
    order_enforce=False,
    disable_env_checker=True,
)
