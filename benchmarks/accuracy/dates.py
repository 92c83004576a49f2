"""How often the bundled lines find the date in ATIS's requests and in MASSIVE's.

    python -m benchmarks.accuracy.dates ATIS_DIR MASSIVE_DIR [--seen] [--misses]

The sets label a date's words and not its day. The reference days are model-labelled: `reference_days.py` works them out
from those words. `--seen` reads the parts that the grammars were written from.
"""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.accuracy.atis import EXAMPLES, read_requests
from benchmarks.accuracy.massive import Half, read_utterances
from benchmarks.accuracy.reference_days import READERS, STARTED
from sokhan.language.acts import Hypothesis
from sokhan.language.checking import load_checked
from sokhan.language.understanding import Understander, best_values
from sokhan.task.slots import SlotValue


class Case(NamedTuple):
    text: str
    day: date | None  # None where the tables make no one day of the labelled words


def atis_cases(folder: Path, language: str, split: str) -> Iterator[Case]:
    """Requests with a date of departure and no other."""
    for request in read_requests(folder / language / split):
        dated = [(tag, words) for tag, words in request.runs if "_date." in tag]
        if dated and all(tag.startswith("depart_date.") for tag, _ in dated):
            once = len(dict(dated)) == len(dated)
            yield Case(request.text, READERS[language](" ".join(words for _, words in dated)) if once else None)


def massive_cases(folder: Path, language: str, half: Half, scenario: str | None) -> Iterator[Case]:
    """Sentences with one labelled date."""
    for each in read_utterances(folder, language, half):
        dated = [words for slot, words in each.labels if slot == "date"]
        if len(dated) == 1 and scenario in (None, each.scenario):
            yield Case(each.text, READERS[language](dated[0]))


class Miss(NamedTuple):
    text: str
    day: date
    got: SlotValue | None
    unwanted: bool  # the line read it as a wish to cancel, or as a day that does not suit


def missed(language: str, cases: list[Case]) -> list[Miss]:
    """The cases with a reference day that is not the likeliest date, with no question asked."""
    task = load_checked(EXAMPLES[language])
    any_day = task.slots["date"].model_copy(update={"min": date.min})  # the sets have "yesterday" and 1992
    understander, misses = Understander(task.model_copy(update={"slots": task.slots | {"date": any_day}})), []
    for text, day in cases:
        acts = understander.understand([Hypothesis(text)], None, STARTED) if day else []
        if day and (got := best_values(acts).get("date")) != str(day):
            misses.append(Miss(text, day, got, got is None and any(act.kind in ("side", "deny") for act in acts)))
    return misses


def main(
    atis: Path,
    massive: Path,
    seen: Annotated[bool, typer.Option("--seen", help="ATIS's train part and MASSIVE's even ids.")] = False,
    misses: Annotated[bool, typer.Option("--misses", help="List the sentences that came out wrong.")] = False,
) -> None:
    """Measure dates in each language."""
    split, half = ("train", Half.EVEN) if seen else ("dev", Half.ODD)
    for language in EXAMPLES:
        sets = {
            f"ATIS {split}": list(atis_cases(atis, language, split)),
            f"MASSIVE transport, {half} ids": list(massive_cases(massive, language, half, "transport")),
            f"MASSIVE, {half} ids": list(massive_cases(massive, language, half, None)),
        }
        for name, cases in sets.items():
            wrong, days = missed(language, cases), sum(case.day is not None for case in cases)
            right = days - len(wrong)
            print(f"{language} {name}: {right} of {days} ({right / max(days, 1):.1%}), of {len(cases)} with a date")
            print(f"  {sum(miss.unwanted for miss in wrong)} of the misses were read as cancelled or refused")
            for miss in wrong if misses else ():
                print(*miss, sep="\t")


if __name__ == "__main__":
    typer.run(main)
