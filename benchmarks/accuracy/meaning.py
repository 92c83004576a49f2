"""What guessing at listed values gains and costs, beside spelling alone and the nearest word vector.

    python -m benchmarks.accuracy.meaning DIR [--part development] [--no-turns] [--in-a-call]

DIR holds sgd/, sgd-more/ and massive/. First, lists with one name a value are asked for. The answers are people's other
words for the values, and then values that were taken out of the list, which should pass for none. In English the words
are SGD's. In Persian they are the ways in which MASSIVE's translators put one English value, some of which are other
things altogether. Then SGD's whole turns are judged as by `placing`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np
import typer

from benchmarks.accuracy.massive import Half, read_utterances
from benchmarks.accuracy.placing import judged
from benchmarks.accuracy.sgd import NOW, Part, services
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.nlu import by_meaning
from sokhan.language.nlu.guesses import Guess
from sokhan.language.text import Sentence
from sokhan.language.thesaurus import Term, Thesaurus
from sokhan.language.understanding import Understander, best_values
from sokhan.language.vectors import unit
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

FOLDS = 5  # a fifth of a list is taken out at a time
QUANTITIES = ("date", "time", "change_amount", "general_frequency")

Wordings = dict[str, set[str]]
"""Each value of a list, with people's other words for it."""


class NearestVector:
    """The baseline. Its guesses must pass the same tests of the question and the sentence."""

    least = 0.7

    def __init__(self, spellings: Mapping[Term, str], general: Set[str], thesaurus: Thesaurus) -> None:
        self._values, self._of = list(spellings.values()), thesaurus.vectors.of
        self._rows = unit(np.array([self._of(name).sum(axis=0) for name in spellings]))

    def guesses(self, sentence: Sentence, unread: Sequence[int]) -> Iterator[Guess]:
        for at, row in zip(unread, self._of([sentence.words[at] for at in unread]) @ self._rows.T, strict=True):
            if row.max() >= self.least:
                yield Guess(at, at + 1, self._values[row.argmax()], close=True, short=False)


METHODS: dict[str, Callable[[], AbstractContextManager[object]]] = {
    "Spelling alone": lambda: patch.object(by_meaning, "FINDERS", ()),
    "Nearest vector": lambda: patch.object(by_meaning, "FINDERS", (NearestVector,)),
    "Sokhan": nullcontext,
}


def english_lists(folder: Path, part: Part) -> Iterator[tuple[str, Wordings]]:
    for service in services(folder, part, fewest_questions=0):
        for slot in (slot for slot in service.slots().values() if slot["kind"] == "list"):
            yield slot["label"], {each["value"]: set(each["aliases"]) for each in slot["values"]}


def persian_lists(folder: Path, part: Part) -> Iterator[tuple[str, Wordings]]:
    """A value is listed under its commonest translation."""
    half = Half.ODD if part == Part.HELD_OUT else Half.EVEN
    english, persian = (
        {each.id: dict(each.labels) for each in read_utterances(folder / "massive", language, half)}
        for language in ("en", "fa")
    )
    said: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for key, labels in persian.items():
        for slot in (slot for slot in labels if slot in english.get(key, ()) and slot not in QUANTITIES):
            said[slot][english[key][slot]][labels[slot]] += 1
    for slot, values in said.items():
        listed = {counts.most_common(1)[0][0]: set(counts) for counts in values.values()}
        yield slot, {value: others - listed.keys() for value, others in listed.items()}


def answered(language: str, label: str, values: Sequence[str]) -> Callable[[str], SlotValue | None]:
    slots = {"choice": {"label": label, "values": values}}
    understander = Understander(FormTask.model_validate({"name": "people", "language": language, "slots": slots}))
    prompt = Prompt("ask", ("choice",))
    return lambda text: best_values(understander.understand([Hypothesis(text)], prompt, NOW)).get("choice")


def answers(language: str, label: str, wordings: Wordings) -> Iterator[str]:
    """A verdict for each other wording, and for each value when it is not listed."""
    values = sorted(wordings)
    meant = answered(language, label, values)
    for value in values:
        yield from ("right" if got == value else "wrong" if got else "missed" for got in map(meant, wordings[value]))
    for fold in range(min(FOLDS, len(values)) if len(values) > 1 else 0):
        meant = answered(language, label, [each for at, each in enumerate(values) if at % FOLDS != fold])
        yield from ("invented" if meant(text) else "quiet" for text in values[fold::FOLDS])


def summary(counts: Counter[str], given: str, others: str) -> str:
    valued, rest = counts["right"] + counts["wrong"] + counts["missed"], counts["quiet"] + counts["invented"]
    return (
        f"of {valued:,} {given} {counts['right'] / valued:.2%} right and {counts['wrong'] / valued:.2%} wrong; "
        f"of {rest:,} {others} {counts['invented'] / rest:.2%} yield a value"
    )


def main(folder: Path, part: Part = Part.HELD_OUT, turns: bool = True, in_a_call: bool = False) -> None:
    """Score each method on the same inputs."""
    for language, read in {"en": english_lists, "fa": persian_lists}.items():
        lists = list(read(folder, part))
        for method, applied in METHODS.items():
            with applied():
                counts = Counter(verdict for label, each in lists for verdict in answers(language, label, each))
            print(f"{language}, {method}: {summary(counts, 'other wordings', 'unlisted values')}")
    chosen = list(services(folder, part)) if turns else []
    for aliases in (False, True) if turns else ():
        for method, applied in METHODS.items():
            with applied():
                each = (judged(Understander(one.task(aliases=aliases)), one.turns(), in_a_call) for one in chosen)
                counts = Counter(verdict for verdicts in each for verdict, _, _ in verdicts)
            print(
                f"{'Aliases' if aliases else 'No aliases'}, {method}: {summary(counts, 'turns with values', 'others')}"
            )


if __name__ == "__main__":
    typer.run(main)
