"""Labelled sentences as the placer's arrays, a row for each candidate."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy.sgd import NOW
from sokhan.language.nlu.chunking import Chunker
from sokhan.language.nlu.examples import marked_spans, slots_marked
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Span
from sokhan.language.placer.candidates import Candidate
from sokhan.language.placer.features import RULED, Inputs
from sokhan.language.placer.placer import Placer
from sokhan.task.form import FormTask
from training.placer_sentences import Line, Said

MOST_SLOTS = 4  # that one candidate fits
UNPUNCTUATED = 0.3  # as speech is
SHARES = {
    "en": {"SGD": 0.5, "written": 0.34, "Restaurants-8k": 0.08, "MASSIVE": 0.08},
    "fa": {"written": 0.7, "MASSIVE": 0.3},
}


class Samples(NamedTuple):
    inputs: Inputs
    right: np.ndarray  # for each slot, and last for none
    judged: np.ndarray  # whether a call would ask the placer about it
    weights: np.ndarray
    domains: np.ndarray


def samples_of(lines: Iterable[Line], language: str, draw: random.Random) -> Samples:
    """Each source weighs its share, and within one a large domain weighs less than its size."""
    rows, owners = [], []
    for line in lines:
        grammar = TaskGrammar(FormTask.model_validate({"name": "line", "language": language, "slots": line.slots}))
        placer = Placer(grammar)
        own = [row for said in line.sentences for row in _rows(grammar, placer, said, draw)]
        rows += own
        owners += [(line.source, line.domain)] * len(own)
    sizes, totals = Counter(owners), defaultdict[str, float](float)
    for (source, _), size in sizes.items():
        totals[source] += size**0.5
    weights = np.array([SHARES[language][owner[0]] / totals[owner[0]] / sizes[owner] ** 0.5 for owner in owners])
    *inputs, right, judged = map(np.stack, zip(*rows, strict=True))
    return Samples(Inputs(*inputs), right, judged, weights, np.array([" ".join(owner) for owner in owners]))


def _rows(grammar: TaskGrammar, placer: Placer, said: Said, draw: random.Random) -> Iterator[Sequence[np.ndarray]]:
    text, spans = marked_spans(said.text, grammar.language.normaliser)
    if draw.random() < UNPUNCTUATED:
        text = re.sub(r"[,.!?،؟]+(?=\s|$)", "", text)
    own = grammar.kinds
    prompt = replace(
        said.prompt,
        ask=tuple(slot for slot in said.prompt.ask if slot in own),
        check={slot: value for slot, value in said.prompt.check.items() if slot in own},
        held={slot: value for slot, value in said.prompt.held.items() if slot in own},
    )
    chunker = Chunker(grammar, text, prompt, NOW.date(), now=NOW)
    candidates = chunker.candidates(placer.guesser)
    if not candidates or any(len(each.fits) > MOST_SLOTS for each in candidates):
        return
    inputs = placer.features.of(candidates, chunker.sentence, prompt)
    for row, candidate in enumerate(candidates):
        right = _right_slots(candidate, candidates, said, spans)
        if right is not None:
            tokens, *by_slot = (array[row] for array in inputs)
            slots, likeness, facts, fits = (_padded(array) for array in by_slot)
            if candidate.settled:  # the rules' verdict is then too easy a clue
                facts[:, RULED] = 0
            labels = np.append(_padded(np.array([slot in right for slot in candidate.fits])), not right)
            arrays = (array.astype(np.float16) for array in (tokens, slots, likeness, facts))
            yield *arrays, fits, labels, np.array(not candidate.settled)


def _right_slots(
    candidate: Candidate, all_: Sequence[Candidate], said: Said, spans: dict[Span, str]
) -> set[str] | None:
    """None where the labels cannot say, as when the grammar has read another value from the labelled words."""
    if said.values is None:
        marked = slots_marked(candidate, spans)
        shared = any(other is not candidate and marked & slots_marked(other, spans) & set(other.fits) for other in all_)
        return None if shared else marked & set(candidate.fits)
    if right := {slot for slot, value in candidate.fits.items() if said.values.get(slot) == value}:
        return right
    unfound = {slot for slot, value in said.values.items() if all(each.fits.get(slot) != value for each in all_)}
    repeats = any(said.repeats.get(slot) == value for slot, value in candidate.fits.items())
    return None if repeats or not unfound.isdisjoint(candidate.fits) else set()


def _padded(array: np.ndarray) -> np.ndarray:
    return np.concatenate([array, np.zeros((MOST_SLOTS - len(array), *array.shape[1:]), array.dtype)])
