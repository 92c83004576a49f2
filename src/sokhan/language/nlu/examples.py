"""Learns from a task's example sentences where each slot's values stand."""

from collections.abc import Iterator
from datetime import date

from sokhan.language.acts import Prompt
from sokhan.language.marking import read_marked
from sokhan.language.nlu.chunking import Chunker
from sokhan.language.nlu.context_model import ContextModel, Sample, features
from sokhan.language.nlu.cover import value_spans
from sokhan.language.nlu.task_grammar import TaskGrammar

ANY_DAY = date(2028, 1, 1)  # only a date's place in the sentence is learned


def learn_examples(grammar: TaskGrammar) -> ContextModel | None:
    if not any(read_marked(example)[1] for example in grammar.task.examples):  # they are then only for routing
        return None
    samples = [sample for example in grammar.task.examples for sample in _samples(grammar, example)]
    cued = {*grammar.earlier_dates, *grammar.earlier_dates.values()}
    return ContextModel(samples, grammar.kinds, cued) if samples else None


def _samples(grammar: TaskGrammar, example: str) -> Iterator[Sample]:
    """A value that is not marked is an example of one that fills no slot."""
    text, marks = read_marked(example)
    finder, words_of = (
        Chunker(grammar, text, Prompt("ask"), ANY_DAY, exactly=True),
        grammar.language.normaliser.words,
    )
    slots = {(len(words_of(text[: mark.start])), len(words_of(text[: mark.end]))): mark.slot for mark in marks}
    values = {span: grammar.kinds[slot] for span, slot in slots.items() if span[0] < span[1]}
    for (start, end), kind in value_spans(finder.chunks(), grammar.kinds).items():
        if all(end <= first or last <= start for first, last in slots):
            values[start, end] = kind
    for span, kind in values.items():
        yield Sample(features(finder.sentence.words, values, span, kind), kind, slots.get(span))
