"""How often a journey is understood in ATIS's travel requests.

    python -m benchmarks.accuracy.atis DIR [--split train] [--cues phrase] [--examples N] [--misses]
    python -m benchmarks.accuracy.atis DIR --plain [--split train] [--examples N] [--seed S] [--language fa] [--misses]

The first scores origin and destination with the bundled ticket grammars. The second scores those and the days of
departure and return, with a task file that has only lists, labels and descriptions. It leaves out no sentence but the
examples. A slot with no label must stay empty, so a day of arrival or a stopover must fill none, and a slot with
several labels may have any of them. A label with no reference is a miss: a name that is too rare for the list, or words
that `reference_days.py` cannot read, such as "the same day".

DIR holds en/ and fa/, each with train/ and dev/, each with seq.in (sentences) and seq.out (BIO tags).
"""

import csv
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.accuracy.reference_days import READERS, STARTED
from sokhan.errors import InputError
from sokhan.files.text import MEGABYTE, read_text
from sokhan.language.acts import Hypothesis
from sokhan.language.checking import load_checked
from sokhan.language.pack import load_language
from sokhan.language.understanding import Understander, best_values
from sokhan.task.bundled import copy_example
from sokhan.task.form import FormTask

EXAMPLES = {"en": "ticket", "fa": "ticket-fa"}
SLOTS = {"fromloc.city_name": "origin", "toloc.city_name": "destination"}
DATES = {"depart_date": "departure_date", "return_date": "return_date"}
WORDINGS = {
    "en": {
        "origin": ("origin", "The city that the flight leaves from"),
        "destination": ("destination", "The city that the flight goes to"),
        "departure_date": ("departure date", "The day of leaving"),
        "return_date": ("return date", "The day of coming back"),
    },
    "fa": {
        "origin": ("مبدأ", "شهری که پرواز از آن حرکت می‌کند"),
        "destination": ("مقصد", "شهری که پرواز به آن می‌رود"),
        "departure_date": ("تاریخ رفت", "روزی که مسافر حرکت می‌کند"),
        "return_date": ("تاریخ برگشت", "روزی که مسافر برمی‌گردد"),
    },
}
FIRST_DAY = "1990-01-01"  # some requests give their year
SPLITS = ("train", "dev")
LEAST_LABELLED = 3
MAX_FILE_BYTES = 50 * MEGABYTE


class Cues(StrEnum):
    """What the task keeps of its example: everything, each slot's first phrase, or only the lists."""

    GRAMMAR = "grammar"
    PHRASE = "phrase"
    NONE = "none"


@dataclass(frozen=True)
class Request:
    text: str
    runs: list[tuple[str, str]]
    """Each tag with its words. An untagged word has an empty one."""

    def said(self, tag: str) -> list[str]:
        return [words for each, words in self.runs if each == tag]

    def marked(self) -> str:
        return " ".join(f"[{words}]({SLOTS[tag]})" if tag in SLOTS else words for tag, words in self.runs)

    def values(self) -> Iterator[tuple[str, range]]:
        """Each value's slot and runs. A date's parts are one value, also across a word, as in "the 5th of May"."""
        slot, places = "", list[int]()
        for place, (tag, _) in enumerate(self.runs):
            if not (own := SLOTS.get(tag) or DATES.get(tag.partition(".")[0])):
                continue
            if places and (own != slot or place - places[-1] > 2 or any(self.runs[at][0] == tag for at in places)):
                yield slot, range(places[0], places[-1] + 1)
                places = []
            slot, places = own, [*places, place]
        if places:
            yield slot, range(places[0], places[-1] + 1)

    def marked_whole(self) -> str:
        pieces = [words for _, words in self.runs]
        for slot, places in self.values():
            pieces[places[0]] = f"[{pieces[places[0]]}"
            pieces[places[-1]] += f"]({slot})"
        return " ".join(pieces)

    @property
    def is_journey(self) -> bool:
        return all(len(self.said(tag)) == 1 for tag in SLOTS)


@dataclass(frozen=True)
class Scored:
    request: Request
    wanted: dict[str, set[str | None]]
    """What each labelled slot may be. None stands for a label with no reference."""
    found: dict[str, str]

    @property
    def wrong(self) -> list[str]:
        slots = dict.fromkeys([*self.wanted, *self.found])
        return [slot for slot in slots if self.found.get(slot, "") not in self.wanted.get(slot, ())]

    @property
    def readable(self) -> bool:
        return all(any(values) for values in self.wanted.values())


@dataclass(frozen=True)
class AtisResult:
    sentences: int
    """Those with one origin and one destination."""
    listed: int
    """Those of them whose two names are labelled often enough to be in the list."""
    right: int
    misses: list[str]
    """The listed sentences that came out wrong."""


def measure(
    folder: Path, language: str, split: str = "dev", cues: Cues = Cues.GRAMMAR, examples: int = 0
) -> AtisResult:
    """Copies the language's example, swaps its cities.csv for ATIS's names, and reads with no question asked.

    `examples` is how many sentences of the train part, drawn at random, the task gets with their values marked.
    """
    key = load_language(language).normaliser.key
    requests = {each: list(read_requests(folder / language / each)) for each in dict.fromkeys((*SPLITS, split))}
    cities = _cities(chain(*requests.values()), language)
    task = with_cities(EXAMPLES[language], list(cities.values()))
    marked = tuple(request.marked() for request in random.Random(0).sample(requests["train"], examples))
    understander = Understander(_with_only(cues, task).model_copy(update={"examples": marked}))

    journeys = [each for each in requests[split] if each.is_journey]
    listed, misses, now = 0, [], datetime.now(UTC)
    for journey in journeys:
        wanted = {slot: cities.get(key(journey.said(tag)[0])) for tag, slot in SLOTS.items()}
        if all(wanted.values()):
            listed += 1
            found = best_values(understander.understand([Hypothesis(journey.text)], None, now))
            if (got := {slot: found.get(slot) for slot in wanted}) != wanted:
                misses.append(f"{journey.text}\t{list(wanted.values())}\t{list(got.values())}")
    return AtisResult(len(journeys), listed, listed - len(misses), misses)


def measure_whole(folder: Path, language: str, split: str = "dev", examples: int = 0, seed: int = 0) -> list[Scored]:
    """Reads every sentence but the examples, with no question asked."""
    key, day_of = load_language(language).normaliser.key, READERS[language]
    requests = {each: list(read_requests(folder / language / each)) for each in dict.fromkeys(("train", split))}
    cities = _cities(chain(*requests.values()), language)
    drawn = random.Random(seed).sample(requests["train"], examples)
    understander = Understander(plain_task(language, list(cities.values()), [each.marked_whole() for each in drawn]))
    scored = []
    for request in (each for each in requests[split] if split != "train" or each not in drawn):
        wanted: dict[str, set[str | None]] = {}
        for slot, places in request.values():
            words = " ".join(request.runs[at][1] for at in places if request.runs[at][0])
            value = day_of(words) if slot in DATES.values() else cities.get(key(words))
            wanted.setdefault(slot, set()).add(str(value) if value else None)
        found = best_values(understander.understand([Hypothesis(request.text)], None, STARTED))
        scored.append(Scored(request, wanted, {slot: str(value) for slot, value in found.items()}))
    return scored


def plain_task(language: str, cities: list[str], examples: list[str]) -> FormTask:
    slots = {
        name: {"label": label, "description": description}
        | ({"kind": "date", "min": FIRST_DAY} if name in DATES.values() else {"values": cities})
        for name, (label, description) in WORDINGS[language].items()
    }
    return FormTask.model_validate({"name": "flights", "language": language, "slots": slots, "examples": examples})


def _cities(requests: Iterable[Request], language: str) -> dict[str, str]:
    """The commonest spelling of each name that is labelled often enough, by what its spellings share."""
    key = load_language(language).normaliser.key
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name in (name for request in requests for tag in SLOTS for name in request.said(tag)):
        spellings[key(name)][name] += 1
    return {same: seen.most_common(1)[0][0] for same, seen in spellings.items() if seen.total() >= LEAST_LABELLED}


def with_cities(example: str, cities: Iterable[str]) -> FormTask:
    with TemporaryDirectory() as folder:
        copy_example(example, folder)
        with Path(folder, "cities.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([city] for city in ("value", *cities))
        return load_checked(folder)


def _with_only(cues: Cues, task: FormTask) -> FormTask:
    if cues == Cues.GRAMMAR:
        return task
    kept = 1 if cues == Cues.PHRASE else 0
    slots = {name: task.slots[name] for name in SLOTS.values()}
    slots = {name: slot.model_copy(update={"phrases": slot.phrases[:kept]}) for name, slot in slots.items()}
    return FormTask(name=task.name, language=task.language, slots=slots)


def read_requests(folder: Path) -> Iterator[Request]:
    sentences, taggings = (read_text(folder / name, MAX_FILE_BYTES).splitlines() for name in ("seq.in", "seq.out"))
    if len(sentences) != len(taggings):
        raise InputError(f"{folder}: seq.in has {len(sentences)} lines and seq.out {len(taggings)}")
    for sentence, tagging in zip(sentences, taggings, strict=True):
        runs: list[tuple[str, str]] = []
        for word, tag in zip(sentence.split(), chain(tagging.split(), repeat("O")), strict=False):
            if tag.startswith("I-") and runs and runs[-1][0] == tag[2:]:
                runs[-1] = (tag[2:], f"{runs[-1][1]} {word}")
            else:
                runs.append((tag[2:] if tag.startswith("B-") else "", word))
        yield Request(sentence, runs)


def _print_ends(result: AtisResult, misses: bool) -> None:
    print(
        f"both right in {result.right} of {result.listed} sentences with listed names "
        f"({result.right / max(result.listed, 1):.1%}), of {result.sentences} in all "
        f"({result.right / max(result.sentences, 1):.1%})"
    )
    if misses:
        print(*result.misses, sep="\n")


def _print_whole(scored: list[Scored], misses: bool) -> None:
    print("origin, destination and dates all right in")
    journeys = [each for each in scored if each.request.is_journey]
    groups = {
        "sentences, which are all": scored,
        "with one origin and one destination": journeys,
        "of those whose labels have a reference": [each for each in journeys if each.readable],
    }
    for name, group in groups.items():
        right = sum(not each.wrong for each in group)
        print(f"  {right} of {len(group)} {name} ({right / max(len(group), 1):.1%})")
    print("  wrong slots:", dict(Counter(slot for each in scored for slot in each.wrong)))
    for each in scored if misses else ():
        if each.wrong:
            slots = (f"{slot}: {each.found.get(slot)} for {each.wanted.get(slot)}" for slot in each.wrong)
            print(each.request.marked_whole(), *slots, sep="\t")


def main(
    folder: Path,
    split: str = "dev",
    cues: Cues = Cues.GRAMMAR,
    plain: Annotated[bool, typer.Option("--plain", help="Score the dates too, with a plain task file.")] = False,
    examples: Annotated[int, typer.Option(min=0, max=3_000, help="Marked train sentences to learn from.")] = 0,
    seed: Annotated[int, typer.Option(help="Draws the examples of a plain task.")] = 0,
    language: Annotated[str | None, typer.Option(help="Only this one.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List the sentences that came out wrong.")] = False,
) -> None:
    """Measure journeys on ATIS, in each language."""
    try:
        for code in [language] if language else EXAMPLES:
            print(f"{code} {split}: ", end="")
            if plain:
                _print_whole(measure_whole(folder, code, split, examples, seed), misses)
            else:
                _print_ends(measure(folder, code, split, cues, examples), misses)
    except InputError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


if __name__ == "__main__":
    typer.run(main)
