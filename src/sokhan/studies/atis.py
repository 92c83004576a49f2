"""How often the bundled ticket grammars find both ends of a journey in ATIS's travel requests.

    python -m sokhan.studies.atis DIR [--split train] [--misses]

DIR holds en/ and fa/, each with train/ and dev/, each with seq.in (sentences) and seq.out (BIO tags).
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from sokhan.errors import InputError
from sokhan.files.text import MEGABYTE, read_text
from sokhan.language.acts import Hypothesis
from sokhan.language.checking import load_checked
from sokhan.language.pack import load_language
from sokhan.language.understanding import Understander, best_values
from sokhan.task.bundled import copy_example

EXAMPLES = {"en": "ticket", "fa": "ticket-fa"}
SLOTS = {"fromloc.city_name": "origin", "toloc.city_name": "destination"}
SPLITS = ("train", "dev")
LEAST_LABELLED = 3
MAX_FILE_BYTES = 50 * MEGABYTE


@dataclass(frozen=True)
class Request:
    text: str
    names: dict[str, list[str]]
    """By slot, as the sentence spells them."""


@dataclass(frozen=True)
class AtisResult:
    sentences: int
    """Those with one origin and one destination."""
    listed: int
    """Those of them whose two names are labelled often enough to be in the list."""
    right: int
    misses: list[str]
    """The listed sentences that came out wrong."""


def measure(folder: Path, language: str, split: str = "dev") -> AtisResult:
    """Copies the language's example, swaps its cities.csv for ATIS's names, and reads with no question asked."""
    key = load_language(language).normaliser.key
    requests = {each: list(_requests(folder / language / each)) for each in dict.fromkeys((*SPLITS, split))}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for request in (request for part in requests.values() for request in part):
        for name in (name for names in request.names.values() for name in names):
            spellings[key(name)][name] += 1
    cities = {same: seen.most_common(1)[0][0] for same, seen in spellings.items() if seen.total() >= LEAST_LABELLED}
    understander = _understander(EXAMPLES[language], list(cities.values()))

    journeys = [each for each in requests[split] if all(len(each.names[slot]) == 1 for slot in SLOTS.values())]
    listed, misses, now = 0, [], datetime.now(UTC)
    for journey in journeys:
        wanted = {slot: cities.get(key(journey.names[slot][0])) for slot in SLOTS.values()}
        if all(wanted.values()):
            listed += 1
            found = best_values(understander.understand([Hypothesis(journey.text)], None, now))
            if (got := {slot: found.get(slot) for slot in wanted}) != wanted:
                misses.append(f"{journey.text}\t{list(wanted.values())}\t{list(got.values())}")
    return AtisResult(len(journeys), listed, listed - len(misses), misses)


def _understander(example: str, cities: list[str]) -> Understander:
    with TemporaryDirectory() as folder:
        copy_example(example, folder)
        with Path(folder, "cities.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([city] for city in ("value", *cities))
        return Understander(load_checked(folder))


def _requests(folder: Path) -> Iterator[Request]:
    sentences, taggings = (read_text(folder / name, MAX_FILE_BYTES).splitlines() for name in ("seq.in", "seq.out"))
    if len(sentences) != len(taggings):
        raise InputError(f"{folder}: seq.in has {len(sentences)} lines and seq.out {len(taggings)}")
    for sentence, tagging in zip(sentences, taggings, strict=True):
        names: dict[str, list[str]] = {slot: [] for slot in SLOTS.values()}
        previous = None
        for word, tag in zip(sentence.split(), tagging.split(), strict=False):
            slot = SLOTS.get(tag[2:])
            if slot and tag.startswith("B-"):
                names[slot].append(word)
            elif slot and slot == previous:
                names[slot][-1] += f" {word}"
            else:
                slot = None
            previous = slot
        yield Request(sentence, names)


def main(
    folder: Path,
    split: str = "dev",
    misses: Annotated[bool, typer.Option("--misses", help="List the sentences that came out wrong.")] = False,
) -> None:
    """Measure origin and destination on ATIS, in each language."""
    for language in EXAMPLES:
        try:
            result = measure(folder, language, split)
        except InputError as error:
            print(error, file=sys.stderr)
            raise typer.Exit(2) from None
        print(
            f"{language} {split}: both right in {result.right} of {result.listed} sentences with listed names "
            f"({result.right / max(result.listed, 1):.1%}), of {result.sentences} in all "
            f"({result.right / max(result.sentences, 1):.1%})"
        )
        if misses:
            print(*result.misses, sep="\n")


if __name__ == "__main__":
    typer.run(main)
