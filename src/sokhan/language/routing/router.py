"""Intent classification: which task or side request a sentence asks for, from its meaning and its spelling."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from sokhan.language.encoder.remembering import RememberingEncoder
from sokhan.language.marking import read_marked
from sokhan.language.pack import load_language
from sokhan.language.routing.classifier import Classifier, ruled_out
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.routing.spelling import LISTED, Spelling
from sokhan.language.routing.topics import load_topics
from sokhan.task.form import FormTask, SideRequest
from sokhan.task.line import LineTask

NOTHING_MORE = ""
"""Stands for "that is all", which no task can be called."""
CALIBRATION = Path(__file__).with_name("calibration.json")
"""Weights for a classifier's evidence, from training/routing.py."""

SPELLING_SHARE = 0.35
ENOUGH_EXAMPLES = 5
LESSER_TRUST = 0.7
"""Has a wish confirmed if it is negated, or of a topic that no task has, such as changing on a line that cannot."""
_USUAL_DISTANCE = 1.2  # between unrelated sentences; each encoder's distances are scaled to it

_MOST_PHRASES, _MOST_OF_A_LONE_TASK = 10, 200  # as memory grows with the square of the sentences
_CLAUSE = re.compile(r"[,.;!?،؛؟]")

View = Literal["spelling", "meaning"]


class Chances(NamedTuple):
    """Likeliest first. What is left of 1 is the chance of none."""

    tasks: dict[str, float]  # and `NOTHING_MORE`
    sides: dict[str, float]


class Router:
    """For a line, or for one task with side requests. Its language's sentences for no task show it what to refuse."""

    def __init__(self, task: FormTask, encoder: RememberingEncoder | None) -> None:
        from scipy.sparse import csr_array  # slow to import

        tasks = [task.tasks[name] for name in task.offered] if isinstance(task, LineTask) else [task]
        self.words, self.pack = load_language(task.language).normaliser.words, load_routing_pack(task.language)
        self.sides = described_sides(task)
        self.names = [*(each.name for each in tasks), *self.sides, NOTHING_MORE]
        self.thinly_shown = {each.name for each in tasks if len(each.examples) < ENOUGH_EXAMPLES}
        self._are_sides = range(len(tasks), len(tasks) + len(self.sides))
        self._spaced = cache(lambda phrase: f" {' '.join(self.words(phrase))} ")
        self._encoder, self._spelling = encoder, Spelling(task.language, tasks)
        most = None if isinstance(task, LineTask) else _MOST_OF_A_LONE_TASK
        own = [[*islice(sentences_for(each.name, each), most), *_samples(each)] for each in tasks]
        phrases = {name: side.phrases[:_MOST_PHRASES] for name, side in task.side_requests.items()}
        own += ([*sentences_for(name, side), *phrases.pop(name)] for name, side in self.sides.items())
        groups = [*own, self.pack.nothing_more, [*self.pack.no_task, *chain(*phrases.values())]]
        self._topics = load_topics(task.language)
        self._own_topics = {topic for group in own for text in group for topic in self._topics.of(self.words(text))}

        texts, sizes = [text for group in groups for text in group], [len(group) for group in groups]
        rows = [self._spelling.features(text) for text in texts]
        self._columns = {feature: column for column, feature in enumerate({each: 0 for row in rows for each in row})}
        columns = [self._columns[feature] for row in rows for feature in row]
        starts = np.cumsum([0, *map(len, rows)])
        self._rows = csr_array(([value for row in rows for value in row.values()], columns, starts), dtype=np.float32)
        spelt = (self._rows @ self._rows.T).toarray()
        self._classifiers: dict[View, Classifier] = {"spelling": Classifier(spelt, sizes, built_in=2)}
        if encoder:
            self._vectors = encoder.of_examples([self._spelling.without_names(text) for text in texts])
            self._usual_cosine = float(np.square(encoder.of_examples(self.pack.no_task).mean(axis=0)).sum())
            self._classifiers["meaning"] = Classifier(self._mixed(spelt, self._vectors @ self._vectors.T), sizes, 2)

    def chances(self, text: str, meant: str | None, priors: Mapping[str, float] | None = None) -> Chances:
        """The encoder reads `meant`: the text itself, a likelier hearing of it, or None to go by spelling alone.

        `priors` are added to tasks' log-odds.
        """
        wanted, is_plain = self._wanted(text)
        view, evidence = self.evidence(wanted, meant and self._wanted(meant)[0])
        added = [0 if at in self._are_sides else (priors or {}).get(name, 0) for at, name in enumerate(self.names)]
        odds = np.exp(evidence @ _calibration()[view] + added)
        trust = 1 if is_plain and self._own_topics.issuperset(self._topics.of(self.words(wanted))) else LESSER_TRUST
        shares, chances = (trust * odds / (1 + odds.sum()) * ~ruled_out(evidence)).tolist(), Chances({}, {})
        for at in np.argsort(-odds).tolist():
            (chances.sides if at in self._are_sides else chances.tasks)[self.names[at]] = shares[at]
        return chances

    def evidence(self, text: str, meant: str | None) -> tuple[View, np.ndarray]:
        """A row for each of `names`."""
        known = np.zeros(len(self._columns), np.float32)
        for feature, value in self._spelling.features(text).items():
            if feature in self._columns:
                known[self._columns[feature]] = value
        spelt = self._rows @ known
        evidence = self._classifiers["spelling"].evidence(spelt)
        if not (self._encoder and meant):
            return "spelling", evidence
        vector = self._encoder.of_sentence(self._spelling.without_names(meant))
        cosines = np.einsum("ed,d->e", self._vectors, vector)  # BLAS would wake its threads
        return "meaning", np.hstack([self._classifiers["meaning"].evidence(self._mixed(spelt, cosines)), evidence])

    def holds(self, text: str, phrases: Sequence[str]) -> bool:
        said = f" {' '.join(self.words(text))} "
        return any(self._spaced(phrase) in said for phrase in phrases)

    @cached_property
    def idle_words(self) -> set[str]:
        """Those that ask for no task, as in "no, that's all, thanks"."""
        return {word for each in (*self.pack.no_task, *self.pack.nothing_more) for word in self.words(each)}

    def _mixed(self, spelt: np.ndarray, cosines: np.ndarray) -> np.ndarray:
        meant = np.exp(-_USUAL_DISTANCE * (1 - cosines) / (1 - self._usual_cosine))  # a Gaussian kernel
        return SPELLING_SHARE * spelt + (1 - SPELLING_SHARE) * meant

    def _wanted(self, text: str) -> tuple[str, bool]:
        """The part of "I don't want to cancel, I want to book" that says what is wanted, and if it is not negated."""
        if not self.holds(text, self.pack.negations):
            return text, True
        wanted = " ".join(clause for clause in _CLAUSE.split(text) if not self.holds(clause, self.pack.negations))
        return (wanted, True) if any(self._topics.of(self.words(wanted))) else (text, False)


def described_sides(task: FormTask) -> dict[str, SideRequest]:
    return {name: side for name, side in task.side_requests.items() if side.description or side.examples}


def sentences_for(name: str, wanted: FormTask | SideRequest) -> Iterator[str]:
    """All that a task file says of how callers ask for something."""
    yield name.replace("_", " ")
    yield from filter(None, [wanted.description])
    yield from (read_marked(each)[0] if isinstance(wanted, FormTask) else each for each in wanted.examples)


def _samples(task: FormTask) -> Iterator[str]:
    """A caller may give no more than a value, such as the name of a concert."""
    for name, slot in task.slots.items():
        if slot.values and name not in task.identifying:
            yield ", ".join(entry.value for entry in slot.values[: LISTED.start])


@cache
def _calibration() -> dict[View, np.ndarray]:
    return {view: np.array(weights) for view, weights in json.loads(CALIBRATION.read_bytes())["weights"].items()}
