"""A user simulator written in plain Python, one call at a time, answering from inside the compiled turn."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from itertools import count
from types import SimpleNamespace
from typing import Any, Protocol, runtime_checkable

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import io_callback
from jaxtyping import Array, Int, UInt32

from sokhan.callers.form_caller import FormCaller
from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.rollout import Caller, Response, Results
from sokhan.dialogue.axes import record
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.turn import Action, Observation, State, Tracker
from sokhan.errors import InputError
from sokhan.files.spelling import suggest

Reply = Mapping[str, Any]
"""Any of the observation's fields by name, and `reward`, `score` and `success`."""

_IDS = ("values", "denies")
_VERDICT = {"reward": np.nan, "score": np.nan, "success": 0.0}


@runtime_checkable
class PlainCaller(Protocol):
    """A conversation's also has `opening(user_state) -> Reply`."""

    def start(self, rng: np.random.Generator) -> Any: ...

    def step(self, user_state: Any, action: Any, rng: np.random.Generator) -> Reply: ...


class _Host:
    """Holds the calls. Compiled code cannot pass an exception on, so one is kept and the rest is silence."""

    def __init__(self, caller: PlainCaller, name: str, domain: Any) -> None:
        self.caller, self.name, self.rows = caller, name, len(getattr(getattr(domain, "table", None), "acts", ()))
        self.calls: dict[int, tuple[Any, np.random.Generator]] = {}
        self.failure: BaseException | None = None

    def answer(self, blank: dict[str, np.ndarray], keys: Any, steps: Any, going: Any, actions: Any) -> None:
        """Write each environment's reply into `blank`. With no actions, that is the opening."""
        try:
            for index in np.flatnonzero(going & (self.failure is None)).tolist():
                if actions is None or steps[index] == 0:
                    rng = np.random.default_rng(keys[index])
                    user_state = self.caller.start(rng)
                    if actions is None:
                        self._write(self.caller.opening(user_state), blank, index)  # type: ignore[attr-defined]
                        continue
                    self.calls[index] = user_state, rng
                user_state, rng = self.calls[index]
                self._write(self.caller.step(user_state, _one_action(actions, index), rng), blank, index)
        except BaseException as error:
            self.failure = error

    def _write(self, reply: Reply, arrays: dict[str, np.ndarray], index: int) -> None:
        if not isinstance(reply, Mapping):
            raise InputError(f"{self.name}: a caller answers with a dict, and this gave {type(reply).__name__}")
        for key, given in reply.items():
            if key not in arrays:
                raise InputError(f"{self.name}: a reply has no '{key}'. {suggest(str(key), arrays)}")
            place, value = arrays[key][..., index], np.asarray(given)
            if place.ndim == 2 and value.ndim in (1, 2):  # the best hypotheses only
                value = np.atleast_2d(value)[: len(place)]
                place = place[: len(value)]
            if value.shape != place.shape or value.dtype.kind not in "biuf" or not np.isfinite(value).all():
                raise InputError(f"{self.name}: '{key}' must be numbers of shape {place.shape}, not {given!r}")
            if key == "row" and not 0 <= value < self.rows:
                raise InputError(f"{self.name}: 'row' must be from 0 to {self.rows - 1}, not {given!r}")
            place[...] = value


def _one_action(actions: Any, index: int) -> Any:
    if isinstance(actions, np.ndarray):
        return int(actions[index])
    return SimpleNamespace(**{part.name: getattr(actions, part.name)[..., index][()] for part in fields(actions)})


# Compiled code holds only a host's number, so that one program serves every caller.
_hosts: dict[int, _Host] = {}
_numbers = count()


@record
class _UserState:
    key: UInt32[Array, " calls"]
    steps: Int[Array, " calls"]
    state: State  # tracked here too, so that the host is not asked about calls that are over
    opening: Observation | None


class Bridge(Caller):
    usual: Caller  # for the shapes of what it says
    tracker: Tracker
    host: Int[np.ndarray, ""]

    def start(self, domain: Any, random: RandomNumbers) -> _UserState:
        shapes = jax.eval_shape(lambda: self.usual.opening(self.usual.start(domain, random)))
        steps = jnp.zeros(len(random.key), jnp.int32)
        opening = None if shapes is None else self._ask(shapes, random.key, steps, steps == 0, None)[0]
        return _UserState(random.key, steps, self.tracker.open(domain, len(steps), opening), opening)

    def opening(self, user_state: _UserState) -> Observation | None:
        return user_state.opening

    def step(self, domain: Any, user_state: _UserState, action: Action, random: RandomNumbers) -> Response:
        shapes = jax.eval_shape(lambda: self.usual.step(domain, self.usual.start(domain, random), action, random))
        going = ~domain.over(user_state.state)
        observation, verdict = self._ask(shapes.observation, user_state.key, user_state.steps, going, action)
        if isinstance(self.usual, FormCaller):
            observation = self.usual.completed(domain, observation)
        counted = domain.reward(action, observation) if hasattr(domain, "reward") else 0
        reward = jnp.where(jnp.isnan(verdict["reward"]), counted, verdict["reward"])
        score = jnp.where(jnp.isnan(verdict["score"]), reward, verdict["score"])
        truth = Results(
            jnp.ones_like(user_state.steps) * getattr(action, "waits", 1), (verdict["success"] > 0) * 1, score
        )
        state = self.tracker.track(domain, user_state.state, action, observation)
        return Response(
            _UserState(user_state.key, user_state.steps + 1, state, user_state.opening), observation, reward, truth
        )

    def _ask(self, shapes: Observation, keys: Array, *turn: Any) -> tuple[Observation, dict[str, Array]]:
        leaves, structure = jax.tree.flatten_with_path(shapes)
        heard = {path[-1].name: leaf for path, leaf in leaves}
        wanted = heard | dict.fromkeys(_VERDICT, jax.ShapeDtypeStruct(keys.shape, np.float32))
        silence = dict.fromkeys(_IDS, NOTHING) | _VERDICT

        def on_host(host: Array, *given: Any) -> dict[str, np.ndarray]:
            arrays = {name: np.full(like.shape, silence.get(name, 0), like.dtype) for name, like in wanted.items()}
            _hosts[int(host)].answer(arrays, *jax.tree.map(np.array, given))
            return arrays

        answer = io_callback(on_host, wanted, self.host, keys, *turn)
        return jax.tree.unflatten(structure, [answer[name] for name in heard]), answer


@contextmanager
def bridged(caller: PlainCaller, name: str, domain: Any, tracker: Tracker, usual: Caller) -> Iterator[Bridge]:
    """The plain caller as a `Caller`. What it raised is raised as the block ends."""
    number, host = next(_numbers), _Host(caller, name, domain)
    _hosts[number] = host
    try:
        yield Bridge(usual, tracker, np.array(number, np.int32))
    finally:
        del _hosts[number]
        if host.failure:
            raise host.failure
