"""Trains a language's placer, and writes its weights to the language's pack.

    python -m training.placer DIR en
    python -m training.placer DIR fa

DIR holds sgd/, sgd-more/, restaurants8k/ and massive/, of which no held-out part is read. The placer is the mean of a
few networks. Each is trained without some of the domains, and those calibrate it. Any other language starts from the
English networks, but for the weights that read words.
"""

import random
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
import typer
from safetensors.numpy import save_file
from scipy.optimize import minimize

from sokhan.language.pack import load_language
from sokhan.language.placer.features import DIMENSIONS, FACTS, MARKS, RULED, WINDOW, Inputs
from sokhan.language.placer.network import FILE, UNFIT, Weights, load_networks, logits
from training.placer_samples import Samples, samples_of
from training.placer_sentences import lines

NETWORKS, STEPS, STEPS_FROM_ENGLISH = 4, 3000, 800
TOKEN, SLOT, CUES, HIDDEN = 64, 32, 48, 64  # widths
BATCH, RATE, DECAY = 128, 4e-3, 0.1
WORD_DROPPED, SLOT_WORDS_DROPPED, RULES_HIDDEN, NOISE = 0.06, 0.25, 0.4, 0.04
TRAPS = 0.25
CREDIT = "Trained on Schema-Guided Dialogue, Restaurants-8k, MASSIVE and model-written sentences. CC BY-SA 4.0."
_SHAPES = {
    "token": (DIMENSIONS + MARKS, TOKEN),
    "near": (3 * TOKEN, TOKEN),
    "far": (3 * TOKEN, TOKEN),
    "slot": (2 * DIMENSIONS, SLOT),
    "key": (TOKEN, CUES),
    "query": (SLOT, CUES),
    "likeness": (6, CUES),
    "own": (TOKEN, HIDDEN),
    "pair": (CUES + FACTS, HIDDEN),
    "hidden": (HIDDEN, HIDDEN),
    "out": (HIDDEN,),
    "direct": (FACTS,),
}
_BIASES = {
    "token": (WINDOW, TOKEN),
    "near": TOKEN,
    "far": TOKEN,
    "slot": SLOT,
    "likeness": (WINDOW, CUES),
    "hidden": HIDDEN,
}


def first_weights(rng: np.random.Generator, like: Weights | None) -> Weights:
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in _SHAPES.items()}
    weights["token"][:DIMENSIONS] *= 4  # a word's vector is only 1 long
    weights["slot"] *= 4
    weights |= {f"{name}_bias": rng.normal(0, 0.05, shape) for name, shape in _BIASES.items()}  # type: ignore[call-overload]
    if like:
        token = np.vstack([weights["token"][:DIMENSIONS] / 4, like["token"][DIMENSIONS:]])
        weights = {**like, "token": token, "slot": weights["slot"] / 4}
    return {name: jnp.asarray(array, jnp.float32) for name, array in weights.items()}


def surprise(scores: jax.Array, right: jax.Array) -> jax.Array:
    """Minus the log of the chance of any right answer."""
    logs = jax.nn.log_softmax(jnp.pad(scores, ((0, 0), (0, 1))))
    return -jax.nn.logsumexp(jnp.where(right, logs, UNFIT), axis=1)


def blurred(inputs: Inputs, key: jax.Array) -> Inputs:
    """Training has few slots and few ways to speak of each, so no one word or slot may be leant on."""
    keys = iter(jax.random.split(key, 5))

    def kept(chance: float, *shape: int) -> jax.Array:
        return jax.random.uniform(next(keys), (BATCH, *shape)) > chance

    tokens, slots, likeness, facts = (jnp.asarray(array, jnp.float32) for array in inputs[:4])
    heard = kept(WORD_DROPPED, WINDOW, 1)
    noise = NOISE * jax.random.normal(next(keys), (BATCH, 1, DIMENSIONS)) * (tokens[..., :1] != 0)
    tokens = tokens.at[..., :DIMENSIONS].set((tokens[..., :DIMENSIONS] + noise) * heard)
    slots = (slots + NOISE * jax.random.normal(next(keys), slots.shape)) * kept(SLOT_WORDS_DROPPED, 1, 1)
    facts = facts.at[..., RULED].multiply(kept(RULES_HIDDEN, 1, 1))
    return Inputs(tokens, slots, likeness * heard[:, None], facts, inputs.fits)  # type: ignore[arg-type]


def trained(samples: Samples, used: np.ndarray, weights: Weights, steps: int, rng: np.random.Generator) -> Weights:
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(steps, RATE, pct_start=0.1), weight_decay=DECAY)

    @jax.jit
    def step(weights: Weights, state: optax.OptState, inputs: Inputs, right: jax.Array, seed: int) -> tuple:
        def loss(weights: Weights) -> jax.Array:
            return surprise(logits(weights, blurred(inputs, jax.random.key(seed)), jnp), right).mean()

        updates, state = optimiser.update(jax.grad(loss)(weights), state, weights)
        return optax.apply_updates(weights, updates), state

    chances, state = samples.weights * used, optimiser.init(weights)
    for seed, rows in enumerate(rng.choice(len(used), (steps, BATCH), p=chances / chances.sum())):
        weights, state = step(weights, state, _taken(samples.inputs, rows), samples.right[rows], seed)
    return {name: np.asarray(array) for name, array in weights.items()}


def folds_of(domains: np.ndarray) -> np.ndarray:
    """Each source's domains are dealt out in order of size."""
    order = sorted(Counter(domains.tolist()).items(), key=lambda each: (each[0].split()[0], -each[1]))
    folds = {domain: place % NETWORKS for place, (domain, _) in enumerate(order)}
    return np.array([folds[domain] for domain in domains])


def train(samples: Samples, language: str, steps: int, seed: int) -> list[Weights]:
    rng, folds = np.random.default_rng(seed), folds_of(samples.domains)
    networks, scores = [], np.zeros(samples.inputs.fits.shape, np.float32)
    for fold in range(NETWORKS):
        start = first_weights(rng, None if language == "en" else load_networks("en")[fold])
        networks.append(trained(samples, folds != fold, start, steps, rng))
        left_out = np.flatnonzero(folds == fold)
        for rows in np.array_split(left_out, len(left_out) // 1000 + 1):
            scores[rows] = logits(networks[-1], _taken(samples.inputs, rows))
    # The written sentences are far fuller of traps than people's, so they say little of how often a value is meant.
    weights = samples.weights * samples.judged * np.where(np.char.startswith(samples.domains, "written"), TRAPS, 1)
    scale, shifts = calibration(samples, scores, weights)
    print(f"Log-odds are scaled by {scale:.2f}, and shifted by {shifts[shifts != 0].round(1)}. On unseen domains:")
    scores = np.where(samples.inputs.fits, scores * scale + samples.inputs.facts @ shifts, UNFIT)
    for source, (own, rules) in _accuracies(samples, scores, weights).items():
        print(f"  {source}: {own:.1%} of candidates go right, and {rules:.1%} by the rules alone")
    return [{**each, "out": each["out"] * scale, "direct": each["direct"] * scale + shifts} for each in networks]


def calibration(samples: Samples, scores: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """In a new domain a network knows less than it thinks, and the rules no less. This weighs the two again."""
    clues = np.concatenate([scores[..., None], samples.inputs.facts[..., RULED]], axis=-1)

    @jax.jit
    @jax.value_and_grad
    def loss(factors: jax.Array) -> jax.Array:
        blended = jnp.where(samples.inputs.fits, clues @ factors, UNFIT)
        return jnp.average(surprise(blended, jnp.asarray(samples.right)), weights=jnp.asarray(weights))

    scale, *factors = minimize(loss, np.eye(clues.shape[-1])[0], jac=True).x
    shifts = np.zeros(FACTS, np.float32)
    shifts[RULED] = factors
    return scale, shifts


def _accuracies(samples: Samples, scores: np.ndarray, weights: np.ndarray) -> Mapping[str, list[float]]:
    ruled = samples.inputs.facts[..., RULED][..., 1] - 0.5
    hits = [samples.right[np.arange(len(each)), np.pad(each, ((0, 0), (0, 1))).argmax(1)] for each in (scores, ruled)]
    sources = np.char.partition(samples.domains, " ")[:, 0]
    return {
        name: [np.average(each, weights=weights * (sources == name)) for each in hits] for name in sorted({*sources})
    }


def _taken(inputs: Inputs, rows: np.ndarray) -> Inputs:
    return Inputs(*(array[rows] for array in inputs))


def save(networks: list[Weights], file: Path) -> None:
    stacked = {name: np.stack([each[name] for each in networks]).astype(np.float16) for name in networks[0]}
    save_file(stacked, file, {"credit": CREDIT})


def main(folder: Path, language: str, seed: int = 0) -> None:
    draw, steps = random.Random(seed), STEPS if language == "en" else STEPS_FROM_ENGLISH
    samples = samples_of(lines(folder, language, draw), language, draw)
    save(train(samples, language, steps, seed), load_language(language).folder / FILE)


if __name__ == "__main__":
    typer.run(main)
