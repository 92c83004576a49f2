"""Mixture density networks over state transitions, and component matching (equations 3 to 9 of Nguyen et al.).

Component (i, j) models the next state when source action i acts as target action j. A row of components is source
action i's mixture, and a column belongs to target action j, as in the paper's Figure 2.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array, Bool, Float, Int

from sokhan.corpus.episodes import padded
from sokhan.dialogue.compiling import compiled
from sokhan.dialogue.conversation.reused import Networks

ROW, COLUMN = 0, 1


@dataclass(frozen=True)
class MixtureSettings:
    """As published, but for the batch, which the paper does not give."""

    matching: Literal["regression", "mdn"]
    units: int = 256
    rate: float = 1e-4
    epochs: int = 10
    p: int = 2  # passes of component matching an epoch
    q: int = 2  # passes of the source's mixtures an epoch
    batch: int = 32
    sigma_floor: float = 0.0
    standardise: bool = False
    patience: int | None = None  # if set, stop once a held-out loss has not fallen for so many epochs


class Transitions(NamedTuple):
    states: Float[np.ndarray, "rows units"]
    actions: Int[np.ndarray, " rows"]
    following: Float[np.ndarray, "rows units"]

    def only(self, rows: np.ndarray) -> "Transitions":
        return Transitions(*(column[rows] for column in self))


class Mixtures(eqx.Module):
    components: Networks  # source by target; each gives μ and log σ
    weights: tuple[Networks, ...]  # of rows, which are P(b | a, s); and of columns, which are P(a | b, s)
    sigma_floor: Float[np.ndarray, ""]

    @classmethod
    def fresh(cls, rng: np.random.Generator, shape: tuple[int, int], width: int, settings: MixtureSettings) -> Self:
        def networks(count: tuple[int, ...], outputs: int) -> Networks:
            def uniform(inputs: int, *size: int) -> np.ndarray:
                return (rng.random((*count, *size), np.float32) - 0.5) * np.float32(2 / np.sqrt(inputs))

            units = settings.units
            hidden = (uniform(width, width, units), uniform(width, units))
            return Networks(*hidden, uniform(units, units, outputs), uniform(units, outputs))

        weights = (networks(shape[:1], shape[1]), networks(shape[1:], shape[0]))
        return cls(networks(shape, 2 * width), weights, np.array(settings.sigma_floor, np.float32))

    def line(self, axis: int, action: Array | int) -> "Mixture":
        """One row or column."""
        return Mixture(_take(self.components, axis, action), _take(self.weights[axis], 0, action))


class Mixture(eqx.Module):
    components: Networks
    weights: Networks

    def gaussians(self, states: Array, sigma_floor: Any) -> tuple[Float[Array, "components rows units"], Array]:
        """μ and σ (equations 4b and 4c)."""
        mean, log_sigma = jnp.split(self.components(states), 2, axis=-1)
        return mean, jnp.exp(log_sigma) + sigma_floor

    def log_weights(self, states: Array) -> Float[Array, "components rows"]:
        """Equation 4a."""
        return jax.nn.log_softmax(self.weights(states)).T

    def log_densities(self, states: Array, following: Array, sigma_floor: Any) -> Float[Array, "components rows"]:
        mean, sigma = self.gaussians(states, sigma_floor)
        return -(0.5 * ((following - mean) / sigma) ** 2 + jnp.log(sigma) + 0.5 * np.log(2 * np.pi)).sum(axis=-1)


Loss = Callable[[Mixture, Array, Array, Any], Float[Array, " rows"]]


def mixture_loss(mixture: Mixture, states: Array, following: Array, sigma_floor: Any) -> Float[Array, " rows"]:
    """Equation 5 for a row, and equation 9 for a column."""
    return -jax.nn.logsumexp(
        mixture.log_weights(states) + mixture.log_densities(states, following, sigma_floor), axis=0
    )


def regression_loss(mixture: Mixture, states: Array, following: Array, sigma_floor: Any) -> Float[Array, " rows"]:
    """Equation 7, for each component of a column."""
    return -mixture.log_densities(states, following, sigma_floor).sum(axis=0)


class _Batches(eqx.Module):
    """Each action's transitions, shuffled into batches for every pass of every epoch."""

    states: Float[np.ndarray, "rows units"]
    following: Float[np.ndarray, "rows units"]
    rows: Int[np.ndarray, "epochs actions batches size"]  # -1 in the padding
    counts: Int[np.ndarray, " actions"]

    @classmethod
    def of(cls, rng: np.random.Generator, data: Transitions, shape: tuple[int, int], passes: int, size: int) -> Self:
        """`shape` counts the epochs and the actions."""
        groups = [np.flatnonzero(data.actions == action) for action in range(shape[1])]
        counts = np.array([-(-len(group) // size) for group in groups], np.int32)
        rows = np.full((*shape, padded(passes * int(counts.max()), 32), size), -1, np.int32)
        for epoch, action in np.ndindex(shape):
            for batches in np.split(rows[epoch, action, : passes * counts[action]], passes):
                batches.T.flat[: len(groups[action])] = rng.permutation(groups[action])
        spare = ((0, padded(len(data.states), 512) - len(data.states)), (0, 0))
        states, following = (np.pad(column.astype(np.float32), spare) for column in (data.states, data.following))
        return cls(states, following, rows, passes * counts)

    def batch(self, epoch: Array | int, action: Array, index: Array) -> tuple[Array, Array, Bool[Array, " size"]]:
        rows = jnp.asarray(self.rows)[epoch, action, index]
        return jnp.asarray(self.states)[rows], jnp.asarray(self.following)[rows], rows >= 0


def fit_mixtures(
    source: Transitions, target: Transitions, shape: tuple[int, int], settings: MixtureSettings, seed: int
) -> Mixtures:
    """Algorithm 1 or 2, with the p:q scheme. `shape` counts the source's actions and the target's."""
    rng = np.random.default_rng(seed)
    model = Mixtures.fresh(rng, shape, source.states.shape[1], settings)

    def train(model: Mixtures, adam: Any, source: Transitions, epochs: int) -> tuple[Mixtures, Any]:
        matching = _Batches.of(rng, target, (epochs, shape[COLUMN]), settings.p, settings.batch)
        mixing = _Batches.of(rng, source, (epochs, shape[ROW]), settings.q, settings.batch)
        return _TRAIN[settings.matching](model, adam, matching, mixing, np.float32(settings.rate))

    if settings.patience is None:
        return train(model, None, source, settings.epochs)[0]

    held_out = rng.permutation(len(source.actions)) % 5 == 4
    checks = _Batches.of(rng, source.only(held_out), (1, shape[ROW]), 1, settings.batch)
    best, best_loss, best_epoch, adam = model, np.inf, 0, _fresh_adam(model)
    for epoch in range(settings.epochs):
        model, adam = train(model, adam, source.only(~held_out), 1)
        if (loss := float(_total_loss(model, checks))) < best_loss:
            best, best_loss, best_epoch = model, loss, epoch
        elif epoch - best_epoch >= settings.patience:
            break
    return best


def _trainer(matching_loss: Loss, interleaved: bool) -> Callable[..., tuple[Mixtures, Any]]:
    def train(model: Mixtures, adam: Any, matching: _Batches, mixing: _Batches, rate: Array) -> tuple[Mixtures, Any]:
        def run_epoch(epoch: Array, carried: tuple[Mixtures, Any]) -> tuple[Mixtures, Any]:
            def run_part(part: Array, carried: tuple[Mixtures, Any]) -> tuple[Mixtures, Any]:
                model, (of_rows, of_columns) = carried
                columns, rows = (0, len(matching.counts)), (part * at_once, (part + 1) * at_once)
                model, of_columns = _descend(model, of_columns, COLUMN, matching_loss, matching, epoch, columns, rate)
                model, of_rows = _descend(model, of_rows, ROW, mixture_loss, mixing, epoch, rows, rate)
                return model, (of_rows, of_columns)

            parts, at_once = (len(mixing.counts), 1) if interleaved else (1, len(mixing.counts))
            return jax.lax.fori_loop(0, parts, run_part, carried)

        return jax.lax.fori_loop(0, len(mixing.rows), run_epoch, (model, adam or _fresh_adam(model)))

    return compiled(train)


# The algorithms match the columns before each row in turn. Equation 7 has a term of its own for each component, so
# matching them all first gives the same weights. Equation 9 ties a column together, and there the order matters.
_TRAIN = {"regression": _trainer(regression_loss, interleaved=False), "mdn": _trainer(mixture_loss, interleaved=True)}


def _fresh_adam(model: Mixtures) -> tuple[optax.OptState, ...]:
    """A state for each row, and for each column."""
    start = jax.vmap(lambda axis, action: optax.scale_by_adam().init(model.line(axis, action)), in_axes=(None, 0))
    return tuple(start(axis, jnp.arange(model.components.hidden_bias.shape[axis])) for axis in (ROW, COLUMN))


def _descend(
    model: Mixtures,
    adam: Any,
    axis: int,
    loss: Loss,
    batches: _Batches,
    epoch: Array,
    lines: tuple[Any, Any],
    rate: Array,
) -> tuple[Mixtures, Any]:
    """One epoch's passes over a range of rows, or of columns. They share no weights, so they can take turns."""

    def train_line(action: Array, carried: tuple[Mixtures, Any]) -> tuple[Mixtures, Any]:
        def step(index: Array, carried: tuple[Mixture, Any]) -> tuple[Mixture, Any]:
            (mixture, moments), (states, following, real) = (
                carried,
                batches.batch(epoch, action, index),
            )
            gradients = jax.grad(lambda line: loss(line, states, following, floor).mean(where=real))(mixture)
            direction, moments = optax.scale_by_adam().update(gradients, moments)
            return optax.tree.add_scale(mixture, -rate, direction), moments

        (model, adam), floor = carried, carried[0].sigma_floor
        start = (model.line(axis, action), _take(adam, 0, action))
        mixture, moments = jax.lax.fori_loop(0, jnp.asarray(batches.counts)[action], step, start)
        weights = list(model.weights)
        weights[axis] = _put(weights[axis], mixture.weights, 0, action)
        components = _put(model.components, mixture.components, axis, action)
        return replace(model, components=components, weights=tuple(weights)), _put(adam, moments, 0, action)

    return jax.lax.fori_loop(*lines, train_line, (model, adam))


@compiled
def _total_loss(model: Mixtures, batches: _Batches) -> Array:
    def of_row(action: Array) -> Array:
        def add(index: Array, total: Array) -> Array:
            states, following, real = batches.batch(0, action, index)
            return total + mixture_loss(mixture, states, following, model.sigma_floor).sum(where=real)

        mixture = model.line(ROW, action)
        return jax.lax.fori_loop(0, jnp.asarray(batches.counts)[action], add, jnp.zeros(()))

    return jax.lax.map(of_row, jnp.arange(len(batches.counts))).sum()


def _take(tree: Any, axis: int, index: Array | int) -> Any:
    return jax.tree.map(lambda leaf: jax.lax.dynamic_index_in_dim(leaf, index, axis, keepdims=False), tree)


def _put(tree: Any, part: Any, axis: int, index: Array) -> Any:
    return jax.tree.map(lambda leaf, new: jax.lax.dynamic_update_index_in_dim(leaf, new, index, axis), tree, part)
