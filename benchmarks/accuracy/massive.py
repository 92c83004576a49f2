"""How often the bundled lines find a city in MASSIVE's everyday requests that name no place.

    python -m benchmarks.accuracy.massive DIR [--half even]

DIR holds en-US.jsonl.gz and fa-IR.jsonl.gz. Only the half with even ids was read while the rules were written.
"""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import typer

from benchmarks.accuracy.atis import EXAMPLES, MAX_FILE_BYTES, SLOTS
from sokhan.files.packed import unpacked_bytes
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.checking import load_checked
from sokhan.language.understanding import Understander, best_values

LOCALES = {"en": "en-US", "fa": "fa-IR"}


class Half(StrEnum):
    EVEN = "even"
    ODD = "odd"


class Utterance(NamedTuple):
    text: str
    scenario: str
    labels: list[tuple[str, str]]  # each slot with its words
    id: str  # the same in each language


def read_utterances(folder: Path, language: str, half: Half) -> Iterator[Utterance]:
    for row in map(json.loads, unpacked_bytes(folder / f"{LOCALES[language]}.jsonl.gz", MAX_FILE_BYTES).splitlines()):
        if int(row["id"]) % 2 == (half == Half.ODD):
            labels = re.findall(r"\[(\w+) : (.*?)\]", row["annot_utt"])
            yield Utterance(row["utt"], row["scenario"], labels, row["id"])


def invented_cities(folder: Path, language: str, half: Half, asking: tuple[str, ...] = ()) -> tuple[list[str], int]:
    """The sentences with no labelled place that yield a city, and how many were read."""
    understander, now = Understander(load_checked(EXAMPLES[language])), datetime.now(UTC)
    texts = [each.text for each in read_utterances(folder, language, half) if "place_name" not in dict(each.labels)]
    found = (best_values(understander.understand([Hypothesis(text)], Prompt("ask", asking), now)) for text in texts)
    return [text for text, values in zip(texts, found, strict=True) if values.keys() & SLOTS.values()], len(texts)


def main(folder: Path, half: Half = Half.ODD) -> None:
    """Count the cities found where none was labelled, with no question and after asking for one."""
    for language in LOCALES:
        for question, asking in {"no question": (), "destination asked": ("destination",)}.items():
            texts, read = invented_cities(folder, language, half, asking)
            print(f"{language}, {question}: a city in {len(texts)} of {read:,} sentences ({len(texts) / read:.2%})")


if __name__ == "__main__":
    typer.run(main)
