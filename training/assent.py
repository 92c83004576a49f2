"""Trains the model that takes a yes in any words, and writes it into the language's pack.

    python -m training.assent en --data DIR      where DIR holds sgd/ and sgd-more/
    python -m training.assent fa

Replies are put together from the model-written clauses of replies/LANGUAGE.jsgf. English also has people's replies
from Schema-Guided Dialogue. Each network is trained without some clauses and some domains, which then calibrate it.
"""

import random
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
import typer
from safetensors.numpy import save_file

from sokhan.language.nlu.assent import SURE
from sokhan.language.nlu.assent_model import END, FILE, FIRST_WORD, NO_WORD, START, log_odds
from sokhan.language.pack import load_language
from sokhan.regression import binary_logistic
from training.assent_replies import AGREEING, ENDING, Clauses, Reply, Writer, peoples_replies, written_clauses

NETWORKS, WORD_SIZE, WIDTH = 4, 32, 64
STEPS, BATCH, LEARNING_RATE, DECAY = 6000, 96, 0.01, 0.03
LONGEST = 18  # terms
PEOPLES_SHARE = 0.1  # of the replies, where there are any
CALIBRATING = 4000  # replies for each network


def as_arrays(replies: Sequence[Reply], vocabulary: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    row_of = {term: row for row, term in enumerate(vocabulary, FIRST_WORD)}
    rows = np.full((len(replies), LONGEST + 2), NO_WORD)
    for row, (terms, _) in zip(rows, replies, strict=True):
        row[: len(terms) + 2] = START, *(row_of[term] for term in terms), END
    return rows, np.array([reply.is_yes for reply in replies], np.float32)


@jax.jit
def trained(weights: dict[str, Any], rows: jax.Array, labels: jax.Array) -> dict[str, Any]:
    optimiser = optax.adamw(
        optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, STEPS // 20, STEPS), weight_decay=DECAY
    )

    def loss(weights: dict[str, Any], rows: jax.Array, labels: jax.Array) -> Any:
        return optax.sigmoid_binary_cross_entropy(log_odds(weights, rows, jnp), labels).mean()

    def step(carried: Any, batch: Any) -> Any:
        updates, state = optimiser.update(jax.grad(loss)(carried[0], *batch), carried[1], carried[0])
        return (optax.apply_updates(carried[0], updates), state), None

    batches = rows.reshape(STEPS, BATCH, -1), labels.reshape(STEPS, BATCH)
    return jax.lax.scan(step, (weights, optimiser.init(weights)), batches)[0][0]


def untrained(words: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    shapes = {"near": (3 * WORD_SIZE, WIDTH), "far": (3 * WIDTH, WIDTH), "hidden": (WIDTH, WIDTH), "out": (WIDTH, 1)}
    weights = {name: rng.normal(0, (2 / shape[0]) ** 0.5, shape) for name, shape in shapes.items()}
    weights |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    return weights | {"words": rng.normal(0, 0.3, (FIRST_WORD + words, WORD_SIZE))}


def drawn(writer: Writer, people: Sequence[Reply], count: int, rng: random.Random) -> list[Reply]:
    replies: list[Reply] = []
    while len(replies) < count:
        reply = rng.choice(people) if people and rng.random() < PEOPLES_SHARE else writer.reply()
        replies += [reply] * (len(reply.terms) <= LONGEST)
    return replies


def usable(replies: Sequence[Reply], clauses: Clauses, vocabulary: set[str]) -> list[Reply]:
    """People's replies in known words, less the yeses that could as well be none, such as a bare "thank you"."""
    no_yes = {*clauses["hollow"], *clauses["courtesy"]}
    known = (each for each in replies if 0 < len(each.terms) <= LONGEST and vocabulary.issuperset(each.terms))
    return [each for each in known if not (each.is_yes and each.terms in no_yes)]


def calibration(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Platt's scale and shift. Prints how true the chances then are."""
    ones = np.ones_like(truth)
    scale, shift = binary_logistic(np.stack([scores, ones], 1), truth, ones, 0 * ones)
    chances = 1 / (1 + np.exp(-(scale * scores + shift)))
    for low, high in pairwise((0, 0.05, 0.5, SURE, 0.99, 1)):
        within = (low < chances) & (chances <= high)
        print(f"Of {within.sum()} left-out replies given {chances[within].mean():.3f}: {truth[within].mean():.3f}")
    return scale, shift


def main(language: str, data: Annotated[Path | None, typer.Option()] = None, seed: int = 0) -> None:
    rng = random.Random(seed)
    clauses = written_clauses(language, rng)
    vocabulary = sorted({term for kind in AGREEING for terms in clauses[kind] for term in terms})
    endings = {terms[-2:] for kind in ENDING for terms in clauses[kind]}
    by_domain = sorted(peoples_replies(data).items()) if data else []
    domains = [usable(replies, clauses, set(vocabulary)) for _, replies in by_domain]
    # A clause is left out with those that begin as it does, unless it is one that everyone says.
    beginnings = sorted({terms[:3] for each in clauses.values() for terms in each if len(terms) > 2})
    folds = {beginning: rng.randrange(NETWORKS) for beginning in beginnings}
    networks, scores, labels = [], [], []
    for fold in range(NETWORKS):
        seen = {kind: [each for each in clauses[kind] if folds.get(each[:3]) != fold] for kind in clauses}
        unseen = {kind: [each for each in clauses[kind] if folds.get(each[:3], fold) == fold] for kind in clauses}
        people = [reply for at, replies in enumerate(domains) if at % NETWORKS != fold for reply in replies]
        others = [reply for replies in domains[fold::NETWORKS] for reply in replies]
        training = as_arrays(drawn(Writer(seen, endings, rng), people, STEPS * BATCH, rng), vocabulary)
        start = untrained(len(vocabulary), np.random.default_rng([seed, fold]))
        networks.append(jax.tree.map(np.array, trained(start, *training)))
        rows, truth = as_arrays(drawn(Writer(unseen, endings, rng), others, CALIBRATING, rng), vocabulary)
        scores.append(log_odds(networks[-1], rows, np))
        labels.append(truth)
    scale, shift = calibration(np.concatenate(scores), np.concatenate(labels))
    for weights in networks:
        weights["out"], weights["out_bias"] = scale * weights["out"], scale * weights["out_bias"] + shift
    stacks = {name: np.stack([each[name] for each in networks]).astype(np.float16) for name in networks[0]}
    credit = "model-written replies" + " and Schema-Guided Dialogue (Google, CC BY-SA 4.0)" * bool(data)
    save_file(stacks, load_language(language).folder / FILE, {"vocabulary": " ".join(vocabulary), "trained_on": credit})


if __name__ == "__main__":
    typer.run(main)
