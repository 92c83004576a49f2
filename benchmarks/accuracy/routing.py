"""How often a line of 8 tasks, with 10 examples each, sends other people's sentences to the right task.

    python -m benchmarks.accuracy.routing DIR [--half even]

DIR holds clinc/ and massive/. Only the intents whose names have an even CRC-32 were used in tuning.
"""

import json
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from scipy.sparse import csr_array

from benchmarks.accuracy.atis import MAX_FILE_BYTES
from benchmarks.accuracy.massive import LOCALES, Half
from sokhan.errors import InputError
from sokhan.files.packed import unpacked_bytes
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.routing.encoders import find_encoder
from sokhan.language.routing.wishes import SURE_WISH, wish_in
from sokhan.language.understanding import Understander
from sokhan.regression import logistic
from sokhan.task.form import NO_ENCODER
from sokhan.task.line import TASK_SLOT, LineTask

TASKS, EXAMPLES, TRIED, TRIED_OUT_OF_SCOPE = 8, 10, 20, 50
_BASELINE_PENALTY, _BASELINE_THRESHOLD = 0.1, 0.3

Examples = dict[str, list[str]]


class Routed(NamedTuple):
    likeliest: str  # of the tasks, were "none of these" no answer
    task: str | None
    at_once: bool  # without being confirmed


Route = Callable[[str], Routed]


class Intents(NamedTuple):
    language: str
    sentences: Examples
    out_of_scope: list[str]


def read_intents(folder: Path, half: Half) -> Iterator[tuple[str, Intents]]:
    def kept(rows: list[tuple[str, str]]) -> Examples:
        sentences = defaultdict(list)
        for text, intent in rows:
            if zlib.crc32(intent.encode()) % 2 == (half == Half.ODD) and not {"[", "]"} & set(text):
                sentences[intent].append(text)
        return {intent: texts for intent, texts in sentences.items() if len(texts) >= EXAMPLES + TRIED}

    clinc = json.loads(unpacked_bytes(folder / "clinc/data.json.gz", MAX_FILE_BYTES))
    beyond = [text for name in clinc if name.startswith("oos") for text, _ in clinc[name]]
    yield "CLINC", Intents("en", kept(clinc["train"]), beyond[half == Half.ODD :: 2])
    for language, locale in LOCALES.items():
        rows = map(json.loads, unpacked_bytes(folder / f"massive/{locale}.jsonl.gz", MAX_FILE_BYTES).splitlines())
        # The odd ids are held out from other benchmarks, so the half for tuning leaves them out.
        said = [(row["utt"], row["intent"]) for row in rows if half == Half.ODD or int(row["id"]) % 2 == 0]
        yield f"MASSIVE {language}", Intents(language, kept(said), [])


def sokhan_route(examples: Examples, language: str, encoder: str | None = None) -> Route:
    """The tasks have no names or descriptions that would help."""
    names = {f"t{number}": intent for number, intent in enumerate(examples)}
    tasks = {name: {"examples": examples[intent], "slots": {"n": {"kind": "number"}}} for name, intent in names.items()}
    line = LineTask.model_validate({"name": "line", "language": language, "encoder": encoder, "tasks": tasks})
    if lack := find_encoder(line)[1]:
        raise InputError(lack)
    understander = Understander(line)

    def route(text: str) -> Routed:
        assert understander.router
        likeliest = next(names[name] for name in understander.router.chances(text, text).tasks if name in names)
        wish = wish_in(understander.understand([Hypothesis(text)], Prompt("ask", (TASK_SLOT,)), datetime.now(UTC)))
        return Routed(likeliest, names[str(wish.value)] if wish else None, bool(wish and wish.confidence >= SURE_WISH))

    return route


def baseline_route(examples: Examples, language: str) -> Route:
    """Logistic regression on TF-IDF of character 2- to 5-grams. It confirms nothing."""

    def grams(text: str) -> set[str]:
        words = [f" {word} " for word in text.casefold().split()]
        return {word[at : at + n] for word in words for n in range(2, 6) for at in range(len(word) - n + 1)}

    texts = [text for group in examples.values() for text in group]
    counts = Counter(gram for text in texts for gram in sorted(grams(text)))
    rarity = np.log((1 + len(texts)) / (1 + np.array(list(counts.values())))) + 1

    def vector(text: str) -> np.ndarray:
        found = grams(text)
        row = np.array([gram in found for gram in counts]) * rarity
        return row / (np.linalg.norm(row) or 1)

    labels = np.eye(len(examples)).repeat(EXAMPLES, axis=0)
    weights = logistic(csr_array(np.array([vector(text) for text in texts])), labels, _BASELINE_PENALTY)

    def route(text: str) -> Routed:
        odds = np.exp(vector(text) @ weights)
        likeliest, is_taken = list(examples)[odds.argmax()], bool(odds.max() >= _BASELINE_THRESHOLD * odds.sum())
        return Routed(likeliest, likeliest if is_taken else None, is_taken)

    return route


def shares(intents: Intents, router: Callable[[Examples, str], Route], lines: int) -> dict[str, float]:
    tried, beyond = Counter[str](), Counter[str]()
    for seed in range(lines):
        draw = random.Random(seed)
        chosen = draw.sample(sorted(intents.sentences), TASKS)
        drawn = {intent: draw.sample(intents.sentences[intent], EXAMPLES + TRIED) for intent in chosen}
        route = router({intent: texts[:EXAMPLES] for intent, texts in drawn.items()}, intents.language)
        for intent, text in ((intent, text) for intent, texts in drawn.items() for text in texts[EXAMPLES:]):
            likeliest, task, at_once = route(text)
            tried["right among the tasks"] += likeliest == intent
            tried.update({"right": task == intent, "right at once": task == intent and at_once})
            tried["wrong at once"] += task != intent and at_once
        for _, task, at_once in map(
            route, draw.sample(intents.out_of_scope, TRIED_OUT_OF_SCOPE * bool(intents.out_of_scope))
        ):
            beyond.update({"out of scope routed": task is not None, "out of scope at once": at_once})
    found = {name: count / (lines * TASKS * TRIED) for name, count in tried.items()}
    return found | {name: count / (lines * TRIED_OUT_OF_SCOPE) for name, count in beyond.items()}


METHODS: dict[str, Callable[[Examples, str], Route]] = {
    "Sokhan": sokhan_route,
    "Sokhan with no encoder": partial(sokhan_route, encoder=NO_ENCODER),
    "baseline": baseline_route,
}


def main(folder: Path, half: Half = Half.ODD, lines: int = 20) -> None:
    """Draw `lines` lines at random from each set."""
    for name, intents in read_intents(folder, half):
        for method, router in METHODS.items():
            found = ", ".join(f"{what} {share:.1%}" for what, share in shares(intents, router, lines).items())
            print(f"{name}, {method}: {found}")


if __name__ == "__main__":
    typer.run(main)
