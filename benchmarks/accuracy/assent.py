"""How often a call books on people's plain yeses to a read-back, and on their refusals, on SGD's services.

    python -m benchmarks.accuracy.assent DIR [--part development] [--misses]

DIR holds sgd/ and sgd-more/. Each reply is said to a call that is reading back the dialogue's own values. A plain yes
has no act but AFFIRM. Every NEGATE is a refusal, whatever it answered, and is said twice, as doubts must not add up.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import typer

from benchmarks.accuracy.sgd import NOW, Part, Service, Turn, services
from sokhan.api import ring
from sokhan.call.call import Call
from sokhan.language.acts import Act, Hypothesis
from sokhan.task.slots import SlotValue

MOST_QUESTIONS = 8  # before the read-back

Values = tuple[tuple[str, SlotValue], ...]


def at_read_back(service: Service) -> Iterator[tuple[Turn, Call]]:
    """The yeses and refusals. Slots that a dialogue has not filled take the values of the first one that suits."""
    turns, opened = list(service.turns()), ring(service.task(), started=NOW)
    fillings = [turn.prompt.held for turn in sorted(turns, key=lambda turn: -len(turn.prompt.held))]
    spare = {slot: value for filling in reversed(fillings) for slot, value in filling.items()}

    @cache
    def reading_back(values: Values) -> Call | None:
        call = opened.take([Act("inform", *pair) for pair in values])
        for _ in range(MOST_QUESTIONS):
            if call.prompt.kind != "confirm":
                break
            call = call.take([Act("yes")])
        return call if call.prompt.kind == "read_back" else None

    for turn in turns:
        if kind_of(turn):
            tries = (spare | filling | own for own in (turn.prompt.held, {}) for filling in fillings[:50])
            yield turn, next(filter(None, (reading_back(tuple(sorted(values.items()))) for values in tries)))


def kind_of(turn: Turn) -> str | None:
    if not turn.acts.isdisjoint({"NEGATE", "NEGATE_INTENT"}):
        return "refusals of a read-back" if "CONFIRM" in turn.answers else "other refusals"
    return "plain yeses" if turn.acts == {"AFFIRM"} and "CONFIRM" in turn.answers else None


def booked_by(call: Call, text: str, times: int) -> str | None:
    """Only the grammar is certain of a yes. A correction is not said again, as it would agree with the new values."""
    check = call.prompt.check
    for _ in range(times):
        acts = call.in_time(call.understand([Hypothesis(text)]))
        if (call := call.take(acts)).submitting:
            return "grammar" if Act("yes") in acts else "model"
        if (call.prompt.kind, call.prompt.check) != ("read_back", check):
            break
    return None


def summary(counts: Counter[tuple[str, str | None]]) -> Iterator[str]:
    for kind in sorted({kind for kind, _ in counts}):
        grammar, model, neither = (counts[kind, by] for by in ("grammar", "model", None))
        every = grammar + model + neither
        yield (
            f"  {grammar + model:,} of {every:,} {kind} book ({(grammar + model) / every:.1%}); "
            f"by the grammar alone {grammar:,} ({grammar / every:.1%})"
        )


def main(folder: Path, part: Part = Part.HELD_OUT, misses: bool = False) -> None:
    """Score each service, and all of them together."""
    total = Counter[tuple[str, str | None]]()
    for service in services(folder, part):
        print(service.name)
        counts = Counter[tuple[str, str | None]]()
        for turn, call in at_read_back(service):
            is_yes = (kind := str(kind_of(turn))) == "plain yeses"
            by = booked_by(call, turn.text, 1 if is_yes else 2)
            counts[kind, by] += 1
            if misses and is_yes != bool(by):
                print(f"    {f'booked by the {by}' if by else 'missed'}: {turn.text!r}")
        print(*summary(counts), sep="\n")
        total += counts
    print("All", *summary(total), sep="\n")


if __name__ == "__main__":
    typer.run(main)
