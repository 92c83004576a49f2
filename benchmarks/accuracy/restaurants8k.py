"""How many of the dates, times, party sizes and names in Restaurants-8k's turns a plain task finds.

    python -m benchmarks.accuracy.restaurants8k FILE [--half even] [--misses SLOT] [--no-names] [--no-changes]

FILE is train.json.gz. Turns are split by a hash of their text, and only the even half was read while the rules were
written. The slots that the restaurant's line had just asked for are the question.

That line also changed and cancelled bookings, and the task's description says so. With --no-changes it has none, and
so the values in a sentence about an earlier booking are only mentions.

The labels are spans, not values. A name is found if it is the span's text, in any case. Any other value is found if
the whole turn gives what its span gives when said alone, in answer to that slot's question. A span that gives nothing
alone is a miss.
"""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import typer

from benchmarks.accuracy.atis import MAX_FILE_BYTES
from benchmarks.accuracy.massive import Half
from sokhan.files.packed import unpacked_bytes
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander, best_values
from sokhan.task.form import FormTask

SLOTS: dict[str, dict[str, object]] = {
    "date": {"kind": "date"},
    "time": {"kind": "time"},
    "people": {"kind": "number", "min": 1},
    "first_name": {"kind": "name"},
    "last_name": {"kind": "name"},
}
DESCRIPTION = "Book, change or cancel a table"
NOW = datetime(2018, 4, 1, 0, 5, tzinfo=UTC)  # turns have no date, and the days that they name begin in this month


class Turn(NamedTuple):
    text: str
    asked: tuple[str, ...]
    spans: dict[str, str]


class Judged(NamedTuple):
    slot: str
    verdict: str  # found, wrong, missed or unreadable where a span is labelled, and otherwise unlabelled or none
    turn: Turn
    given: str | None


def read_turns(file: Path, half: Half) -> Iterator[Turn]:
    for row in json.loads(unpacked_bytes(file, MAX_FILE_BYTES)):
        text = row["userInput"].get("text", "")
        if zlib.crc32(text.encode()) % 2 == (half == Half.ODD):
            spans = {
                label["slot"]: text[label["valueSpan"].get("startIndex", 0) : label["valueSpan"]["endIndex"]]
                for label in row.get("labels", ())
            }
            yield Turn(text, tuple(dict.fromkeys(row.get("context", {}).get("requestedSlots", ()))), spans)


def judge(file: Path, half: Half, names: bool = True, changes: bool = True) -> Iterator[Judged]:
    slots = {name: slot for name, slot in SLOTS.items() if names or slot["kind"] != "name"}
    task = {"name": "restaurant", "timezone": "UTC", "slots": slots} | ({"description": DESCRIPTION} if changes else {})
    understander = Understander(FormTask.model_validate(task))

    def values(text: str, asked: tuple[str, ...]) -> dict[str, str]:
        acts = understander.understand([Hypothesis(text)], Prompt("ask", asked), NOW)
        return {slot: str(value).casefold() for slot, value in best_values(acts).items()}

    for turn in read_turns(file, half):
        given = values(turn.text, tuple(slot for slot in turn.asked if slot in slots))
        for name, slot in slots.items():
            if (span := turn.spans.get(name)) is None:
                verdict = "unlabelled" if name in given else "none"
            elif not (meant := span.strip().casefold() if slot["kind"] == "name" else values(span, (name,)).get(name)):
                verdict = "unreadable"
            else:
                verdict = "missed" if name not in given else "found" if given[name] == meant else "wrong"
            yield Judged(name, verdict, turn, given.get(name))


def names_by_capitals(turn: Turn) -> dict[str, str]:
    """A baseline: the last two capitalised words in a row, or else a lone word for the name that was asked for."""
    if pairs := re.findall(r"\b([A-Z][a-z]+) +([A-Z][a-z]+)\b(?! +[A-Z][a-z])", turn.text):
        return dict(zip(("first_name", "last_name"), pairs[-1], strict=True))
    asked = [slot for slot in turn.asked if slot.endswith("_name")]
    return {asked[0]: word} if asked and (word := turn.text.strip(" .")).isalpha() else {}


def main(
    file: Path, half: Half = Half.ODD, misses: list[str] | None = None, names: bool = True, changes: bool = True
) -> None:
    """Score each slot. `--misses SLOT` lists its mistakes, and may be repeated."""
    counts = defaultdict[str, Counter[str]](Counter)
    for slot, verdict, turn, given in judge(file, half, names, changes):
        counts[slot][verdict] += 1
        if slot in (misses or ()) and verdict not in ("found", "none"):
            print(f"{slot} {verdict}: {turn.text!r} [{turn.spans.get(slot, '')}] {','.join(turn.asked)} -> {given}")
    for slot, count in counts.items():
        without = count["none"] + count["unlabelled"]
        labelled = count.total() - without
        print(
            f"{slot}: {count['found'] / labelled:.1%} of {labelled:,} found; {count['wrong']} wrong, "
            f"{count['missed']} missed, {count['unreadable']} spans not read alone; "
            f"a value in {count['unlabelled']} of {without:,} turns with no label ({count['unlabelled'] / without:.1%})"
        )
    for slot in ("first_name", "last_name") if names else ():
        guesses = [(names_by_capitals(turn).get(slot), turn.spans.get(slot)) for turn in read_turns(file, half)]
        found = [guess == span.strip() for guess, span in guesses if span]
        extra = [bool(guess) for guess, span in guesses if not span]
        print(f"{slot} by capitals: {sum(found) / len(found):.1%} found; {sum(extra) / len(extra):.1%} with no label")


if __name__ == "__main__":
    typer.run(main)
