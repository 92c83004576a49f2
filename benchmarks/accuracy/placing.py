"""How often a plain task file gets every value of people's sentences right, on SGD's services.

    python -m benchmarks.accuracy.placing DIR [--part development] [--only SERVICE] [--in-a-call] [--misses]

DIR holds sgd/ and sgd-more/. Each turn is read with the slots that had just been asked for. With --in-a-call it also
has the values that were held and read back. A value that only repeats one of those is then neither right nor wrong.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import typer

from benchmarks.accuracy.sgd import NOW, Part, Turn, services
from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import Understander, best_values
from sokhan.studies.timing import cpu_seconds
from sokhan.task.slots import SlotValue

Values = dict[str, SlotValue]


def judged(understander: Understander, turns: Iterable[Turn], in_a_call: bool) -> Iterator[tuple[str, Turn, Values]]:
    """A turn with values is right, wrong or missed, and any other is quiet or invented."""
    for turn in turns:
        prompt = turn.prompt if in_a_call else turn.question
        found = best_values(understander.understand([Hypothesis(turn.text)], prompt, NOW))
        found = {slot: value for slot, value in found.items() if slot in turn.values or prompt.held.get(slot) != value}
        if not turn.values:
            yield "invented" if found else "quiet", turn, found
        else:
            yield (
                "right" if found == turn.values else "missed" if found.items() < turn.values.items() else "wrong",
                turn,
                found,
            )


def summary(counts: Counter[str]) -> str:
    valued, others = counts["right"] + counts["wrong"] + counts["missed"], counts["quiet"] + counts["invented"]
    return (
        f"of {valued:,} turns with values {counts['right'] / valued:.1%} right and {counts['wrong'] / valued:.1%} with "
        f"a wrong one; of {others:,} others {counts['invented'] / others:.1%} with one"
    )


def main(
    folder: Path,
    part: Part = Part.HELD_OUT,
    only: str = "",
    in_a_call: bool = False,
    descriptions: bool = True,
    aliases: bool = True,
    misses: bool = False,
) -> None:
    """Score each service whose name begins with `only`, and all of them together."""
    total, seconds = Counter[str](), 0.0
    for service in (each for each in services(folder, part) if each.name.startswith(only)):
        counts = Counter[str]()
        understander, turns = Understander(service.task(descriptions, aliases)), list(service.turns())
        understander.placer.warm_up()  # as a line does before its first call
        verdicts: list[tuple[str, Turn, Values]] = []
        taken, _ = cpu_seconds(partial(verdicts.extend, judged(understander, turns, in_a_call)))
        seconds += taken
        for verdict, turn, found in verdicts:
            counts[verdict] += 1
            if misses and verdict not in ("right", "quiet"):
                print(
                    f"  {verdict}: {turn.text!r} to {turn.prompt.ask or turn.prompt.kind}: {found}, not {turn.values}"
                )
        print(f"{service.name}: {summary(counts)}")
        total += counts
    print(f"All: {summary(total)}. Understanding took {1000 * seconds / total.total():.2f} CPU ms a sentence.")


if __name__ == "__main__":
    typer.run(main)
