"""What a line learns from synthetic Persian callers on all of `ticket-fa`, tested in voices that it has not heard.

    python -m benchmarks.accuracy.learned_speech [--calls 300] [--tests 60] [--seed S]

All the audio is synthetic, over μ-law. Cities are drawn by Zipf's law, in an order that the seed shuffles. Half of the
voices teach. The other half then ring the rules, the best version and the newest one, with the same goals.
"""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from functools import cache
from tempfile import TemporaryDirectory

import numpy as np
import typer

from benchmarks.accuracy.spoken_calls import STARTED
from sokhan.learn.intervals import half_width
from sokhan.line.audio.answers import transcribed
from sokhan.line.line import Line, Settings
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.tts.caller import SyntheticCaller
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.studies.report import markdown_table
from sokhan.task.slots import Slot, SlotValue


class Bench:
    def __init__(self, line: Line, seed: int) -> None:
        self.line, self._task = line, line.serving.operator.script.task
        self._transcriber = Transcriber(self._task)
        cities = [each.value for each in self._task.slots["origin"].values]
        random.Random(seed).shuffle(cities)

        class Caller(SyntheticCaller):
            def _draw(self, slot: Slot) -> SlotValue:
                weights = [1 / rank for rank in range(1, len(cities) + 1)]
                return self._random.choices(cities, weights)[0] if slot.kind == "list" else super()._draw(slot)

        self._caller = Caller

    def ring(self, number: int, voices: Sequence[str]) -> tuple[int, int]:
        """The call's turns, and its booking: 1 right, -1 wrong, 0 none."""
        caller, reply = self._caller(self._task, number, STARTED, voices), self.line.start(f"+98912{number:07}")
        while not reply["done"]:
            said = transcribed(
                self._transcriber, self.line.call(reply["call"]), caller.speak(caller.answer(reply).text)
            )
            reply = self.line.turn(reply["call"], reply["turn"], said)
        return reply["turn"] - 1, 0 if reply["result"] is None else 1 if caller.is_served_by(reply["result"]) else -1


def main(calls: int = 300, tests: int = 60, seed: int = 0) -> None:
    voices, first, rows = load_spoken_language("fa").callers.voices, 100_000 * seed, []
    with TemporaryDirectory() as folder:
        bench = Bench(line := Line("ticket-fa", folder, Settings(now=STARTED, rules_share=0, seed=seed)), seed)
        for number in range(first, first + calls):
            print(bench.ring(number, voices[::2]), end=" ", file=sys.stderr, flush=True)
            while line.trainer.teach():
                line.refresh()
        newest, best = (
            max([line.serving.policy, *(each.version for each in line.serving.trials.values())]),
            line.serving.policy,
        )

        @cache
        def tested(version: int) -> np.ndarray:
            line.registry.pin(version)
            line.refresh()
            return np.array([bench.ring(first + calls + n, voices[1::2]) for n in range(tests)]).T

        for name, version in {"Rules": 1, "The best version": best, "The newest tried": newest}.items():
            (plain, _), (turns, booked) = tested(1), tested(version)
            cut = f"{1 - turns.mean() / plain.mean():.0%} ± {100 * half_width(plain - turns) / plain.mean():.0f}"
            kinds = Counter(lesson.kind for lesson in line.registry.lessons(version))
            rows.append(
                [name, f"{turns.mean():.1f}", cut, *(f"{(booked == each).sum()}" for each in (1, -1)), str(dict(kinds))]
            )
            print(*rows[-1], file=sys.stderr)
    print(markdown_table(["Policy", "Turns", "Fewer by", f"Right, of {tests}", "Wrong", "Lessons"], rows))


if __name__ == "__main__":
    typer.run(main)
