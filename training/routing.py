"""Fits the weights that turn the router's evidence into chances, on lines of many sizes drawn from the public sets.

    python -m training.routing DIR

DIR holds clinc/, massive/, sgd/ and sgd-more/. Nothing that the benchmarks hold out is read.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from ruamel.yaml import YAML
from scipy.special import log_softmax

from benchmarks.accuracy import sgd
from benchmarks.accuracy.massive import Half
from benchmarks.accuracy.routing import Intents, read_intents
from sokhan.language.routing.encoders import encoder_for
from sokhan.language.routing.router import CALIBRATION, Router
from sokhan.regression import minimum, on_one_thread
from sokhan.task.line import LineTask

LINES = 150  # from each set
SIZES, EXAMPLES = (1, 2, 3, 4, 4, 8, 8, 8, 12), (0, 0, 1, 2, 3, 5, 5, 10, 10, 10, 25)
WISHES, OTHER_INTENTS, OUT_OF_SCOPE = 50, 3, 3  # sentences a line; the last two kinds ask for none of its tasks
PENALTY = 0.05
CREDIT = (
    "Fitted on CLINC150 (Larson et al., CC BY 3.0), MASSIVE (Amazon, CC BY 4.0) and Schema-Guided Dialogue "
    "(Google, CC BY-SA 4.0). These weights are under CC BY-SA 4.0."
)

Tasks = dict[str, dict[str, Any]]
Cases = list[tuple[np.ndarray, int]]
"""Each sentence's evidence, and its task's place counted from 1, or 0 for none."""


class Source(NamedTuple):
    intents: Intents
    tasks: Tasks  # without their examples


def sources(folder: Path) -> Iterator[Source]:
    described = YAML(typ="safe").load(Path(__file__).with_name("intent_descriptions.yaml"))
    sets = dict(read_intents(folder, Half.EVEN))
    for intents in sets.values():
        slots = {"n": {"kind": "number"}}
        names = intents.sentences
        yield Source(
            intents, {name: {"description": described[intents.language][name], "slots": slots} for name in names}
        )
    services = {each.domain: each for each in sgd.services(folder, sgd.Part.DEVELOPMENT)}  # one of each domain
    openings = {
        name: [turn.text for turn in each.turns() if turn.prompt.note == "greeting"][:120]
        for name, each in services.items()
    }
    tasks = {
        name: {"description": each.schema["description"], "slots": each.slots()} for name, each in services.items()
    }
    yield Source(Intents("en", openings, sets["CLINC"].out_of_scope), tasks)


def draw_line(source: Source, draw: random.Random) -> tuple[LineTask, list[tuple[str, int]]]:
    """Its tasks have much the same number of examples. Some have no description, or a name that says nothing."""
    language, sentences, beyond = source.intents
    chosen = draw.sample(sorted(sentences), min(draw.choice(SIZES), len(sentences) - 1))
    usual, is_named, is_described = draw.choice(EXAMPLES), draw.random() < 0.6, draw.random() < 0.6
    tasks: Tasks = {}
    wishes: list[tuple[str, int]] = []
    for place, intent in enumerate(chosen, 1):
        count = usual if draw.random() < 0.8 else draw.choice(EXAMPLES)
        shuffled = draw.sample(sentences[intent], len(sentences[intent]))
        task = tasks[intent if is_named else f"t{place}"] = source.tasks[intent] | {"examples": shuffled[:count]}
        if count > 2 and not is_described:
            del task["description"]
        wishes += ((text, place) for text in shuffled[count:][: WISHES // len(chosen)])
    others = [text for intent in sentences if intent not in chosen for text in sentences[intent]]
    unwanted = [*draw.sample(others, OTHER_INTENTS), *draw.sample(beyond or others, OUT_OF_SCOPE)]
    line = LineTask.model_validate({"name": "line", "language": language, "tasks": tasks})
    return line, [*wishes, *((text, 0) for text in unwanted)]


def gather(source: Source) -> Iterator[tuple[str, np.ndarray, int]]:
    for seed in range(LINES):
        line, said = draw_line(source, random.Random(seed))
        encoder = encoder_for(line)
        assert encoder, "the encoder is needed"
        encoder.of_examples([text for text, _ in said])  # which keeps them for the next run
        router = Router(line, encoder)
        yield from ((*router.evidence(text, meant), place) for text, place in said for meant in (text, None))


def fit(cases: Cases) -> np.ndarray:
    """A conditional logit: each task's odds against "none" come from its own evidence, by the same weights."""
    evidence = np.zeros((len(cases), 1 + max(len(rows) for rows, _ in cases), cases[0][0].shape[1]))
    absent, truth = np.zeros(evidence.shape[:2]), np.zeros(evidence.shape[:2])
    for at, (rows, place) in enumerate(cases):
        evidence[at, 1 : 1 + len(rows)], absent[at, 1 + len(rows) :], truth[at, place] = rows, -1e4, 1

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(evidence @ weights + absent, axis=1)
        slope = np.tensordot(np.exp(logs) - truth, evidence) + PENALTY * weights
        return PENALTY / 2 * weights @ weights - (truth * logs).sum(), slope

    return minimum(loss_and_slope, evidence.shape[2], steps=500, memory=30)


@on_one_thread
def main(folder: Path) -> None:
    cases: dict[str, Cases] = {}
    for view, rows, place in (case for source in sources(folder) for case in gather(source)):
        cases.setdefault(view, []).append((rows, place))
    weights = {view: fit(each).round(3).tolist() for view, each in cases.items()}
    CALIBRATION.write_text(json.dumps({"credit": CREDIT, "weights": weights}, indent=1) + "\n")


if __name__ == "__main__":
    typer.run(main)
