"""Whether a task's examples ever make it worse, on SGD's services.

    python -m benchmarks.accuracy.examples DIR [--part development] [--only SERVICE] [--draws N]

DIR holds sgd/ and sgd-more/. Examples are a service's own turns, drawn and marked in ways that an engineer might, the
careless ones among them. Each task is judged as by `placing`, on a half of the turns that no example comes from.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import typer

from benchmarks.accuracy.placing import judged, summary
from benchmarks.accuracy.sgd import Part, Turn, services
from sokhan.language.understanding import Understander

FEW, MANY = 18, 100
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def marked(turn: Turn, slots: Collection[str]) -> str:
    """A value whose words SGD does not give, such as the 2 of "me and my wife", is left unmarked."""
    text = turn.text
    for slot, words in sorted(turn.words.items(), key=lambda each: -len(each[1])):
        forms = [re.escape(words), *_SPELT[int(words) : int(words) + 1]] if words.isdecimal() else [re.escape(words)]
        if slot in slots:
            text = re.sub(rf"(?<![\w\[])({'|'.join(forms)})(?!\w)(?![^\[]*\])", rf"[\1]({slot})", text, count=1)
    return text


def at_random(count: int) -> Callable[[Sequence[Turn], random.Random], list[str]]:
    return lambda turns, draw: [marked(turn, turn.values) for turn in _some(turns, count, draw)]


def of_one_slot(turns: Sequence[Turn], draw: random.Random) -> list[str]:
    slot = draw.choice([*draw.choice(turns).values])
    return [marked(turn, turn.values) for turn in _some([each for each in turns if slot in each.values], FEW, draw)]


def half_marked(turns: Sequence[Turn], draw: random.Random) -> list[str]:
    return [marked(turn, [draw.choice([*turn.values])]) for turn in _some(turns, FEW, draw)]


def _some(turns: Sequence[Turn], count: int, draw: random.Random) -> list[Turn]:
    return draw.sample(turns, min(count, len(turns)))


DRAWS = {
    f"{FEW} at random": at_random(FEW),
    f"{FEW} with the same slot": of_one_slot,
    f"{FEW} with only one value marked": half_marked,
    f"{MANY} at random": at_random(MANY),
}


def main(folder: Path, part: Part = Part.HELD_OUT, only: str = "", draws: int = 2, most: int = 600) -> None:
    """Judge at most so many turns of each service."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    rises: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for service in (each for each in services(folder, part) if each.name.startswith(only)):
        turns, draw = list(service.turns()), random.Random(0)
        pool, tested = [each for each in turns[len(turns) // 2 :] if each.values], turns[: len(turns) // 2][:most]
        plain = Counter(verdict for verdict, _, _ in judged(Understander(service.task()), tested, False))
        totals["No examples"] += plain
        for name, drawn in [*DRAWS.items()] * draws:
            understander = Understander(service.task(examples=tuple(drawn(pool, draw))))
            counts = Counter(verdict for verdict, _, _ in judged(understander, tested, False))
            totals[name] += counts
            rises[name].append(((counts["wrong"] - plain["wrong"]) / sum(bool(t.values) for t in tested), service.name))
    for name, counts in totals.items():
        worst = "; at worst wrong ones rise by {:.1%}, in {}".format(*max(rises[name])) if name in rises else ""
        print(f"{name}: {summary(counts)}{worst}")


if __name__ == "__main__":
    typer.run(main)
