"""Learns from a task's example sentences where each slot's values stand."""

from collections.abc import Iterator
from datetime import date

from sokhan.language.acts import Prompt
from sokhan.language.marking import read_marked
from sokhan.language.nlu.chunking import Chunker
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Span
from sokhan.language.placer.candidates import Candidate
from sokhan.language.placer.placer import Placer
from sokhan.language.placer.refinement import Refinement, Sample
from sokhan.language.text import Normaliser

ANY_DAY = date(2028, 1, 1)  # only a date's place in the sentence is learned
PLAIN_LOGIT = 2.0  # an unmarked value that is this plainly for a slot was only left unmarked


def learn_examples(grammar: TaskGrammar) -> Placer:
    """Examples with no marks at all are only for routing."""
    placer = Placer(grammar)
    if taught := {mark.slot for example in grammar.task.examples for mark in read_marked(example)[1]}:
        samples = [each for example in grammar.task.examples for each in _samples(placer, grammar, example, taught)]
        placer.refinement = Refinement(samples, list(grammar.kinds)) if samples else None
    return placer


def marked_spans(example: str, normaliser: Normaliser) -> tuple[str, dict[Span, str]]:
    """The plain sentence, and each mark's words with its slot."""
    text, marks = read_marked(example)
    words = normaliser.words
    return text, {(len(words(text[: mark.start])), len(words(text[: mark.end]))): mark.slot for mark in marks}


def slots_marked(candidate: Candidate, spans: dict[Span, str]) -> set[str]:
    """A mark may hold a word more or less than the grammar takes, such as the "on" of a date."""
    return {slot for (start, end), slot in spans.items() if start < candidate.span[1] and candidate.span[0] < end}


def _samples(placer: Placer, grammar: TaskGrammar, example: str, taught: set[str]) -> Iterator[Sample]:
    """An unmarked value is an example of one that fills no slot, if others of its kind are marked."""
    (text, spans), prompt = marked_spans(example, grammar.language.normaliser), Prompt("ask")
    chunker = Chunker(grammar, text, prompt, ANY_DAY, exactly=True)
    if not (candidates := chunker.candidates()):
        return
    general, cues = placer.general(candidates, chunker.sentence, prompt), placer.cues(candidates, chunker.sentence)
    for candidate, logits, features in zip(candidates, general, cues, strict=True):
        marked = slots_marked(candidate, spans)
        if fitting := [slot for slot in candidate.fits if slot in marked]:
            yield Sample(features, logits, fitting[0])
        elif not (marked or taught.isdisjoint(candidate.fits)) and max(logits.values()) < PLAIN_LOGIT:
            yield Sample(features, logits, None)
