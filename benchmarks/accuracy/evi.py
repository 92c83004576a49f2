"""How often a plain task reads back the right postcode, name and date of birth in EVI's telephone calls.

    python -m benchmarks.accuracy.evi FOLDER [--speakers held-out] [--item name] [--confidences equal] [--misses]

FOLDER has dialogues.tsv.gz and records.csv.gz. The records are used only to score. Each caller gave each item three
times, and each try is a real recogniser's N-best list, with no scores. A try is sent to a real call, and every wrong
value that the line says back or offers gets a "no". Speakers are split by a hash, and only the tuning ones were read
while the rules were written.
"""

import csv
import io
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import typer

from benchmarks.accuracy.atis import MAX_FILE_BYTES
from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.files.packed import unpacked_bytes
from sokhan.language.acts import Hypothesis
from sokhan.task.form import FormTask

POSTCODE = "[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}"
SLOTS = {"postcode": {"kind": "code", "pattern": POSTCODE}, "name": {"kind": "name"}, "dob": {"kind": "date", "max": 0}}
NOW = datetime(2022, 1, 1, tzinfo=UTC)
MOST_NOES = 5  # to one try


class Speakers(StrEnum):
    TUNING = "tuning"
    HELD_OUT = "held-out"


class Confidences(StrEnum):
    HALVING = "halving"  # 0.5, 0.25, 0.125 and so on
    ONES = "ones"
    RECIPROCAL = "reciprocal"  # 1, 1/2, 1/3
    EQUAL = "equal"  # shares of 1

    def of(self, texts: list[str]) -> list[Hypothesis]:
        def confidence(rank: int) -> float:
            return {"halving": 0.5**rank, "ones": 1.0, "reciprocal": 1 / rank, "equal": 1 / len(texts)}[self.value]

        return [Hypothesis(text, confidence(rank)) for rank, text in enumerate(texts, 1)]


class Case(NamedTuple):
    truth: str
    tries: list[list[str]]


def read_cases(folder: Path, item: str, speakers: Speakers) -> Iterator[Case]:
    def rows(name: str, delimiter: str) -> Iterator[dict[str, str]]:
        return csv.DictReader(io.StringIO(unpacked_bytes(folder / name, MAX_FILE_BYTES).decode()), delimiter=delimiter)

    truths = {row["scenario_id"]: row[item] for row in rows("records.csv.gz", ",")}
    calls = defaultdict[tuple[str, str], list[list[str]]](list)
    for row in sorted(rows("dialogues.tsv.gz", "\t"), key=lambda row: int(row["turn_num"])):
        if row["item"] == item and (zlib.crc32(row["speaker_id"].encode()) % 4 == 0) == (speakers == Speakers.TUNING):
            calls[row["dialogue_id"], row["scenario_id"]].append(json.loads(row["nbest"] or "[]"))
    return (Case(truths[scenario], tries) for (_, scenario), tries in calls.items())


def plain(value: object, item: str) -> str:
    """Case does not count, nor do a postcode's spaces."""
    return str(value).casefold().replace(" ", "" if item == "postcode" else " ")


def said_back(manager: DialogueManager, item: str, case: Case, confidences: Confidences, noes: int) -> list[list[str]]:
    """After each try, the values that the line said back or offered, up to the right one."""
    call, said = Call.start(manager, NOW), list[list[str]]()
    for texts in case.tries:
        said.append([])
        call = call if call.done else call.hear(confidences.of(texts))
        for _ in range(noes):
            if call.done or not (values := [*call.prompt.choices, *call.prompt.check.values()]):
                break
            said[-1] += [plain(value, item) for value in values]
            if plain(case.truth, item) in said[-1]:
                return said
            call = call.hear("no")
    return said


def without_read_back(manager: DialogueManager, item: str, case: Case, confidences: Confidences) -> str | None:
    """As EVI's authors collect an item: the first value that any try gives is kept, and nobody says no to it."""
    call = Call.start(manager, NOW)
    for texts in case.tries:
        call = call if call.done else call.hear(confidences.of(texts))
        if item in call.held:
            return plain(call.held[item], item)
    return None


def baseline(item: str, case: Case) -> bool:
    """Each try's first hypothesis that fits and has not been refused: a postcode without its spaces, or two words."""
    refused = set()
    for texts in case.tries:
        fits = POSTCODE.casefold() if item == "postcode" else r"[^\W\d]{2,} [^\W\d]{2,}"
        values = (plain(text, item) for text in texts)
        refused.add(next((value for value in values if re.fullmatch(fits, value) and value not in refused), None))
    return plain(case.truth, item) in refused


def main(
    folder: Path,
    speakers: Speakers = Speakers.TUNING,
    item: list[str] | None = None,
    confidences: list[Confidences] | None = None,
    misses: bool = False,
    unconfirmed: bool = False,
) -> None:
    """Score each item. `--unconfirmed` also gives the figure with no read-back, and with one offer a try."""
    for name in item or SLOTS:
        script = compile_task(FormTask.model_validate({"name": "evi", "timezone": "UTC", "slots": {name: SLOTS[name]}}))
        manager, cases = DialogueManager(script), list(read_cases(folder, name, speakers))
        for scheme in confidences or [Confidences.HALVING]:
            count = Counter[str]()
            for case in cases:
                truth, said = plain(case.truth, name), said_back(manager, name, case, scheme, MOST_NOES)
                count["right"] += (right := truth in said[-1])
                count["first"] += said[0][:1] == [truth]
                count["noes"] += sum(map(len, said)) - right
                count["baseline"] += baseline(name, case)
                if unconfirmed:
                    count["kept"] += without_read_back(manager, name, case, scheme) == truth
                    count["one"] += truth in said_back(manager, name, case, scheme, 1)[-1]
                if misses and not right:
                    print(f"{case.truth}: said back {said}", *(f"\n    {' | '.join(each[:4])}" for each in case.tries))
            share = {key: f"{count[key] / len(cases):.1%}" for key in ("right", "first", "baseline", "kept", "one")}
            print(
                f"{name}, {scheme} confidences, {len(cases)} calls: {share['right']} read back within three tries, "
                f"{share['first']} at once, {count['noes'] / len(cases):.2f} wrong values a call"
                + (f"; {share['one']} with one offer a try; {share['kept']} with no read-back" if unconfirmed else "")
                + (f"; baseline {share['baseline']}" if name != "dob" else "")
            )


if __name__ == "__main__":
    typer.run(main)
